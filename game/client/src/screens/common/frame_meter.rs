//! Two rows of cells, one for each frame, that show what each fighter was doing and who recovered
//! first.

use std::collections::VecDeque;

use hindsight_art::{Align, Canvas, Color, Rect, Vec2, vec2};
use hindsight_sim::data::{Immunity, Phase};
use hindsight_sim::{Action, FighterScene, RoundPhase, RoundResult, Scene};

use crate::ui::theme::*;

/// How many frames are in sight.
const METER_FRAMES: usize = 80;
/// Once both have been free for this long, the next move starts a new reading.
const REST_FRAMES: usize = 12;

/// What a fighter is doing on one frame, in the terms of frame data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FrameState {
    Free,
    Moving,
    Startup,
    Active,
    Recovery,
    Stun,
}

const LEGEND: [(FrameState, &str, Color); 5] = [
    (FrameState::Startup, "startup", GREEN),
    (FrameState::Active, "active", RED),
    (FrameState::Recovery, "recovery", BLUE),
    (FrameState::Stun, "stun", SUN),
    (FrameState::Moving, "dash or jump", FAINT),
];

impl FrameState {
    fn color(self) -> Color {
        let entry = LEGEND.into_iter().find(|&(state, ..)| state == self);
        entry.map_or(SURFACE, |(_, _, color)| color)
    }
}

/// One fighter on one frame.
#[derive(Clone, Copy, Debug)]
struct MeterCell {
    state: FrameState,
    is_invulnerable: bool,
}

impl MeterCell {
    fn of(fighter: &FighterScene) -> MeterCell {
        use Action::*;
        let state = match (fighter.phase, fighter.action) {
            (Some(Phase::Startup), _) => FrameState::Startup,
            (Some(Phase::Active), _) => FrameState::Active,
            (Some(Phase::Recovery), _) | (_, Throwing(_) | Fall | Land { can_block: false }) => {
                FrameState::Recovery
            }
            (
                _,
                Hitstun(_)
                | Blockstun { .. }
                | AirHit { .. }
                | Knockdown
                | WakeUp
                | Thrown
                | ThrowBreak,
            ) => FrameState::Stun,
            (_, DashForward | DashBack | JumpSquat | Jump | Land { .. }) => FrameState::Moving,
            _ => FrameState::Free,
        };
        MeterCell {
            state,
            is_invulnerable: state != FrameState::Free && fighter.immunity.covers(Immunity::STRIKE),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct FrameMeter {
    cells: VecDeque<[MeterCell; 2]>,
    /// Frames since each side was last busy, if it has been in this reading.
    free_for: [Option<usize>; 2],
    /// Whether a fighter has been beaten in this reading. They look idle, but cannot act.
    has_loser: bool,
    /// Whether the next frame is one on which both stand still, which frame data does not count.
    is_frozen: bool,
    /// After a K.O., what each fighter was doing on the last frame, and for how long.
    actions_after_ko: Option<[(Action, u16); 2]>,
}

impl FrameMeter {
    /// Takes in the next frame.
    pub(crate) fn push(&mut self, scene: &Scene) {
        let stands_still =
            scene.freeze.left > 0 || scene.fighters.iter().all(|fighter| fighter.hitstop > 0);
        let was_frozen = self.is_frozen;
        self.is_frozen = stands_still;
        if self.is_held_by_ko(scene) || was_frozen {
            return;
        }
        let cells = scene.fighters.each_ref().map(MeterCell::of);
        let have_rested = self.free_for.iter().flatten().all(|&frames| frames >= REST_FRAMES);
        if have_rested {
            if cells.iter().all(|cell| cell.state == FrameState::Free) {
                return;
            }
            self.cells.clear();
            self.free_for = [None; 2];
            self.has_loser = false;
        }
        self.has_loser |= scene.fighters.iter().any(|fighter| fighter.action == Action::Defeated);
        for (free_for, cell) in self.free_for.iter_mut().zip(cells) {
            *free_for = if cell.state == FrameState::Free {
                free_for.map(|frames| frames + 1)
            } else {
                Some(0)
            };
        }
        if self.cells.len() == METER_FRAMES {
            self.cells.pop_front();
        }
        self.cells.push_back(cells);
    }

    /// A K.O. freezes the fighters, and then moves them on only one frame in every few. A scene does
    /// not say how long that freeze is, so this looks at whether they have moved on.
    fn is_held_by_ko(&mut self, scene: &Scene) -> bool {
        let follows_ko =
            matches!(scene.round.phase, RoundPhase::Settle(RoundResult { ko: true, .. }));
        let actions = scene.fighters.each_ref().map(|fighter| (fighter.action, fighter.frame));
        let is_held = self.actions_after_ko == Some(actions);
        self.actions_after_ko = follows_ko.then_some(actions);
        is_held
    }

    /// For how many frames of this reading `side` was active.
    #[cfg(test)]
    pub(crate) fn active_frames(&self, side: usize) -> usize {
        self.cells.iter().filter(|cells| cells[side].state == FrameState::Active).count()
    }

    /// How many frames sooner player 1 could act than player 2, once both can.
    pub(crate) fn advantage(&self) -> Option<i32> {
        match self.free_for {
            _ if self.has_loser => None,
            [Some(first @ 1..), Some(second @ 1..)] => Some(first as i32 - second as i32),
            _ => None,
        }
    }

    /// `area` should be about 70 tall.
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        canvas.rounded(area, 6.0, INK.fade(0.85));
        let pitch = (area.w - 92.0) / METER_FRAMES as f32;
        for side in 0..2 {
            let row = Rect::new(
                area.x + 36.0,
                area.y + 7.0 + side as f32 * 21.0,
                pitch * METER_FRAMES as f32,
                18.0,
            );
            canvas.text(
                ["P1", "P2"][side],
                vec2(area.x + 9.0, row.center().y),
                SMALL.color(SIDES[side].mix(PAPER, 0.3)),
            );
            self.draw_row(canvas, side, row, pitch);
            if let Some(frames) = self.advantage() {
                let advantage = if side == 0 { frames } else { -frames };
                let color = advantage_color(advantage);
                let style = STRONG.size(18.0).color(color).align(Align::Right);
                canvas.text(
                    &format!("{advantage:+}"),
                    vec2(area.right() - 10.0, row.center().y),
                    style,
                );
            }
        }
        draw_legend(canvas, vec2(area.x + 36.0, area.bottom() - 12.0));
    }

    /// Draws one side's cells. A run of equal cells has its length written at its end.
    fn draw_row(&self, canvas: &mut Canvas, side: usize, row: Rect, pitch: f32) {
        let cell_area =
            |index: usize| Rect { x: row.x + index as f32 * pitch, w: pitch - 1.5, ..row };
        let cell = |index: usize| self.cells.get(index).map(|cells| cells[side]);
        let mut run = 0;
        for index in 0..METER_FRAMES {
            let state = cell(index).map_or(FrameState::Free, |cell| cell.state);
            let color = state.color();
            canvas.tile(cell_area(index), color);
            if cell(index).is_some_and(|cell| cell.is_invulnerable) {
                canvas.tile(Rect { h: 5.0, ..cell_area(index) }, PAPER);
            }
            run += 1;
            if cell(index + 1).is_none_or(|next| next.state != state) {
                if state != FrameState::Free && run > 1 {
                    let style = SMALL.size(13.0).color(INK).align(Align::Right);
                    // This covers the gap between the last two cells, which would cut through the
                    // number.
                    canvas.tile(
                        Rect::between(
                            cell_area(index - 1).min() + vec2(0.0, 4.0),
                            cell_area(index).max(),
                        ),
                        color,
                    );
                    canvas.text(
                        &run.to_string(),
                        vec2(cell_area(index).right(), row.center().y),
                        style,
                    );
                }
                run = 0;
            }
        }
    }
}

fn draw_legend(canvas: &mut Canvas, mut at: Vec2) {
    let states = LEGEND.map(|(_, name, color)| (name, color));
    for (name, color) in states.into_iter().chain([("invulnerable", PAPER)]) {
        canvas.tile(Rect::new(at.x, at.y - 4.0, 8.0, 8.0), color);
        at.x += canvas.text(name, at + vec2(13.0, 0.0), SMALL.size(12.0)) + 30.0;
    }
}

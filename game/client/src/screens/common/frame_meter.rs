//! Two rows of pips, one a frame, that show what each fighter was doing and who recovered first.

use std::collections::VecDeque;

use hindsight_art::{Align, Canvas, Color, Rect, vec2};
use hindsight_sim::data::{Immunity, Phase};
use hindsight_sim::{Action, FighterScene, Scene};

use crate::ui::theme::*;

/// How many frames are in sight.
const METER_FRAMES: usize = 80;
/// Once both have been free for this long, the next move starts a new reading.
const REST_FRAMES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Doing {
    Free,
    Moving,
    Startup,
    Active,
    Recovery,
    Stun,
}

const LEGEND: [(Doing, &str, Color); 5] = [
    (Doing::Startup, "startup", GREEN),
    (Doing::Active, "active", RED),
    (Doing::Recovery, "recovery", BLUE),
    (Doing::Stun, "stun", SUN),
    (Doing::Moving, "dash or jump", FAINT),
];

#[derive(Clone, Copy, Debug)]
struct Pip {
    doing: Doing,
    is_invulnerable: bool,
}

impl Pip {
    fn of(fighter: &FighterScene) -> Pip {
        use Action::*;
        let doing = match (fighter.phase, fighter.action) {
            (Some(Phase::Startup), _) => Doing::Startup,
            (Some(Phase::Active), _) => Doing::Active,
            (Some(Phase::Recovery), _) | (_, Throwing(_) | Fall | Land { can_block: false }) => {
                Doing::Recovery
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
            ) => Doing::Stun,
            (_, DashForward | DashBack | JumpSquat | Jump | Land { .. }) => Doing::Moving,
            _ => Doing::Free,
        };
        Pip {
            doing,
            is_invulnerable: doing != Doing::Free && fighter.immunity.covers(Immunity::STRIKE),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct FrameMeter {
    pips: VecDeque<[Pip; 2]>,
    /// Frames since each side was last busy, if it has been in this reading.
    free_for: [Option<usize>; 2],
    /// Whether the next frame is one on which both stand still, which frame data does not count.
    is_frozen: bool,
}

impl FrameMeter {
    /// Takes in the next frame.
    pub(crate) fn push(&mut self, scene: &Scene) {
        let stands_still =
            scene.freeze.left > 0 || scene.fighters.iter().all(|fighter| fighter.hitstop > 0);
        if std::mem::replace(&mut self.is_frozen, stands_still) {
            return;
        }
        let pips = scene.fighters.each_ref().map(Pip::of);
        if self.free_for.iter().flatten().all(|&frames| frames >= REST_FRAMES) {
            if pips.iter().all(|pip| pip.doing == Doing::Free) {
                return;
            }
            (self.pips, self.free_for) = Default::default();
        }
        for (free_for, pip) in self.free_for.iter_mut().zip(pips) {
            *free_for =
                if pip.doing == Doing::Free { free_for.map(|frames| frames + 1) } else { Some(0) };
        }
        if self.pips.len() == METER_FRAMES {
            self.pips.pop_front();
        }
        self.pips.push_back(pips);
    }

    /// How many frames sooner player 1 could act than player 2, once both can.
    pub(crate) fn advantage(&self) -> Option<i32> {
        match self.free_for {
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
            if let Some(advantage) = self.advantage().map(|frames| frames * [1, -1][side]) {
                let color = [RED, PAPER, GREEN][(advantage.signum() + 1) as usize];
                let style = STRONG.size(18.0).color(color).align(Align::Right);
                canvas.text(
                    &format!("{advantage:+}"),
                    vec2(area.right() - 10.0, row.center().y),
                    style,
                );
            }
        }
        let mut at = vec2(area.x + 36.0, area.bottom() - 12.0);
        for (name, color) in LEGEND
            .map(|(_, name, color)| (name, color))
            .into_iter()
            .chain([("invulnerable", PAPER)])
        {
            canvas.tile(Rect::new(at.x, at.y - 4.0, 8.0, 8.0), color);
            at.x += canvas.text(name, at + vec2(13.0, 0.0), SMALL.size(12.0)) + 30.0;
        }
    }

    fn draw_row(&self, canvas: &mut Canvas, side: usize, row: Rect, pitch: f32) {
        let cell = |index: usize| Rect { x: row.x + index as f32 * pitch, w: pitch - 1.5, ..row };
        let pip = |index: usize| self.pips.get(index).map(|pips| pips[side]);
        let mut run = 0;
        for index in 0..METER_FRAMES {
            let doing = pip(index).map_or(Doing::Free, |pip| pip.doing);
            let color = LEGEND.iter().find(|entry| entry.0 == doing).map_or(SLAB, |entry| entry.2);
            canvas.tile(cell(index), color);
            if pip(index).is_some_and(|pip| pip.is_invulnerable) {
                canvas.tile(Rect { h: 5.0, ..cell(index) }, PAPER);
            }
            run += 1;
            if pip(index + 1).is_none_or(|next| next.doing != doing) {
                if doing != Doing::Free && run > 1 {
                    let style = SMALL.size(13.0).color(INK).align(Align::Right);
                    // The figure needs an unbroken patch to be read on.
                    canvas.tile(
                        Rect::between(cell(index - 1).min() + vec2(0.0, 4.0), cell(index).max()),
                        color,
                    );
                    canvas.text(&run.to_string(), vec2(cell(index).right(), row.center().y), style);
                }
                run = 0;
            }
        }
    }
}

//! A match on screen. This file follows the match; `draw.rs` paints what it has followed.

mod actor;
mod camera;
mod direction;
mod drama;
mod draw;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use hindsight_play::{Cue, CueId, RenderFrame};
use hindsight_sim::data::{GameData, Weight};
use hindsight_sim::{Ending, Event, EventKind, FRAMES_PER_SECOND, RoundPhase, Scene, Side};

use crate::curve::{approach, ramp};
use crate::effects::Effects;
use crate::figure::Figure;
use crate::hud::Hud;
use crate::stage::Scenery;
use crate::units::float;
use crate::{ArtAssets, BoxColors, Color};
use actor::Actor;
use camera::{Camera, Subject};
use direction::{Direction, find_move};

/// After a pause longer than this many frames, effects and the camera go on as if it had been this long.
const LONGEST_STEP: f32 = 30.0;
/// The view's clock starts again after an hour, before an `f32` gets too coarse for smooth motion.
const CLOCK_WRAP: f32 = 60.0 * 60.0 * 60.0;

/// How long the K.O.'s close-up lasts.
const KO_FRAMES: f32 = 70.0;

/// How much is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quality {
    /// Fewer layers and triangles, for software rendering.
    Low,
    /// Everything.
    #[default]
    High,
}

/// What the player has chosen to see.
#[derive(Clone, Copy, Debug)]
pub struct ViewOptions<'a> {
    /// How much is drawn.
    pub quality: Quality,
    /// Whether heavy blows shake the screen.
    pub shake: bool,
    /// Whether the screen and the fighters flash, and the bars pulse.
    pub flashes: bool,
    /// Whether bars, clock and words are drawn.
    pub hud: bool,
    /// Draws the true boxes of the newest frame, in these colours.
    pub boxes: Option<BoxColors>,
    /// Draws the fighters of the confirmed frame as ghosts.
    pub ghost: bool,
    /// The players' names, shown beside their fighters'.
    pub names: [&'a str; 2],
}

impl Default for ViewOptions<'_> {
    fn default() -> Self {
        Self {
            quality: Quality::High,
            shake: true,
            flashes: true,
            hud: true,
            boxes: None,
            ghost: false,
            names: [""; 2],
        }
    }
}

/// What the last update was given.
#[derive(Clone, Debug)]
struct Shown {
    data: GameData,
    figures: [Arc<Figure>; 2],
    scenery: Arc<Scenery>,
    moment: RenderFrame,
}

impl Shown {
    fn palette(&self, side: Side) -> usize {
        usize::from(side == Side::P2 && Arc::ptr_eq(&self.figures[0], &self.figures[1]))
    }
}

/// Follows a match from one displayed frame to the next, and draws it.
#[derive(Clone, Debug, Default)]
pub struct MatchView {
    stage: String,
    shown: Option<Shown>,
    /// In frames.
    time: f32,
    actors: [Actor; 2],
    /// Whoever attacked last is drawn in front.
    front: Option<Side>,
    camera: Camera,
    effects: Effects,
    hud: Hud,
    /// How far a super's close-up has come, from 0 to 1, and whose it is.
    spotlight: (f32, [bool; 2]),
    /// Frames since a K.O. was announced, while its close-up lasts.
    since_ko: Option<f32>,
}

impl MatchView {
    /// A view of the stage called `stage`.
    pub fn new(stage: &str) -> Self {
        Self { stage: stage.to_owned(), ..Self::default() }
    }

    /// Forgets all motion and effects, so that the next update cuts to its moment. Call it after a seek.
    pub fn reset(&mut self) {
        *self = Self { time: self.time, ..Self::new(&self.stage) };
    }

    /// Moves on to `moment`. `seconds` is how much of the match's time has passed: none while it is
    /// paused. The assets and the data may differ from one call to the next.
    pub fn update(
        &mut self,
        assets: &ArtAssets,
        data: &GameData,
        moment: &RenderFrame,
        cues: &[Cue],
        seconds: f32,
    ) {
        // Unlike `clamp`, this turns NaN into 0.
        let frames = if seconds > 0.0 {
            (seconds * FRAMES_PER_SECOND as f32).min(LONGEST_STEP)
        } else {
            0.0
        };
        let scene = &moment.scene;
        if self
            .shown
            .as_ref()
            .is_some_and(|shown| shown.moment.scene.round.number != scene.round.number)
        {
            *self = Self {
                time: self.time,
                hud: std::mem::take(&mut self.hud),
                ..Self::new(&self.stage)
            };
        }
        self.time = (self.time + frames) % CLOCK_WRAP;
        let shown = Shown {
            data: data.clone(),
            figures: data.fighters.each_ref().map(|fighter| assets.figure(&fighter.id)),
            scenery: assets.scenery(&self.stage).clone(),
            moment: moment.clone(),
        };

        self.follow_fighters(&shown, frames * pace(data, scene));
        let lingers =
            self.since_ko.is_some_and(|since| since < f32::from(data.rules.round.ko_freeze) * 2.0);
        self.effects.advance(frames, if lingers { 0.3 } else { 1.0 });
        self.since_ko =
            self.since_ko.map(|since| since + frames).filter(|&since| since < KO_FRAMES);
        for cue in cues {
            match *cue {
                Cue::Start { id, event, .. } => self.start(&shown, id, event),
                Cue::Cancel(id) => {
                    self.effects.cancel(id);
                    self.hud.cancel(id);
                }
            }
        }
        self.hud.update(data, &moment.confirmed, frames);
        self.follow_camera(&shown, frames);
        self.shown = Some(shown);
    }

    /// The world x that the camera is following, for panning sound.
    pub fn camera_x(&self) -> f32 {
        self.camera.x()
    }

    /// Whether a fighter is in the left half of the picture. In a corner, both may be.
    pub fn is_in_left_half(&self, side: Side) -> bool {
        let middle = self.camera.lens(crate::Canvas::HEIGHT * 16.0 / 9.0).x;
        self.shown.as_ref().is_some_and(|shown| shown.moment.position(side)[0] < middle)
    }

    fn follow_fighters(&mut self, shown: &Shown, frames: f32) {
        let RenderFrame { scene, next, blend, .. } = &shown.moment;
        let direction = Direction {
            data: &shown.data,
            figures: &shown.figures,
            scene,
            positions: Side::BOTH.map(|side| shown.moment.position(side).into()),
            leads: Side::BOTH.map(|side| {
                let (now, next) = (&scene.fighters[side], &next.fighters[side]);
                if now.action == next.action && next.frame > now.frame { *blend } else { 0.0 }
            }),
            ages: Side::BOTH.map(|side| self.actors[side].age_in(scene.fighters[side].action)),
            time: self.time,
        };
        for side in Side::BOTH {
            self.actors[side].update(&direction, side, frames);
            let [own, other] = [side, side.other()].map(|side| &scene.fighters[side]);
            if (own.phase.is_some() && other.phase.is_none())
                || (other.action.is_stunned() && !own.action.is_stunned())
            {
                self.front = Some(side);
            }
        }
    }

    fn follow_camera(&mut self, shown: &Shown, frames: f32) {
        // Someone who is lying down stretches out behind their origin.
        let [p1, p2] = self.actors.each_ref().map(|Actor { stand, .. }| {
            stand.position.x - stand.forward * 50.0 * ramp(stand.pose.lean, -1.2, -1.5)
        });
        // It looks a little ahead of anyone who is rising, or it would pull back too late.
        let [top, other_top] = Side::BOTH.map(|side| {
            let rise = float(shown.moment.scene.fighters[side].velocity.y).max(0.0);
            self.actors[side].top(&shown.figures[side]) + rise * 7.0
        });
        let subject =
            Subject { x: (p1 + p2) / 2.0, apart: (p1 - p2).abs(), top: top.max(other_top) };
        self.camera.follow(subject, float(shown.data.rules.stage.wall), frames);

        // The close-up is over by the time that play goes on.
        let freeze = shown.moment.scene.freeze;
        let (amount, by) = &mut self.spotlight;
        *amount += (f32::from(freeze.left > 7) - *amount) * approach(frames, 2.2);
        if freeze.left > 0 {
            *by = freeze.by;
        }
    }

    fn start(&mut self, shown: &Shown, id: CueId, event: Event) {
        let action = event.by.zip(event.action).and_then(|(by, id)| find_move(&shown.data, by, id));
        let special = action.is_some_and(|action| action.class.is_special())
            || event.kind == EventKind::Blast;
        let energy =
            event.by.filter(|_| special).map(|by| shown.figures[by].energy[shown.palette(by)]);
        let range = action.and_then(|action| action.blast).map_or(0.0, |blast| float(blast.range));
        self.effects.start(id, event, energy, range);
        self.hud.start(id, &event, &shown.data, &shown.moment.confirmed);
        self.camera.jolt(match (event.kind, event.weight) {
            (EventKind::Ko, _) => 14.0,
            (EventKind::Slam { .. } | EventKind::Blast, _) => 11.0,
            (EventKind::Hit { .. }, Weight::Heavy) => 7.0,
            (EventKind::Hit { .. }, Weight::Medium)
            | (EventKind::Knockdown | EventKind::Armor { .. }, _) => 3.0,
            (EventKind::Block { .. }, Weight::Heavy) => 2.0,
            _ => 0.0,
        });
        match (event.kind, event.by) {
            (EventKind::Ko, _) => self.since_ko = Some(0.0),
            (EventKind::Hit { .. } | EventKind::Slam { .. }, Some(by)) => {
                self.actors[by.other()].flash = (Color::WHITE, 0.4)
            }
            _ => {}
        }
    }
}

/// How fast bodies move: 1 in play, less in slow motion, and 0 in a freeze.
fn pace(data: &GameData, scene: &Scene) -> f32 {
    let knocked_out = matches!(scene.round.phase, RoundPhase::Settle(Ending { ko: true, .. }));
    let held = knocked_out && scene.round.phase_frame < u32::from(data.rules.round.ko_freeze);
    if held || scene.freeze.left > 0 { 0.0 } else { 1.0 / f32::from(scene.pace.1.max(1)) }
}

//! A match on screen. This file updates the view from each [`RenderFrame`], and `draw.rs` draws it.

mod camera;
mod cinematics;
mod draw;
mod fighter;
mod options;
mod placement;
mod pose_selector;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use camera::{Camera, Target};
use cinematics::{KO_CLOSE_UP_FRAMES, SuperCloseUp};
use fighter::FighterView;
use hindsight_play::{Cue, CueId, RenderFrame};
use hindsight_sim::data::{MatchData, Move, MoveId};
use hindsight_sim::{Event, EventKind, RoundPhase, RoundResult, Scene, Side};
pub use options::{Quality, ViewOptions};
use pose_selector::PoseSelector;

use crate::convert::{FPS, float};
use crate::effects::Effects;
use crate::figure::{Energy, Figure};
use crate::hud::Hud;
use crate::stage::Scenery;
use crate::{ArtAssets, Canvas};

/// After a pause longer than this many frames, effects and the camera go on as if it had been this long.
const MAX_STEP_FRAMES: f32 = 30.0;
/// The view's clock starts again after an hour, before an `f32` gets too coarse for smooth motion.
const CLOCK_WRAP: f32 = 60.0 * 60.0 * FPS;
/// After a K.O., effects play at this speed for this many times the length of its freeze.
const KO_EFFECT_SPEED: f32 = 0.3;
const KO_SLOW_FREEZES: f32 = 2.0;
/// The camera makes room for where a rising fighter will be in this many frames, or it would pull
/// back too late.
const RISE_LOOK_AHEAD: f32 = 7.0;

/// What the last update was given.
#[derive(Clone, Debug)]
struct Shown {
    data: MatchData,
    figures: [Arc<Figure>; 2],
    scenery: Arc<Scenery>,
    frame: RenderFrame,
}

impl Shown {
    /// In a mirror match, player 2 has the second palette.
    fn palette(&self, side: Side) -> usize {
        usize::from(side == Side::P2 && Arc::ptr_eq(&self.figures[0], &self.figures[1]))
    }

    fn energy(&self, side: Side) -> Energy {
        self.figures[side].energy[self.palette(side)]
    }
}

/// Follows a match from one displayed frame to the next, and draws it.
#[derive(Clone, Debug, Default)]
pub struct MatchView {
    stage: String,
    /// `None` until the first update.
    shown: Option<Shown>,
    /// In frames. It drives everything that loops, and goes on through freezes.
    time: f32,
    fighters: [FighterView; 2],
    /// Whoever attacked last is drawn in front.
    front: Option<Side>,
    camera: Camera,
    effects: Effects,
    hud: Hud,
    super_close_up: SuperCloseUp,
    /// Frames since a K.O. was announced, while its close-up lasts.
    since_ko: Option<f32>,
}

impl MatchView {
    /// A view of the stage whose id is `stage`.
    pub fn new(stage: &str) -> Self {
        Self { stage: stage.to_owned(), ..Self::default() }
    }

    /// Forgets all motion and effects, so that the next update cuts straight to its frame. Call it
    /// after a seek.
    pub fn reset(&mut self) {
        *self = Self { time: self.time, ..Self::new(&self.stage) };
    }

    /// Moves on to `frame`. `seconds` is how much of the match's time has passed: none while it is
    /// paused. The assets and the data may differ from one call to the next.
    pub fn show(
        &mut self,
        assets: &ArtAssets,
        data: &MatchData,
        frame: &RenderFrame,
        cues: &[Cue],
        seconds: f32,
    ) {
        // Unlike `clamp`, this turns NaN into 0.
        let frames = if seconds > 0.0 { (seconds * FPS).min(MAX_STEP_FRAMES) } else { 0.0 };
        if let Some(shown) = &self.shown
            && shown.frame.scene.round.number != frame.scene.round.number
        {
            // A new round is a cut, except for the HUD, whose bars refill.
            let hud = std::mem::take(&mut self.hud);
            self.reset();
            self.hud = hud;
        }
        self.time = (self.time + frames) % CLOCK_WRAP;
        let shown = Shown {
            data: data.clone(),
            figures: data.fighters.each_ref().map(|fighter| assets.figure(&fighter.id)),
            scenery: assets.scenery(&self.stage).clone(),
            frame: frame.clone(),
        };

        self.update_fighters(&shown, frames * world_speed(data, &frame.scene));
        self.update_effects(data, frames);
        for cue in cues {
            match *cue {
                Cue::Start { id, event, .. } => self.start_cue(&shown, id, event),
                Cue::Cancel(id) => {
                    self.effects.cancel(id);
                    self.hud.cancel(id);
                }
            }
        }
        self.hud.update(data, &frame.confirmed, frames);
        self.update_camera(&shown, frames);
        self.super_close_up.update(&frame.scene, frames);
        self.shown = Some(shown);
    }

    /// The world x that the camera is following, for panning sound.
    pub fn camera_x(&self) -> f32 {
        self.camera.x()
    }

    /// Whether a fighter is in the left half of the picture. In a corner, both may be.
    pub fn is_in_left_half(&self, side: Side) -> bool {
        let Some(shown) = &self.shown else { return false };
        let [x, _] = shown.frame.position(side);
        x < self.camera.projection(Canvas::WIDESCREEN_WIDTH).x
    }

    fn update_fighters(&mut self, shown: &Shown, frames: f32) {
        let RenderFrame { scene, next, blend, .. } = &shown.frame;
        let sub_frame = |side: Side| {
            let (now, next) = (&scene.fighters[side], &next.fighters[side]);
            let is_advancing = now.action == next.action && next.frame > now.frame;
            if is_advancing { *blend } else { 0.0 }
        };
        let selector = PoseSelector {
            data: &shown.data,
            figures: &shown.figures,
            scene,
            positions: Side::BOTH.map(|side| shown.frame.position(side).into()),
            sub_frames: Side::BOTH.map(sub_frame),
            ages: Side::BOTH.map(|side| self.fighters[side].age_in(scene.fighters[side].action)),
            time: self.time,
        };
        for side in Side::BOTH {
            self.fighters[side].update(&selector, side, frames);
            let (own, other) = (&scene.fighters[side], &scene.fighters[side.other()]);
            let attacks_alone = own.phase.is_some() && other.phase.is_none();
            let has_stunned = other.action.is_stunned() && !own.action.is_stunned();
            if attacks_alone || has_stunned {
                self.front = Some(side);
            }
        }
    }

    fn update_effects(&mut self, data: &MatchData, frames: f32) {
        let mut speed = 1.0;
        if let Some(since_ko) = self.since_ko {
            if since_ko < f32::from(data.rules.round.ko_freeze) * KO_SLOW_FREEZES {
                speed = KO_EFFECT_SPEED;
            }
            let since_ko = since_ko + frames;
            self.since_ko = (since_ko < KO_CLOSE_UP_FRAMES).then_some(since_ko);
        }
        self.effects.advance(frames, speed);
    }

    fn update_camera(&mut self, shown: &Shown, frames: f32) {
        let [x1, x2] = self.fighters.each_ref().map(|fighter| fighter.placement.body_x());
        let [top1, top2] = Side::BOTH.map(|side| {
            let rise = float(shown.frame.scene.fighters[side].velocity.y).max(0.0);
            self.fighters[side].placement.top(&shown.figures[side]) + rise * RISE_LOOK_AHEAD
        });
        let target = Target { x: (x1 + x2) / 2.0, apart: (x1 - x2).abs(), top: top1.max(top2) };
        self.camera.follow(target, float(shown.data.rules.stage.wall), frames);
    }

    fn start_cue(&mut self, shown: &Shown, id: CueId, event: Event) {
        let action = event.by.zip(event.action).and_then(|(by, id)| find_move(&shown.data, by, id));
        let is_special = action.is_some_and(|action| action.class.is_special())
            || event.kind == EventKind::Blast;
        let energy = if is_special { event.by.map(|by| shown.energy(by)) } else { None };
        let blast = action.and_then(|action| action.blast);
        self.effects.start(id, event, energy, blast.map_or(0.0, |blast| float(blast.range)));
        self.hud.start(id, &event, &shown.data, &shown.frame.confirmed);
        self.camera.shake_for(&event);
        match (event.kind, event.by) {
            (EventKind::Ko, _) => self.since_ko = Some(0.0),
            (EventKind::Hit { .. } | EventKind::Slam { .. }, Some(by)) => {
                self.fighters[by.other()].flash_hit()
            }
            _ => {}
        }
    }
}

/// `None` if there is no such move: an old replay's scenes may name one that has since been removed.
fn find_move(data: &MatchData, side: Side, id: MoveId) -> Option<&Move> {
    data.fighters[side].moves.get(usize::from(id.0))
}

/// How fast bodies move: 1 in play, less in slow motion, and 0 in a freeze.
fn world_speed(data: &MatchData, scene: &Scene) -> f32 {
    let knocked_out = matches!(scene.round.phase, RoundPhase::Settle(RoundResult { ko: true, .. }));
    let in_ko_freeze =
        knocked_out && scene.round.phase_frame < u32::from(data.rules.round.ko_freeze);
    let (_, frames_per_move) = scene.pace;
    if in_ko_freeze || scene.freeze.left > 0 {
        0.0
    } else {
        1.0 / f32::from(frames_per_move.max(1))
    }
}

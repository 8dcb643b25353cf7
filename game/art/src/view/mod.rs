//! A match on screen. This file updates the view from each [`RenderFrame`], and `draw.rs` draws it.

mod after_images;
mod camera;
mod cinematics;
mod close_up;
mod cut_in;
mod draw;
mod fighter;
mod finish;
mod flash;
mod layering;
mod options;
mod placement;
mod pose_selector;
mod projectiles;
mod rewind;
#[cfg(test)]
mod tests;
mod winner;

use std::sync::Arc;

use camera::{Camera, Target};
use cinematics::{KO_CLOSE_UP_FRAMES, SuperCloseUp};
use close_up::CloseUp;
use fighter::FighterView;
use finish::Finish;
use hindsight_play::{Cue, CueId, RenderFrame};
use hindsight_sim::data::{Bounce, MatchData, Mechanic, Move, MoveId};
use hindsight_sim::{
    Event, EventDetail, EventKind, Frame, Fx, RoundPhase, RoundResult, Scene, Side,
};
pub use options::{Quality, ViewOptions};
use pose_selector::PoseSelector;
use projectiles::Projectiles;
use rewind::Rewind;

use crate::convert::{FPS, float};
use crate::effects::{Cause, Effects, Energy};
use crate::figure::{Figure, PALETTES};
use crate::hud::Hud;
use crate::stage::{Mood, Scenery};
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
/// The effect of a move with no blast and no hit reaches this far.
const DEFAULT_RANGE: f32 = 150.0;
/// A throw that lets go of its victim lower than this has struck the floor.
const FLOOR_SLAM_HEIGHT: f32 = 80.0;

/// What the last update was given.
#[derive(Clone, Debug)]
struct Shown {
    data: MatchData,
    figures: [Arc<Figure>; 2],
    scenery: Arc<Scenery>,
    frame: RenderFrame,
    palettes: [usize; 2],
}

impl Shown {
    /// Two fighters who have the same look are never shown in the same palette.
    fn palette(&self, side: Side) -> usize {
        let are_alike =
            Arc::ptr_eq(&self.figures[0], &self.figures[1]) && self.palettes[0] == self.palettes[1];
        (self.palettes[side] + usize::from(side == Side::P2 && are_alike)) % PALETTES
    }

    fn energy(&self, side: Side) -> &Energy {
        &self.figures[side].energy[self.palette(side)]
    }

    fn cause(&self, event: &Event) -> Cause {
        let source = event.by.zip(event.action);
        let action = source.and_then(|(by, id)| find_move(&self.data, by, id));
        let is_elemental = action.is_some_and(|action| action.class.is_special())
            || event.kind == EventKind::Blast
            || event.detail() == Some(EventDetail::Start(Mechanic::PowerUp));
        let range = action.and_then(|action| match action.blast {
            Some(blast) => Some(blast.range),
            None => action.hits.first().map(|hit| hit.area.right),
        });
        Cause {
            energy: event.by.filter(|_| is_elemental).map(|by| self.energy(by).clone()),
            range: range.map_or(DEFAULT_RANGE, float),
            mechanic: source.and_then(|(by, id)| self.data.move_tables[by][id].mechanic),
        }
    }
}

/// Follows a match from one displayed frame to the next, and draws it.
#[derive(Clone, Debug, Default)]
pub struct MatchView {
    stage: String,
    palettes: [usize; 2],
    is_mirrored: bool,
    /// `None` until the first update.
    shown: Option<Shown>,
    /// In frames. It drives everything that loops, and goes on through freezes.
    time: f32,
    fighters: [FighterView; 2],
    /// Whoever attacked last is drawn in front.
    front: Option<Side>,
    camera: Camera,
    mood: Mood,
    effects: Effects,
    projectiles: Projectiles,
    rewinds: [Option<Rewind>; 2],
    /// Each fighter's latest bounce, and the frame on which it happened.
    bounces: [Option<(Bounce, Frame)>; 2],
    hud: Hud,
    super_close_up: SuperCloseUp,
    /// The close-up that a move's own camera keys ask for.
    close_up: CloseUp,
    finish: Option<Finish>,
    /// Frames since a K.O. was announced, while its close-up lasts.
    since_ko: Option<f32>,
}

impl MatchView {
    /// A view of the stage whose id is `stage`.
    pub fn new(stage: &str) -> Self {
        Self { stage: stage.to_owned(), ..Self::default() }
    }

    /// Chooses each fighter's palette, counted from 0, from the next update on. If the two would look
    /// alike, player 2 gets the next one.
    pub fn set_palettes(&mut self, palettes: [usize; 2]) {
        self.palettes = palettes.map(|palette| palette % PALETTES);
    }

    /// Swaps left and right, so that player 1 begins on the right. Call it before an update. The
    /// stage is not turned round, because it may have lettering: the fight crosses it the other way.
    pub fn set_mirrored(&mut self, is_mirrored: bool) {
        self.is_mirrored = is_mirrored;
    }

    /// Forgets all motion and effects, so that the next update cuts straight to its frame. Call it
    /// after a seek.
    pub fn reset(&mut self) {
        let Self { time, palettes, is_mirrored, .. } = *self;
        *self = Self { time, palettes, is_mirrored, ..Self::new(&self.stage) };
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
            palettes: self.palettes,
        };

        self.note_bounces(&frame.scene, cues);
        self.update_fighters(&shown, frames);
        self.update_effects(data, frames);
        self.projectiles.update(&shown, frames);
        for cue in cues {
            match *cue {
                Cue::Start { id, event, .. } => self.start_cue(&shown, id, event),
                Cue::Cancel(id) => {
                    self.effects.cancel(id);
                    self.hud.cancel(id);
                    self.finish.take_if(|finish| finish.cue == id);
                    for rewind in self.rewinds.iter_mut().flatten() {
                        rewind.cancel(id);
                    }
                }
            }
        }
        self.hud.is_mirrored = self.is_mirrored;
        self.hud.update(data, &frame.confirmed, frames);
        self.update_camera(&shown, frames);
        self.mood.update(data, frame, cues, frames);
        self.super_close_up.update(data, &frame.scene, self.easing_frames(frames));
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
        (x - self.camera.projection(Canvas::WIDESCREEN_WIDTH).x) * self.rightward() < 0.0
    }

    /// Which way the world's x grows on the screen: 1 to the right, and -1 to the left.
    fn rightward(&self) -> f32 {
        if self.is_mirrored { -1.0 } else { 1.0 }
    }

    /// The time over which close-ups ease in this update. The first one after a seek cuts to them.
    fn easing_frames(&self, frames: f32) -> f32 {
        if self.shown.is_some() { frames } else { MAX_STEP_FRAMES }
    }

    /// A pose cannot wait for a deferred cue, so this also reads the newest frame's own events.
    fn note_bounces(&mut self, scene: &Scene, cues: &[Cue]) {
        let cued = cues.iter().filter_map(|cue| match cue {
            Cue::Start { event, .. } => Some(event),
            Cue::Cancel(_) => None,
        });
        for event in cued.chain(&scene.events) {
            if let (Some(EventDetail::Bounce(bounce)), Some(by)) = (event.detail(), event.by) {
                self.bounces[by] = Some((bounce, event.frame));
            }
        }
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
            blend: *blend,
            ages: Side::BOTH.map(|side| self.fighters[side].age_in(scene.fighters[side].action)),
            bounces: self.bounces,
            time: self.time,
        };
        let shot = Side::BOTH.into_iter().find_map(|side| Some((side, selector.shot(side)?)));
        self.close_up.follow(shot, self.easing_frames(frames));
        let body_frames = frames * world_speed(&shown.data, scene);
        for side in Side::BOTH {
            self.fighters[side].update(&selector, side, body_frames);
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
        self.finish = self.finish.and_then(|finish| finish.advanced(frames));
        for slot in &mut self.rewinds {
            if let Some(rewind) = slot {
                rewind.advance(frames);
            }
            slot.take_if(|rewind| rewind.strength() <= 0.0);
        }
    }

    fn update_camera(&mut self, shown: &Shown, frames: f32) {
        let [x1, x2] = self.fighters.each_ref().map(FighterView::body_x);
        let [top1, top2] = Side::BOTH.map(|side| {
            let rise = float(shown.frame.scene.fighters[side].velocity.y).max(0.0);
            self.fighters[side].placement.top(&shown.figures[side]) + rise * RISE_LOOK_AHEAD
        });
        let target = Target { x: (x1 + x2) / 2.0, apart: (x1 - x2).abs(), top: top1.max(top2) };
        self.camera.follow(target, float(shown.data.rules.stage.wall), frames);
    }

    fn start_cue(&mut self, shown: &Shown, id: CueId, mut event: Event) {
        if let (EventKind::Throw, Some(by)) = (event.kind, event.by) {
            // The event is at the height of a standing fighter's chest, even for a throw in the air.
            let thrower = shown.frame.scene.fighters[by].boxes.push;
            event.at.y = event.at.y.max(thrower.centre().y);
        }
        if let (EventKind::Slam { .. }, Some(by)) = (event.kind, event.by) {
            // The picture has the victim wherever the thrower's hands have taken it.
            let victim = self.fighters[by.other()].placement.middle(&shown.figures[by.other()]);
            event.at.x = Fx::saturating_from_num(victim.x);
            if victim.y > FLOOR_SLAM_HEIGHT {
                event.at.y = Fx::saturating_from_num(victim.y);
            } else {
                event.at.y = Fx::ZERO;
            }
        }
        let cause = shown.cause(&event);
        self.hud.start(id, &event, &shown.data, &shown.frame.confirmed);
        self.camera.shake_for(&event, cause.mechanic);
        self.effects.start(id, event, cause);
        self.finish = Finish::of(shown, id, &event).or(self.finish);
        match (event.kind, event.by) {
            (_, Some(by)) if event.detail() == Some(EventDetail::Start(Mechanic::Rewind)) => {
                let FighterView { history, placement, .. } = &self.fighters[by];
                let freeze_left = shown.frame.scene.freeze.left;
                self.rewinds[by] = Some(Rewind::new(id, history, *placement, freeze_left));
            }
            (EventKind::Ko, _) => self.since_ko = Some(0.0),
            (EventKind::Hit { .. } | EventKind::Slam { .. }, Some(by)) => {
                self.fighters[by.other()].flash.hit()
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

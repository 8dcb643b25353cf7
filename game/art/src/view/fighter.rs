//! One fighter on screen. It cross-fades from one action's pose to the next, and remembers enough
//! motion for hair, cloth and after-images.

use std::f32::consts::PI;

use glam::{Affine2, Vec2, vec2};
use hindsight_sim::data::{MatchData, Mechanic};
use hindsight_sim::{Action, Facing, Side};

use super::after_images::AfterImages;
use super::flash::Flash;
use super::placement::Placement;
use super::rewind::History;
use super::{PoseSelector, find_move};
use crate::convert::sign;
use crate::figure::{
    FighterDrawing, Figure, Pose, PoseSample, Shading, Skeleton, Smear, StrandContext,
    StrandMotion, Tint,
};
use crate::math::{approach, lerp, ramp, smoothstep};
use crate::{Canvas, effects, theme};

// How many frames a cross-fade takes, by what it leads into.
const DEFAULT_FADE: f32 = 6.0;
const QUICK_FADE: f32 = 3.0;
const MAX_MOVE_FADE: f32 = 4.0;
const FALL_FADE: f32 = 10.0;
const THROW_RELEASE_FADE: f32 = 14.0;

/// How far a fighter who was hit shakes in hitstop, and how fast in radians a frame.
const HITSTOP_SHAKE: f32 = 3.4;
const HITSTOP_SHAKE_RATE: f32 = 2.4;
/// The half-life, in frames, that smooths the striking limb's velocity.
const LIMB_VELOCITY_HALF_LIFE: f32 = 3.0;
/// The half-life that smooths the middle of the body. It jumps when a fighter who is lying down is
/// turned round or bounced upright, which would jerk the camera.
const BODY_HALF_LIFE: f32 = 6.0;
const SAG_HALF_LIFE: f32 = 2.5;
/// A fighter who moves further than this in one update has teleported, and its hair is not dragged.
const MAX_STRAND_PULL: f32 = 60.0;
/// How far above the top of the neck the stars of a crumple circle.
const STARS_HEIGHT: f32 = 36.0;
/// How thickly the element swirls while one of the look's `aura_gauges` holds anything.
const AURA_SWIRL: f32 = 0.75;

/// What the fighter was doing at an update.
#[derive(Clone, Copy, Debug)]
struct ActionState {
    action: Action,
    facing: Facing,
    frame: u16,
}

#[derive(Clone, Copy, Debug)]
struct CrossFade {
    from: Pose,
    frames: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct FighterView {
    pub(super) placement: Placement,
    /// The placement's body offset, smoothed.
    body_offset: f32,
    /// How far it is drawn under its place, smoothed. See [`PoseSelector::sag`].
    sag: f32,
    smear: Option<Smear>,
    /// `None` until the first update.
    last: Option<ActionState>,
    /// For how many frames its action has been on screen.
    age: f32,
    cross_fade: Option<CrossFade>,
    strand_motions: Vec<StrandMotion>,
    after_images: AfterImages,
    /// What a rewind would run back through.
    pub(super) history: History,
    /// Where the tip of the striking limb is in the world, and how it is moving.
    limb_tip: Option<Vec2>,
    limb_velocity: Vec2,
    /// How far it is shaking in hitstop.
    shake: f32,
    pub(super) flash: Flash,
    is_enhanced: bool,
    is_crumpling: bool,
    /// The view's time at the last update.
    time: f32,
}

impl FighterView {
    /// For how many frames it has been shown doing `action`: 0 if it was doing something else.
    pub(super) fn age_in(&self, action: Action) -> f32 {
        if self.last.is_some_and(|last| last.action == action) { self.age } else { 0.0 }
    }

    /// The world x of the middle of the body, for the camera to follow.
    pub(super) fn body_x(&self) -> f32 {
        self.placement.position.x + self.body_offset
    }

    /// `frames` is how much time has passed for bodies: less in slow motion, and none in a freeze.
    pub(super) fn update(&mut self, selector: &PoseSelector, side: Side, frames: f32) {
        let fighter = &selector.scene.fighters[side];
        let frames = if fighter.hitstop > 0 { 0.0 } else { frames };
        let before = self.last;
        self.follow_action(selector, side);
        // The view's clock may have started again.
        let view_frames = (selector.time - self.time).max(0.0);
        // Whoever starts a freeze settles into the move's first pose during it.
        let freeze = selector.scene.freeze;
        self.age += if freeze.left > 0 && freeze.by[side] { view_frames } else { frames };

        let PoseSample { mut pose, smear } = selector.sample(side);
        if let Some(fade) = self.cross_fade {
            // A move's own frames count too, so that its fade is over before it can hit.
            let move_frame =
                if matches!(fighter.action, Action::Move(_)) { selector.frame(side) } else { 0.0 };
            let progress = ramp(self.age.max(move_frame), 0.0, fade.frames);
            let blended = fade.from.unwound_toward(&pose).mix(&pose, smoothstep(progress));
            pose = Pose { face: pose.face, ..blended };
            if progress >= 1.0 {
                self.cross_fade = None;
            }
        }
        self.sag = lerp(self.sag, selector.sag(side), approach(view_frames, SAG_HALF_LIFE));
        pose.shift.y -= self.sag.min(selector.positions[side].y);
        if has_aura(selector, side) {
            pose.swirl = pose.swirl.max(AURA_SWIRL);
        }
        if self.placement.position.distance(selector.positions[side]) > MAX_STRAND_PULL {
            self.strand_motions.clear();
            self.limb_tip = None;
        }
        self.placement =
            Placement { position: selector.positions[side], forward: sign(fighter.facing), pose };
        self.smear = smear;
        let settled = if before.is_some() { approach(view_frames, BODY_HALF_LIFE) } else { 1.0 };
        self.body_offset = lerp(self.body_offset, self.placement.body_offset(), settled);

        // The shake dies down over the last 8 frames of hitstop, but not to nothing.
        let is_shaking = fighter.hitstop > 0 && fighter.action.is_stunned();
        self.shake =
            if is_shaking { HITSTOP_SHAKE * ramp(fighter.hitstop.into(), -2.0, 8.0) } else { 0.0 };
        let shown_move = selector.shown_move(side);
        let mechanic = shown_move.and_then(|shown| shown.mechanic());
        let tint = shown_move.and_then(|shown| Tint::of_move(shown, fighter.frame));
        self.flash.update(fighter.armor, tint, view_frames, selector.time);
        self.is_crumpling =
            selector.scene.is_crumpling[side] && matches!(fighter.action, Action::Hitstun(_));
        self.time = selector.time;
        self.update_motion(&selector.figures[side], frames);
        self.is_enhanced = shown_move.is_some_and(|shown| shown.is_enhanced_on(fighter.frame));
        if mechanic == Some(Mechanic::Rewind) {
            // They would stand still through the freeze, among the rewind's own.
            self.after_images = AfterImages::default();
        } else {
            self.after_images.update(self.placement, self.is_enhanced, frames);
            self.remember(before);
        }
    }

    /// Adds each frame of an action to the history once, however long it is on screen.
    fn remember(&mut self, before: Option<ActionState>) {
        let Some(now) = self.last else { return };
        let same_action = before.filter(|before| before.action == now.action);
        if same_action.is_none_or(|before| before.frame != now.frame) {
            let has_begun = same_action.is_none_or(|before| now.frame < before.frame);
            self.history.push(self.placement, has_begun && matches!(now.action, Action::Move(_)));
        }
    }

    /// Starts a cross-fade if the fighter has turned round, or has begun an action or the same one again.
    fn follow_action(&mut self, selector: &PoseSelector, side: Side) {
        let fighter = &selector.scene.fighters[side];
        let now =
            ActionState { action: fighter.action, facing: fighter.facing, frame: fighter.frame };
        let Some(last) = self.last.replace(now) else {
            self.age = f32::from(now.frame);
            return;
        };
        let turned = now.facing != last.facing;
        if now.action == last.action && now.frame >= last.frame && !turned {
            return;
        }

        let mut from = self.placement.pose;
        if last.action == Action::Thrown {
            from = selector.release_pose(side).unwrap_or(from);
        }
        if turned {
            from.turn += PI;
            from.shift.x = -from.shift.x;
        }
        let frames = cross_fade_frames(selector.data, side, last.action, now.action);
        self.cross_fade = (frames > 0.0).then_some(CrossFade { from, frames });
        self.age = 0.0;
    }

    /// Follows the roots of the strands and the tip of the striking limb.
    fn update_motion(&mut self, figure: &Figure, frames: f32) {
        let pose = &self.placement.pose;
        let skeleton = Skeleton::new(&figure.proportions, pose);
        let to_world = self.placement.transform();
        self.strand_motions.resize(figure.strands.len(), StrandMotion::default());
        for (motion, strand) in self.strand_motions.iter_mut().zip(&figure.strands) {
            motion.update(to_world.transform_point2(strand.root(&skeleton)), frames);
        }
        if frames > 0.0 {
            let tip = pose
                .strike
                .map(|strike| to_world.transform_point2(skeleton.striking_limb(strike).tip));
            let velocity = match (tip, self.limb_tip) {
                (Some(tip), Some(last_tip)) => (tip - last_tip) / frames,
                _ => Vec2::ZERO,
            };
            self.limb_velocity =
                self.limb_velocity.lerp(velocity, approach(frames, LIMB_VELOCITY_HALF_LIFE));
            self.limb_tip = tip;
        }
    }

    /// Poses the figure for a world that is drawn at `pixels_per_unit`.
    pub(super) fn layers<'a>(
        &'a self,
        figure: &'a Figure,
        shading: Shading,
        pixels_per_unit: f32,
    ) -> FighterLayers<'a> {
        let Placement { position, forward, pose } = self.placement;
        let sample = PoseSample { pose, smear: self.smear };
        let strands = StrandContext {
            motions: &self.strand_motions,
            time: self.time,
            forward,
            floor: -position.y,
        };
        let drawing = FighterDrawing::new(figure, &sample, strands, shading, pixels_per_unit)
            .in_motion(self.limb_velocity * vec2(forward, 1.0), self.age);
        let shake = Vec2::X * self.shake * (self.time * HITSTOP_SHAKE_RATE).cos();
        let transform = Affine2::from_translation(shake) * self.placement.transform();
        FighterLayers { view: self, figure, shading, drawing, transform }
    }
}

/// A fighter ready to draw in the world, one layer at a time.
pub(super) struct FighterLayers<'a> {
    view: &'a FighterView,
    figure: &'a Figure,
    shading: Shading,
    drawing: FighterDrawing<'a>,
    transform: Affine2,
}

impl FighterLayers<'_> {
    pub(super) fn draw_backdrop(&self, canvas: &mut Canvas) {
        let Self { view, figure, shading, .. } = *self;
        view.after_images.draw(canvas, figure, shading);
        if view.is_enhanced {
            view.placement.draw_halo(canvas, figure, theme::CYAN, shading.quality);
        }
        canvas.transformed(self.transform, |canvas| self.drawing.draw_backdrop(canvas));
    }

    pub(super) fn draw_body(&self, canvas: &mut Canvas) {
        canvas.transformed(self.transform, |canvas| self.drawing.draw_body(canvas));
    }

    pub(super) fn draw_front(&self, canvas: &mut Canvas) {
        canvas.transformed(self.transform, |canvas| {
            self.drawing.draw_front(canvas);
            if self.view.is_crumpling {
                let skeleton = Skeleton::new(&self.figure.proportions, &self.view.placement.pose);
                let over_head =
                    skeleton.body.transform_point2(skeleton.skull + Vec2::Y * STARS_HEIGHT);
                canvas
                    .placed(over_head, 1.0, |canvas| effects::dizzy_stars(canvas, self.view.time));
            }
        });
    }
}

fn has_aura(selector: &PoseSelector, side: Side) -> bool {
    let mut gauges =
        selector.data.move_tables[side].gauges().iter().zip(selector.scene.gauges[side]);
    gauges.any(|(gauge, held)| held > 0 && selector.figures[side].aura_gauges.contains(&gauge.id))
}

fn cross_fade_frames(data: &MatchData, side: Side, from: Action, to: Action) -> f32 {
    use Action::*;
    match to {
        AirHit { .. } if from == Thrown => THROW_RELEASE_FADE,
        // A blow shows at once, and a round starts with a cut.
        Hitstun(_) | AirHit { .. } | Blockstun { .. } | ThrowBreak | Intro => 0.0,
        Move(id) => match find_move(data, side, id) {
            Some(action) => f32::from(action.startup).min(MAX_MOVE_FADE),
            None => 0.0,
        },
        Knockdown | Defeated | Land { .. } | JumpSquat | Jump => QUICK_FADE,
        Fall => FALL_FADE,
        _ => DEFAULT_FADE,
    }
}

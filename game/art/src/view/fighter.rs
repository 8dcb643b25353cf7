//! One fighter on screen. It cross-fades from one action's pose to the next, and remembers enough
//! motion for hair, cloth and after-images.

use std::collections::VecDeque;
use std::f32::consts::PI;

use glam::{Affine2, Vec2, vec2};
use hindsight_sim::data::MatchData;
use hindsight_sim::{Action, Facing, Side};

use super::placement::Placement;
use super::{PoseSelector, find_move};
use crate::convert::sign;
use crate::figure::{
    Figure, Pose, PoseSample, Shading, Skeleton, Smear, StrandContext, StrandMotion, Tint,
    draw_fighter,
};
use crate::math::{approach, ramp, smoothstep};
use crate::{Canvas, Color, theme};

// How many frames a cross-fade takes, by what it leads into.
const DEFAULT_FADE: f32 = 6.0;
const QUICK_FADE: f32 = 3.0;
const MAX_MOVE_FADE: f32 = 4.0;
const FALL_FADE: f32 = 10.0;
const THROW_RELEASE_FADE: f32 = 14.0;

/// A pose whose `blur` is over this leaves after-images.
const MIN_BLUR: f32 = 0.05;
const AFTER_IMAGES: usize = 3;
/// The frames between two after-images, and for which each lasts.
const AFTER_IMAGE_INTERVAL: f32 = 3.0;
const AFTER_IMAGE_FRAMES: f32 = AFTER_IMAGE_INTERVAL * AFTER_IMAGES as f32;
const AFTER_IMAGE_OPACITY: f32 = 0.4;
/// How far a fighter who was hit shakes in hitstop, and how fast in radians a frame.
const HITSTOP_SHAKE: f32 = 3.4;
const HITSTOP_SHAKE_RATE: f32 = 2.4;
/// How white a hit turns a fighter, and the half-life of that in frames.
const HIT_FLASH: f32 = 0.4;
const FLASH_HALF_LIFE: f32 = 1.6;
/// How gold armour turns a fighter, how far that pulses, and how fast in radians a frame.
const ARMOR_TINT: f32 = 0.34;
const ARMOR_PULSE: f32 = 0.08;
const ARMOR_PULSE_RATE: f32 = 0.7;
/// The half-life, in frames, that smooths the striking limb's velocity.
const LIMB_VELOCITY_HALF_LIFE: f32 = 3.0;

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

#[derive(Clone, Copy, Debug)]
struct AfterImage {
    placement: Placement,
    age: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct FighterView {
    pub(super) placement: Placement,
    smear: Option<Smear>,
    /// `None` until the first update.
    last: Option<ActionState>,
    /// For how many frames its action has been on screen.
    age: f32,
    cross_fade: Option<CrossFade>,
    strand_motions: Vec<StrandMotion>,
    /// Oldest first.
    after_images: VecDeque<AfterImage>,
    /// Where the tip of the striking limb is in the world, and how it is moving.
    limb_tip: Option<Vec2>,
    limb_velocity: Vec2,
    /// How far it is shaking in hitstop.
    shake: f32,
    /// The flash of a hit, or the glow of armour.
    flash: Tint,
    /// The view's time at the last update.
    time: f32,
}

impl FighterView {
    /// For how many frames it has been shown doing `action`: 0 if it was doing something else.
    pub(super) fn age_in(&self, action: Action) -> f32 {
        if self.last.is_some_and(|last| last.action == action) { self.age } else { 0.0 }
    }

    pub(super) fn flash_hit(&mut self) {
        self.flash = Tint { color: Color::WHITE, amount: HIT_FLASH };
    }

    /// With flashes off, armour still shows, steadily, because the opponent must be able to see it.
    pub(super) fn tint(&self, flashes: bool, has_armor: bool) -> Tint {
        if flashes {
            return self.flash;
        }
        Tint { amount: if has_armor { ARMOR_TINT } else { 0.0 }, ..self.flash }
    }

    /// `frames` is how much time has passed for bodies: less in slow motion, and none in a freeze.
    pub(super) fn update(&mut self, selector: &PoseSelector, side: Side, frames: f32) {
        let fighter = &selector.scene.fighters[side];
        let frames = if fighter.hitstop > 0 { 0.0 } else { frames };
        self.follow_action(selector, side);
        self.age += frames;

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
        self.placement =
            Placement { position: selector.positions[side], forward: sign(fighter.facing), pose };
        self.smear = smear;

        // The shake dies down over the last 8 frames of hitstop, but not to nothing.
        let is_shaking = fighter.hitstop > 0 && fighter.action.is_stunned();
        self.shake =
            if is_shaking { HITSTOP_SHAKE * ramp(fighter.hitstop.into(), -2.0, 8.0) } else { 0.0 };
        self.update_flash(selector.time, fighter.armor);
        self.time = selector.time;
        self.update_motion(&selector.figures[side], frames);
        self.update_after_images(frames);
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
            if turned {
                // The victim of a back throw is flipped in mid-air, and must go on tumbling the same way.
                from.spin = -from.spin;
                from.hip.x = -from.hip.x;
            }
        } else if turned {
            from.turn += PI;
        }
        let frames = cross_fade_frames(selector.data, side, last.action, now.action);
        self.cross_fade = (frames > 0.0).then_some(CrossFade { from, frames });
        self.age = 0.0;
    }

    /// The flash fades by the view's time, which goes on through hitstop.
    fn update_flash(&mut self, time: f32, has_armor: bool) {
        self.flash.amount *= 1.0 - approach(time - self.time, FLASH_HALF_LIFE);
        if has_armor {
            let glow = ARMOR_TINT + ARMOR_PULSE * (time * ARMOR_PULSE_RATE).sin();
            self.flash = Tint { color: theme::GOLD, amount: self.flash.amount.max(glow) };
        }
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

    fn update_after_images(&mut self, frames: f32) {
        for image in &mut self.after_images {
            image.age += frames;
        }
        self.after_images.retain(|image| image.age < AFTER_IMAGE_FRAMES);
        let is_due =
            self.after_images.back().is_none_or(|newest| newest.age >= AFTER_IMAGE_INTERVAL);
        if is_due && self.placement.pose.blur > MIN_BLUR {
            self.after_images.push_back(AfterImage { placement: self.placement, age: 0.0 });
        }
    }

    /// Draws in the world.
    pub(super) fn draw(&self, canvas: &mut Canvas, figure: &Figure, shading: Shading) {
        // One that was left this instant is hidden behind the fighter.
        let visible = self.after_images.iter().filter(|image| image.age > 0.0);
        let count = if shading.is_low_quality() { 1 } else { AFTER_IMAGES };
        let color = figure.energy[shading.palette].outer;
        for AfterImage { placement, age } in visible.take(count) {
            let opacity =
                placement.pose.blur * AFTER_IMAGE_OPACITY * ramp(*age, AFTER_IMAGE_FRAMES, 0.0);
            placement.draw_silhouette(canvas, figure, color.fade(opacity));
        }

        let Placement { position, forward, pose } = self.placement;
        let sample = PoseSample { pose, smear: self.smear };
        let strands = StrandContext {
            motions: &self.strand_motions,
            time: self.time,
            forward,
            floor: -position.y,
        };
        let limb_velocity = self.limb_velocity * vec2(forward, 1.0);
        let shake = Vec2::X * self.shake * (self.time * HITSTOP_SHAKE_RATE).cos();
        canvas.transformed(
            Affine2::from_translation(shake) * self.placement.transform(),
            |canvas| {
                draw_fighter(canvas, figure, &sample, strands, shading, limb_velocity);
            },
        );
    }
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

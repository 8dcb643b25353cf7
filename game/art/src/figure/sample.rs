//! Samples a figure's animations: the pose on any frame of a state or a move.
//!
//! A pose depends on nothing but that frame, so a rollback needs to restore nothing here.

use std::f32::consts::PI;

use glam::{Vec2, vec2};
use hindsight_data::look::{AnimationState, Face, HitReaction};
use hindsight_sim::data::Move;

use super::animation::{CONTACT, RECOVERY};
use super::pose::{LEAD, Pose, REAR};
use super::{Figure, Proportions, ShownMove, Skeleton, StrikingLimb, aim};
use crate::Rect;
use crate::convert::rect;
use crate::math::{ramp, smoothstep};

/// Over how many frames a limb is pulled into a hitbox before it is live, and released after.
const AIM_IN_FRAMES: f32 = 1.5;
const AIM_OUT_FRAMES: f32 = 5.0;
/// The pull fades as the body turns away from its angle at contact. These are cosines: 18° and 60°.
const AIM_HELD_COSINE: f32 = 0.95;
const AIM_LOST_COSINE: f32 = 0.5;
/// How long a smear lasts after the frame of contact.
const SMEAR_FRAMES: f32 = 3.5;
/// How high a walking foot is lifted.
const STEP_HEIGHT: f32 = 7.0;
/// The breathing of a held pose: its rate in radians a frame, and how far it moves the hip and
/// curls the spine.
const BREATH_RATE: f32 = 0.06;
const BREATH_DIP: f32 = 0.5;
const BREATH_BEND: f32 = 0.025;
/// A bounce starts to blend into the flight that follows at this share of its animation.
const BOUNCE_BLENDS_FROM: f32 = 0.5;

/// The streak that a fast limb leaves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Smear {
    /// The limb at the wind-up, and now.
    pub(crate) from: StrikingLimb,
    pub(crate) to: StrikingLimb,
    /// From 0, when it is whole, to 1, when it is gone.
    pub(crate) age: f32,
}

/// What a figure's animation gives for one frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PoseSample {
    pub(crate) pose: Pose,
    pub(crate) smear: Option<Smear>,
}

impl From<Pose> for PoseSample {
    fn from(pose: Pose) -> Self {
        Self { pose, smear: None }
    }
}

/// A hitbox or a throw box, and the first and last frames on which it is live.
struct ActiveBox {
    first: f32,
    last: f32,
    area: Rect,
}

impl ActiveBox {
    /// The box of a move that is nearest in time to `frame`. Of two that are live, it is the later.
    fn nearest(action: &Move, frame: f32) -> Option<Self> {
        let new = |first: u16, last: u16, area| Self {
            first: first.into(),
            last: last.into(),
            area: rect(area),
        };
        let hits = action.hits.iter().map(|hit| new(hit.window.first, hit.window.last, hit.area));
        let throw = action
            .throw
            .map(|throw| new(action.startup, action.startup + action.active - 1, throw.area));
        hits.chain(throw).rev().min_by(|a, b| a.frames_from(frame).total_cmp(&b.frames_from(frame)))
    }

    fn frames_from(&self, frame: f32) -> f32 {
        // The last frame is on screen until just before the next one begins.
        (self.first - frame).max(frame - self.last - 0.99).max(0.0)
    }
}

/// The time in a move's animation at `frame`, which counts from 1 and may lie between two frames.
pub(super) fn move_time(action: &Move, frame: f32) -> f32 {
    let first_active = f32::from(action.startup);
    let first_recovery = f32::from(action.startup + action.active);
    if frame < first_active {
        // The frame of the press already shows some of the wind-up.
        return frame / first_active;
    }
    if frame >= first_recovery {
        return RECOVERY + ramp(frame, first_recovery, f32::from(action.total() + 1));
    }

    // Each hit has an equal share of the active phase, from its first frame to the next hit's.
    let mut hits_begun: usize = 0;
    let (mut from, mut to) = (first_active, first_recovery);
    for hit in &action.hits {
        let start = f32::from(hit.window.first);
        if start <= frame {
            hits_begun += 1;
            from = from.max(start);
        } else {
            to = to.min(start);
        }
    }
    let hits_played = hits_begun.saturating_sub(1) as f32 + ramp(frame, from, to);
    CONTACT + hits_played / action.hits.len().max(1) as f32
}

impl Figure {
    /// Fits a pose, which is written for the standard proportions, to this figure's limbs.
    pub(super) fn retarget(&self, mut pose: Pose) -> Pose {
        let (own, standard) = (&self.proportions, &Proportions::STANDARD);
        let arm_scale = own.arm_length() / standard.arm_length();
        let leg_scale = own.leg_length() / standard.leg_length();
        // A pose whose hip is this low is lying down, and a thicker body lies higher off the floor.
        let lying = ramp(pose.hip.y, 40.0, 15.0);
        let raise = lying * (own.chest - standard.chest) * 0.7;
        pose.hip = pose.hip * leg_scale + Vec2::Y * raise;
        for side in [LEAD, REAR] {
            pose.arms[side].end *= arm_scale;
            pose.legs[side].end *= leg_scale;
        }
        pose
    }

    /// A state's pose at `progress`, from 0 to 1.
    pub(crate) fn state_at(&self, state: AnimationState, progress: f32) -> Pose {
        self.retarget(self.state_animation(state).keys.at(progress))
    }

    /// A state's pose `frames` after it began, at the animation's own pace.
    pub(crate) fn state_after(&self, state: AnimationState, frames: f32) -> Pose {
        let animation = self.state_animation(state);
        let mut pose = self.retarget(animation.after(frames));
        // These hold their last pose, which would look frozen if it did not breathe.
        if matches!(state, AnimationState::Win | AnimationState::Victory | AnimationState::Lose) {
            let held_for = (frames - animation.frames()).max(0.0);
            let breath = (held_for * BREATH_RATE).cos() - 1.0;
            pose.hip.y += breath * BREATH_DIP;
            pose.bend -= breath * BREATH_BEND;
        }
        pose
    }

    /// A reaction's pose at `progress`, from 0 to 1.
    pub(crate) fn reaction_at(&self, reaction: HitReaction, progress: f32) -> Pose {
        self.retarget(self.reaction_animation(reaction).keys.at(progress))
    }

    /// The pose `frames` after a bounce. By the end of its animation it has become `flight`.
    pub(crate) fn bounce_pose(&self, reaction: HitReaction, frames: f32, flight: &Pose) -> Pose {
        let progress = frames / self.reaction_animation(reaction).frames();
        let blend = smoothstep(ramp(progress, BOUNCE_BLENDS_FROM, 1.0));
        self.reaction_at(reaction, progress).mix(flight, blend)
    }

    /// Standing with the arms down, so that nothing is in front of the face.
    pub(crate) fn portrait_pose(&self, face: Face) -> Pose {
        let idle = self.state_at(AnimationState::Idle, 0.0);
        let mut pose = Pose { face, held: Default::default(), ..idle };
        let below_hip = -self.proportions.spine * 1.1;
        pose.arms[LEAD].end = vec2(self.proportions.chest, below_hip);
        pose.arms[REAR].end = vec2(-self.proportions.chest, below_hip);
        pose
    }

    /// A walk, `distance` forward of mid-stage. The steps follow the ground, so a planted foot
    /// never slides.
    pub(crate) fn walk_pose(&self, state: AnimationState, distance: f32) -> Pose {
        let stride = self.proportions.stride;
        let cycle = (distance / self.proportions.size / stride).rem_euclid(1.0);
        let mut pose = self.state_at(state, cycle);
        for (leg, offset) in pose.legs.iter_mut().zip([0.0, 0.5]) {
            // A foot swings forward while this goes from 0 to 1, and is planted from 1 to 2.
            let phase = (cycle + offset).fract() * 2.0;
            let (travel, lift) = if phase < 1.0 {
                (smoothstep(phase), (phase * PI).sin())
            } else {
                (2.0 - phase, 0.0)
            };
            leg.end += vec2((travel - 0.5) * stride / 2.0, lift * STEP_HEIGHT);
        }
        pose
    }

    /// A move's pose on `frame`, with the limb in the hitbox whenever one is live.
    pub(crate) fn sample_move(&self, shown: ShownMove, frame: f32) -> PoseSample {
        self.sample_blow(shown, frame, None)
    }

    /// The same, but the limb stops short at `opponent`: the x of one whom the move has touched.
    pub(crate) fn sample_blow(
        &self,
        shown: ShownMove,
        frame: f32,
        opponent: Option<f32>,
    ) -> PoseSample {
        let action = shown.action;
        let track = &self.best_animation(shown).keys;
        let mut pose = self.retarget(track.at(move_time(action, frame)));
        let Some(ActiveBox { first, last, area }) = ActiveBox::nearest(action, frame) else {
            return pose.into();
        };
        let contact_time = move_time(action, first);
        let contact = track.at(contact_time);

        let aim_in = ramp(frame, first - AIM_IN_FRAMES, first).powi(2);
        let aim_out = smoothstep(ramp(frame, last + 1.0 + AIM_OUT_FRAMES, last + 1.0));
        // A limb that spins on past the box is released, and so is one that no longer strikes.
        let alignment = (pose.turn - contact.turn).cos().min((pose.spin - contact.spin).cos());
        let weight = aim_in * aim_out * ramp(alignment, AIM_LOST_COSINE, AIM_HELD_COSINE);
        if weight > 0.0 && pose.strike == contact.strike {
            pose = pose.mix(&aim::at_box(&self.proportions, &pose, area, opponent), weight);
        }

        let age = (frame - first) / SMEAR_FRAMES;
        let mut smear = None;
        if (0.0..1.0).contains(&age)
            && action.throw.is_none()
            && let Some(strike) = contact.strike
        {
            let limb_in =
                |pose: &Pose| Skeleton::new(&self.proportions, pose).striking_limb(strike);
            let wind_up = self.retarget(track.at(track.key_before(contact_time)));
            smear = Some(Smear { from: limb_in(&wind_up), to: limb_in(&pose), age });
        }
        PoseSample { pose, smear }
    }
}

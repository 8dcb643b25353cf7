//! Poses a thrower and a victim together, so that one really holds the other.
//!
//! The simulation carries the victim along a plain arc. Here the victim is moved off that arc, until
//! the point that is gripped is in the thrower's hand, and its limbs trail behind the motion.

use glam::{Vec2, vec2};
use hindsight_data::look::{AnimationState, Grip, StrikingPart};
use hindsight_sim::data::{Move, Stance, Throw};

use super::animation::THROW_RELEASE;
use super::pose::{GRIPS, LEAD, Pose, REAR};
use super::{Figure, Skeleton, aim};
use crate::math::{ramp, smoothstep};

/// The hands go to the victim until the first of these times, and by the second the victim goes with
/// the hands.
const CARRY_FROM: f32 = 1.0;
const CARRY_TO: f32 = 1.15;
/// Hands that have no `grip` start to leave the victim at this time.
const HANDS_LOOSEN: f32 = 1.8;
/// Hands that have one are back in their own pose this long after the release.
const LET_GO: f32 = 0.1;
/// The legs of a fighter in an air throw reach for the floor from this height.
const LANDING_HEIGHT: f32 = 50.0;
/// A victim's limbs are where they were this long ago, by the throw's clock, though never further
/// behind than this many units or radians.
const TRAIL_TIME: f32 = 0.06;
const MAX_TRAIL: f32 = 26.0;
const MAX_TRAIL_ANGLE: f32 = 0.5;
/// How far the spine and the head bend for each unit that the limbs trail, in radians.
const TRAIL_BEND: f32 = 0.025;
/// The ribs, as shares of the chest's width and the spine's length.
const RIBS: Vec2 = vec2(0.4, 0.45);
/// From the middle of a head, a hip or an ankle to where it would touch the floor.
const BODY_RADIUS: f32 = 8.0;

/// A throw that has caught. The two face each other throughout, wherever the victim is.
pub(crate) struct Hold<'a> {
    pub(crate) thrower: &'a Figure,
    pub(crate) victim: &'a Figure,
    pub(crate) action: &'a Move,
    /// The victim's origin, in the thrower's space.
    pub(crate) victim_at: Vec2,
    /// The height of the thrower's origin over the floor.
    pub(crate) height: f32,
}

/// The time in a throw's `hold` and `victim` keys at `frame` of the throw. Its three phases are the
/// grip, while it can be broken, the carry, and what follows the release.
pub(crate) fn throw_time(throw: &Throw, break_window: u16, frame: f32) -> f32 {
    let grip_end = if throw.breakable { 1 + break_window } else { 1 };
    let lift = f32::from(grip_end.min(throw.release.saturating_sub(1)));
    let release = f32::from(throw.release);
    let end = f32::from(throw.length + 1);
    ramp(frame, 1.0, lift) + ramp(frame, lift, release) + ramp(frame, release, end)
}

impl Hold<'_> {
    /// The thrower's pose, with the hands on the victim as far as they reach.
    pub(crate) fn thrower_pose(&self, time: f32) -> Pose {
        let pose = self.keyed_thrower(time);
        let holder = pose.strike.unwrap_or(StrikingPart::Hands);
        let grip_strength: f32 = pose.grips.iter().sum();
        let mut weight = grip_strength * ramp(time, THROW_RELEASE + LET_GO, THROW_RELEASE);
        if holder == StrikingPart::Hands {
            weight = weight.max(ramp(time, THROW_RELEASE, HANDS_LOOSEN));
        }
        if weight <= 0.0 || self.holds_with_prop(&pose) {
            return pose;
        }
        let victim = self.victim_pose(time.min(THROW_RELEASE));
        let grip = self.to_thrower(self.gripped_point(&victim, &pose));
        pose.mix(&aim::hands_on(&self.thrower.proportions, pose, holder, grip), weight)
    }

    pub(crate) fn victim_pose(&self, time: f32) -> Pose {
        let thrower = self.keyed_thrower(time);
        let mut pose = self.keyed_victim(time);
        let grip_strength: f32 = thrower.grips.iter().sum();
        let carried = grip_strength * smoothstep(ramp(time, CARRY_FROM, CARRY_TO));
        if carried <= 0.0 {
            return pose;
        }
        let hand = self.holding_point(&thrower);
        self.trail(&mut pose, hand, time, carried);
        pose.shift = (self.to_victim(hand) - self.gripped_point(&pose, &thrower)) * carried;
        self.keep_over_floor(&mut pose);
        pose
    }

    /// How far the victim's gripped point is from what holds it, if it is being carried.
    pub(crate) fn gap(&self, time: f32) -> Option<f32> {
        let thrower = self.thrower_pose(time);
        let is_carried = time >= CARRY_TO && thrower.grips.iter().sum::<f32>() > 0.99;
        let grip = self.to_thrower(self.gripped_point(&self.victim_pose(time), &thrower));
        is_carried.then(|| grip.distance(self.holding_point(&thrower)))
    }

    fn keyed_thrower(&self, time: f32) -> Pose {
        let figure = self.thrower;
        let track =
            figure.move_animations(self.action.into()).find_map(|found| found.hold.as_ref());
        let pose = figure.retarget(track.unwrap_or(&figure.still.keys).at(time));
        if self.action.stance != Stance::Air {
            return pose;
        }
        // An air throw may come down before it is over, and must then stand on its feet.
        let Pose { hip, legs, .. } = figure.state_at(AnimationState::Land, 1.0);
        pose.mix(&Pose { hip, legs, ..pose }, ramp(self.height, LANDING_HEIGHT, 0.0))
    }

    fn keyed_victim(&self, time: f32) -> Pose {
        let own = self.victim.state_at(AnimationState::Thrown, time / THROW_RELEASE);
        let mut animations = self.thrower.move_animations(self.action.into());
        let Some(track) = animations.find_map(|found| found.victim.as_ref()) else { return own };
        // These keys are from the thrower's look, which knows nothing of the victim's props.
        Pose {
            held: own.held,
            both_hands: 0.0,
            hidden: own.hidden,
            effect: None,
            ..self.victim.retarget(track.at(time))
        }
    }

    fn to_thrower(&self, in_victim: Vec2) -> Vec2 {
        self.victim_at + in_victim * vec2(-1.0, 1.0)
    }

    fn to_victim(&self, in_thrower: Vec2) -> Vec2 {
        (in_thrower - self.victim_at) * vec2(-1.0, 1.0)
    }

    fn holds_with_prop(&self, thrower: &Pose) -> bool {
        let strike = thrower.strike.filter(|&strike| strike != StrikingPart::Hands);
        strike.is_some_and(|strike| thrower.striking_prop(strike).is_some())
    }

    /// Where the victim is held, in the thrower's space.
    fn holding_point(&self, thrower: &Pose) -> Vec2 {
        let skeleton = Skeleton::new(&self.thrower.proportions, thrower);
        match thrower.strike {
            None | Some(StrikingPart::Hands) => {
                skeleton.body.transform_point2(skeleton.fist(LEAD).midpoint(skeleton.fist(REAR)))
            }
            Some(strike) => skeleton.striking_limb(strike).tip,
        }
    }

    /// The point of the victim that the thrower's grip names, in the victim's space.
    fn gripped_point(&self, victim: &Pose, thrower: &Pose) -> Vec2 {
        let proportions = &self.victim.proportions;
        let skeleton = Skeleton::new(proportions, victim);
        let ribs = skeleton.on_spine(vec2(proportions.chest, proportions.spine) * RIBS);
        let point_of = |grip: Grip| match grip {
            Grip::Head => skeleton.body.inverse().transform_point2(skeleton.face()),
            Grip::Neck => skeleton.neck,
            Grip::Waist => victim.hip,
            Grip::Wrist => skeleton.arms[LEAD].end,
            Grip::Ankle => skeleton.legs[LEAD].end,
            _ => ribs,
        };
        let strength: f32 = thrower.grips.iter().sum();
        let weighted =
            GRIPS.iter().zip(thrower.grips).map(|(&grip, weight)| point_of(grip) * weight);
        let point = if strength > 0.0 { weighted.sum::<Vec2>() / strength } else { ribs };
        skeleton.body.transform_point2(point)
    }

    /// Leaves the victim's limbs behind as it is swung and spun, and bends its spine after them.
    fn trail(&self, pose: &mut Pose, hand: Vec2, time: f32, strength: f32) {
        let earlier = time - TRAIL_TIME;
        let earlier_hand = self.holding_point(&self.keyed_thrower(earlier));
        let behind = self.to_victim(earlier_hand) - self.to_victim(hand);
        let to_joints = Skeleton::new(&self.victim.proportions, pose).body.inverse();
        let lag = to_joints.transform_vector2(behind).clamp_length_max(MAX_TRAIL) * strength;
        let spun = pose.spin - self.keyed_victim(earlier).spin;
        let swing = Vec2::from_angle(spun.clamp(-MAX_TRAIL_ANGLE, MAX_TRAIL_ANGLE) * strength);

        for arm in &mut pose.arms {
            arm.end = swing.rotate(arm.end) + lag;
        }
        for leg in &mut pose.legs {
            // A planted foot stays planted.
            let freedom = ramp(leg.end.y.abs(), 0.0, BODY_RADIUS);
            leg.end = leg.end.lerp(pose.hip + swing.rotate(leg.end - pose.hip) + lag, freedom);
        }
        let forward = lag.dot(Vec2::from_angle(-pose.lean));
        pose.bend += forward * TRAIL_BEND;
        pose.head += forward * TRAIL_BEND;
    }

    /// An upright victim who is pulled down bends at the knees. Any other is stopped by the floor.
    fn keep_over_floor(&self, pose: &mut Pose) {
        let floor = -(self.height + self.victim_at.y);
        let size = self.victim.proportions.size;
        let upright = ramp(pose.spin.cos(), 0.8, 1.0);
        for leg in &mut pose.legs {
            let lowest_heel = (floor - pose.shift.y) / size;
            leg.end.y += (lowest_heel - leg.end.y).max(0.0) * upright;
        }
        let skeleton = Skeleton::new(&self.victim.proportions, pose);
        let joints = [pose.hip, skeleton.neck, skeleton.legs[LEAD].end, skeleton.legs[REAR].end];
        let heights = joints.map(|joint| skeleton.body.transform_point2(joint).y);
        let lowest = heights.into_iter().fold(skeleton.face().y, f32::min) - BODY_RADIUS * size;
        pose.shift.y += (floor - lowest).max(0.0);
    }
}

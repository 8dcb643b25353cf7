//! Finds every joint of a pose, and the transform of each part of the body.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine2, Vec2, vec2};
use hindsight_data::look::{BodyPart, StrikingPart};

use super::ik::{Chain, raised_to};
use super::pose::{LEAD, Limb, Pose, REAR};
use super::proportions::{FOOT, HAND, Proportions};
use crate::math::{lerp, ramp, smoothstep};

/// A body that is turning on the spot is never drawn thinner than this share of its width.
const EDGE_ON_WIDTH: f32 = 0.62;
/// The neck's angle is this far from the spine's to the head's, and leans forward by this many
/// radians more.
const NECK_FOLLOW: f32 = 0.45;
const NECK_LEAN: f32 = 0.15;
/// The height of the shoulders, as a share of the spine.
const SHOULDER_HEIGHT: f32 = 0.85;
/// How far a shoulder moves after a hand that reaches far.
const SHOULDER_TRAVEL: f32 = 4.0;
/// How much a twist of 1 takes off the spread of the shoulders and of the hips. Over 1, they cross.
const SHOULDER_TWIST: f32 = 1.8;
const HIP_TWIST: f32 = 1.4;
/// How much a twist of -1 adds to the spread of the shoulders.
const SHOULDER_BACK_TWIST: f32 = 0.3;
/// From the middle of a knee or an elbow to its edge.
const JOINT_RADIUS: f32 = 8.0;
/// From the ankle to the ball of the foot, in a foot's shapes.
const BALL_OF_FOOT: Vec2 = vec2(FOOT * 0.88, -8.0);
/// A foot whose heel is this high is wholly in the air.
const AIRBORNE_HEEL: f32 = 20.0;
/// A planted heel lifts once the shin leans further forward than this many radians, by this share
/// of the excess.
const ANKLE_LIMIT: f32 = 0.5;
const HEEL_LIFT: f32 = 0.9;
/// A foot in the air hangs this many radians from the line of its shin.
const POINTED_FOOT: f32 = 0.55;
/// The middle of a fist and of a foot, as shares of their lengths.
const FIST_CENTER: f32 = 0.75;
const FOOT_CENTER: f32 = 0.35;
/// While a heel is lower than this, the ends of a prop stay this far over the floor.
const PLANTED_HEEL: f32 = 4.0;
const PROP_CLEARANCE: f32 = 4.0;
/// Points in the head's shapes.
const FOREHEAD: Vec2 = vec2(8.0, 14.0);
const FACE_CENTER: Vec2 = vec2(3.0, 8.0);

/// The part of the body that hits, in the fighter's space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StrikingLimb {
    /// The joint that it swings from.
    pub(crate) root: Vec2,
    /// The middle of what makes contact.
    pub(crate) tip: Vec2,
}

/// A pose's joints, before the whole body is spun, turned and scaled by `body`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Skeleton {
    pub(crate) pose: Pose,
    pub(crate) proportions: Proportions,
    /// The transform from these joints to the fighter's space.
    pub(crate) body: Affine2,
    /// The bottom and the top of the neck.
    pub(crate) neck: Vec2,
    pub(crate) skull: Vec2,
    pub(crate) arms: [Chain; 2],
    pub(crate) legs: [Chain; 2],
    /// The direction from the hip to the neck.
    spine_up: Vec2,
}

impl Skeleton {
    pub(crate) fn new(proportions: &Proportions, pose: &Pose) -> Self {
        let facing = pose.turn.cos();
        let width = lerp(EDGE_ON_WIDTH, 1.0, facing.abs()).copysign(facing);
        let body = Affine2::from_translation(pose.shift)
            * Affine2::from_scale(vec2(width, 1.0) * proportions.size)
            * Affine2::from_angle_translation(-pose.spin, pose.hip)
            * Affine2::from_translation(-pose.hip);
        let spine_up = Vec2::from_angle(FRAC_PI_2 - pose.lean);
        let neck = pose.hip + spine_up * proportions.spine;
        let neck_tilt = lerp(pose.lean + pose.bend / 2.0, pose.head, NECK_FOLLOW);
        let skull = neck + Vec2::from_angle(FRAC_PI_2 - neck_tilt - NECK_LEAN) * proportions.neck;

        // The limbs hang from the torso, so they are solved once the rest is in place.
        let unsolved = [Chain::default(); 2];
        let mut skeleton = Self {
            pose: *pose,
            proportions: *proportions,
            body,
            neck,
            skull,
            arms: unsolved,
            legs: unsolved,
            spine_up,
        };
        skeleton.arms = [LEAD, REAR].map(|side| skeleton.solve_arm(side));
        skeleton.legs = [LEAD, REAR].map(|side| skeleton.solve_leg(side));
        if pose.both_hands > 0.0 {
            skeleton.put_free_hand_on_prop();
        }
        skeleton
    }

    fn put_free_hand_on_prop(&mut self) {
        let holding = self.pose.holding_side();
        if self.pose.held[holding].prop.is_none() {
            return;
        }
        let free = 1 - holding;
        let along = self.pose.held[holding].grip + self.pose.second_grip;
        let goal = self.prop_in_joints(holding).transform_point2(Vec2::X * along);
        // The wrist stops short, so that the middle of the fist is on the prop.
        let toward = (goal - self.arms[free].joint).normalize_or_zero();
        let wrist = goal - toward * self.proportions.hand * FIST_CENTER - self.neck;
        self.pose.arms[free].end = self.pose.arms[free].end.lerp(wrist, self.pose.both_hands);
        self.arms[free] = self.solve_arm(free);
    }

    /// The middle of a fist, among the joints.
    pub(super) fn fist(&self, side: usize) -> Vec2 {
        self.arms[side].end + self.arms[side].heading * self.proportions.hand * FIST_CENTER
    }

    fn prop_in_joints(&self, side: usize) -> Affine2 {
        let held = self.pose.held[side];
        let hand = self.fist(side);
        let mut direction = Vec2::from_angle(held.angle - self.pose.lean);
        let is_on_floor = self.pose.legs.iter().any(|leg| leg.end.y < PLANTED_HEEL);
        if is_on_floor && self.lowest_joint() > 0.0 {
            direction = held.kept_over_floor(direction, hand.y - PROP_CLEARANCE);
        }
        Affine2::from_cols(direction, direction.perp(), hand - direction * held.grip)
    }

    /// The transform from the shapes of the prop in a hand to the fighter's space.
    pub(super) fn prop_transform(&self, side: usize) -> Affine2 {
        self.body * self.prop_in_joints(side)
    }

    /// Where a point of the torso is, as the spine leans and curls. A curled spine is a parabola.
    pub(crate) fn on_spine(&self, point: Vec2) -> Vec2 {
        let length = self.proportions.spine;
        let curl = self.pose.bend;
        let t = (point.y / length).clamp(0.0, 1.0);
        let middle = self.spine_up.rotate(vec2(t * length, curl * length * t * (1.0 - t) / 2.0));
        let tangent = self.spine_up.rotate(vec2(1.0, curl * (0.5 - t)).normalize());
        self.pose.hip + middle + tangent.rotate(vec2(point.y - t * length, -point.x))
    }

    /// As [`Self::on_spine`], for cloth and markings, which also slide round as the torso twists.
    pub(crate) fn on_torso(&self, point: Vec2) -> Vec2 {
        // The torso widens from the waist (0) to the chest (1), and the chest twists the most.
        let height = ramp(point.y, 0.0, self.proportions.spine * 0.7);
        let half_width = self.proportions.chest * lerp(0.65, 1.0, height);
        // A point in the middle slides the furthest, and one on the outline stays there.
        let inside = (1.0 - (point.x / half_width).powi(2)).max(0.0);
        let slide = self.pose.twist * inside * half_width * lerp(0.1, 0.42, height);
        self.on_spine(vec2(point.x + slide, point.y))
    }

    /// The lowest that a knee or an elbow may go. A body that spins, or dangles below its origin,
    /// has no limit.
    fn lowest_joint(&self) -> f32 {
        let is_upright = self.pose.spin.cos() > 0.99;
        let is_above_floor = self.pose.legs.iter().all(|leg| leg.end.y >= 0.0);
        if is_upright && is_above_floor { JOINT_RADIUS } else { f32::MIN }
    }

    fn solve_arm(&self, side: usize) -> Chain {
        let proportions = &self.proportions;
        let limb = self.pose.arms[side];
        let twist = self.pose.twist;
        let spread = 1.0 - twist * if twist > 0.0 { SHOULDER_TWIST } else { SHOULDER_BACK_TWIST };
        let socket = self.on_spine(vec2(
            forward_sign(side) * proportions.shoulders * spread,
            proportions.spine * SHOULDER_HEIGHT,
        ));
        // The wrist leaves room for most of the hand between it and the floor.
        let lowest_wrist = self.lowest_joint() + proportions.hand * 0.7;
        let wrist = (self.neck + limb.end).max(vec2(f32::MIN, lowest_wrist));
        // The shoulder starts to follow when the arm is 70% extended.
        let strain = ramp(socket.distance(wrist) / proportions.arm_length(), 0.7, 1.1);
        let shoulder = socket + (wrist - socket).normalize_or_zero() * strain * SHOULDER_TRAVEL;

        let mut arm = Chain::solve(shoulder, wrist, proportions.arm, -limb.fold, limb.stretch)
            .straightened(proportions.arm, 1.0);
        arm.joint.y = arm.joint.y.max(self.lowest_joint());
        arm.heading = Vec2::from_angle(limb.flex).rotate(arm.heading);
        arm
    }

    fn solve_leg(&self, side: usize) -> Chain {
        let proportions = &self.proportions;
        let Limb { end: heel, fold, flex, stretch } = self.pose.legs[side];
        let spread = proportions.hips * (1.0 - HIP_TWIST * self.pose.twist.max(0.0));
        let root = self.on_spine(vec2(forward_sign(side) * spread, 0.0));
        let planted = 1.0 - smoothstep(ramp(heel.y, 0.0, AIRBORNE_HEEL));
        let reach_for = |mut ankle: Vec2| {
            // A planted foot that is out of reach drags along the floor; it does not float.
            let reach = proportions.leg_length() * (1.0 + stretch);
            let slack = (reach * reach - (root.y - ankle.y).powi(2)).max(0.0).sqrt();
            ankle.x = lerp(ankle.x, ankle.x.max(root.x - slack).min(root.x + slack), planted);
            Chain::solve(root, ankle, proportions.leg, fold, stretch)
        };

        // Solve once with the foot flat, to see how far the heel must lift, and then again with
        // the foot turned that far about its ball.
        let to_ball = BALL_OF_FOOT * proportions.foot / FOOT;
        let flat = reach_for(heel - Vec2::Y * to_ball.y);
        let shin_lean = (-flat.heading.x).atan2(-flat.heading.y);
        let lift = ((shin_lean - ANKLE_LIMIT) * HEEL_LIFT).clamp(0.0, 1.0) * planted;
        let on_floor = Vec2::from_angle(-lift);
        let mut leg = reach_for(heel + Vec2::X * to_ball.x - on_floor.rotate(to_ball));
        // Only a leg that is off the floor snaps straight.
        leg = leg.straightened(proportions.leg, ramp(heel.y, 0.0, 4.0));
        leg.joint.y = leg.joint.y.max(self.lowest_joint());

        let hanging = Vec2::from_angle(POINTED_FOOT).rotate(leg.heading);
        let heading = hanging.lerp(on_floor, planted).try_normalize().unwrap_or(Vec2::X);
        // The toes stay out of the floor. They are thinner than a knee, so they may go lower.
        let lowest_toe = self.lowest_joint() * 0.6;
        let steepest = ((lowest_toe - leg.end.y) / proportions.foot).clamp(-1.0, 0.0);
        leg.heading = raised_to(Vec2::from_angle(flex).rotate(heading), steepest);
        leg
    }

    /// The transform from a rigid part's shapes to the fighter's space. The torso bends, and needs
    /// [`Self::on_torso`].
    pub(crate) fn part_transform(&self, part: BodyPart, side: usize) -> Affine2 {
        let proportions = &self.proportions;
        // A bone's shapes stretch along it and keep their width.
        let bone = |from: Vec2, to: Vec2| {
            let across = (to - from).normalize_or_zero().perp();
            Affine2::from_cols((to - from) / proportions.length(part), across, from)
        };
        let rigid = |at: Vec2, heading: Vec2, size: f32| {
            Affine2::from_cols(heading * size, heading.perp() * size, at)
        };
        let (arm, leg) = (&self.arms[side], &self.legs[side]);
        let to_joints = match part {
            BodyPart::Neck => bone(self.neck, self.skull),
            BodyPart::Torso | BodyPart::Waist => rigid(self.pose.hip, -self.spine_up.perp(), 1.0),
            BodyPart::Head | BodyPart::Face | BodyPart::Hair => {
                rigid(self.skull, Vec2::from_angle(-self.pose.head), proportions.head)
            }
            BodyPart::UpperArm => bone(arm.root, arm.joint),
            BodyPart::Forearm => bone(arm.joint, arm.end),
            BodyPart::Fist | BodyPart::Palm => rigid(arm.end, arm.heading, proportions.hand / HAND),
            BodyPart::Thigh => bone(leg.root, leg.joint),
            BodyPart::Shin => bone(leg.joint, leg.end),
            BodyPart::Foot => rigid(leg.end, leg.heading, proportions.foot / FOOT),
        };
        self.body * to_joints
    }

    pub(crate) fn striking_limb(&self, strike: StrikingPart) -> StrikingLimb {
        let Self { proportions, arms, legs, pose, .. } = self;
        let hand = |side: usize| match pose.striking_prop(strike) {
            Some((side, end)) => {
                (arms[side].root, self.prop_in_joints(side).transform_point2(Vec2::X * end))
            }
            None => (arms[side].root, self.fist(side)),
        };
        let foot = |leg: &Chain| (leg.root, leg.end + leg.heading * proportions.foot * FOOT_CENTER);
        let (root, tip) = match strike {
            StrikingPart::LeadHand => hand(LEAD),
            StrikingPart::RearHand | StrikingPart::Hands => hand(REAR),
            StrikingPart::LeadFoot => foot(&legs[LEAD]),
            StrikingPart::RearFoot => foot(&legs[REAR]),
            StrikingPart::Knee => (legs[REAR].root, legs[REAR].joint),
            StrikingPart::Elbow => (arms[LEAD].root, arms[LEAD].joint),
            StrikingPart::Shoulder => {
                (pose.hip, arms[REAR].root + Vec2::X * proportions.chest / 2.0)
            }
            StrikingPart::Head => {
                (pose.hip, self.skull + Vec2::from_angle(-pose.head).rotate(FOREHEAD))
            }
        };
        StrikingLimb {
            root: self.body.transform_point2(root),
            tip: self.body.transform_point2(tip),
        }
    }

    /// The middle of the face, in the fighter's space.
    pub(crate) fn face(&self) -> Vec2 {
        self.part_transform(BodyPart::Head, LEAD).transform_point2(FACE_CENTER)
    }
}

/// The lead limbs are attached in front of the spine, and the rear ones behind it.
fn forward_sign(side: usize) -> f32 {
    if side == LEAD { 1.0 } else { -1.0 }
}

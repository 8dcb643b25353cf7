//! Finds every joint of a pose. Elbows and knees come from two-bone inverse kinematics.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine2, Vec2, vec2};
use hindsight_data::look::{self, Part, Strike};

use super::pose::{LEAD, Limb, Pose, REAR};
use crate::curve::{lerp, ramp, smooth};

/// The sizes that hand and foot shapes are drawn for.
const HAND: f32 = 12.0;
const FOOT: f32 = 20.0;
const SOLE: f32 = 8.0;
/// From the middle of a knee to its edge.
const KNEE: f32 = 8.0;
/// A planted heel lifts once the shin leans further forward than this.
const ANKLE_LIMIT: f32 = 0.5;
/// A foot in the air hangs this far from the line of its shin.
const POINTED_FOOT: f32 = 0.55;
/// A body that is turning is never drawn thinner than this.
const EDGE_ON: f32 = 0.62;

/// See [`look::Build`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Build {
    pub(crate) size: f32,
    pub(crate) head: f32,
    pub(crate) neck: f32,
    pub(crate) spine: f32,
    pub(crate) chest: f32,
    pub(crate) shoulders: f32,
    pub(crate) hips: f32,
    pub(crate) arm: [f32; 2],
    pub(crate) hand: f32,
    pub(crate) leg: [f32; 2],
    pub(crate) foot: f32,
    pub(crate) stride: f32,
}

impl Build {
    /// The body that generic poses are written for.
    pub(crate) const STANDARD: Self = Self {
        size: 1.0,
        head: 1.0,
        neck: 9.0,
        spine: 52.0,
        chest: 18.0,
        shoulders: 11.0,
        hips: 5.0,
        arm: [30.0, 27.0],
        hand: HAND,
        leg: [43.0, 43.0],
        foot: FOOT,
        stride: 84.0,
    };

    pub(crate) fn edited(self, edit: &look::Build) -> Self {
        let or = |length: Option<look::Length>, old: f32| length.map_or(old, look::Length::get);
        Self {
            size: edit.size.map_or(self.size, |percent| percent.get() / 100.0),
            head: edit.head.map_or(self.head, |percent| percent.get() / 100.0),
            neck: or(edit.neck, self.neck),
            spine: or(edit.spine, self.spine),
            chest: or(edit.chest, self.chest),
            shoulders: or(edit.shoulders, self.shoulders),
            hips: or(edit.hips, self.hips),
            arm: [or(edit.upper_arm, self.arm[0]), or(edit.forearm, self.arm[1])],
            hand: or(edit.hand, self.hand),
            leg: [or(edit.thigh, self.leg[0]), or(edit.shin, self.leg[1])],
            foot: or(edit.foot, self.foot),
            stride: or(edit.stride, self.stride),
        }
    }

    /// The length that a profile on this part runs along.
    pub(crate) fn length(&self, part: Part) -> f32 {
        match part {
            Part::Neck => self.neck,
            Part::Torso | Part::Waist => self.spine,
            Part::Head | Part::Face | Part::Hair | Part::Foot => FOOT,
            Part::UpperArm => self.arm[0],
            Part::Forearm => self.arm[1],
            Part::Fist | Part::Palm => HAND,
            Part::Thigh => self.leg[0],
            Part::Shin => self.leg[1],
        }
    }
}

/// An arm or a leg, solved.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Chain {
    pub(crate) root: Vec2,
    pub(crate) joint: Vec2,
    pub(crate) end: Vec2,
    /// Where the hand or foot points.
    pub(crate) heading: Vec2,
}

impl Chain {
    /// `side` is 1 to put the joint anticlockwise from the line to `target`.
    fn solve(root: Vec2, target: Vec2, [upper, lower]: [f32; 2], side: f32, stretch: f32) -> Self {
        let along = (target - root).try_normalize().unwrap_or(Vec2::NEG_Y);
        let reach = upper + lower;
        let span = root
            .distance(target)
            .clamp((upper - lower).abs() + reach * 0.1, reach * (1.0 + stretch).max(1.1));
        let span = span.min(reach * (1.0 + stretch));
        let to_joint = if span < reach {
            let x = (span * span + upper * upper - lower * lower) / (2.0 * span);
            vec2(x, (upper * upper - x * x).max(0.0).sqrt() * side)
        } else {
            vec2(span * upper / reach, 0.0)
        };
        let (joint, end) = (root + along.rotate(to_joint), root + along * span);
        Self { root, joint, end, heading: (end - joint).try_normalize().unwrap_or(along) }
    }

    /// Straightens a limb that is nearly straight, by `amount`. True bones would keep a bend that makes a blow look weak.
    fn locked(self, [upper, lower]: [f32; 2], amount: f32) -> Self {
        let straight = self.root.lerp(self.end, upper / (upper + lower));
        let lock = smooth(ramp(self.root.distance(self.end) / (upper + lower), 0.84, 0.97));
        let joint = self.joint.lerp(straight, lock * amount * 0.85);
        Self { joint, heading: (self.end - joint).try_normalize().unwrap_or(self.heading), ..self }
    }
}

/// A pose's joints, before the body is spun, turned and sized by `body`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Skeleton {
    pub(crate) pose: Pose,
    pub(crate) build: Build,
    pub(crate) body: Affine2,
    pub(crate) neck: Vec2,
    pub(crate) skull: Vec2,
    pub(crate) arms: [Chain; 2],
    pub(crate) legs: [Chain; 2],
    upright: Vec2,
}

impl Skeleton {
    pub(crate) fn new(build: &Build, pose: &Pose) -> Self {
        let facing = pose.turn.cos();
        let width = lerp(EDGE_ON, 1.0, facing.abs()).copysign(facing);
        let body = Affine2::from_scale(vec2(width, 1.0) * build.size)
            * Affine2::from_angle_translation(-pose.spin, pose.hip)
            * Affine2::from_translation(-pose.hip);
        let upright = Vec2::from_angle(FRAC_PI_2 - pose.lean);
        let neck = pose.hip + upright * build.spine;
        let skull = neck
            + Vec2::from_angle(
                FRAC_PI_2 - lerp(pose.lean + pose.bend / 2.0, pose.head, 0.45) - 0.15,
            ) * build.neck;
        let (arms, legs) = Default::default();
        let mut skeleton =
            Self { pose: *pose, build: *build, body, neck, skull, arms, legs, upright };
        skeleton.arms = [LEAD, REAR].map(|side| skeleton.arm(side));
        skeleton.legs = [LEAD, REAR].map(|side| skeleton.leg(side));
        skeleton
    }

    /// Where a point of the torso is, as the spine leans and curls.
    pub(crate) fn on_spine(&self, point: Vec2) -> Vec2 {
        let (length, curl) = (self.build.spine, self.pose.bend);
        let t = (point.y / length).clamp(0.0, 1.0);
        let middle = self.upright.rotate(vec2(t * length, curl * length * t * (1.0 - t) / 2.0));
        let tangent = self.upright.rotate(vec2(1.0, curl * (0.5 - t)).normalize());
        self.pose.hip + middle + tangent.rotate(vec2(point.y - t * length, -point.x))
    }

    /// As [`Self::on_spine`], for cloth and markings, which also slide round as the torso twists.
    pub(crate) fn on_torso(&self, point: Vec2) -> Vec2 {
        let height = ramp(point.y, 0.0, self.build.spine * 0.7);
        let half_width = self.build.chest * lerp(0.65, 1.0, height);
        let inside = (1.0 - (point.x / half_width).powi(2)).max(0.0);
        let slide = self.pose.twist * inside * half_width * lerp(0.1, 0.42, height);
        self.on_spine(vec2(point.x + slide, point.y))
    }

    /// The lowest that a knee, an elbow or a wrist may go. A body that spins, or dangles below its origin, has no floor.
    fn floor(&self) -> f32 {
        if self.pose.spin.cos() > 0.99 && self.pose.legs.iter().all(|leg| leg.end.y >= 0.0) {
            KNEE
        } else {
            f32::MIN
        }
    }

    fn arm(&self, side: usize) -> Chain {
        let (limb, twist) = (self.pose.arms[side], self.pose.twist);
        let spread = if twist > 0.0 { 1.0 - 1.8 * twist } else { 1.0 - 0.3 * twist };
        let socket = self.on_spine(vec2(
            [1.0, -1.0][side] * self.build.shoulders * spread,
            self.build.spine * 0.85,
        ));
        let wrist =
            (self.neck + limb.end).max(vec2(f32::MIN, self.floor() + self.build.hand * 0.7));
        // The shoulder follows a hand that reaches far.
        let strain =
            ramp(socket.distance(wrist) / (self.build.arm[0] + self.build.arm[1]), 0.7, 1.1);
        let shoulder = socket + (wrist - socket).normalize_or_zero() * strain * 4.0;
        let mut arm = Chain::solve(shoulder, wrist, self.build.arm, -limb.fold, limb.stretch)
            .locked(self.build.arm, 1.0);
        arm.joint.y = arm.joint.y.max(self.floor());
        arm.heading = Vec2::from_angle(limb.flex).rotate(arm.heading);
        arm
    }

    fn leg(&self, side: usize) -> Chain {
        let Limb { end: heel, fold, flex, stretch } = self.pose.legs[side];
        let spread = self.build.hips * (1.0 - 1.4 * self.pose.twist.max(0.0));
        let root = self.on_spine(vec2([spread, -spread][side], 0.0));
        let planted = 1.0 - smooth(ramp(heel.y, 0.0, 20.0));
        let solve = |mut ankle: Vec2| {
            // A planted foot that is out of reach drags along the floor; it does not float.
            let reach = (self.build.leg[0] + self.build.leg[1]) * (1.0 + stretch);
            let slack = (reach * reach - (root.y - ankle.y).powi(2)).max(0.0).sqrt();
            ankle.x = lerp(ankle.x, ankle.x.max(root.x - slack).min(root.x + slack), planted);
            Chain::solve(root, ankle, self.build.leg, fold, stretch)
        };
        let to_ball = vec2(FOOT * 0.88, -SOLE) * self.build.foot / FOOT;
        let flat = solve(heel - Vec2::Y * to_ball.y);
        let shin_lean = (-flat.heading.x).atan2(-flat.heading.y);
        let lift = ((shin_lean - ANKLE_LIMIT) * 0.9).clamp(0.0, 1.0) * planted;
        let mut leg = solve(heel + Vec2::X * to_ball.x - Vec2::from_angle(-lift).rotate(to_ball));
        leg = leg.locked(self.build.leg, ramp(heel.y, 0.0, 4.0));
        leg.joint.y = leg.joint.y.max(self.floor());
        let hanging = Vec2::from_angle(POINTED_FOOT).rotate(leg.heading);
        let heading =
            hanging.lerp(Vec2::from_angle(-lift), planted).try_normalize().unwrap_or(Vec2::X);
        leg.heading = Vec2::from_angle(flex).rotate(heading);
        // Toes stay out of the floor.
        let lowest = ((self.floor() * 0.6 - leg.end.y) / self.build.foot).clamp(-1.0, 0.0);
        if leg.heading.y < lowest {
            leg.heading = vec2((1.0 - lowest * lowest).sqrt().copysign(leg.heading.x), lowest);
        }
        leg
    }

    /// Takes the shapes of a rigid part to the fighter's space. The torso bends, and has [`Self::on_torso`].
    pub(crate) fn frame(&self, part: Part, side: usize) -> Affine2 {
        let bone = |from: Vec2, to: Vec2| {
            let across = (to - from).normalize_or_zero().perp();
            Affine2::from_cols((to - from) / self.build.length(part), across, from)
        };
        let rigid = |at: Vec2, heading: Vec2, size: f32| {
            Affine2::from_cols(heading * size, heading.perp() * size, at)
        };
        let (arm, leg) = (&self.arms[side], &self.legs[side]);
        self.body
            * match part {
                Part::Neck => bone(self.neck, self.skull),
                Part::Torso | Part::Waist => rigid(self.pose.hip, -self.upright.perp(), 1.0),
                Part::Head | Part::Face | Part::Hair => {
                    rigid(self.skull, Vec2::from_angle(-self.pose.head), self.build.head)
                }
                Part::UpperArm => bone(arm.root, arm.joint),
                Part::Forearm => bone(arm.joint, arm.end),
                Part::Fist | Part::Palm => rigid(arm.end, arm.heading, self.build.hand / HAND),
                Part::Thigh => bone(leg.root, leg.joint),
                Part::Shin => bone(leg.joint, leg.end),
                Part::Foot => rigid(leg.end, leg.heading, self.build.foot / FOOT),
            }
    }

    /// The joint that a strike swings from, and the middle of what strikes, in the fighter's space.
    pub(crate) fn striker(&self, strike: Strike) -> [Vec2; 2] {
        let hand = |side: usize| {
            [
                self.arms[side].root,
                self.arms[side].end + self.arms[side].heading * self.build.hand * 0.75,
            ]
        };
        let foot = |side: usize| {
            [
                self.legs[side].root,
                self.legs[side].end + self.legs[side].heading * self.build.foot * 0.35,
            ]
        };
        match strike {
            Strike::LeadHand => hand(LEAD),
            Strike::RearHand | Strike::Hands => hand(REAR),
            Strike::LeadFoot => foot(LEAD),
            Strike::RearFoot => foot(REAR),
            Strike::Knee => [self.legs[REAR].root, self.legs[REAR].joint],
            Strike::Elbow => [self.arms[LEAD].root, self.arms[LEAD].joint],
            Strike::Shoulder => {
                [self.pose.hip, self.arms[REAR].root + Vec2::X * self.build.chest / 2.0]
            }
            Strike::Head => [
                self.pose.hip,
                self.skull + Vec2::from_angle(-self.pose.head).rotate(vec2(8.0, 14.0)),
            ],
        }
        .map(|point| self.body.transform_point2(point))
    }

    /// The middle of the face, in the fighter's space.
    pub(crate) fn face(&self) -> Vec2 {
        self.frame(Part::Head, LEAD).transform_point2(vec2(3.0, 8.0))
    }
}

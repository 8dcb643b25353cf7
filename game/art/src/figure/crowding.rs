//! Makes a fighter give way to an opponent who stands close. Bodies are drawn wider than their push
//! boxes, so two who touch would otherwise share one face.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use super::pose::{LEAD, REAR};
use super::{Figure, Pose, Skeleton};
use crate::math::ramp;

/// The middle of the face keeps this far short of the line between the two.
const FACE_ROOM: f32 = 20.0;
/// The hips give this share of the way, up to this far. The spine leans for the rest, up to this many
/// radians.
const HIP_SHARE: f32 = 0.5;
const MAX_HIP_RETREAT: f32 = 12.0;
const MAX_LEAN_BACK: f32 = 0.3;
/// A wrist keeps this many hands' lengths short of the line, but no nearer the neck than this.
const HAND_ROOM: f32 = 0.9;
const MIN_REACH: f32 = 10.0;
/// A weapon is wholly raised once its tip would be this far past the line.
const RAISE_DISTANCE: f32 = 70.0;
/// A raised weapon points this many radians short of straight up.
const RAISED_SLANT: f32 = 0.25;

impl Figure {
    /// `pose`, kept behind the x of `line`, in the fighter's space.
    pub(crate) fn make_room(&self, mut pose: Pose, line: f32) -> Pose {
        let proportions = &self.proportions;
        let face = Skeleton::new(proportions, &pose).face();
        let excess = ((face.x - line) / proportions.size + FACE_ROOM).max(0.0);
        let retreat = (excess * HIP_SHARE).min(MAX_HIP_RETREAT);
        pose.hip.x -= retreat;
        pose.lean -=
            ((excess - retreat) / (proportions.spine + proportions.neck)).min(MAX_LEAN_BACK);

        let line = line / proportions.size;
        let neck = Skeleton::new(proportions, &pose).neck;
        let reach = (line - proportions.hand * HAND_ROOM - neck.x).max(MIN_REACH);
        for arm in &mut pose.arms {
            arm.end.x = arm.end.x.min(reach);
        }

        // A weapon that is held level would run the opponent through. One that points down is out of the way.
        let skeleton = Skeleton::new(proportions, &pose);
        for side in [LEAD, REAR] {
            let held = &mut pose.held[side];
            let Some(prop) = held.prop else { continue };
            let direction = Vec2::from_angle(held.angle - pose.lean);
            let tip = skeleton.fist(side) + direction * (prop.tip - held.grip);
            let raise = ramp(tip.x - line, 0.0, RAISE_DISTANCE) * ramp(direction.y, -0.4, -0.1);
            let turn = (FRAC_PI_2 - RAISED_SLANT - direction.to_angle()) * raise;
            held.angle += turn.max(0.0);
        }
        pose
    }
}

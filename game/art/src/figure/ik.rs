//! Two-bone inverse kinematics: where an elbow or a knee must be for a limb to reach a point.

use glam::{Vec2, vec2};

use crate::math::{ramp, smoothstep};

/// A limb stops short of folding flat by this share of its length.
const MIN_OPENING: f32 = 0.1;
/// A limb starts to be straightened when it spans this share of its length, and is fully so at this.
const STRAIGHTEN_FROM: f32 = 0.84;
const STRAIGHTEN_TO: f32 = 0.97;
/// The share of its bend that straightening removes.
const STRAIGHTEN_SHARE: f32 = 0.85;

/// An arm or a leg, solved.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Chain {
    /// The shoulder or hip.
    pub(crate) root: Vec2,
    /// The elbow or knee.
    pub(crate) joint: Vec2,
    /// The wrist or ankle.
    pub(crate) end: Vec2,
    /// The direction in which the hand or foot points.
    pub(crate) heading: Vec2,
}

impl Chain {
    /// Reaches from `root` toward `target` with two bones, which may grow by the share `stretch`.
    /// `bend` is 1 to put the joint anticlockwise from that line, and -1 for clockwise.
    pub(super) fn solve(
        root: Vec2,
        target: Vec2,
        [upper, lower]: [f32; 2],
        bend: f32,
        stretch: f32,
    ) -> Self {
        let along = (target - root).try_normalize().unwrap_or(Vec2::NEG_Y);
        let length = upper + lower;
        let min_span = (upper - lower).abs() + length * MIN_OPENING;
        let span = root.distance(target).max(min_span).min(length * (1.0 + stretch));
        let to_joint = if span < length {
            // The law of cosines, with x along the line to the target.
            let x = (span * span + upper * upper - lower * lower) / (2.0 * span);
            vec2(x, (upper * upper - x * x).max(0.0).sqrt() * bend)
        } else {
            vec2(span * upper / length, 0.0)
        };
        let joint = root + along.rotate(to_joint);
        let end = root + along * span;
        Self { root, joint, end, heading: (end - joint).try_normalize().unwrap_or(along) }
    }

    /// Straightens a limb that is nearly straight, by `amount` from 0 to 1. Rigid bones keep a
    /// visible bend until the very end of their reach, which makes a blow look weak.
    pub(super) fn straightened(self, [upper, lower]: [f32; 2], amount: f32) -> Self {
        let straight = self.root.lerp(self.end, upper / (upper + lower));
        let extension = self.root.distance(self.end) / (upper + lower);
        let weight = smoothstep(ramp(extension, STRAIGHTEN_FROM, STRAIGHTEN_TO));
        let joint = self.joint.lerp(straight, weight * amount * STRAIGHTEN_SHARE);
        Self { joint, heading: (self.end - joint).try_normalize().unwrap_or(self.heading), ..self }
    }
}

/// Turns a unit vector up, if need be, until its y is at least `min_y`. It keeps its left or right.
pub(super) fn raised_to(direction: Vec2, min_y: f32) -> Vec2 {
    if direction.y < min_y {
        vec2((1.0 - min_y * min_y).sqrt().copysign(direction.x), min_y)
    } else {
        direction
    }
}

//! The simulation's fixed-point values as floats.

use glam::{Vec2, vec2};
use hindsight_sim::{Facing, Fx};

use crate::Rect;

pub(crate) fn float(value: Fx) -> f32 {
    value.to_num()
}

pub(crate) fn vector(value: hindsight_sim::Vec2) -> Vec2 {
    vec2(float(value.x), float(value.y))
}

/// In the world y is up, so the result's `y` is the box's bottom.
pub(crate) fn rect(area: hindsight_sim::Rect) -> Rect {
    Rect::between(
        vec2(float(area.left), float(area.bottom)),
        vec2(float(area.right), float(area.top)),
    )
}

/// 1 for right, -1 for left.
pub(crate) fn sign(facing: Facing) -> f32 {
    match facing {
        Facing::Right => 1.0,
        Facing::Left => -1.0,
    }
}

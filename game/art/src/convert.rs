//! Converts the values of the simulation and of the data files to the types that are drawn with.

use glam::{Vec2, vec2};
use hindsight_data::look::{Point, Rgba, Row};
use hindsight_sim::{FRAMES_PER_SECOND, Facing, Fx};

use crate::{Color, Rect};

/// The simulation's frames in a second.
pub(crate) const FPS: f32 = FRAMES_PER_SECOND as f32;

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

pub(crate) fn point(Row([x, y]): Point) -> Vec2 {
    vec2(x.get(), y.get())
}

pub(crate) fn color(rgba: Rgba) -> Color {
    Color::hex(rgba.rgb()).fade(rgba.opacity())
}

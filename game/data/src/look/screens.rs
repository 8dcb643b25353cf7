//! Roughly how much of the screen a shape fills, from its bounds. Limits on corners alone would let a
//! few huge shapes take seconds to draw in software.

use super::{Corners, Number, Row};

/// What a 16:9 screen shows, in world units.
const SCREEN: [f32; 2] = [640.0, 360.0];

/// From 0 to 1, since what is off the screen costs nothing.
pub(crate) fn of_size(width: f32, height: f32) -> f32 {
    (width.abs() / SCREEN[0]).min(1.0) * (height.abs() / SCREEN[1]).min(1.0)
}

/// `oval` is `[x, y, half width, half height]`.
pub(crate) fn of_oval(oval: Row<Number, 4>) -> f32 {
    of_size(oval[2].get() * 2.0, oval[3].get() * 2.0)
}

pub(crate) fn of_corners(corners: &Corners) -> f32 {
    let span = |axis: usize| {
        let values = || corners.iter().map(|corner| corner[axis].get());
        values().fold(f32::MIN, f32::max) - values().fold(f32::MAX, f32::min)
    };
    of_size(span(0), span(1))
}

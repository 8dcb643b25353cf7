//! The HUD's coordinates. Each part is laid out once, with x = 0 at the middle of the screen and x
//! growing outward, and a [`Half`] mirrors it to either side.

use glam::{Vec2, vec2};

use crate::{Align, Canvas};

/// On a narrower canvas the HUD shrinks, and on a wider one it keeps to the middle.
const MIN_WIDTH: f32 = 900.0;
const MAX_WIDTH: f32 = 1480.0;
/// The room for the clock, on each side of the middle.
pub(super) const CLOCK_MARGIN: f32 = 66.0;
/// The room for a portrait, between a health bar and the edge of the HUD.
pub(super) const PORTRAIT_MARGIN: f32 = 112.0;
/// Between the edge of the HUD and a combo count or a call-out.
pub(super) const TEXT_MARGIN: f32 = 40.0;

/// One player's half of the HUD.
#[derive(Clone, Copy)]
pub(super) struct Half {
    /// -1 for the left, 1 for the right.
    pub(super) outward: f32,
    pub(super) width: f32,
}

impl Half {
    /// The point `x` outward from the middle.
    pub(super) fn at(self, x: f32, y: f32) -> Vec2 {
        vec2(x * self.outward, y)
    }

    pub(super) fn is_left(self) -> bool {
        self.outward < 0.0
    }

    /// For text that is anchored at its outer end.
    pub(super) fn align(self) -> Align {
        if self.is_left() { Align::Left } else { Align::Right }
    }
}

/// Draws with the origin in the middle of the screen at the height `y`, at the HUD's own scale.
pub(super) fn in_hud_space(
    canvas: &mut Canvas,
    is_mirrored: bool,
    y: f32,
    draw: impl FnOnce(&mut Canvas, [Half; 2]),
) {
    let width = canvas.width().clamp(MIN_WIDTH, MAX_WIDTH);
    let scale = (canvas.width() / width).min(1.0);
    let outwards = if is_mirrored { [1.0, -1.0] } else { [-1.0, 1.0] };
    let halves = outwards.map(|outward| Half { outward, width: width / 2.0 });
    canvas.placed(vec2(canvas.width() / 2.0, y), scale, |canvas| draw(canvas, halves));
}

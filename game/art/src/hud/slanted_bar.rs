//! The parallelograms that health, meter and gauges are drawn as.

use glam::Vec2;

use super::layout::Half;
use crate::theme::{INK, MIST, SLATE};
use crate::{Canvas, Color, Paint};

/// How far the end of a bar leans, for each unit of its height.
const SLANT: f32 = 0.42;
/// The highlight covers this share of a bar from the top, at this opacity.
const GLOSS_HEIGHT: f32 = 0.36;
const GLOSS_OPACITY: f32 = 0.34;

/// A row of the HUD in which parallelograms are drawn. Their `from` and `to` are x at the top.
#[derive(Clone, Copy)]
pub(super) struct SlantedBar {
    pub(super) half: Half,
    pub(super) top: f32,
    pub(super) bottom: f32,
}

impl SlantedBar {
    fn corners(self, from: f32, to: f32) -> [Vec2; 4] {
        let Self { half, top, bottom } = self;
        [(from, top), (to, top), (to, bottom), (from, bottom)]
            .map(|(x, y)| half.at(x - (y - top) * SLANT, y))
    }

    /// The empty bar, in a border that has a dark line on each side.
    pub(super) fn draw_background(self, canvas: &mut Canvas, from: f32, to: f32, border: Color) {
        let corners = self.corners(from, to);
        canvas.outline(&corners, 6.5, INK);
        canvas.outline(&corners, 4.5, border);
        canvas.outline(&corners, 2.5, INK);
        canvas.convex(&corners, Paint::vertical(self.top, INK, self.bottom, SLATE));
    }

    /// The same with a thinner border, for a small bar.
    pub(super) fn draw_thin_background(self, canvas: &mut Canvas, from: f32, to: f32) {
        let corners = self.corners(from, to);
        canvas.outline(&corners, 3.2, INK);
        canvas.outline(&corners, 1.4, MIST.mix(SLATE, 0.4));
        canvas.convex(&corners, Paint::vertical(self.top, INK, self.bottom, SLATE));
    }

    pub(super) fn draw_fill(
        self,
        canvas: &mut Canvas,
        from: f32,
        to: f32,
        [above, below]: [Color; 2],
    ) {
        canvas
            .convex(&self.corners(from, to), Paint::vertical(self.top, above, self.bottom, below));
        let gloss = Self { bottom: self.top + (self.bottom - self.top) * GLOSS_HEIGHT, ..self };
        canvas.convex(&gloss.corners(from, to), Color::WHITE.fade(GLOSS_OPACITY));
    }
}

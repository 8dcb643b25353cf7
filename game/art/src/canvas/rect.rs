//! Axis-aligned rectangles.

use glam::{Vec2, vec2};

/// An axis-aligned rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The edge with the lesser y: on a canvas, the top.
    pub y: f32,
    /// The width.
    pub w: f32,
    /// The height.
    pub h: f32,
}

impl Rect {
    /// From the top left corner and the size.
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    /// From any two opposite corners.
    pub fn between(a: Vec2, b: Vec2) -> Self {
        let min = a.min(b);
        let size = (a - b).abs();
        Self::new(min.x, min.y, size.x, size.y)
    }

    /// The right edge.
    pub fn right(self) -> f32 {
        self.x + self.w
    }

    /// The edge with the greater y: on a canvas, the bottom.
    pub fn bottom(self) -> f32 {
        self.y + self.h
    }

    /// The corner with the least x and y.
    pub fn min(self) -> Vec2 {
        vec2(self.x, self.y)
    }

    /// The corner with the greatest x and y.
    pub fn max(self) -> Vec2 {
        vec2(self.right(), self.bottom())
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        self.min().midpoint(self.max())
    }

    /// Whether the point is inside, or on an edge.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min()).all() && point.cmple(self.max()).all()
    }

    /// Smaller by `margin` on every side, down to its middle; larger if that is negative.
    #[must_use]
    pub fn inset(self, margin: f32) -> Self {
        let margin = vec2(margin.min(self.w / 2.0), margin.min(self.h / 2.0));
        Self::between(self.min() + margin, self.max() - margin)
    }

    /// The part that both cover, which has no area if they do not meet.
    #[must_use]
    pub(crate) fn intersection(self, other: Self) -> Self {
        let min = self.min().max(other.min());
        Self::between(min, self.max().min(other.max()).max(min))
    }

    /// The corners in order, from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min(), vec2(self.right(), self.y), self.max(), vec2(self.x, self.bottom())]
    }
}

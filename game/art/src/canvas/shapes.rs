//! Rectangles, circles and glows.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, vec2};

use super::{Canvas, Color, Paint, Rect, TRANSPARENT, quad, vertex};

/// A circle of radius r pixels gets this many times √r sides, which keeps it within a quarter of a
/// pixel of round.
const SIDES_PER_ROOT_PIXEL: f32 = 4.5;
const MIN_SIDES: usize = 6;
const MAX_SIDES: usize = 128;
/// A glow has no sharp edge, so few sides are enough at any size.
const GLOW_SIDES: u16 = 20;
/// A glow's strength halfway to its edge. Under a half, it looks softer than a linear fade.
const GLOW_HALFWAY: f32 = 0.35;

impl Canvas {
    /// Fills a rectangle.
    pub fn rect(&mut self, area: Rect, paint: impl Into<Paint>) {
        self.convex(&area.corners(), paint);
    }

    /// Fills a rectangle without anti-aliasing, so that neighbours meet with no seam.
    pub fn tile(&mut self, area: Rect, paint: impl Into<Paint>) {
        let paint = paint.into();
        self.shaded_quad(area.corners().map(|corner| (corner, paint.at(corner))));
    }

    /// Fills four corners, in order, each with its own colour. The edges are not anti-aliased.
    pub(crate) fn shaded_quad(&mut self, corners: [(Vec2, Color); 4]) {
        let pixels = corners.map(|(corner, _)| self.to_pixels(corner));
        if !self.is_visible(&pixels, 0.0) {
            return;
        }
        let Some(base) = self.reserve(4, 6) else { return };
        for (pixel, (_, color)) in pixels.into_iter().zip(corners) {
            self.vertices.push(vertex(pixel, self.vertex_color(color)));
        }
        self.indices.extend(quad(base, base + 1, base + 3, base + 2));
    }

    /// Fills a rectangle with round corners.
    pub fn rounded(&mut self, area: Rect, radius: f32, paint: impl Into<Paint>) {
        self.with_path(self.rounded_path(area, radius), |canvas, path| canvas.convex(path, paint));
    }

    /// Draws a line just inside the edge of a rectangle, whose corners may be round.
    pub fn border(&mut self, area: Rect, radius: f32, width: f32, color: Color) {
        let path = self.rounded_path(area.inset(width / 2.0), radius - width / 2.0);
        self.with_path(path, |canvas, path| canvas.stroke_closed(path, width, color));
    }

    /// Fills a circle.
    pub fn circle(&mut self, center: Vec2, radius: f32, paint: impl Into<Paint>) {
        self.ellipse(center, Vec2::splat(radius), paint);
    }

    /// Fills an ellipse.
    pub fn ellipse(&mut self, center: Vec2, radii: Vec2, paint: impl Into<Paint>) {
        self.with_path(self.ellipse_path(center, radii), |canvas, path| canvas.convex(path, paint));
    }

    /// Draws the edge of an ellipse.
    pub fn ring(&mut self, center: Vec2, radii: Vec2, width: f32, color: Color) {
        self.with_path(self.ellipse_path(center, radii), |canvas, path| {
            canvas.stroke_closed(path, width, color)
        });
    }

    /// An ellipse that is `color` in the middle and fades to nothing at its edge.
    pub fn glow(&mut self, center: Vec2, radii: Vec2, color: Color) {
        let bounds = Rect::between(center - radii, center + radii)
            .corners()
            .map(|corner| self.to_pixels(corner));
        if !self.is_visible(&bounds, 0.0) {
            return;
        }
        // Two rings of vertices and the centre; each side has an inner triangle and an outer quad.
        let Some(base) = self.reserve(usize::from(GLOW_SIDES) * 2 + 1, usize::from(GLOW_SIDES) * 9)
        else {
            return;
        };
        let halfway = self.vertex_color(color.fade(GLOW_HALFWAY));
        for side in 0..GLOW_SIDES {
            let out = Vec2::from_angle(TAU * f32::from(side) / f32::from(GLOW_SIDES)) * radii;
            self.vertices.push(vertex(self.to_pixels(center + out * 0.5), halfway));
            self.vertices.push(vertex(self.to_pixels(center + out), TRANSPARENT));
            let (a, b) = (base + side * 2, base + (side + 1) % GLOW_SIDES * 2);
            self.indices.extend([base + GLOW_SIDES * 2, a, b]);
            self.indices.extend(quad(a, a + 1, b, b + 1));
        }
        self.vertices.push(vertex(self.to_pixels(center), self.vertex_color(color)));
    }

    /// Collects the points in reused memory, and passes them to `draw`.
    pub(crate) fn with_path(
        &mut self,
        points: impl IntoIterator<Item = Vec2>,
        draw: impl FnOnce(&mut Self, &[Vec2]),
    ) {
        let mut path = std::mem::take(&mut self.path);
        path.clear();
        path.extend(points);
        draw(self, &path);
        self.path = path;
    }

    fn circle_sides(&self, radius: f32) -> usize {
        let pixels = radius.abs() * self.pixels_per_unit();
        ((pixels.sqrt() * SIDES_PER_ROOT_PIXEL) as usize).clamp(MIN_SIDES, MAX_SIDES)
    }

    fn ellipse_path(&self, center: Vec2, radii: Vec2) -> impl Iterator<Item = Vec2> + use<> {
        let sides = self.circle_sides(radii.max_element());
        let turn = Vec2::from_angle(TAU / sides as f32);
        std::iter::successors(Some(Vec2::X), move |&out| Some(turn.rotate(out)))
            .take(sides)
            .map(move |out| center + out * radii)
    }

    fn rounded_path(&self, area: Rect, radius: f32) -> impl Iterator<Item = Vec2> + use<> {
        let radius = radius.min(area.w.min(area.h) / 2.0).max(0.0);
        let steps = if radius > 0.0 { self.circle_sides(radius).div_ceil(4) } else { 0 };
        area.inset(radius).corners().into_iter().enumerate().flat_map(move |(quarter, center)| {
            (0..=steps).map(move |step| {
                let angle = FRAC_PI_2 * (quarter as f32 + step as f32 / steps.max(1) as f32);
                center - vec2(angle.cos(), angle.sin()) * radius
            })
        })
    }
}

//! Lines, of even or changing width.

use glam::Vec2;

use super::polygon::miter;
use super::{Canvas, Color, quad, vertex};

impl Canvas {
    /// A straight line.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        self.stroke(&[from, to], width, color);
    }

    /// A line through the points.
    pub fn stroke(&mut self, points: &[Vec2], width: f32, color: Color) {
        self.stroke_path(points, false, |_| (width, color));
    }

    /// A line through the points and back to the first.
    pub fn stroke_closed(&mut self, points: &[Vec2], width: f32, color: Color) {
        self.stroke_path(points, true, |_| (width, color));
    }

    /// A line whose width and colour change along it: `style` is given 0 at the first point and 1 at the last.
    pub(crate) fn ribbon(&mut self, points: &[Vec2], style: impl Fn(f32) -> (f32, Color)) {
        self.stroke_path(points, false, style);
    }

    fn stroke_path(&mut self, points: &[Vec2], closed: bool, style: impl Fn(f32) -> (f32, Color)) {
        let (count, scale, to_pixels) =
            (points.len(), self.pixels_per_unit(), self.state.to_pixels);
        self.edge.points.clear();
        self.edge.points.extend(points.iter().map(|&point| to_pixels.transform_point2(point)));
        let widest = style(0.0).0.max(style(0.5).0).max(style(1.0).0);
        if count < 2 || !self.sees(&self.edge.points, widest * scale) {
            return;
        }
        let Some(base) = self.reserve(count * 4, count * 18) else { return };
        for index in 0..count {
            let points = &self.edge.points;
            let normal = |from: usize| {
                (points[(from + 1) % count] - points[from]).normalize_or_zero().perp()
            };
            let before = if index > 0 || closed { (index + count - 1) % count } else { index };
            let after = if index + 1 < count || closed { index } else { before };
            let (point, step) = (points[index], miter(normal(before), normal(after)));
            let (width, color) = style(index as f32 / (count - 1) as f32);
            // A line thinner than a pixel is drawn one pixel wide, and fainter.
            let color = self.bytes(color.fade(width * scale));
            let core =
                (width * scale - 1.0).max(0.0) / 2.0 + if self.state.rough { 0.5 } else { 0.0 };
            self.vertices.extend([
                vertex(point - step * (core + 1.0), [0; 4]),
                vertex(point - step * core, color),
                vertex(point + step * core, color),
                vertex(point + step * (core + 1.0), [0; 4]),
            ]);
        }
        for index in 0..count - usize::from(!closed) {
            let (a, b) = (base + index as u16 * 4, base + ((index + 1) % count) as u16 * 4);
            for lane in if self.state.rough { 1..2 } else { 0..3 } {
                self.indices.extend(quad(a + lane, a + lane + 1, b + lane, b + lane + 1));
            }
        }
    }
}

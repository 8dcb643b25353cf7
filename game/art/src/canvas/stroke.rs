//! Lines, of even or changing width.

use glam::Vec2;

use super::polygon::miter;
use super::{Canvas, Color, TRANSPARENT, quad, vertex};

/// Across a line there are three lanes, a fringe on each side of the core, between four vertices.
const LANES: u16 = 3;
const VERTICES_ACROSS: u16 = LANES + 1;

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

    /// A line whose width and colour change along it: `style` is given 0 at the first point and 1
    /// at the last.
    pub(crate) fn ribbon(&mut self, points: &[Vec2], style: impl Fn(f32) -> (f32, Color)) {
        self.stroke_path(points, false, style);
    }

    fn stroke_path(&mut self, points: &[Vec2], closed: bool, style: impl Fn(f32) -> (f32, Color)) {
        let count = points.len();
        let scale = self.pixels_per_unit();
        self.project_edge(points);
        let width_at = |t: f32| style(t).0;
        let widest = width_at(0.0).max(width_at(0.5)).max(width_at(1.0));
        if count < 2 || !self.is_visible(&self.edge.points, widest * scale) {
            return;
        }
        let vertices = count * usize::from(VERTICES_ACROSS);
        let Some(base) = self.reserve(vertices, count * usize::from(LANES) * 6) else { return };
        // Without its fringes, the core is half a pixel wider on each side, to keep the line's weight.
        let (lanes, extra_width) = if self.state.antialias { (0..LANES, 0.0) } else { (1..2, 0.5) };

        for index in 0..count {
            let points = &self.edge.points;
            let normal = |from: usize| {
                (points[(from + 1) % count] - points[from]).normalize_or_zero().perp()
            };
            // Each end of an open line has only one segment, which counts as both.
            let before = if index > 0 || closed { (index + count - 1) % count } else { index };
            let after = if index + 1 < count || closed { index } else { before };
            let point = points[index];
            let step = miter(normal(before), normal(after));
            let (width, color) = style(index as f32 / (count - 1) as f32);
            // A line thinner than a pixel is drawn one pixel wide, and fainter.
            let color = self.vertex_color(color.fade(width * scale));
            let half_core = (width * scale - 1.0).max(0.0) / 2.0 + extra_width;
            self.vertices.extend([
                vertex(point - step * (half_core + 1.0), TRANSPARENT),
                vertex(point - step * half_core, color),
                vertex(point + step * half_core, color),
                vertex(point + step * (half_core + 1.0), TRANSPARENT),
            ]);
        }

        let segments = if closed { count } else { count - 1 };
        for index in 0..segments {
            let a = base + index as u16 * VERTICES_ACROSS;
            let b = base + ((index + 1) % count) as u16 * VERTICES_ACROSS;
            for lane in lanes.clone() {
                self.indices.extend(quad(a + lane, a + lane + 1, b + lane, b + lane + 1));
            }
        }
    }
}

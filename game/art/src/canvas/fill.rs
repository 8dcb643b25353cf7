//! Filling and outlining polygons, with anti-aliased edges.

use std::ops::Range;

use glam::Vec2;

use super::polygon::{MAX_CORNERS, Polygon, contours, miter, signed_area};
use super::{Canvas, Color, Paint, TRANSPARENT, quad, vertex};

/// How many pixels of an outline lie under the fill, so that no gap shows between them.
const OUTLINE_OVERLAP: f32 = 0.6;
/// An outline's corner is rounded if the line is wider than this many pixels, and the cosine of
/// its turn is less than this: about 73°.
const ROUND_JOIN_WIDTH: f32 = 1.5;
const ROUND_JOIN_COSINE: f32 = 0.3;
/// An outline is built from spokes that point outward. Each has a vertex under the fill, one where
/// the fringe starts and one where it ends, and two quads join it to the next.
const SPOKE_VERTICES: u16 = 3;
const SPOKE_INDICES: usize = 12;
/// A mitered corner has one spoke, and a rounded corner this many.
const MAX_SPOKES: usize = 3;

/// The edge of the shape being drawn, in pixels.
#[derive(Default)]
pub(super) struct Edge {
    pub(super) points: Vec<Vec2>,
    /// The outward normal of the side that starts at each point.
    normals: Vec<Vec2>,
}

impl Canvas {
    /// Fills any polygon that does not cross itself.
    pub fn fill(&mut self, points: &[Vec2], paint: impl Into<Paint>) {
        let ends = [points.len()];
        if self.prepare_edge(points, &ends, 0.0) {
            let mut triangulator = std::mem::take(&mut self.triangulator);
            self.fill_edge(points, &ends, triangulator.triangulate(points, &[]), paint.into());
            self.triangulator = triangulator;
        }
    }

    /// Fills a convex polygon, faster than [`Canvas::fill`].
    pub fn convex(&mut self, points: &[Vec2], paint: impl Into<Paint>) {
        self.strip(points, paint);
    }

    /// Fills a strip whose points go up one side and come back down the other, in pairs.
    pub(crate) fn strip(&mut self, points: &[Vec2], paint: impl Into<Paint>) {
        let ends = [points.len()];
        if self.prepare_edge(points, &ends, 0.0) {
            let mut triangulator = std::mem::take(&mut self.triangulator);
            self.fill_edge(points, &ends, triangulator.zigzag(points.len()), paint.into());
            self.triangulator = triangulator;
        }
    }

    /// Fills a polygon that is already triangulated.
    pub(crate) fn polygon(&mut self, polygon: &Polygon, paint: impl Into<Paint>) {
        if self.prepare_edge(&polygon.points, &polygon.ends, 0.0) {
            self.fill_edge(&polygon.points, &polygon.ends, &polygon.triangles, paint.into());
        }
    }

    /// Fills a deformed copy of a [`Polygon`]: new points, with the original's triangles.
    pub(crate) fn fill_triangulated(&mut self, points: &[Vec2], triangles: &[u16], color: Color) {
        let ends = [points.len()];
        if self.prepare_edge(points, &ends, 0.0) {
            self.fill_edge(points, &ends, triangles, color.into());
        }
    }

    /// Draws a line around the outside of a polygon, with round corners. Fill the polygon afterwards:
    /// the line's inner edge is not anti-aliased, and lies under the fill.
    pub fn outline(&mut self, points: &[Vec2], width: f32, color: Color) {
        self.outline_contours(points, &[points.len()], width, color);
    }

    pub(super) fn outline_contours(
        &mut self,
        points: &[Vec2],
        ends: &[usize],
        width: f32,
        color: Color,
    ) {
        let width = width * self.pixels_per_unit();
        if width <= 0.0 || !self.prepare_edge(points, ends, width) {
            return;
        }
        let color = self.vertex_color(color);
        for contour in contours(ends) {
            self.outline_edge(contour, width, color);
        }
    }

    /// Outlines one contour of `self.edge`. `width` is in pixels.
    fn outline_edge(&mut self, contour: Range<usize>, width: f32, color: [u8; 4]) {
        let max_spokes = contour.len() * MAX_SPOKES;
        let Some(base) =
            self.reserve(max_spokes * usize::from(SPOKE_VERTICES), max_spokes * SPOKE_INDICES)
        else {
            return;
        };
        let first_vertex = self.vertices.len();
        let mut before = self.edge.normals[contour.end - 1];
        let mut previous = self.edge.points[contour.end - 1];
        for corner in contour {
            let point = self.edge.points[corner];
            let after = self.edge.normals[corner];
            let step = miter(before, after);
            let mut add_spoke = |out: Vec2| {
                self.vertices.extend([
                    vertex(point - step * OUTLINE_OVERLAP, color),
                    vertex(point + out * (width - 0.5), color),
                    vertex(point + out * (width + 0.5), TRANSPARENT),
                ]);
            };
            let is_convex = after.dot(point - previous) > 0.0;
            if is_convex && width > ROUND_JOIN_WIDTH && before.dot(after) < ROUND_JOIN_COSINE {
                add_spoke(before);
                add_spoke((before + after).normalize_or_zero());
                add_spoke(after);
            } else {
                add_spoke(step);
            }
            before = after;
            previous = point;
        }

        let end = base + (self.vertices.len() - first_vertex) as u16;
        let mut last = end - SPOKE_VERTICES;
        for spoke in (base..end).step_by(SPOKE_VERTICES.into()) {
            self.indices.extend(quad(last, last + 1, spoke, spoke + 1));
            self.indices.extend(quad(last + 1, last + 2, spoke + 1, spoke + 2));
            last = spoke;
        }
    }

    /// Puts the points in `self.edge`, in pixels.
    pub(super) fn project_edge(&mut self, points: &[Vec2]) {
        let to_pixels = self.state.to_pixels;
        self.edge.points.clear();
        self.edge.points.extend(points.iter().map(|&point| to_pixels.transform_point2(point)));
    }

    /// Puts a polygon's points and normals in `self.edge`. Returns false if there is nothing to draw.
    fn prepare_edge(&mut self, points: &[Vec2], ends: &[usize], margin: f32) -> bool {
        self.project_edge(points);
        if !(3..=MAX_CORNERS).contains(&points.len()) || !self.is_visible(&self.edge.points, margin)
        {
            return false;
        }
        let Edge { points, normals } = &mut self.edge;
        let area: f32 = contours(ends).map(|contour| signed_area(&points[contour])).sum();
        let outward = -area.signum();
        normals.clear();
        for contour in contours(ends) {
            let points = &points[contour];
            let sides = points.iter().zip(points[1..].iter().chain(points));
            let mut normal = Vec2::ZERO;
            normals.extend(sides.map(|(&from, &to)| {
                // A side of no length keeps the normal of the one before it.
                if let Some(along) = (to - from).try_normalize() {
                    normal = along.perp() * outward;
                }
                normal
            }));
        }
        area != 0.0
    }

    /// Fills `self.edge`. A gradient is sampled at `points`, which are that edge before the transform.
    fn fill_edge(&mut self, points: &[Vec2], ends: &[usize], triangles: &[u16], paint: Paint) {
        // With a fringe, each corner has two vertices and each side a quad.
        let Some(base) = self.reserve(points.len() * 2, triangles.len() + points.len() * 6) else {
            return;
        };
        let solid =
            if let Paint::Solid(color) = paint { Some(self.vertex_color(color)) } else { None };
        if !self.state.antialias {
            self.indices.extend(triangles.iter().map(|corner| base + corner));
            for (corner, &point) in points.iter().enumerate() {
                let color = solid.unwrap_or_else(|| self.vertex_color(paint.at(point)));
                self.vertices.push(vertex(self.edge.points[corner], color));
            }
            return;
        }
        self.indices.extend(triangles.iter().map(|corner| base + corner * 2));
        for contour in contours(ends) {
            let mut last = contour.end - 1;
            for corner in contour {
                let color = solid.unwrap_or_else(|| self.vertex_color(paint.at(points[corner])));
                let point = self.edge.points[corner];
                // The fringe runs from half a pixel inside the edge to half a pixel outside.
                let half = miter(self.edge.normals[last], self.edge.normals[corner]) * 0.5;
                self.vertices
                    .extend([vertex(point - half, color), vertex(point + half, TRANSPARENT)]);
                let (a, b) = (base + last as u16 * 2, base + corner as u16 * 2);
                self.indices.extend(quad(a, a + 1, b, b + 1));
                last = corner;
            }
        }
    }
}

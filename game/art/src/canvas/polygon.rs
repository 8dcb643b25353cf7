//! Filling and outlining polygons, with smooth edges.

use glam::Vec2;

use super::{Canvas, Color, Paint, quad, vertex};

/// How far a sharp corner's rim may reach, in rim widths.
const MITER_LIMIT: f32 = 2.0;
/// The most corners in a polygon. Its rim doubles them, and it must fit in one batch.
const MAX_CORNERS: usize = Canvas::BATCH_VERTICES / 2;

/// A polygon that is cut into triangles once and drawn many times.
#[derive(Clone, Debug, Default)]
pub(crate) struct Polygon {
    pub(super) points: Vec<Vec2>,
    /// Where each closed contour ends. Holes wind against the contour around them.
    pub(super) ends: Vec<usize>,
    pub(super) triangles: Vec<u16>,
}

impl Polygon {
    /// From its corners, in either order. It may be concave.
    pub(crate) fn new(points: Vec<Vec2>) -> Self {
        let triangles = Triangulator::default().cut(&points, &[]).to_vec();
        Self { ends: vec![points.len()], points, triangles }
    }

    /// The corners.
    pub(crate) fn points(&self) -> &[Vec2] {
        &self.points
    }

    pub(crate) fn triangles(&self) -> &[u16] {
        &self.triangles
    }
}

/// Cuts polygons into triangles, reusing its memory.
#[derive(Default)]
pub(super) struct Triangulator {
    earcut: earcut::Earcut<f32>,
    triangles: Vec<u16>,
}

impl Triangulator {
    /// `holes` gives the point at which each hole starts.
    pub(super) fn cut(&mut self, points: &[Vec2], holes: &[u16]) -> &[u16] {
        self.triangles.clear();
        if points.len() <= MAX_CORNERS && points.iter().all(|point| point.is_finite()) {
            self.earcut.earcut(points.iter().map(Vec2::to_array), holes, &mut self.triangles);
        }
        &self.triangles
    }

    /// Zigzags from both ends of the list inward. That covers any convex polygon, and any band whose
    /// points go up one side and down the other in pairs.
    fn zigzag(&mut self, corners: usize) -> &[u16] {
        self.triangles.clear();
        let (mut left, mut right) = (0, corners.clamp(1, MAX_CORNERS) as u16 - 1);
        while left + 1 < right {
            self.triangles.extend([left, left + 1, right]);
            left += 1;
            if left + 1 < right {
                self.triangles.extend([left, right - 1, right]);
                right -= 1;
            }
        }
        &self.triangles
    }
}

/// The edge of the shape being drawn, in pixels.
#[derive(Default)]
pub(super) struct Edge {
    pub(super) points: Vec<Vec2>,
    /// The outward normal of the side that starts at each point.
    normals: Vec<Vec2>,
}

/// Twice the area, with the sign of the winding.
pub(super) fn winding(points: &[Vec2]) -> f32 {
    let Some(&origin) = points.first() else { return 0.0 };
    points.windows(2).map(|side| (side[0] - origin).perp_dot(side[1] - origin)).sum()
}

pub(super) fn contours(ends: &[usize]) -> impl Iterator<Item = std::ops::Range<usize>> + Clone {
    [0].iter()
        .chain(ends)
        .zip(ends)
        .map(|(&start, &end)| start..end)
        .filter(|contour| !contour.is_empty())
}

/// The step that moves a corner so that both of its sides move out by one.
pub(super) fn miter(before: Vec2, after: Vec2) -> Vec2 {
    (before + after) / (1.0 + before.dot(after)).max(2.0 / (MITER_LIMIT * MITER_LIMIT))
}

/// For each corner of a polygon, the step that moves both of its sides out by one.
pub(crate) fn outward_steps(points: &[Vec2]) -> impl Iterator<Item = Vec2> {
    let (count, outward) = (points.len(), -winding(points).signum());
    let normal = move |side: usize| {
        (points[(side + 1) % count] - points[side]).normalize_or_zero().perp() * outward
    };
    let mut before = count.checked_sub(1).map_or(Vec2::ZERO, normal);
    (0..count).map(move |corner| {
        let after = normal(corner);
        miter(std::mem::replace(&mut before, after), after)
    })
}

impl Canvas {
    /// Fills any polygon that does not cross itself.
    pub fn fill(&mut self, points: &[Vec2], paint: impl Into<Paint>) {
        if self.trace(points, &[points.len()], 0.0) {
            let mut triangulator = std::mem::take(&mut self.triangulator);
            self.fill_traced(points, &[points.len()], triangulator.cut(points, &[]), paint.into());
            self.triangulator = triangulator;
        }
    }

    /// Fills a convex polygon, faster than [`Canvas::fill`].
    pub fn convex(&mut self, points: &[Vec2], paint: impl Into<Paint>) {
        self.band(points, paint);
    }

    /// Fills a band whose points go up one side and come back down the other, in pairs.
    pub(crate) fn band(&mut self, points: &[Vec2], paint: impl Into<Paint>) {
        if self.trace(points, &[points.len()], 0.0) {
            let mut triangulator = std::mem::take(&mut self.triangulator);
            self.fill_traced(
                points,
                &[points.len()],
                triangulator.zigzag(points.len()),
                paint.into(),
            );
            self.triangulator = triangulator;
        }
    }

    /// Fills a prepared polygon.
    pub(crate) fn polygon(&mut self, polygon: &Polygon, paint: impl Into<Paint>) {
        if self.trace(&polygon.points, &polygon.ends, 0.0) {
            self.fill_traced(&polygon.points, &polygon.ends, &polygon.triangles, paint.into());
        }
    }

    /// Fills a bent copy of a prepared polygon.
    pub(crate) fn fill_cut(&mut self, points: &[Vec2], triangles: &[u16], color: Color) {
        if self.trace(points, &[points.len()], 0.0) {
            self.fill_traced(points, &[points.len()], triangles, color.into());
        }
    }

    /// Draws a line around the outside of a polygon, with round corners. Fill the polygon afterwards:
    /// the line's inner edge is rough, and lies under the fill.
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
        if width <= 0.0 || !self.trace(points, ends, width) {
            return;
        }
        let color = self.bytes(color);
        for contour in contours(ends) {
            // Each corner has one spoke of three vertices, or three spokes where it is rounded.
            let Some(base) = self.reserve(contour.len() * 9, contour.len() * 36) else { continue };
            let first = self.vertices.len();
            let mut before = self.edge.normals[contour.end - 1];
            let mut previous = self.edge.points[contour.end - 1];
            for corner in contour {
                let (point, after) = (self.edge.points[corner], self.edge.normals[corner]);
                let step = miter(before, after);
                let mut spoke = |out: Vec2| {
                    self.vertices.extend([
                        vertex(point - step * 0.6, color),
                        vertex(point + out * (width - 0.5), color),
                        vertex(point + out * (width + 0.5), [0; 4]),
                    ]);
                };
                let juts = after.dot(point - previous) > 0.0;
                if juts && width > 1.5 && before.dot(after) < 0.3 {
                    spoke(before);
                    spoke((before + after).normalize_or_zero());
                    spoke(after);
                } else {
                    spoke(step);
                }
                (before, previous) = (after, point);
            }
            let end = base + (self.vertices.len() - first) as u16;
            let mut last = end - 3;
            for spoke in (base..end).step_by(3) {
                self.indices.extend(quad(last, last + 1, spoke, spoke + 1));
                self.indices.extend(quad(last + 1, last + 2, spoke + 1, spoke + 2));
                last = spoke;
            }
        }
    }

    /// Puts the shape's edge in `self.edge`, and says whether any of it can be seen.
    fn trace(&mut self, points: &[Vec2], ends: &[usize], margin: f32) -> bool {
        let to_pixels = self.state.to_pixels;
        self.edge.points.clear();
        self.edge.points.extend(points.iter().map(|&point| to_pixels.transform_point2(point)));
        if !(3..=MAX_CORNERS).contains(&points.len()) || !self.sees(&self.edge.points, margin) {
            return false;
        }
        let Edge { points, normals } = &mut self.edge;
        let area: f32 = contours(ends).map(|contour| winding(&points[contour])).sum();
        let outward = -area.signum();
        normals.clear();
        for contour in contours(ends) {
            let points = &points[contour];
            let mut normal = Vec2::ZERO;
            normals.extend(points.iter().zip(points[1..].iter().chain(points)).map(
                |(&from, &to)| {
                    // A side of no length carries on from the one before it.
                    normal =
                        (to - from).try_normalize().map_or(normal, |along| along.perp() * outward);
                    normal
                },
            ));
        }
        area != 0.0
    }

    fn fill_traced(&mut self, points: &[Vec2], ends: &[usize], triangles: &[u16], paint: Paint) {
        let Some(base) = self.reserve(points.len() * 2, triangles.len() + points.len() * 6) else {
            return;
        };
        let solid = if let Paint::Solid(color) = paint { Some(self.bytes(color)) } else { None };
        if self.state.rough {
            self.indices.extend(triangles.iter().map(|corner| base + corner));
            for (corner, &point) in points.iter().enumerate() {
                let color = solid.unwrap_or_else(|| self.bytes(paint.at(point)));
                self.vertices.push(vertex(self.edge.points[corner], color));
            }
            return;
        }
        self.indices.extend(triangles.iter().map(|corner| base + corner * 2));
        for contour in contours(ends) {
            let mut last = contour.end - 1;
            for corner in contour {
                let color = solid.unwrap_or_else(|| self.bytes(paint.at(points[corner])));
                let point = self.edge.points[corner];
                let half = miter(self.edge.normals[last], self.edge.normals[corner]) * 0.5;
                self.vertices.extend([vertex(point - half, color), vertex(point + half, [0; 4])]);
                let (a, b) = (base + last as u16 * 2, base + corner as u16 * 2);
                self.indices.extend(quad(a, a + 1, b, b + 1));
                last = corner;
            }
        }
    }
}

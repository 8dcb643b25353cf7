//! The geometry of polygons: triangulation, winding and miters.

use std::ops::Range;

use glam::Vec2;

use super::Canvas;

/// How far a sharp corner's miter may reach, in widths of the line.
const MITER_LIMIT: f32 = 2.0;
/// The most corners in a polygon. Its fringe doubles them, and it must fit in one batch.
pub(super) const MAX_CORNERS: usize = Canvas::BATCH_VERTICES / 2;

/// A polygon that is triangulated once and drawn many times.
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
        let triangles = Triangulator::default().triangulate(&points, &[]).to_vec();
        Self { ends: vec![points.len()], points, triangles }
    }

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
    pub(super) fn triangulate(&mut self, points: &[Vec2], holes: &[u16]) -> &[u16] {
        self.triangles.clear();
        if points.len() <= MAX_CORNERS && points.iter().all(|point| point.is_finite()) {
            self.earcut.earcut(points.iter().map(Vec2::to_array), holes, &mut self.triangles);
        }
        &self.triangles
    }

    /// Zigzags from both ends of the list inward. That covers any convex polygon, and any strip whose
    /// points go up one side and down the other in pairs.
    pub(super) fn zigzag(&mut self, corners: usize) -> &[u16] {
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

/// Twice the area, with the sign of the winding.
pub(super) fn signed_area(points: &[Vec2]) -> f32 {
    let Some(&origin) = points.first() else { return 0.0 };
    points.windows(2).map(|side| (side[0] - origin).perp_dot(side[1] - origin)).sum()
}

/// The range of each contour's points, given where each ends.
pub(super) fn contours(ends: &[usize]) -> impl Iterator<Item = Range<usize>> + Clone {
    let starts = [0].iter().chain(ends);
    starts.zip(ends).map(|(&start, &end)| start..end).filter(|contour| !contour.is_empty())
}

/// The step that moves a corner so that both of its sides move out by one, given their normals.
pub(super) fn miter(before: Vec2, after: Vec2) -> Vec2 {
    (before + after) / (1.0 + before.dot(after)).max(2.0 / (MITER_LIMIT * MITER_LIMIT))
}

/// For each corner of a polygon, the step that moves both of its sides out by one.
pub(crate) fn outward_steps(points: &[Vec2]) -> impl Iterator<Item = Vec2> {
    let count = points.len();
    let outward = -signed_area(points).signum();
    let normal = move |side: usize| {
        (points[(side + 1) % count] - points[side]).normalize_or_zero().perp() * outward
    };
    let mut before = count.checked_sub(1).map_or(Vec2::ZERO, normal);
    (0..count).map(move |corner| {
        let after = normal(corner);
        let step = miter(before, after);
        before = after;
        step
    })
}

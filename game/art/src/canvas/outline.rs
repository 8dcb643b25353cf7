//! A glyph's curves, and the triangles that fill them.

use glam::{Vec2, vec2};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::polygon::{Polygon, Triangulator, contours, signed_area};
use crate::curve::bezier;

/// The densest character of Noto Sans CJK has 444.
const MAX_SEGMENTS: usize = 512;
/// The most straight lines for one curve. With [`MAX_SEGMENTS`], any glyph fits in a polygon.
const MAX_STEPS: f32 = 32.0;

/// Each point is in ems, with y down from the baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Segment {
    Line(Vec2),
    Quadratic([Vec2; 2]),
    Cubic([Vec2; 3]),
    Close,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Outline {
    /// From the font's units to ems.
    scale: Vec2,
    segments: Vec<Segment>,
}

impl Outline {
    /// `None` for a space, a glyph that is a picture, or one that is too intricate to draw.
    pub(super) fn read(face: &Face, glyph: GlyphId) -> Option<Outline> {
        let scale = vec2(1.0, -1.0) / f32::from(face.units_per_em());
        let mut outline = Outline { scale, segments: Vec::new() };
        face.outline_glyph(glyph, &mut outline)?;
        (outline.segments.len() <= MAX_SEGMENTS).then_some(outline)
    }

    /// Triangulates it to within `tolerance` ems. A contour that winds against the glyph as a whole
    /// is a hole.
    pub(super) fn polygon(&self, tolerance: f32) -> Polygon {
        let (points, ends) = self.flatten(tolerance);
        let rings: Vec<&[Vec2]> = contours(&ends).map(|contour| &points[contour]).collect();
        let filled: f32 = rings.iter().map(|ring| signed_area(ring)).sum();
        let (solids, holes): (Vec<&[Vec2]>, Vec<_>) =
            rings.iter().partition(|ring| signed_area(ring) * filled > 0.0);

        let mut polygon = Polygon::default();
        let mut triangulator = Triangulator::default();
        // In a letter such as ®, a hole is inside two solids, and belongs to the smaller.
        let owner = |hole: &[Vec2]| {
            let around = solids.iter().filter(|solid| encloses(solid, hole[0]));
            around.min_by(|a, b| signed_area(a).abs().total_cmp(&signed_area(b).abs())).copied()
        };
        for &solid in &solids {
            let start = polygon.points.len();
            let mut hole_starts = Vec::new();
            polygon.points.extend(solid);
            polygon.ends.push(polygon.points.len());
            for hole in holes.iter().filter(|hole| owner(hole) == Some(solid)) {
                hole_starts.push((polygon.points.len() - start) as u16);
                polygon.points.extend(*hole);
                polygon.ends.push(polygon.points.len());
            }
            let triangles = triangulator.triangulate(&polygon.points[start..], &hole_starts);
            polygon.triangles.extend(triangles.iter().map(|corner| corner + start as u16));
        }
        polygon
    }

    /// Turns the curves into straight lines. Returns their corners, and where each contour ends.
    fn flatten(&self, tolerance: f32) -> (Vec<Vec2>, Vec<usize>) {
        // The points between a curve's ends. Its error falls with the square of their number.
        let between = |bulge: f32| {
            let steps = (bulge / tolerance).sqrt().ceil().clamp(1.0, MAX_STEPS) as usize;
            (1..steps).map(move |step| step as f32 / steps as f32)
        };
        let bulge =
            |from: Vec2, control: Vec2, to: Vec2| (from + to - control * 2.0).length() / 4.0;
        let mut points: Vec<Vec2> = Vec::new();
        let mut ends = Vec::new();
        for &segment in &self.segments {
            let start = ends.last().copied().unwrap_or(0);
            let last = points[start..].last().copied();
            match segment {
                Segment::Line(to) if last == Some(to) => {}
                Segment::Line(to) => points.push(to),
                Segment::Quadratic([control, to]) => {
                    let from = last.unwrap_or(control);
                    let along = between(bulge(from, control, to));
                    points.extend(along.map(|t| bezier(from, control, to, t)).chain([to]));
                }
                Segment::Cubic([first, second, to]) => {
                    let from = last.unwrap_or(first);
                    let at =
                        |t| bezier(from, first, second, t).lerp(bezier(first, second, to, t), t);
                    let most = bulge(from, first, second).max(bulge(first, second, to));
                    points.extend(between(3.0 * most).map(at).chain([to]));
                }
                Segment::Close => {
                    if points.len() > start + 1 && last == Some(points[start]) {
                        points.pop();
                    }
                    ends.push(points.len());
                }
            }
        }
        (points, ends)
    }
}

/// The even-odd rule: a ray from a point inside crosses an odd number of sides.
fn encloses(ring: &[Vec2], point: Vec2) -> bool {
    let sides = ring.iter().zip(ring.iter().cycle().skip(1));
    let crossed = |(a, b): &(&Vec2, &Vec2)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    };
    sides.filter(crossed).count() % 2 == 1
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.line_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.segments.push(Segment::Line(vec2(x, y) * self.scale));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let points = [vec2(x1, y1), vec2(x, y)];
        self.segments.push(Segment::Quadratic(points.map(|point| point * self.scale)));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let points = [vec2(x1, y1), vec2(x2, y2), vec2(x, y)];
        self.segments.push(Segment::Cubic(points.map(|point| point * self.scale)));
    }

    fn close(&mut self) {
        self.segments.push(Segment::Close);
    }
}

//! Turns the corners of a shape in a file into a path with rounded corners.

use glam::{Vec2, vec2};
use hindsight_data::look::Corners;

/// The most straight segments in one rounded corner.
const MAX_SEGMENTS: f32 = 12.0;
/// Points that are nearer to each other than this are merged.
const MERGE_DISTANCE: f32 = 0.01;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub(crate) at: Vec2,
    /// From 0, which is sharp, to 1, where the curve starts halfway along each side.
    pub(crate) round: f32,
}

/// Reads a file's `points`. A point without a third number is rounded by `default_round`.
pub(crate) fn read_corners(points: &Corners, default_round: f32) -> Vec<Corner> {
    points
        .iter()
        .map(|numbers| Corner {
            at: vec2(numbers[0].get(), numbers[1].get()),
            round: numbers.get(2).map_or(default_round, |round| round.get().clamp(0.0, 1.0)),
        })
        .collect()
}

/// The point at `t`, from 0 to 1, on a quadratic Bézier curve.
pub(crate) fn bezier(from: Vec2, control: Vec2, to: Vec2, t: f32) -> Vec2 {
    from.lerp(control, t).lerp(control.lerp(to, t), t)
}

/// Replaces each corner by straight segments that stay within about `tolerance` of a Bézier curve.
/// An open path keeps its ends.
pub(crate) fn round_corners(corners: &[Corner], closed: bool, tolerance: f32) -> Vec<Vec2> {
    let count = corners.len();
    let mut points: Vec<Vec2> = Vec::new();
    for (index, corner) in corners.iter().enumerate() {
        let is_end = !closed && (index == 0 || index + 1 == count);
        let round = if is_end { 0.0 } else { corner.round };
        let previous = corners[(index + count - 1) % count].at;
        let next = corners[(index + 1) % count].at;
        let from = corner.at.lerp(previous, round / 2.0);
        let to = corner.at.lerp(next, round / 2.0);

        // The error falls with the square of the number of segments. A sharp corner gives NaN.
        let bulge = (corner.at - from.midpoint(to)).reject_from(to - from).length() / 2.0;
        let segments = (bulge / tolerance).sqrt().ceil().clamp(1.0, MAX_SEGMENTS);
        let segments = if segments.is_nan() { 1 } else { segments as usize };
        for step in 0..=segments {
            points.push(bezier(from, corner.at, to, step as f32 / segments as f32));
        }
    }
    points.dedup_by(|a, b| a.abs_diff_eq(*b, MERGE_DISTANCE));
    if closed && points.len() > 1 && points[0].abs_diff_eq(points[points.len() - 1], MERGE_DISTANCE)
    {
        points.pop();
    }
    points
}

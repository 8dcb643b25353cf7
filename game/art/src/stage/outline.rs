//! Turns the keys of an item's shape into a path, once for each quality.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};
use hindsight_data::look::Number;
use hindsight_data::stage;

use crate::Rect;
use crate::curve::{Corner, read_corners, round_corners};
use crate::math::lerp;
use crate::random::Rng;

/// How far a flattened curve may be from the true one, in a layer's units, unless the file says.
const DEFAULT_TOLERANCE: f32 = 0.15;
/// Straight sides show more on an oval than on any other curve, so its tolerance is at most this.
const MAX_OVAL_TOLERANCE: f32 = 0.4;
/// The sides of an oval.
const MIN_SIDES: usize = 6;
const MAX_SIDES: usize = 96;
const MAX_PEAKS: f32 = 64.0;
/// The corners of one hill: a valley, a shoulder, the peak and another shoulder. Each has a random
/// height in its range, where 0 is the ridge's lowest valley and 1 its highest peak.
const HILL_HEIGHTS: [(f32, f32); 4] = [(0.0, 0.25), (0.25, 0.55), (0.55, 1.0), (0.25, 0.55)];
/// How far such a corner may move sideways, as a share of the distance between two.
const HILL_JITTER: f32 = 0.35;

/// The item's path for each of `tolerances`. `span` is the width of the layer, for a ridge.
pub(super) fn paths(
    item: &stage::Item,
    tolerances: Option<[f32; 2]>,
    span: f32,
    rng: &mut Rng,
) -> [Vec<Vec2>; 2] {
    let corners = outline(item, span, rng);
    let flatten =
        |corners: &[Corner], tolerance| round_corners(corners, is_closed(item), tolerance);
    let Some(tolerances) = tolerances else {
        let path = flatten(&corners, DEFAULT_TOLERANCE);
        return [path.clone(), path];
    };
    tolerances.map(|tolerance| match item.oval.map(|oval| oval.map(Number::get)) {
        Some([x, y, half_width, half_height]) => {
            flatten(&ellipse(vec2(x, y), vec2(half_width, half_height), Some(tolerance)), tolerance)
        }
        None => flatten(&corners, tolerance),
    })
}

/// A line of `points` stays open.
pub(super) fn is_closed(item: &stage::Item) -> bool {
    item.points.is_none() || item.line.is_none()
}

/// The corners of the item's own shape. One that places a prop has none.
fn outline(item: &stage::Item, span: f32, rng: &mut Rng) -> Vec<Corner> {
    let round = item.round.get();
    if let Some(points) = &item.points {
        let corners = read_corners(points, round);
        if item.mirror { with_mirror_image(&corners) } else { corners }
    } else if let Some(rect) = item.rect {
        let [x, y, width, height] = rect.map(Number::get);
        Rect::new(x, y, width, height).corners().map(|at| Corner { at, round }).into()
    } else if let Some(oval) = item.oval.or(item.glow) {
        let [x, y, half_width, half_height] = oval.map(Number::get);
        ellipse(vec2(x, y), vec2(half_width, half_height), None)
    } else if let Some(ridge) = item.ridge {
        hills(ridge.map(Number::get), span, round, rng)
    } else {
        Vec::new()
    }
}

/// The corners, and then their reflections about x = 0 in the opposite order.
fn with_mirror_image(half: &[Corner]) -> Vec<Corner> {
    let mut corners = half.to_vec();
    for corner in half.iter().rev().filter(|corner| corner.at.x != 0.0) {
        corners.push(Corner { at: vec2(-corner.at.x, corner.at.y), ..*corner });
    }
    corners
}

fn ellipse(center: Vec2, radii: Vec2, tolerance: Option<f32>) -> Vec<Corner> {
    let radius = radii.max_element();
    let sides = match tolerance {
        // A chord of 1/n of a circle is about r·π²/2n² from it.
        Some(tolerance) => {
            let tolerance = tolerance.min(MAX_OVAL_TOLERANCE);
            ((PI * (radius / tolerance / 2.0).sqrt()) as usize).clamp(MIN_SIDES, MAX_SIDES)
        }
        // A multiple of 4 puts a corner at each extreme, so the bounds are exact.
        None => ((radius.sqrt() * 2.0) as usize).clamp(2, MAX_SIDES / 4) * 4,
    };
    let corner = |side: usize| center + Vec2::from_angle(TAU * side as f32 / sides as f32) * radii;
    (0..sides).map(|side| Corner { at: corner(side), round: 0.0 }).collect()
}

/// A ridge of hills. Both ends are alike, so that the layer can repeat.
fn hills(
    [bottom, low, high, peaks]: [f32; 4],
    span: f32,
    round: f32,
    rng: &mut Rng,
) -> Vec<Corner> {
    let steps = peaks.clamp(1.0, MAX_PEAKS) as usize * HILL_HEIGHTS.len();
    // The ends overlap the next copy's, or a seam would show.
    let half = span / 2.0 + 1.0;
    let base = [vec2(half, low), vec2(half, bottom), vec2(-half, bottom), vec2(-half, low)];
    let mut corners = base.map(|at| Corner { at, round: 0.0 }).to_vec();
    for step in 1..steps {
        let (least, most) = HILL_HEIGHTS[step % HILL_HEIGHTS.len()];
        let x = lerp(
            -half,
            half,
            (step as f32 + rng.between(-HILL_JITTER, HILL_JITTER)) / steps as f32,
        );
        let y = lerp(low, high, rng.between(least, most));
        corners.push(Corner { at: vec2(x, y), round });
    }
    corners
}

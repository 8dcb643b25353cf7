//! Easing, rounding and repeatable noise, shared by everything that is drawn.

use glam::{Vec2, vec2};
use hindsight_data::look::{Corners, Point, Rgba, Row};

use crate::Color;

pub(crate) fn lerp(from: f32, to: f32, amount: f32) -> f32 {
    from + (to - from) * amount
}

/// How far `value` is from `from` to `to`, kept within 0 and 1.
pub(crate) fn ramp(value: f32, from: f32, to: f32) -> f32 {
    if from == to { f32::from(value >= to) } else { ((value - from) / (to - from)).clamp(0.0, 1.0) }
}

/// Slow at both ends.
pub(crate) fn smooth(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}

/// Fast at first.
pub(crate) fn ease_out(t: f32) -> f32 {
    1.0 - (1.0 - t).powi(3)
}

/// The share of a gap that closes in `frames`, if half of it closes in `half_life`.
pub(crate) fn approach(frames: f32, half_life: f32) -> f32 {
    1.0 - 0.5f32.powf(frames / half_life)
}

/// Scatters things the same way on every frame and on every machine.
pub(crate) struct Dice(u32);

impl Dice {
    pub(crate) fn new(seed: u32) -> Self {
        Self(seed.wrapping_mul(0x85eb_ca6b))
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        let mixed = (self.0 ^ self.0 >> 16).wrapping_mul(0x21f0_aaad);
        let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x735a_2d97);
        lerp(low, high, (mixed >> 8) as f32 / (1 << 24) as f32)
    }
}

pub(crate) fn point(Row([x, y]): Point) -> Vec2 {
    vec2(x.get(), y.get())
}

pub(crate) fn color(rgba: Rgba) -> Color {
    Color::hex(rgba.rgb()).fade(rgba.opacity())
}

/// A file's corners, each with how much it is rounded.
pub(crate) fn corners(corners: &Corners, round: f32) -> Vec<(Vec2, f32)> {
    let round = |corner: &[hindsight_data::look::Number]| {
        corner.get(2).map_or(round, |own| own.get().clamp(0.0, 1.0))
    };
    corners.iter().map(|corner| (point(Row([corner[0], corner[1]])), round(corner))).collect()
}

/// Replaces each corner by a curve that starts up to halfway along its sides, and strays from a true
/// curve by about `tolerance`. An open path keeps its ends.
pub(crate) fn rounded(corners: &[(Vec2, f32)], closed: bool, tolerance: f32) -> Vec<Vec2> {
    let count = corners.len();
    let mut points: Vec<Vec2> = Vec::new();
    for (index, &(corner, round)) in corners.iter().enumerate() {
        let round = if closed || (index > 0 && index + 1 < count) { round } else { 0.0 };
        let [from, to] =
            [count - 1, 1].map(|step| corner.lerp(corners[(index + step) % count].0, round / 2.0));
        let bulge = (corner - from.midpoint(to)).reject_from(to - from).length() / 2.0;
        let steps = (bulge / tolerance).sqrt().ceil().clamp(1.0, 12.0);
        let steps = if steps.is_nan() { 1 } else { steps as usize };
        for step in 0..=steps {
            let t = step as f32 / steps as f32;
            points.push(from.lerp(corner, t).lerp(corner.lerp(to, t), t));
        }
    }
    points.dedup_by(|a, b| a.abs_diff_eq(*b, 0.01));
    if closed && points.len() > 1 && points[0].abs_diff_eq(points[points.len() - 1], 0.01) {
        points.pop();
    }
    points
}

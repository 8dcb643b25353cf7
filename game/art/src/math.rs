//! Interpolation and easing.

pub(crate) fn lerp(from: f32, to: f32, amount: f32) -> f32 {
    from + (to - from) * amount
}

/// The inverse of [`lerp`], clamped: 0 at `from` and 1 at `to`. To fade out, make `from` the greater.
pub(crate) fn ramp(value: f32, from: f32, to: f32) -> f32 {
    if from == to { f32::from(value >= to) } else { ((value - from) / (to - from)).clamp(0.0, 1.0) }
}

/// Eases from 0 to 1, slowly at both ends.
pub(crate) fn smoothstep(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}

/// Eases from 0 to 1, quickly at first.
pub(crate) fn ease_out(t: f32) -> f32 {
    1.0 - (1.0 - t).powi(3)
}

/// The share of a gap that closes in `frames`, if half of it closes in `half_life`. Smoothing with
/// this looks the same at any frame rate.
pub(crate) fn approach(frames: f32, half_life: f32) -> f32 {
    1.0 - 0.5f32.powf(frames / half_life)
}

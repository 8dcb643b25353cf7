//! The oscillators' waveforms. A phase is in cycles, and a frequency in cycles a sample.
//!
//! None has a branch or a library call, so that the compiler can work out four samples at once.

/// How much of the squared parabola [`sine`] mixes in, and how much of the plain one is left.
const SINE_CORRECTION: f32 = 0.225;
const SINE_PARABOLA: f32 = 0.775;

/// The distance from the nearest whole cycle, from -0.5 to 0.5.
pub(super) fn wrap(cycles: f32) -> f32 {
    /// A float of this size has no bits for a fraction, so adding it rounds. `round` would be a
    /// library call on plain x86-64.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    cycles - ((cycles + ROUNDER) - ROUNDER)
}

/// A fast approximation: a parabola, corrected to within 0.1% of a sine.
pub(super) fn sine(phase: f32) -> f32 {
    let x = wrap(phase);
    let parabola = 16.0 * x * (0.5 - x.abs());
    parabola * (SINE_PARABOLA + SINE_CORRECTION * parabola.abs())
}

/// Its peak is at a quarter of a cycle, so that it rises from zero as a sine does.
pub(super) fn triangle(phase: f32) -> f32 {
    1.0 - 4.0 * wrap(phase - 0.25).abs()
}

/// A saw whose jump is spread over two samples (PolyBLEP), which removes most aliasing. It jumps up
/// and then falls, so that it is in phase with a sine layered under it.
pub(super) fn saw(phase: f32, frequency: f32) -> f32 {
    let from_jump = wrap(phase);
    // 1 at the jump, and 0 from one sample away.
    let nearness = at_least(0.0, 1.0 - from_jump.abs() * frequency.recip());
    (1.0 - nearness * nearness).copysign(from_jump) - 2.0 * from_jump
}

/// The difference of two saws that are `width` of a cycle apart.
pub(super) fn pulse(phase: f32, frequency: f32, width: f32) -> f32 {
    saw(phase, frequency) - saw(phase + width, frequency)
}

/// `f32::max` takes three more instructions, to deal with NaN.
fn at_least(floor: f32, value: f32) -> f32 {
    if value > floor { value } else { floor }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use super::*;

    #[test]
    fn the_sine_is_within_a_few_thousandths_of_a_true_one_in_any_cycle() {
        for step in -3000..3000 {
            let phase = step as f32 / 97.0;
            assert!((sine(phase) - (TAU * phase).sin()).abs() < 0.0012, "{phase}");
        }
    }

    #[test]
    fn the_saw_falls_in_a_line_and_takes_two_samples_to_jump() {
        let frequency = 0.125;
        let samples = [-0.25, -0.125, -0.0625, 0.0, 0.0625, 0.125, 0.25, 0.5];
        let expected = [-0.5, -0.75, -0.625, 0.0, 0.625, 0.75, 0.5, 0.0];
        assert_eq!(samples.map(|phase| saw(phase, frequency)), expected);
        assert_eq!(samples.map(|phase| saw(phase + 3.0, frequency)), expected);
    }
}

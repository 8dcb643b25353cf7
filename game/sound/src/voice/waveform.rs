//! The oscillators' waveforms. A phase is in cycles, and a frequency in cycles a sample.

/// How much of the squared parabola [`sine`] mixes in, and how much of the plain one is left.
const SINE_CORRECTION: f32 = 0.225;
const SINE_PARABOLA: f32 = 0.775;

/// The fraction of a cycle, from 0 to 1. `floor` would be a library call on plain x86-64.
pub(super) fn wrap(cycles: f32) -> f32 {
    let fraction = cycles - cycles as i32 as f32;
    if fraction < 0.0 { fraction + 1.0 } else { fraction }
}

/// Moves a phase on by one sample, and returns it.
pub(super) fn advance(phase: &mut f32, frequency: f32) -> f32 {
    *phase = wrap(*phase + frequency);
    *phase
}

/// A fast approximation: a parabola, corrected to within 0.1% of a sine.
pub(super) fn sine(cycles: f32) -> f32 {
    let x = 1.0 - 2.0 * wrap(cycles);
    let parabola = 4.0 * x * (1.0 - x.abs());
    parabola * (SINE_PARABOLA + SINE_CORRECTION * parabola.abs())
}

/// It is shifted by three quarters of a cycle, to rise from zero as a sine does.
pub(super) fn triangle(phase: f32) -> f32 {
    4.0 * (wrap(phase + 0.75) - 0.5).abs() - 1.0
}

/// A saw whose jump is spread over two samples (PolyBLEP), which removes most aliasing.
pub(super) fn saw(phase: f32, frequency: f32) -> f32 {
    let correction = if phase < frequency {
        (1.0 - phase / frequency).powi(2)
    } else if phase > 1.0 - frequency {
        -(1.0 - (1.0 - phase) / frequency).powi(2)
    } else {
        0.0
    };
    // It falls, so that it is in phase with a sine layered under it.
    1.0 - 2.0 * phase - correction
}

/// The difference of two saws that are `width` of a cycle apart.
pub(super) fn pulse(phase: f32, frequency: f32, width: f32) -> f32 {
    saw(phase, frequency) - saw(wrap(phase + width), frequency)
}

//! The last stage of the mix, which keeps any pile of sounds from clipping.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

/// No sample leaves louder than this: -1 dB.
const CEILING: f32 = 0.89;
/// How many frames the sound is delayed, so that the gain can fall before a peak: 1.3 ms at 48 kHz.
const LOOK_AHEAD: usize = 64;
/// The time constant with which the gain returns to 1.
const RELEASE_SECONDS: f32 = 0.12;

/// A look-ahead limiter.
///
/// Each frame has a highest gain that keeps it under the ceiling. The lowest of those in the window is
/// held, and then averaged over the window. That gives a smooth ramp, which has always reached the
/// needed gain by the time that the peak leaves the delay.
pub(crate) struct Limiter {
    // Three ring buffers, whose newest entries are at `position`.
    delayed: [Frame; LOOK_AHEAD],
    max_gains: [f32; LOOK_AHEAD],
    held_gains: [f32; LOOK_AHEAD],
    position: usize,
    /// The sum of `held_gains`. An `f64` adds and subtracts these exactly, so it never drifts.
    held_sum: f64,
    /// For how many more frames the window has one that is over the ceiling. Mostly it has none,
    /// and need not be searched.
    frames_with_peak: usize,
}

impl Limiter {
    pub(crate) fn new() -> Self {
        Self {
            delayed: [Frame::ZERO; LOOK_AHEAD],
            max_gains: [1.0; LOOK_AHEAD],
            held_gains: [1.0; LOOK_AHEAD],
            position: 0,
            held_sum: LOOK_AHEAD as f64,
            frames_with_peak: 0,
        }
    }
}

impl Effect for Limiter {
    fn process(&mut self, input: &mut [Frame], dt: f64, _: &Info) {
        let release = dt as f32 / RELEASE_SECONDS;
        let mut held = self.held_gains[self.position];
        for frame in input {
            self.position = (self.position + 1) % LOOK_AHEAD;
            self.delayed[self.position] = *frame;
            let peak = frame.left.abs().max(frame.right.abs());
            self.max_gains[self.position] = CEILING / peak.max(CEILING);
            if peak > CEILING {
                self.frames_with_peak = LOOK_AHEAD;
            }

            held += (1.0 - held) * release;
            if self.frames_with_peak > 0 {
                self.frames_with_peak -= 1;
                held = self.max_gains.iter().copied().fold(held, f32::min);
            }
            self.held_sum += f64::from(held) - f64::from(self.held_gains[self.position]);
            self.held_gains[self.position] = held;

            let gain = self.held_sum as f32 / LOOK_AHEAD as f32;
            let oldest = self.delayed[(self.position + 1) % LOOK_AHEAD];
            *frame = oldest * gain;
        }
    }
}

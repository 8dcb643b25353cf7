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
}

impl Limiter {
    pub(crate) fn new() -> Self {
        Self {
            delayed: [Frame::ZERO; LOOK_AHEAD],
            max_gains: [1.0; LOOK_AHEAD],
            held_gains: [1.0; LOOK_AHEAD],
            position: 0,
        }
    }
}

impl Effect for Limiter {
    fn process(&mut self, input: &mut [Frame], dt: f64, _: &Info) {
        for frame in input {
            let last_gain = self.held_gains[self.position];
            let released = last_gain + (1.0 - last_gain) * dt as f32 / RELEASE_SECONDS;
            let peak = frame.left.abs().max(frame.right.abs());

            self.position = (self.position + 1) % LOOK_AHEAD;
            self.delayed[self.position] = *frame;
            self.max_gains[self.position] = CEILING / peak.max(CEILING);
            self.held_gains[self.position] =
                self.max_gains.iter().copied().fold(released, f32::min);

            let gain = self.held_gains.iter().sum::<f32>() / LOOK_AHEAD as f32;
            let oldest = self.delayed[(self.position + 1) % LOOK_AHEAD];
            *frame = oldest * gain;
        }
    }
}

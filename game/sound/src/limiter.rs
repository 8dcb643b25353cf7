//! The last stage of the mix, which keeps any pile of sounds from clipping.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

/// No sample leaves louder than this: -1 dB.
const CEILING: f32 = 0.89;
/// How many frames the sound is held back, to turn down before a peak: 1.3 ms at 48 kHz.
const LOOK_AHEAD: usize = 64;
const RECOVERY_SECONDS: f32 = 0.12;

/// Each frame needs some gain or less. The lowest need in the window is held and then averaged over
/// the window, which gives a smooth ramp that has always arrived when the peak comes out.
pub(crate) struct Limiter {
    frames: [Frame; LOOK_AHEAD],
    needs: [f32; LOOK_AHEAD],
    held: [f32; LOOK_AHEAD],
    position: usize,
}

impl Limiter {
    pub(crate) fn new() -> Self {
        Self {
            frames: [Frame::ZERO; LOOK_AHEAD],
            needs: [1.0; LOOK_AHEAD],
            held: [1.0; LOOK_AHEAD],
            position: 0,
        }
    }
}

impl Effect for Limiter {
    fn process(&mut self, input: &mut [Frame], dt: f64, _: &Info) {
        for frame in input {
            let last = self.held[self.position];
            let recovered = last + (1.0 - last) * dt as f32 / RECOVERY_SECONDS;
            self.position = (self.position + 1) % LOOK_AHEAD;
            self.frames[self.position] = *frame;
            self.needs[self.position] =
                CEILING / frame.left.abs().max(frame.right.abs()).max(CEILING);
            self.held[self.position] = self.needs.iter().copied().fold(recovered, f32::min);
            let gain = self.held.iter().sum::<f32>() / LOOK_AHEAD as f32;
            *frame = self.frames[(self.position + 1) % LOOK_AHEAD] * gain;
        }
    }
}

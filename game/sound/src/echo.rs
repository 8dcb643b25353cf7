//! The music's echo: a ping-pong delay.

use std::f32::consts::TAU;

use kira::Frame;

use crate::ANTI_DENORMAL;

/// The level of each repeat, as a share of the one before.
const FEEDBACK: f32 = 0.45;
/// The cutoff of the one-pole low-pass filter in the loop.
const LOW_PASS_HZ: f32 = 3000.0;
/// The buffer is sized for this rate, so that the audio thread never has to grow it.
const MAX_SAMPLE_RATE: f32 = 192_000.0;

/// Repeats its input, left and right in turn, each time quieter and duller.
pub(crate) struct Echo {
    delay_seconds: f32,
    buffer: Vec<Frame>,
    position: usize,
    filtered: Frame,
}

impl Echo {
    pub(crate) fn new(delay_seconds: f32) -> Self {
        let buffer = vec![Frame::ZERO; (delay_seconds * MAX_SAMPLE_RATE) as usize + 1];
        Self { delay_seconds, buffer, position: 0, filtered: Frame::ZERO }
    }

    /// Replaces the frames with the repeats alone.
    pub(crate) fn process(&mut self, frames: &mut [Frame], dt: f32) {
        let delay_frames = ((self.delay_seconds / dt) as usize).min(self.buffer.len());
        let coefficient = (TAU * LOW_PASS_HZ * dt).min(1.0);
        for frame in frames {
            self.position += 1;
            if self.position >= delay_frames {
                self.position = 0;
            }
            let slot = &mut self.buffer[self.position];
            self.filtered += (*slot - self.filtered) * coefficient;
            let swapped = Frame::new(self.filtered.right, self.filtered.left);
            *slot = swapped * FEEDBACK + ANTI_DENORMAL;
            slot.left += frame.as_mono().left;
            *frame = self.filtered;
        }
    }
}

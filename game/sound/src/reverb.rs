//! The reverbs of the music and of the effects.
//!
//! The design and its delays are Freeverb's: in each channel, eight combs side by side and then four
//! all-pass filters in a row. kira has one too, but it divides 24 times for each frame.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

use crate::{ANTI_DENORMAL, BLOCK_FRAMES};

/// The delays of the left channel, in samples at [`TUNING_RATE`].
const COMB_DELAYS: [usize; 8] = [1116, 1188, 1277, 1356, 1422, 1491, 1557, 1617];
const ALL_PASS_DELAYS: [usize; 4] = [556, 441, 341, 225];
/// Those of the right are longer by this, which makes the sound wide.
const STEREO_SPREAD: usize = 23;
const TUNING_RATE: usize = 44_100;
/// Makes up for the gain of the combs.
const INPUT_GAIN: f32 = 0.015;
const ALL_PASS_FEEDBACK: f32 = 0.5;

#[derive(Clone, Copy)]
struct Room {
    /// The level of each reflection, as a share of the one before.
    feedback: f32,
    /// How much duller each is, from 0 to 1.
    damping: f32,
}

pub(crate) struct Reverb {
    channels: [Channel; 2],
    /// The reverberation's share of the output's power.
    mix: f32,
}

impl Reverb {
    /// A large hall on a send: its output is the reverberation alone.
    pub(crate) fn for_music(sample_rate: u32) -> Self {
        Self::new(Room { feedback: 0.84, damping: 0.4 }, 1.0, sample_rate)
    }

    /// A smaller room as an insert: its output is the dry sound with a little reverberation.
    pub(crate) fn for_effects(sample_rate: u32) -> Self {
        Self::new(Room { feedback: 0.7, damping: 0.45 }, 0.025, sample_rate)
    }

    fn new(room: Room, mix: f32, sample_rate: u32) -> Self {
        let channels = [0, STEREO_SPREAD].map(|spread| {
            let line =
                |delay| DelayLine::new((delay + spread) * sample_rate as usize / TUNING_RATE);
            Channel {
                room,
                combs: COMB_DELAYS.map(line),
                damped: [0.0; _],
                all_passes: ALL_PASS_DELAYS.map(line),
            }
        });
        Self { channels, mix }
    }
}

impl Effect for Reverb {
    fn process(&mut self, frames: &mut [Frame], _: f64, _: &Info) {
        let (wet, dry) = (self.mix.sqrt(), (1.0 - self.mix).sqrt());
        for block in frames.chunks_mut(BLOCK_FRAMES) {
            let mut left = [0.0; BLOCK_FRAMES];
            for (mono, frame) in left.iter_mut().zip(&*block) {
                *mono = (frame.left + frame.right) * INPUT_GAIN + ANTI_DENORMAL.left;
            }
            let mut right = left;
            self.channels[0].process(&mut left[..block.len()]);
            self.channels[1].process(&mut right[..block.len()]);
            for (index, frame) in block.iter_mut().enumerate() {
                *frame = Frame::new(left[index], right[index]) * wet + *frame * dry;
            }
        }
    }
}

struct Channel {
    room: Room,
    combs: [DelayLine; COMB_DELAYS.len()],
    /// The state of the low-pass filter in each comb's loop.
    damped: [f32; COMB_DELAYS.len()],
    all_passes: [DelayLine; ALL_PASS_DELAYS.len()],
}

impl Channel {
    /// Works in runs within which no line wraps round, so that the inner loops are over plain slices.
    fn process(&mut self, mut samples: &mut [f32]) {
        while !samples.is_empty() {
            let lines = self.combs.iter().chain(&self.all_passes);
            let length = lines.map(DelayLine::until_wrap).fold(samples.len(), usize::min);
            let (run, rest) = samples.split_at_mut(length);
            self.run_combs(run);
            self.run_all_passes(run);
            samples = rest;
        }
    }

    /// A comb's filter waits for its own last sample, so the combs take turns and their waits overlap.
    fn run_combs(&mut self, samples: &mut [f32]) {
        let Room { feedback, damping } = self.room;
        let gain = feedback * (1.0 - damping);
        let mut lines = self.combs.each_mut().map(|line| line.advance(samples.len()));
        let mut damped = self.damped;
        for (index, sample) in samples.iter_mut().enumerate() {
            let mut sum = 0.0;
            for (line, damped) in lines.iter_mut().zip(&mut damped) {
                let delayed = line[index];
                *damped = delayed * gain + *damped * damping;
                line[index] = *sample + *damped;
                sum += delayed;
            }
            *sample = sum;
        }
        self.damped = damped;
    }

    fn run_all_passes(&mut self, samples: &mut [f32]) {
        for line in &mut self.all_passes {
            for (slot, sample) in line.advance(samples.len()).iter_mut().zip(&mut *samples) {
                let delayed = *slot;
                *slot = *sample + delayed * ALL_PASS_FEEDBACK;
                *sample = delayed - *sample;
            }
        }
    }
}

/// A ring buffer. Each slot is read, and then written with what should come out one lap later.
struct DelayLine {
    slots: Vec<f32>,
    position: usize,
}

impl DelayLine {
    fn new(length: usize) -> Self {
        Self { slots: vec![0.0; length.max(1)], position: 0 }
    }

    fn until_wrap(&self) -> usize {
        self.slots.len() - self.position
    }

    /// The next slots. `count` is at most [`DelayLine::until_wrap`].
    fn advance(&mut self, count: usize) -> &mut [f32] {
        let start = self.position;
        self.position = if count == self.until_wrap() { 0 } else { start + count };
        &mut self.slots[start..][..count]
    }
}

#[cfg(test)]
mod tests {
    use kira::effect::EffectBuilder;
    use kira::effect::reverb::ReverbBuilder;
    use kira::info::MockInfoBuilder;

    use super::*;

    #[test]
    fn it_answers_a_click_as_kiras_does_at_any_rate_and_in_blocks_of_any_size() {
        let info = MockInfoBuilder::new().build();
        for (sample_rate, block_frames) in [(44_100, 1), (48_000, 128), (96_000, 333)] {
            let answer = |reverb: &mut dyn Effect| {
                let mut frames = vec![Frame::ZERO; 20_000];
                frames[0].left = 1.0;
                for block in frames.chunks_mut(block_frames) {
                    reverb.process(block, 1.0 / f64::from(sample_rate), &info);
                }
                frames
            };
            let (mut kiras, _) =
                ReverbBuilder::new().feedback(0.7).damping(0.45).mix(0.025).build();
            kiras.init(sample_rate, block_frames);
            let ours = answer(&mut Reverb::for_effects(sample_rate));
            for (ours, kiras) in ours.into_iter().zip(answer(&mut *kiras)) {
                let error = ours - kiras;
                assert!(error.left.abs().max(error.right.abs()) < 1e-6, "{sample_rate}");
            }
        }
    }
}

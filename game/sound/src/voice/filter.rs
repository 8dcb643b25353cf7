//! A low-pass, band-pass or high-pass filter.

use std::array::from_fn;
use std::f32::consts::PI;

use hindsight_data::sound::Pass;

use super::{CHUNK_FRAMES, MAX_FREQUENCY, Samples};

/// A state-variable filter with trapezoidal integrators, which stays stable however fast it sweeps.
///
/// Its feedback loop is solved in advance, by [`Filter::tune`]. Each sample has to wait for the state
/// that the last one left, and this way the wait is only three operations long.
#[derive(Default)]
pub(crate) struct Filter {
    /// 1 / Q, usually written k.
    damping: f32,
    // With g as each integrator's gain, and s = 1 / (1 + g (g + k)):
    /// 2s - 1
    band_kept: f32,
    /// 2gs
    coupling: f32,
    /// 2ggs
    low_gain: f32,
    // The two integrators' states, for up to two channels.
    band: [f32; 2],
    low: [f32; 2],
}

impl Filter {
    /// `cutoff` is in cycles a sample.
    pub(crate) fn tune(&mut self, cutoff: f32, q: f32) {
        let gain = (PI * cutoff.min(MAX_FREQUENCY)).tan();
        self.damping = q.recip();
        let twice_scale = 2.0 / (1.0 + gain * (gain + self.damping));
        self.band_kept = twice_scale - 1.0;
        self.coupling = twice_scale * gain;
        self.low_gain = self.coupling * gain;
    }

    pub(super) fn process<const N: usize>(&mut self, channels: &mut [Samples; N], pass: Pass) {
        // A loop for each pass, so that none has a choice in it.
        match pass {
            Pass::Low => self.run(channels, Pass::Low),
            Pass::Band => self.run(channels, Pass::Band),
            Pass::High => self.run(channels, Pass::High),
        }
    }

    #[inline(always)]
    fn run<const N: usize>(&mut self, channels: &mut [Samples; N], pass: Pass) {
        for index in 0..CHUNK_FRAMES {
            let outputs: [f32; N] = self.next(from_fn(|channel| channels[channel][index]), pass);
            for (samples, output) in channels.iter_mut().zip(outputs) {
                samples[index] = output;
            }
        }
    }

    /// Takes one sample of each channel.
    #[inline(always)]
    pub(crate) fn next<const N: usize>(&mut self, mut samples: [f32; N], pass: Pass) -> [f32; N] {
        for (channel, sample) in samples.iter_mut().enumerate() {
            let (band_before, low_before) = (self.band[channel], self.low[channel]);
            let error = *sample - low_before;
            self.band[channel] = band_before * self.band_kept + error * self.coupling;
            self.low[channel] = low_before + band_before * self.coupling + error * self.low_gain;

            // An integrator's output is halfway between its states. The band is scaled so that its
            // peak is as high at any Q.
            let band = (band_before + self.band[channel]) * (0.5 * self.damping);
            let low = (low_before + self.low[channel]) * 0.5;
            *sample = match pass {
                Pass::Low => low,
                Pass::Band => band,
                Pass::High => *sample - band - low,
            };
        }
        samples
    }
}

//! A voice's low-pass, band-pass or high-pass filter.

use std::f32::consts::PI;

use hindsight_data::sound::Pass;
use kira::Frame;

use super::{Chunk, MAX_FREQUENCY};

/// A state-variable filter with trapezoidal integrators, which stays stable however fast it sweeps.
///
/// Its feedback loop is solved in advance, by [`Filter::tune`]. Each sample has to wait for the state
/// that the last one left, and this way the wait is only three operations long.
#[derive(Default)]
pub(super) struct Filter {
    /// 1 / Q, usually written k.
    damping: f32,
    // With g as each integrator's gain, and s = 1 / (1 + g (g + k)):
    /// 2s - 1
    band_kept: f32,
    /// 2gs
    coupling: f32,
    /// 2ggs
    low_gain: f32,
    // The two integrators' states.
    band: Frame,
    low: Frame,
}

impl Filter {
    /// `cutoff` is in cycles a sample.
    pub(super) fn tune(&mut self, cutoff: f32, q: f32) {
        let gain = (PI * cutoff.min(MAX_FREQUENCY)).tan();
        self.damping = q.recip();
        let twice_scale = 2.0 / (1.0 + gain * (gain + self.damping));
        self.band_kept = twice_scale - 1.0;
        self.coupling = twice_scale * gain;
        self.low_gain = self.coupling * gain;
    }

    pub(super) fn process(&mut self, chunk: &mut Chunk, pass: Pass) {
        // A loop for each pass, so that none has a choice in it.
        match pass {
            Pass::Low => chunk.iter_mut().for_each(|frame| *frame = self.next(*frame, Pass::Low)),
            Pass::Band => chunk.iter_mut().for_each(|frame| *frame = self.next(*frame, Pass::Band)),
            Pass::High => chunk.iter_mut().for_each(|frame| *frame = self.next(*frame, Pass::High)),
        }
    }

    #[inline]
    pub(super) fn next(&mut self, input: Frame, pass: Pass) -> Frame {
        let (band_before, low_before) = (self.band, self.low);
        let error = input - low_before;
        self.band = band_before * self.band_kept + error * self.coupling;
        self.low = low_before + band_before * self.coupling + error * self.low_gain;

        // An integrator's output is halfway between its states. The band is scaled so that its peak
        // is as high at any Q.
        let band = (band_before + self.band) * (0.5 * self.damping);
        let low = (low_before + self.low) * 0.5;
        match pass {
            Pass::Low => low,
            Pass::Band => band,
            Pass::High => input - band - low,
        }
    }
}

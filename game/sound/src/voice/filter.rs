//! A voice's low-pass, band-pass or high-pass filter.

use std::f32::consts::PI;

use hindsight_data::sound::Pass;
use kira::Frame;

use super::MAX_FREQUENCY;

/// A state-variable filter with trapezoidal integrators, which stays stable however fast it sweeps.
#[derive(Default)]
pub(super) struct Filter {
    /// Each integrator's gain, usually written g.
    gain: f32,
    /// 1 / Q, usually written k.
    damping: f32,
    /// Solves the feedback loop for the high-pass output: 1 / (1 + g (g + k)).
    scale: f32,
    // The two integrators' states.
    band: Frame,
    low: Frame,
}

impl Filter {
    /// `cutoff` is in cycles a sample.
    pub(super) fn tune(&mut self, cutoff: f32, q: f32) {
        self.gain = (PI * cutoff.min(MAX_FREQUENCY)).tan();
        self.damping = q.recip();
        self.scale = (1.0 + self.gain * (self.gain + self.damping)).recip();
    }

    pub(super) fn next(&mut self, input: Frame, pass: Pass) -> Frame {
        let high = (input - self.band * (self.gain + self.damping) - self.low) * self.scale;
        let band = high * self.gain + self.band;
        let low = band * self.gain + self.low;
        self.band = high * self.gain + band;
        self.low = band * self.gain + low;
        match pass {
            Pass::Low => low,
            // Scaled so that its peak is as high at any Q.
            Pass::Band => band * self.damping,
            Pass::High => high,
        }
    }
}

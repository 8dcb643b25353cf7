//! The reverbs of the music and of the effects.

use kira::effect::reverb::ReverbBuilder;
use kira::effect::{Effect, EffectBuilder};
use kira::info::Info;
use kira::{Frame, Mix};

use crate::ANTI_DENORMAL;

/// kira's reverb, kept away from the denormal numbers so that it is cheap to leave running in silence.
pub(crate) struct Reverb(Box<dyn Effect>);

impl Reverb {
    /// A large hall on a send: its output is the reverberation alone.
    pub(crate) fn for_music() -> Self {
        Self(ReverbBuilder::new().feedback(0.84).damping(0.4).mix(Mix::WET).build().0)
    }

    /// A smaller room as an insert: its output is the dry sound with a little reverberation.
    pub(crate) fn for_effects() -> Self {
        Self(ReverbBuilder::new().feedback(0.7).damping(0.45).mix(Mix(0.025)).build().0)
    }
}

impl Effect for Reverb {
    fn init(&mut self, sample_rate: u32, internal_buffer_size: usize) {
        self.0.init(sample_rate, internal_buffer_size);
    }

    fn on_change_sample_rate(&mut self, sample_rate: u32) {
        self.0.on_change_sample_rate(sample_rate);
    }

    fn process(&mut self, input: &mut [Frame], dt: f64, info: &Info) {
        for frame in input.iter_mut() {
            *frame += ANTI_DENORMAL;
        }
        self.0.process(input, dt, info);
    }
}

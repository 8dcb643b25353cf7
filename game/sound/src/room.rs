//! Reverb and echo.

use kira::effect::reverb::ReverbBuilder;
use kira::effect::{Effect, EffectBuilder};
use kira::info::Info;
use kira::{Frame, Mix};

/// Added to what feeds back, so that a dying tail never reaches the denormal numbers, which are slow.
const HUM: Frame = Frame { left: 1e-18, right: 1e-18 };

/// kira's reverb, made safe to leave running in silence.
pub(crate) struct Room(Box<dyn Effect>);

impl Room {
    /// For music. It returns only the reverberation.
    pub(crate) fn hall() -> Self {
        Self(ReverbBuilder::new().feedback(0.84).damping(0.4).mix(Mix::WET).build().0)
    }

    /// For effects: the sound itself, with a little air around it.
    pub(crate) fn arena() -> Self {
        Self(ReverbBuilder::new().feedback(0.7).damping(0.45).mix(Mix(0.025)).build().0)
    }
}

impl Effect for Room {
    fn init(&mut self, sample_rate: u32, internal_buffer_size: usize) {
        self.0.init(sample_rate, internal_buffer_size);
    }

    fn on_change_sample_rate(&mut self, sample_rate: u32) {
        self.0.on_change_sample_rate(sample_rate);
    }

    fn process(&mut self, input: &mut [Frame], dt: f64, info: &Info) {
        for frame in input.iter_mut() {
            *frame += HUM;
        }
        self.0.process(input, dt, info);
    }
}

/// Repeats that bounce from left to right, each duller than the last.
pub(crate) struct Echo {
    seconds: f32,
    line: Vec<Frame>,
    position: usize,
    dulled: Frame,
}

impl Echo {
    const FEEDBACK: f32 = 0.45;
    const DULLING_HZ: f32 = 3000.0;
    const HIGHEST_SAMPLE_RATE: f32 = 192_000.0;

    pub(crate) fn new(seconds: f32) -> Self {
        let line = vec![Frame::ZERO; (seconds * Self::HIGHEST_SAMPLE_RATE) as usize + 1];
        Self { seconds, line, position: 0, dulled: Frame::ZERO }
    }

    pub(crate) fn next(&mut self, input: Frame, dt: f32) -> Frame {
        self.position += 1;
        if self.position >= ((self.seconds / dt) as usize).min(self.line.len()) {
            self.position = 0;
        }
        let slot = &mut self.line[self.position];
        self.dulled +=
            (*slot - self.dulled) * (std::f32::consts::TAU * Self::DULLING_HZ * dt).min(1.0);
        *slot = Frame::new(self.dulled.right, self.dulled.left) * Self::FEEDBACK + HUM;
        slot.left += input.as_mono().left;
        self.dulled
    }
}

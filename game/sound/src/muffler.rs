//! The low-pass filter that dulls the music behind a pause menu. It costs nothing while it is off.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use hindsight_data::sound::Pass;
use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

use crate::ANTI_DENORMAL;
use crate::buses::CONTROL_FADE;
use crate::voice::Filter;

const CUTOFF_HZ: f32 = 650.0;
/// The highest at which a step does not ring.
const Q: f32 = 0.5;

pub(crate) struct Muffler {
    is_on: Arc<AtomicBool>,
    /// The filtered sound's share of the output's power.
    mix: f32,
    filter: Filter,
}

impl Muffler {
    pub(crate) fn new(is_on: Arc<AtomicBool>) -> Self {
        Self { mix: f32::from(is_on.load(Relaxed)), is_on, filter: Filter::default() }
    }
}

impl Effect for Muffler {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        let is_on = self.is_on.load(Relaxed);
        if !is_on && self.mix == 0.0 {
            self.filter = Filter::default();
            return;
        }
        self.filter.tune(CUTOFF_HZ * dt as f32, Q);
        let step = (if is_on { dt } else { -dt } / CONTROL_FADE.as_secs_f64()) as f32;
        for frame in frames {
            self.mix = (self.mix + step).clamp(0.0, 1.0);
            let input = *frame + ANTI_DENORMAL;
            let [left, right] = self.filter.next([input.left, input.right], Pass::Low);
            *frame = Frame::new(left, right) * self.mix.sqrt() + *frame * (1.0 - self.mix).sqrt();
        }
    }
}

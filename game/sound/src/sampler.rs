//! Plays one take of an effect, at any pitch.
//!
//! kira's `StaticSound` could, but it works out the level and the pan again for every frame.

use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::{Decibels, Frame, Panning};

use crate::SAMPLE_RATE;

/// A fade is a straight line in decibels, to or from this level: -60 dB.
const FADED: f32 = 0.001;
/// Starts an effect partway through without a click.
const SKIP_FADE: Duration = Duration::from_millis(5);

/// Controls a [`Sampler`] that is playing on the audio thread.
#[derive(Default)]
pub(crate) struct SamplerHandle {
    fade_out: OnceLock<Duration>,
    is_finished: AtomicBool,
}

impl SamplerHandle {
    pub(crate) fn stop(&self, fade: Duration) {
        _ = self.fade_out.set(fade);
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.is_finished.load(Relaxed)
    }
}

pub(crate) struct Sampler {
    frames: Arc<[Frame]>,
    handle: Arc<SamplerHandle>,
    /// In frames of the take, as is the speed for each second.
    position: f64,
    speed: f64,
    gain: Frame,
    /// From [`FADED`] to 1.
    fade: f32,
}

impl Sampler {
    /// `pitch` multiplies the speed.
    pub(crate) fn new(frames: Arc<[Frame]>, pitch: f32, level: Decibels) -> Self {
        Self {
            frames,
            handle: Arc::default(),
            position: 0.0,
            speed: f64::from(SAMPLE_RATE) * f64::from(pitch),
            gain: Frame::from_mono(level.as_amplitude()),
            fade: 1.0,
        }
    }

    pub(crate) fn pan(&mut self, pan: f32) {
        self.gain = self.gain.panned(Panning(pan));
    }

    /// Leaves out the take's first seconds, which may be all of it.
    pub(crate) fn skip(&mut self, seconds: f64) {
        self.position = (seconds * f64::from(SAMPLE_RATE)).floor();
        self.fade = FADED;
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.position >= self.frames.len() as f64
    }

    fn interpolate(&self, position: f64) -> Frame {
        // A cast to an unsigned number would be slower.
        let whole = position as i32;
        let at = |offset: i32| {
            self.frames.get((whole + offset) as usize).copied().unwrap_or(Frame::ZERO)
        };
        kira::interpolate_frame(at(-1), at(0), at(1), at(2), (position - f64::from(whole)) as f32)
    }
}

impl Sound for Sampler {
    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        let fall = |fade: &Duration| FADED.powf(dt as f32 / fade.as_secs_f32());
        let fade_step = self.handle.fade_out.get().map_or_else(|| fall(&SKIP_FADE).recip(), fall);
        for out in out {
            self.fade = (self.fade * fade_step).min(1.0);
            let frame = self.interpolate(self.position) * self.fade;
            *out = Frame::new(frame.left * self.gain.left, frame.right * self.gain.right);
            self.position += self.speed * dt;
        }
        if self.is_at_end() || self.fade < FADED {
            self.handle.is_finished.store(true, Relaxed);
            // kira asks for the rest of the device's buffer before it drops a finished sound.
            self.fade = 0.0;
        }
    }

    fn finished(&self) -> bool {
        self.handle.is_finished()
    }
}

impl SoundData for Sampler {
    type Error = Infallible;
    type Handle = Arc<SamplerHandle>;

    fn into_sound(self) -> Result<(Box<dyn Sound>, Arc<SamplerHandle>), Infallible> {
        let handle = Arc::clone(&self.handle);
        Ok((Box::new(self), handle))
    }
}

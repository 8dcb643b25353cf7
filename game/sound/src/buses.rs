//! kira's tracks. They are made anew for each stream, at its sample rate, so nothing that was
//! playing or waiting on the last one is left in them.
//!
//! ```text
//! effects ─ reverb ───┐
//!                     ├─ limiter ─ master volume
//! music ─── muffler ──┘
//! ```

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Easing, StartTime, Tween};

use crate::limiter::Limiter;
use crate::muffler::Muffler;
use crate::reverb::Reverb;
use crate::{BLOCK_FRAMES, Volumes};

/// Smooths a change of volume or muffling, and stopping every effect.
pub(crate) const CONTROL_FADE: Duration = Duration::from_millis(80);
const VOLUME_TWEEN: Tween =
    Tween { start_time: StartTime::Immediate, duration: CONTROL_FADE, easing: Easing::Linear };

pub(crate) struct Buses {
    manager: AudioManager<NoBackend>,
    pub effects: TrackHandle,
    pub music: TrackHandle,
    is_muffled: Arc<AtomicBool>,
}

impl Buses {
    /// The buses, and the renderer that produces their samples.
    pub(crate) fn new(sample_rate: u32, volumes: Volumes, is_muffled: bool) -> (Buses, Renderer) {
        let main_track_builder = MainTrackBuilder::new()
            .volume(slider_decibels(volumes.master))
            .with_built_effect(Box::new(Limiter::new()));
        let Ok(mut manager) = AudioManager::<NoBackend>::new(AudioManagerSettings {
            main_track_builder,
            internal_buffer_size: BLOCK_FRAMES,
            backend_settings: sample_rate,
            ..Default::default()
        });
        let renderer = manager.backend_mut().0.take().expect("a new manager starts its backend");

        let effects = TrackBuilder::new()
            .volume(slider_decibels(volumes.effects))
            .with_built_effect(Box::new(Reverb::for_effects(sample_rate)));
        let is_muffled = Arc::new(AtomicBool::new(is_muffled));
        let music = TrackBuilder::new()
            .volume(slider_decibels(volumes.music))
            .with_built_effect(Box::new(Muffler::new(is_muffled.clone())));
        let [effects, music] = [effects, music].map(|track| {
            manager.add_sub_track(track).expect("a new manager has room for two tracks")
        });
        (Buses { manager, effects, music, is_muffled }, renderer)
    }

    pub(crate) fn set_volumes(&mut self, volumes: Volumes) {
        self.manager.main_track().set_volume(slider_decibels(volumes.master), VOLUME_TWEEN);
        self.effects.set_volume(slider_decibels(volumes.effects), VOLUME_TWEEN);
        self.music.set_volume(slider_decibels(volumes.music), VOLUME_TWEEN);
    }

    pub(crate) fn set_muffled(&mut self, is_muffled: bool) {
        self.is_muffled.store(is_muffled, Relaxed);
    }
}

/// The amplitude is the square of the slider's position, which makes its travel sound even.
fn slider_decibels(slider: f32) -> Decibels {
    /// Ten times the amplitude is 20 dB, and squaring doubles that.
    const DB_PER_DECADE: f32 = 40.0;
    if slider > 0.0 {
        Decibels((DB_PER_DECADE * slider.min(1.0).log10()).max(Decibels::SILENCE.0))
    } else {
        Decibels::SILENCE
    }
}

/// Only holds kira's renderer, for us to take. kira's own backend gives up on a device that has gone.
struct NoBackend(Option<Renderer>);

impl Backend for NoBackend {
    /// The sample rate.
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

//! The mixing desk: kira's tracks, what is playing on them, and the orders that change it.
//!
//! ```text
//! effects ─ arena ──┐
//!                   ├─ limiter ─ master volume
//! music ─── muffle ─┘
//! ```

use std::sync::Arc;
use std::time::Duration;

use hindsight_data::sound::{EffectId, Sounds, Track};
use hindsight_play::CueId;
use hindsight_sim::FRAMES_PER_SECOND;
use hindsight_sim::data::Weight;
use kira::backend::Backend;
use kira::effect::filter::{FilterBuilder, FilterHandle};
use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Mix, Tween};

use crate::band::{Band, Baton};
use crate::bank::Bank;
use crate::limiter::Limiter;
use crate::room::Room;
use crate::{BLOCK_FRAMES, Volumes};

/// Beyond this many effects at once, the oldest gives way.
const MAX_EFFECTS: usize = 32;
const CANCEL: Tween = fade(10);
const CATCH_UP: Tween = fade(5);
const SLIDE: Tween = fade(80);
const MUFFLED_HZ: f64 = 650.0;

const fn fade(ms: u64) -> Tween {
    Tween {
        start_time: kira::StartTime::Immediate,
        duration: Duration::from_millis(ms),
        easing: kira::Easing::Linear,
    }
}

/// One sounding of an effect.
#[derive(Clone, Copy)]
pub(crate) struct Shot {
    pub effect: EffectId,
    pub weight: Weight,
    /// What a later order to cancel it will name.
    pub cue: Option<CueId>,
    pub seed: u64,
    pub pan: f32,
    pub frames_late: u32,
}

pub(crate) enum Order {
    Play(Shot),
    Cancel(CueId),
    StopEffects,
    Music(Option<String>),
    Volumes(Volumes),
    Muffle(bool),
    Load(Box<Sounds>),
}

pub(crate) struct Desk<B: Backend> {
    manager: AudioManager<B>,
    effects: TrackHandle,
    music: TrackHandle,
    muffle: FilterHandle,
    sounds: Sounds,
    bank: Bank,
    playing: Vec<(Option<CueId>, StaticSoundHandle)>,
    track: Option<String>,
    band: Option<Arc<Baton>>,
}

impl<B: Backend> Desk<B>
where
    B::Settings: Default,
{
    pub(crate) fn new(volumes: Volumes) -> Result<Self, B::Error> {
        let main_track_builder = MainTrackBuilder::new()
            .volume(decibels(volumes.master))
            .with_built_effect(Box::new(Limiter::new()));
        let settings = AudioManagerSettings {
            main_track_builder,
            internal_buffer_size: BLOCK_FRAMES,
            ..Default::default()
        };
        let mut manager = AudioManager::new(settings)?;

        let effects = TrackBuilder::new()
            .volume(decibels(volumes.effects))
            .with_built_effect(Box::new(Room::arena()));
        let mut music = TrackBuilder::new().volume(decibels(volumes.music));
        let muffle = music.add_effect(FilterBuilder::new().cutoff(MUFFLED_HZ).mix(Mix::DRY));
        let [effects, music] = [effects, music].map(|track| {
            manager.add_sub_track(track).expect("a new manager has room for two tracks")
        });
        let (sounds, bank) = Default::default();
        Ok(Self {
            manager,
            effects,
            music,
            muffle,
            sounds,
            bank,
            playing: Vec::new(),
            track: None,
            band: None,
        })
    }

    pub(crate) fn backend(&mut self) -> &mut B {
        self.manager.backend_mut()
    }

    pub(crate) fn obey(&mut self, order: Order) {
        match order {
            Order::Play(shot) => self.play(shot),
            Order::Cancel(cue) => {
                // The newest, since the tail of an earlier match may have used the same id.
                if let Some(index) = self.playing.iter().rposition(|(own, _)| *own == Some(cue)) {
                    self.playing.remove(index).1.stop(CANCEL);
                }
            }
            Order::StopEffects => {
                self.playing.drain(..).for_each(|(_, mut sound)| sound.stop(SLIDE))
            }
            Order::Music(track) => {
                self.track = track;
                self.start_band();
            }
            Order::Volumes(volumes) => {
                self.manager.main_track().set_volume(decibels(volumes.master), SLIDE);
                self.effects.set_volume(decibels(volumes.effects), SLIDE);
                self.music.set_volume(decibels(volumes.music), SLIDE);
            }
            Order::Muffle(muffled) => {
                self.muffle.set_mix(if muffled { Mix::WET } else { Mix::DRY }, SLIDE)
            }
            Order::Load(sounds) => {
                let old = std::mem::replace(&mut self.sounds, *sounds);
                if self.chosen_track(&old) != self.chosen_track(&self.sounds) {
                    self.start_band();
                }
                if old.effects() != self.sounds.effects() {
                    self.bank = Bank::new(self.sounds.effects());
                }
            }
        }
    }

    fn play(&mut self, shot: Shot) {
        let Some(sample) = self.bank.get(shot.effect, shot.weight) else { return };
        let mut sound = sample.variation(shot.seed).panning(shot.pan);
        if sample.catch_up && shot.frames_late > 0 {
            let missed = f64::from(shot.frames_late) / f64::from(FRAMES_PER_SECOND);
            if missed >= sound.duration().as_secs_f64() {
                return;
            }
            sound = sound.start_position(missed).fade_in_tween(CATCH_UP);
        }
        if let Some(band) = self.band.as_ref().filter(|_| sample.duck) {
            band.duck();
        }

        self.playing.retain(|(_, sound)| sound.state() != PlaybackState::Stopped);
        if self.playing.len() >= MAX_EFFECTS {
            self.playing.remove(0).1.stop(CANCEL);
        }
        // The track is full only if the device has stopped taking sound, and then none is missed.
        self.playing.extend(self.effects.play(sound).ok().map(|sound| (shot.cue, sound)));
    }

    fn start_band(&mut self) {
        if let Some(band) = self.band.take() {
            band.fade_out();
        }
        let track = self.chosen_track(&self.sounds).cloned();
        self.band = track.and_then(|track| self.music.play(Band::new(track)).ok());
    }

    fn chosen_track<'a>(&self, sounds: &'a Sounds) -> Option<&'a Arc<Track>> {
        sounds.track(self.track.as_deref()?).or_else(|| sounds.stand_in_track())
    }
}

/// Squaring a slider's position makes its travel sound even.
fn decibels(slider: f32) -> Decibels {
    if slider > 0.0 {
        Decibels((40.0 * slider.min(1.0).log10()).max(Decibels::SILENCE.0))
    } else {
        Decibels::SILENCE
    }
}

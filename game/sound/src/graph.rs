//! The audio graph: kira's tracks, what is playing on them, and the commands that change it.
//!
//! ```text
//! effects ─ reverb ───┐
//!                     ├─ limiter ─ master volume
//! music ─── low-pass ─┘
//! ```

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use hindsight_data::sound::{Sounds, Track};
use hindsight_data::{Files, Problems};
use hindsight_play::CueId;
use hindsight_sim::FRAMES_PER_SECOND;
use kira::backend::Backend;
use kira::effect::filter::{FilterBuilder, FilterHandle};
use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Mix, Tween};

use crate::bank::SampleBank;
use crate::command::{Command, PlayEffect};
use crate::limiter::Limiter;
use crate::reverb::Reverb;
use crate::sequencer::{Sequencer, SequencerHandle};
use crate::{BLOCK_FRAMES, Volumes};

/// Beyond this many effects at once, the oldest is stopped.
const MAX_EFFECTS: usize = 32;
/// Stops an effect as fast as it can without a click.
const CANCEL_FADE: Tween = linear_tween(10);
/// Starts an effect partway through without a click.
const CATCH_UP_FADE: Tween = linear_tween(5);
/// Smooths a change of volume or muffling, and stopping every effect.
const CONTROL_FADE: Tween = linear_tween(80);
/// The cutoff of the low-pass filter that muffles the music.
const MUFFLED_HZ: f64 = 650.0;

const fn linear_tween(ms: u64) -> Tween {
    Tween {
        start_time: kira::StartTime::Immediate,
        duration: Duration::from_millis(ms),
        easing: kira::Easing::Linear,
    }
}

struct PlayingEffect {
    cue: Option<CueId>,
    handle: StaticSoundHandle,
}

pub(crate) struct AudioGraph<B: Backend> {
    manager: AudioManager<B>,
    effects_bus: TrackHandle,
    music_bus: TrackHandle,
    low_pass: FilterHandle,
    sounds: Sounds,
    bank: SampleBank,
    /// Oldest first.
    playing: Vec<PlayingEffect>,
    /// The id of the track that the game asked for, which may not exist.
    track_id: Option<String>,
    sequencer: Option<Arc<SequencerHandle>>,
}

impl<B: Backend<Settings: Default>> AudioGraph<B> {
    pub(crate) fn new(volumes: Volumes) -> Result<Self, B::Error> {
        let main_track_builder = MainTrackBuilder::new()
            .volume(slider_decibels(volumes.master))
            .with_built_effect(Box::new(Limiter::new()));
        let settings = AudioManagerSettings {
            main_track_builder,
            internal_buffer_size: BLOCK_FRAMES,
            ..Default::default()
        };
        let mut manager = AudioManager::new(settings)?;

        let effects = TrackBuilder::new()
            .volume(slider_decibels(volumes.effects))
            .with_built_effect(Box::new(Reverb::for_effects()));
        let mut music = TrackBuilder::new().volume(slider_decibels(volumes.music));
        let low_pass = music.add_effect(FilterBuilder::new().cutoff(MUFFLED_HZ).mix(Mix::DRY));
        let [effects_bus, music_bus] = [effects, music].map(|track| {
            manager.add_sub_track(track).expect("a new manager has room for two tracks")
        });
        Ok(Self {
            manager,
            effects_bus,
            music_bus,
            low_pass,
            sounds: Sounds::default(),
            bank: SampleBank::default(),
            playing: Vec::new(),
            track_id: None,
            sequencer: None,
        })
    }

    pub(crate) fn backend(&mut self) -> &mut B {
        self.manager.backend_mut()
    }

    /// Anything that the player should be told goes to `notices`.
    pub(crate) fn execute(&mut self, command: Command, notices: &Sender<String>) {
        match command {
            Command::Play(request) => self.play(request),
            Command::Cancel(cue) => self.cancel(cue),
            Command::StopEffects => {
                for mut effect in self.playing.drain(..) {
                    effect.handle.stop(CONTROL_FADE);
                }
            }
            Command::SetMusic(track_id) => {
                self.track_id = track_id;
                self.restart_music();
            }
            Command::SetVolumes(volumes) => {
                self.manager.main_track().set_volume(slider_decibels(volumes.master), CONTROL_FADE);
                self.effects_bus.set_volume(slider_decibels(volumes.effects), CONTROL_FADE);
                self.music_bus.set_volume(slider_decibels(volumes.music), CONTROL_FADE);
            }
            Command::SetMuffled(muffled) => {
                self.low_pass.set_mix(if muffled { Mix::WET } else { Mix::DRY }, CONTROL_FADE);
            }
            Command::Load(files) => self.load(&files, notices),
        }
    }

    fn play(&mut self, request: PlayEffect) {
        let Some(sample) = self.bank.get(request.effect, request.weight) else { return };
        let mut sound = sample.variation(request.seed).panning(request.pan);
        if sample.catch_up && request.frames_late > 0 {
            let missed = f64::from(request.frames_late) / f64::from(FRAMES_PER_SECOND);
            if missed >= sound.duration().as_secs_f64() {
                return;
            }
            sound = sound.start_position(missed).fade_in_tween(CATCH_UP_FADE);
        }
        if sample.duck
            && let Some(sequencer) = &self.sequencer
        {
            sequencer.duck();
        }

        self.playing.retain(|effect| effect.handle.state() != PlaybackState::Stopped);
        if self.playing.len() >= MAX_EFFECTS {
            self.playing.remove(0).handle.stop(CANCEL_FADE);
        }
        // This fails only if the device has stopped taking sound, and then nobody misses the effect.
        if let Ok(handle) = self.effects_bus.play(sound) {
            self.playing.push(PlayingEffect { cue: request.cue, handle });
        }
    }

    fn cancel(&mut self, cue: CueId) {
        // Search from the newest, since a sound from an earlier match may have the same id.
        if let Some(index) = self.playing.iter().rposition(|effect| effect.cue == Some(cue)) {
            self.playing.remove(index).handle.stop(CANCEL_FADE);
        }
    }

    /// Replaces the sounds, and restarts or synthesises only what has changed.
    fn load(&mut self, files: &Files, notices: &Sender<String>) {
        let mut problems = Problems::default();
        let sounds = Sounds::load(files, &mut problems);
        if !problems.is_empty() {
            _ = notices.send(format!("Some sounds cannot play: {}.", problems.summary()));
        }
        let music_changed = self.chosen_track(&sounds) != self.chosen_track(&self.sounds);
        let effects_changed = sounds.effects() != self.sounds.effects();
        self.sounds = sounds;
        if music_changed {
            self.restart_music();
        }
        if effects_changed {
            self.bank = SampleBank::new(self.sounds.effects());
        }
    }

    fn restart_music(&mut self) {
        if let Some(sequencer) = self.sequencer.take() {
            sequencer.fade_out();
        }
        if let Some(track) = self.chosen_track(&self.sounds).cloned() {
            self.sequencer = self.music_bus.play(Sequencer::new(track)).ok();
        }
    }

    /// The track that the game asked for, or a fallback if `sounds` has none with that id.
    fn chosen_track<'a>(&self, sounds: &'a Sounds) -> Option<&'a Arc<Track>> {
        let id = self.track_id.as_deref()?;
        sounds.track(id).or_else(|| sounds.fallback_track())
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

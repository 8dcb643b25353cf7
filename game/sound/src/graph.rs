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
use hindsight_sim::{FRAMES_PER_SECOND, Side};
use kira::backend::Backend;
use kira::effect::filter::{FilterBuilder, FilterHandle};
use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Mix, Tween};

use crate::bank::{Sample, SampleBank};
use crate::command::{Cause, Command, PlayEffect, Playback, Speak};
use crate::fighters::{Fighters, Synthesis};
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
    cause: Option<Cause>,
    /// The fighter whose cry it is, if it is one.
    speaker: Option<Side>,
    handle: StaticSoundHandle,
}

pub(crate) struct AudioGraph<B: Backend> {
    manager: AudioManager<B>,
    effects_bus: TrackHandle,
    music_bus: TrackHandle,
    low_pass: FilterHandle,
    /// Takes anything that the player should be told.
    notices: Sender<String>,
    sounds: Arc<Sounds>,
    bank: SampleBank,
    fighters: Fighters,
    /// Oldest first.
    playing: Vec<PlayingEffect>,
    /// The id of the track that the game asked for, which may not exist.
    track_id: Option<String>,
    is_last_round: bool,
    sequencer: Option<Arc<SequencerHandle>>,
}

impl<B: Backend<Settings: Default>> AudioGraph<B> {
    pub(crate) fn new(
        volumes: Volumes,
        synthesis: Synthesis,
        notices: Sender<String>,
    ) -> Result<Self, B::Error> {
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
            fighters: Fighters::new(synthesis, notices.clone()),
            notices,
            sounds: Arc::default(),
            bank: SampleBank::default(),
            playing: Vec::new(),
            track_id: None,
            is_last_round: false,
            sequencer: None,
        })
    }

    pub(crate) fn backend(&mut self) -> &mut B {
        self.manager.backend_mut()
    }

    pub(crate) fn execute(&mut self, command: Command) {
        match command {
            Command::Play(request) => self.play(request),
            Command::Speak(request) => self.speak(request),
            Command::Cancel(cause) => {
                self.fighters.cancel(cause);
                self.stop(|effect| effect.cause == Some(cause), CANCEL_FADE);
            }
            Command::StopEffects => {
                self.fighters.forget_cries();
                self.stop(|_| true, CONTROL_FADE);
            }
            Command::SetFighters(fighters) => self.fighters.set_in_play(fighters),
            Command::SetMusic(track_id) => {
                self.track_id = track_id;
                self.is_last_round = false;
                self.restart_music();
            }
            Command::SetLastRound(is_last_round) => {
                let before = self.chosen_track(&self.sounds).cloned();
                self.is_last_round = is_last_round;
                if self.chosen_track(&self.sounds) != before.as_ref() {
                    self.restart_music();
                }
            }
            Command::SetVolumes(volumes) => {
                self.manager.main_track().set_volume(slider_decibels(volumes.master), CONTROL_FADE);
                self.effects_bus.set_volume(slider_decibels(volumes.effects), CONTROL_FADE);
                self.music_bus.set_volume(slider_decibels(volumes.music), CONTROL_FADE);
            }
            Command::SetMuffled(muffled) => {
                self.low_pass.set_mix(if muffled { Mix::WET } else { Mix::DRY }, CONTROL_FADE);
            }
            Command::Load(files) => self.load(files),
        }
    }

    fn play(&mut self, request: PlayEffect) {
        let shared = || self.bank.get(request.effect?, request.weight);
        if let Some(sample) = self.fighters.sample(&request).or_else(shared).cloned() {
            self.start(&sample, request.playback, None);
        }
    }

    fn speak(&mut self, request: Speak) {
        let Some(sample) = self.fighters.cry(&request).cloned() else { return };
        // A fighter has one mouth.
        self.stop(|effect| effect.speaker == Some(request.side), CANCEL_FADE);
        self.start(&sample, request.playback, Some(request.side));
    }

    fn start(&mut self, sample: &Sample, playback: Playback, speaker: Option<Side>) {
        let mut sound = sample.variation(playback.seed).panning(playback.pan);
        if sample.catch_up && playback.frames_late > 0 {
            let missed = f64::from(playback.frames_late) / f64::from(FRAMES_PER_SECOND);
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
            self.playing.push(PlayingEffect { cause: playback.cause, speaker, handle });
        }
    }

    fn stop(&mut self, is_chosen: impl Fn(&PlayingEffect) -> bool, fade: Tween) {
        for mut effect in self.playing.extract_if(.., |effect| is_chosen(effect)) {
            effect.handle.stop(fade);
        }
    }

    /// Replaces the sounds, and restarts or synthesises only what has changed.
    fn load(&mut self, files: Files) {
        let mut problems = Problems::default();
        let sounds = Sounds::load(&files, &mut problems);
        if !problems.is_empty() {
            _ = self.notices.send(format!("Some sounds cannot play: {}.", problems.summary()));
        }
        let music_changed = self.chosen_track(&sounds) != self.chosen_track(&self.sounds);
        let effects_changed = sounds.effects() != self.sounds.effects();
        self.sounds = Arc::new(sounds);
        self.fighters.set_files(files, self.sounds.clone());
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
        let track = sounds.track(id).or_else(|| sounds.fallback_track())?;
        Some(track.last_round.as_ref().filter(|_| self.is_last_round).unwrap_or(track))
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

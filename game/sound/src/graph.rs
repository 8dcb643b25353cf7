//! The audio graph: what is playing on the buses, and the commands that change it.
//!
//! It outlives any device. Between two, it has no buses, and only keeps track of what should play.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use hindsight_data::sound::{Sounds, Track};
use hindsight_data::{Files, Problems};
use hindsight_sim::{FRAMES_PER_SECOND, Side};
use kira::backend::Renderer;

use crate::Volumes;
use crate::bank::{Sample, SampleBank};
use crate::buses::{Buses, CONTROL_FADE};
use crate::command::{Cause, Command, PlayEffect, Playback, Speak};
use crate::fighters::{Fighters, Synthesis};
use crate::sampler::SamplerHandle;
use crate::sequencer::{Sequencer, SequencerHandle};

/// Beyond this many effects at once, the oldest is stopped.
const MAX_EFFECTS: usize = 32;
/// Stops an effect as fast as it can without a click.
const CANCEL_FADE: Duration = Duration::from_millis(10);

struct PlayingEffect {
    cause: Option<Cause>,
    /// The fighter whose cry it is, if it is one.
    speaker: Option<Side>,
    handle: Arc<SamplerHandle>,
}

pub(crate) struct AudioGraph {
    buses: Option<Buses>,
    volumes: Volumes,
    is_muffled: bool,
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
    /// With no buses, this is the one that last played, and says where the music had got to.
    sequencer: Option<Arc<SequencerHandle>>,
}

impl AudioGraph {
    pub(crate) fn new(volumes: Volumes, synthesis: Synthesis, notices: Sender<String>) -> Self {
        Self {
            buses: None,
            volumes,
            is_muffled: false,
            fighters: Fighters::new(synthesis, notices.clone()),
            notices,
            sounds: Arc::default(),
            bank: SampleBank::default(),
            playing: Vec::new(),
            track_id: None,
            is_last_round: false,
            sequencer: None,
        }
    }

    /// Makes new buses and returns their renderer. The music goes on from where it stopped.
    pub(crate) fn connect(&mut self, sample_rate: u32) -> Renderer {
        let (buses, renderer) = Buses::new(sample_rate, self.volumes, self.is_muffled);
        self.buses = Some(buses);
        self.start_music(self.sequencer.as_ref().map_or(0.0, |sequencer| sequencer.position()));
        renderer
    }

    pub(crate) fn disconnect(&mut self) {
        self.buses = None;
        self.playing.clear();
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
                self.volumes = volumes;
                if let Some(buses) = &mut self.buses {
                    buses.set_volumes(volumes);
                }
            }
            Command::SetMuffled(is_muffled) => {
                self.is_muffled = is_muffled;
                if let Some(buses) = &mut self.buses {
                    buses.set_muffled(is_muffled);
                }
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
        let Some(buses) = &mut self.buses else { return };
        let mut sound = sample.variation(playback.seed);
        sound.pan(playback.pan);
        if sample.catch_up && playback.frames_late > 0 {
            sound.skip(f64::from(playback.frames_late) / f64::from(FRAMES_PER_SECOND));
            if sound.is_at_end() {
                return;
            }
        }
        if sample.duck
            && let Some(sequencer) = &self.sequencer
        {
            sequencer.duck();
        }

        self.playing.retain(|effect| !effect.handle.is_finished());
        if self.playing.len() >= MAX_EFFECTS {
            self.playing.remove(0).handle.stop(CANCEL_FADE);
        }
        // This fails only if the device has stopped taking sound, and then nobody misses the effect.
        if let Ok(handle) = buses.effects.play(sound) {
            self.playing.push(PlayingEffect { cause: playback.cause, speaker, handle });
        }
    }

    fn stop(&mut self, is_chosen: impl Fn(&PlayingEffect) -> bool, fade: Duration) {
        for effect in self.playing.extract_if(.., |effect| is_chosen(effect)) {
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
        self.start_music(0.0);
    }

    fn start_music(&mut self, from_seconds: f64) {
        if let Some(track) = self.chosen_track(&self.sounds).cloned()
            && let Some(buses) = &mut self.buses
        {
            self.sequencer = buses.music.play(Sequencer::new(track, from_seconds)).ok();
        }
    }

    /// The track that the game asked for, or a fallback if `sounds` has none with that id.
    fn chosen_track<'a>(&self, sounds: &'a Sounds) -> Option<&'a Arc<Track>> {
        let id = self.track_id.as_deref()?;
        let track = sounds.track(id).or_else(|| sounds.fallback_track())?;
        Some(track.last_round.as_ref().filter(|_| self.is_last_round).unwrap_or(track))
    }
}

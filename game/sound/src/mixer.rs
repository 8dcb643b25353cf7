//! The game's end of the sound system. Each call sends a command to the audio graph and returns at once.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use hindsight_data::Files;
use hindsight_data::sound::EffectId;
use hindsight_play::{Cue, RenderFrame};
use hindsight_sim::data::{FighterData, MatchData, Weight};
use hindsight_sim::{EventKind, Frame, Round, RoundPhase, Side};

use crate::command::{Command, PlayEffect, Speak};
use crate::confirmed::Snapshot;
use crate::move_starts::MoveStarts;
use crate::queue::{self, CommandReceiver, CommandSender};
use crate::{OfflineRenderer, Volumes, cues, device};

/// The sounds of the menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuSound {
    /// The focus or a value moved.
    Move,
    /// Something was chosen.
    Accept,
    /// A screen was left.
    Back,
    /// Something was refused.
    Error,
}

/// Plays effects and music. Dropping it closes the device.
pub struct Mixer {
    commands: CommandSender,
    notices: Receiver<String>,
    // What was last asked for, so that a screen may ask again on every frame.
    track: Option<String>,
    is_last_round: bool,
    fighters: Option<[Arc<FighterData>; 2]>,
    volumes: Volumes,
    muffled: bool,
    is_mirrored: bool,
    /// The frame of the last cue, if it was a K.O.
    last_ko: Option<Frame>,
    last_confirmed: Option<Snapshot>,
    move_starts: MoveStarts,
}

impl Mixer {
    /// Plays through the system's default device, which opens in the background. While there is
    /// none it is silent, and keeps looking for one.
    pub fn open(files: &Files, volumes: Volumes) -> Mixer {
        let (mut mixer, commands, notices) = Mixer::with_channels(volumes);
        mixer.reload(files);
        let spawn_notices = notices.clone();
        let thread = std::thread::Builder::new().name("sound".into());
        if let Err(error) = thread.spawn(move || device::serve(volumes, &commands, notices)) {
            _ = spawn_notices
                .send(format!("There is no sound, because its thread could not start ({error})."));
        }
        mixer
    }

    /// Plays into memory, as far and as fast as the [`OfflineRenderer`] is asked to render.
    pub fn offline(files: &Files, volumes: Volumes) -> (Mixer, OfflineRenderer) {
        let (mut mixer, commands, notices) = Mixer::with_channels(volumes);
        mixer.reload(files);
        (mixer, OfflineRenderer::new(volumes, commands, notices))
    }

    /// Plays nothing, and costs nothing.
    pub fn silent() -> Mixer {
        Mixer::with_channels(Volumes::default()).0
    }

    /// A mixer, and the ends of its two channels that the audio graph takes.
    fn with_channels(volumes: Volumes) -> (Mixer, CommandReceiver, Sender<String>) {
        let (commands, command_receiver) = queue::new();
        let (notice_sender, notices) = mpsc::channel();
        let mixer = Mixer {
            commands,
            notices,
            track: None,
            is_last_round: false,
            fighters: None,
            volumes,
            muffled: false,
            is_mirrored: false,
            last_ko: None,
            last_confirmed: None,
            move_starts: MoveStarts::default(),
        };
        (mixer, command_receiver, notice_sender)
    }

    /// Plays all that one drawn frame of a match brings: its cues, the moves that have started, and
    /// what has changed in its confirmed scene, such as a stock gained. `camera_x` is the middle of
    /// the screen, in world units.
    pub fn follow(&mut self, data: &MatchData, frame: &RenderFrame, cues: &[Cue], camera_x: f32) {
        let confirmed = &frame.confirmed;
        self.set_fighters(&data.fighters);
        self.follow_round(data, &confirmed.round);
        for command in self.move_starts.follow(data, frame, camera_x) {
            self.send(command);
        }
        for cue in cues {
            self.play_cue(cue, Some(data), camera_x);
        }
        let now = Snapshot::of(data, confirmed);
        if let Some(before) = self.last_confirmed.replace(now) {
            for effect in now.effects_since(before, confirmed, camera_x) {
                self.send(Command::Play(effect));
            }
        }
    }

    /// Swaps left and right in the effects that start from now on, for a match that is drawn mirrored.
    pub fn set_mirrored(&mut self, is_mirrored: bool) {
        self.is_mirrored = is_mirrored;
    }

    fn set_fighters(&mut self, fighters: &[Arc<FighterData>; 2]) {
        let is_known = self.fighters.as_ref().is_some_and(|known| {
            Side::BOTH.into_iter().all(|side| Arc::ptr_eq(&known[side], &fighters[side]))
        });
        if !is_known {
            self.send(Command::SetFighters(fighters.clone()));
            self.fighters = Some(fighters.clone());
        }
    }

    /// The last round's music starts as that round is announced, and lasts until the next match.
    fn follow_round(&mut self, data: &MatchData, round: &Round) {
        // After these phases the score includes this round.
        if !matches!(round.phase, RoundPhase::Intro | RoundPhase::Fight) {
            return;
        }
        let rounds = data.options.rounds;
        let is_last = rounds > 1 && round.wins == [rounds - 1; 2];
        if is_last != self.is_last_round {
            self.send(Command::SetLastRound(is_last));
            self.is_last_round = is_last;
        }
    }

    /// Starts or cancels the shared sound of one event. Unlike [`Mixer::follow`], it plays none of
    /// the fighters' own, and cannot tell the attack of a burst or a push block from any other.
    pub fn cue(&mut self, cue: &Cue, camera_x: f32) {
        self.play_cue(cue, None, camera_x);
    }

    fn play_cue(&mut self, cue: &Cue, data: Option<&MatchData>, camera_x: f32) {
        // A double K.O. is two events in a row. Both fighters cry out, but it is announced once.
        let mut is_announced = false;
        if let Cue::Start { event, .. } = cue {
            let ko = (event.kind == EventKind::Ko).then_some(event.frame);
            is_announced = ko.is_some() && ko == self.last_ko;
            self.last_ko = ko;
        }
        for command in cues::commands(cue, data, camera_x) {
            if !(is_announced && matches!(command, Command::Play(_))) {
                self.send(command);
            }
        }
    }

    /// Plays a menu's sound.
    pub fn menu(&mut self, sound: MenuSound) {
        let effect = match sound {
            MenuSound::Move => EffectId::MenuMove,
            MenuSound::Accept => EffectId::MenuAccept,
            MenuSound::Back => EffectId::MenuBack,
            MenuSound::Error => EffectId::MenuError,
        };
        self.effect(effect, Weight::Medium);
    }

    /// Plays any effect, in the centre.
    pub fn effect(&mut self, effect: EffectId, weight: Weight) {
        self.send(Command::Play(PlayEffect::shared(effect, weight)));
    }

    /// Fades out the effects that are playing, as on leaving a match or seeking in a replay.
    pub fn stop_effects(&mut self) {
        self.last_confirmed = None;
        self.move_starts.clear();
        self.send(Command::StopEffects);
    }

    /// Changes to the track with this id, or to none. The track that is already playing plays on.
    pub fn music(&mut self, track: Option<&str>) {
        if track != self.track.as_deref() {
            self.send(Command::SetMusic(track.map(str::to_owned)));
            self.track = track.map(str::to_owned);
            self.is_last_round = false;
        }
    }

    /// Dulls the music, as behind a pause menu.
    pub fn set_muffled(&mut self, muffled: bool) {
        if muffled != self.muffled {
            self.send(Command::SetMuffled(muffled));
            self.muffled = muffled;
        }
    }

    /// Fades to new volumes.
    pub fn set_volumes(&mut self, volumes: Volumes) {
        if volumes != self.volumes {
            self.send(Command::SetVolumes(volumes));
            self.volumes = volumes;
        }
    }

    /// Reads the sound files again. The music starts over only if it has changed.
    pub fn reload(&mut self, files: &Files) {
        self.send(Command::Load(files.clone()));
    }

    /// A sentence for the player about a broken file, or a device that has gone or come. Each is given once.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notices.try_recv().ok()
    }

    fn send(&self, mut command: Command) {
        if let Command::Play(PlayEffect { playback, .. }) | Command::Speak(Speak { playback, .. }) =
            &mut command
            && self.is_mirrored
        {
            playback.pan = -playback.pan;
        }
        self.commands.send(command);
    }
}

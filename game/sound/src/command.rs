//! The messages that the game's thread sends to the audio graph.

use std::sync::Arc;

use hindsight_data::Files;
use hindsight_data::sound::EffectId;
use hindsight_play::CueId;
use hindsight_sim::data::{FighterData, MoveId, Weight};
use hindsight_sim::{Frame, Side};

use crate::Volumes;

pub(crate) enum Command {
    Play(PlayEffect),
    Speak(Speak),
    /// Fades out every effect and cry that has this cause.
    Cancel(Cause),
    StopEffects,
    /// Says who is on each side, so that their own sounds can be synthesised.
    SetFighters([Arc<FighterData>; 2]),
    /// Changes to the track with this id, or to silence.
    SetMusic(Option<String>),
    /// Changes to the track's music for the last round, if it has any, or back.
    SetLastRound(bool),
    SetVolumes(Volumes),
    SetMuffled(bool),
    /// Parses the shared sound files and synthesises their effects. This is the only slow command.
    Load(Files),
}

impl Command {
    /// Such a command is worthless if it comes late, and can be dropped with no lasting harm.
    pub(crate) fn starts_effect(&self) -> bool {
        matches!(self, Command::Play(_) | Command::Speak(_))
    }
}

/// Something that made a sound, and that a rollback can take back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Cue(CueId),
    /// The start of a move, which has no event. Starts are numbered as they are heard.
    MoveStart(u32),
}

/// The point in a move at which it may have a sound of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Moment {
    Start,
    Swing,
    Fire,
    Blast,
    /// Which of the move's hits has landed, from 0.
    Hit(u8),
}

/// Which effect to play once, and how.
#[derive(Clone, Copy)]
pub(crate) struct PlayEffect {
    /// With none, only a move's own sound plays.
    pub effect: Option<EffectId>,
    /// The fighter whose own recipe replaces the shared one.
    pub owner: Option<Side>,
    /// The owner's move whose own sound replaces both.
    pub moment: Option<(MoveId, Moment)>,
    pub weight: Weight,
    pub playback: Playback,
}

impl PlayEffect {
    /// A shared effect, in the centre.
    pub(crate) fn shared(effect: EffectId, weight: Weight) -> PlayEffect {
        let playback = Playback::default();
        PlayEffect { effect: Some(effect), owner: None, moment: None, weight, playback }
    }
}

/// How to play a sample.
#[derive(Clone, Copy, Default)]
pub(crate) struct Playback {
    /// What [`Command::Cancel`] can stop it by. Menu sounds have none.
    pub cause: Option<Cause>,
    /// Picks the variation.
    pub seed: u64,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
    /// How many of the match's frames ago it should have started.
    pub frames_late: u32,
}

/// A chance for a fighter to cry out.
#[derive(Clone, Copy)]
pub(crate) struct Speak {
    pub side: Side,
    pub occasion: Occasion,
    /// The match's frame, by which cries are kept apart.
    pub frame: Frame,
    pub playback: Playback,
}

/// Why a fighter might cry out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    /// This move has started.
    Start(MoveId),
    /// This move has swung or fired.
    Attack(MoveId),
    /// A blow of medium weight has landed on the fighter.
    Hurt,
    /// A heavy blow, a counter hit or a throw has.
    BadlyHurt,
    Ko,
    Win,
}

//! The messages that the game's thread sends to the audio graph.

use hindsight_data::Files;
use hindsight_data::sound::EffectId;
use hindsight_play::CueId;
use hindsight_sim::data::Weight;

use crate::Volumes;

pub(crate) enum Command {
    Play(PlayEffect),
    Cancel(CueId),
    StopEffects,
    /// Changes to the track with this id, or to silence.
    SetMusic(Option<String>),
    SetVolumes(Volumes),
    SetMuffled(bool),
    /// Parses the sound files and synthesises their effects. This is the only slow command.
    Load(Files),
}

/// Which effect to play once, and how.
#[derive(Clone, Copy)]
pub(crate) struct PlayEffect {
    pub effect: EffectId,
    pub weight: Weight,
    /// The id by which [`Command::Cancel`] can stop it. Menu sounds have none.
    pub cue: Option<CueId>,
    /// Picks the variation.
    pub seed: u64,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
    /// How many of the match's frames ago it should have started.
    pub frames_late: u32,
}

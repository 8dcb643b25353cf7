//! What a player can set in training.

use hindsight_play::{Level, Skill};
use hindsight_sim::Input;

/// How many recordings the dummy keeps.
pub const RECORDING_SLOTS: usize = 4;

/// What the dummy does when nothing is happening to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DummyMode {
    /// Stands.
    #[default]
    Stand,
    /// Crouches.
    Crouch,
    /// Jumps straight up, again and again.
    Jump,
    /// Plays the chosen recording, again and again.
    Recording,
    /// Plays any of its recordings, at random.
    AnyRecording,
    /// Fights as the CPU does.
    Cpu(Level),
}

impl DummyMode {
    /// What the dummy holds in this mode, between recordings and reversals.
    pub(super) fn held(self) -> Input {
        match self {
            DummyMode::Crouch => Input::DOWN,
            DummyMode::Jump => Input::UP,
            _ => Input::NEUTRAL,
        }
    }
}

/// When the dummy blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blocking {
    /// Never.
    #[default]
    Never,
    /// Every attack that can be blocked.
    All,
    /// Once it has been hit, which shows whether a combo is true.
    AfterFirstHit,
    /// Half of the strings, to practise hit confirms.
    Random,
}

/// The settings of a training session.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrainingSettings {
    /// What the dummy does.
    pub habit: DummyMode,
    /// With [`DummyMode::Cpu`], the dummy plays at this skill in place of that level.
    pub cpu_skill: Option<Skill>,
    /// When it blocks.
    pub blocking: Blocking,
    /// Whether it breaks throws.
    pub breaks_throws: bool,
    /// The id of the move that it does on the first frame after stun or wake-up.
    pub reversal: Option<String>,
    /// Which recording is made and played, below [`RECORDING_SLOTS`].
    pub slot: usize,
    /// Whether health, meter and gauges come back once both are free.
    pub refills: bool,
    /// Frames of input delay, as online.
    pub delay: u8,
    /// The game's speed, in percent.
    pub speed: u8,
}

impl TrainingSettings {
    /// The skill at which the dummy fights, if it does.
    pub fn dummy_skill(&self) -> Option<Skill> {
        let DummyMode::Cpu(level) = self.habit else { return None };
        Some(self.cpu_skill.unwrap_or(level.into()))
    }
}

impl Default for TrainingSettings {
    fn default() -> TrainingSettings {
        TrainingSettings {
            habit: DummyMode::Stand,
            cpu_skill: None,
            blocking: Blocking::Never,
            breaks_throws: false,
            reversal: None,
            slot: 0,
            refills: true,
            delay: 0,
            speed: 100,
        }
    }
}

//! What a player can set in training.

use std::collections::BTreeMap;

use hindsight_play::{Level, Skill};
use hindsight_sim::{Input, Side};
use serde::{Deserialize, Serialize};

use super::Reversals;
use super::setup::within;

/// How many recordings the dummy keeps.
pub const RECORDING_SLOTS: usize = 4;

/// What the dummy does when nothing is happening to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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

/// What the first hit of a combo on the dummy counts as, where it would have been a plain one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FirstHit {
    /// A plain hit, as in a match.
    #[default]
    Plain,
    /// A counter hit.
    Counter,
    /// A punish.
    Punish,
    /// A counter hit half of the time, to practise confirming one.
    Random,
}

/// How the dummy gets up from a knockdown that leaves it a choice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WakeUp {
    /// Where it fell, at the usual time.
    #[default]
    Normal,
    /// With the move of this id, such as a roll: see [`Training::wake_ups`](super::Training::wake_ups).
    Move(String),
    /// In any way that it has, the normal one included.
    Random,
}

/// Where on the stage a reset puts the fighters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Place {
    /// With the fighter on the left against the wall.
    LeftCorner,
    /// At mid-stage.
    #[default]
    Centre,
    /// With the fighter on the right against the wall.
    RightCorner,
}

impl Place {
    /// Who has their back to the wall, if the player is on the left.
    pub(super) fn cornered(self) -> Option<Side> {
        match self {
            Place::LeftCorner => Some(Side::P1),
            Place::Centre => None,
            Place::RightCorner => Some(Side::P2),
        }
    }
}

/// What a refill gives one fighter.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RefillLevels {
    /// Health, in percent.
    #[serde(deserialize_with = "within::<_, _, 1, 100>")]
    pub health_percent: u8,
    /// Meter, or `None` for a full one.
    pub meter: Option<i32>,
    /// Gauges, by id. One that is not here is refilled as [`Training::refill`](super::Training::refill) says.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub gauges: BTreeMap<String, u16>,
}

impl Default for RefillLevels {
    fn default() -> RefillLevels {
        RefillLevels { health_percent: 100, meter: None, gauges: BTreeMap::new() }
    }
}

/// The settings of a training session.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TrainingSettings {
    /// What the dummy does.
    #[serde(rename = "dummy")]
    pub habit: DummyMode,
    /// With [`DummyMode::Cpu`], the dummy plays at this skill in place of that level.
    pub cpu_skill: Option<Skill>,
    /// When it blocks.
    pub blocking: Blocking,
    /// How often it parries an attack that it could, in percent.
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub parry_percent: u8,
    /// Whether it breaks throws.
    pub breaks_throws: bool,
    /// With [`breaks_throws`](Self::breaks_throws), how many of them it breaks, in percent.
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub throw_break_percent: u8,
    /// How it gets up.
    pub wake_up: WakeUp,
    /// What the first hit on it counts as.
    pub first_hit: FirstHit,
    /// The id of the move that it does on the first frame after stun or wake-up, wherever
    /// [`reversals`](Self::reversals) has an empty list.
    pub reversal: Option<String>,
    /// What it may do after waking up, after a block and after a hit.
    pub reversals: Reversals,
    /// Which recording is made and played, below [`RECORDING_SLOTS`].
    #[serde(deserialize_with = "super::setup::slot")]
    pub slot: usize,
    /// Whether health, meter and gauges come back once both are at rest.
    pub refills: bool,
    /// What they come back to, for each side.
    pub levels: [RefillLevels; 2],
    /// Where [`Training::restart`](super::Training::restart) puts the fighters.
    pub place: Place,
    /// Whether that puts the player on the right.
    pub swaps_sides: bool,
    /// Frames of input delay, as online.
    #[serde(
        rename = "input_delay",
        deserialize_with = "within::<_, _, 0, { TrainingSettings::MAX_DELAY as u16 }>"
    )]
    pub delay: u8,
    /// The round trip of a simulated connection to the dummy, in milliseconds. What the input delay
    /// does not cover of it is predicted, and rolled back.
    #[serde(deserialize_with = "within::<_, _, 0, { TrainingSettings::MAX_PING_MS }>")]
    pub ping_ms: u16,
    /// Each of the dummy's inputs takes up to this much longer to arrive, in milliseconds.
    #[serde(deserialize_with = "within::<_, _, 0, { TrainingSettings::MAX_JITTER_MS }>")]
    pub jitter_ms: u16,
    /// The game's speed, in percent.
    #[serde(deserialize_with = "within::<_, _, 1, 100>")]
    pub speed: u8,
}

impl TrainingSettings {
    /// The longest input delay that can be stored, in frames.
    pub const MAX_DELAY: u8 = 10;
    /// The longest simulated round trip: the far side of the world.
    pub const MAX_PING_MS: u16 = 300;
    /// The most simulated jitter: bad Wi-Fi.
    pub const MAX_JITTER_MS: u16 = 60;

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
            parry_percent: 0,
            breaks_throws: false,
            throw_break_percent: 100,
            wake_up: WakeUp::Normal,
            first_hit: FirstHit::Plain,
            reversal: None,
            reversals: Reversals::default(),
            slot: 0,
            refills: true,
            levels: Default::default(),
            place: Place::Centre,
            swaps_sides: false,
            delay: 0,
            ping_ms: 0,
            jitter_ms: 0,
            speed: 100,
        }
    }
}

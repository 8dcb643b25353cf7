//! The numbers that apply to every fighter, and the options of one match.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{Fx, Vec2};

/// What the players choose for one match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// Rounds needed to win, from 1 to [`Options::MAX_ROUNDS`].
    pub rounds: u8,
    /// The length of a round in seconds, from 1 to [`Options::MAX_ROUND_SECONDS`].
    pub round_seconds: u16,
    /// Whether a direction + S gives a special without its motion.
    pub shortcuts: bool,
    /// Training: the clock stands still and nobody is knocked out.
    pub practice: bool,
}

impl Options {
    /// The most rounds that a match can need.
    pub const MAX_ROUNDS: u8 = 9;
    /// The longest round.
    pub const MAX_ROUND_SECONDS: u16 = 3600;
    /// The values that [`Options::rounds`] may have.
    pub const ROUNDS: RangeInclusive<u8> = 1..=Options::MAX_ROUNDS;
    /// The values that [`Options::round_seconds`] may have.
    pub const ROUND_SECONDS: RangeInclusive<u16> = 1..=Options::MAX_ROUND_SECONDS;

    /// Whether a match with these options is within the limits, and can end.
    pub fn is_playable(&self) -> bool {
        Options::ROUNDS.contains(&self.rounds)
            && Options::ROUND_SECONDS.contains(&self.round_seconds)
            && !self.practice
    }
}

/// The contents of `rules.toml`, which documents each number.
#[derive(Clone, Debug, Serialize)]
pub struct Rules {
    /// The options of a match in which the players change nothing.
    pub options: Options,
    /// Walls and distances.
    pub stage: StageRules,
    /// How inputs are read.
    pub input: InputRules,
    /// Damage and scaling.
    pub combo: ComboRules,
    /// Reactions to being hit.
    pub stun: StunRules,
    /// Throws and their breaks.
    pub throw: ThrowRules,
    /// The super meter.
    pub meter: MeterRules,
    /// The timing of a round's start and end.
    pub round: RoundRules,
}

/// Walls and distances.
#[derive(Clone, Debug, Serialize)]
pub struct StageRules {
    /// From mid-stage to each wall.
    pub wall: Fx,
    /// How near a fighter's origin comes to a wall. It is the same for every fighter, so that a
    /// narrow one cannot fit behind a wide one.
    pub wall_gap: Fx,
    /// A fighter this near to the end of the stage is cornered, and cannot be crossed.
    pub corner: Fx,
    /// Between the origins when a round starts.
    pub start_distance: Fx,
    /// The furthest that the origins can be apart.
    pub max_distance: Fx,
}

impl StageRules {
    /// The furthest that an origin can be from mid-stage.
    pub fn limit(&self) -> Fx {
        self.wall - self.wall_gap
    }
}

/// How inputs are read.
#[derive(Clone, Debug, Serialize)]
pub struct InputRules {
    /// For how many frames a press is buffered, until the fighter can act on it.
    pub buffer: u8,
    /// How long a step of a motion may take.
    pub motion_step: u8,
    /// How long a step of a dash may take.
    pub dash_step: u8,
    /// How long a direction is held to charge.
    pub charge: u8,
    /// How long a charge lasts once let go.
    pub charge_kept: u8,
    /// How many frames apart the two buttons of a throw may be pressed.
    pub throw_gap: u8,
}

/// Damage and scaling, in percent.
#[derive(Clone, Debug, Serialize)]
pub struct ComboRules {
    /// For the first, second, … move of a combo; the last applies to the rest. Never empty.
    pub scaling: Vec<u16>,
    /// For a counter hit.
    pub counter: u16,
    /// For a move done by its shortcut.
    pub shortcut: u16,
    /// For a blocked special or super.
    pub chip: u16,
    /// For a hit absorbed by armour.
    pub armor: u16,
}

/// Reactions to being hit.
#[derive(Clone, Debug, Serialize)]
pub struct StunRules {
    /// Extra stun from a counter hit.
    pub counter: u16,
    /// The fraction of the remaining pushback that is covered on each frame.
    pub slide: Fx,
    /// The gravity on a fighter who was hit into the air.
    pub gravity: Fx,
    /// The speed, away and up, of an airborne fighter after a hit that does not launch.
    pub air_hit: Vec2,
    /// The least speed, away and up, of a fighter who is knocked out.
    pub ko_launch: Vec2,
    /// Frames on the floor after a knockdown.
    pub knockdown: u16,
    /// Frames taken to get up.
    pub wake_up: u16,
}

/// Throws and their breaks.
#[derive(Clone, Debug, Serialize)]
pub struct ThrowRules {
    /// How long after being caught a throw can be broken.
    pub break_window: u16,
    /// How long both stagger after a break.
    pub break_stun: u16,
    /// How far a break pushes each.
    pub break_push: Fx,
    /// How long throws miss after stun or wake-up.
    pub immunity: u8,
}

/// The super meter.
#[derive(Clone, Debug, Serialize)]
pub struct MeterRules {
    /// A full meter.
    pub max: i32,
    /// The percentage of a hit's damage that the attacker gains.
    pub on_hit: u16,
    /// The same when it is blocked.
    pub on_block: u16,
    /// The percentage of the damage taken that the victim gains.
    pub on_hurt: u16,
    /// Gained by starting a special.
    pub on_special: i32,
}

/// The timing of a round's start and end.
#[derive(Clone, Debug, Serialize)]
pub struct RoundRules {
    /// From the round's announcement to the first frame of play.
    pub intro: u16,
    /// How long everything pauses on a K.O.
    pub ko_freeze: u16,
    /// How long the slow motion after it lasts.
    pub ko_slow: u16,
    /// In slow motion the fighters move once in this many frames.
    pub ko_slowdown: u16,
    /// The least time from the end of play to the result.
    pub settle: u16,
    /// How long the result is shown.
    pub result: u16,
}

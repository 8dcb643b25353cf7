//! What a step of a lesson may ask for, and the mistakes that it may have advice on.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::look::List;

/// One thing that the player must do.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Goal {
    /// What to do.
    #[serde(rename = "do")]
    pub kind: GoalKind,
    /// The ids of the player's moves that count. `fireball` stands for all its versions. Default: any.
    #[serde(default)]
    pub with: List<String, 0, 32>,
    /// Whether a special must be done by its motion, and not with the Special button.
    #[serde(default)]
    pub by_motion: bool,
}

/// What a goal asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GoalKind {
    /// Walk toward the opponent for a third of a second.
    WalkForward,
    /// Walk away for a third of a second.
    WalkBack,
    /// Crouch for a third of a second.
    Crouch,
    /// Dash, either way.
    Dash,
    /// Leave the floor in a jump.
    Jump,
    /// Land on the other side of the opponent.
    JumpOver,
    /// Start a move, whatever comes of it.
    Start,
    /// Hit the opponent.
    Hit,
    /// Hit with another move, before they recover from the last.
    Combo,
    /// From the floor, hit them in the air.
    AntiAir,
    /// Hit them as they attack.
    CounterHit,
    /// Hit them as they recover from a move.
    Punish,
    /// Throw them.
    Throw,
    /// Have an attack blocked.
    GetBlocked,
    /// Be hit. A step with this goal does not count a hit as a mistake.
    GetHit,
    /// Block an attack.
    Block,
    /// Break a throw.
    BreakThrow,
    /// Parry an attack.
    Parry,
}

/// Why a try failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MistakeKind {
    /// The player was hit, by an attack that any block stops.
    GotHit,
    /// The player was hit by an attack that must be blocked crouching.
    GotHitLow,
    /// The player was hit by an attack that must be blocked standing.
    GotHitHigh,
    /// The player was thrown.
    GotThrown,
    /// The player did a move that no goal asks for.
    WrongMove,
    /// The player pressed Special, where the goal asks for a motion.
    UsedShortcut,
    /// The player's attack touched nothing.
    Missed,
    /// The player's attack was blocked.
    Blocked,
    /// The player's attack hit, but not as the goal asks: it was no combo, anti-air or punish.
    WrongHit,
    /// In a timed step, the player pressed too soon.
    TooEarly,
    /// In a timed step, the player pressed too late.
    TooLate,
    /// Both fighters came to rest with goals still to reach.
    Unfinished,
    /// The player pressed far more buttons than the demonstration does.
    Mashed,
}

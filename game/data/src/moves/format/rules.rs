//! The keys that say when a move may start, what it turns into, and what else it does.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{GaugeAmount, GuardFile};
use crate::moves::timing::During;
use crate::moves::versioned::Versioned;
use crate::number::{Int, Length, Num, Pair};
use crate::schema::require_nothing;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct WhenFile {
    /// The gap between the push boxes is less than this.
    pub(crate) closer_than: Option<Length>,
    /// That gap is at least this.
    pub(crate) further_than: Option<Length>,
    /// The feet are at least this high.
    pub(crate) higher_than: Option<Length>,
    /// The fighter is no further than this from either end of the stage.
    pub(crate) wall_within: Option<Length>,
    /// Which way the fighter is moving, as in a forward jump.
    pub(crate) moving: Option<HeadingFile>,
    /// Health is at or under this percentage.
    pub(crate) health_at_most: Option<Int<1, 100>>,
    /// The least that gauges hold, by id.
    #[serde(default)]
    pub(crate) at_least: IndexMap<String, GaugeAmount>,
    /// The most that gauges hold, by id.
    #[serde(default)]
    pub(crate) at_most: IndexMap<String, GaugeAmount>,
    /// The projectile of one of these moves is out.
    pub(crate) projectile: Option<Vec<String>>,
}

impl WhenFile {
    pub(crate) fn is_empty(&self) -> bool {
        let distances = [self.closer_than, self.further_than, self.higher_than, self.wall_within];
        distances.iter().all(Option::is_none)
            && self.moving.is_none()
            && self.health_at_most.is_none()
            && self.at_least.is_empty()
            && self.at_most.is_empty()
            && self.projectile.is_none()
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct BranchFile {
    /// The move that starts, if its conditions hold and its cost is met.
    pub(crate) to: String,
    /// What must have happened. Default: nothing.
    pub(crate) on: Option<BranchOnFile>,
    /// The frames that it may replace. Default: any for contact, the startup for `release`, the first active one for `hold`. Otherwise it follows the last.
    pub(crate) during: Option<Versioned<During>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct EffectFile {
    /// It happens once, on the first of these frames on which `on` holds. Default: from the first active frame, or for a miss, from the recovery.
    pub(crate) at: Option<Versioned<During>>,
    /// How the move must have gone. Default: any way.
    pub(crate) on: Option<Vec<ContactFile>>,
    /// Adds to gauges, by id. A negative number takes away.
    #[serde(default)]
    pub(crate) gain: IndexMap<String, Int<-60_000, 60_000>>,
    /// Adds to the super meter.
    pub(crate) meter: Option<Versioned<Int<{ -100_000 }, 100_000>>>,
    /// Puts the fighter here: `[toward the opponent, up]`, from `origin`.
    pub(crate) teleport: Option<Versioned<Pair<Num<-1000, 1000>>>>,
    /// What `teleport` is measured from. Default `fighter`.
    pub(crate) origin: Option<OriginFile>,
    /// Turns the fighter to face the opponent.
    #[serde(default)]
    pub(crate) turn: bool,
    /// Fires this move's projectile.
    pub(crate) fire: Option<String>,
    /// Ends the fighter's projectiles from these moves, which sets off the `then` of each.
    pub(crate) detonate: Option<Vec<String>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = require_nothing)]
pub(crate) struct ParryFile {
    /// The frames on which it parries.
    pub(crate) during: Versioned<During>,
    /// The move that starts when it has. With none, the fighter is free.
    pub(crate) then: Option<String>,
    /// The kinds of attack that it parries. Default `["strike", "projectile"]`.
    pub(crate) against: Option<Vec<ParriedFile>>,
    /// It parries only attacks with one of these `guard`s. Default: all three.
    pub(crate) guards: Option<Vec<GuardFile>>,
    /// Whether it sends a projectile back.
    #[serde(default)]
    pub(crate) reflects: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ClassFile {
    Normal,
    Throw,
    Special,
    Super,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ContactFile {
    Hit,
    Block,
    Miss,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum StateFile {
    Neutral,
    Move,
    Dash,
    Blockstun,
    Hitstun,
    Knockdown,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum BranchOnFile {
    Hit,
    Block,
    Contact,
    Miss,
    Hold,
    Release,
    Landing,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum OriginFile {
    Fighter,
    Opponent,
    MoveStart,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ParriedFile {
    Strike,
    Projectile,
    Air,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum MechanicFile {
    Enhanced,
    Parry,
    PushBlock,
    Rewind,
    Burst,
    Roll,
    LateRise,
    PowerUp,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum HeadingFile {
    Forward,
    Back,
    Neither,
}

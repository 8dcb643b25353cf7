//! The tables that a match is played with. They never change during a step.
//!
//! [`MatchData`] is their root. Some tables are *closed*: other programs build them field by field,
//! so they cannot gain one. Each has an open table beside it for the rest.
//!
//! | closed | open | which adds |
//! |---|---|---|
//! | [`GameData`] | [`MatchData`] | the tables below |
//! | [`Rules`] | [`SystemRules`] | stocks, bounces, parries |
//! | [`FighterData`] | [`MoveTable`] | commands and gauges |
//! | [`Move`] | [`MoveRules`] | conditions, follow-ups, effects, results by situation |
//!
//! The loader builds them from files, and its bounds keep every sum in the simulation far from
//! overflow. Distances are in world units, speeds in units a frame, and times in frames.
//!
//! Two players check that they have the same data by hashing these tables as JSON. So renaming or
//! reordering a serialised field stops this release from playing an earlier one.

mod command;
mod conditions;
mod effects;
mod fighter;
mod hit_result;
mod match_data;
mod move_table;
mod moves;
mod rules;
mod stick_motion;
mod system;

use alloc::sync::Arc;

pub use command::{Binding, Command, Directions, Motion, Trigger};
pub use conditions::{
    Branch, BranchOn, CancelRule, Conditions, ContactSet, GaugeNeed, Heading, StartStates,
};
pub use effects::{Anchor, Effect, EffectKind, GrabRules, Parry, ProjectileRules};
pub use fighter::{Body, Dash, FighterData, Jump, Stance};
pub use hit_result::{Bounce, HitResult, HitResults};
pub use match_data::MatchData;
pub(crate) use match_data::Tables;
pub(crate) use move_table::NO_MOVE_TABLE;
pub use move_table::{Gauge, GaugeReset, Mechanic, MoveCommand, MoveRules, MoveTable};
pub use moves::{
    Armor, Attack, Blast, Cancel, Class, Guard, Hit, Immunity, Move, MoveId, MoveSet, Phase,
    Projectile, Throw, Timed, Weight, Window,
};
pub use rules::{
    ComboRules, InputRules, MeterRules, Options, RoundRules, Rules, StageRules, StunRules,
    ThrowRules,
};
pub use stick_motion::StickMotion;
pub(crate) use stick_motion::{MotionSet, Shape};
pub use system::{InputStyle, SystemRules};

/// The closed part of a [`MatchData`]. It is a whole game for data in format 1. For later data it
/// is a playable subset, with no follow-ups, gauges or shared moves.
#[derive(Clone, Debug)]
pub struct GameData {
    /// The numbers that apply to everyone.
    pub rules: Arc<Rules>,
    /// Who plays each side.
    pub fighters: [Arc<FighterData>; 2],
    /// What the players chose for this match.
    pub options: Options,
}

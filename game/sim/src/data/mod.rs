//! The tables that a match is played with. They never change during a step.
//!
//! The loader builds them from files, and its bounds keep every sum in the simulation far from
//! overflow. Distances are in world units, speeds in units a frame, and times in frames.
//!
//! Two players check that they have the same data by hashing these tables as JSON. So renaming or
//! reordering a serialised field stops this release from playing an earlier one.

mod command;
mod fighter;
mod moves;
mod rules;

use alloc::sync::Arc;

pub use command::{Binding, Command, Directions, Motion, Trigger};
pub use fighter::{Body, Dash, FighterData, Jump, Stance};
pub use moves::{
    Armor, Attack, Blast, Cancel, Class, Guard, Hit, Immunity, Move, MoveId, MoveSet, Phase,
    Projectile, Throw, Timed, Weight, Window,
};
pub use rules::{
    ComboRules, InputRules, MeterRules, Options, RoundRules, Rules, StageRules, StunRules,
    ThrowRules,
};

use crate::Fx;

/// All that decides a match, apart from its seed and the inputs.
#[derive(Clone, Debug)]
pub struct GameData {
    /// The numbers that apply to everyone.
    pub rules: Arc<Rules>,
    /// Who plays each side.
    pub fighters: [Arc<FighterData>; 2],
    /// What the players chose for this match.
    pub options: Options,
}

impl GameData {
    /// The distance between the fighters' origins when their push boxes touch.
    pub(crate) fn touching_distance(&self) -> Fx {
        self.fighters[0].body.half_width() + self.fighters[1].body.half_width()
    }
}

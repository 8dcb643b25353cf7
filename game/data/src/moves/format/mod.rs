//! The shape of `moves.toml` and `shared-moves.toml`. The doc comments here are the help that
//! editors show.

mod fighter_file;
mod move_file;
mod parts;
mod rules;

pub(crate) use fighter_file::*;
pub(crate) use move_file::*;
pub(crate) use parts::*;
pub(crate) use rules::*;

use crate::number::Int;

type Damage = Int<0, 100_000>;
type Stun = Int<1, 240>;
type GaugeAmount = Int<0, 60_000>;

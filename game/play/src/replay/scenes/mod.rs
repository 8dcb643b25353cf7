//! Scenes as rows of numbers: the stored form, which does not change when the simulation's types do.
//!
//! A block has eight tables of scenes: the world, each fighter, each fighter's oldest projectile,
//! the events, and each fighter's later projectiles. The last two may be missing.
//! A column keeps its position and meaning for ever, and a new one goes at the right of its table.
//! `write` and `read` list the columns in the same order.

mod read;
mod write;

use hindsight_sim::data::{Move, MoveId, ProjectileRules};
pub(super) use read::decode;
pub(super) use write::SceneWriter;

/// How many hurt boxes a fighter's row has columns for: the body, and the limbs of a move.
const HURT_BOXES: usize = 8;
const _: () = assert!(Move::MAX_LIMBS < HURT_BOXES);

/// How many projectiles a row of the later ones has columns for.
const LATER_PROJECTILES: usize = ProjectileRules::MAX_OUT - 1;

/// For each side, and each move that the header lists, that move's id in the data in use, if any.
pub(super) type MoveMap = [Vec<Option<MoveId>>; 2];

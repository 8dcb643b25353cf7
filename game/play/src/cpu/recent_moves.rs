//! What the CPU has attacked with lately. The lookahead never models an opponent who adapts, so
//! without a penalty for repeats the CPU would use its one best move all match.

use std::collections::VecDeque;

use hindsight_sim::data::{FighterData, MoveId};

use super::score::Score;

/// How many attacks are remembered.
const CAPACITY: usize = 10;
/// What each remembered use takes off a move's score.
const PENALTY_PER_USE: Score = 170;

/// The last attacks that the CPU chose outside a combo, newest first.
#[derive(Clone, Debug, Default)]
pub(super) struct RecentMoves(VecDeque<MoveId>);

impl RecentMoves {
    pub(super) fn push(&mut self, id: MoveId) {
        self.0.truncate(CAPACITY - 1);
        self.0.push_front(id);
    }

    /// The penalty for using a move again. The versions of a special count as one move.
    pub(super) fn repeat_penalty(&self, own: &FighterData, id: MoveId) -> Score {
        let uses = self.0.iter().filter(|&&used| own[used].family == own[id].family);
        uses.count() as Score * PENALTY_PER_USE
    }
}

//! What the CPU has done lately. The lookahead never models an opponent who adapts, so without a
//! penalty for repeats the CPU would use its one best move all match.

use std::collections::VecDeque;

use hindsight_sim::data::{FighterData, MoveId};

use super::score::Score;

/// How many tactics are remembered.
const CAPACITY: usize = 10;
/// One is forgotten for each this many idle frames, or a fighter with few moves would run out.
const FORGET_FRAMES: usize = 40;
/// What each remembered use takes off a tactic's score.
const PENALTY_PER_USE: Score = 170;
/// What each remembered special takes off any other special's, so that it does not just take turns
/// among them.
const PENALTY_PER_SPECIAL: Score = 110;

/// Something that an opponent would come to expect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tactic {
    Move(MoveId),
    Jump,
}

/// The last tactics that the CPU chose outside a combo, newest first.
#[derive(Clone, Debug, Default)]
pub(super) struct RecentMoves {
    tactics: VecDeque<Tactic>,
    /// For how long the CPU has been free since it last added or forgot one.
    idle_frames: usize,
}

impl RecentMoves {
    pub(super) fn push(&mut self, tactic: Tactic) {
        self.tactics.truncate(CAPACITY - 1);
        self.tactics.push_front(tactic);
        self.idle_frames = 0;
    }

    /// Counts a frame on which the CPU could have attacked, and did not.
    pub(super) fn idle(&mut self) {
        self.idle_frames += 1;
        if self.idle_frames == FORGET_FRAMES {
            self.tactics.pop_back();
            self.idle_frames = 0;
        }
    }

    /// The penalty for using a tactic again. The versions of a special count as one move.
    pub(super) fn repeat_penalty(&self, own: &FighterData, tactic: Tactic) -> Score {
        let penalty = |&used: &Tactic| match (used, tactic) {
            (Tactic::Jump, Tactic::Jump) => PENALTY_PER_USE,
            (Tactic::Move(used), Tactic::Move(id)) if own[used].family == own[id].family => {
                PENALTY_PER_USE
            }
            (Tactic::Move(used), Tactic::Move(id))
                if own[used].class.is_special() && own[id].class.is_special() =>
            {
                PENALTY_PER_SPECIAL
            }
            _ => 0,
        };
        self.tactics.iter().map(penalty).sum()
    }
}

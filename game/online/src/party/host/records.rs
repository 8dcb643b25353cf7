//! The host's rulings on the evening's matches.

use std::collections::VecDeque;

use crate::party::messages::MatchRecord;
use crate::party::results::MAX_RESULTS;

#[derive(Default)]
pub(super) struct Records {
    /// The newest, oldest first, numbered with no gap.
    kept: VecDeque<MatchRecord>,
    /// How many matches have had a winner, or were drawn.
    pub(super) decided: u32,
}

impl Records {
    /// The number of the match under way, or else of the next.
    pub(super) fn next_number(&self) -> u32 {
        self.kept.back().map_or(1, |last| last.number + 1)
    }

    pub(super) fn push(&mut self, record: MatchRecord) {
        debug_assert_eq!(record.number, self.next_number(), "matches are ruled on in order");
        self.decided += u32::from(record.winner.is_some());
        if self.kept.len() == MAX_RESULTS {
            self.kept.pop_front();
        }
        self.kept.push_back(record);
    }

    /// Those that are kept, from match `number` on.
    pub(super) fn from(&self, number: u32) -> impl Iterator<Item = &MatchRecord> {
        self.kept.range(self.kept.partition_point(|record| record.number < number)..)
    }
}

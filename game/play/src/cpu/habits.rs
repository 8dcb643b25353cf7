//! What the CPU has attacked with lately. Looking ahead never imagines an opponent who adapts, so
//! without this it would repeat its one best move all match.

use std::collections::VecDeque;

use hindsight_sim::data::{FighterData, MoveId};

const REMEMBERED: usize = 10;
/// What each remembered use takes off a move's worth, in points of health.
const STALENESS: i32 = 170;

#[derive(Clone, Debug, Default)]
pub(super) struct Habits(VecDeque<MoveId>);

impl Habits {
    pub(super) fn note(&mut self, started: MoveId) {
        self.0.truncate(REMEMBERED - 1);
        self.0.push_front(started);
    }

    /// The price of using a move again. The versions of a special count as one.
    pub(super) fn staleness(&self, own: &FighterData, wanted: MoveId) -> i32 {
        let uses = self.0.iter().filter(|&&used| own[used].family == own[wanted].family);
        uses.count() as i32 * STALENESS
    }
}

//! What the searches of one audit have done and seen, whatever each was looking for.

use std::cell::{Cell, RefCell};

use hindsight_sim::Frame;
use hindsight_sim::data::{MatchData, MoveId, MoveSet};

use super::budget::Budget;
use super::play::Play;
use super::unblockables::Unblockable;

pub(super) struct Observations {
    pub(super) budget: Budget,
    /// By move.
    has_started: [Cell<bool>; MoveSet::CAPACITY],
    has_made_contact: [Cell<bool>; MoveSet::CAPACITY],
    /// One for each pair of moves, in either order.
    unblockables: RefCell<Vec<Unblockable>>,
}

impl Observations {
    pub(super) fn new(budget: Budget) -> Observations {
        Observations {
            budget,
            has_started: [const { Cell::new(false) }; _],
            has_made_contact: [const { Cell::new(false) }; _],
            unblockables: RefCell::default(),
        }
    }

    pub(super) fn has_started(&self, id: MoveId) -> bool {
        self.has_started[usize::from(id.0)].get()
    }

    pub(super) fn note_start(&self, id: MoveId) {
        self.has_started[usize::from(id.0)].set(true);
    }

    pub(super) fn has_made_contact(&self, id: MoveId) -> bool {
        self.has_made_contact[usize::from(id.0)].get()
    }

    pub(super) fn note_contact(&self, id: MoveId) {
        self.has_made_contact[usize::from(id.0)].set(true);
    }

    pub(super) fn take_unblockables(&self) -> Vec<Unblockable> {
        self.unblockables.take()
    }

    /// The contact that ends `play` could not be blocked after the one on `first_frame`.
    pub(super) fn note_unblockable(
        &self,
        data: &MatchData,
        play: &Play,
        moves: [MoveId; 2],
        first_frame: Frame,
    ) {
        let mut found = self.unblockables.borrow_mut();
        if found.iter().all(|known| ![moves, [moves[1], moves[0]]].contains(&known.moves)) {
            found.push(Unblockable { moves, play: play.clone(), first_frame, data: data.clone() });
        }
    }
}

//! Carries presses from the moment they happen to the next tick, so that none falls between two.

use std::collections::VecDeque;

use hindsight_sim::Input;

use super::Action;

/// More changes than this between two ticks mean that nobody is reading: the oldest go.
const MAX_WAITING: usize = 24;

/// A set of actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Held(u16);

impl Held {
    pub(super) fn has(self, action: Action) -> bool {
        self.0 & (1 << action as u16) != 0
    }

    fn input(self) -> Input {
        let held = Action::ALL.into_iter().filter(|&action| self.has(action));
        held.fold(Input::NEUTRAL, |input, action| input | action.input())
    }
}

impl FromIterator<Action> for Held {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        Held(actions.into_iter().fold(0, |bits, action| bits | 1 << action as u16))
    }
}

/// One device's changes since the last tick.
#[derive(Debug, Default)]
pub(super) struct Latch {
    now: Held,
    waiting: VecDeque<u16>,
    sampled: u16,
    /// Buttons that were down when a menu closed. They count again once they have been let go.
    spent: u16,
}

impl Latch {
    pub(super) fn held(&self) -> Held {
        self.now
    }

    pub(super) fn set(&mut self, held: Held) {
        if held == self.now {
            return;
        }
        self.now = held;
        self.spent &= held.0;
        if self.waiting.len() == MAX_WAITING {
            self.waiting.pop_front();
        }
        self.waiting.push_back(held.0 & !self.spent);
    }

    /// The input for one tick: every waiting change, in order, up to the first that would undo
    /// another. So a press counts on the very next tick, and a tap lasts at least one.
    pub(super) fn sample(&mut self) -> Input {
        let mut changed = 0;
        while let Some(next) =
            self.waiting.pop_front_if(|next| (*next ^ self.sampled) & changed == 0)
        {
            changed |= next ^ self.sampled;
            self.sampled = next;
        }
        Held(self.sampled).input()
    }

    /// Forgets what was pressed in a menu. Directions stay, so a player can resume while blocking.
    pub(super) fn flush(&mut self) {
        let buttons: Held = Action::ALL.into_iter().filter(|a| !a.is_direction()).collect();
        self.spent = self.now.0 & buttons.0;
        self.sampled = self.now.0 & !self.spent;
        self.waiting.clear();
    }
}

//! Carries presses from the moment they happen to the next tick, so that none falls between two.

use std::collections::VecDeque;
use std::time::Instant;

use hindsight_sim::Input;

use super::Action;
use super::opposites::PressOrder;

/// More changes than this mean that nothing is sampling, so the oldest are dropped.
const MAX_WAITING: usize = 256;
/// A tick that finds more changes than this before it skips the oldest. The game has stood still,
/// and playing them all would keep the player waiting.
const MAX_OVERDUE: usize = 24;

/// A set of actions, with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ActionSet(u16);

impl ActionSet {
    pub(super) fn has(self, action: Action) -> bool {
        self.0 & (1 << action as u16) != 0
    }

    fn input(self) -> Input {
        let held = Action::ALL.into_iter().filter(|&action| self.has(action));
        held.fold(Input::NEUTRAL, |input, action| input | action.input())
    }
}

impl FromIterator<Action> for ActionSet {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        ActionSet(actions.into_iter().fold(0, |bits, action| bits | 1 << action as u16))
    }
}

#[derive(Debug)]
struct Change {
    at: Instant,
    /// The bits of the actions that are held from then on.
    held: u16,
    order: PressOrder,
}

/// One device's changes since the last tick.
#[derive(Debug, Default)]
pub(super) struct Latch {
    /// What is held at this instant.
    now: ActionSet,
    order_now: PressOrder,
    /// Each state that the device has been in since the last sample, oldest first.
    waiting: VecDeque<Change>,
    /// The bits that the last sample gave.
    sampled: u16,
    sampled_order: PressOrder,
    /// Buttons that were down when a menu closed. They count again once they have been let go.
    suppressed: u16,
}

impl Latch {
    pub(super) fn held(&self) -> ActionSet {
        self.now
    }

    /// The order in which the directions of the last sample were pressed.
    pub(super) fn sampled_order(&self) -> PressOrder {
        self.sampled_order
    }

    pub(super) fn set(&mut self, at: Instant, event_number: u64, held: ActionSet) {
        if held == self.now {
            return;
        }
        self.now = held;
        self.order_now.update(held.input(), event_number);
        self.suppressed &= held.0;
        if self.waiting.len() == MAX_WAITING {
            self.waiting.pop_front();
        }
        self.waiting.push_back(Change {
            at,
            held: held.0 & !self.suppressed,
            order: self.order_now,
        });
    }

    /// The input for the tick that fell `at` that instant. It applies the changes until then in
    /// order, and stops before one that would undo another. So a press counts on the very next
    /// tick, and a tap lasts at least one.
    ///
    /// For example, if Down and Light are pressed and Light is released between two ticks, the
    /// first tick gets Down with Light, and the second gets Down alone.
    pub(super) fn sample(&mut self, at: Instant) -> Input {
        let overdue = self.waiting.iter().take_while(|change| change.at <= at).count();
        self.waiting.drain(..overdue.saturating_sub(MAX_OVERDUE));
        let mut changed = 0;
        while let Some(next) = self
            .waiting
            .pop_front_if(|next| next.at <= at && (next.held ^ self.sampled) & changed == 0)
        {
            changed |= next.held ^ self.sampled;
            self.sampled = next.held;
            self.sampled_order = next.order;
        }
        ActionSet(self.sampled).input()
    }

    /// Forgets what was pressed in a menu. Directions stay, so a player can resume while blocking.
    pub(super) fn flush(&mut self) {
        let buttons: ActionSet =
            Action::ALL.into_iter().filter(|action| !action.is_direction()).collect();
        self.suppressed = self.now.0 & buttons.0;
        self.sampled = self.now.0 & !self.suppressed;
        self.sampled_order = self.order_now;
        self.waiting.clear();
    }
}

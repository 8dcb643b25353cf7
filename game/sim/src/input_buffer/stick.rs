//! The recent path of the stick, its charges and its double taps.

use serde::{Deserialize, Serialize};

use crate::data::InputRules;
use crate::{Facing, Input, Numpad};

/// How many changes of direction are kept: two circles, and a few stray directions.
pub(super) const HISTORY_LENGTH: usize = 16;

/// A direction, with 6 to the right, and how long it was held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Hold {
    pub(super) direction: Numpad,
    pub(super) frames: u8,
    /// Which way was forward when it began.
    pub(super) forward: Facing,
}

/// Progress toward a charge in one direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Charge {
    /// Frames for which the direction has been held.
    held: u8,
    /// For how many more frames a full charge can be used, counting this one.
    kept: u8,
    /// For how many more frames the button may come, once the stick has gone the opposite way.
    fired: u8,
}

impl Charge {
    pub(super) fn is_ready(self) -> bool {
        self.kept > 0
    }

    pub(super) fn frames_left(self, rules: &InputRules) -> u8 {
        if self.is_ready() { 0 } else { rules.charge.saturating_sub(self.held) }
    }

    pub(super) fn was_just_fired(self) -> bool {
        self.fired > 0
    }

    fn record(&mut self, rules: &InputRules, holding: bool, holding_opposite: bool) {
        if !holding && *self == Charge::default() {
            return;
        }
        self.held = if holding { self.held.saturating_add(1) } else { 0 };
        self.kept = if self.held >= rules.charge {
            rules.charge_kept + 1
        } else {
            self.kept.saturating_sub(1)
        };
        self.fired = self.fired.saturating_sub(1);
        if self.is_ready() && holding_opposite && self.fired == 0 {
            self.fired = rules.motion_step + 1;
        }
    }

    /// The other buttons of a chord may be still to come, and they need the charge too.
    fn spend(&mut self, rules: &InputRules) {
        *self = Charge { held: 0, kept: 0, fired: self.fired.min(rules.throw_gap + 1) };
    }
}

/// The stick's recent path, in screen directions, so that it means the same after a side switch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct StickHistory {
    /// The newest first.
    pub(super) path: [Hold; HISTORY_LENGTH],
    left: Charge,
    right: Charge,
    pub(super) down: Charge,
}

impl Default for StickHistory {
    fn default() -> StickHistory {
        // Neutral reads the same whichever way is forward.
        let rest = Hold { direction: Numpad::NEUTRAL, frames: u8::MAX, forward: Facing::Right };
        let charge = Charge::default();
        StickHistory { path: [rest; HISTORY_LENGTH], left: charge, right: charge, down: charge }
    }
}

impl StickHistory {
    /// Takes in this frame's direction. Returns whether it has changed.
    pub(super) fn record(&mut self, rules: &InputRules, input: Input, forward: Facing) -> bool {
        let direction = input.numpad(Facing::Right);
        self.left.record(rules, direction.is_back(), direction.is_forward());
        self.right.record(rules, direction.is_forward(), direction.is_back());
        self.down.record(rules, direction.is_down(), direction.is_up());
        if self.path[0].direction == direction {
            self.path[0].frames = self.path[0].frames.saturating_add(1);
            return false;
        }
        self.path.copy_within(..HISTORY_LENGTH - 1, 1);
        self.path[0] = Hold { direction, frames: 1, forward };
        true
    }

    /// The direction of a double tap whose second tap is being held.
    pub(super) fn double_tap(&self, rules: &InputRules) -> Option<Facing> {
        let [second, gap, first, ..] = self.path;
        let is_double_tap = first.direction == second.direction
            && gap.direction == Numpad::NEUTRAL
            && first.frames.max(gap.frames).max(second.frames) <= rules.dash_step;
        match second.direction.digit() {
            6 if is_double_tap => Some(Facing::Right),
            4 if is_double_tap => Some(Facing::Left),
            _ => None,
        }
    }

    /// Whether the newest direction is a new tap. Rolling from one upward direction to another is
    /// not, or every jump would be a double jump.
    pub(super) fn is_tap(&self) -> bool {
        let [now, before] = [self.path[0].direction, self.path[1].direction];
        now != Numpad::NEUTRAL && !(now.is_up() && before.is_up())
    }

    /// The charge away from `forward`.
    pub(super) fn back(&self, forward: Facing) -> Charge {
        if forward == Facing::Right { self.left } else { self.right }
    }

    /// Fills the charge away from `forward`, and the one down.
    pub(super) fn fill_charges(&mut self, rules: &InputRules, forward: Facing) {
        let back = if forward == Facing::Right { &mut self.left } else { &mut self.right };
        for charge in [back, &mut self.down] {
            // One frame more than a held charge keeps, because the next step takes one off.
            *charge =
                Charge { held: rules.charge, kept: rules.charge_kept.saturating_add(2), fired: 0 };
        }
    }

    pub(super) fn spend_charges(&mut self, rules: &InputRules) {
        for charge in [&mut self.left, &mut self.right, &mut self.down] {
            charge.spend(rules);
        }
    }
}

//! Recognises motions, charges and double taps in the recent path of the stick.

use serde::{Deserialize, Serialize};

use crate::data::{InputRules, Motion};
use crate::{Facing, Input, Numpad};

/// Twice the longest motion, which leaves room for stray directions between its steps.
const REMEMBERED: usize = 12;

/// The paths that count as each motion. Other directions may come between the steps.
const PATHS: [(Motion, &[u8]); 13] = [
    (Motion::QuarterForward, &[2, 3, 6]),
    (Motion::QuarterBack, &[2, 1, 4]),
    (Motion::Uppercut, &[6, 2, 3]),
    (Motion::Uppercut, &[3, 2, 3]),
    (Motion::Uppercut, &[6, 3, 6]),
    (Motion::HalfForward, &[4, 1, 2, 3, 6]),
    (Motion::HalfForward, &[4, 2, 6]),
    (Motion::HalfForward, &[4, 1, 3, 6]),
    (Motion::HalfBack, &[6, 3, 2, 1, 4]),
    (Motion::HalfBack, &[6, 2, 4]),
    (Motion::HalfBack, &[6, 3, 1, 4]),
    (Motion::DoubleQuarterForward, &[2, 3, 6, 2, 3, 6]),
    (Motion::DoubleQuarterBack, &[2, 1, 4, 2, 1, 4]),
];

/// A direction, with 6 to the right, and how long it was held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Hold {
    direction: Numpad,
    frames: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Charge {
    held: u8,
    /// How many more frames a full charge lasts; above zero while it is held.
    kept: u8,
}

impl Charge {
    fn record(&mut self, rules: &InputRules, holding: bool) {
        self.held = if holding { self.held.saturating_add(1) } else { 0 };
        self.kept = if self.held >= rules.charge {
            rules.charge_kept + 1
        } else {
            self.kept.saturating_sub(1)
        };
    }
}

/// The stick's recent path, in screen directions, so that it means the same after a side switch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stick {
    /// The newest first.
    path: [Hold; REMEMBERED],
    left: Charge,
    right: Charge,
    down: Charge,
}

impl Default for Stick {
    fn default() -> Stick {
        let rest = Hold { direction: Numpad::NEUTRAL, frames: u8::MAX };
        let charge = Charge::default();
        Stick { path: [rest; REMEMBERED], left: charge, right: charge, down: charge }
    }
}

impl Stick {
    /// Takes in this frame's direction. Returns the way of a double tap that it completes.
    pub(super) fn record(&mut self, rules: &InputRules, input: Input) -> Option<Facing> {
        let direction = input.numpad(Facing::Right);
        self.left.record(rules, direction.is_back());
        self.right.record(rules, direction.is_forward());
        self.down.record(rules, direction.is_down());
        if self.path[0].direction == direction {
            self.path[0].frames = self.path[0].frames.saturating_add(1);
            return None;
        }
        self.path.copy_within(..REMEMBERED - 1, 1);
        self.path[0] = Hold { direction, frames: 1 };

        let [_, gap, tap, ..] = self.path;
        let is_double_tap = tap.direction == direction
            && gap.direction == Numpad::NEUTRAL
            && tap.frames.max(gap.frames) <= rules.dash_step;
        match direction.digit() {
            6 if is_double_tap => Some(Facing::Right),
            4 if is_double_tap => Some(Facing::Left),
            _ => None,
        }
    }

    /// A bit for each motion that a press on this frame completes.
    pub(super) fn motions(&self, rules: &InputRules, forward: Facing) -> u16 {
        let now = self.path[0].direction.facing(forward);
        let back = if forward == Facing::Right { self.left } else { self.right }.kept > 0;
        let down = self.down.kept > 0;
        let charges = [
            (Motion::ChargedBack, back),
            (Motion::ChargedDown, down),
            (Motion::ChargeForward, back && now.is_forward()),
            (Motion::ChargeUp, down && now.is_up()),
        ];
        let paths = PATHS.map(|(motion, path)| (motion, self.follows(path, rules, forward)));
        charges
            .iter()
            .chain(&paths)
            .filter(|(_, done)| *done)
            .fold(0, |bits, (m, _)| bits | m.bit())
    }

    pub(super) fn spend_charge(&mut self) {
        [self.left, self.right, self.down] = [Charge::default(); 3];
    }

    /// Walks back from the press, finding each step within the time allowed of the one after it.
    fn follows(&self, steps: &[u8], rules: &InputRules, forward: Facing) -> bool {
        let allowed = i32::from(rules.motion_step);
        let mut holds = self.path.iter();
        // The frame of the press is not time taken.
        let mut taken = -1;
        for (index, &step) in steps.iter().enumerate().rev() {
            let found = loop {
                match holds.next() {
                    Some(hold) if hold.direction.facing(forward).digit() == step => break hold,
                    Some(hold) if taken < allowed => taken += i32::from(hold.frames),
                    _ => return false,
                }
            };
            // The first direction may have been held for any time, as when crouching or walking.
            taken += if index == 0 { 1 } else { i32::from(found.frames) };
            if taken > allowed {
                return false;
            }
            taken = 0;
        }
        true
    }
}

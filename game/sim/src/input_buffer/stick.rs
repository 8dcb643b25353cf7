//! Recognises motions, charges and double taps in the recent path of the stick.

use serde::{Deserialize, Serialize};

use crate::data::{InputRules, Motion};
use crate::{Facing, Input, Numpad};

/// How many changes of direction are kept. It is twice the longest motion, which leaves room for
/// stray directions between its steps.
const HISTORY_LENGTH: usize = 12;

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

/// Progress toward a charge in one direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Charge {
    /// Frames for which the direction has been held.
    held: u8,
    /// For how many more frames a full charge can be used, counting this one.
    kept: u8,
}

impl Charge {
    fn is_ready(self) -> bool {
        self.kept > 0
    }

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
pub(super) struct StickHistory {
    /// The newest first.
    path: [Hold; HISTORY_LENGTH],
    left: Charge,
    right: Charge,
    down: Charge,
}

impl Default for StickHistory {
    fn default() -> StickHistory {
        let rest = Hold { direction: Numpad::NEUTRAL, frames: u8::MAX };
        let charge = Charge::default();
        StickHistory { path: [rest; HISTORY_LENGTH], left: charge, right: charge, down: charge }
    }
}

impl StickHistory {
    /// Takes in this frame's direction. Returns the direction of a double tap that it completes.
    pub(super) fn record(&mut self, rules: &InputRules, input: Input) -> Option<Facing> {
        let direction = input.numpad(Facing::Right);
        self.left.record(rules, direction.is_back());
        self.right.record(rules, direction.is_forward());
        self.down.record(rules, direction.is_down());
        if self.path[0].direction == direction {
            self.path[0].frames = self.path[0].frames.saturating_add(1);
            return None;
        }
        self.path.copy_within(..HISTORY_LENGTH - 1, 1);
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
    pub(super) fn completed_motions(&self, rules: &InputRules, forward: Facing) -> u16 {
        let direction = self.path[0].direction.facing(forward);
        let back = if forward == Facing::Right { self.left } else { self.right };
        let mut motions = 0;
        if back.is_ready() {
            motions |= Motion::ChargedBack.bit();
            if direction.is_forward() {
                motions |= Motion::ChargeForward.bit();
            }
        }
        if self.down.is_ready() {
            motions |= Motion::ChargedDown.bit();
            if direction.is_up() {
                motions |= Motion::ChargeUp.bit();
            }
        }
        for (motion, steps) in PATHS {
            if self.has_followed(steps, rules, forward) {
                motions |= motion.bit();
            }
        }
        motions
    }

    pub(super) fn clear_charge(&mut self) {
        self.left = Charge::default();
        self.right = Charge::default();
        self.down = Charge::default();
    }

    /// Whether the stick has just passed through `steps`, in order and quickly enough.
    ///
    /// It searches back from the press. Each step, with any stray directions after it, may take
    /// `motion_step` frames. If that is 11, then 2, 3 held for 11 frames, and 6 make a quarter
    /// circle, but with 3 held for 12 they do not.
    fn has_followed(&self, steps: &[u8], rules: &InputRules, forward: Facing) -> bool {
        let allowed = i32::from(rules.motion_step);
        let mut holds = self.path.iter();
        // The newest hold includes the frame of the press, which does not count.
        let mut elapsed = -1;
        for (index, &step) in steps.iter().enumerate().rev() {
            let found = loop {
                let Some(hold) = holds.next() else { return false };
                if hold.direction.facing(forward).digit() == step {
                    break hold;
                }
                if elapsed >= allowed {
                    return false;
                }
                elapsed += i32::from(hold.frames);
            };
            // The first direction may have been held for any time, as when crouching or walking.
            elapsed += if index == 0 { 1 } else { i32::from(found.frames) };
            if elapsed > allowed {
                return false;
            }
            elapsed = 0;
        }
        true
    }
}

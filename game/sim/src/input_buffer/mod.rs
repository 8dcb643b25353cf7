//! The input buffer, which turns a stream of inputs into commands.
//!
//! A press is interpreted when it is made: its direction and the motions that it completes are
//! noted then. It waits in the buffer until the fighter can act on it or it grows too old.

mod stick;

use serde::{Deserialize, Serialize};
use stick::StickHistory;

use crate::data::{Command, InputRules, Trigger};
use crate::{Facing, Input, Numpad};

/// A press that has not been acted on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Press {
    /// Frames since it was made.
    age: u8,
    direction: Numpad,
    /// A bit for each motion that it completed.
    motions: u16,
}

/// A double tap that has not been acted on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct DoubleTap {
    /// Frames since the second tap.
    age: u8,
    direction: Facing,
}

/// One player's recent inputs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct InputBuffer {
    held: Input,
    stick: StickHistory,
    /// The latest press of each [`Trigger`].
    presses: [Option<Press>; Trigger::COUNT],
    dash: Option<DoubleTap>,
    /// Frames since L and since M went down, to tell a throw from two presses.
    since_throw_buttons: [u8; 2],
}

impl Default for InputBuffer {
    fn default() -> InputBuffer {
        InputBuffer {
            held: Input::NEUTRAL,
            stick: StickHistory::default(),
            presses: [None; Trigger::COUNT],
            dash: None,
            since_throw_buttons: [u8::MAX; 2],
        }
    }
}

impl InputBuffer {
    pub(crate) fn held(&self) -> Input {
        self.held
    }

    /// Makes everything in the buffer a frame older, and drops what is then too old.
    pub(crate) fn age(&mut self, rules: &InputRules) {
        for slot in &mut self.presses {
            match slot {
                Some(press) if press.age < rules.buffer => press.age += 1,
                _ => *slot = None,
            }
        }
        match &mut self.dash {
            Some(tap) if tap.age < rules.buffer => tap.age += 1,
            _ => self.dash = None,
        }
    }

    /// Takes in this frame's input, with 6 toward `forward`.
    pub(crate) fn record(&mut self, rules: &InputRules, input: Input, forward: Facing) {
        let pressed = input.buttons().without(self.held);
        self.held = input;
        if let Some(direction) = self.stick.record(rules, input) {
            self.dash = Some(DoubleTap { age: 0, direction });
        }
        let completes_throw = self.record_throw_buttons(rules, pressed);
        if pressed == Input::NEUTRAL {
            return;
        }

        let press = Press {
            age: 0,
            direction: input.numpad(forward),
            motions: self.stick.completed_motions(rules, forward),
        };
        for trigger in [Trigger::Light, Trigger::Medium, Trigger::Heavy, Trigger::Special] {
            if pressed.holds(trigger.input()) {
                self.presses[trigger as usize] = Some(press);
            }
        }
        if completes_throw {
            self.presses[Trigger::Throw as usize] = Some(press);
        }
    }

    /// Returns whether L or M has just been pressed, soon enough after the other to be a throw.
    fn record_throw_buttons(&mut self, rules: &InputRules, pressed: Input) -> bool {
        let buttons = [Input::LIGHT, Input::MEDIUM];
        for (since, button) in self.since_throw_buttons.iter_mut().zip(buttons) {
            *since = if pressed.holds(button) { 0 } else { since.saturating_add(1) };
        }
        let [light, medium] = self.since_throw_buttons;
        light.min(medium) == 0 && light.max(medium) <= rules.throw_gap
    }

    pub(crate) fn has_presses(&self) -> bool {
        self.presses.iter().any(Option::is_some)
    }

    pub(crate) fn has_throw(&self) -> bool {
        self.presses[Trigger::Throw as usize].is_some()
    }

    /// Whether a buffered press has the button, the direction and the motion of `command`.
    pub(crate) fn matches(&self, command: &Command) -> bool {
        let Some(press) = self.presses[command.trigger as usize] else { return false };
        command.directions.contains(press.direction)
            && command.motion.is_none_or(|motion| press.motions & motion.bit() != 0)
    }

    /// Removes a buffered dash, and returns its direction.
    pub(crate) fn take_dash(&mut self) -> Option<Facing> {
        self.dash.take().map(|tap| tap.direction)
    }

    /// Empties the buffer, so that one press never starts two things.
    pub(crate) fn clear(&mut self) {
        self.presses = [None; Trigger::COUNT];
        self.dash = None;
    }

    /// Drops every charge, so that one charge never gives two moves.
    pub(crate) fn clear_charge(&mut self) {
        self.stick.clear_charge();
    }
}

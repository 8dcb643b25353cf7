//! Turns a stream of inputs into buffered commands.
//!
//! A press is judged when it is made: its direction and motions are noted then, and it waits in
//! the buffer until the fighter can act on it or it grows too old.

mod stick;

use serde::{Deserialize, Serialize};

use crate::data::{Command, InputRules, Trigger};
use crate::{Facing, Input, Numpad};
use stick::Stick;

/// A press that has not been acted on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Press {
    age: u8,
    direction: Numpad,
    /// A bit for each motion that it completed.
    motions: u16,
}

/// A double tap that has not been acted on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct DoubleTap {
    age: u8,
    direction: Facing,
}

/// One player's recent inputs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Controls {
    held: Input,
    stick: Stick,
    /// The latest press of each [`Trigger`].
    presses: [Option<Press>; 5],
    dash: Option<DoubleTap>,
    /// Frames since L and since M went down, to tell a throw from two presses.
    since_throw_buttons: [u8; 2],
}

impl Default for Controls {
    fn default() -> Controls {
        Controls {
            held: Input::NEUTRAL,
            stick: Stick::default(),
            presses: [None; 5],
            dash: None,
            since_throw_buttons: [u8::MAX; 2],
        }
    }
}

impl Controls {
    pub(crate) fn held(&self) -> Input {
        self.held
    }

    /// Makes the buffer a frame older. Not called while time stands still, so presses are kept.
    pub(crate) fn age(&mut self, rules: &InputRules) {
        let older = |age: u8| (age < rules.buffer).then_some(age + 1);
        for slot in &mut self.presses {
            *slot = slot.and_then(|press| Some(Press { age: older(press.age)?, ..press }));
        }
        self.dash = self.dash.and_then(|tap| Some(DoubleTap { age: older(tap.age)?, ..tap }));
    }

    /// Takes in this frame's input, with 6 toward `forward`.
    pub(crate) fn record(&mut self, rules: &InputRules, input: Input, forward: Facing) {
        let pressed = input.buttons().without(self.held);
        self.held = input;
        if let Some(direction) = self.stick.record(rules, input) {
            self.dash = Some(DoubleTap { age: 0, direction });
        }
        let since = &mut self.since_throw_buttons;
        for (since, button) in since.iter_mut().zip([Input::LIGHT, Input::MEDIUM]) {
            *since = if pressed.holds(button) { 0 } else { since.saturating_add(1) };
        }
        if pressed == Input::NEUTRAL {
            return;
        }

        let direction = input.numpad(forward);
        let press = Some(Press { age: 0, direction, motions: self.stick.motions(rules, forward) });
        for trigger in [Trigger::Light, Trigger::Medium, Trigger::Heavy, Trigger::Special] {
            if pressed.holds(trigger.input()) {
                self.presses[trigger as usize] = press;
            }
        }
        if since.contains(&0) && since.iter().all(|&frames| frames <= rules.throw_gap) {
            self.presses[Trigger::Throw as usize] = press;
        }
    }

    pub(crate) fn has_presses(&self) -> bool {
        self.presses.iter().any(Option::is_some)
    }

    pub(crate) fn has_throw(&self) -> bool {
        self.presses[Trigger::Throw as usize].is_some()
    }

    /// Whether a buffered press spells `command`.
    pub(crate) fn spells(&self, command: &Command) -> bool {
        self.presses[command.trigger as usize].is_some_and(|press| {
            command.directions.contains(press.direction)
                && command.motion.is_none_or(|motion| press.motions & motion.bit() != 0)
        })
    }

    /// The direction of a buffered dash.
    pub(crate) fn take_dash(&mut self) -> Option<Facing> {
        self.dash.take().map(|tap| tap.direction)
    }

    /// Empties the buffer, so that one press never starts two things.
    pub(crate) fn consume(&mut self) {
        self.presses = [None; 5];
        self.dash = None;
    }

    /// A charge pays for one move.
    pub(crate) fn spend_charge(&mut self) {
        self.stick.spend_charge();
    }
}

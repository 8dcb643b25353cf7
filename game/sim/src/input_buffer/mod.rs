//! The input buffer, which turns a stream of inputs into commands.
//!
//! A press is interpreted when it is made: its direction and the motions that it completes are
//! noted then. It waits in the buffer until the fighter can act on it or it grows too old.

mod reader;
mod stick;

use reader::{Reader, Reading};
use serde::{Deserialize, Serialize};
use stick::StickHistory;

use crate::data::{InputRules, MoveCommand, Tables};
use crate::{Facing, Input, Numpad, Side};

/// The buffer has a slot for the latest press of each button, and then these three.
const BUTTONS: usize = Input::BUTTONS.len();
/// L and M together. It has its own slot so that no other chord can spoil a throw break.
const THROW: usize = BUTTONS;
/// Any two or more buttons together.
const CHORD: usize = BUTTONS + 1;
/// A tap of the stick, for the commands that have no button.
const TAP: usize = BUTTONS + 2;

/// A press that has not been acted on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Press {
    /// For how many frames it has waited, not counting hitstop.
    age: u8,
    pub(crate) direction: Numpad,
    buttons: Input,
    /// Frames since the first of its buttons went down, counting hitstop.
    pub(crate) elapsed: u8,
    reading: Reading,
    /// Whether it is a button being let go, which only ends a motion.
    pub(crate) is_release: bool,
}

impl Press {
    /// Whether it has the buttons, the direction and the motion of `command`.
    pub(crate) fn gives(&self, command: &MoveCommand) -> bool {
        self.buttons.holds(command.buttons)
            && command.directions.contains(self.direction)
            && command
                .motion
                .map_or(!self.is_release, |motion| self.reading.motions.contains(motion))
    }

    /// How many motions it completed better than that of `command`.
    pub(crate) fn rank(&self, command: &MoveCommand) -> usize {
        command.motion.map_or(usize::MAX, |motion| self.reading.rank(motion))
    }

    /// Whether its motion was made whole and afresh.
    pub(crate) fn is_deliberate(&self) -> bool {
        self.reading.is_deliberate
    }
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
    presses: [Option<Press>; TAP + 1],
    dash: Option<DoubleTap>,
    /// Frames since each button went down, to tell a chord from separate presses.
    since_pressed: [u8; BUTTONS],
    /// Held buttons whose press has ended a motion, so that their release does not end it again.
    spent: Input,
}

impl Default for InputBuffer {
    fn default() -> InputBuffer {
        InputBuffer {
            held: Input::NEUTRAL,
            stick: StickHistory::default(),
            presses: [None; TAP + 1],
            dash: None,
            since_pressed: [u8::MAX; BUTTONS],
            spent: Input::NEUTRAL,
        }
    }
}

impl InputBuffer {
    pub(crate) fn held(&self) -> Input {
        self.held
    }

    /// Counts a frame. If `is_aging`, it also drops what has then waited too long.
    pub(crate) fn tick(&mut self, rules: &InputRules, is_aging: bool) {
        for since in &mut self.since_pressed {
            *since = since.saturating_add(1);
        }
        for slot in &mut self.presses {
            let Some(press) = slot else { continue };
            press.elapsed = press.elapsed.saturating_add(1);
            press.age += u8::from(is_aging);
            if press.age > rules.buffer {
                *slot = None;
            }
        }
        if let Some(tap) = &mut self.dash {
            tap.age += u8::from(is_aging);
            if tap.age > rules.buffer {
                self.dash = None;
            }
        }
    }

    /// Takes in `side`'s input for this frame, with 6 toward `forward`.
    pub(crate) fn record(&mut self, data: &Tables, side: Side, input: Input, forward: Facing) {
        let rules = &data.rules.input;
        let has_moved = self.stick.record(rules, input, forward);
        if input == self.held {
            return;
        }
        let pressed = input.buttons().without(self.held);
        let mut released = self.held.buttons().without(input).without(self.spent);
        if !data.input_styles[side].negative_edge {
            released = Input::NEUTRAL;
        }
        self.spent = self.spent.without(self.held.without(input));
        self.held = input;

        let is_tap = has_moved && self.stick.is_tap();
        let needs_reading =
            (pressed | released) != Input::NEUTRAL || (is_tap && data.move_tables[side].has_taps());
        let mut press = Press {
            age: 0,
            direction: input.numpad(forward),
            buttons: Input::NEUTRAL,
            elapsed: 0,
            reading: Reading::default(),
            is_release: false,
        };
        if needs_reading {
            let reader = Reader::new(&self.stick, rules, forward, data.system.is_format_1);
            press.reading = reader.read(data.motions(side));
        }
        if is_tap {
            self.presses[TAP] = Some(press);
            if let Some(direction) = self.stick.double_tap(rules) {
                self.dash = Some(DoubleTap { age: 0, direction });
            }
        }
        for (index, (buttons, _)) in Input::BUTTONS.into_iter().enumerate() {
            if pressed.holds(buttons) {
                self.presses[index] = Some(Press { buttons, ..press });
                self.since_pressed[index] = 0;
            } else if released.holds(buttons) && self.presses[index].is_none() {
                self.presses[index] = Some(Press { buttons, is_release: true, ..press });
            }
        }
        if pressed != Input::NEUTRAL {
            self.record_chord(rules, pressed, press);
        }
    }

    /// Joins the buttons that have just been `pressed` with those that went down a moment before.
    fn record_chord(&mut self, rules: &InputRules, pressed: Input, mut chord: Press) {
        for (since, (button, _)) in self.since_pressed.into_iter().zip(Input::BUTTONS) {
            if since <= rules.throw_gap {
                chord.buttons |= button;
                chord.elapsed = chord.elapsed.max(since);
            }
        }
        if chord.buttons.bits().count_ones() > 1 {
            self.presses[CHORD] = Some(chord);
        }
        let pressed_throw_button = pressed.holds(Input::LIGHT) || pressed.holds(Input::MEDIUM);
        if chord.buttons.holds(Input::THROW) && pressed_throw_button {
            self.presses[THROW] = Some(chord);
        }
    }

    pub(crate) fn has_button_presses(&self) -> bool {
        self.presses[..TAP].iter().any(Option::is_some)
    }

    pub(crate) fn has_throw(&self) -> bool {
        self.presses[THROW].is_some()
    }

    /// The buffered press that could give a command with these buttons.
    pub(crate) fn press_of(&self, buttons: Input) -> Option<&Press> {
        let slot = match buttons {
            Input::LIGHT => 0,
            Input::MEDIUM => 1,
            Input::HEAVY => 2,
            Input::SPECIAL => 3,
            Input::THROW => THROW,
            Input::NEUTRAL => TAP,
            _ => CHORD,
        };
        self.presses[slot].as_ref()
    }

    /// The chord that was completed on this very frame.
    pub(crate) fn new_chord(&self) -> Option<&Press> {
        self.presses[CHORD].as_ref().filter(|chord| chord.age == 0)
    }

    /// A tap of whatever direction is held now, with 6 toward `forward`.
    pub(crate) fn held_as_tap(&self, forward: Facing) -> Press {
        Press {
            age: 0,
            direction: self.held.numpad(forward),
            buttons: Input::NEUTRAL,
            elapsed: 0,
            reading: Reading::default(),
            is_release: false,
        }
    }

    /// Removes a buffered dash, and returns its direction.
    pub(crate) fn take_dash(&mut self) -> Option<Facing> {
        self.dash.take().map(|tap| tap.direction)
    }

    pub(crate) fn fill_charges(&mut self, rules: &InputRules, forward: Facing) {
        self.stick.fill_charges(rules, forward);
    }

    /// For how many more frames back, and down, must be held to give a charge.
    pub(crate) fn frames_to_charge(&self, rules: &InputRules, forward: Facing) -> [u8; 2] {
        [self.stick.back(forward), self.stick.down].map(|charge| charge.frames_left(rules))
    }

    pub(crate) fn clear_tap(&mut self) {
        self.presses[TAP] = None;
    }

    /// Empties the buffer, so that one press never starts two things.
    pub(crate) fn clear(&mut self) {
        self.presses = [None; TAP + 1];
        self.dash = None;
    }

    /// Empties the buffer as `command` starts its move, and uses up its charge and its buttons.
    pub(crate) fn spend(&mut self, rules: &InputRules, command: &MoveCommand) {
        self.clear();
        let Some(motion) = command.motion else { return };
        self.spent = self.held.buttons();
        if motion.is_charge() {
            self.stick.spend_charges(rules);
        }
    }
}

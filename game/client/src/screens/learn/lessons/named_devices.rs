//! Whose keys or buttons a lesson names.
//!
//! Someone alone may move with one half of the keyboard and attack with the other. Naming the half
//! that they used last would then change the lesson's words at every press.

use hindsight_sim::Input;

use crate::context::Context;
use crate::input::{Action, Device, InputSource};
use crate::ui::Hint;

#[derive(Clone, Copy, Debug)]
pub(super) struct NamedDevices {
    directions: Device,
    buttons: Device,
    /// What the player held on the last tick.
    held: Input,
}

impl NamedDevices {
    pub(super) fn new(context: &Context) -> NamedDevices {
        let device = context.devices.last_played();
        NamedDevices { directions: device, buttons: device, held: Input::NEUTRAL }
    }

    /// Takes in what the player holds on a tick.
    pub(super) fn follow(&mut self, held: Input, context: &Context) {
        let device = context.devices.last_played();
        if !matches!((device, self.buttons), (Device::Keys(_), Device::Keys(_))) {
            self.directions = device;
            self.buttons = device;
        }
        // A new press is of the device that was used last, whichever half attacks.
        let device = context.devices.last_used();
        let pressed = held.without(self.held);
        self.held = held;
        // When both kinds are pressed on one tick, the last device could be either's.
        match (pressed.directions(), pressed.buttons()) {
            (Input::NEUTRAL, Input::NEUTRAL) => {}
            (_, Input::NEUTRAL) => self.directions = device,
            (Input::NEUTRAL, _) => self.buttons = device,
            _ => {}
        }
    }

    pub(super) fn of(self, action: Action) -> Device {
        if action.is_direction() { self.directions } else { self.buttons }
    }

    /// The footer's hints for moving, and then for each button.
    pub(super) fn hints(self, context: &Context) -> Vec<Hint> {
        let of = |device| context.button_hints(InputSource::Only(device)).into_iter();
        of(self.directions).take(1).chain(of(self.buttons).skip(1)).collect()
    }
}

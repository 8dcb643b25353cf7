//! Keyboards, pads and the mouse, independent of any window library.
//!
//! The window feeds [`RawEvent`] events to [`Devices`], which answers with the [`UiEvent`]s that
//! screens handle. The fighters' input takes another way: it is recorded in [`StampedInput`] as it
//! happens, and each tick reads it from there.

mod devices;
mod event;
mod key_repeat;
mod latch;
mod layout;
mod navigation;
mod opposites;
mod pad;
mod prompt;
mod stamped;
#[cfg(test)]
mod tests;

pub(crate) use devices::{Devices, InputMode};
pub(crate) use event::{
    Device, InputSource, MIN_WHEEL_TURN, Modifiers, Nav, PadId, RawEvent, UiEvent,
};
pub(crate) use hindsight_settings::{
    Action, Bindings, Control, Controls, Half, Key, PadAxis, PadButton,
};
pub(crate) use key_repeat::repeats_everywhere;
pub(crate) use layout::KeyboardLayout;
pub(crate) use navigation::is_bound_in_menus;
pub(crate) use pad::{Brand, PadInfo};
pub(crate) use prompt::Glyph;
pub(crate) use stamped::StampedInput;

/// The four attack buttons, in the order in which screens list them.
pub(crate) const ATTACK_BUTTONS: [Action; 4] =
    [Action::Light, Action::Medium, Action::Heavy, Action::Special];

/// The actions that press several attack buttons at once.
pub(crate) const CHORDS: [Action; 3] = [Action::Throw, Action::Parry, Action::Rewind];

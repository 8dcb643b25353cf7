//! Keyboards, pads and the mouse, with no library behind them.
//!
//! The window feeds [`Raw`] events to [`Devices`], which answers with the [`Event`]s that screens
//! handle, and with one game input a tick for each [`Seat`].

mod devices;
mod event;
mod latch;
mod layout;
mod pad;
mod prompt;
#[cfg(test)]
mod tests;

pub(crate) use devices::{Devices, Mode};
pub(crate) use event::{Device, Event, Mods, Nav, PadId, Raw, Seat};
pub(crate) use hindsight_settings::{
    Action, Bindings, Control, Controls, Half, Key, PadAxis, PadButton,
};
pub(crate) use layout::Layout;
pub(crate) use pad::{Brand, PadInfo};
pub(crate) use prompt::Glyph;

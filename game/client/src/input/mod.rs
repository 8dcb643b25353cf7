//! Keyboards, pads and the mouse, with no library behind them.
//!
//! The window feeds [`Raw`] events to [`Devices`], which answers with the [`Event`]s that screens
//! handle, and with one game input a tick for each [`Seat`].

mod bindings;
mod control;
mod devices;
mod event;
mod key;
mod latch;
mod pad;
mod prompt;
#[cfg(test)]
mod tests;

pub(crate) use bindings::{Action, Bindings, Controls};
pub(crate) use control::{Control, PadAxis, PadButton};
pub(crate) use devices::{Devices, Mode};
pub(crate) use event::{Device, Event, Half, Mods, Nav, PadId, Raw, Seat};
pub(crate) use key::{Key, Layout};
pub(crate) use pad::{Brand, PadInfo};
pub(crate) use prompt::Glyph;

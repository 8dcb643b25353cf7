//! Hindsight's window: screens, keyboards and pads.
//!
//! [`run`] is the whole front. Behind it, only `window` names macroquad and gilrs. It hands raw events
//! to `app`, a stack of `screens`, which draw on a canvas of plain triangles. So every screen can be
//! worked, and drawn, by a test with no display.

// Only X11 is asked for its keyboard layout.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

mod app;
mod assets;
mod compat;
mod input;
mod launch;
mod screen;
mod screens;
mod shell;
#[cfg(test)]
mod tests;
mod ui;
mod window;

#[doc(hidden)]
pub use compat::*;
pub use hindsight_settings::Home;
pub use launch::{Error, Launch, Start, run};
pub use ui::emblem::icon;
pub use window::Measurement;

//! Hindsight's window: screens, keyboards and pads.
//!
//! [`run`] is the entry point. Only the `window` module uses macroquad and gilrs. It hands raw
//! events to `app`, which keeps a stack of `screens`, and those draw on a canvas of plain
//! triangles. So a test can drive and draw every screen with no display.

// Only X11 is asked for its keyboard layout.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

mod app;
mod assets;
mod compat;
mod context;
mod dropped;
mod first_screens;
mod input;
mod launch;
mod screen;
mod screens;
#[cfg(test)]
mod tests;
mod ui;
mod window;

#[doc(hidden)]
pub use compat::*;
pub use hindsight_settings::Home;
pub use launch::{Error, Launch, Start, run};
pub use ui::app_icon::icon;
pub use window::Measurement;

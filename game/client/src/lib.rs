//! Hindsight's window: screens, keyboards and pads.
//!
//! [`run`] is the whole front. Behind it, only `window` names macroquad and gilrs. It hands raw events
//! to `app`, a stack of `screens`, which draw on a canvas of plain triangles. So every screen can be
//! worked, and drawn, by a test with no display.

// Only X11 is asked for its keyboard layout.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

mod app;
mod assets;
mod input;
mod launch;
mod screen;
mod screens;
mod settings;
mod shell;
#[cfg(test)]
mod tests;
mod ui;
mod window;

pub use launch::{Error, Home, Launch, Remembered, Start, remembered, run};
pub use ui::emblem::icon;
pub use window::Measurement;

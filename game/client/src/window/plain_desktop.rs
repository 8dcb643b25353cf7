//! Windows and macOS, where the window library already reports keys by their place.

use crate::Error;
use crate::input::{Key, KeyboardLayout, StampedInput};

pub(super) struct Desktop;

impl Desktop {
    pub(super) fn connect() -> Result<Desktop, Error> {
        Ok(Desktop)
    }

    pub(super) fn opening_title(&self) -> String {
        "Hindsight".into()
    }

    /// Starts a thread that records the keys in `input`. If it cannot be started, the library's
    /// events stand in.
    #[cfg(windows)]
    pub(super) fn stamp_keys(&mut self, input: StampedInput) {
        _ = super::windows_keys::start(input);
    }

    /// macOS gives keys only to the window's own thread, so the library's events stand in.
    #[cfg(not(windows))]
    pub(super) fn stamp_keys(&mut self, _input: StampedInput) {}

    /// The window library cannot rename a window.
    pub(super) fn set_title(&mut self, _title: &str) {}

    pub(super) fn set_full_screen(&mut self, is_on: bool) {
        macroquad::window::set_fullscreen(is_on);
    }

    /// These systems are not asked: keys get their labels as they are pressed.
    pub(super) fn changed_layout(&mut self) -> Option<KeyboardLayout> {
        None
    }

    pub(super) fn pressed(&mut self, reported: Option<Key>, _typed: Option<char>) -> Option<Key> {
        reported
    }

    pub(super) fn released(&mut self, reported: Option<Key>) -> Vec<Key> {
        reported.into_iter().collect()
    }
}

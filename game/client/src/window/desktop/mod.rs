//! What the window library does wrongly, or not at all, and so is asked of the system itself.

#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;
#[cfg(windows)]
mod windows_drop;
#[cfg(not(any(windows, target_os = "macos")))]
pub(super) mod x11;

use macroquad::input::get_dropped_files;
use macroquad::miniquad::window;

#[cfg(target_os = "macos")]
pub(super) use self::macos::MacDesktop as NativeDesktop;
#[cfg(windows)]
pub(super) use self::windows::WindowsDesktop as NativeDesktop;
#[cfg(not(any(windows, target_os = "macos")))]
pub(super) use self::x11::X11Desktop as NativeDesktop;
use crate::Error;
use crate::dropped::Dropped;
use crate::input::{Key, KeyboardLayout, StampedInput};

/// A window that grows with the display's scale leaves this much of it for its frame and a task bar.
const SCREEN_MARGIN: f32 = 0.15;
/// The dots to an inch at a scale of 100%.
#[cfg(not(target_os = "macos"))]
const UNSCALED_DPI: f32 = 96.0;

/// One system's windows. A default method is what the window library does. If a request fails, the
/// game plays on.
pub(super) trait Desktop: Sized {
    /// What the library reports for one notch of a mouse wheel.
    const WHEEL_NOTCH: f32;
    /// Whether the library is left to open the window in full screen.
    const OPENS_IN_FULL_SCREEN: bool = true;

    fn connect() -> Result<Self, Error>;

    /// The title until the first frame. Where the window has to be found by it, no other has it.
    fn opening_title(&self) -> String;

    /// The main display, if the library sizes a window in its pixels.
    fn monitor(&self) -> Option<Monitor>;

    /// Called once the window is open. Where it can, it starts a thread that records the keys in
    /// `input`. Otherwise the library's events stand in.
    fn attach(&mut self, input: StampedInput);

    fn set_title(&mut self, title: &str);

    fn set_full_screen(&mut self, is_on: bool) {
        window::set_fullscreen(is_on);
    }

    /// Turns the input method on or off. While it is on, it takes letters to compose text from.
    fn set_typing(&mut self, is_typing: bool) {
        window::set_ime_enabled(is_typing);
    }

    fn copy(&mut self, text: &str) {
        window::clipboard_set(text);
    }

    fn paste(&mut self) -> Option<String> {
        window::clipboard_get()
    }

    /// What has been dropped on the window since the last frame.
    fn take_dropped(&mut self) -> Vec<Dropped> {
        get_dropped_files().into_iter().filter_map(|file| file.path).map(Dropped::File).collect()
    }

    /// Whether the window still has the keyboard, though the library has said that it lost it.
    fn has_kept_focus(&self) -> bool {
        false
    }

    /// The keyboard's layout, at the start and whenever it changes. Without it, keys get their
    /// labels as they are pressed.
    fn changed_layout(&mut self) -> Option<KeyboardLayout> {
        None
    }

    /// The physical key that went down, from the library's name for it and from what it typed.
    fn pressed(&mut self, reported: Option<Key>, _typed: Option<char>) -> Option<Key> {
        reported
    }

    /// The physical keys that have come up.
    fn released(&mut self, reported: Option<Key>) -> Vec<Key> {
        reported.into_iter().collect()
    }
}

pub(super) struct Monitor {
    /// Its width and height in pixels.
    size: [f32; 2],
    /// How much larger the player wants everything on it: 1.5 for 150%.
    scale: f32,
}

impl Monitor {
    /// `size` enlarged by the scale, as far as there is room.
    pub(super) fn enlarge(&self, size: [u16; 2]) -> [u16; 2] {
        let room = |axis: usize| self.size[axis] * (1.0 - SCREEN_MARGIN) / f32::from(size[axis]);
        let scale = self.scale.min(room(0)).min(room(1)).max(1.0);
        size.map(|side| (f32::from(side) * scale).round() as u16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_grows_with_the_scale_as_far_as_there_is_room_and_never_shrinks() {
        let enlarged = |size, scale| Monitor { size, scale }.enlarge([1280, 720]);
        assert_eq!(enlarged([3840.0, 2160.0], 1.0), [1280, 720]);
        assert_eq!(enlarged([3840.0, 2160.0], 2.0), [2560, 1440]);
        assert_eq!(enlarged([1920.0, 1080.0], 1.5), [1632, 918]);
        assert_eq!(enlarged([1366.0, 768.0], 1.25), [1280, 720]);
        assert_eq!(enlarged([1920.0, 1080.0], 0.0), [1280, 720]);
    }
}

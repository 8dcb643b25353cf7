//! Fills the window library's gaps on macOS.
//!
//! The library's clipboard does nothing, it cannot rename a window, and it reports a window that
//! moves as one that has lost the focus.

#![allow(unsafe_code)]

use objc2_app_kit::{NSApplication, NSPasteboard, NSPasteboardType, NSPasteboardTypeString};
use objc2_foundation::{MainThreadMarker, NSString};

use super::{Desktop, Monitor};
use crate::Error;
use crate::input::StampedInput;

const OPENING_TITLE: &str = "Hindsight";

pub(in crate::window) struct MacDesktop {
    main_thread: MainThreadMarker,
    title: String,
}

fn plain_text() -> &'static NSPasteboardType {
    // SAFETY: it is a constant of AppKit's, which is set before the program starts.
    unsafe { NSPasteboardTypeString }
}

impl Desktop for MacDesktop {
    /// A trackpad reports points, and this is about the height of a menu's row.
    const WHEEL_NOTCH: f32 = 40.0;

    fn connect() -> Result<MacDesktop, Error> {
        let main_thread = MainThreadMarker::new().ok_or(Error::NoGraphics)?;
        Ok(MacDesktop { main_thread, title: OPENING_TITLE.into() })
    }

    fn opening_title(&self) -> String {
        OPENING_TITLE.into()
    }

    /// A window is sized in points, which already follow the scale.
    fn monitor(&self) -> Option<Monitor> {
        None
    }

    /// macOS gives keys only to the window's own thread.
    fn attach(&mut self, _input: StampedInput) {}

    fn set_title(&mut self, title: &str) {
        // The menu bar and full screen bring windows of their own, with other titles.
        for window in NSApplication::sharedApplication(self.main_thread).windows().to_vec() {
            if window.title().to_string() == self.title {
                window.setTitle(&NSString::from_str(title));
            }
        }
        self.title = title.into();
    }

    fn copy(&mut self, text: &str) {
        let pasteboard = NSPasteboard::generalPasteboard();
        pasteboard.clearContents();
        pasteboard.setString_forType(&NSString::from_str(text), plain_text());
    }

    fn paste(&mut self) -> Option<String> {
        Some(NSPasteboard::generalPasteboard().stringForType(plain_text())?.to_string())
    }

    fn has_kept_focus(&self) -> bool {
        NSApplication::sharedApplication(self.main_thread).keyWindow().is_some()
    }
}

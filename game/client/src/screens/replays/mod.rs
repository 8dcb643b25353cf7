//! Recorded matches: the browser, the viewer, saving a clip, and taking over a side.

mod browser;
mod catalog;
mod clip_marks;
mod file_name;
mod overlays;
mod saving_clip;
mod seek_bar;
mod stars;
mod take_over;
mod viewer;
mod viewer_menu;

pub(crate) use browser::ReplayBrowserScreen;
#[cfg(test)]
pub(crate) use stars::Stars;
pub(crate) use viewer::ReplayViewerScreen;

use crate::input::{Key, PadButton};
use crate::screens::Shortcut;

/// The same in the browser and the viewer.
const REVIEW: Shortcut = Shortcut { key: Key::R, button: Some(PadButton::West) };

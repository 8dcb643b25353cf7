//! Recorded matches: the list of them, the viewer, and taking over a side.

mod browser;
mod seek_bar;
mod take_over;
mod viewer;

pub(crate) use browser::ReplayBrowserScreen;
pub(crate) use viewer::ReplayViewerScreen;

//! Keeps frames from waiting for the system's fonts, and says when none of them will do.

use crate::app::App;
use crate::input::InputMode;

const ADVICE: &str = if cfg!(target_os = "linux") {
    "Some letters are shown as boxes, because no installed font has them. For Japanese, Korean and \
     Chinese, install Noto Sans CJK and restart the game."
} else {
    "Some letters are shown as boxes, because no installed font has them."
};

pub(super) struct SystemFonts {
    has_explained: bool,
}

impl SystemFonts {
    /// Call it on the thread that draws.
    pub(super) fn start() -> SystemFonts {
        hindsight_art::search_fonts_in_background();
        SystemFonts { has_explained: false }
    }

    /// Says it once, and not during a fight, whose picture would shrink to make room.
    pub(super) fn explain_boxes(&mut self, app: &mut App) {
        if !self.has_explained
            && hindsight_art::has_missed_letter()
            && app.input_mode() != InputMode::Play
        {
            self.has_explained = true;
            app.context.ui.notices.info(ADVICE);
        }
    }
}

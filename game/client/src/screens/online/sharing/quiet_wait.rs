//! Keeps the presses that were meant for something else from answering a question that comes unasked.

use crate::input::UiEvent;
use crate::ui::Ui;

/// Longer than the gaps in mashing or typing, and shorter than it takes to read a question.
const QUIET_SECONDS: f32 = 0.7;

/// Ignores input until nothing has been pressed for a moment. The default one is over already.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct QuietWait {
    /// The [`Ui::time`] at which it ends, unless a press comes first.
    ends_at: f32,
}

impl QuietWait {
    pub(super) fn start(ui: &Ui) -> QuietWait {
        QuietWait { ends_at: ui.time + QUIET_SECONDS }
    }

    pub(super) fn is_over(self, ui: &Ui) -> bool {
        ui.time >= self.ends_at
    }

    /// Whether to act on `event`. A press that comes too soon starts the wait again.
    pub(super) fn accepts(&mut self, event: &UiEvent, ui: &Ui) -> bool {
        let is_press = matches!(
            event,
            UiEvent::Nav(..)
                | UiEvent::Key(..)
                | UiEvent::Button(_)
                | UiEvent::Chat(_)
                | UiEvent::Click(_)
        );
        if is_press && !self.is_over(ui) {
            *self = QuietWait::start(ui);
        }
        self.is_over(ui)
    }
}

//! A held key is sent again and again. That suits one that edits or scrolls, and no toggle.

use std::time::{Duration, Instant};

use super::{InputMode, Key, Modifiers};

/// A system repeats a held key sooner than this, even the first time.
const LONGEST_GAP: Duration = Duration::from_secs(1);

/// Whether `key` goes on acting while it is held, on any screen.
pub(crate) fn repeats_everywhere(key: Key, modifiers: Modifiers, mode: InputMode) -> bool {
    match key {
        Key::PageUp | Key::PageDown => true,
        Key::Backspace | Key::Delete => mode == InputMode::Typing,
        Key::Left | Key::Right | Key::Up | Key::Down => true,
        // Undo, redo and paste.
        Key::Z | Key::Y | Key::V => modifiers.command,
        _ => false,
    }
}

/// Knows a repeat even after the window has lost the focus and forgotten which keys are down, as
/// it may on its way into full screen.
#[derive(Debug, Default)]
pub(super) struct RepeatDetector {
    /// The key that was sent last, and when, unless it has been released since.
    last: Option<(Key, Instant)>,
}

impl RepeatDetector {
    /// Returns whether this press is a repeat.
    pub(super) fn press(&mut self, key: Key, now: Instant) -> bool {
        let last = self.last.replace((key, now));
        last.is_some_and(|(last_key, at)| last_key == key && now < at + LONGEST_GAP)
    }

    pub(super) fn release(&mut self, key: Key) {
        self.last.take_if(|(last_key, _)| *last_key == key);
    }
}

//! Prints the chat of a player with no window.

use hindsight_online::{PeerSettings, Talk};

use super::print_message;

/// Remembers how far it has printed.
#[derive(Default)]
pub(super) struct ChatPrinter {
    count: u64,
    /// The player has turned chat off, so only the game's own news is printed.
    is_off: bool,
}

impl ChatPrinter {
    pub(super) fn new(settings: &PeerSettings) -> Self {
        Self { count: 0, is_off: !settings.prints_chat }
    }

    /// Prints each new line to standard error. A chat holds only text that is safe for a terminal.
    pub(super) fn print_new_lines(&mut self, talk: &impl Talk) {
        for line in talk.chat().lines_since(self.count) {
            if !self.is_off || line.speaker.is_none() {
                print_message(line);
            }
        }
        self.count = talk.chat().count();
    }
}

//! Prints the chat of a player with no window.

use hindsight_online::Talk;

use super::print_message;

/// Remembers how far it has printed.
#[derive(Default)]
pub(super) struct ChatPrinter {
    count: u64,
}

impl ChatPrinter {
    /// Prints each new line to standard error. A line begins with `<` or `*`, as no other message does.
    pub(super) fn print_new_lines(&mut self, talk: &impl Talk) {
        for line in talk.chat().lines_since(self.count) {
            print_message(line);
        }
        self.count = talk.chat().count();
    }
}

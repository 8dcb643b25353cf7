//! Makes other people's text safe to show, on screen or in a terminal.

/// The most characters in a player's name.
pub(crate) const MAX_NAME_CHARS: usize = 24;

/// Marks that take no room, but can hide text or turn it around.
pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// One line of at most `max_chars` visible characters.
pub(crate) fn printable(text: &str, max_chars: usize) -> String {
    let visible = text.trim().chars().filter(|&c| !c.is_control() && !is_invisible(c));
    visible.take(max_chars).collect::<String>().trim().to_owned()
}

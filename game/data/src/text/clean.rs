//! Makes other people's text safe to show, on screen or in a terminal.
//!
//! One rule says which characters are unsafe. [`printable`] marks them, for messages in which the
//! reader must see that something is there, and [`clean_line`] drops them, for names and titles.

/// The most characters in a player's name.
pub const MAX_NAME_CHARS: usize = 24;

/// Whether a terminal would obey `character`, or it could hide text or turn a line around.
fn is_unsafe(character: char) -> bool {
    character.is_control() || (is_invisible(character) && !is_joiner(character))
}

/// Zero-width spaces and joiners, direction marks, line separators and the byte order mark.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    )
}

/// Persian, the Indic scripts and emoji need these two inside a word.
fn is_joiner(character: char) -> bool {
    matches!(character, '\u{200c}' | '\u{200d}')
}

/// `text` with each unsafe character replaced by U+FFFD.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|character| if is_unsafe(character) { char::REPLACEMENT_CHARACTER } else { character })
        .collect()
}

/// The characters of `text` that are safe to show.
pub fn safe_characters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&character| !is_unsafe(character))
}

/// `text` without the spaces and invisible marks that chat programs wrap around what is copied.
pub fn trim_invisible(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || is_invisible(character))
}

/// One trimmed line of at most `max_chars` safe characters.
pub fn clean_line(text: &str, max_chars: usize) -> String {
    let line: String = safe_characters(trim_invisible(text)).take(max_chars).collect();
    trim_invisible(&line).to_owned()
}

/// A player's name as it is stored, sent and shown. It may be empty.
pub fn clean_name(name: &str) -> String {
    clean_line(name, MAX_NAME_CHARS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marking_and_dropping_agree_on_what_is_unsafe() {
        for character in '\0'..='\u{ffff}' {
            let text = format!("a{character}b");
            let is_marked = printable(&text) != text;
            let is_dropped = clean_line(&text, 3) != text;
            assert_eq!(is_marked, is_dropped, "{character:?}");
        }
    }

    #[test]
    fn a_name_loses_escapes_and_direction_marks_and_keeps_its_joiners() {
        assert_eq!(clean_name(" \u{1b}[2J\u{202e}Bo\n"), "[2JBo");
        assert_eq!(clean_name("علی\u{200c}رضا"), "علی\u{200c}رضا");
        assert_eq!(clean_name("\u{200d}\u{7} \u{200d}"), "");
        assert_eq!(clean_name(&"é".repeat(100)), "é".repeat(MAX_NAME_CHARS));
    }
}

//! What may name a fighter, a move or a stage. Files, the lobby and spectators all go by this.

/// The most characters in the id of a fighter or a move.
pub(crate) const MAX_ID_CHARS: usize = 32;
/// The most bytes in any id, which is what messages leave room for.
pub const MAX_ID_BYTES: usize = MAX_ID_CHARS * char::MAX.len_utf8();

/// Whether `id` can name a fighter or a move: 1 to 32 letters of any script, digits, `_` or `-`.
pub fn is_valid_id(id: &str) -> bool {
    is_valid_stage_id(id) && id.chars().count() <= MAX_ID_CHARS
}

/// Whether `id` can name a stage online. It has a fighter's characters, and may be longer.
pub fn is_valid_stage_id(id: &str) -> bool {
    (1..=MAX_ID_BYTES).contains(&id.len()) && id.chars().all(is_id_character)
}

/// An id becomes part of a path, so ASCII punctuation is kept out. Beyond ASCII, letters alone are
/// not enough: many scripts spell words with combining marks, such as the virama in `अग्नि`.
fn is_id_character(character: char) -> bool {
    if character.is_ascii() {
        character.is_ascii_alphanumeric() || character == '_' || character == '-'
    } else {
        !character.is_control()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_may_be_in_any_script_and_never_leads_out_of_its_folder() {
        for id in ["ember", "big_2-x", "अग्नि", "炎", &"🔥".repeat(32)] {
            assert!(is_valid_id(id), "{id}");
        }
        for id in ["", "..", "a/b", "a\\b", "a b", "c:", "\u{9b}", &"x".repeat(33)] {
            assert!(!is_valid_id(id), "{id}");
        }
    }
}

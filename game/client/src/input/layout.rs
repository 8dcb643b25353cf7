//! What the player's keyboard layout prints on each key.

use std::collections::BTreeMap;

use super::Key;

/// The characters on each key, the unshifted one first. A key not listed is as on a US keyboard.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct KeyboardLayout {
    characters: BTreeMap<Key, Vec<char>>,
}

impl KeyboardLayout {
    pub(crate) fn set(&mut self, key: Key, characters: Vec<char>) {
        self.characters.insert(key, characters);
    }

    /// Labels a key by what it typed, on systems that do not tell their layout.
    pub(crate) fn learn(&mut self, key: Key, character: char) {
        if key.us_character().is_some() {
            self.characters.entry(key).or_insert_with(|| character.to_lowercase().collect());
        }
    }

    /// The key that types `character`, preferring one that needs no modifier.
    pub(crate) fn key_typing(&self, character: char) -> Option<Key> {
        let level = |characters: &[char]| characters.iter().position(|&c| c == character);
        let found = self.characters.iter().filter_map(|(&key, typed)| Some((level(typed)?, key)));
        found.min().map(|(_, key)| key)
    }

    /// The unshifted character of `key`.
    pub(crate) fn character(&self, key: Key) -> Option<char> {
        self.characters.get(&key).and_then(|typed| typed.first().copied()).or(key.us_character())
    }

    /// The key that Ctrl with `key` stands for: Ctrl+A goes by the letter, wherever that is.
    pub(crate) fn shortcut(&self, key: Key) -> Key {
        let letter = self.character(key).filter(char::is_ascii_alphabetic);
        letter.and_then(|letter| Key::named(&letter.to_string())).unwrap_or(key)
    }

    /// What is printed on `key`.
    pub(crate) fn label(&self, key: Key) -> String {
        // A French number row types accents unshifted, but everybody knows its keys by the digit.
        let digit = self.characters.get(&key).and_then(|typed| typed.get(1));
        match digit.copied().filter(char::is_ascii_digit).or(self.character(key)) {
            // The capital of ß is SS, which is not what its key shows.
            Some(character) if character.to_uppercase().len() > 1 => character.to_string(),
            Some(character) => character.to_uppercase().to_string(),
            None => key.fixed_label().unwrap_or("?").into(),
        }
    }
}

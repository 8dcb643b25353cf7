//! The short name of a room.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::wire::Key;

const LENGTHS: std::ops::RangeInclusive<usize> = 4..=MAX_LENGTH;
const MAX_LENGTH: usize = 12;
const GENERATED_LENGTH: usize = 6;
/// What generated codes are made of. It has no vowels, so that no code spells a word, and no
/// character that is easily read as another.
const ALPHABET: &[u8] = b"BCDFGHJKMNPQRSTVWXZ234679";

/// The name by which a room is joined: 4 to 12 letters or digits. Letter case makes no difference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomCode([u8; MAX_LENGTH]);

/// Text that is not a [`RoomCode`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a room's code is 4 to 12 letters (A to Z) or digits")]
pub struct ParseRoomCodeError;

impl RoomCode {
    pub(super) fn generate(Key(random): Key) -> Self {
        let mut code = [0; MAX_LENGTH];
        let mut number = u128::from_le_bytes(random);
        for letter in &mut code[..GENERATED_LENGTH] {
            *letter = ALPHABET[(number % ALPHABET.len() as u128) as usize];
            number /= ALPHABET.len() as u128;
        }
        Self(code)
    }

    /// The code, in capitals.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("a code is ASCII").trim_end_matches('\0')
    }
}

impl std::str::FromStr for RoomCode {
    type Err = ParseRoomCodeError;

    fn from_str(text: &str) -> Result<Self, ParseRoomCodeError> {
        let text = text.trim().as_bytes();
        if !LENGTHS.contains(&text.len()) || !text.iter().all(u8::is_ascii_alphanumeric) {
            return Err(ParseRoomCodeError);
        }
        // Zeros fill the rest.
        let mut code = [0; MAX_LENGTH];
        code[..text.len()].copy_from_slice(text);
        code.make_ascii_uppercase();
        Ok(Self(code))
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl Serialize for RoomCode {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for RoomCode {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        <&str>::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_in_any_case_and_anything_else_is_refused() {
        assert_eq!(" Dojo7\n".parse::<RoomCode>().unwrap().as_str(), "DOJO7");
        for bad in ["abc", "thirteenchars", "my room", "café", "ab\0cd"] {
            assert_eq!(bad.parse::<RoomCode>(), Err(ParseRoomCodeError), "{bad}");
        }
        let generated = RoomCode::generate(Key([7; 16]));
        assert_eq!(generated.as_str().to_lowercase().parse(), Ok(generated));
    }
}

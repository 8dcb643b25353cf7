//! The short name of a room.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::wire::Key;

const LENGTHS: std::ops::RangeInclusive<usize> = 4..=LONGEST;
const LONGEST: usize = 12;
const MADE_UP_LENGTH: usize = 6;
/// No vowels, so no words, and nothing that is easily read as something else.
const ALPHABET: &[u8] = b"BCDFGHJKMNPQRSTVWXZ234679";

/// 4 to 12 letters or digits. Letter case makes no difference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomCode([u8; LONGEST]);

/// Text that is not a [`RoomCode`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a room's code is 4 to 12 letters (A to Z) or digits")]
pub struct ParseRoomCodeError;

impl RoomCode {
    pub(super) fn made_from(Key(random): Key) -> Self {
        let (mut code, mut number) = ([0; LONGEST], u128::from_le_bytes(random));
        for letter in &mut code[..MADE_UP_LENGTH] {
            *letter = ALPHABET[(number % ALPHABET.len() as u128) as usize];
            number /= ALPHABET.len() as u128;
        }
        Self(code)
    }

    /// In capitals.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("a code is ASCII").trim_end_matches('\0')
    }
}

impl std::str::FromStr for RoomCode {
    type Err = ParseRoomCodeError;

    fn from_str(text: &str) -> Result<Self, ParseRoomCodeError> {
        let (text, mut code) = (text.trim().as_bytes(), [0; LONGEST]);
        if !LENGTHS.contains(&text.len()) || !text.iter().all(u8::is_ascii_alphanumeric) {
            return Err(ParseRoomCodeError);
        }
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
        let made_up = RoomCode::made_from(Key([7; 16]));
        assert_eq!(made_up.as_str().to_lowercase().parse(), Ok(made_up));
    }
}

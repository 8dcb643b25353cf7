//! The values in sound files. Each is checked as it is read, so that an error can point at its line.

use schemars::JsonSchema;
use serde::Deserialize;

use super::notation::{self, Chord, Key, Pattern};
pub(super) use crate::bounded::Bounded;

pub(super) type Db = Bounded<-60, 12>;
pub(super) type Hz = Bounded<10, 20_000>;
pub(super) type Ms<const DEFAULT: i32 = 1> = Bounded<1, 4000, 1, DEFAULT>;
pub(super) type Pan = Bounded<-1, 1>;
pub(super) type Fraction = Bounded<0, 1>;

/// The longest line of music, in bytes.
const MAX_LINE: usize = 4096;

/// Defines a type that is written as a string, and parsed by `$read`.
macro_rules! text_value {
    ($(#[$doc:meta])* $name:ident($inner:ty) = $read:path) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Deserialize, JsonSchema)]
        #[serde(try_from = "String")]
        pub(super) struct $name(#[schemars(with = "String")] pub $inner);

        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                if text.len() > MAX_LINE {
                    return Err(format!("a line of music is at most {MAX_LINE} characters long"));
                }
                $read(text.trim()).map(Self)
            }
        }
    };
}

text_value! {
    /// A note, such as `f#4`.
    NoteName(Key) = notation::key
}
text_value! {
    /// Bars of chords, such as `Am | F G`.
    Chords(Vec<Chord>) = notation::chords
}
text_value! {
    /// Notes (`a4:2 c5 r:4`), tones of the chord (`1:2 5 8 *`) or a drum grid (`X...o.x.`).
    Line(Pattern) = Pattern::read
}

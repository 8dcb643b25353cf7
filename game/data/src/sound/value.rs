//! Values that check themselves as they are read, so that a fault is reported where it was typed.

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

macro_rules! notated {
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

notated! {
    /// A note, such as `f#4`.
    NoteName(Key) = notation::key
}
notated! {
    /// Bars of chords, such as `Am | F G`.
    Chords(Vec<Chord>) = notation::chords
}
notated! {
    /// Notes (`a4:2 c5 r:4`), tones of the chord (`1:2 5 8 *`) or a drum grid (`X...o.x.`).
    Line(Pattern) = Pattern::read
}

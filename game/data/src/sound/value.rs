//! Values that check themselves as they are read, so that a fault is reported where it was typed.

use std::borrow::Cow;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::notation::{self, Chord, Key, Pattern};

/// A number from `MIN / PER` to `MAX / PER`. Where it may be left out, it is then `DEFAULT / PER`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Within<const MIN: i32, const MAX: i32, const PER: i32 = 1, const DEFAULT: i32 = 0>(f32);

pub(super) type Db = Within<-60, 12>;
pub(super) type Hz = Within<10, 20_000>;
pub(super) type Ms<const DEFAULT: i32 = 1> = Within<1, 4000, 1, DEFAULT>;
pub(super) type Pan = Within<-1, 1>;
pub(super) type Share = Within<0, 1>;

impl<const MIN: i32, const MAX: i32, const PER: i32, const DEFAULT: i32>
    Within<MIN, MAX, PER, DEFAULT>
{
    const RANGE: [f64; 2] = [MIN as f64 / PER as f64, MAX as f64 / PER as f64];
}

impl<const MIN: i32, const MAX: i32, const PER: i32, const DEFAULT: i32> Default
    for Within<MIN, MAX, PER, DEFAULT>
{
    fn default() -> Self {
        Self(DEFAULT as f32 / PER as f32)
    }
}

impl<const MIN: i32, const MAX: i32, const PER: i32, const DEFAULT: i32> Deref
    for Within<MIN, MAX, PER, DEFAULT>
{
    type Target = f32;

    fn deref(&self) -> &f32 {
        &self.0
    }
}

impl<'de, const MIN: i32, const MAX: i32, const PER: i32, const DEFAULT: i32> Deserialize<'de>
    for Within<MIN, MAX, PER, DEFAULT>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let [min, max] = Self::RANGE;
        match f64::deserialize(deserializer)? {
            value if (min..=max).contains(&value) => Ok(Self(value as f32)),
            value => Err(D::Error::custom(format!(
                "{value} is out of range; use a number from {min} to {max}"
            ))),
        }
    }
}

impl<const MIN: i32, const MAX: i32, const PER: i32, const DEFAULT: i32> JsonSchema
    for Within<MIN, MAX, PER, DEFAULT>
{
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Within{:?}", Self::RANGE).into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "number", "minimum": Self::RANGE[0], "maximum": Self::RANGE[1] })
    }
}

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

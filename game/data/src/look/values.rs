//! Lists and colours. Each is checked as it is read, so that an error can point at its line.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use super::{Bounded, Row};
use crate::number::array_schema;

/// A coordinate, a distance or an angle in degrees.
pub type Number = Bounded<-10_000, 10_000>;
/// A length of at least 1.
pub type Length = Bounded<1, 10_000>;
/// A number from 0 to 1.
pub type Fraction = Bounded<0, 1>;
/// `[x, y]`, with y up.
pub type Point = Row<Number, 2>;

/// A list of `MIN` to `MAX` entries.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub struct List<T, const MIN: usize, const MAX: usize>(Vec<T>);

impl<T, const MAX: usize> Default for List<T, 0, MAX> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const MIN: usize, const MAX: usize> std::ops::Deref for List<T, MIN, MAX> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T, const MIN: usize, const MAX: usize> TryFrom<Vec<T>> for List<T, MIN, MAX> {
    type Error = String;

    fn try_from(entries: Vec<T>) -> Result<Self, String> {
        let count = entries.len();
        if !(MIN..=MAX).contains(&count) {
            return Err(format!("this list needs {MIN} to {MAX} entries, and has {count}"));
        }
        Ok(Self(entries))
    }
}

impl<T: JsonSchema, const MIN: usize, const MAX: usize> JsonSchema for List<T, MIN, MAX> {
    fn schema_name() -> Cow<'static, str> {
        format!("{MIN} to {MAX} of {}", T::schema_name()).into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        array_schema(generator.subschema_for::<T>(), MIN, MAX)
    }
}

/// A colour, written `"#rrggbb"`, or `"#rrggbbaa"` with its opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Rgba(u32);

impl Rgba {
    /// The colour without its opacity, as `0xRRGGBB`.
    pub fn rgb(self) -> u32 {
        self.0 >> 8
    }

    /// From 0, which is invisible, to 1.
    pub fn opacity(self) -> f32 {
        (self.0 & 0xff) as f32 / 255.0
    }
}

impl TryFrom<String> for Rgba {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        const NOT_A_COLOUR: &str =
            "this is not a colour; write one like \"#ff8800\", or \"#ff880080\" with its opacity";
        const OPAQUE: u32 = 0xff;

        let digits = text.strip_prefix('#').ok_or(NOT_A_COLOUR)?;
        // Parsing alone would also accept a leading `+`.
        if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return Err(NOT_A_COLOUR);
        }
        let value = u32::from_str_radix(digits, 16).map_err(|_| NOT_A_COLOUR)?;
        match digits.len() {
            6 => Ok(Self((value << 8) | OPAQUE)),
            8 => Ok(Self(value)),
            _ => Err(NOT_A_COLOUR),
        }
    }
}

impl JsonSchema for Rgba {
    fn schema_name() -> Cow<'static, str> {
        "Colour".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "color", "pattern": "^#([0-9a-fA-F]{2}){3,4}$" })
    }
}

/// The corners of a polygon or a line. Each is `[x, y]`, or `[x, y, round]` to give that
/// corner its own rounding.
pub type Corners = List<List<Number, 2, 3>, 2, 200>;

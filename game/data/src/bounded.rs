//! The floating-point numbers of looks, stages and sounds. Each checks its range as it is read, so
//! that an error can point at its line.

use std::borrow::Cow;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// A number from `MIN / PER` to `MAX / PER`. If its key is left out, it is `DEFAULT / PER`.
///
/// A const parameter cannot be a float, so `PER` is a common denominator: `Bounded<1, 8, 4, 4>` is
/// from 0.25 to 2, and defaults to 1.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Bounded<const MIN: i32, const MAX: i32, const PER: i32 = 1, const DEFAULT: i32 = 0>(f32);

impl<const MIN: i32, const MAX: i32, const PER: i32, const DEFAULT: i32>
    Bounded<MIN, MAX, PER, DEFAULT>
{
    const RANGE: [f64; 2] = [MIN as f64 / PER as f64, MAX as f64 / PER as f64];

    /// The number, which is known to be within the bounds.
    pub fn get(self) -> f32 {
        self.0
    }
}

impl<const MIN: i32, const MAX: i32, const PER: i32, const DEFAULT: i32> Default
    for Bounded<MIN, MAX, PER, DEFAULT>
{
    fn default() -> Self {
        Self(DEFAULT as f32 / PER as f32)
    }
}

impl<const MIN: i32, const MAX: i32, const PER: i32, const DEFAULT: i32> Deref
    for Bounded<MIN, MAX, PER, DEFAULT>
{
    type Target = f32;

    fn deref(&self) -> &f32 {
        &self.0
    }
}

impl<'de, const MIN: i32, const MAX: i32, const PER: i32, const DEFAULT: i32> Deserialize<'de>
    for Bounded<MIN, MAX, PER, DEFAULT>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_in_range(deserializer, Self::RANGE).map(Self)
    }
}

impl<const MIN: i32, const MAX: i32, const PER: i32, const DEFAULT: i32> JsonSchema
    for Bounded<MIN, MAX, PER, DEFAULT>
{
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Bounded{:?}", Self::RANGE).into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        range_schema(Self::RANGE)
    }
}

// These two take the range as an argument, so that they are not compiled again for each range.

fn read_in_range<'de, D: Deserializer<'de>>(
    from: D,
    [min, max]: [f64; 2],
) -> Result<f32, D::Error> {
    let value = f64::deserialize(from)?;
    if (min..=max).contains(&value) {
        Ok(value as f32)
    } else {
        Err(D::Error::custom(format!("{value} is out of range; use a number from {min} to {max}")))
    }
}

fn range_schema([min, max]: [f64; 2]) -> Schema {
    json_schema!({ "type": "number", "minimum": min, "maximum": max })
}

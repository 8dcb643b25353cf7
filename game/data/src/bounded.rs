//! The numbers of looks and sounds, which refuse a bad value as they are read, so that the error has a line.

use std::borrow::Cow;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// A number from `MIN / PER` to `MAX / PER`. Where it may be left out, it is then `DEFAULT / PER`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Bounded<const MIN: i32, const MAX: i32, const PER: i32 = 1, const DEFAULT: i32 = 0>(f32);

impl<const MIN: i32, const MAX: i32, const PER: i32, const DEFAULT: i32>
    Bounded<MIN, MAX, PER, DEFAULT>
{
    const RANGE: [f64; 2] = [MIN as f64 / PER as f64, MAX as f64 / PER as f64];

    /// The number.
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
    for Bounded<MIN, MAX, PER, DEFAULT>
{
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Bounded{:?}", Self::RANGE).into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "number", "minimum": Self::RANGE[0], "maximum": Self::RANGE[1] })
    }
}

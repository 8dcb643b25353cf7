//! The numbers of rules and moves. Each checks its range as it is read, and these ranges are what
//! keep the simulation from overflowing.

use std::borrow::Cow;
use std::fmt;

use hindsight_sim::{Fx, Rect, Vec2};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// A whole number from `MIN` to `MAX`. `4.0` is read as 4.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Int<const MIN: i32, const MAX: i32>(pub(crate) i32);

impl<const MIN: i32, const MAX: i32> Int<MIN, MAX> {
    pub(crate) fn u8(self) -> u8 {
        const { assert!(MIN >= 0 && MAX <= u8::MAX as i32) };
        self.0 as u8
    }

    pub(crate) fn u16(self) -> u16 {
        const { assert!(MIN >= 0 && MAX <= u16::MAX as i32) };
        self.0 as u16
    }
}

/// A number from `MIN` to `MAX`, with or without a fraction.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Num<const MIN: i32, const MAX: i32>(pub(crate) f64);

impl<const MIN: i32, const MAX: i32> Num<MIN, MAX> {
    /// Reading a decimal and rounding it to fixed point are both exactly specified, so every
    /// machine gets the same number.
    pub(crate) fn fx(self) -> Fx {
        Fx::from_num(self.0)
    }
}

/// `number` in fixed point, or `default` if its key was left out.
pub(crate) fn fx_or<const MIN: i32, const MAX: i32>(
    number: Option<Num<MIN, MAX>>,
    default: f64,
) -> Fx {
    number.unwrap_or(Num(default)).fx()
}

/// A distance, in world units.
pub(crate) type Length = Num<0, 1000>;
/// Units a frame.
pub(crate) type Speed = Num<-40, 40>;

/// Exactly `N` numbers. A plain array would silently drop any more, and so misread the decimal
/// comma in `[4,5, 2]`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub struct Row<T, const N: usize>(pub [T; N]);

pub(crate) type Pair<T> = Row<T, 2>;

impl<T, const N: usize> TryFrom<Vec<T>> for Row<T, N> {
    type Error = String;

    fn try_from(numbers: Vec<T>) -> Result<Self, String> {
        let count = numbers.len();
        numbers.try_into().map(Row).map_err(|_| wrong_count_message(N, count))
    }
}

fn wrong_count_message(needed: usize, count: usize) -> String {
    let hint = if count > needed { "; a fraction is written 4.5" } else { "" };
    format!("this needs {needed} numbers, and has {count}{hint}")
}

impl<T: Copy + Default, const N: usize> Default for Row<T, N> {
    fn default() -> Self {
        Row([T::default(); N])
    }
}

impl<T, const N: usize> std::ops::Deref for Row<T, N> {
    type Target = [T; N];

    fn deref(&self) -> &[T; N] {
        &self.0
    }
}

impl<T: JsonSchema, const N: usize> JsonSchema for Row<T, N> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("{N} of {}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        array_schema(generator.subschema_for::<T>(), N, N)
    }
}

/// It is not generic, so that it is compiled once and not for each type of list.
pub(crate) fn array_schema(items: Schema, min: usize, max: usize) -> Schema {
    json_schema!({ "type": "array", "items": items, "minItems": min, "maxItems": max })
}

pub(crate) fn vec2<const MIN: i32, const MAX: i32>(Row([x, y]): Pair<Num<MIN, MAX>>) -> Vec2 {
    Vec2 { x: x.fx(), y: y.fx() }
}

/// A box as `[back, front, bottom, top]`.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<Num<-1000, 1000>>")]
#[schemars(inline, with = "[Num<-1000, 1000>; 4]")]
pub(crate) struct Area(pub(crate) Rect);

impl TryFrom<Vec<Num<-1000, 1000>>> for Area {
    type Error = &'static str;

    fn try_from(edges: Vec<Num<-1000, 1000>>) -> Result<Area, Self::Error> {
        let Ok(edges) = <[_; 4]>::try_from(edges) else {
            return Err("a box has four numbers; write [back, front, bottom, top]");
        };
        let [left, right, bottom, top] = edges.map(Num::fx);
        if left >= right || bottom >= top {
            return Err("this box is empty; write [back, front, bottom, top]");
        }
        Ok(Area(Rect { left, right, bottom, top }))
    }
}

/// Reads any TOML number that is from `min` to `max`, and that has no fraction if `whole`.
struct InRange {
    min: i32,
    max: i32,
    whole: bool,
}

impl Visitor<'_> for InRange {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = if self.whole { "whole " } else { "" };
        write!(f, "a {whole}number from {} to {}", self.min, self.max)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<f64, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<f64, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<f64, E> {
        let wanted: &dyn serde::de::Expected = &self;
        if !(f64::from(self.min)..=f64::from(self.max)).contains(&number) {
            Err(E::custom(format!("{number} is out of range; use {wanted}")))
        } else if self.whole && number.fract() != 0.0 {
            Err(E::custom(format!("{number} has a fraction; use {wanted}")))
        } else {
            Ok(number)
        }
    }
}

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for Int<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let number = from.deserialize_any(InRange { min: MIN, max: MAX, whole: true })?;
        Ok(Int(number as i32))
    }
}

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for Num<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(InRange { min: MIN, max: MAX, whole: false }).map(Num)
    }
}

/// It is not generic, so that it is compiled once and not for each range.
fn range_schema(kind: &str, min: i32, max: i32) -> Schema {
    json_schema!({ "type": kind, "minimum": min, "maximum": max })
}

macro_rules! impl_json_schema {
    ($number:ident, $kind:literal) => {
        impl<const MIN: i32, const MAX: i32> JsonSchema for $number<MIN, MAX> {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                format!("{}_{MIN}_{MAX}", $kind).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                range_schema($kind, MIN, MAX)
            }
        }
    };
}
impl_json_schema!(Int, "integer");
impl_json_schema!(Num, "number");

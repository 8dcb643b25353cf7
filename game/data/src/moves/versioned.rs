//! A value that may differ between the L, M and H versions of a special.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// One value for all versions, or `{ L = …, M = …, H = … }`.
#[derive(Clone, Debug)]
pub(crate) enum Versioned<T> {
    Same(T),
    /// For L, M and H, in that order.
    PerVersion([Option<T>; 3]),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Versions<T> {
    #[serde(rename = "L", alias = "l")]
    light: Option<T>,
    #[serde(rename = "M", alias = "m")]
    medium: Option<T>,
    #[serde(rename = "H", alias = "h")]
    heavy: Option<T>,
}

struct VersionedVisitor<T>(PhantomData<T>);

/// Writes the visitor's methods for single values, each of which applies to every version.
macro_rules! same_for_all {
    ($($method:ident: $plain:ty),*) => {$(
        fn $method<E: Error>(self, value: $plain) -> Result<Versioned<T>, E> {
            T::deserialize(value.into_deserializer()).map(Versioned::Same)
        }
    )*};
}

// Written by hand because an untagged enum would lose both the place and the cause of an error.
impl<'de, T: Deserialize<'de>> Visitor<'de> for VersionedVisitor<T> {
    type Value = Versioned<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value, or one for each version")
    }

    same_for_all!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Versioned<T>, A::Error> {
        T::deserialize(SeqAccessDeserializer::new(items)).map(Versioned::Same)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Versioned<T>, A::Error> {
        let Versions { light, medium, heavy } =
            Versions::deserialize(MapAccessDeserializer::new(entries))?;
        Ok(Versioned::PerVersion([light, medium, heavy]))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Versioned<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Versioned<T>, D::Error> {
        from.deserialize_any(VersionedVisitor(PhantomData))
    }
}

impl<T: JsonSchema> JsonSchema for Versioned<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("each_{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        versioned_schema(generator.subschema_for::<T>())
    }
}

/// It is not generic, so that it is compiled once and not for each type of value.
fn versioned_schema(one: Schema) -> Schema {
    json_schema!({ "anyOf": [one, {
        "type": "object",
        "properties": { "L": one, "M": one, "H": one },
        "additionalProperties": false,
    }] })
}

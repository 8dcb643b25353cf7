//! Changes the keys of a move's animation, in the fighter's `look.toml`.
//!
//! A change is always made in a key of the move's own. A named pose that the key starts from stays as it
//! is, and an animation that the move only borrows is copied first.

use hindsight_data::look::Looks;

use crate::EditError;
use crate::document::{Document, Value, joined, path};
use crate::editor::Changed;

pub(crate) const GENERIC_LOOK_PATH: &str = "generic-look.toml";

pub(crate) fn look_path(fighter: &str) -> String {
    format!("fighters/{fighter}/look.toml")
}

/// A change to the animation that a move is shown with.
#[derive(Clone, Debug, PartialEq)]
pub struct PoseChange {
    /// That animation's name in `moves`.
    pub animation: String,
    /// Whether it is the generic look's.
    pub is_generic: bool,
    /// What happens to its keys.
    pub change: KeyChange,
}

/// A change to an animation's `keys`. The first number is an index in them.
#[derive(Clone, Debug, PartialEq)]
pub enum KeyChange {
    /// Gives a key this value, such as its `hip` or its `at`.
    Set(usize, &'static str, PoseValue),
    /// Adds a key with these values.
    Insert(usize, Vec<(&'static str, PoseValue)>),
    /// Takes a key out.
    Remove(usize),
}

/// One value of a pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PoseValue {
    /// An angle or a time.
    Number(f64),
    /// `[x, y]`.
    Point([f64; 2]),
}

impl From<PoseValue> for Value {
    fn from(value: PoseValue) -> Value {
        match value {
            PoseValue::Number(number) => Value::Number(number),
            PoseValue::Point(point) => Value::numbers(&point),
        }
    }
}

impl PoseChange {
    /// Whether the animation is that of the move whose id is `id`, or `key` without its version.
    pub fn is_own(animation: &str, is_generic: bool, [id, key]: [&str; 2]) -> bool {
        !is_generic && (animation == id || animation == key)
    }

    /// `changed` holds the fighter's look, and `generic` the generic ones, the likeliest first.
    pub(crate) fn apply(
        &self,
        changed: &mut Changed,
        names: [&str; 2],
        generic: impl Iterator<Item = Document>,
    ) -> Result<(), EditError> {
        let look = &mut changed.document;
        let mut animation = path!["moves", self.animation.as_str()];
        if !PoseChange::is_own(&self.animation, self.is_generic, names) {
            let borrowed = if self.is_generic {
                generic.filter_map(|generic| generic.get(&animation).cloned()).next()
            } else {
                look.get(&animation).cloned()
            };
            let borrowed = borrowed.ok_or_else(|| {
                EditError::Impossible(format!("there is no animation `{}` to copy", self.animation))
            })?;
            if look.text().is_empty() {
                look.set(&path!["format"], Value::Number(Looks::FORMAT.into()))?;
            }
            animation = path!["moves", names[1]];
            look.set(&animation, borrowed)?;
        }
        let keys = joined(&animation, "keys");
        match &self.change {
            KeyChange::Set(index, name, value) => {
                look.set(&joined(&joined(&keys, *index), *name), (*value).into())
            }
            KeyChange::Insert(index, values) => {
                let key = values.iter().map(|&(name, value)| (name.to_owned(), value.into()));
                look.insert(&keys, *index, Value::Table(key.collect()))
            }
            KeyChange::Remove(index) => look.remove(&joined(&keys, *index)),
        }
    }
}

//! What a TOML file says, apart from how it is spelled, and the way to one value in it.

use std::fmt;

use indexmap::IndexMap;

/// Two tables are equal whatever the order of their keys.
pub(crate) type Table = IndexMap<String, Value>;

/// The loader takes `4` and `4.0` alike, so there is one kind of number.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Number(f64),
    Text(String),
    /// A boolean or a date, as it is written.
    Literal(String),
    List(Vec<Value>),
    Table(Table),
}

/// One step on the way to a value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    Key(String),
    Index(usize),
}

pub(crate) type Path = Vec<Step>;

/// `path!["hits", 2, "hitbox"]`.
macro_rules! steps {
    ($($step:expr),*) => { Vec::from([$($crate::document::Step::from($step)),*]) };
}
pub(crate) use steps as path;

impl From<&str> for Step {
    fn from(key: &str) -> Step {
        Step::Key(key.into())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Step {
        Step::Index(index)
    }
}

/// `path`, and one more step.
pub(crate) fn joined(path: &[Step], step: impl Into<Step>) -> Path {
    [path, &[step.into()]].concat()
}

/// As in a header: `moves.jab.hitbox`. An index counts from 1, as people do.
pub(crate) fn dotted(path: &[Step]) -> String {
    let steps = path.iter().map(|step| match step {
        Step::Key(key) => spelled_key(key),
        Step::Index(index) => (index + 1).to_string(),
    });
    steps.collect::<Vec<_>>().join(".")
}

pub(super) fn spelled_key(key: &str) -> String {
    let is_bare = |letter: char| letter.is_ascii_alphanumeric() || letter == '_' || letter == '-';
    if !key.is_empty() && key.chars().all(is_bare) {
        key.into()
    } else {
        toml::Value::from(key).to_string()
    }
}

impl Value {
    pub(crate) fn numbers(numbers: &[f64]) -> Value {
        Value::List(numbers.iter().copied().map(Value::Number).collect())
    }

    pub(crate) fn table<const N: usize>(entries: [(&str, Value); N]) -> Value {
        Value::Table(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }

    pub(crate) fn get(&self, path: &[Step]) -> Option<&Value> {
        path.iter().try_fold(self, |value, step| match (value, step) {
            (Value::Table(table), Step::Key(key)) => table.get(key),
            (Value::List(list), Step::Index(index)) => list.get(*index),
            _ => None,
        })
    }

    /// Makes any table that is missing on the way.
    pub(super) fn entry(&mut self, path: &[Step]) -> Option<&mut Value> {
        path.iter().try_fold(self, |value, step| match (value, step) {
            (Value::Table(table), Step::Key(key)) => {
                Some(table.entry(key.clone()).or_insert_with(|| Value::table([])))
            }
            (Value::List(list), Step::Index(index)) => list.get_mut(*index),
            _ => None,
        })
    }

    pub(crate) fn as_number(&self) -> Option<f64> {
        if let Value::Number(number) = self { Some(*number) } else { None }
    }

    pub(crate) fn as_numbers<const N: usize>(&self) -> Option<[f64; N]> {
        let numbers: Option<Vec<f64>> = self.as_list()?.iter().map(Value::as_number).collect();
        numbers?.try_into().ok()
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = self { Some(text) } else { None }
    }

    pub(crate) fn as_list(&self) -> Option<&[Value]> {
        if let Value::List(list) = self { Some(list) } else { None }
    }

    pub(crate) fn as_table(&self) -> Option<&Table> {
        if let Value::Table(table) = self { Some(table) } else { None }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Text(text.into())
    }
}

/// On one line, in the style of the built-in files.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // Adding zero turns -0 into 0.
            Value::Number(number) => write!(f, "{}", number + 0.0),
            Value::Text(text) => write!(f, "{}", toml::Value::from(text.as_str())),
            Value::Literal(written) => f.write_str(written),
            Value::List(list) => {
                let items: Vec<String> = list.iter().map(Value::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Value::Table(table) if table.is_empty() => f.write_str("{}"),
            Value::Table(table) => {
                let entry = |(key, value): (&String, _)| format!("{} = {value}", spelled_key(key));
                write!(f, "{{ {} }}", table.iter().map(entry).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

//! Where each value of a file is, and in which of TOML's forms it is written.

use std::ops::Range;

use toml::de::DeValue;

use super::{Step, Table, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Scalar,
    /// `[1, 2]`
    InlineList,
    /// `{ a = 1 }`
    InlineTable,
    /// The file itself.
    Root,
    /// A table under its `[header]`, or an entry under its `[[header]]`.
    Section,
    /// A list of such entries.
    SectionList,
    /// A table that is only named on the way to something else, as `a` is in `a.b = 1` or `[a.b]`.
    Implied,
}

impl Form {
    /// Whether the whole value is in one stretch of text.
    pub(super) fn is_inline(self) -> bool {
        matches!(self, Form::Scalar | Form::InlineList | Form::InlineTable)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) form: Form,
    /// An inline value's text. A section's begins at its header.
    pub(super) span: Range<usize>,
    /// An entry of a list has none.
    pub(super) key: Option<NodeKey>,
    /// In the order of the [`Value`]'s own.
    pub(super) children: Vec<Node>,
}

#[derive(Clone, Debug)]
pub(super) struct NodeKey {
    pub(super) name: String,
    /// Of a dotted key, where its last part begins.
    pub(super) start: usize,
}

impl Node {
    pub(super) fn name(&self) -> Option<&str> {
        self.key.as_ref().map(|key| key.name.as_str())
    }

    pub(super) fn find(&self, path: &[Step]) -> Option<&Node> {
        path.iter().try_fold(self, |node, step| match step {
            Step::Key(key) => node.children.iter().find(|child| child.name() == Some(key)),
            Step::Index(index) => node.children.get(*index),
        })
    }

    /// Each `key = value` that writes a part of this value, leaving out those under other headers.
    pub(super) fn statements(&self) -> Vec<&Node> {
        match self.form {
            Form::Implied => self.children.iter().flat_map(Node::statements).collect(),
            form if form.is_inline() => vec![self],
            _ => Vec::new(),
        }
    }

    /// Every header and `key = value` of this value.
    pub(super) fn pieces(&self) -> Vec<&Node> {
        if self.form.is_inline() {
            return vec![self];
        }
        let header = (self.form == Form::Section).then_some(self);
        header.into_iter().chain(self.children.iter().flat_map(Node::pieces)).collect()
    }
}

/// The meaning and the layout of a value that the parser found at `span` of `text`.
pub(super) fn read(text: &str, parsed: &DeValue, span: Range<usize>) -> (Value, Node) {
    let written = &text[span.clone()];
    let literal = || Value::Literal(written.into());
    let mut children = Vec::new();
    let (value, form) = match parsed {
        DeValue::String(string) => (Value::Text(string.to_string()), Form::Scalar),
        DeValue::Integer(integer) => {
            let number = i64::from_str_radix(integer.as_str(), integer.radix());
            (number.map_or_else(|_| literal(), |number| Value::Number(number as f64)), Form::Scalar)
        }
        DeValue::Float(float) => {
            let number = float.as_str().parse().ok().filter(|number: &f64| number.is_finite());
            (number.map_or_else(literal, Value::Number), Form::Scalar)
        }
        DeValue::Boolean(_) | DeValue::Datetime(_) => (literal(), Form::Scalar),
        DeValue::Array(entries) => {
            let mut list = Vec::new();
            for entry in entries.iter() {
                let (value, node) = read(text, entry.get_ref(), entry.span());
                list.push(value);
                children.push(node);
            }
            let has_sections = children.first().is_some_and(|first| first.form == Form::Section);
            (Value::List(list), if has_sections { Form::SectionList } else { Form::InlineList })
        }
        DeValue::Table(entries) => {
            let mut table = Table::new();
            for (key, entry) in entries {
                let (value, mut node) = read(text, entry.get_ref(), entry.span());
                let name = key.get_ref().to_string();
                node.key = Some(NodeKey { name: name.clone(), start: key.span().start });
                table.insert(name, value);
                children.push(node);
            }
            let form = match written.bytes().next() {
                Some(b'{') => Form::InlineTable,
                Some(b'[') => Form::Section,
                _ => Form::Implied,
            };
            (Value::Table(table), form)
        }
    };
    (value, Node { form, span, key: None, children })
}

//! A TOML file whose values can be changed while every other character stays as it is.
//!
//! The parser says where each value is in the text, and an edit replaces only those characters. Printing
//! the file again from a tree, even one that keeps comments, would regroup dotted keys and change line ends.
//! Each edit is read back, and is refused unless the file then says exactly what was asked for.

mod insert;
mod layout;
mod remove;
#[cfg(test)]
mod tests;
mod value;

use std::ops::Range;

use layout::{Form, Node};
use toml::de::{DeTable, DeValue};
pub(crate) use value::{Path, Step, Table, Value, dotted, joined, path};

use crate::EditError;

#[derive(Clone, Debug)]
pub(crate) struct Document {
    text: String,
    value: Value,
    layout: Node,
}

/// Text to put in place of a range of the document's.
type Splice = (Range<usize>, String);

impl Document {
    /// The error names the line and the cause.
    pub(crate) fn parse(text: String) -> Result<Document, String> {
        // The loader takes a lone CR for a line end, and TOML does not. This copy has the same offsets.
        let readable: Vec<String> =
            text.split("\r\n").map(|part| part.replace('\r', "\n")).collect();
        let readable = readable.join("\r\n");
        let root = DeTable::parse(&readable).map_err(|error| {
            let start = error.span().map_or(0, |span| span.start);
            let line = 1 + readable.bytes().take(start).filter(|&byte| byte == b'\n').count();
            format!("line {line}: {}", error.message())
        })?;
        let (value, mut layout) = layout::read(&readable, &DeValue::Table(root.into_inner()), 0..0);
        layout.form = Form::Root;
        Ok(Document { text, value, layout })
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn get(&self, path: &[Step]) -> Option<&Value> {
        self.value.get(path)
    }

    /// Changes the value at `path`, or adds it with any tables on the way.
    pub(crate) fn set(&mut self, path: &[Step], value: Value) -> Result<(), EditError> {
        let mut splices = Vec::new();
        match (self.layout.find(path), self.get(path)) {
            (Some(_), Some(old)) if *old == value => return Ok(()),
            (Some(node), Some(old)) => {
                if !self.replace(node, old, &value, &mut splices) {
                    self.remove(path)?;
                    return self.set(path, value);
                }
            }
            _ => splices = self.new_key(path, &value).ok_or_else(|| cannot_write(path))?,
        }
        self.splice(splices, path, |root| {
            *root.entry(path)? = value;
            Some(())
        })
    }

    /// Puts `value` into the list at `list`, so that it has that `index`.
    pub(crate) fn insert(
        &mut self,
        list: &[Step],
        index: usize,
        value: Value,
    ) -> Result<(), EditError> {
        if self.get(list).is_none() {
            return self.set(list, Value::List(vec![value]));
        }
        let splices = self.new_entry(list, index, &value).ok_or_else(|| cannot_write(list))?;
        self.splice(splices, list, |root| {
            let Value::List(entries) = root.entry(list)? else { return None };
            entries.insert(index, value);
            Some(())
        })
    }

    /// Takes out a key, or an entry of a list. Comments stay.
    pub(crate) fn remove(&mut self, path: &[Step]) -> Result<(), EditError> {
        let (Some((last, parent)), Some(_)) = (path.split_last(), self.get(path)) else {
            return Ok(());
        };
        // With no `[[header]]` left, there would be no list.
        let is_only_section =
            |list: &Node| list.form == Form::SectionList && list.children.len() == 1;
        if self.layout.find(parent).is_some_and(is_only_section) {
            return self.set(parent, Value::List(Vec::new()));
        }
        let splices = self.removals(path).ok_or_else(|| cannot_write(path))?;
        self.splice(splices, path, |root| {
            match (root.entry(parent)?, last) {
                (Value::Table(table), Step::Key(key)) => _ = table.shift_remove(key),
                (Value::List(list), Step::Index(index)) => _ = list.remove(*index),
                _ => return None,
            }
            Some(())
        })
    }

    /// Adds what turns `old` into `new`, touching only the numbers that differ. Returns false if `node`
    /// is spread over the file, and must change its shape.
    fn replace(&self, node: &Node, old: &Value, new: &Value, splices: &mut Vec<Splice>) -> bool {
        if old == new {
            return true;
        }
        let pairs: Option<Vec<(&Value, &Value)>> = match (old, new) {
            (Value::List(old), Value::List(new)) if old.len() == new.len() => {
                Some(old.iter().zip(new).collect())
            }
            (Value::Table(old), Value::Table(new)) if old.len() == new.len() => {
                old.iter().map(|(key, value)| Some((value, new.get(key)?))).collect()
            }
            _ => None,
        };
        if let Some(pairs) = pairs {
            let mut children = node.children.iter().zip(pairs);
            return children.all(|(child, (old, new))| self.replace(child, old, new, splices));
        }
        let spelled = match new {
            Value::Text(text) if self.text[node.span.clone()].starts_with('\'') => {
                format!("'{text}'")
            }
            _ => new.to_string(),
        };
        splices.push((node.span.clone(), spelled));
        node.form.is_inline()
    }

    /// Makes the `splices`, provided that they do to the file's meaning what `intended` does.
    fn splice(
        &mut self,
        mut splices: Vec<Splice>,
        path: &[Step],
        intended: impl FnOnce(&mut Value) -> Option<()>,
    ) -> Result<(), EditError> {
        splices.sort_by_key(|(range, _)| range.start);
        let mut text = String::new();
        let mut copied = 0;
        for (range, new) in splices {
            text += &self.text[copied..range.start.max(copied)];
            text += &new.replace('\n', self.line_ending());
            copied = range.end.max(copied);
        }
        text += &self.text[copied..];

        let mut expected = self.value.clone();
        intended(&mut expected).ok_or_else(|| cannot_write(path))?;
        let changed = Document::parse(text).ok().filter(|changed| changed.value == expected);
        *self = changed.ok_or_else(|| cannot_write(path))?;
        Ok(())
    }

    /// That of the first line.
    fn line_ending(&self) -> &'static str {
        match &self.text.as_bytes()[self.line_end(0)..] {
            [b'\r', b'\n', ..] => "\r\n",
            [b'\r', ..] => "\r",
            _ => "\n",
        }
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind(['\r', '\n']).map_or(0, |end| end + 1)
    }

    /// Where the line that `at` is in ends, before its line ending.
    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find(['\r', '\n']).map_or(self.text.len(), |offset| at + offset)
    }

    /// The spaces that the line of `at` begins with.
    fn indent(&self, at: usize) -> &str {
        let line = &self.text[self.line_start(at)..at];
        &line[..line.len() - line.trim_start().len()]
    }

    fn begins_line(&self, at: usize) -> bool {
        self.text[self.line_start(at)..at].trim().is_empty()
    }

    /// Where the comma is that follows an item which ends at `end`.
    fn comma_after(&self, end: usize) -> Option<usize> {
        let mut at = end;
        loop {
            at = self.text.len() - self.text[at..].trim_start().len();
            match self.text.as_bytes().get(at)? {
                b'#' => at = self.line_end(at),
                b',' => return Some(at),
                _ => return None,
            }
        }
    }

    /// The whole of `a.b = 1`, or of an entry of a list.
    fn item_span(&self, node: &Node) -> Range<usize> {
        let Some(key) = &node.key else { return node.span.clone() };
        let before = &self.text[..key.start];
        let boundary = before.rfind([',', '{', '\r', '\n']).map_or(0, |at| at + 1);
        key.start - before[boundary..].trim_start().len()..node.span.end
    }
}

fn cannot_write(path: &[Step]) -> EditError {
    EditError::Impossible(format!(
        "`{}` is written in a way that cannot be changed here; change it in a text editor",
        dotted(path)
    ))
}

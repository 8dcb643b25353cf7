//! Finds the place for a new key or entry, and writes it in the form of its neighbours.

use super::layout::{Form, Node};
use super::value::spelled_key;
use super::{Document, Splice, Step, Table, Value, dotted};

/// The order of keys in the built-in moves and poses. A new key goes after the nearest earlier one.
const KEY_ORDER: &str = "L M H at ease from during box speed size life range height like name about \
    input shortcut class cost after after_on after_during startup active recovery miss_recovery \
    landing hitstun blockstun hitstop damage guard pushback launch juggle hitbox hits limbs \
    projectile throw motion cancel cancel_during invulnerable armor parry passes hurtbox \
    hip lean bend twist head lead_hand rear_hand lead_foot rear_foot";
/// A list of tables that is longer than this gets a line for each.
const MAX_LINE: usize = 100;

fn rank(key: &str) -> Option<usize> {
    KEY_ORDER.split(' ').position(|known| known.eq_ignore_ascii_case(key))
}

impl Document {
    /// What adds `value` at `path`, where there is nothing yet.
    pub(super) fn new_key(&self, path: &[Step], value: &Value) -> Option<Vec<Splice>> {
        let depth = (0..path.len()).rfind(|&depth| self.layout.find(&path[..depth]).is_some())?;
        let table = self.layout.find(&path[..depth])?;
        let siblings: Vec<&Node> = table.children.iter().flat_map(Node::statements).collect();
        let is_among_sections = match table.form {
            Form::Root => path.len() > 1,
            form => form == Form::Implied && siblings.is_empty(),
        };
        if is_among_sections {
            return self.new_section(path, value);
        }

        let mut value = value.clone();
        for step in path[depth + 1..].iter().rev() {
            let Step::Key(key) = step else { return None };
            value = Value::table([(key, value)]);
        }
        let (host_depth, host) = self.host_of(&path[..depth])?;
        let key = dotted(&path[host_depth..=depth]);
        let Step::Key(name) = &path[depth] else { return None };
        let last = siblings.iter().copied().max_by_key(|sibling| sibling.span.end);
        let neighbour = nearest_earlier(table, name).or(last);
        Some(match (host.form, neighbour) {
            (Form::InlineTable, Some(neighbour)) => {
                self.after_item(neighbour, &format!("{key} = {value}"))
            }
            (Form::InlineTable, None) => {
                vec![(host.span.clone(), format!("{{ {key} = {value} }}"))]
            }
            (Form::Root, None) => vec![(0..0, format!("{}\n", statement(&key, &value)))],
            (_, Some(neighbour)) => {
                let indent = self.indent(self.item_span(neighbour).start);
                let end = self.line_end(neighbour.span.end);
                vec![(end..end, format!("\n{indent}{}", statement(&key, &value)))]
            }
            (_, None) => {
                let end = self.line_end(host.span.start);
                vec![(end..end, format!("\n{}", statement(&key, &value)))]
            }
        })
    }

    /// The section or the braces that the keys of the table at `path` are written in, and its depth.
    pub(super) fn host_of(&self, path: &[Step]) -> Option<(usize, &Node)> {
        (0..=path.len()).rev().find_map(|depth| {
            let node = self.layout.find(&path[..depth])?;
            (node.form != Form::Implied).then_some((depth, node))
        })
    }

    /// A `[header]` and its keys, at the end of the file.
    fn new_section(&self, path: &[Step], value: &Value) -> Option<Vec<Splice>> {
        let section = match (value, path.split_last()?) {
            (Value::Table(table), _) => format!("[{}]{}", dotted(path), body(table)),
            (_, (Step::Key(key), parent)) => {
                format!("[{}]\n{}", dotted(parent), statement(&spelled_key(key), value))
            }
            _ => return None,
        };
        let gap = match self.text.bytes().last() {
            None => "",
            Some(b'\n' | b'\r') => "\n",
            Some(_) => "\n\n",
        };
        let end = self.text.len();
        Some(vec![(end..end, format!("{gap}{section}\n"))])
    }

    /// What adds `value` to the list at `path`, with that `index`.
    pub(super) fn new_entry(
        &self,
        path: &[Step],
        index: usize,
        value: &Value,
    ) -> Option<Vec<Splice>> {
        let list = self.layout.find(path)?;
        let before = match index.checked_sub(1) {
            Some(index) => Some(list.children.get(index)?),
            None => None,
        };
        let at = |at: usize, text: String| vec![(at..at, text)];
        if list.form == Form::SectionList {
            let section = format!("[[{}]]{}", dotted(path), body(value.as_table()?));
            let Some(before) = before else {
                return Some(at(list.children[0].span.start, format!("{section}\n\n")));
            };
            let ends = before.pieces().into_iter().map(|piece| match piece.form {
                Form::Section => piece.span.start,
                _ => piece.span.end,
            });
            return Some(at(self.line_end(ends.max()?), format!("\n\n{section}")));
        }
        Some(match (before, list.children.first()) {
            (Some(before), _) => self.after_item(before, &value.to_string()),
            (None, Some(first)) if self.begins_line(first.span.start) => {
                at(first.span.start, format!("{value},\n{}", self.indent(first.span.start)))
            }
            (None, Some(first)) => at(first.span.start, format!("{value}, ")),
            (None, None) => at(list.span.start + 1, value.to_string()),
        })
    }

    /// Puts `text` after an item between brackets or braces: on a new line, if that has one to itself.
    fn after_item(&self, item: &Node, text: &str) -> Vec<Splice> {
        let span = self.item_span(item);
        let line_end = self.line_end(span.end);
        let comma = self.comma_after(span.end);
        let rest = self.text[span.end..line_end].trim_start().trim_start_matches(',').trim_start();
        let has_own_line = self.begins_line(span.start)
            && (rest.is_empty() || rest.starts_with('#'))
            && comma.is_none_or(|comma| comma < line_end);
        if !has_own_line {
            return vec![(span.end..span.end, format!(", {text}"))];
        }
        let line = format!("\n{}{text}", self.indent(span.start));
        match comma {
            Some(_) => vec![(line_end..line_end, line + ",")],
            None => vec![(span.end..span.end, ",".into()), (line_end..line_end, line)],
        }
    }
}

/// The statement of `table` that a new key of this `name` should follow.
fn nearest_earlier<'a>(table: &'a Node, name: &str) -> Option<&'a Node> {
    let own_rank = rank(name)?;
    let ranked = table.children.iter().filter_map(|child| {
        let last = child.statements().into_iter().max_by_key(|statement| statement.span.end)?;
        Some((rank(child.name()?).filter(|&rank| rank < own_rank)?, last))
    });
    ranked.max_by_key(|&(rank, _)| rank).map(|(_, statement)| statement)
}

fn statement(key: &str, value: &Value) -> String {
    let line = format!("{key} = {value}");
    match value {
        Value::List(list) if line.len() > MAX_LINE && list.len() > 1 => {
            let lines: String = list.iter().map(|entry| format!("  {entry},\n")).collect();
            format!("{key} = [\n{lines}]")
        }
        _ => line,
    }
}

/// The lines that follow a header.
fn body(table: &Table) -> String {
    table.iter().map(|(key, value)| format!("\n{}", statement(&spelled_key(key), value))).collect()
}

//! One frame of two records, as named fields side by side.

use std::collections::HashMap;
use std::fmt;

use hindsight_data::clean_line;
use hindsight_sim::{Frame, Fx};
use serde_json::Value;

use super::trace::Entry;

const MAX_CELL_CHARS: usize = 72;
/// Each side predicts the other, so this row never counts as a difference.
const PREDICTION: &str = "predicted opponent";
/// The arrays that have one item for each player, whose items are named `p1` and `p2`.
const ARRAYS_BY_SIDE: [&str; 4] = ["fighters", "shots", "projectiles", "wins"];

/// One frame of two records. It displays as three columns, with a `*` on each row that differs.
pub struct Table {
    frame: Frame,
    rows: Vec<Row>,
}

struct Row {
    name: String,
    values: [Option<String>; 2],
    differs: bool,
}

impl Table {
    pub(super) fn new(frame: Frame, entries: [Option<Entry>; 2]) -> Self {
        // A field that only one side has is a difference if both hold the same kind of record.
        let is_same_kind =
            matches!(&entries, [Some(a), Some(b)] if a.state.is_some() == b.state.is_some());
        let mut rows = Vec::new();
        let mut row_of_name = HashMap::new();
        for (column, entry) in entries.iter().enumerate() {
            for (name, value) in entry.iter().flat_map(fields) {
                let place = *row_of_name.entry(name.clone()).or_insert(rows.len());
                if place == rows.len() {
                    rows.push(Row { name, values: [None, None], differs: false });
                }
                rows[place].values[column] = Some(value);
            }
        }
        for row in &mut rows {
            let comparable = is_same_kind || row.values.iter().all(Option::is_some);
            row.differs = comparable && row.values[0] != row.values[1] && row.name != PREDICTION;
        }
        Self { frame, rows }
    }

    /// Keeps only the inputs and the fields that differ.
    pub fn differences(mut self) -> Self {
        self.rows
            .retain(|row| row.differs || row.name.starts_with("input.") || row.name == PREDICTION);
        self
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let heading = [format!("frame {}", self.frame), "A".into(), "B".into()];
        let cells = |row: &Row| {
            let [a, b] = row.values.each_ref().map(|value| value.as_deref().unwrap_or("-"));
            [&row.name, a, b].map(|cell| clean_line(cell, MAX_CELL_CHARS))
        };
        let body = self.rows.iter().map(|row| (row.differs, cells(row)));
        let lines: Vec<_> = std::iter::once((false, heading)).chain(body).collect();
        let width = |column: usize| {
            lines.iter().map(|(_, cells)| cells[column].chars().count()).max().unwrap_or(0)
        };
        let (name_width, a_width) = (width(0), width(1));
        for (differs, [name, a, b]) in &lines {
            let mark = if *differs { '*' } else { ' ' };
            writeln!(f, "{mark} {name:name_width$}  {a:a_width$}  {b}")?;
        }
        Ok(())
    }
}

fn fields(entry: &Entry) -> Vec<(String, String)> {
    let input = |input: hindsight_sim::Input| format!("{input} ({:02x})", input.bits());
    let mut fields = vec![
        ("input.p1".into(), input(entry.inputs[0])),
        ("input.p2".into(), input(entry.inputs[1])),
    ];
    fields.extend(entry.predicted.map(|predicted| (PREDICTION.into(), input(predicted))));
    fields.extend(entry.checksum.map(|checksum| ("checksum".into(), format!("{checksum:016x}"))));
    if let Some(state) = entry.state {
        flatten("state".into(), state, &mut fields);
    }
    if let Some(scene) = entry.scene.as_ref().and_then(|scene| serde_json::to_value(scene).ok()) {
        flatten("scene".into(), &scene, &mut fields);
    }
    fields
}

/// Adds a field for each value inside `value`, named by its path.
fn flatten(name: String, value: &Value, fields: &mut Vec<(String, String)>) {
    match value {
        Value::Object(members) => match fixed_point(value).filter(|_| members.len() == 1) {
            Some(number) => fields.push((name, number.to_string())),
            None => {
                for (key, member) in members {
                    flatten(format!("{name}.{key}"), member, fields);
                }
            }
        },
        Value::Array(items) => {
            let by_side = ARRAYS_BY_SIDE.iter().any(|key| name.ends_with(key));
            for (index, item) in items.iter().enumerate() {
                let name = if by_side {
                    format!("{name}.p{}", index + 1)
                } else {
                    format!("{name}[{index}]")
                };
                flatten(name, item, fields);
            }
        }
        Value::String(text) => fields.push((name, text.clone())),
        Value::Null => fields.push((name, "none".into())),
        other => fields.push((name, other.to_string())),
    }
}

/// A fixed-point number is stored as `{"bits": N}`.
fn fixed_point(value: &Value) -> Option<Fx> {
    Some(Fx::from_bits(value.get("bits")?.as_i64()?.try_into().ok()?))
}

//! `data table`: each move's numbers, with what running it in the simulation showed.

use std::io::{self, Write};
use std::sync::Arc;

use hindsight_data::Library;
use hindsight_sim::data::{FighterData, MoveId};
use hindsight_workshop::measure;
use serde_json::{Map, Value, json};

use crate::columns::{Columns, escape_markdown};

/// How to print the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableFormat {
    /// For a terminal.
    Text,
    /// For a wiki.
    Markdown,
    /// For a spreadsheet.
    Csv,
    /// For a program.
    Json,
}

/// The keys that get a column. JSON has them all.
const COLUMNS: [&str; 14] = [
    "name",
    "input",
    "shortcut",
    "startup",
    "active",
    "recovery",
    "total",
    "hitstun",
    "blockstun",
    "hitstop",
    "on_hit",
    "on_block",
    "total_damage",
    "guard",
];

/// A fighter, and the numbers of each of its moves as JSON, by the move's id.
struct FrameData<'a> {
    fighter: &'a FighterData,
    moves: Map<String, Value>,
}

/// Prints the frame data of `fighters`.
pub fn table(
    library: &Library,
    fighters: &[Arc<FighterData>],
    format: TableFormat,
) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    let all: Vec<FrameData> = fighters.iter().map(|fighter| frame_data(library, fighter)).collect();
    match format {
        TableFormat::Json => write_json(&mut out, &all)?,
        TableFormat::Csv => write_csv(&mut out, &all)?,
        TableFormat::Text => {
            for data in &all {
                writeln!(out, "{}\n", data.title())?;
                data.readable_table().write_text(&mut out)?;
                writeln!(out)?;
            }
        }
        TableFormat::Markdown => {
            for data in &all {
                writeln!(out, "## {}\n", escape_markdown(&data.title()))?;
                data.readable_table().write_markdown(&mut out)?;
                writeln!(out)?;
            }
        }
    }
    Ok(())
}

fn write_json(out: &mut impl Write, all: &[FrameData]) -> io::Result<()> {
    let mut fighters = Map::new();
    for FrameData { fighter, moves } in all {
        let entry = json!({ "name": fighter.name, "health": fighter.health, "moves": moves });
        fighters.insert(fighter.id.clone(), entry);
    }
    writeln!(out, "{:#}", json!({ "fighters": fighters }))
}

/// One table for all fighters, so that a spreadsheet can sort across them.
fn write_csv(out: &mut impl Write, all: &[FrameData]) -> io::Result<()> {
    let mut table = Columns::headed(&[&["fighter", "id"], &COLUMNS[..]].concat());
    for FrameData { fighter, moves } in all {
        for (id, entry) in moves {
            let mut row = vec![fighter.id.clone(), id.clone()];
            row.extend(COLUMNS.map(|key| plain(&entry[key])));
            table.push(row);
        }
    }
    table.write_csv(out)
}

impl FrameData<'_> {
    fn title(&self) -> String {
        format!("{} ({} health)", self.fighter.name, self.fighter.health)
    }

    fn readable_table(&self) -> Columns {
        let heading = COLUMNS.map(|key| key.replace("total_", "").replace('_', " "));
        let mut table = Columns::headed(&heading);
        for entry in self.moves.values() {
            table.push(COLUMNS.map(|key| readable(entry, key)).to_vec());
        }
        table
    }
}

fn frame_data<'a>(library: &Library, fighter: &'a Arc<FighterData>) -> FrameData<'a> {
    let mut moves = Map::new();
    for (id, listed) in fighter.each_move() {
        moves.insert(listed.id.clone(), move_json(library, fighter, id));
    }
    FrameData { fighter, moves }
}

/// A move's numbers. Those of a single attack are its first's.
fn move_json(library: &Library, fighter: &Arc<FighterData>, id: MoveId) -> Value {
    let listed = &fighter[id];
    let measured = measure(library, fighter, id);
    let first = listed.attacks().next();
    let blockable = first.filter(|_| listed.throw.is_none());
    // A launched fighter is stunned until it lands, so a launcher has no hitstun to show.
    let grounded = blockable.filter(|attack| attack.launch.is_none());
    json!({
        "name": listed.name,
        "input": listed.input,
        "shortcut": listed.shortcut,
        "startup": listed.startup,
        "active": listed.active,
        "recovery": listed.recovery,
        "total": measured.total,
        "hitstun": grounded.map(|attack| attack.hitstun),
        "blockstun": blockable.map(|attack| attack.blockstun),
        "hitstop": first.map(|attack| attack.hitstop),
        "damage": first.map(|attack| attack.damage),
        "total_damage": measured.damage,
        "guard": blockable.map(|attack| format!("{:?}", attack.guard).to_lowercase()),
        "on_hit": measured.on_hit,
        "on_block": measured.on_block,
        "on_knockdown": measured.on_knockdown,
    })
}

/// A value with no quotes, and nothing for null.
fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// A cell for people to read: an advantage has its sign, and a knockdown's is like `KD +34`.
fn readable(entry: &Value, key: &str) -> String {
    match (key, entry[key].as_i64(), entry["on_knockdown"].as_i64()) {
        ("on_hit" | "on_block", Some(frames), _) => format!("{frames:+}"),
        ("on_hit", None, Some(frames)) => format!("KD {frames:+}"),
        _ => plain(&entry[key]),
    }
}

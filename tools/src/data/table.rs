//! `data table`: each move's numbers, with what running it in the simulation showed.

use std::io::{self, Write};
use std::sync::{Arc, LazyLock};

use hindsight_data::Library;
use hindsight_sim::data::{FighterData, MoveId, MoveTable};
use hindsight_workshop::{measure, move_notes};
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
const COLUMNS: [&str; 15] = [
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
    "notes",
];

/// A fighter, and the numbers of each of its moves as JSON, by the move's id.
struct FrameData<'a> {
    fighter: &'a FighterData,
    table: &'a MoveTable,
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
    for FrameData { fighter, table, moves } in all {
        let mut gauges = Map::new();
        for gauge in table.gauges() {
            let entry = json!({
                "name": gauge.name,
                "max": gauge.max,
                "start": gauge.start,
                "per_frame": gauge.per_frame,
                "resets": format!("{:?}", gauge.resets).to_lowercase(),
            });
            gauges.insert(gauge.id.clone(), entry);
        }
        let entry = json!({ "name": fighter.name, "health": fighter.health, "gauges": gauges, "moves": moves });
        fighters.insert(fighter.id.clone(), entry);
    }
    writeln!(out, "{:#}", json!({ "fighters": fighters }))
}

/// One table for all fighters, so that a spreadsheet can sort across them.
fn write_csv(out: &mut impl Write, all: &[FrameData]) -> io::Result<()> {
    let mut table = Columns::headed(&[&["fighter", "id"], &COLUMNS[..]].concat());
    for FrameData { fighter, moves, .. } in all {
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
        let gauges = self
            .table
            .gauges()
            .iter()
            .map(|gauge| format!(", {} {} of {}", gauge.id, gauge.start, gauge.max));
        format!(
            "{} ({} health{})",
            self.fighter.name,
            self.fighter.health,
            gauges.collect::<String>()
        )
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

fn frame_data<'a>(library: &'a Library, fighter: &'a Arc<FighterData>) -> FrameData<'a> {
    static NO_TABLE: LazyLock<MoveTable> = LazyLock::new(MoveTable::default);
    // A program may pass a fighter that it has changed, and that the library does not hold.
    let in_library = library.roster().find(|(known, _)| Arc::ptr_eq(known, fighter));
    let table = in_library.map_or(&*NO_TABLE, |(_, table)| table);
    let mut moves = Map::new();
    for (id, listed) in fighter.each_move() {
        moves.insert(listed.id.clone(), move_json(library, fighter, table, id));
    }
    FrameData { fighter, table, moves }
}

/// A move's numbers. Those of a single attack are its first's.
fn move_json(
    library: &Library,
    fighter: &Arc<FighterData>,
    table: &MoveTable,
    id: MoveId,
) -> Value {
    let listed = &fighter[id];
    let measured = measure(library, fighter, id);
    let first = listed.attacks().next();
    let blockable = first.filter(|_| listed.throw.is_none());
    // A launched fighter is stunned until it lands, so a launcher has no hitstun to show.
    let grounded = blockable.filter(|attack| attack.launch.is_none());
    let mut notes: Vec<Value> = (move_notes(fighter, table, id).iter())
        .map(|note| {
            let frames = note.frames.map(|window| [window.first, window.last]);
            json!({ "key": note.key, "text": note.text, "frames": frames })
        })
        .collect();
    if measured.gap > 0 {
        let text = format!("at a gap of {}", measured.gap);
        notes.insert(0, json!({ "key": "measured", "text": text, "frames": null }));
    }
    json!({
        "name": listed.name,
        "input": listed.input,
        "shortcut": listed.shortcut,
        "startup": measured.startup.unwrap_or(listed.startup.into()),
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
        "gap": measured.gap,
        "class": format!("{:?}", listed.class).to_lowercase(),
        "cost": listed.cost,
        "notes": notes,
    })
}

/// A value with no quotes, and nothing for null.
fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(notes) => notes_text(notes),
        other => other.to_string(),
    }
}

/// A move's notes on one line, without their frames: `cost 500; bounce wall`.
fn notes_text(notes: &[Value]) -> String {
    let mut texts: Vec<String> = notes
        .iter()
        .map(|note| format!("{} {}", plain(&note["key"]), plain(&note["text"])))
        .collect();
    texts.dedup();
    texts.join("; ")
}

/// A cell for people to read: an advantage has its sign, and a knockdown's is like `KD +34`.
fn readable(entry: &Value, key: &str) -> String {
    match (key, entry[key].as_i64(), entry["on_knockdown"].as_i64()) {
        ("on_hit" | "on_block", Some(frames), _) => format!("{frames:+}"),
        ("on_hit", None, Some(frames)) => format!("KD {frames:+}"),
        _ => plain(&entry[key]),
    }
}

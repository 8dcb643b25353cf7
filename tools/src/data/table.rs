//! `data table`: each move's numbers, with what running it in the simulation showed.

use std::io::Write;
use std::sync::Arc;

use hindsight_data::Library;
use hindsight_sim::data::FighterData;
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

/// Prints the frame data of `fighters`.
pub fn table(
    library: &Library,
    fighters: &[Arc<FighterData>],
    format: TableFormat,
) -> anyhow::Result<()> {
    let mut out = std::io::stdout().lock();
    let measured = fighters.iter().map(|fighter| (fighter, moves(library, fighter)));
    match format {
        TableFormat::Json => {
            let entry = |(fighter, moves): (&Arc<FighterData>, _)| {
                (
                    fighter.id.clone(),
                    json!({ "name": fighter.name, "health": fighter.health, "moves": moves }),
                )
            };
            writeln!(
                out,
                "{:#}",
                json!({ "fighters": measured.map(entry).collect::<Map<_, _>>() })
            )?;
        }
        TableFormat::Csv => {
            let mut table = Columns::headed(&[&["fighter", "id"], &COLUMNS[..]].concat());
            for (fighter, moves) in measured {
                for (id, entry) in &moves {
                    let cells = COLUMNS.map(|key| plain(&entry[key]));
                    table
                        .0
                        .push([fighter.id.clone(), id.clone()].into_iter().chain(cells).collect());
                }
            }
            table.write_csv(&mut out)?;
        }
        TableFormat::Text | TableFormat::Markdown => {
            for (fighter, moves) in measured {
                let heading = COLUMNS.map(|key| key.replace("total_", "").replace('_', " "));
                let rows =
                    moves.values().map(|entry| COLUMNS.map(|key| readable(entry, key)).to_vec());
                let table = Columns([heading.to_vec()].into_iter().chain(rows).collect());
                let title = format!("{} ({} health)", fighter.name, fighter.health);
                if format == TableFormat::Text {
                    writeln!(out, "{title}\n")?;
                    table.write_text(&mut out)?;
                } else {
                    writeln!(out, "## {}\n", escape_markdown(&title))?;
                    table.write_markdown(&mut out)?;
                }
                writeln!(out)?;
            }
        }
    }
    Ok(())
}

fn moves(library: &Library, fighter: &Arc<FighterData>) -> Map<String, Value> {
    let entries = fighter.each_move().map(|(id, listed)| {
        let measured = measure(library, fighter, id);
        let first = listed.attacks().next();
        let blockable = first.filter(|_| listed.throw.is_none());
        let entry = json!({
            "name": listed.name,
            "input": listed.input,
            "shortcut": listed.shortcut,
            "startup": listed.startup,
            "active": listed.active,
            "recovery": listed.recovery,
            "total": measured.total,
            "hitstun": blockable.filter(|attack| attack.launch.is_none()).map(|attack| attack.hitstun),
            "blockstun": blockable.map(|attack| attack.blockstun),
            "hitstop": first.map(|attack| attack.hitstop),
            "damage": first.map(|attack| attack.damage),
            "total_damage": measured.damage,
            "guard": blockable.map(|attack| format!("{:?}", attack.guard).to_lowercase()),
            "on_hit": measured.on_hit,
            "on_block": measured.on_block,
            "on_knockdown": measured.on_knockdown,
        });
        (listed.id.clone(), entry)
    });
    entries.collect()
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// Advantage with its sign, and a knockdown's as `KD +34`.
fn readable(entry: &Value, key: &str) -> String {
    match (key, entry[key].as_i64(), entry["on_knockdown"].as_i64()) {
        ("on_hit" | "on_block", Some(frames), _) => format!("{frames:+}"),
        ("on_hit", None, Some(frames)) => format!("KD {frames:+}"),
        _ => plain(&entry[key]),
    }
}

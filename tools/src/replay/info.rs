//! `hindsight replay info`: what a replay holds, as text or as JSON.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use hindsight_play::replay::{FileDefect, Header, Mark, MarkKind, Replay, clock_time};
use hindsight_sim::{Outcome, Side};
use serde_json::{Value, json};

use super::{last_checksum, open, result_text};

/// The version of the JSON object, which is not that of the replay's file format.
const JSON_FORMAT: u32 = 1;
/// The longest label, and two spaces.
const LABEL_WIDTH: usize = 10;

/// Prints who played, when, and how it went.
pub fn info(path: &Path, json: bool, out: &mut impl Write) -> Result<()> {
    let replay = open(path)?;
    if json {
        writeln!(out, "{:#}", replay_json(&replay))?;
    } else {
        write_text(&replay, out)?;
    }
    Ok(())
}

fn write_text(replay: &Replay, out: &mut impl Write) -> std::io::Result<()> {
    let mut line = |label: &str, text: String| writeln!(out, "{label:<LABEL_WIDTH$}{text}");
    let header = replay.header();
    let [p1, p2] = header
        .players
        .each_ref()
        .map(|player| format!("{} ({})", player.name, player.fighter_name));

    line("players", format!("{p1} vs {p2}"))?;
    line("result", result_text(replay))?;
    line("played", format!("{}, {}", header.date(), header.mode))?;
    line("match", settings_text(header))?;
    line("length", format!("{} ({} frames)", clock_time(replay.frames()), replay.frames()))?;
    line("checksum", last_checksum(replay))?;
    line("version", version_text(replay))?;
    if let Some(defect) = replay.defect() {
        line("warning", defect.to_string())?;
    }
    for (index, mark) in replay.marks().iter().enumerate() {
        let label = if index == 0 { "marks" } else { "" };
        line(label, mark_text(mark, header))?;
    }
    Ok(())
}

fn settings_text(header: &Header) -> String {
    let options = header.options();
    format!(
        "first to {}, {} seconds a round, on {}",
        options.rounds, options.round_seconds, header.stage
    )
}

fn version_text(replay: &Replay) -> String {
    let header = replay.header();
    let mut text = format!("{}, rules version {}", header.game_version, header.rules_version);
    if !replay.has_current_rules() {
        match replay.exact_match_data() {
            Ok(_) => text += ": this release computes the same frames",
            Err(error) => text += &format!(": {error}"),
        }
    }
    text
}

fn mark_text(mark: &Mark, header: &Header) -> String {
    let time = clock_time(mark.frame);
    match mark.kind {
        MarkKind::Round(number) => format!("{time}  round {number}"),
        MarkKind::Combo { by, hits, damage } => {
            format!("{time}  {}: {hits} hits, {damage} damage", header.players[by].name)
        }
    }
}

fn replay_json(replay: &Replay) -> Value {
    let header = replay.header();
    let winner = match replay.result().and_then(|result| result.outcome) {
        Some(Outcome::Win(side)) => json!(side),
        Some(Outcome::Draw) => json!("draw"),
        None => Value::Null,
    };
    let condition = match replay.defect() {
        None => "whole",
        Some(FileDefect::CutShort(_)) => "cut_short",
        Some(FileDefect::Damaged(_)) => "damaged",
    };
    let marks: Vec<Value> = replay.marks().iter().map(mark_json).collect();
    json!({
        "format": JSON_FORMAT,
        "game_version": header.game_version,
        "rules_version": header.rules_version,
        "started": header.timestamp(),
        "mode": header.mode,
        "p1": player_json(replay, Side::P1),
        "p2": player_json(replay, Side::P2),
        "stage": header.stage,
        "rounds": header.options().rounds,
        "round_seconds": header.options().round_seconds,
        "frames": replay.frames(),
        "checksum": last_checksum(replay),
        "winner": winner,
        "condition": condition,
        "verifiable": replay.has_current_rules() || replay.exact_match_data().is_ok(),
        "marks": marks,
    })
}

fn player_json(replay: &Replay, side: Side) -> Value {
    let player = &replay.header().players[side];
    let rounds_won = replay.result().map(|result| result.wins[side]);
    json!({ "name": player.name, "fighter": player.fighter, "rounds_won": rounds_won })
}

fn mark_json(mark: &Mark) -> Value {
    let frame = mark.frame;
    match mark.kind {
        MarkKind::Round(number) => json!({ "frame": frame, "kind": "round", "number": number }),
        MarkKind::Combo { by, hits, damage } => {
            json!({ "frame": frame, "kind": "combo", "by": by, "hits": hits, "damage": damage })
        }
    }
}

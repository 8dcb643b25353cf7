//! `hindsight replay info` and `hindsight replay verify`.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use hindsight_play::replay::{FileDefect, Mark, MarkKind, Replay, clock_time};
use hindsight_sim::{Outcome, Side};
use serde_json::{Value, json};

fn open(path: &Path) -> Result<Replay> {
    Replay::open(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Simulates a replay's inputs and checks the whole file against them. A `sync_test` rolls back on every frame.
pub fn verify(path: &Path, sync_test: bool, out: &mut impl Write) -> Result<()> {
    let replay = open(path)?;
    replay.verify(sync_test).with_context(|| format!("{} does not verify", path.display()))?;
    let how = if sync_test { ", with a rollback on each" } else { "" };
    writeln!(
        out,
        "verified {} frames{how}: {}, checksum {}",
        replay.frames(),
        result(&replay),
        checksum(&replay)
    )?;
    Ok(())
}

/// Prints who played, when, and how it went.
pub fn info(path: &Path, json: bool, out: &mut impl Write) -> Result<()> {
    let replay = open(path)?;
    if json {
        writeln!(out, "{:#}", as_json(&replay))?;
    } else {
        for (label, text) in rows(&replay) {
            writeln!(out, "{label:<10}{text}")?;
        }
    }
    Ok(())
}

fn result(replay: &Replay) -> String {
    replay
        .verdict()
        .map_or_else(|| "unknown".to_owned(), |verdict| verdict.describe(replay.header()))
}

fn checksum(replay: &Replay) -> String {
    format!("{:016x}", replay.checksum(replay.frames()).unwrap_or_default())
}

fn rows(replay: &Replay) -> Vec<(&'static str, String)> {
    let (header, options) = (replay.header(), replay.header().options());
    let [p1, p2] = header
        .players
        .each_ref()
        .map(|player| format!("{} ({})", player.name, player.fighter_name));
    let usable = if replay.has_current_rules() {
        ""
    } else {
        ": it can be watched, but not verified or taken over"
    };
    let mut rows = vec![
        ("players", format!("{p1} vs {p2}")),
        ("result", result(replay)),
        ("played", format!("{}, {}", header.date(), header.mode)),
        (
            "match",
            format!(
                "first to {}, {} seconds a round, on {}",
                options.rounds, options.round_seconds, header.stage
            ),
        ),
        ("length", format!("{} ({} frames)", clock_time(replay.frames()), replay.frames())),
        ("checksum", checksum(replay)),
        (
            "version",
            format!("{}, rules version {}{usable}", header.game_version, header.rules_version),
        ),
    ];
    rows.extend(replay.flaw().map(|flaw| ("warning", flaw.to_string())));
    for (index, mark) in replay.marks().iter().enumerate() {
        let what = match mark.kind {
            MarkKind::Round(number) => format!("round {number}"),
            MarkKind::Combo { by, hits, damage } => {
                format!("{}: {hits} hits, {damage} damage", header.players[by].name)
            }
        };
        rows.push((
            if index == 0 { "marks" } else { "" },
            format!("{}  {what}", clock_time(mark.frame)),
        ));
    }
    rows
}

fn as_json(replay: &Replay) -> Value {
    let (header, verdict) = (replay.header(), replay.verdict());
    let [p1, p2] = Side::BOTH.map(|side| {
        let player = &header.players[side];
        json!({ "name": player.name, "fighter": player.fighter, "rounds_won": verdict.map(|verdict| verdict.wins[side]) })
    });
    let winner = verdict.and_then(|verdict| verdict.outcome).map(|outcome| match outcome {
        Outcome::Win(side) => json!(side),
        Outcome::Draw => json!("draw"),
    });
    let condition = match replay.flaw() {
        None => "whole",
        Some(FileDefect::CutShort(_)) => "cut_short",
        Some(FileDefect::Damaged(_)) => "damaged",
    };
    let mark = |&Mark { frame, kind, .. }| match kind {
        MarkKind::Round(number) => json!({ "frame": frame, "kind": "round", "number": number }),
        MarkKind::Combo { by, hits, damage } => {
            json!({ "frame": frame, "kind": "combo", "by": by, "hits": hits, "damage": damage })
        }
    };
    json!({
        "format": 1,
        "game_version": header.game_version,
        "rules_version": header.rules_version,
        "started": header.timestamp(),
        "mode": header.mode,
        "p1": p1,
        "p2": p2,
        "stage": header.stage,
        "rounds": header.options().rounds,
        "round_seconds": header.options().round_seconds,
        "frames": replay.frames(),
        "checksum": checksum(replay),
        "winner": winner,
        "condition": condition,
        "verifiable": replay.has_current_rules(),
        "marks": replay.marks().iter().map(mark).collect::<Vec<_>>(),
    })
}

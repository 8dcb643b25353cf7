//! `hindsight script`: runs a scenario, and prints every frame.

use std::io::{BufWriter, Write};
use std::path::Path;

use hindsight_data::{Library, Problems, Scenario, Source};
use hindsight_sim::data::GameData;
use hindsight_sim::{Event, EventKind, Outcome, RoundPhase, Side, State, Timing, step};
use serde_json::{Value, json};

use crate::columns::Columns;

/// Runs the scenario in `file`, and prints it as JSON or as a table.
pub fn script(library: &Library, file: &Path, as_json: bool) -> anyhow::Result<()> {
    let scenario = Scenario::read(&Source::read(file).map_err(Problems::from)?, library)?;
    let (data, mut state) = scenario.start(library)?;
    let mut out = BufWriter::new(std::io::stdout().lock());
    let part = ["input", "action", "x", "y", "health", "meter"];
    let mut table = Columns::headed(
        &[&["frame", "p1"][..], &part[1..], &["p2"], &part[1..], &["events"]].concat(),
    );
    if as_json {
        write!(out, "{{\"frames\": [")?;
    }
    for (frame, inputs) in (1..).zip(scenario.inputs()) {
        let events = step(&data, &mut state, inputs);
        if as_json {
            let comma = if frame == 1 { "" } else { "," };
            write!(out, "{comma}\n{}", frame_json(&data, &state, frame, &events))?;
        } else {
            table.0.push(frame_row(&data, &state, frame, &events));
        }
    }
    if as_json {
        writeln!(out, "\n]}}")?;
    } else {
        table.write_text(&mut out)?;
    }
    Ok(out.flush()?)
}

fn frame_json(data: &GameData, state: &State, frame: u32, events: &[Event]) -> Value {
    let [p1, p2] = Side::BOTH.map(|side| {
        let fighter = state.fighter(side);
        let point = |x: hindsight_sim::Fx| x.to_num::<f64>();
        json!({
            "x": point(fighter.position.x),
            "y": point(fighter.position.y),
            "health": fighter.health,
            "meter": fighter.meter,
            "action": fighter.action.name(&data.fighters[side]),
            "action_frame": fighter.frame,
            "hitstop": fighter.hitstop,
            "combo_hits": fighter.combo.hits,
            "projectile": state.projectile(side).map(|at| json!({ "x": point(at.x), "y": point(at.y) })),
        })
    });
    let events: Vec<Value> = events.iter().flat_map(|event| event_json(data, event)).collect();
    json!({ "frame": frame, "p1": p1, "p2": p2, "round": round_json(state), "events": events })
}

/// The round's own events have no side, and show in `round`. When two throws meet, each breaks.
fn event_json(data: &GameData, event: &Event) -> impl Iterator<Item = Value> {
    let is_by =
        |side: &Side| event.by.map_or(event.kind == EventKind::ThrowBreak, |by| by == *side);
    Side::BOTH.into_iter().filter(is_by).map(|side| {
        let mut entry = json!({ "kind": event.kind.name(), "by": side });
        if let Some(id) = event.action {
            entry["move"] = json!(data.fighters[side][id].id);
        }
        if let Some(damage) = event.kind.damage() {
            entry["damage"] = json!(damage);
        }
        if let EventKind::Hit { timing, .. } = event.kind {
            entry["counter"] = json!(timing == Timing::Counter);
            entry["punish"] = json!(timing == Timing::Punish);
        }
        entry
    })
}

fn round_json(state: &State) -> Value {
    let round = state.round();
    let (phase, outcome) = match round.phase {
        RoundPhase::Intro => ("intro", None),
        RoundPhase::Fight => ("fight", None),
        RoundPhase::Settle(ending) => {
            (if ending.ko { "ko" } else { "time_up" }, Some(ending.outcome))
        }
        RoundPhase::Result(ending) => ("result", Some(ending.outcome)),
        RoundPhase::Over(outcome) => ("over", Some(outcome)),
    };
    let winner = outcome.map(|outcome| match outcome {
        Outcome::Win(side) => json!(side),
        Outcome::Draw => json!("draw"),
    });
    json!({ "number": round.number, "phase": phase, "seconds": round.seconds_left(), "winner": winner })
}

fn frame_row(data: &GameData, state: &State, frame: u32, events: &[Event]) -> Vec<String> {
    let mut row = vec![frame.to_string()];
    for side in Side::BOTH {
        let fighter = state.fighter(side);
        let stop = if fighter.hitstop > 0 { "*" } else { "" };
        row.extend([
            fighter.held().facing(side.starting_facing()).to_string(),
            format!("{} {}{stop}", fighter.action.name(&data.fighters[side]), fighter.frame),
            format!("{:.1}", fighter.position.x),
            format!("{:.1}", fighter.position.y),
            fighter.health.to_string(),
            fighter.meter.to_string(),
        ]);
    }
    row.push(events.iter().map(describe).collect::<Vec<_>>().join(", "));
    row
}

fn describe(event: &Event) -> String {
    let by = event.by.map(|side| format!("p{} ", side.index() + 1)).unwrap_or_default();
    let timing = match event.kind {
        EventKind::Hit { timing: Timing::Counter, .. } => "counter ",
        EventKind::Hit { timing: Timing::Punish, .. } => "punish ",
        _ => "",
    };
    let damage =
        event.kind.damage().filter(|&damage| damage > 0).map(|damage| format!(" {damage}"));
    format!("{by}{timing}{}{}", event.kind.name(), damage.unwrap_or_default())
}

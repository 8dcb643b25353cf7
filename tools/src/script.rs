//! `hindsight script`: runs a scenario, and prints every frame.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use hindsight_data::{Library, Problems, Scenario, Source};
use hindsight_sim::data::MatchData;
use hindsight_sim::{CounterState, Event, EventKind, Input, Outcome, RoundPhase, Side, State};
use serde_json::{Map, Value, json};

use crate::columns::Columns;

/// The table's columns for one fighter, after the one that holds its input.
const FIGHTER_COLUMNS: [&str; 5] = ["action", "x", "y", "health", "meter"];

/// Runs the scenario in `file`, and prints it as JSON or as a table.
pub fn script(library: &Library, file: &Path, as_json: bool) -> anyhow::Result<()> {
    let scenario = Scenario::read(&Source::read(file).map_err(Problems::from)?, library)?;
    let (data, state) = scenario.set_up(library)?;
    let mut out = BufWriter::new(io::stdout().lock());
    if as_json {
        write_json(&mut out, &data, state, scenario.inputs())?;
    } else {
        write_table(&mut out, &data, state, scenario.inputs())?;
    }
    Ok(out.flush()?)
}

/// Each frame is written as it is run, on a line of its own, so a long scenario is never held whole.
fn write_json(
    out: &mut impl Write,
    data: &MatchData,
    mut state: State,
    inputs: impl Iterator<Item = [Input; 2]>,
) -> io::Result<()> {
    write!(out, "{{\"frames\": [")?;
    for (frame, inputs) in (1..).zip(inputs) {
        let events = data.step(&mut state, inputs);
        let comma = if frame == 1 { "" } else { "," };
        write!(out, "{comma}\n{}", frame_json(data, &state, frame, &events))?;
    }
    writeln!(out, "\n]}}")
}

fn write_table(
    out: &mut impl Write,
    data: &MatchData,
    mut state: State,
    inputs: impl Iterator<Item = [Input; 2]>,
) -> io::Result<()> {
    let mut heading = vec!["frame"];
    for side in ["p1", "p2"] {
        heading.push(side);
        heading.extend(FIGHTER_COLUMNS);
    }
    heading.push("events");

    let mut table = Columns::headed(&heading);
    for (frame, inputs) in (1..).zip(inputs) {
        let events = data.step(&mut state, inputs);
        table.push(frame_row(data, &state, frame, &events));
    }
    table.write_text(out)
}

fn frame_json(data: &MatchData, state: &State, frame: u32, events: &[Event]) -> Value {
    let mut entries = Vec::new();
    for event in events {
        for side in Side::BOTH {
            if is_listed_for(event, side) {
                entries.push(event_json(data, event, side));
            }
        }
    }
    json!({
        "frame": frame,
        "p1": fighter_json(data, state, Side::P1),
        "p2": fighter_json(data, state, Side::P2),
        "round": round_json(state),
        "events": entries,
    })
}

fn fighter_json(data: &MatchData, state: &State, side: Side) -> Value {
    let fighter = state.fighter(side);
    let projectiles: Vec<Value> = (state.projectiles(side))
        .map(|position| json!({ "x": position.x.to_num::<f64>(), "y": position.y.to_num::<f64>() }))
        .collect();
    let gauges = data.move_tables[side].gauges().iter().zip(fighter.gauges());
    let gauges: Map<String, Value> =
        gauges.map(|(gauge, value)| (gauge.id.clone(), json!(value))).collect();
    json!({
        "x": fighter.position.x.to_num::<f64>(),
        "y": fighter.position.y.to_num::<f64>(),
        "health": fighter.health,
        "meter": fighter.meter,
        "action": fighter.action.name(&data.fighters[side]),
        "action_frame": fighter.frame,
        "hitstop": fighter.hitstop,
        "combo_hits": fighter.combo.hits,
        "projectile": projectiles.first(),
        "projectiles": projectiles,
        "gauges": gauges,
    })
}

/// Whether the JSON lists `event` as `side`'s.
fn is_listed_for(event: &Event, side: Side) -> bool {
    match event.by {
        Some(by) => by == side,
        // When two throws meet, both sides break. The round's own events show in `round` instead.
        None => event.kind == EventKind::ThrowBreak,
    }
}

fn event_json(data: &MatchData, event: &Event, side: Side) -> Value {
    let mut entry = json!({ "kind": event.name(), "by": side });
    if let Some(id) = event.action {
        entry["move"] = json!(data.fighters[side][id].id);
    }
    if let Some(damage) = event.kind.damage() {
        entry["damage"] = json!(damage);
    }
    if let EventKind::Hit { timing, .. } = event.kind {
        entry["counter"] = json!(timing == CounterState::Counter);
        entry["punish"] = json!(timing == CounterState::Punish);
    }
    entry
}

fn round_json(state: &State) -> Value {
    let round = state.round();
    let (phase, outcome) = match round.phase {
        RoundPhase::Intro => ("intro", None),
        RoundPhase::Fight => ("fight", None),
        RoundPhase::Settle(result) if result.ko => ("ko", Some(result.outcome)),
        RoundPhase::Settle(result) => ("time_up", Some(result.outcome)),
        RoundPhase::Result(result) => ("result", Some(result.outcome)),
        RoundPhase::Over(outcome) => ("over", Some(outcome)),
    };
    let winner = outcome.map(|outcome| match outcome {
        Outcome::Win(side) => json!(side),
        Outcome::Draw => json!("draw"),
    });
    json!({
        "number": round.number,
        "phase": phase,
        "seconds": round.seconds_left(),
        "winner": winner,
    })
}

fn frame_row(data: &MatchData, state: &State, frame: u32, events: &[Event]) -> Vec<String> {
    let mut row = vec![frame.to_string()];
    for side in Side::BOTH {
        let fighter = state.fighter(side);
        let hitstop_mark = if fighter.hitstop > 0 { "*" } else { "" };
        row.extend([
            fighter.held().facing(side.starting_facing()).to_string(),
            format!(
                "{} {}{hitstop_mark}",
                fighter.action.name(&data.fighters[side]),
                fighter.frame
            ),
            format!("{:.1}", fighter.position.x),
            format!("{:.1}", fighter.position.y),
            fighter.health.to_string(),
            fighter.meter.to_string(),
        ]);
    }
    let descriptions: Vec<String> = events.iter().map(describe).collect();
    row.push(descriptions.join(", "));
    row
}

/// An event in words, such as `p1 counter hit 450`.
fn describe(event: &Event) -> String {
    let by = event.by.map(|side| format!("p{} ", side.index() + 1)).unwrap_or_default();
    let counter = match event.kind {
        EventKind::Hit { timing: CounterState::Counter, .. } => "counter ",
        EventKind::Hit { timing: CounterState::Punish, .. } => "punish ",
        _ => "",
    };
    let name = event.name();
    match event.kind.damage() {
        Some(damage) if damage > 0 => format!("{by}{counter}{name} {damage}"),
        _ => format!("{by}{counter}{name}"),
    }
}

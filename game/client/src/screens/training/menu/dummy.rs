//! The pages for the dummy's behaviour and for its recordings.

use hindsight_play::{Level, Skill};
use hindsight_sim::{FRAMES_PER_SECOND, Side};
use hindsight_workshop::{Blocking, DummyMode, FirstHit, Training, TrainingSettings, WakeUp};

use super::{Change, Id, TrainingCommand, button, name_of};
use crate::screens::level_name;
use crate::ui::{Row, cycle};

const MODES: [(DummyMode, &str); 5] = [
    (DummyMode::Stand, "Stands"),
    (DummyMode::Crouch, "Crouches"),
    (DummyMode::Jump, "Jumps"),
    (DummyMode::Recording, "Plays the recording"),
    (DummyMode::AnyRecording, "Plays any recording"),
];
const BLOCKING: [(Blocking, &str); 4] = [
    (Blocking::Never, "Never"),
    (Blocking::All, "Everything"),
    (Blocking::AfterFirstHit, "After the first hit"),
    (Blocking::Random, "At random"),
];
const FIRST_HITS: [(FirstHit, &str); 4] = [
    (FirstHit::Plain, "As in a match"),
    (FirstHit::Counter, "A counter hit"),
    (FirstHit::Punish, "A punish"),
    (FirstHit::Random, "Counter at random"),
];
/// In the order that makes "Always" one step from "Never".
const PERCENTS: [u8; 5] = [0, 100, 75, 50, 25];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum DummyRow {
    Mode,
    Blocking,
    Parries,
    ThrowBreaks,
    WakeUp,
    FirstHit,
    Slot(usize),
    Erase,
}

pub(super) fn rows(training: &Training) -> Vec<Row<Id>> {
    let settings = &training.drill;
    let defence = |row, label: &str, value: &str, help: &str| {
        let row = Row::choice(Id::Dummy(row), label, value);
        match settings.dummy_skill() {
            Some(_) => row.enabled(false).help("The CPU decides this for itself."),
            None => row.help(help),
        }
    };
    let wake_ups = wake_ups(training);
    // A move that a patch has taken away leaves the normal way.
    let wake_up = wake_ups.iter().find(|(way, _)| *way == settings.wake_up).unwrap_or(&wake_ups[0]);
    vec![
        mode_row(settings),
        defence(
            DummyRow::Blocking,
            "Blocks",
            name_of(&BLOCKING, &settings.blocking),
            "\"After the first hit\" shows whether a combo is true. \"At random\" is for hit confirms.",
        ),
        defence(
            DummyRow::Parries,
            "Parries",
            &how_often(settings.parry_percent),
            "Of the attacks that reach it while it is free to act.",
        ),
        defence(
            DummyRow::ThrowBreaks,
            "Breaks throws",
            &how_often(throw_break_percent(settings)),
            "A command grab cannot be broken.",
        ),
        defence(
            DummyRow::WakeUp,
            "Gets up",
            wake_up.1,
            "A hard knockdown, such as a throw, leaves it no choice.",
        ),
        Row::choice(
            Id::Dummy(DummyRow::FirstHit),
            "Your first hit is",
            name_of(&FIRST_HITS, &settings.first_hit),
        )
        .help("To practise the combos that only a counter hit or a punish allows."),
        button(TrainingCommand::Controls, "Controls"),
        button(TrainingCommand::MoveList, "Move list"),
        button(TrainingCommand::ChangeFighters, "Change fighters")
            .help("Each pair of fighters keeps its own settings, recordings and position."),
        button(TrainingCommand::Leave, "Leave"),
    ]
}

pub(super) fn recording_rows(training: &Training) -> Vec<Row<Id>> {
    let settings = &training.drill;
    let lengths = training.recordings();
    let number = settings.slot + 1;
    let mut rows = vec![
        button(TrainingCommand::Record, &format!("Record in slot {number}"))
            .help("You play the dummy for up to ten seconds, and it repeats what you did."),
    ];
    rows.extend(lengths.into_iter().enumerate().map(|(slot, frames)| {
        Row::remark(Id::Dummy(DummyRow::Slot(slot)), format!("Slot {}", slot + 1), length(frames))
            .ticked(slot == settings.slot)
            .help("The ticked slot is the one that is recorded and played.")
    }));
    rows.push(mode_row(settings));
    rows.push(
        Row::button(Id::Dummy(DummyRow::Erase), format!("Erase slot {number}"))
            .enabled(lengths.get(settings.slot).is_some_and(|&frames| frames > 0)),
    );
    rows
}

pub(super) fn change(row: DummyRow, change: Change, training: &mut Training) {
    let step = change.step();
    let wake_up = change.option(&wake_ups(training), &training.drill.wake_up);
    let settings = &mut training.drill;
    match row {
        DummyRow::Mode => step_mode(settings, step),
        DummyRow::Blocking => settings.blocking = change.option(&BLOCKING, &settings.blocking),
        DummyRow::Parries => {
            settings.parry_percent = cycle(&PERCENTS, &settings.parry_percent, step);
        }
        DummyRow::ThrowBreaks => {
            settings.throw_break_percent = cycle(&PERCENTS, &throw_break_percent(settings), step);
            settings.breaks_throws = settings.throw_break_percent > 0;
        }
        DummyRow::WakeUp => settings.wake_up = wake_up,
        DummyRow::FirstHit => settings.first_hit = change.option(&FIRST_HITS, &settings.first_hit),
        DummyRow::Slot(slot) => settings.slot = slot,
        DummyRow::Erase => training.erase_recording(),
    }
}

/// A recording's length, as "1.5 s" or "empty".
pub(super) fn length(frames: usize) -> String {
    match frames {
        0 => "empty".into(),
        _ => format!("{:.1} s", frames as f32 / FRAMES_PER_SECOND as f32),
    }
}

fn how_often(percent: u8) -> String {
    match percent {
        0 => "Never".into(),
        100.. => "Always".into(),
        _ => format!("{percent}% of the time"),
    }
}

fn throw_break_percent(settings: &TrainingSettings) -> u8 {
    if settings.breaks_throws { settings.throw_break_percent } else { 0 }
}

/// The dummy's ways to get up, with their names. The normal one is first.
fn wake_ups(training: &Training) -> Vec<(WakeUp, &str)> {
    let dummy = &training.match_data().fighters[Side::P2];
    let moves = training.wake_ups().into_iter().map(|id| &dummy[id]);
    let mut ways = vec![(WakeUp::Normal, "Normally")];
    ways.extend(moves.map(|way| (WakeUp::Move(way.id.clone()), way.name.as_str())));
    ways.push((WakeUp::Random, "At random"));
    ways
}

fn mode_row(settings: &TrainingSettings) -> Row<Id> {
    let name = match settings.dummy_skill() {
        Some(skill) => format!("CPU ({})", level_name(skill)),
        None => name_of(&MODES, &settings.habit).into(),
    };
    Row::choice(Id::Dummy(DummyRow::Mode), "The dummy", name)
        .help("What it does while nothing is happening to it.")
}

fn step_mode(settings: &mut TrainingSettings, step: i32) {
    // The skill replaces the mode's level, so any level will do.
    let cpus = Skill::ALL.iter().map(|&skill| (DummyMode::Cpu(Level::Easy), Some(skill)));
    let modes: Vec<_> = MODES.into_iter().map(|(mode, _)| (mode, None)).chain(cpus).collect();
    let (mode, skill) = cycle(&modes, &(settings.habit, settings.dummy_skill()), step);
    settings.habit = mode;
    settings.cpu_skill = skill;
}

//! The pages for place and time, for the simulated connection, and for the display.

use hindsight_workshop::{Place, Training, TrainingSettings};

use super::{Change, Id, OverlaySwitches, TrainingCommand, button, name_of, slider};
use crate::input::Key;
use crate::ui::{Row, cycle, frames};

const SPEEDS: [u8; 5] = [10, 25, 50, 75, 100];
const PLACES: [(Place, &str); 3] = [
    (Place::LeftCorner, "Left corner"),
    (Place::Centre, "Centre"),
    (Place::RightCorner, "Right corner"),
];
const PING_NOTCH_MS: i32 = 20;
const JITTER_NOTCH_MS: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SessionRow {
    Place,
    Sides,
    Frame,
    Speed,
    Ping,
    Jitter,
    Delay,
    /// The overlay of this key.
    Show(Key),
    Readout,
}

pub(super) fn position_rows(training: &Training) -> Vec<Row<Id>> {
    let settings = &training.drill;
    let side = if settings.swaps_sides { "On the right" } else { "On the left" };
    vec![
        Row::choice(Id::Session(SessionRow::Place), "Reset to", name_of(&PLACES, &settings.place))
            .help("In play, hold left or right as you reset for a corner, or down for the centre."),
        Row::choice(Id::Session(SessionRow::Sides), "You start", side)
            .help("In play, hold up as you reset to start on the right."),
        button(TrainingCommand::Reset, "Reset now"),
        button(TrainingCommand::Save, "Save this position")
            .help("Even in the middle of a combo. On your next visit, both load standing there."),
        button(TrainingCommand::Load, "Load it").enabled(training.has_saved()),
        Row::switch(Id::Run(TrainingCommand::Freeze), "Freeze time", training.is_paused),
        Row::choice(Id::Session(SessionRow::Frame), "Step back or on", training.state().frame())
            .help("You can step back through the last ten seconds."),
        Row::choice(Id::Session(SessionRow::Speed), "Speed", format!("{}%", settings.speed)),
    ]
}

pub(super) fn online_rows(training: &Training) -> Vec<Row<Id>> {
    let settings = &training.drill;
    let (least, most) = settings.predicted_frames().into_inner();
    let rollback = match (least, most) {
        (_, 0) => "Nothing is rolled back.".into(),
        _ if least == most => format!("Rollbacks are {} long.", frames(most as u32)),
        _ => format!("Rollbacks are up to {} long.", frames(most as u32)),
    };
    let (max_ping, max_jitter) = (TrainingSettings::MAX_PING_MS, TrainingSettings::MAX_JITTER_MS);
    let delay = Id::Session(SessionRow::Delay);
    vec![
        slider(Id::Session(SessionRow::Ping), "Ping", settings.ping_ms, max_ping, " ms").help(
            format!("The dummy's inputs arrive late, and are guessed until then. {rollback}"),
        ),
        slider(Id::Session(SessionRow::Jitter), "Jitter", settings.jitter_ms, max_jitter, " ms")
            .help(format!("How much later still an input may be, as on Wi-Fi. {rollback}")),
        slider(delay, "Input delay in frames", settings.delay, TrainingSettings::MAX_DELAY, "")
            .help(format!("Your own presses wait, which makes rollbacks shorter. {rollback}")),
    ]
}

pub(super) fn display_rows(shows: OverlaySwitches) -> Vec<Row<Id>> {
    let overlay = |key, label, is_on| Row::switch(Id::Session(SessionRow::Show(key)), label, is_on);
    vec![
        overlay(Key::F1, "Boxes", shows.boxes),
        overlay(Key::F2, "Input history", shows.inputs),
        overlay(Key::F3, "Frame meter", shows.meter),
        Row::switch(Id::Session(SessionRow::Readout), "Damage and combos", shows.readout),
        button(TrainingCommand::Defaults, "Default settings")
            .help("For this pair of fighters. The recordings and the saved position stay."),
        button(TrainingCommand::MoveViewer, "Move viewer")
            .help("Step through any move, and edit its boxes, frames, numbers and poses."),
    ]
}

/// Returns any command that the screen must then run.
pub(super) fn change(
    row: SessionRow,
    change: Change,
    training: &mut Training,
    shows: &mut OverlaySwitches,
) -> Option<TrainingCommand> {
    let settings = &mut training.drill;
    match row {
        SessionRow::Place => {
            settings.place = change.option(&PLACES, &settings.place);
            return Some(TrainingCommand::Reset);
        }
        SessionRow::Sides => {
            settings.swaps_sides ^= true;
            return Some(TrainingCommand::Reset);
        }
        SessionRow::Frame if change.step() < 0 => return Some(TrainingCommand::StepBack),
        SessionRow::Frame => return Some(TrainingCommand::Step),
        SessionRow::Speed => settings.speed = cycle(&SPEEDS, &settings.speed, change.step()),
        SessionRow::Ping => {
            let range = 0..=TrainingSettings::MAX_PING_MS.into();
            settings.ping_ms = change.number(settings.ping_ms, range, PING_NOTCH_MS) as u16;
        }
        SessionRow::Jitter => {
            let range = 0..=TrainingSettings::MAX_JITTER_MS.into();
            settings.jitter_ms = change.number(settings.jitter_ms, range, JITTER_NOTCH_MS) as u16;
        }
        SessionRow::Delay => {
            let range = 0..=TrainingSettings::MAX_DELAY.into();
            settings.delay = change.number(settings.delay, range, 1) as u8;
        }
        SessionRow::Show(key) => shows.toggle(key),
        SessionRow::Readout => shows.readout ^= true,
    }
    None
}

//! The lab's controls: each one's name, the value that it shows, and its effect on the run.

use hindsight_online::lab::{Change, LabSettings};
use hindsight_online::{
    Conditions, Delay, Fault, MAX_DRIFT_PERCENT, MAX_INPUT_DELAY, MAX_ROLLBACK, PRESETS,
};
use hindsight_play::Skill;
use hindsight_sim::Side;

use super::LabState;
use crate::context::Context;
use crate::input::{InputSource, Key};
use crate::screens::{PlayerKind, level_name};
use crate::ui::{cycle, wrap};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum LabControl {
    Preset,
    RoundTrip,
    Jitter,
    Loss,
    Burst,
    Duplicates,
    Asymmetry,
    Drift,
    Player(Side),
    Delay(Side),
    Rollback(Side),
    FrameRate(Side),
    Smoothing,
    Deferral,
    Ghost,
    Spike,
    Blackout,
    Mispredict,
    Desync,
    Pause,
    Step,
    Save,
    Restart,
}

/// How a control is shown, and the key that operates it from anywhere.
pub(super) struct ControlSpec {
    pub(super) control: LabControl,
    pub(super) name: &'static str,
    pub(super) key: Option<Key>,
    pub(super) help: &'static str,
}

const fn spec(
    control: LabControl,
    name: &'static str,
    key: Option<Key>,
    help: &'static str,
) -> ControlSpec {
    ControlSpec { control, name, key, help }
}

pub(super) const COLUMNS: usize = 9;

/// The grid, row by row: the link's conditions, then the players' settings, then faults and
/// commands.
#[rustfmt::skip]
pub(super) const CONTROLS: [ControlSpec; 3 * COLUMNS] = [
    spec(LabControl::Preset, "Link", None, "A typical connection, to start from."),
    spec(LabControl::RoundTrip, "Round trip", None, "The time there and back."),
    spec(LabControl::Jitter, "Jitter", None, "How much each packet's trip varies, either way."),
    spec(LabControl::Loss, "Loss", None, "The share of packets that never arrive."),
    spec(LabControl::Burst, "Bursts", None, "How many packets are lost in a row."),
    spec(LabControl::Duplicates, "Duplicates", None, "The share of packets that arrive twice."),
    spec(LabControl::Asymmetry, "Asymmetry", None, "At 100%, the whole trip is on the way from P1 to P2."),
    spec(LabControl::Drift, "Clock drift", None, "How much faster P1's clock runs."),
    spec(LabControl::Restart, "Restart", None, "Begins a new run with these settings."),
    spec(LabControl::Player(Side::P1), "P1", None, "Who plays on the left."),
    spec(LabControl::Player(Side::P2), "P2", None, "Who plays on the right."),
    spec(LabControl::Delay(Side::P1), "P1 delay", None, "Frames between P1's press and its effect."),
    spec(LabControl::Delay(Side::P2), "P2 delay", None, "Frames between P2's press and its effect."),
    spec(LabControl::Rollback(Side::P1), "P1 rollback limit", None, "How far P1 may predict. Too little adds to P1's delay."),
    spec(LabControl::Rollback(Side::P2), "P2 rollback limit", None, "How far P2 may predict. Too little adds to P2's delay."),
    spec(LabControl::FrameRate(Side::P1), "P1 frame rate", None, "How often P1's picture is drawn. The game keeps its own time."),
    spec(LabControl::FrameRate(Side::P2), "P2 frame rate", None, "How often P2's picture is drawn. The game keeps its own time."),
    spec(LabControl::Ghost, "Ghost", Some(Key::F9), "Shows the last confirmed frame over the predicted one."),
    spec(LabControl::Spike, "Lag spike", Some(Key::F1), "The round trip jumps for a second."),
    spec(LabControl::Blackout, "Blackout", Some(Key::F2), "Nothing gets through for a few seconds."),
    spec(LabControl::Mispredict, "Mispredict", Some(Key::F3), "Every guess is wrong, so every frame rolls back."),
    spec(LabControl::Desync, "Desync", Some(Key::F4), "Damages P1's state. Both sides should notice."),
    spec(LabControl::Pause, "Pause", Some(Key::F5), "Stops both sides and the link."),
    spec(LabControl::Step, "Step", Some(STEP_KEY), "Runs one frame."),
    spec(LabControl::Smoothing, "Smoothing", Some(Key::F7), "Corrections fade instead of jumping."),
    spec(LabControl::Deferral, "Deferral", Some(Key::F8), "A hit waits a moment to be confirmed before it sounds."),
    spec(LabControl::Save, "Save run", Some(Key::F10), "Writes a file that repeats this run exactly."),
];

pub(super) const STEP_KEY: Key = Key::F6;

const FRAME_RATES: [Option<u32>; 7] =
    [None, Some(5), Some(10), Some(15), Some(20), Some(30), Some(45)];

/// The values that a numeric control can take.
struct Scale {
    increment: f64,
    min: f64,
    max: f64,
}

const ROUND_TRIP_MS: Scale = Scale { increment: 10.0, min: 0.0, max: 1000.0 };
const JITTER_MS: Scale = Scale { increment: 2.0, min: 0.0, max: 200.0 };
const LOSS_PERCENT: Scale = Scale { increment: 1.0, min: 0.0, max: 90.0 };
const BURST_PACKETS: Scale = Scale { increment: 1.0, min: 1.0, max: 30.0 };
const DUPLICATE_PERCENT: Scale = Scale { increment: 5.0, min: 0.0, max: 100.0 };
const ASYMMETRY_PERCENT: Scale = Scale { increment: 10.0, min: -100.0, max: 100.0 };
const DRIFT_PERCENT: Scale =
    Scale { increment: 0.5, min: -MAX_DRIFT_PERCENT, max: MAX_DRIFT_PERCENT };

impl Scale {
    /// The next whole multiple of the increment above `value`, or below it if `step` is -1.
    fn step(&self, value: f64, step: i32) -> f64 {
        let increments = value / self.increment;
        let whole = if step > 0 { increments.floor() } else { increments.ceil() };
        let next = (whole + f64::from(step)) * self.increment;
        // Adding zero turns -0 into 0, so that it is never shown with a sign.
        next.clamp(self.min, self.max) + 0.0
    }
}

/// The index of the preset that has exactly these conditions.
fn preset(link: Conditions) -> Option<usize> {
    PRESETS.iter().position(|preset| preset.conditions() == link)
}

impl LabControl {
    /// Whether it has many values. The others act as soon as they are pressed.
    pub(super) fn is_adjustable(self) -> bool {
        matches!(
            self,
            LabControl::Preset
                | LabControl::RoundTrip
                | LabControl::Jitter
                | LabControl::Loss
                | LabControl::Burst
                | LabControl::Duplicates
                | LabControl::Asymmetry
                | LabControl::Drift
                | LabControl::Player(_)
                | LabControl::Delay(_)
                | LabControl::Rollback(_)
                | LabControl::FrameRate(_)
        )
    }

    /// Its value, in words. A plain button has none.
    pub(super) fn reading(self, state: &LabState, context: &Context) -> String {
        let settings = state.lab.settings();
        let link = settings.trouble.link;
        let switch = |is_on| if is_on { "on" } else { "off" }.into();
        match self {
            LabControl::Preset if settings.recorded_link.is_some() => match preset(link) {
                Some(index) => format!("Recorded + {}", PRESETS[index].name),
                None => "Recorded".into(),
            },
            LabControl::Preset => preset(link).map_or("Custom", |index| PRESETS[index].name).into(),
            LabControl::RoundTrip => format!("{} ms", link.rtt_ms),
            LabControl::Jitter => format!("{} ms", link.jitter_ms),
            LabControl::Loss => format!("{}%", link.loss_percent),
            LabControl::Burst => link.burst.max(1).to_string(),
            LabControl::Duplicates => format!("{}%", link.duplicate_percent),
            LabControl::Asymmetry => format!("{}%", link.asymmetry_percent),
            LabControl::Drift => format!("{}%", settings.trouble.drift_percent),
            LabControl::Player(side) => match state.player(side) {
                PlayerKind::Cpu(level) => format!("CPU, {}", level_name(level)),
                PlayerKind::Human(InputSource::Only(device)) => context.devices.name(device),
                PlayerKind::Human(_) => "Any device".into(),
            },
            LabControl::Delay(side) => {
                match (settings.delays[side], state.lab.peer(side).input_delay()) {
                    (Delay::Auto, in_force) => format!("auto ({in_force})"),
                    (Delay::Frames(frames), in_force) if in_force > frames => {
                        format!("{frames} ({in_force})")
                    }
                    (Delay::Frames(frames), _) => frames.to_string(),
                }
            }
            LabControl::Rollback(side) => settings.max_rollback_of(side).to_string(),
            LabControl::FrameRate(side) => {
                settings.frame_rates[side].map_or("full".into(), |rate| rate.to_string())
            }
            LabControl::Smoothing => switch(settings.smoothing),
            LabControl::Deferral => switch(settings.deferral),
            LabControl::Ghost => switch(state.shows_ghost),
            LabControl::Mispredict => switch(state.lab.is_mispredicting()),
            LabControl::Pause => switch(state.lab.is_paused()),
            LabControl::Spike
            | LabControl::Blackout
            | LabControl::Desync
            | LabControl::Step
            | LabControl::Save
            | LabControl::Restart => String::new(),
        }
    }

    /// Changes its value by `step`, or presses it.
    pub(super) fn operate(self, step: i32, state: &mut LabState, context: &mut Context) {
        if let Some(change) = self.change(step, state.lab.settings()) {
            return state.lab.apply(change);
        }
        match self {
            LabControl::Player(side) => {
                let choices = player_choices(state.player(side.other()), context);
                state.set_player(side, cycle(&choices, &state.player(side), step));
            }
            LabControl::Ghost => state.shows_ghost ^= true,
            LabControl::Mispredict => {
                state.lab.apply(Change::Fault(Fault::Mispredict(!state.lab.is_mispredicting())))
            }
            LabControl::Pause => {
                state.lab.set_paused(!state.lab.is_paused());
                context.devices.flush();
            }
            LabControl::Step => state.step(context),
            LabControl::Save => match state.lab.save() {
                Ok(path) => context.ui.notices.info(format!(
                    "Saved. To repeat it: hindsight lab --repeat \"{}\"",
                    path.display()
                )),
                Err(error) => context.ui.notices.warn(error.to_string()),
            },
            _ => state.restart(context),
        }
    }

    /// The change to the run, for a control that needs only the run's settings.
    fn change(self, step: i32, settings: &LabSettings) -> Option<Change> {
        let mut link = settings.trouble.link;

        match self {
            LabControl::Preset => {
                let next = preset(link).map_or(0, |index| wrap(index, step, PRESETS.len()));
                link = PRESETS[next].conditions();
            }
            LabControl::RoundTrip => link.rtt_ms = ROUND_TRIP_MS.step(link.rtt_ms, step),
            LabControl::Jitter => link.jitter_ms = JITTER_MS.step(link.jitter_ms, step),
            LabControl::Loss => link.loss_percent = LOSS_PERCENT.step(link.loss_percent, step),
            LabControl::Burst => {
                link.burst = BURST_PACKETS.step(link.burst.max(1).into(), step) as u32
            }
            LabControl::Duplicates => {
                link.duplicate_percent = DUPLICATE_PERCENT.step(link.duplicate_percent, step)
            }
            LabControl::Asymmetry => {
                link.asymmetry_percent = ASYMMETRY_PERCENT.step(link.asymmetry_percent, step)
            }
            LabControl::Drift => {
                let percent = DRIFT_PERCENT.step(settings.trouble.drift_percent, step);
                return Some(Change::Drift(percent));
            }
            LabControl::Delay(side) => {
                let mut delays = vec![Delay::Auto];
                delays.extend((0..=MAX_INPUT_DELAY).map(Delay::Frames));
                return Some(Change::Delay(side, cycle(&delays, &settings.delays[side], step)));
            }
            LabControl::Rollback(side) => {
                let frames = settings.max_rollback_of(side).saturating_add_signed(step);
                return Some(Change::MaxRollbackOf(side, frames.min(MAX_ROLLBACK)));
            }
            LabControl::FrameRate(side) => {
                let rate = cycle(&FRAME_RATES, &settings.frame_rates[side], step);
                return Some(Change::FrameRate(side, rate));
            }
            LabControl::Smoothing => return Some(Change::Smoothing(!settings.smoothing)),
            LabControl::Deferral => return Some(Change::Deferral(!settings.deferral)),
            LabControl::Spike => return Some(Change::Fault(Fault::SPIKE)),
            LabControl::Blackout => return Some(Change::Fault(Fault::BLACKOUT)),
            LabControl::Desync => return Some(Change::Fault(Fault::Desync)),
            _ => return None,
        }
        Some(Change::Link(link))
    }
}

/// Everyone who can play against `opponent`: any device that the opponent does not have, or a CPU.
fn player_choices(opponent: PlayerKind, context: &Context) -> Vec<PlayerKind> {
    let mut choices = vec![PlayerKind::Human(InputSource::Any)];
    for device in context.devices.all() {
        choices.push(PlayerKind::Human(InputSource::Only(device)));
    }
    choices.retain(|&human| human != opponent);
    choices.extend(Skill::ALL.iter().copied().map(PlayerKind::Cpu));
    choices
}

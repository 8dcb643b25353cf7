//! Everything that a tester can turn or press in the lab: its name, its reading and its effect.

use hindsight_online::lab::{Change, LabSettings};
use hindsight_online::{
    Conditions, Delay, Fault, MAX_DRIFT_PERCENT, MAX_INPUT_DELAY, MAX_ROLLBACK, PRESETS,
};
use hindsight_play::Level;
use hindsight_sim::Side;

use super::Bench;
use crate::input::{Key, Seat};
use crate::screens::{Player, level_name};
use crate::shell::Shell;
use crate::ui::{cycle, wrap};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Knob {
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
    Rollback,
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

/// A knob, its name, its key and what it does.
pub(super) type Entry = (Knob, &'static str, Option<Key>, &'static str);

pub(super) const COLUMNS: usize = 8;

/// The link, the players, and the things to do to them: a row each.
#[rustfmt::skip]
pub(super) const KNOBS: [Entry; 3 * COLUMNS] = [
    (Knob::Preset, "Link", None, "A typical connection, to start from."),
    (Knob::RoundTrip, "Round trip", None, "The time there and back."),
    (Knob::Jitter, "Jitter", None, "How much each packet's trip varies, either way."),
    (Knob::Loss, "Loss", None, "The share of packets that never arrive."),
    (Knob::Burst, "Bursts", None, "How many packets are lost in a row."),
    (Knob::Duplicates, "Duplicates", None, "The share of packets that arrive twice."),
    (Knob::Asymmetry, "Asymmetry", None, "At 100%, the whole trip is on the way from P1 to P2."),
    (Knob::Drift, "Clock drift", None, "How much faster P1's clock runs."),
    (Knob::Player(Side::P1), "P1", None, "Who plays on the left."),
    (Knob::Player(Side::P2), "P2", None, "Who plays on the right."),
    (Knob::Delay(Side::P1), "P1 delay", None, "Frames between P1's press and its effect."),
    (Knob::Delay(Side::P2), "P2 delay", None, "Frames between P2's press and its effect."),
    (Knob::Rollback, "Rollback limit", None, "How far a side may run ahead. 0 is delay-based play."),
    (Knob::Smoothing, "Smoothing", Some(Key::F7), "Corrections fade instead of jumping."),
    (Knob::Deferral, "Deferral", Some(Key::F8), "A hit waits a moment to be confirmed before it sounds."),
    (Knob::Ghost, "Ghost", Some(Key::F9), "Shows the last confirmed frame over the predicted one."),
    (Knob::Spike, "Lag spike", Some(Key::F1), "The round trip jumps for a second."),
    (Knob::Blackout, "Blackout", Some(Key::F2), "Nothing gets through for a few seconds."),
    (Knob::Mispredict, "Mispredict", Some(Key::F3), "Every guess is wrong, so every frame rolls back."),
    (Knob::Desync, "Desync", Some(Key::F4), "Damages P1's state. Both sides should notice."),
    (Knob::Pause, "Pause", Some(Key::F5), "Stops both sides and the link."),
    (Knob::Step, "Step", Some(Key::F6), "Runs one frame."),
    (Knob::Save, "Save the run", Some(Key::F10), "Writes a file that repeats this run exactly."),
    (Knob::Restart, "Restart", None, "Begins a new run with these settings."),
];

fn preset(link: Conditions) -> Option<usize> {
    PRESETS.iter().position(|preset| preset.conditions() == link)
}

impl Knob {
    /// Whether it has many values. The others act as soon as they are pressed.
    pub(super) fn turns(self) -> bool {
        KNOBS.iter().take_while(|entry| entry.0 != Knob::Smoothing).any(|entry| entry.0 == self)
    }

    pub(super) fn reading(self, bench: &Bench, shell: &Shell) -> String {
        let settings = bench.lab.settings();
        let link = settings.trouble.link;
        let switch = |is_on| if is_on { "on" } else { "off" }.into();
        match self {
            Knob::Preset => preset(link).map_or("Custom", |index| PRESETS[index].name).into(),
            Knob::RoundTrip => format!("{} ms", link.rtt_ms),
            Knob::Jitter => format!("{} ms", link.jitter_ms),
            Knob::Loss => format!("{}%", link.loss_percent),
            Knob::Burst => link.burst.max(1).to_string(),
            Knob::Duplicates => format!("{}%", link.duplicate_percent),
            Knob::Asymmetry => format!("{}%", link.asymmetry_percent),
            Knob::Drift => format!("{}%", settings.trouble.drift_percent),
            Knob::Player(side) => match bench.player(side) {
                Player::Cpu(level) => format!("CPU, {}", level_name(level)),
                Player::Human(Seat::Any) => "Any device".into(),
                Player::Human(Seat::Only(device)) => shell.devices.name(device),
            },
            Knob::Delay(side) => match settings.delays[side] {
                Delay::Auto => format!("auto ({})", bench.lab.peer(side).input_delay()),
                Delay::Frames(frames) => frames.to_string(),
            },
            Knob::Rollback => settings.max_rollback.to_string(),
            Knob::Smoothing => switch(settings.smoothing),
            Knob::Deferral => switch(settings.deferral),
            Knob::Ghost => switch(bench.shows_ghost),
            Knob::Mispredict => switch(bench.lab.is_mispredicting()),
            Knob::Pause => switch(bench.lab.is_paused()),
            Knob::Spike
            | Knob::Blackout
            | Knob::Desync
            | Knob::Step
            | Knob::Save
            | Knob::Restart => String::new(),
        }
    }

    /// Turns it by `step`, or presses it.
    pub(super) fn operate(self, step: i32, bench: &mut Bench, shell: &mut Shell) {
        if let Some(change) = self.change(step, bench.lab.settings()) {
            return bench.lab.apply(change);
        }
        match self {
            Knob::Player(side) => {
                let humans =
                    shell.devices.all().into_iter().map(|device| Player::Human(Seat::Only(device)));
                let all = [Player::Human(Seat::Any)]
                    .into_iter()
                    .chain(humans)
                    .chain(Level::ALL.map(Player::Cpu));
                let free = |player: &Player| {
                    matches!(player, Player::Cpu(_)) || *player != bench.player(side.other())
                };
                bench.seat(
                    side,
                    cycle(&all.filter(free).collect::<Vec<_>>(), &bench.player(side), step),
                );
            }
            Knob::Ghost => bench.shows_ghost ^= true,
            Knob::Mispredict => {
                bench.lab.apply(Change::Fault(Fault::Mispredict(!bench.lab.is_mispredicting())))
            }
            Knob::Pause => {
                bench.lab.set_paused(!bench.lab.is_paused());
                shell.devices.flush();
            }
            Knob::Step => bench.step(shell),
            Knob::Save => match bench.lab.save() {
                Ok(path) => shell.ui.notices.tell(format!(
                    "Saved. To repeat it: hindsight lab --repeat \"{}\"",
                    path.display()
                )),
                Err(error) => shell.ui.notices.warn(error.to_string()),
            },
            _ => bench.restart(shell),
        }
    }

    /// The change to the run, for a knob that needs nothing else.
    fn change(self, step: i32, settings: &LabSettings) -> Option<Change> {
        let mut link = settings.trouble.link;
        // To the next whole multiple of `by`, within the range.
        let turn = |value: f64, by: f64, least: f64, most: f64| {
            let notch = if step > 0 { (value / by).floor() } else { (value / by).ceil() };
            ((notch + f64::from(step)) * by).clamp(least, most) + 0.0
        };
        match self {
            Knob::Preset => {
                link = PRESETS[preset(link).map_or(0, |index| wrap(index, step, PRESETS.len()))]
                    .conditions()
            }
            Knob::RoundTrip => link.rtt_ms = turn(link.rtt_ms, 10.0, 0.0, 1000.0),
            Knob::Jitter => link.jitter_ms = turn(link.jitter_ms, 2.0, 0.0, 200.0),
            Knob::Loss => link.loss_percent = turn(link.loss_percent, 1.0, 0.0, 90.0),
            Knob::Burst => link.burst = turn(link.burst.max(1).into(), 1.0, 1.0, 30.0) as u32,
            Knob::Duplicates => {
                link.duplicate_percent = turn(link.duplicate_percent, 5.0, 0.0, 100.0)
            }
            Knob::Asymmetry => {
                link.asymmetry_percent = turn(link.asymmetry_percent, 10.0, -100.0, 100.0)
            }
            Knob::Drift => {
                return Some(Change::Drift(turn(
                    settings.trouble.drift_percent,
                    0.5,
                    -MAX_DRIFT_PERCENT,
                    MAX_DRIFT_PERCENT,
                )));
            }
            Knob::Delay(side) => {
                let delays: Vec<Delay> = [Delay::Auto]
                    .into_iter()
                    .chain((0..=MAX_INPUT_DELAY).map(Delay::Frames))
                    .collect();
                return Some(Change::Delay(side, cycle(&delays, &settings.delays[side], step)));
            }
            Knob::Rollback => {
                return Some(Change::MaxRollback(
                    settings.max_rollback.saturating_add_signed(step).min(MAX_ROLLBACK),
                ));
            }
            Knob::Smoothing => return Some(Change::Smoothing(!settings.smoothing)),
            Knob::Deferral => return Some(Change::Deferral(!settings.deferral)),
            Knob::Spike => return Some(Change::Fault(Fault::SPIKE)),
            Knob::Blackout => return Some(Change::Fault(Fault::BLACKOUT)),
            Knob::Desync => return Some(Change::Fault(Fault::Desync)),
            _ => return None,
        }
        Some(Change::Link(link))
    }
}

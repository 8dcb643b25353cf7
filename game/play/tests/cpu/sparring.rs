//! The hard CPU against a player who repeats a script, each with a made-up fighter.

use hindsight_data::{Files, Library, parse_inputs, shipped};
use hindsight_play::{Cpu, Skill};
use hindsight_sim::data::MatchData;
use hindsight_sim::{Action, Event, Fx, RoundPhase, Side, State};

pub(crate) const PLAYER: Side = Side::P1;
pub(crate) const CPU: Side = Side::P2;
/// Each test plays this many bouts, with a seed for each.
pub(crate) const BOUTS: usize = 6;
const BOUT_FRAMES: usize = 1200;

/// A move that any fighter can have, so that the one under test is not its only choice.
pub(crate) const JAB: &str =
    "moves.jab = { input = '5L', startup = 4, recovery = 9, damage = 200 }\n";

pub(crate) struct Sparring {
    data: MatchData,
    start: State,
}

/// A move that the CPU started, and the state just before.
pub(crate) struct Start {
    id: String,
    pub(crate) before: State,
}

/// What happened over all the bouts.
#[derive(Default)]
pub(crate) struct Record {
    starts: Vec<Start>,
    /// The CPU's events, each with the id of its move and the state after it.
    events: Vec<(Event, String, State)>,
}

impl Sparring {
    /// Each text is a `moves.toml`. The fighters start close together, with no meter.
    pub(crate) fn new(cpu_moves: &str, player_moves: &str) -> Sparring {
        let [cpu, player] = [cpu_moves, player_moves].map(|moves| format!("format = 2\n{moves}"));
        let added = Files::from_texts([
            ("fighters/cpu/moves.toml", &*cpu),
            ("fighters/player/moves.toml", &*player),
            // Nobody earns meter, so that each test says who has any.
            ("rules.toml", &*rules_without_meter_gain()),
        ]);
        let shared = shipped().files().get("shared-moves.toml").unwrap().text().to_owned();
        let files = Files::from_texts([("shared-moves.toml", &*shared)]).overlaid(&added);
        let library = Library::load(files).unwrap_or_else(|problems| panic!("{problems}"));
        let data = library.match_data(["player", "cpu"], library.rules().options).unwrap();
        let start = data.start_without_intro(0);
        Sparring { data, start }.placed(100, None)
    }

    pub(crate) fn placed(mut self, distance: i32, corner: Option<Side>) -> Sparring {
        self.data.place(&mut self.start, Fx::from_num(distance), corner);
        self
    }

    pub(crate) fn with_meter(mut self, meter: i32) -> Sparring {
        self.data.set_meter(&mut self.start, CPU, meter);
        self
    }

    pub(crate) fn with_health(mut self, health: i32) -> Sparring {
        self.data.set_health(&mut self.start, CPU, health);
        self
    }

    /// Plays each bout until time is up or the round ends.
    pub(crate) fn against(&self, script: &str) -> Record {
        let script = parse_inputs(script).unwrap();
        let own = &self.data.fighters[CPU];
        let mut record = Record::default();
        for seed in 0..BOUTS {
            let mut state = self.start.clone();
            let mut cpu = Cpu::with_skill(Skill::Hard, CPU, seed as u64);
            for held in script.iter().cycle().take(BOUT_FRAMES) {
                let before = state.clone();
                let inputs =
                    [held.facing(state.fighter(PLAYER).toward), cpu.next_input(&self.data, &state)];
                for event in self.data.step(&mut state, inputs) {
                    if event.by == Some(CPU) {
                        let id = event.action.map_or(String::new(), |id| own[id].id.clone());
                        record.events.push((event, id, state.clone()));
                    }
                }
                let action = state.fighter(CPU).action;
                if let Action::Move(id) = action
                    && action != before.fighter(CPU).action
                {
                    record.starts.push(Start { id: own[id].id.clone(), before });
                }
                if state.round().phase != RoundPhase::Fight {
                    break;
                }
            }
        }
        record
    }
}

fn rules_without_meter_gain() -> String {
    let library = shipped();
    let lines = library.files().get("rules.toml").unwrap().text().lines();
    let without_gain = |line: &str| match line.split_once(" = ") {
        Some((key, _)) if key.starts_with("on_") => format!("{key} = 0\n"),
        _ => format!("{line}\n"),
    };
    lines.map(without_gain).collect()
}

impl Record {
    pub(crate) fn starts(&self, id: &str) -> impl Iterator<Item = &Start> {
        self.starts.iter().filter(move |start| start.id == id)
    }

    pub(crate) fn uses(&self, id: &str) -> usize {
        self.starts(id).count()
    }

    /// How many of the CPU's events have this name.
    pub(crate) fn count(&self, name: &str) -> usize {
        self.events.iter().filter(|(event, ..)| event.name() == name).count()
    }

    /// How often the move hit, as the last of a combo of at least `moves` moves.
    pub(crate) fn hits(&self, id: &str, moves: u16) -> usize {
        let is_wanted = |(event, by, state): &&(Event, String, State)| {
            matches!(event.name(), "hit" | "slam")
                && by == id
                && state.fighter(PLAYER).combo.moves >= moves
        };
        self.events.iter().filter(is_wanted).count()
    }
}

/// Asserts that something happened at least once for each bout.
#[track_caller]
pub(crate) fn assert_often(count: usize) {
    assert!(count >= BOUTS, "only {count} times in {BOUTS} bouts");
}

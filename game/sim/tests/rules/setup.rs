//! Sets up two copies of the test fighter, plays lists of inputs, and reports what happened.

use std::sync::{Arc, LazyLock};

pub(crate) use Side::{P1, P2};
use hindsight_data::{Files, Library, parse_inputs, shipped};
use hindsight_sim::data::{MatchData, Options};
use hindsight_sim::{Action, Event, EventKind, Fighter, Fx, Side, State};

pub(crate) const TEST_FIGHTER: &str = include_str!("test_fighter.toml");

/// The game's rules, with one fighter.
pub(crate) fn library_of(moves: &str) -> Library {
    let fighter = Files::from_texts([("fighters/test/moves.toml", moves)]);
    let rules = shipped().files().get("rules.toml").unwrap().clone();
    let files = Files::from_texts([("rules.toml", rules.text())]).overlaid(&fighter);
    Library::load(files).unwrap_or_else(|problems| panic!("{problems}"))
}

/// The game's rules and shared moves, with one fighter.
pub(crate) fn library_with_system(moves: &str) -> Library {
    let fighter = Files::from_texts([("fighters/test/moves.toml", moves)]);
    Library::load(shipped().files().overlaid(&fighter))
        .unwrap_or_else(|problems| panic!("{problems}"))
}

/// The rules of release 0.1.0, with one fighter.
pub(crate) fn format_1_library_of(moves: &str) -> Library {
    let rules = include_str!("../../../../tests/releases/0.1.0/data/rules.toml");
    let files = Files::from_texts([("rules.toml", rules), ("fighters/test/moves.toml", moves)]);
    Library::load(files).unwrap_or_else(|problems| panic!("{problems}"))
}

/// A match that is ready to play.
pub(crate) struct Setup {
    pub(crate) data: MatchData,
    state: State,
}

pub(crate) fn touching() -> Setup {
    apart(0)
}

pub(crate) fn apart(distance: i32) -> Setup {
    static LIBRARY: LazyLock<Library> = LazyLock::new(|| library_of(TEST_FIGHTER));
    Setup::new(&LIBRARY, distance)
}

impl Setup {
    pub(crate) fn new(library: &Library, distance: i32) -> Setup {
        Setup::between(library, ["test"; 2], distance)
    }

    pub(crate) fn between(library: &Library, fighters: [&str; 2], distance: i32) -> Setup {
        let data = library.match_data(fighters, library.rules().options).unwrap();
        let mut state = data.start_without_intro(0);
        data.place(&mut state, Fx::from_num(distance), None);
        Setup { data, state }
    }

    fn distance(&self) -> Fx {
        self.state.fighter(P2).position.x - self.state.fighter(P1).position.x
    }

    /// Puts `side`'s back to the wall.
    pub(crate) fn cornered(mut self, side: Side) -> Setup {
        let distance = self.distance();
        self.data.place(&mut self.state, distance, Some(side));
        self
    }

    pub(crate) fn health(mut self, health: [i32; 2]) -> Setup {
        for side in Side::BOTH {
            self.data.set_health(&mut self.state, side, health[side]);
        }
        self
    }

    pub(crate) fn full_meter(mut self) -> Setup {
        for side in Side::BOTH {
            self.data.set_meter(&mut self.state, side, self.data.rules.meter.max);
        }
        self
    }

    pub(crate) fn meter(mut self, meter: [i32; 2]) -> Setup {
        for side in Side::BOTH {
            self.data.set_meter(&mut self.state, side, meter[side]);
        }
        self
    }

    pub(crate) fn negative_edge(mut self, side: Side) -> Setup {
        self.data.input_styles[side].negative_edge = true;
        self
    }

    /// Starts again with other options, which the clock is set from.
    pub(crate) fn options(mut self, change: impl Fn(&mut Options)) -> Setup {
        let distance = self.distance();
        change(&mut self.data.options);
        self.state = self.data.start_without_intro(0);
        self.data.place(&mut self.state, distance, None);
        self
    }

    pub(crate) fn full_health_of(mut self, side: Side, health: i32) -> Setup {
        Arc::make_mut(&mut self.data.fighters[side]).health = health;
        self
    }

    /// Plays both lists, in which 6 is toward where the opponent starts.
    pub(crate) fn play(self, p1: &str, p2: &str) -> Run {
        let lists = [p1, p2].map(|list| parse_inputs(list).unwrap());
        let mut states = vec![self.state];
        let mut events = Vec::new();
        for frame in 0..lists[0].len().max(lists[1].len()) {
            let inputs = Side::BOTH.map(|side| {
                lists[side].get(frame).copied().unwrap_or_default().facing(side.starting_facing())
            });
            let mut state = states[frame].clone();
            events.extend(self.data.step(&mut state, inputs));
            states.push(state);
        }
        Run { data: self.data, states, events }
    }
}

/// Every state and event of a [`Setup`] that has been played.
pub(crate) struct Run {
    pub(crate) data: MatchData,
    /// Indexed by frame. Frame 0 is the state before the first step.
    pub(crate) states: Vec<State>,
    pub(crate) events: Vec<Event>,
}

impl Run {
    pub(crate) fn at(&self, frame: usize, side: Side) -> &Fighter {
        self.states[frame].fighter(side)
    }

    pub(crate) fn last(&self) -> &State {
        self.states.last().unwrap()
    }

    pub(crate) fn end(&self, side: Side) -> &Fighter {
        self.last().fighter(side)
    }

    pub(crate) fn action(&self, frame: usize, side: Side) -> &str {
        self.at(frame, side).action.name(&self.data.fighters[side])
    }

    /// What `side` is doing on the last frame.
    pub(crate) fn doing(&self, side: Side) -> &str {
        self.action(self.states.len() - 1, side)
    }

    pub(crate) fn frames_of(&self, side: Side, action: &str) -> Vec<usize> {
        (1..self.states.len()).filter(|&frame| self.action(frame, side) == action).collect()
    }

    /// The moves that `side` has started, in order.
    pub(crate) fn moves(&self, side: Side) -> Vec<&str> {
        let starts = |&frame: &usize| {
            let (before, now) = (self.at(frame - 1, side), self.at(frame, side));
            matches!(now.action, Action::Move(_))
                && (now.action != before.action || now.frame < before.frame)
        };
        (1..self.states.len()).filter(starts).map(|frame| self.action(frame, side)).collect()
    }

    /// What `side`'s gauge holds on the last frame.
    pub(crate) fn gauge(&self, side: Side, id: &str) -> u16 {
        let gauges = self.data.move_tables[side].gauges();
        self.end(side).gauges()[gauges.iter().position(|gauge| gauge.id == id).unwrap()]
    }

    /// The furthest that either fighter has gone along the stage in one frame.
    pub(crate) fn longest_stride(&self) -> Fx {
        let stride = |pair: &[State], side| {
            pair[1].fighter(side).position.x.dist(pair[0].fighter(side).position.x)
        };
        self.states.windows(2).map(|pair| stride(pair, P1).max(stride(pair, P2))).max().unwrap()
    }

    /// The frames on which an event of this kind happened.
    pub(crate) fn when(&self, kind: &str) -> Vec<usize> {
        let found = self.events.iter().filter(|event| event.name() == kind);
        found.map(|event| event.frame as usize).collect()
    }

    pub(crate) fn count(&self, kind: &str) -> usize {
        self.when(kind).len()
    }

    pub(crate) fn damage_taken(&self) -> [i32; 2] {
        Side::BOTH.map(|side| self.at(0, side).health - self.end(side).health)
    }

    /// The damage of each hit, in order.
    pub(crate) fn hits(&self) -> Vec<i32> {
        let hits = self.events.iter().filter(|event| matches!(event.kind, EventKind::Hit { .. }));
        hits.filter_map(|event| event.kind.damage()).collect()
    }

    pub(crate) fn longest_combo(&self) -> u16 {
        self.states.iter().map(|state| state.fighter(P2).combo.hits).max().unwrap()
    }

    /// How far `side` has gone toward the right.
    #[expect(clippy::disallowed_types, reason = "only compared, never fed back")]
    pub(crate) fn moved(&self, side: Side) -> f64 {
        (self.end(side).position.x - self.at(0, side).position.x).to_num()
    }

    /// P1's frame advantage: how many frames sooner than P2 it can act again.
    pub(crate) fn advantage(&self) -> i32 {
        let last_busy_frame =
            |side| self.states.iter().rposition(|state| !state.fighter(side).action.is_free());
        last_busy_frame(P2).unwrap() as i32 - last_busy_frame(P1).unwrap() as i32
    }
}

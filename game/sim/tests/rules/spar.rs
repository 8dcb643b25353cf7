//! Sets two sparring fighters up, plays a scenario, and answers questions about it.

use std::sync::{Arc, LazyLock};

use hindsight_data::{Files, Library, parse_inputs, shipped};
use hindsight_sim::data::{GameData, Options};
use hindsight_sim::{Event, EventKind, Fighter, Fx, Side, State, step};

pub(crate) use Side::{P1, P2};

pub(crate) const SPARRING: &str = include_str!("sparring.toml");

/// The game's rules, with one fighter.
pub(crate) fn library_of(moves: &str) -> Library {
    let own = Files::from_texts([("fighters/sparring/moves.toml", moves)]);
    let rules = shipped().files().get("rules.toml").unwrap().clone();
    let files = Files::from_texts([("rules.toml", rules.text())]).overlaid(&own);
    Library::load(files).unwrap_or_else(|problems| panic!("{problems}"))
}

pub(crate) struct Spar {
    pub(crate) data: GameData,
    state: State,
}

pub(crate) fn touching() -> Spar {
    apart(0)
}

pub(crate) fn apart(distance: i32) -> Spar {
    static LIBRARY: LazyLock<Library> = LazyLock::new(|| library_of(SPARRING));
    Spar::new(&LIBRARY, distance)
}

impl Spar {
    pub(crate) fn new(library: &Library, distance: i32) -> Spar {
        let data = library.game(["sparring"; 2], library.rules().options).unwrap();
        let mut state = State::without_intro(&data, 0);
        state.place(&data, Fx::from_num(distance), None);
        Spar { data, state }
    }

    pub(crate) fn cornering(mut self, side: Side) -> Spar {
        let distance = self.state.fighter(P2).position.x - self.state.fighter(P1).position.x;
        self.state.place(&self.data, distance, Some(side));
        self
    }

    pub(crate) fn health(mut self, health: [i32; 2]) -> Spar {
        Side::BOTH
            .into_iter()
            .for_each(|side| self.state.set_health(&self.data, side, health[side]));
        self
    }

    pub(crate) fn full_meter(mut self) -> Spar {
        Side::BOTH.into_iter().for_each(|side| self.state.set_meter(&self.data, side, 1000));
        self
    }

    /// Starts again with other options, which the clock is set from.
    pub(crate) fn options(mut self, change: impl Fn(&mut Options)) -> Spar {
        let distance = self.state.fighter(P2).position.x - self.state.fighter(P1).position.x;
        change(&mut self.data.options);
        self.state = State::without_intro(&self.data, 0);
        self.state.place(&self.data, distance, None);
        self
    }

    pub(crate) fn full_health_of(mut self, side: Side, health: i32) -> Spar {
        Arc::make_mut(&mut self.data.fighters[side]).health = health;
        self
    }

    /// Plays both lists, in which 6 is toward where the opponent starts.
    pub(crate) fn play(self, p1: &str, p2: &str) -> Bout {
        let lists = [p1, p2].map(|list| parse_inputs(list).unwrap());
        let (mut states, mut events) = (vec![self.state], Vec::new());
        for frame in 0..lists[0].len().max(lists[1].len()) {
            let inputs = Side::BOTH.map(|side| {
                lists[side].get(frame).copied().unwrap_or_default().facing(side.starting_facing())
            });
            let mut state = states[frame].clone();
            events.extend(step(&self.data, &mut state, inputs));
            states.push(state);
        }
        Bout { data: self.data, states, events }
    }
}

pub(crate) struct Bout {
    data: GameData,
    /// By frame, from the one before the first.
    pub(crate) states: Vec<State>,
    pub(crate) events: Vec<Event>,
}

impl Bout {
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

    pub(crate) fn when(&self, kind: &str) -> Vec<usize> {
        let found = self.events.iter().filter(|event| event.kind.name() == kind);
        found.map(|event| event.frame as usize).collect()
    }

    pub(crate) fn count(&self, kind: &str) -> usize {
        self.when(kind).len()
    }

    pub(crate) fn damage_taken(&self) -> [i32; 2] {
        Side::BOTH.map(|side| self.at(0, side).health - self.end(side).health)
    }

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

    /// How many frames sooner than P2 that P1 is free for good.
    pub(crate) fn advantage(&self) -> i32 {
        let busy =
            |side| self.states.iter().rposition(|state| !state.fighter(side).action.is_free());
        busy(P2).unwrap() as i32 - busy(P1).unwrap() as i32
    }
}

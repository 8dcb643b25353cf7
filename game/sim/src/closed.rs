//! How to run a match on a closed [`GameData`]. Each function runs the same code as its twin on
//! [`MatchData`](crate::data::MatchData), with empty tables for the rest.

use crate::data::{FighterData, GameData, NO_MOVE_TABLE, Tables};
use crate::{Boxes, Events, Fighter, Fx, Input, Scene, Side, State};

/// [`MatchData::step`](crate::data::MatchData::step), for a [`GameData`].
pub fn step(data: &GameData, state: &mut State, inputs: [Input; 2]) -> Events {
    let mut events = Events::new();
    crate::step::run(&Tables::of(data), state, inputs, &mut events);
    events
}

impl State {
    /// [`MatchData::start`](crate::data::MatchData::start), for a [`GameData`].
    pub fn new(data: &GameData, seed: u64) -> State {
        State::start(&Tables::of(data), seed)
    }

    pub(crate) fn new_without_intro(data: &GameData, seed: u64) -> State {
        let mut state = State::start(&Tables::of(data), seed);
        state.start_fight();
        state
    }

    /// [`MatchData::place`](crate::data::MatchData::place), for a [`GameData`].
    pub fn place(&mut self, data: &GameData, distance: Fx, corner: Option<Side>) {
        self.put(&Tables::of(data), distance, corner);
    }

    /// [`MatchData::set_health`](crate::data::MatchData::set_health), for a [`GameData`].
    pub fn set_health(&mut self, data: &GameData, side: Side, health: i32) {
        self.put_health(&Tables::of(data), side, health);
    }

    /// [`MatchData::set_meter`](crate::data::MatchData::set_meter), for a [`GameData`].
    pub fn set_meter(&mut self, data: &GameData, side: Side, meter: i32) {
        self.put_meter(&Tables::of(data), side, meter);
    }

    /// [`MatchData::adapt`](crate::data::MatchData::adapt), for a [`GameData`].
    pub fn adapt(&mut self, old: &GameData, new: &GameData) {
        self.carry_over(&Tables::of(old), &Tables::of(new));
    }
}

impl Scene {
    /// [`MatchData::scene`](crate::data::MatchData::scene), for a [`GameData`].
    pub fn of(data: &GameData, state: &State, events: Events) -> Scene {
        Scene::of_tables(&Tables::of(data), state, events)
    }
}

impl Fighter {
    /// [`MatchData::boxes`](crate::data::MatchData::boxes), with the body's own hurt box whatever
    /// the move.
    pub fn boxes(&self, data: &FighterData) -> Boxes {
        self.all_boxes(data, &NO_MOVE_TABLE)
    }
}

//! Lets the netcode run a [`Match`].

use hindsight_netcode::Game;
use hindsight_sim::{Frame, Input, State};

use crate::Match;

/// A match whose inputs are all known, as a spectator or the referee runs it.
impl Game for Match {
    type State = State;
    type Input = u8;

    fn advance(&mut self, _: Frame, state: &mut State, inputs: [u8; 2]) {
        self.simulate(state, inputs.map(Input::from_bits));
    }

    fn checksum(&self, state: &State) -> u64 {
        state.checksum()
    }

    fn is_over(&self, state: &State) -> bool {
        state.outcome().is_some()
    }

    fn is_decided(&self, state: &State) -> bool {
        state.round().is_decided(self.match_data().options.rounds)
    }

    fn confirm(&mut self, _: Frame, inputs: [u8; 2], state: &State) {
        Match::confirm(self, inputs.map(Input::from_bits), state);
    }
}

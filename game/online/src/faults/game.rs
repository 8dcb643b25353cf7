//! A wrapper that makes a game predict wrongly, or desync.

use hindsight_netcode::Game;
use hindsight_sim::{Frame, Input, Side, State};

use crate::rollback_game::{RollbackGame, SessionGame};

pub(crate) struct FaultyGame {
    inner: Box<dyn SessionGame>,
    pub(super) mispredicts: bool,
    /// The frame whose state is damaged, every time that it runs, so that no rollback repairs it.
    pub(super) damaged_frame: Option<Frame>,
}

impl FaultyGame {
    pub(crate) fn new(inner: Box<dyn SessionGame>) -> Self {
        Self { inner, mispredicts: false, damaged_frame: None }
    }

    pub(crate) fn is_damaged(&self) -> bool {
        self.damaged_frame.is_some()
    }
}

impl Game for FaultyGame {
    type State = State;
    type Input = u8;

    fn advance(&mut self, frame: Frame, state: &mut State, inputs: [u8; 2]) {
        self.inner.advance(frame, state, inputs);
        if self.damaged_frame == Some(state.frame()) {
            // One unit of meter is the smallest damage, and so the hardest for checksums to catch.
            let meter = state.fighter(Side::P1).meter;
            let damaged = if meter > 0 { meter - 1 } else { 1 };
            self.inner().game.match_data().set_meter(state, Side::P1, damaged);
        }
    }

    fn predict(&self, last: u8, frames_ahead: u32) -> u8 {
        let prediction = self.inner.predict(last, frames_ahead);
        // Flipping both changes even a neutral input, into left and right together.
        let sideways = (Input::LEFT | Input::RIGHT).bits();
        if self.mispredicts { prediction ^ sideways } else { prediction }
    }

    fn checksum(&self, state: &State) -> u64 {
        self.inner.checksum(state)
    }

    fn is_over(&self, state: &State) -> bool {
        self.inner.is_over(state)
    }

    fn confirm(&mut self, frame: Frame, inputs: [u8; 2], state: &State) {
        self.inner.confirm(frame, inputs, state);
    }
}

impl SessionGame for FaultyGame {
    fn inner(&self) -> &RollbackGame {
        self.inner.inner()
    }

    fn inner_mut(&mut self) -> &mut RollbackGame {
        self.inner.inner_mut()
    }
}

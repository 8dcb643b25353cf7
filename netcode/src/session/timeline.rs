//! The rollback itself: both players' inputs, the saved states, prediction and correction.

use std::ops::{Index, IndexMut};

use super::{MAX_ROLLBACK, SessionStats};
use crate::{Frame, Game, Player};

/// How many frames of inputs and checksums are kept.
pub(super) const HISTORY: usize = 256;
/// The confirmed state, and one for each frame that may run ahead of it.
const SAVED_STATES: usize = MAX_ROLLBACK as usize + 2;

/// One value for each of the last [`HISTORY`] frames.
pub(super) struct Ring<T>([T; HISTORY]);

impl<T: Copy + Default> Default for Ring<T> {
    fn default() -> Self {
        Self([T::default(); HISTORY])
    }
}

impl<T> Index<Frame> for Ring<T> {
    type Output = T;

    fn index(&self, frame: Frame) -> &T {
        &self.0[frame as usize % HISTORY]
    }
}

impl<T> IndexMut<Frame> for Ring<T> {
    fn index_mut(&mut self, frame: Frame) -> &mut T {
        &mut self.0[frame as usize % HISTORY]
    }
}

/// Always `confirmed <= simulated <= made` and `confirmed <= received`.
pub(super) struct Timeline<G: Game> {
    player: Player,
    pub(super) local: Ring<G::Input>,
    pub(super) remote: Ring<G::Input>,
    /// The remote input with which each frame last ran.
    used: Ring<G::Input>,
    states: Vec<G::State>,
    /// Local inputs so far.
    pub(super) made: Frame,
    /// Remote inputs so far.
    pub(super) received: Frame,
    pub(super) simulated: Frame,
    pub(super) confirmed: Frame,
    first_wrong: Option<Frame>,
}

impl<G: Game> Timeline<G> {
    pub(super) fn new(player: Player, start: G::State) -> Self {
        Self {
            player,
            local: Ring::default(),
            remote: Ring::default(),
            used: Ring::default(),
            states: vec![start; SAVED_STATES],
            made: 0,
            received: 0,
            simulated: 0,
            confirmed: 0,
            first_wrong: None,
        }
    }

    /// The state after `frames` frames, from `confirmed` to `simulated`.
    pub(super) fn state(&self, frames: Frame) -> &G::State {
        &self.states[frames as usize % SAVED_STATES]
    }

    pub(super) fn add_local(&mut self, input: G::Input) {
        self.local[self.made] = input;
        self.made += 1;
    }

    pub(super) fn add_remote(&mut self, input: G::Input, stats: &mut SessionStats) {
        let frame = self.received;
        self.remote[frame] = input;
        self.received += 1;
        if frame < self.simulated {
            stats.predicted_frames += 1;
            if self.used[frame] != input {
                stats.mispredicted_frames += 1;
                self.first_wrong.get_or_insert(frame);
            }
        }
    }

    /// Runs again from the first wrong prediction, and returns how many frames that went back.
    pub(super) fn correct(&mut self, game: &mut G) -> u32 {
        let Some(first_wrong) = self.first_wrong.take() else { return 0 };
        let present = std::mem::replace(&mut self.simulated, first_wrong);
        self.simulate_to(present, game);
        present - first_wrong
    }

    /// Runs frames until `frames` have run or the match seems to be over.
    pub(super) fn simulate_to(&mut self, frames: Frame, game: &mut G) {
        while self.simulated < frames && !game.is_over(self.state(self.simulated)) {
            let frame = self.simulated;
            self.used[frame] = self.remote_input(frame, game);
            let inputs = self.pair(self.local[frame], self.used[frame]);
            let slots = [frame, frame + 1].map(|frames| frames as usize % SAVED_STATES);
            let [before, after] =
                self.states.get_disjoint_mut(slots).expect("neighbouring slots differ");
            after.clone_from(before);
            game.advance(frame, after, inputs);
            self.simulated += 1;
        }
    }

    /// Makes one more frame final, if it has run with real inputs, and returns the state after it.
    pub(super) fn confirm_next(&mut self, game: &mut G) -> Option<&G::State> {
        let frame = self.confirmed;
        if frame >= self.simulated.min(self.received) {
            return None;
        }
        self.confirmed += 1;
        let state = self.state(self.confirmed);
        game.confirm(frame, self.pair(self.local[frame], self.remote[frame]), state);
        Some(state)
    }

    /// The best guess at the inputs of the next frame to run.
    pub(super) fn next_inputs(&self, game: &G) -> [G::Input; 2] {
        let frame = self.simulated;
        let local = self.made.checked_sub(1).map(|newest| self.local[frame.min(newest)]);
        self.pair(local.unwrap_or_default(), self.remote_input(frame, game))
    }

    fn remote_input(&self, frame: Frame, game: &G) -> G::Input {
        if frame < self.received {
            return self.remote[frame];
        }
        let last = self.received.checked_sub(1).map(|newest| self.remote[newest]);
        game.predict(last.unwrap_or_default(), frame + 1 - self.received)
    }

    fn pair(&self, local: G::Input, remote: G::Input) -> [G::Input; 2] {
        match self.player {
            Player::One => [local, remote],
            Player::Two => [remote, local],
        }
    }
}

//! The rollback itself: both players' input queues, the saved states, prediction and re-simulation.
//!
//! Four counts of frames describe it. Here the input delay is 2 and three frames are predicted:
//!
//! ```text
//! frame          0  1  2  3  4  5  6  7  8
//! local input    L  L  L  L  L  L  L  L  L     local_frames  = 9
//! remote input   R  R  R  R  ?  ?  ?           remote_frames = 4
//! has run        x  x  x  x  x  x  x           simulated     = 7
//! is final       x  x  x  x                    confirmed     = 4
//! ```
//!
//! If the remote input for frame 4 now arrives and is not what was predicted, the state from before
//! frame 4 is loaded and frames 4 to 6 run again. Right or wrong, frame 4 is then confirmed.

use super::config::MAX_INPUT_LEAD;
use super::ring::{RING_FRAMES, Ring};
use super::{MAX_ROLLBACK, SessionStats};
use crate::{Frame, Game, Player};

/// The confirmed state, one for each frame that may run ahead of it, and one for the frame that
/// is being run.
const SAVED_STATES: usize = MAX_ROLLBACK as usize + 2;

/// Always `confirmed <= simulated <= local_frames` and `confirmed <= remote_frames`.
pub(super) struct Timeline<G: Game> {
    player: Player,
    local_inputs: Ring<G::Input>,
    remote_inputs: Ring<G::Input>,
    /// The remote input, real or predicted, with which each frame last ran.
    used_inputs: Ring<G::Input>,
    /// A ring of the states after each count of frames from `confirmed` to `simulated`.
    states: Vec<G::State>,
    /// How many local inputs have been read.
    pub(super) local_frames: Frame,
    /// How many remote inputs have arrived.
    pub(super) remote_frames: Frame,
    /// How many frames have run.
    pub(super) simulated: Frame,
    /// How many frames have run with real inputs, and been given to [`Game::confirm`].
    pub(super) confirmed: Frame,
    /// The frame to roll back to.
    first_mispredicted: Option<Frame>,
}

impl<G: Game> Timeline<G> {
    pub(super) fn new(player: Player, start: G::State) -> Self {
        Self {
            player,
            local_inputs: Ring::default(),
            remote_inputs: Ring::default(),
            used_inputs: Ring::default(),
            states: vec![start; SAVED_STATES],
            local_frames: 0,
            remote_frames: 0,
            simulated: 0,
            confirmed: 0,
            first_mispredicted: None,
        }
    }

    /// The state after `frames` frames.
    pub(super) fn state(&self, frames: Frame) -> &G::State {
        debug_assert!((self.confirmed..=self.simulated).contains(&frames), "the state is saved");
        &self.states[slot(frames)]
    }

    pub(super) fn local_input(&self, frame: Frame) -> G::Input {
        debug_assert!(is_kept(frame, self.local_frames), "the local input is in its ring");
        self.local_inputs[frame]
    }

    pub(super) fn remote_input(&self, frame: Frame) -> G::Input {
        debug_assert!(is_kept(frame, self.remote_frames), "the remote input is in its ring");
        self.remote_inputs[frame]
    }

    pub(super) fn add_local_input(&mut self, input: G::Input) {
        self.local_inputs[self.local_frames] = input;
        self.local_frames += 1;
        debug_assert!(
            self.local_frames <= self.remote_frames + MAX_INPUT_LEAD,
            "a side stalls before it is so far ahead that the peer would reject its packets"
        );
    }

    /// Stores the next remote input. If its frame has run with another, a rollback is owed.
    pub(super) fn add_remote_input(&mut self, input: G::Input, stats: &mut SessionStats) {
        let frame = self.remote_frames;
        self.remote_inputs[frame] = input;
        self.remote_frames += 1;
        debug_assert!(
            self.remote_frames <= self.local_frames + MAX_INPUT_LEAD,
            "a packet from further ahead is rejected, so it cannot overrun the ring"
        );
        if frame < self.simulated {
            stats.predicted_frames += 1;
            if self.used_inputs[frame] != input {
                stats.mispredicted_frames += 1;
                self.first_mispredicted.get_or_insert(frame);
            }
        }
    }

    /// Runs again from the first wrong prediction, and returns how many frames that went back.
    pub(super) fn roll_back(&mut self, game: &mut G) -> u32 {
        let Some(first_mispredicted) = self.first_mispredicted.take() else { return 0 };
        let present = self.simulated;
        let depth = present - first_mispredicted;
        assert!(first_mispredicted >= self.confirmed, "a confirmed frame never runs again");
        assert!(depth <= MAX_ROLLBACK, "the state to go back to is still saved");
        // Each frame starts from the saved state before it, so this is all that loading takes.
        self.simulated = first_mispredicted;
        self.simulate_to(present, game);
        depth
    }

    /// Runs frames until `frames` have run, or the match is over if the predictions hold.
    pub(super) fn simulate_to(&mut self, frames: Frame, game: &mut G) {
        debug_assert!(frames <= self.remote_frames + MAX_ROLLBACK, "prediction has a limit");
        while self.simulated < frames && !game.is_over(self.state(self.simulated)) {
            let frame = self.simulated;
            let remote = self.remote_or_predicted_input(frame, game);
            self.used_inputs[frame] = remote;
            let inputs = self.in_player_order(self.local_input(frame), remote);
            let [before, after] = self
                .states
                .get_disjoint_mut([slot(frame), slot(frame + 1)])
                .expect("neighbouring slots differ");
            after.clone_from(before);
            game.advance(frame, after, inputs);
            self.simulated += 1;
        }
    }

    /// Makes one more frame final, if it has run with real inputs, and returns the state after it.
    pub(super) fn confirm_next(&mut self, game: &mut G) -> Option<&G::State> {
        debug_assert!(self.first_mispredicted.is_none(), "a rollback comes before confirming");
        let confirmable = self.simulated.min(self.remote_frames);
        debug_assert!(self.confirmed <= confirmable, "a confirmed frame has run on real inputs");
        if self.confirmed == confirmable {
            return None;
        }
        let frame = self.confirmed;
        self.confirmed += 1;
        let state = self.state(self.confirmed);
        let inputs = self.in_player_order(self.local_input(frame), self.remote_input(frame));
        game.confirm(frame, inputs, state);
        Some(state)
    }

    /// The best guess at the inputs of the next frame to run.
    pub(super) fn next_inputs(&self, game: &G) -> [G::Input; 2] {
        let frame = self.simulated;
        // With no input delay, that frame's local input has not been read yet.
        let local = match self.local_frames.checked_sub(1) {
            Some(newest) => self.local_inputs[frame.min(newest)],
            None => G::Input::default(),
        };
        self.in_player_order(local, self.remote_or_predicted_input(frame, game))
    }

    fn remote_or_predicted_input(&self, frame: Frame, game: &G) -> G::Input {
        if frame < self.remote_frames {
            return self.remote_inputs[frame];
        }
        let last_known = match self.remote_frames.checked_sub(1) {
            Some(newest) => self.remote_inputs[newest],
            None => G::Input::default(),
        };
        game.predict(last_known, frame + 1 - self.remote_frames)
    }

    fn in_player_order(&self, local: G::Input, remote: G::Input) -> [G::Input; 2] {
        match self.player {
            Player::One => [local, remote],
            Player::Two => [remote, local],
        }
    }
}

/// Where the state after `frames` frames is saved.
#[inline]
fn slot(frames: Frame) -> usize {
    frames as usize % SAVED_STATES
}

/// Whether a ring to which `written` frames have been written still holds `frame`.
fn is_kept(frame: Frame, written: Frame) -> bool {
    frame < written && written - frame <= RING_FRAMES
}

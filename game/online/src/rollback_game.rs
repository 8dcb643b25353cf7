//! Hindsight as the netcode's [`Session`](hindsight_netcode::Session) sees it: the callbacks that
//! GGPO would call `advance_frame` and `save_game_state`.

use std::any::Any;

use hindsight_netcode::Game;
use hindsight_play::Match;
use hindsight_sim::{Frame, Input, Side, State};

use crate::desync_log::DesyncLog;

/// A [`Match`], and what an online one keeps besides.
pub(crate) struct RollbackGame {
    pub(crate) game: Match,
    pub(crate) log: DesyncLog,
    /// Frames that have been confirmed, and not yet written to the spectators' feed.
    pub(crate) unsent: Vec<ConfirmedFrame>,
    /// How many frames it took to decide the match, once they are confirmed.
    pub(crate) decided_after: Option<Frame>,
}

pub(crate) struct ConfirmedFrame {
    pub(crate) inputs: [u8; 2],
    pub(crate) checksum: u64,
}

impl RollbackGame {
    pub(crate) fn new(game: Match, local_side: Side) -> Self {
        Self {
            game,
            log: DesyncLog::new(local_side.other()),
            unsent: Vec::new(),
            decided_after: None,
        }
    }

    /// Takes a decided match to its end without the session, for the replay and the feed.
    pub(crate) fn play_out(&mut self) {
        self.game.play_out(|state| {
            let inputs = [Input::NEUTRAL.bits(); 2];
            self.unsent.push(ConfirmedFrame { inputs, checksum: state.checksum() });
        });
    }
}

impl Drop for RollbackGame {
    /// A peer that is dropped in the middle of its goodbye still leaves a decided match's result.
    fn drop(&mut self) {
        self.game.play_out(|_| {});
    }
}

/// It predicts as the netcode does by default, by repeating the last input. The play crate's
/// `predictors` example finds that better than letting the input decay.
impl Game for RollbackGame {
    type State = State;
    type Input = u8;

    fn advance(&mut self, frame: Frame, state: &mut State, inputs: [u8; 2]) {
        self.game.advance(frame, state, inputs);
        self.log.record_simulated(state.frame(), inputs.map(Input::from_bits));
    }

    fn checksum(&self, state: &State) -> u64 {
        self.game.checksum(state)
    }

    fn is_over(&self, state: &State) -> bool {
        self.game.is_over(state)
    }

    fn confirm(&mut self, _: Frame, inputs: [u8; 2], state: &State) {
        self.unsent.push(ConfirmedFrame { inputs, checksum: state.checksum() });
        let inputs = inputs.map(Input::from_bits);
        self.game.confirm(inputs, state);
        self.log.record_confirmed(inputs, state);
        if self.game.is_decided() {
            self.decided_after.get_or_insert(state.frame());
        }
    }
}

/// What a session runs: a [`RollbackGame`], or a tester's wrapper around one.
pub(crate) trait SessionGame: Game<State = State, Input = u8> + Any + Send {
    /// The game inside any wrappers.
    fn inner(&self) -> &RollbackGame;
    fn inner_mut(&mut self) -> &mut RollbackGame;
}

impl SessionGame for RollbackGame {
    fn inner(&self) -> &RollbackGame {
        self
    }

    fn inner_mut(&mut self) -> &mut RollbackGame {
        self
    }
}

impl Game for Box<dyn SessionGame> {
    type State = State;
    type Input = u8;

    fn advance(&mut self, frame: Frame, state: &mut State, inputs: [u8; 2]) {
        self.as_mut().advance(frame, state, inputs);
    }

    fn checksum(&self, state: &State) -> u64 {
        self.as_ref().checksum(state)
    }

    fn predict(&self, last: u8, frames_ahead: u32) -> u8 {
        self.as_ref().predict(last, frames_ahead)
    }

    fn is_over(&self, state: &State) -> bool {
        self.as_ref().is_over(state)
    }

    fn confirm(&mut self, frame: Frame, inputs: [u8; 2], state: &State) {
        self.as_mut().confirm(frame, inputs, state);
    }
}

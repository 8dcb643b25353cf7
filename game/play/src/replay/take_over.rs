//! Playing on from a frame of a replay, against the opponent's recorded inputs.

use std::time::Duration;

use hindsight_sim::data::{InputStyle, MatchData};
use hindsight_sim::{Input, Side, State};

use crate::{Cue, Match, RenderFrame, Ticker};

/// A match that branches from a replay. It is not recorded.
#[derive(Debug)]
pub struct TakeOver {
    game: Match,
    ticker: Ticker,
    start: State,
    side: Side,
    /// What the opponent held from `start` on, as if facing right, so that their blocks and motions
    /// still work when the player makes the two change sides.
    opponent_inputs: Vec<Input>,
}

impl TakeOver {
    pub(super) fn new(
        data: MatchData,
        start: State,
        side: Side,
        inputs: &[[Input; 2]],
    ) -> TakeOver {
        // Only the simulation knows which way the opponent faced on each frame.
        let opponent = side.other();
        let mut state = start.clone();
        let mut opponent_inputs = Vec::with_capacity(inputs.len());
        for &pair in inputs {
            opponent_inputs.push(pair[opponent].facing(state.fighter(opponent).toward));
            data.step(&mut state, pair);
        }
        TakeOver {
            game: Match::with_data(data, start.clone()),
            ticker: Ticker::default(),
            start,
            side,
            opponent_inputs,
        }
    }

    /// Reads the player's inputs in their own way, and not as the recorded player's were.
    pub fn with_input_style(mut self, style: InputStyle) -> TakeOver {
        let mut data = self.game.match_data().clone();
        data.input_styles[self.side] = style;
        self.game.jump(data, self.start.clone());
        self
    }

    /// The side that the player has.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The match that it runs.
    pub fn game(&self) -> &Match {
        &self.game
    }

    /// Runs the ticks that are due after `elapsed`, asking `read` for the player's input on each.
    pub fn update(&mut self, elapsed: Duration, mut read: impl FnMut() -> Input) {
        self.update_timed(elapsed, |_| read());
    }

    /// As [`update`](Self::update), but `read` is told how long before the end of `elapsed` the tick
    /// fell, so that it can give what was held then.
    pub fn update_timed(&mut self, elapsed: Duration, mut read: impl FnMut(Duration) -> Input) {
        for ago in self.ticker.advance_timed(elapsed) {
            if self.is_over() {
                return;
            }
            let mut state = self.game.state().clone();
            let inputs = self.side.pair(read(ago), self.opponent_input(&state));
            self.game.simulate(&mut state, inputs);
            self.game.confirm(inputs, &state);
        }
    }

    /// How much more time must pass before a tick is due.
    pub fn until_next_tick(&self) -> Duration {
        self.ticker.until_next_tick()
    }

    /// The opponent's next input in screen directions, or neutral once the recording has ended.
    fn opponent_input(&self, state: &State) -> Input {
        let index = (state.frame() - self.start.frame()) as usize;
        let recorded = self.opponent_inputs.get(index).copied().unwrap_or_default();
        recorded.facing(state.fighter(self.side.other()).toward)
    }

    /// Whether the match has ended.
    pub fn is_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    /// Goes back to the frame at which the player took over.
    pub fn retry(&mut self) {
        self.game.jump(self.game.match_data().clone(), self.start.clone());
        self.ticker = Ticker::default();
    }

    /// What to draw now.
    pub fn render_frame(&mut self) -> RenderFrame {
        self.game.render_frame(self.ticker.blend())
    }

    /// What to start playing now.
    pub fn cues(&mut self) -> Vec<Cue> {
        self.game.cues()
    }
}

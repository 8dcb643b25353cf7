//! Playing on from a frame of a replay, against the opponent's recorded inputs.

use std::time::Duration;

use hindsight_sim::data::GameData;
use hindsight_sim::{Input, Side, State, step};

use crate::{Cue, Match, RenderFrame, Ticker};

/// A match that branches from a replay. It is not recorded.
#[derive(Debug)]
pub struct TakeOver {
    game: Match,
    ticker: Ticker,
    start: State,
    side: Side,
    /// What the opponent held from `start` on, as if facing right. So they go on blocking, and their
    /// motions go on working, when the player makes the two change sides.
    script: Vec<Input>,
}

impl TakeOver {
    pub(super) fn new(data: GameData, start: State, side: Side, inputs: &[[Input; 2]]) -> TakeOver {
        let mut state = start.clone();
        let as_meant = |&inputs: &[Input; 2]| {
            let meant = inputs[side.other()].facing(state.fighter(side.other()).toward);
            step(&data, &mut state, inputs);
            meant
        };
        let script = inputs.iter().map(as_meant).collect();
        TakeOver {
            game: Match::new(data, start.clone()),
            ticker: Ticker::default(),
            start,
            side,
            script,
        }
    }

    /// The side that the player has.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The match itself.
    pub fn game(&self) -> &Match {
        &self.game
    }

    /// Runs the ticks that are due after `elapsed`, asking `read` for the player's input on each.
    pub fn update(&mut self, elapsed: Duration, mut read: impl FnMut() -> Input) {
        for _ in 0..self.ticker.advance(elapsed) {
            if self.is_over() {
                return;
            }
            let mut state = self.game.state().clone();
            let meant = self
                .script
                .get((state.frame() - self.start.frame()) as usize)
                .copied()
                .unwrap_or_default();
            let inputs =
                self.side.pair(read(), meant.facing(state.fighter(self.side.other()).toward));
            self.game.simulate(&mut state, inputs);
            self.game.confirm(inputs, &state);
        }
    }

    /// Whether the match has ended.
    pub fn is_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    /// Goes back to the frame at which the player took over.
    pub fn retry(&mut self) {
        self.game.jump(self.game.data().clone(), self.start.clone());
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

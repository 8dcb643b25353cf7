//! A match, or a stretch of one, as all that is needed to run it again.

use hindsight_play::replay::{Replay, ReplayError};
use hindsight_sim::data::MatchData;
use hindsight_sim::{Frame, Input, State};

/// A state, and what both players held on each frame after it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MatchRecord {
    /// The tables that it was played with.
    pub data: MatchData,
    /// The state before the first of `inputs`.
    pub start: State,
    /// P1's and P2's, in screen directions.
    pub inputs: Vec<[Input; 2]>,
}

impl MatchRecord {
    /// `start` must have been made for `data`.
    pub fn new(data: MatchData, start: State, inputs: Vec<[Input; 2]>) -> MatchRecord {
        MatchRecord { data, start, inputs }
    }

    /// As much of a replay as this release simulates as it was recorded. If that is not all of it,
    /// the reason comes with it.
    pub fn of_replay(replay: &Replay) -> Result<(MatchRecord, Option<ReplayError>), ReplayError> {
        let (data, frames, shortfall) = replay.simulated_part()?;
        let start = data.start(replay.header().seed);
        let inputs = replay.inputs()[..frames as usize].to_vec();
        Ok((MatchRecord { data, start, inputs }, shortfall))
    }

    /// The frame that the last input leads to.
    pub fn last_frame(&self) -> Frame {
        self.start.frame() + self.inputs.len() as Frame
    }

    /// What both held on `frame`, which is nothing outside the record.
    pub fn inputs_on(&self, frame: Frame) -> [Input; 2] {
        let index = frame.checked_sub(self.start.frame() + 1);
        index.and_then(|index| self.inputs.get(index as usize)).copied().unwrap_or_default()
    }

    /// The state once `frame` has run, or the nearest that there is.
    pub fn state_after(&self, frame: Frame) -> State {
        let count = frame.saturating_sub(self.start.frame()) as usize;
        let mut state = self.start.clone();
        for &inputs in self.inputs.iter().take(count) {
            self.data.step(&mut state, inputs);
        }
        state
    }
}

//! Plays a replay's inputs through the simulation, and checks all that the file says against it.

use std::collections::VecDeque;

use hindsight_sim::data::MatchData;
use hindsight_sim::{Events, Frame, Input, RULES_VERSION, State};

use super::{FileDefect, RecordedResult, Replay, ReplayError, bundle};

/// How far a sync test rolls back on every frame.
const SYNC_TEST_FRAMES: usize = 8;

/// Why a replay does not verify.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// Part of the file is missing or damaged.
    #[error("{0}")]
    Flaw(FileDefect),
    /// It cannot be simulated.
    #[error(transparent)]
    Replay(#[from] ReplayError),
    /// The simulation shows something other than the recorded scene.
    #[error("frame {0} of the replay is not what its inputs produce")]
    Scene(Frame),
    /// The simulation's state is not the recorded one.
    #[error("the checksum of frame {0} is not what the replay's inputs produce")]
    Checksum(Frame),
    /// The match did not end as the file says.
    #[error("the replay's result is not what its inputs produce")]
    Result,
    /// A rollback changed the outcome: a fault in the simulation, not in the file.
    #[error("frame {0} came out differently after a rollback")]
    Rollback(Frame),
}

impl Replay {
    /// Checks every scene and the result, and under this release's rules, every checksum. A
    /// `sync_test` also rolls back on every frame.
    pub fn verify(&self, sync_test: bool) -> Result<(), VerifyError> {
        if let Some(defect) = self.defect() {
            return Err(VerifyError::Flaw(defect));
        }
        let data = self.exact_match_data()?;
        let mut state = data.start(self.header().seed);
        let mut sync_test = sync_test.then(SyncTest::default);
        for block in self.blocks(self.move_map(&data)) {
            for (&inputs, recorded) in block.inputs.iter().zip(&block.scenes) {
                let before = state.clone();
                let events = data.step(&mut state, inputs);
                if let Some(sync_test) = &mut sync_test {
                    let frame = PastFrame { before, inputs, events: events.clone() };
                    sync_test.check(&data, frame, &state)?;
                }
                if data.scene(&state, events) != *recorded {
                    return Err(VerifyError::Scene(recorded.frame));
                }
            }
            if self.has_current_rules() && state.checksum() != block.checksum {
                return Err(VerifyError::Checksum(state.frame()));
            }
        }
        let mut result = RecordedResult::of(&state);
        if let Some(recorded) = self.result().filter(|_| !self.has_current_rules()) {
            result.checksum = recorded.checksum;
        }
        if self.result() != Some(result) {
            return Err(VerifyError::Result);
        }
        Ok(())
    }

    /// The tables that reproduce the match from its inputs. For a replay of other rules, it runs
    /// the whole match to find out.
    pub fn exact_match_data(&self) -> Result<MatchData, ReplayError> {
        let data = bundle::match_data(self.files(), self.header())?;
        match self.reproduced_frames(&data) {
            frames if frames == self.frames() => Ok(data),
            frames => Err(self.other_rules_error(frames)),
        }
    }

    /// The tables, the last frame whose recorded scene they compute from the inputs, and the reason if
    /// that is not the replay's last. Unlike [`verify`](Self::verify), it uses what does agree.
    #[doc(hidden)]
    pub fn simulated_part(&self) -> Result<(MatchData, Frame, Option<ReplayError>), ReplayError> {
        let data = bundle::match_data(self.files(), self.header())?;
        let frames = self.agreeing_frames(&data);
        if frames == self.frames() {
            return Ok((data, frames, None));
        }
        let error = if self.has_current_rules() {
            ReplayError::Diverged
        } else {
            self.other_rules_error(frames)
        };
        if frames == 0 { Err(error) } else { Ok((data, frames, Some(error))) }
    }

    /// Up to which frame this release's rules compute the recorded scenes. New mechanics are switched
    /// on by data, so for an older replay that is usually the last.
    pub(super) fn reproduced_frames(&self, data: &MatchData) -> Frame {
        if self.has_current_rules() {
            return self.frames();
        }
        self.agreeing_frames(data)
    }

    fn agreeing_frames(&self, data: &MatchData) -> Frame {
        let mut state = data.start(self.header().seed);
        let agreeing =
            self.inputs().iter().zip(self.full_scenes(data)).take_while(|(inputs, recorded)| {
                let events = data.step(&mut state, **inputs);
                data.scene(&state, events) == *recorded
            });
        agreeing.count() as Frame
    }

    pub(super) fn other_rules_error(&self, reproduced_frames: Frame) -> ReplayError {
        match reproduced_frames {
            0 => ReplayError::OtherRules {
                recorded: self.header().rules_version,
                current: RULES_VERSION,
            },
            frames => ReplayError::OtherRulesAfter(frames),
        }
    }

    /// The state of every frame in turn, from frame 0, simulated from the inputs.
    pub fn states(&self) -> Result<impl Iterator<Item = State> + '_, ReplayError> {
        let data = self.exact_match_data()?;
        let mut state = data.start(self.header().seed);
        let first = state.clone();
        let later = self.inputs().iter().map(move |&inputs| {
            data.step(&mut state, inputs);
            state.clone()
        });
        Ok(std::iter::once(first).chain(later))
    }
}

/// One step, as it first came out.
struct PastFrame {
    before: State,
    inputs: [Input; 2],
    events: Events,
}

/// Rolls back on every frame, as GGPO's sync test does, to find state that a save leaves out.
#[derive(Default)]
struct SyncTest {
    history: VecDeque<PastFrame>,
}

impl SyncTest {
    /// Adds the newest frame, loads the oldest saved state and simulates forward again. That must
    /// repeat every event and end in `now`.
    fn check(
        &mut self,
        data: &MatchData,
        newest: PastFrame,
        now: &State,
    ) -> Result<(), VerifyError> {
        self.history.push_back(newest);
        if self.history.len() > SYNC_TEST_FRAMES {
            self.history.pop_front();
        }
        let mut state = self.history[0].before.clone();
        for frame in &self.history {
            if data.step(&mut state, frame.inputs) != frame.events {
                return Err(VerifyError::Rollback(now.frame()));
            }
        }
        if state.checksum() != now.checksum() {
            return Err(VerifyError::Rollback(now.frame()));
        }
        Ok(())
    }
}

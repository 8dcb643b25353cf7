//! Plays a replay's inputs through the simulation, and checks all that the file says against it.

use std::collections::VecDeque;

use hindsight_sim::data::GameData;
use hindsight_sim::{Events, Frame, Input, RULES_VERSION, Scene, State, step};

use super::{FileDefect, Replay, ReplayError, bundle, second};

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
    /// Checks every scene and checksum, and the result. A `sync_test` also rolls back on every frame.
    pub fn verify(&self, sync_test: bool) -> Result<(), VerifyError> {
        if let Some(flaw) = self.flaw() {
            return Err(VerifyError::Flaw(flaw));
        }
        let data = self.exact_data()?;
        let moves = self.move_map(&data);
        let mut state = State::new(&data, self.header().seed);
        let mut history = VecDeque::new();
        for first in (1..=self.frames()).step_by(second::FRAMES) {
            let second = self.second_of(first, &moves);
            for (&inputs, recorded) in second.inputs.iter().zip(&second.scenes) {
                let before = state.clone();
                let events = step(&data, &mut state, inputs);
                if sync_test {
                    history.push_back((before, inputs, events.clone()));
                    roll_back(&data, &mut history, &state)?;
                }
                if Scene::of(&data, &state, events) != *recorded {
                    return Err(VerifyError::Scene(recorded.frame));
                }
            }
            if state.checksum() != second.checksum {
                return Err(VerifyError::Checksum(state.frame()));
            }
        }
        let ending = (state.outcome(), state.round().wins, state.checksum());
        let agreed = self
            .verdict()
            .is_some_and(|verdict| (verdict.outcome, verdict.wins, verdict.checksum) == ending);
        if agreed { Ok(()) } else { Err(VerifyError::Result) }
    }

    /// The tables that reproduce the match from its inputs.
    pub fn exact_data(&self) -> Result<GameData, ReplayError> {
        self.check_rules()?;
        bundle::game_data(self.files(), self.header())
    }

    pub(super) fn check_rules(&self) -> Result<(), ReplayError> {
        let other = ReplayError::OtherRules {
            recorded: self.header().rules_version,
            current: RULES_VERSION,
        };
        if self.has_current_rules() { Ok(()) } else { Err(other) }
    }

    /// The state of every frame in turn, from frame 0, simulated from the inputs.
    pub fn states(&self) -> Result<impl Iterator<Item = State> + '_, ReplayError> {
        let data = self.exact_data()?;
        let mut state = State::new(&data, self.header().seed);
        Ok([state.clone()].into_iter().chain(self.inputs().iter().map(move |&inputs| {
            step(&data, &mut state, inputs);
            state.clone()
        })))
    }
}

/// Loads the oldest saved state and simulates forward again, which must repeat every event and end in `now`.
fn roll_back(
    data: &GameData,
    history: &mut VecDeque<(State, [Input; 2], Events)>,
    now: &State,
) -> Result<(), VerifyError> {
    if history.len() > SYNC_TEST_FRAMES {
        history.pop_front();
    }
    let mut again = history[0].0.clone();
    let same_events =
        history.iter().all(|(_, inputs, events)| step(data, &mut again, *inputs) == *events);
    if same_events && again.checksum() == now.checksum() {
        Ok(())
    } else {
        Err(VerifyError::Rollback(now.frame()))
    }
}

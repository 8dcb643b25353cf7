//! Finds, with no network, the state that a game forgot to keep in its `State`.

use std::collections::VecDeque;

use crate::{Frame, Game};

/// A frame gave another state when it ran again with the same inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("frame {frame} gave checksum {first:016x}, and {again:016x} when it ran again")]
#[non_exhaustive]
pub struct SyncError {
    /// The first frame that differed.
    pub frame: Frame,
    /// The checksum after its first run.
    pub first: u64,
    /// The checksum after the repeat.
    pub again: u64,
}

/// Plays `inputs`, rolling back `depth` frames after every frame, and returns the last state.
pub fn sync_test<G: Game>(
    game: &mut G,
    start: G::State,
    depth: usize,
    inputs: impl IntoIterator<Item = [G::Input; 2]>,
) -> Result<G::State, SyncError> {
    let mut state = start;
    let mut recent = VecDeque::new();
    for (frame, inputs) in (0..).zip(inputs) {
        let before = state.clone();
        game.advance(frame, &mut state, inputs);
        recent.push_back((frame, before, inputs, game.checksum(&state)));
        if recent.len() > depth.max(1) {
            recent.pop_front();
        }
        state.clone_from(&recent[0].1);
        for &(frame, _, inputs, first) in &recent {
            game.advance(frame, &mut state, inputs);
            let again = game.checksum(&state);
            if again != first {
                return Err(SyncError { frame, first, again });
            }
        }
        if game.is_over(&state) {
            break;
        }
    }
    Ok(state)
}

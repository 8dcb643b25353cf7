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

/// A frame as it first ran.
struct SavedFrame<G: Game> {
    frame: Frame,
    state_before: G::State,
    inputs: [G::Input; 2],
    checksum_after: u64,
}

/// Plays `inputs`, rolling back `depth` frames after every frame, and returns the last state. It
/// does the job of GGPO's sync test.
///
/// ```
/// use hindsight_netcode::{Frame, Game, sync_test};
///
/// /// Its mistake is that `cooldown` affects the state, and is not part of it.
/// struct Shooter {
///     cooldown: u32,
/// }
///
/// impl Game for Shooter {
///     type State = u64; // Shots fired.
///     type Input = u8;
///
///     fn advance(&mut self, _: Frame, shots: &mut u64, [fire, _]: [u8; 2]) {
///         self.cooldown = self.cooldown.saturating_sub(1);
///         if fire == 1 && self.cooldown == 0 {
///             *shots += 1;
///             self.cooldown = 30;
///         }
///     }
///
///     fn checksum(&self, shots: &u64) -> u64 {
///         *shots
///     }
/// }
///
/// let inputs = [[0, 0], [0, 0], [1, 0], [0, 0]];
/// let error = sync_test(&mut Shooter { cooldown: 0 }, 0, 8, inputs).unwrap_err();
/// assert_eq!(error.frame, 2);
/// ```
pub fn sync_test<G: Game>(
    game: &mut G,
    start: G::State,
    depth: usize,
    inputs: impl IntoIterator<Item = [G::Input; 2]>,
) -> Result<G::State, SyncError> {
    let mut state = start;
    let mut recent = VecDeque::<SavedFrame<G>>::new();
    for (frame, inputs) in (0..).zip(inputs) {
        let state_before = state.clone();
        game.advance(frame, &mut state, inputs);
        let checksum_after = game.checksum(&state);
        recent.push_back(SavedFrame { frame, state_before, inputs, checksum_after });
        if recent.len() > depth.max(1) {
            recent.pop_front();
        }

        state.clone_from(&recent[0].state_before);
        for saved in &recent {
            game.advance(saved.frame, &mut state, saved.inputs);
            let again = game.checksum(&state);
            if again != saved.checksum_after {
                return Err(SyncError { frame: saved.frame, first: saved.checksum_after, again });
            }
        }
        if game.is_over(&state) {
            break;
        }
    }
    Ok(state)
}

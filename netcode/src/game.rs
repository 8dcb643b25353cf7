//! What a game gives the netcode.

use serde::{Deserialize, Serialize};

/// A count of frames since a match began, which also serves as a frame's number, from 0.
///
/// Frame `n` is the one that runs after `n` others: it turns the state after `n` frames into the
/// state after `n + 1`. [`Game::advance`] and [`Game::confirm`] are given that `n`.
///
/// A game that keeps a count of frames in its state, and names a frame by the count *after* it,
/// calls the same frame `n + 1`. Hindsight's own simulation does. Totals, such as
/// [`SessionStats::confirmed`](crate::SessionStats::confirmed), are the same both ways.
pub type Frame = u32;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Player {
    /// The first of each pair of inputs. This player announces when a match starts.
    One,
    /// The second of each pair of inputs.
    Two,
}

impl Player {
    /// This player's place in a pair of inputs.
    pub fn index(self) -> usize {
        self as usize
    }

    /// The opponent.
    pub fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }
}

/// What one player holds on one frame. The default is neutral.
pub trait Input: Copy + Default + PartialEq {
    /// How many bits an input takes on the wire, from 1 to 32.
    const BITS: u32;

    /// The input in the low [`Self::BITS`] bits.
    fn to_bits(self) -> u32;

    /// The reverse of [`Self::to_bits`]. A peer may send any pattern.
    fn from_bits(bits: u32) -> Self;
}

macro_rules! integer_input {
    ($($integer:ty),*) => {$(
        impl Input for $integer {
            const BITS: u32 = <$integer>::BITS;

            fn to_bits(self) -> u32 {
                self.into()
            }

            fn from_bits(bits: u32) -> Self {
                bits as Self
            }
        }
    )*};
}
integer_input!(u8, u16, u32);

/// A deterministic game: the same state and inputs give the same next state on every machine.
///
/// The implementing type holds what does not roll back, such as rules, a recorder or sounds.
/// [`sync_test`](crate::sync_test()) finds anything there that should have been in the state.
///
/// ```
/// use hindsight_netcode::{Frame, Game};
///
/// /// Both players add to a total, and the match ends at 100.
/// struct Race {
///     replay: Vec<[u8; 2]>,
/// }
///
/// impl Game for Race {
///     type State = u32;
///     type Input = u8;
///
///     // This may run many times for one frame, so it changes nothing but the state.
///     fn advance(&mut self, _frame: Frame, total: &mut u32, [one, two]: [u8; 2]) {
///         *total += u32::from(one) + u32::from(two);
///     }
///
///     fn checksum(&self, total: &u32) -> u64 {
///         u64::from(*total)
///     }
///
///     fn is_over(&self, total: &u32) -> bool {
///         *total >= 100
///     }
///
///     // This runs once for each frame, so it is the place for what cannot be taken back.
///     fn confirm(&mut self, _frame: Frame, inputs: [u8; 2], _total: &u32) {
///         self.replay.push(inputs);
///     }
/// }
///
/// let inputs = std::iter::repeat([2, 3]);
/// let end = hindsight_netcode::sync_test(&mut Race { replay: Vec::new() }, 0, 8, inputs);
/// assert_eq!(end, Ok(100));
/// ```
pub trait Game {
    /// Everything that decides a later frame. It is saved with `clone_from`, once a frame.
    type State: Clone;
    /// One player's input.
    type Input: Input;

    /// Runs one frame. A frame runs again whenever a prediction at or before it proves wrong.
    fn advance(&mut self, frame: Frame, state: &mut Self::State, inputs: [Self::Input; 2]);

    /// A digest of the state that is the same on every machine. Only confirmed states are asked for.
    fn checksum(&self, state: &Self::State) -> u64;

    /// Predicts the remote input `frames_ahead` (1 or more) frames after the last one known. By
    /// default, the player is taken to go on holding the same.
    fn predict(&self, last: Self::Input, frames_ahead: u32) -> Self::Input {
        let _ = frames_ahead;
        last
    }

    /// Whether the match ends with this state. No frame runs after one that does.
    fn is_over(&self, state: &Self::State) -> bool {
        let _ = state;
        false
    }

    /// Whether no input can change the result any more, as during the last win pose. From such a
    /// state, default inputs must lead to the end. A referee counts such a match even if a player
    /// leaves before it is over.
    fn is_decided(&self, state: &Self::State) -> bool {
        self.is_over(state)
    }

    /// Called once for each frame, in order, when its inputs and the state after it are final.
    fn confirm(&mut self, frame: Frame, inputs: [Self::Input; 2], state: &Self::State) {
        let _ = (frame, inputs, state);
    }
}

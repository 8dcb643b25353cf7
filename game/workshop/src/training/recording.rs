//! The inputs that the player records for the dummy.

use hindsight_sim::{FRAMES_PER_SECOND, Facing, Input};

use super::RECORDING_SLOTS;

/// A recording stops by itself at this length.
pub(super) const MAX_RECORDING_FRAMES: usize = 10 * FRAMES_PER_SECOND as usize;

/// The inputs in each slot. They are written for a fighter who faces right, so they play on either side.
pub(super) type Recordings = [Vec<Input>; RECORDING_SLOTS];

/// A recording that is being made, while the player controls the dummy.
#[derive(Debug)]
pub(super) struct Recording {
    /// The way that the dummy faced at the first press. A reset may swap the sides until then.
    facing: Facing,
    /// The inputs so far, as if facing right.
    pub(super) inputs: Vec<Input>,
}

impl Recording {
    pub(super) fn new() -> Recording {
        Recording { facing: Facing::Right, inputs: Vec::new() }
    }

    /// Adds a frame on which the player is in the direction `toward` from the dummy.
    pub(super) fn push(&mut self, held: Input, toward: Facing) {
        if self.inputs.is_empty() {
            // The wait before the first press is left out.
            if held == Input::NEUTRAL {
                return;
            }
            self.facing = toward;
        }
        self.inputs.push(held.facing(self.facing));
    }
}

//! A ring buffer that is indexed by frame.

use std::ops::{Index, IndexMut};

use crate::Frame;

/// How many frames of inputs and checksums are kept.
pub(super) const RING_FRAMES: u32 = 256;

/// One value for each of the last [`RING_FRAMES`] frames. It does not know which frames those are,
/// so its owner asserts that a frame is still kept before reading it.
pub(super) struct Ring<T>([T; RING_FRAMES as usize]);

impl<T: Copy + Default> Default for Ring<T> {
    fn default() -> Self {
        Self([T::default(); RING_FRAMES as usize])
    }
}

impl<T> Index<Frame> for Ring<T> {
    type Output = T;

    fn index(&self, frame: Frame) -> &T {
        &self.0[(frame % RING_FRAMES) as usize]
    }
}

impl<T> IndexMut<Frame> for Ring<T> {
    fn index_mut(&mut self, frame: Frame) -> &mut T {
        &mut self.0[(frame % RING_FRAMES) as usize]
    }
}

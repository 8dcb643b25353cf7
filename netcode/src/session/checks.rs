//! Chained checksums: one value that agrees vouches for every confirmed frame before it.

use super::timeline::{HISTORY, Ring};
use crate::Frame;

#[derive(Default)]
pub(super) struct Checks {
    /// The chain's value after each count of frames.
    chain: Ring<u64>,
    frames: Frame,
    /// The peer's value for a frame that is not confirmed here yet.
    waiting: Option<(Frame, u32)>,
    /// The most frames on which the peers are known to agree.
    pub(super) agreed: Frame,
    /// A count of frames after which they are known to differ.
    pub(super) disagreed: Option<Frame>,
}

impl Checks {
    /// Adds the next confirmed frame. Ending is part of the chain, so the peers cannot end apart.
    pub(super) fn extend(&mut self, checksum: u64, is_over: bool) {
        let link = mix(mix(self.chain[self.frames] ^ checksum) ^ u64::from(is_over));
        self.frames += 1;
        self.chain[self.frames] = link;
        if let Some((frames, theirs)) = self.waiting.take() {
            self.compare(frames, theirs);
        }
    }

    pub(super) fn compare(&mut self, frames: Frame, theirs: u32) {
        if frames > self.frames {
            self.waiting.get_or_insert((frames, theirs));
        } else if ((self.frames - frames) as usize) < HISTORY / 2 {
            if self.chain[frames] as u32 == theirs {
                self.agreed = self.agreed.max(frames);
            } else {
                self.disagreed.get_or_insert(frames);
            }
        }
    }

    /// The value to send. After a disagreement it is the one that lets the peer see it too.
    pub(super) fn to_send(&self) -> (Frame, u32) {
        let frames = self.disagreed.unwrap_or(self.frames);
        (frames, self.chain[frames] as u32)
    }
}

/// SplitMix64's step. It is one-to-one, so chains that have parted stay apart.
pub(crate) fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

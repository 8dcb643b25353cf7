//! Desync detection. Each confirmed state's checksum is mixed into a chain, so one value that
//! agrees with the peer's proves that every frame before it agrees too.

use super::ring::{RING_FRAMES, Ring};
use crate::Frame;

/// A checksum of the peer's that is this many frames old is ignored. It is half of the ring, which
/// is far more than an honest peer can be behind.
const MAX_AGE_FRAMES: u32 = RING_FRAMES / 2;

/// The part of the chain that is sent: its low 32 bits after a count of frames.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    pub(super) frames: Frame,
    pub(super) checksum: u32,
}

#[derive(Default)]
pub(super) struct Checksums {
    /// The chain's value after each count of frames.
    chain: Ring<u64>,
    /// How many frames are in the chain.
    frames: Frame,
    /// The peer's value for a frame that is not confirmed here yet.
    pending: Option<Checkpoint>,
    /// The most frames on which the peers are known to agree.
    pub(super) agreed: Frame,
    /// A count of frames after which they are known to differ.
    pub(super) desynced_at: Option<Frame>,
}

impl Checksums {
    /// Adds the next confirmed frame. `is_over` is part of the chain, so that peers who end the
    /// match on different frames see a desync.
    pub(super) fn push(&mut self, checksum: u64, is_over: bool) {
        debug_assert!(self.desynced_at.is_none(), "no frame is confirmed after a desync");
        let value = mix(mix(self.chain[self.frames] ^ checksum) ^ u64::from(is_over));
        self.frames += 1;
        self.chain[self.frames] = value;
        if let Some(remote) = self.pending.take() {
            self.compare(remote);
        }
    }

    /// Compares a checksum of the peer's with ours, now or once that frame is confirmed here.
    pub(super) fn compare(&mut self, remote: Checkpoint) {
        if remote.frames > self.frames {
            // The oldest is kept. If each newer one replaced it, none might ever be reached.
            self.pending.get_or_insert(remote);
        } else if self.frames - remote.frames < MAX_AGE_FRAMES {
            if self.checkpoint(remote.frames).checksum == remote.checksum {
                self.agreed = self.agreed.max(remote.frames);
            } else {
                self.desynced_at.get_or_insert(remote.frames);
            }
        }
    }

    /// The newest value, or after a desync the one that differed, so that the peer finds it too.
    pub(super) fn to_send(&self) -> Checkpoint {
        self.checkpoint(self.desynced_at.unwrap_or(self.frames))
    }

    fn checkpoint(&self, frames: Frame) -> Checkpoint {
        debug_assert!(frames <= self.frames, "only confirmed frames have a checksum");
        debug_assert!(self.frames - frames < RING_FRAMES, "the checksum is still kept");
        Checkpoint { frames, checksum: self.chain[frames] as u32 }
    }
}

/// One step of SplitMix64, with its published constants. It is one-to-one, so two chains that
/// differ go on differing.
pub(crate) fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

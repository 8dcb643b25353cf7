//! The receiving end's bytes: chunks go in, in any order, and bytes come out in order.

use std::collections::VecDeque;

use super::{CHUNK_BYTES, Chunk};
use crate::drop_reason::DropReason;

/// A chunk that arrived before one that comes earlier in the stream.
struct EarlyChunk {
    offset: u64,
    bytes: Vec<u8>,
}

/// It holds at most its capacity in order, and as much again out of order. What does not fit is not
/// acknowledged, and so is sent again.
pub(crate) struct ReceiveBuffer {
    capacity: usize,
    unread: VecDeque<u8>,
    received: u64,
    early: Vec<EarlyChunk>,
}

impl ReceiveBuffer {
    pub(crate) fn new(capacity: usize) -> Self {
        Self { capacity, unread: VecDeque::new(), received: 0, early: Vec::new() }
    }

    /// How much of the stream has come with no gap. This is what a reader acknowledges.
    pub(crate) fn received(&self) -> u64 {
        self.received
    }

    pub(crate) fn accept(&mut self, Chunk { offset, bytes }: Chunk) -> Result<(), DropReason> {
        if bytes.len() > CHUNK_BYTES {
            return Err(DropReason::ChunkTooLong);
        }
        if offset > self.received {
            return self.keep_for_later(offset, bytes);
        }
        self.append(offset, bytes);
        while let Some(index) = self.early.iter().position(|chunk| chunk.offset <= self.received) {
            let chunk = self.early.swap_remove(index);
            self.append(chunk.offset, &chunk.bytes);
        }
        Ok(())
    }

    /// Takes the next bytes, from a source that keeps them in order. False, with nothing taken, if
    /// there is no space for all of them.
    pub(crate) fn push(&mut self, bytes: &[u8]) -> bool {
        let fits = bytes.len() <= self.space();
        if fits {
            self.append(self.received, bytes);
        }
        fits
    }

    pub(crate) fn space(&self) -> usize {
        self.capacity - self.unread.len()
    }

    fn keep_for_later(&mut self, offset: u64, bytes: &[u8]) -> Result<(), DropReason> {
        if self.early.iter().any(|chunk| chunk.offset == offset) {
            return Ok(());
        }
        if self.early.len() >= self.capacity / CHUNK_BYTES {
            return Err(DropReason::ReorderBufferFull);
        }
        self.early.push(EarlyChunk { offset, bytes: bytes.to_vec() });
        Ok(())
    }

    /// Appends the part of a chunk that is new, as far as there is space.
    fn append(&mut self, offset: u64, bytes: &[u8]) {
        assert!(offset <= self.received, "the stream has no gap");
        let already_here = (self.received - offset).min(bytes.len() as u64) as usize;
        let new = &bytes[already_here..];
        let length = new.len().min(self.space());
        self.unread.extend(&new[..length]);
        self.received += length as u64;
    }

    /// What has come in order and has not been taken.
    pub(crate) fn unread(&self) -> &VecDeque<u8> {
        &self.unread
    }

    /// Removes the first `count` unread bytes, whether or not the caller looks at them.
    pub(crate) fn take(&mut self, count: usize) -> impl Iterator<Item = u8> {
        self.unread.drain(..count)
    }

    #[cfg(test)]
    pub(super) fn held_bytes(&self) -> usize {
        self.unread.len() + self.early.iter().map(|chunk| chunk.bytes.len()).sum::<usize>()
    }
}

//! The sending end's bytes: the part of a stream that may still have to be sent.

use std::collections::VecDeque;

/// Offsets count from the stream's first byte, however much has been forgotten since.
#[derive(Default)]
pub(crate) struct SendBuffer {
    bytes: VecDeque<u8>,
    start: u64,
}

impl SendBuffer {
    /// One that holds `capacity` bytes with no further allocation.
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self { bytes: VecDeque::with_capacity(capacity), start: 0 }
    }

    /// The offset of the oldest byte kept.
    pub(crate) fn start(&self) -> u64 {
        self.start
    }

    /// How much has ever been written.
    pub(crate) fn length(&self) -> u64 {
        self.start + self.bytes.len() as u64
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
    }

    /// Forgets all but the newest `count` bytes.
    pub(crate) fn keep_newest(&mut self, count: usize) {
        let excess = self.bytes.len().saturating_sub(count);
        self.bytes.drain(..excess);
        self.start += excess as u64;
    }

    /// As much as fits in `buffer` from `offset` on, or nothing if that is no longer kept.
    pub(crate) fn read<'a>(&self, offset: u64, buffer: &'a mut [u8]) -> &'a [u8] {
        let Some(skipped) = offset.checked_sub(self.start) else { return &[] };
        let available = self.bytes.range(skipped as usize..);
        let length = available.len().min(buffer.len());
        for (place, &byte) in buffer.iter_mut().zip(available) {
            *place = byte;
        }
        &buffer[..length]
    }
}

/// So that a [`Cursor`](super::Cursor) takes a buffer, or a feed that has one.
impl AsRef<SendBuffer> for SendBuffer {
    fn as_ref(&self) -> &SendBuffer {
        self
    }
}

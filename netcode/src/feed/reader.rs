//! The reading end of the feed: chunks go in, in any order, and records come out in order.

use std::collections::VecDeque;

use super::{
    BEGIN, CHUNK_BYTES, CUT_SHORT, Chunk, FINISHED, FRAME, FrameRecord, MAX_HEADER_BYTES, Record,
    input_bytes,
};
use crate::Input;
use crate::drop_reason::DropReason;

/// A record that begins a match has its first byte and the header's length before the header.
const BEGIN_PREFIX_BYTES: usize = 3;
/// A frame's record has its checksum before the inputs.
const FRAME_PREFIX_BYTES: usize = 2;

/// The stream holds something that no writer writes.
#[derive(Debug)]
pub(crate) struct CorruptFeed;

/// A chunk that arrived before one that comes earlier in the stream.
struct EarlyChunk {
    offset: u64,
    bytes: Vec<u8>,
}

/// It holds at most its capacity in order, and as much again out of order. What does not fit is not
/// acknowledged, and so is sent again.
pub(crate) struct FeedReader {
    capacity: usize,
    unread: VecDeque<u8>,
    received: u64,
    early: Vec<EarlyChunk>,
}

impl FeedReader {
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
        let length = new.len().min(self.capacity - self.unread.len());
        self.unread.extend(&new[..length]);
        self.received += length as u64;
    }

    /// The next record, once all of it is here.
    pub(crate) fn next_record<I: Input>(&mut self) -> Result<Option<Record<I>>, CorruptFeed> {
        match self.unread.front().copied() {
            None => Ok(None),
            Some(BEGIN) => Ok(self.take_header()?.map(Record::Begin)),
            Some(end @ (CUT_SHORT | FINISHED)) => {
                self.unread.pop_front();
                Ok(Some(Record::End { finished: end == FINISHED }))
            }
            Some(FRAME..) => Ok(self.take_frame().map(Record::Frame)),
            Some(_) => Err(CorruptFeed),
        }
    }

    fn take_header(&mut self) -> Result<Option<Vec<u8>>, CorruptFeed> {
        if self.unread.len() < BEGIN_PREFIX_BYTES {
            return Ok(None);
        }
        let header_bytes = usize::from(u16::from_le_bytes([self.unread[1], self.unread[2]]));
        if header_bytes > MAX_HEADER_BYTES {
            return Err(CorruptFeed);
        }
        let length = BEGIN_PREFIX_BYTES + header_bytes;
        if self.unread.len() < length {
            return Ok(None);
        }
        Ok(Some(self.unread.drain(..length).skip(BEGIN_PREFIX_BYTES).collect()))
    }

    fn take_frame<I: Input>(&mut self) -> Option<FrameRecord<I>> {
        let length = FRAME_PREFIX_BYTES + 2 * input_bytes::<I>();
        if self.unread.len() < length {
            return None;
        }
        let checksum = u16::from_be_bytes([self.unread[0] & !FRAME, self.unread[1]]);
        let inputs =
            [0, 1].map(|player| self.input_at(FRAME_PREFIX_BYTES + player * input_bytes::<I>()));
        self.unread.drain(..length);
        Some(FrameRecord { inputs, checksum })
    }

    fn input_at<I: Input>(&self, index: usize) -> I {
        let mut bytes = [0; size_of::<u32>()];
        for (byte, &unread) in
            bytes[..input_bytes::<I>()].iter_mut().zip(self.unread.range(index..))
        {
            *byte = unread;
        }
        // The bytes may hold more bits than an input has.
        let mask = u32::MAX >> (u32::BITS - I::BITS);
        I::from_bits(u32::from_le_bytes(bytes) & mask)
    }
}

//! The reading end of the feed: chunks go in, in any order, and records come out in order.

use super::{
    BEGIN, CUT_SHORT, Chunk, FINISHED, FRAME, FrameRecord, MAX_HEADER_BYTES, Record, input_bytes,
};
use crate::Input;
use crate::drop_reason::DropReason;
use crate::stream::ReceiveBuffer;

/// A record that begins a match has its first byte and the header's length before the header.
const BEGIN_PREFIX_BYTES: usize = 3;
/// A frame's record has its checksum before the inputs.
const FRAME_PREFIX_BYTES: usize = 2;

/// The stream holds something that no writer writes.
#[derive(Debug)]
pub(crate) struct CorruptFeed;

pub(crate) struct FeedReader {
    bytes: ReceiveBuffer,
}

impl FeedReader {
    /// It holds at most `capacity` bytes in order, and as many again out of order.
    pub(crate) fn new(capacity: usize) -> Self {
        Self { bytes: ReceiveBuffer::new(capacity) }
    }

    /// How much of the feed has come with no gap. This is what a reader acknowledges.
    pub(crate) fn received(&self) -> u64 {
        self.bytes.received()
    }

    pub(crate) fn accept(&mut self, chunk: Chunk) -> Result<(), DropReason> {
        self.bytes.accept(chunk)
    }

    /// See [`ReceiveBuffer::push`].
    pub(crate) fn push(&mut self, bytes: &[u8]) -> bool {
        self.bytes.push(bytes)
    }

    pub(crate) fn space(&self) -> usize {
        self.bytes.space()
    }

    /// The next record, once all of it is here.
    pub(crate) fn next_record<I: Input>(&mut self) -> Result<Option<Record<I>>, CorruptFeed> {
        match self.bytes.unread().front().copied() {
            None => Ok(None),
            Some(BEGIN) => Ok(self.take_header()?.map(Record::Begin)),
            Some(end @ (CUT_SHORT | FINISHED)) => {
                _ = self.bytes.take(1);
                Ok(Some(Record::End { finished: end == FINISHED }))
            }
            Some(FRAME..) => Ok(self.take_frame().map(Record::Frame)),
            Some(_) => Err(CorruptFeed),
        }
    }

    fn take_header(&mut self) -> Result<Option<Vec<u8>>, CorruptFeed> {
        let unread = self.bytes.unread();
        if unread.len() < BEGIN_PREFIX_BYTES {
            return Ok(None);
        }
        let header_bytes = usize::from(u16::from_le_bytes([unread[1], unread[2]]));
        if header_bytes > MAX_HEADER_BYTES {
            return Err(CorruptFeed);
        }
        let length = BEGIN_PREFIX_BYTES + header_bytes;
        if unread.len() < length {
            return Ok(None);
        }
        Ok(Some(self.bytes.take(length).skip(BEGIN_PREFIX_BYTES).collect()))
    }

    fn take_frame<I: Input>(&mut self) -> Option<FrameRecord<I>> {
        let unread = self.bytes.unread();
        let length = FRAME_PREFIX_BYTES + 2 * input_bytes::<I>();
        if unread.len() < length {
            return None;
        }
        let checksum = u16::from_be_bytes([unread[0] & !FRAME, unread[1]]);
        let inputs =
            [0, 1].map(|player| self.input_at(FRAME_PREFIX_BYTES + player * input_bytes::<I>()));
        _ = self.bytes.take(length);
        Some(FrameRecord { inputs, checksum })
    }

    fn input_at<I: Input>(&self, index: usize) -> I {
        let mut bytes = [0; size_of::<u32>()];
        for (byte, &unread) in
            bytes[..input_bytes::<I>()].iter_mut().zip(self.bytes.unread().range(index..))
        {
            *byte = unread;
        }
        // The bytes may hold more bits than an input has.
        let mask = u32::MAX >> (u32::BITS - I::BITS);
        I::from_bits(u32::from_le_bytes(bytes) & mask)
    }
}

//! Reliable, ordered delivery over datagrams that may be lost, repeated or reordered.
//!
//! ```text
//! SendBuffer ─► Cursor ─► chunks in datagrams ─► ReceiveBuffer
//!                 ▲                                   │
//!                 └───── how many bytes have come ────┘
//! ```
//!
//! Those three parts carry bytes one way, and the [feed](crate::feed) is built on them too. A
//! [`Stream`] is one of each at both ends, and carries messages both ways. Each message is its
//! length in two bytes, and then its bytes.

mod cursor;
mod receive_buffer;
mod send_buffer;
#[cfg(test)]
mod tests;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) use self::cursor::Cursor;
pub(crate) use self::receive_buffer::ReceiveBuffer;
pub(crate) use self::send_buffer::SendBuffer;
use crate::drop_reason::DropReason;
use crate::rooms::{STREAM_RATE, TokenBucket};

/// The longest reliable message.
pub const MAX_MESSAGE_BYTES: usize = 4096;
/// The most that a sender keeps for a receiver that has not acknowledged it.
pub(crate) const MAX_BACKLOG_BYTES: usize = 64 * 1024;
/// The most of a stream that one datagram carries. The rest is for the datagram's other fields.
pub(crate) const CHUNK_BYTES: usize = 896;
/// The longest [`Segment`], encoded: two numbers of up to 9 bytes, a length of 3, and a chunk.
pub(crate) const MAX_SEGMENT_BYTES: usize = 9 + 9 + 3 + CHUNK_BYTES;

const LENGTH_BYTES: usize = size_of::<u16>();
/// A little more than a cursor's window, so that one lost chunk costs no others.
const RECEIVE_BUFFER_BYTES: usize = 32 * 1024;
/// The least time between segments, while all that is unacknowledged fits in one.
const LIVE_INTERVAL: Duration = Duration::from_millis(50);
/// The least time between the segments of a longer backlog. After the first 30 or so, it is
/// [`STREAM_RATE`] that sets the pace.
const BACKLOG_INTERVAL: Duration = Duration::from_millis(10);
/// About what a datagram has besides a segment's chunk.
const FRAMING_BYTES: usize = 32;

/// A piece of a stream. Offsets count from where the reader came in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Chunk<'a> {
    pub(crate) offset: u64,
    pub(crate) bytes: &'a [u8],
}

/// What one end of a [`Stream`] sends to the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Segment<'a> {
    /// How many bytes the sender has of the other end's, with no gap.
    pub(crate) received: u64,
    #[serde(borrow)]
    pub(crate) chunk: Chunk<'a>,
}

/// Why a reliable message was not sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StreamError {
    /// It is longer than [`MAX_MESSAGE_BYTES`].
    #[error("a message may be at most {MAX_MESSAGE_BYTES} bytes long")]
    TooLong,
    /// There will be room again once the other side has acknowledged more.
    #[error("the other side has yet to acknowledge too many earlier messages")]
    Full,
    /// There is no open connection to send it on.
    #[error("there is no connection")]
    NotConnected,
}

/// The other end has announced a message that no sender writes. Nothing after it can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CorruptStream;

/// One end of a two-way stream of messages. Each arrives once, whole and in order.
///
/// Its owner puts [`Self::write`]'s segment in an authenticated datagram when [`Self::next_due`]
/// says, and gives each segment that arrives to [`Self::handle`]. A new connection needs a new
/// stream at both ends. It allocates nothing until it is used, and holds at most 128 KiB.
pub(crate) struct Stream {
    outgoing: SendBuffer,
    cursor: Cursor,
    incoming: ReceiveBuffer,
    owes_ack: bool,
    /// When the last segment was written.
    sent_at: Option<Duration>,
    /// A relay drops whatever is over its limit, a match's packets too. The route can change at any
    /// time, so a stream always keeps within that limit.
    bandwidth: TokenBucket,
}

impl Default for Stream {
    fn default() -> Self {
        Self::new()
    }
}

impl Stream {
    pub(crate) fn new() -> Self {
        Self {
            outgoing: SendBuffer::default(),
            cursor: Cursor::at(0),
            incoming: ReceiveBuffer::new(RECEIVE_BUFFER_BYTES),
            owes_ack: false,
            sent_at: None,
            bandwidth: TokenBucket::default(),
        }
    }

    /// Queues a message, whole or not at all.
    pub(crate) fn send(&mut self, message: &[u8]) -> Result<(), StreamError> {
        if message.len() > MAX_MESSAGE_BYTES {
            return Err(StreamError::TooLong);
        }
        if self.backlog() + LENGTH_BYTES + message.len() > MAX_BACKLOG_BYTES {
            return Err(StreamError::Full);
        }
        self.outgoing.write(&(message.len() as u16).to_le_bytes());
        self.outgoing.write(message);
        Ok(())
    }

    /// How many bytes the other end has yet to acknowledge.
    #[inline]
    pub(crate) fn backlog(&self) -> usize {
        self.cursor.backlog(&self.outgoing) as usize
    }

    /// Whether the backlog takes more than one datagram.
    pub(crate) fn is_behind(&self) -> bool {
        self.cursor.is_behind(&self.outgoing)
    }

    /// The next message, once all of it is here. Messages that are left unread hold the sender up.
    pub(crate) fn next_message(&mut self) -> Result<Option<Vec<u8>>, CorruptStream> {
        let unread = self.incoming.unread();
        if unread.len() < LENGTH_BYTES {
            return Ok(None);
        }
        let message_bytes = usize::from(u16::from_le_bytes([unread[0], unread[1]]));
        if message_bytes > MAX_MESSAGE_BYTES {
            return Err(CorruptStream);
        }
        let length = LENGTH_BYTES + message_bytes;
        if unread.len() < length {
            return Ok(None);
        }
        Ok(Some(self.incoming.take(length).skip(LENGTH_BYTES).collect()))
    }

    /// When a segment should next be sent, which may be in the past. `None` while there is nothing
    /// to send and nothing to acknowledge.
    #[inline]
    pub(crate) fn next_due(&self) -> Option<Duration> {
        if self.backlog() == 0 && !self.owes_ack {
            return None;
        }
        let Some(sent_at) = self.sent_at else { return Some(Duration::ZERO) };
        let live = sent_at + LIVE_INTERVAL;
        let wanted = if self.is_behind() {
            self.cursor.backlog_due(&self.outgoing).max(sent_at + BACKLOG_INTERVAL)
        } else {
            live
        };
        let chunk = wanted.max(self.chunk_allowed_at());
        Some(if self.owes_ack { chunk.min(live) } else { chunk })
    }

    fn chunk_allowed_at(&self) -> Duration {
        let length = self.backlog().min(CHUNK_BYTES) + FRAMING_BYTES;
        self.bandwidth.allows_datagram_at(STREAM_RATE, length)
    }

    /// The segment to send now. It may be asked for early, to go in a datagram that is leaving anyway.
    pub(crate) fn write<'a>(
        &mut self,
        now: Duration,
        buffer: &'a mut [u8; CHUNK_BYTES],
    ) -> Segment<'a> {
        self.sent_at = Some(now);
        self.owes_ack = false;
        let chunk = if now >= self.chunk_allowed_at() {
            self.cursor.next_chunk(now, &self.outgoing, buffer)
        } else {
            Chunk::default()
        };
        // An acknowledgement leaves even with no tokens for it.
        self.bandwidth.try_take_datagram(now, STREAM_RATE, chunk.bytes.len() + FRAMING_BYTES);
        Segment { received: self.incoming.received(), chunk }
    }

    /// Takes in a segment from the other end.
    pub(crate) fn handle(&mut self, segment: Segment) -> Result<(), DropReason> {
        self.cursor.acknowledge(segment.received);
        self.outgoing.keep_newest(self.backlog());
        if segment.chunk.bytes.is_empty() {
            return Ok(());
        }
        // Bytes that are here already mean that an acknowledgement was lost, so they get one too.
        self.owes_ack = true;
        self.incoming.accept(segment.chunk)
    }
}

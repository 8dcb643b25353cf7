//! One reader's place in a stream, and what to send it next.
//!
//! A reader that is up to date gets all that it has not acknowledged in every datagram, so a loss
//! costs no round trip. One that is behind gets its backlog by go-back-N: a window of chunks in a
//! row, a pause for the acknowledgements, and then again from the first byte that it lacks.

use std::time::Duration;

use super::{CHUNK_BYTES, Chunk, SendBuffer};

const CHUNK: u64 = CHUNK_BYTES as u64;
/// How many chunks may be sent beyond what has been acknowledged.
const WINDOW_CHUNKS: u64 = 32;
/// How long acknowledgements are waited for at the end of the window.
const RETRANSMIT_TIMEOUT: Duration = Duration::from_millis(150);
/// After this many retransmissions with no progress, the window shrinks to one chunk.
const RETRIES_BEFORE_BACKOFF: u32 = 2;

/// The offsets are the writer's. Always `origin <= acknowledged <= sent`, and none ever falls.
pub(crate) struct Cursor {
    /// Where this reader came in, which it calls offset 0.
    origin: u64,
    acknowledged: u64,
    /// The end of the furthest chunk sent.
    sent: u64,
    /// Where the backlog's next chunk starts.
    next_in_window: u64,
    retransmit_at: Duration,
    /// Retransmissions since the reader last acknowledged anything new.
    retries: u32,
}

impl Cursor {
    /// For a reader of what has yet to be written.
    pub(crate) fn at_end(source: &impl AsRef<SendBuffer>) -> Self {
        Self::at(source.as_ref().length())
    }

    pub(crate) fn at(origin: u64) -> Self {
        Self {
            origin,
            acknowledged: origin,
            sent: origin,
            next_in_window: origin,
            retransmit_at: Duration::ZERO,
            retries: 0,
        }
    }

    /// Notes that the reader has `received` bytes. It cannot have more than it was sent.
    pub(crate) fn acknowledge(&mut self, received: u64) {
        let offset = self.origin.saturating_add(received).min(self.sent);
        if offset > self.acknowledged {
            self.acknowledged = offset;
            self.retries = 0;
        }
    }

    /// The length of the stream, as this reader counts.
    pub(crate) fn length(&self, source: &impl AsRef<SendBuffer>) -> u64 {
        source.as_ref().length() - self.origin
    }

    /// How many bytes the reader has yet to acknowledge.
    pub(crate) fn backlog(&self, source: &impl AsRef<SendBuffer>) -> u64 {
        source.as_ref().length() - self.acknowledged
    }

    /// Whether the backlog takes more than one datagram.
    pub(crate) fn is_behind(&self, source: &impl AsRef<SendBuffer>) -> bool {
        self.backlog(source) > CHUNK
    }

    /// Whether the writer has forgotten bytes that this reader still needs.
    pub(crate) fn is_overrun(&self, source: &impl AsRef<SendBuffer>) -> bool {
        self.acknowledged < source.as_ref().start()
    }

    /// The chunk to send now, which may be empty.
    pub(crate) fn next_chunk<'a>(
        &mut self,
        now: Duration,
        source: &impl AsRef<SendBuffer>,
        buffer: &'a mut [u8; CHUNK_BYTES],
    ) -> Chunk<'a> {
        debug_assert!((self.origin..=self.sent).contains(&self.acknowledged), "acks are in order");
        let from = if self.is_behind(source) {
            self.next_backlog_offset(now, source.as_ref())
        } else {
            Some(self.acknowledged)
        };
        let Some(from) = from else { return Chunk::default() };
        let bytes = source.as_ref().read(from, buffer);
        self.sent = self.sent.max(from + bytes.len() as u64);
        Chunk { offset: from - self.origin, bytes }
    }

    /// From when a reader that is behind can be sent more of its backlog.
    pub(crate) fn backlog_due(&self, source: &SendBuffer) -> Duration {
        if self.next_offset_in_window(source).is_some() {
            Duration::ZERO
        } else {
            self.retransmit_at
        }
    }

    /// `None` while acknowledgements are being waited for.
    fn next_backlog_offset(&mut self, now: Duration, source: &SendBuffer) -> Option<u64> {
        let from = match self.next_offset_in_window(source) {
            Some(from) => from,
            None if now < self.retransmit_at => return None,
            None => {
                self.retries = self.retries.saturating_add(1);
                self.acknowledged
            }
        };
        self.next_in_window = from + CHUNK;
        self.retransmit_at = now + RETRANSMIT_TIMEOUT;
        Some(from)
    }

    /// Where the next whole chunk starts, unless the window has no more.
    fn next_offset_in_window(&self, source: &SendBuffer) -> Option<u64> {
        let window_chunks = if self.retries < RETRIES_BEFORE_BACKOFF { WINDOW_CHUNKS } else { 1 };
        let window_end = source.length().min(self.acknowledged + window_chunks * CHUNK);
        let from = self.next_in_window.max(self.acknowledged);
        (from + CHUNK <= window_end).then_some(from)
    }
}

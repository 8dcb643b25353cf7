//! What to send one reader next.
//!
//! A reader that is up to date gets all that it has not acknowledged in every datagram, so a loss
//! costs no round trip. One that is behind gets the backlog in laps: a window of chunks in a row,
//! then again from the first that it lacks.

use std::time::Duration;

use super::{CHUNK_BYTES, Chunk, FeedWriter};

const CHUNK: u64 = CHUNK_BYTES as u64;
const WINDOW_CHUNKS: u64 = 32;
/// The rest after a lap, in which its acknowledgements can come.
const BETWEEN_LAPS: Duration = Duration::from_millis(150);
/// A reader that has taken nothing from this many laps gets laps of one chunk.
const FRUITLESS_LAPS: u32 = 2;

/// Its fields are offsets on the tape.
pub(crate) struct Cursor {
    origin: u64,
    acknowledged: u64,
    sent: u64,
    next_in_lap: u64,
    rests_until: Duration,
    fruitless_laps: u32,
}

impl Cursor {
    /// For a reader of the matches to come.
    pub(crate) fn at_end(tape: &FeedWriter) -> Self {
        Self::at(tape.length())
    }

    /// For a reader of the match under way too, if its beginning is still kept.
    pub(crate) fn at_match(tape: &FeedWriter) -> Self {
        Self::at(tape.match_start.filter(|&start| start >= tape.start).unwrap_or(tape.length()))
    }

    fn at(origin: u64) -> Self {
        Self {
            origin,
            acknowledged: origin,
            sent: origin,
            next_in_lap: origin,
            rests_until: Duration::ZERO,
            fruitless_laps: 0,
        }
    }

    pub(crate) fn acknowledge(&mut self, received: u64) {
        let offset = self.origin.saturating_add(received).min(self.sent);
        if offset > self.acknowledged {
            (self.acknowledged, self.fruitless_laps) = (offset, 0);
        }
    }

    /// The length of the stream, as this reader counts.
    pub(crate) fn length(&self, tape: &FeedWriter) -> u64 {
        tape.length() - self.origin
    }

    pub(crate) fn backlog(&self, tape: &FeedWriter) -> u64 {
        tape.length() - self.acknowledged
    }

    /// Whether the backlog takes more than one datagram.
    pub(crate) fn is_behind(&self, tape: &FeedWriter) -> bool {
        self.backlog(tape) > CHUNK
    }

    /// Whether the tape has dropped what this reader still needs.
    pub(crate) fn is_lost(&self, tape: &FeedWriter) -> bool {
        self.acknowledged < tape.start
    }

    /// The chunk to send now, which may be empty.
    pub(crate) fn chunk<'a>(
        &mut self,
        now: Duration,
        tape: &FeedWriter,
        buffer: &'a mut [u8; CHUNK_BYTES],
    ) -> Chunk<'a> {
        let from = if self.is_behind(tape) { self.lap(now, tape) } else { Some(self.acknowledged) };
        let Some(from) = from else { return Chunk::default() };
        let bytes = tape.read(from, buffer);
        self.sent = self.sent.max(from + bytes.len() as u64);
        Chunk { offset: from - self.origin, bytes }
    }

    fn lap(&mut self, now: Duration, tape: &FeedWriter) -> Option<u64> {
        let window = if self.fruitless_laps < FRUITLESS_LAPS { WINDOW_CHUNKS } else { 1 };
        let mut from = self.next_in_lap.max(self.acknowledged);
        if from + CHUNK > tape.length().min(self.acknowledged + window * CHUNK) {
            if now < self.rests_until {
                return None;
            }
            self.fruitless_laps = self.fruitless_laps.saturating_add(1);
            from = self.acknowledged;
        }
        (self.next_in_lap, self.rests_until) = (from + CHUNK, now + BETWEEN_LAPS);
        Some(from)
    }
}

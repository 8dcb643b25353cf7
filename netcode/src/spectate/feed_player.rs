//! Plays a feed back at an even pace, match after match, however its bytes arrive.

use std::time::Duration;

use super::jitter_buffer::JitterBuffer;
use super::playback::{Playback, PlaybackStatus};
use crate::drop_reason::DropReason;
use crate::feed::{Chunk, CorruptFeed, FeedReader, Record};
use crate::session::deadline;
use crate::{Game, Input};

/// More than a host's whole window of backlog, so that the reader does not slow catching up.
const READER_BYTES: usize = 1 << 16;
/// Four and a half minutes, at 60 frames a second.
const MAX_BUFFERED_FRAMES: usize = 1 << 14;
/// Catching up runs no more frames than this in one call, so that a window keeps drawing.
const MAX_CATCH_UP_FRAMES: usize = 600;

/// Give it the feed, and on each pass call `next_match` between matches or `advance` during one.
pub struct FeedPlayer<I> {
    reader: FeedReader,
    /// The longest that the writer has said that the feed is.
    feed_length: u64,
    is_corrupt: bool,
    was_cut_off: bool,
    /// The match being watched.
    playback: Option<Playback<I>>,
    jitter_buffer: JitterBuffer,
}

impl<I: Input> FeedPlayer<I> {
    /// With none of the feed yet.
    pub fn new(ticks_per_second: u32) -> Self {
        Self {
            reader: FeedReader::new(READER_BYTES),
            feed_length: 0,
            is_corrupt: false,
            was_cut_off: false,
            playback: None,
            jitter_buffer: JitterBuffer::new(ticks_per_second),
        }
    }

    /// Takes a chunk, in any order, of a feed that is `feed_length` long by now.
    pub(super) fn accept(&mut self, chunk: Chunk, feed_length: u64) -> Result<(), DropReason> {
        self.feed_length = self.feed_length.max(feed_length);
        self.reader.accept(chunk)
    }

    /// Takes the feed's next bytes, after which the writer has `backlog` more. False if there is no
    /// space for them, and then the feed is corrupt.
    pub fn push(&mut self, bytes: &[u8], backlog: u32) -> bool {
        self.is_corrupt |= !self.reader.push(bytes);
        self.feed_length = self.reader.received() + u64::from(backlog);
        !self.is_corrupt
    }

    /// How many more bytes [`Self::push`] can take before some are played.
    pub fn space(&self) -> usize {
        self.reader.space()
    }

    /// How much of the feed has come, with no gap.
    pub(super) fn received(&self) -> u64 {
        self.reader.received()
    }

    /// Whether all of the feed that the writer has spoken of is here.
    pub(super) fn is_up_to_date(&self) -> bool {
        self.reader.received() >= self.feed_length
    }

    /// Whether the feed holds something that no writer writes. Nothing after that is played.
    pub(crate) fn is_corrupt(&self) -> bool {
        self.is_corrupt
    }

    /// Between matches, gives the next one's header, once it has come.
    pub fn next_match(&mut self) -> Option<Vec<u8>> {
        while self.playback.is_none() {
            // What is left of a match that desynced, or was skipped, is passed over.
            if let Record::Begin(header) = self.next_record()? {
                log::info!("playback: between matches -> Live: a match's header has come");
                self.playback = Some(Playback::new());
                self.jitter_buffer.begin_match();
                return Some(header);
            }
        }
        None
    }

    /// Runs no more of the present match.
    pub fn skip_match(&mut self) {
        self.playback = None;
    }

    fn next_record(&mut self) -> Option<Record<I>> {
        if self.is_corrupt {
            return None;
        }
        self.reader.next_record().unwrap_or_else(|CorruptFeed| {
            self.is_corrupt = true;
            None
        })
    }

    /// Runs and confirms the frames that are due, on the state that the header described. Once the
    /// feed `has_ended`, the match is over when its frames run out.
    pub fn advance<G: Game<Input = I>>(
        &mut self,
        now: Duration,
        has_ended: bool,
        game: &mut G,
        state: &mut G::State,
    ) -> PlaybackStatus {
        let Some(mut playback) = self.playback.take() else {
            return PlaybackStatus::Over { finished: false };
        };
        let now = now.as_secs_f64();
        self.buffer_new_frames(&mut playback, now);

        let buffered = playback.buffered.len();
        let is_complete = playback.finished.is_some() || has_ended || self.is_corrupt;
        let writer_has_more = !is_complete && !self.is_up_to_date();
        let is_behind = writer_has_more || self.jitter_buffer.is_overfull(buffered);
        let due = if is_behind {
            self.jitter_buffer.restart(now);
            buffered.saturating_sub(self.jitter_buffer.target()).min(MAX_CATCH_UP_FRAMES)
        } else {
            self.jitter_buffer.frames_due(now, buffered, is_complete)
        };

        let status = if let Err(frames) = playback.run(due, game, state) {
            PlaybackStatus::Desynced(frames)
        } else if is_complete && playback.buffered.is_empty() {
            PlaybackStatus::Over {
                finished: playback.finished == Some(true) && game.is_over(state),
            }
        } else if is_behind {
            PlaybackStatus::CatchingUp
        } else {
            PlaybackStatus::Live
        };
        self.was_cut_off = playback.finished.is_none();
        playback.set_status(status);
        if matches!(status, PlaybackStatus::Live | PlaybackStatus::CatchingUp) {
            self.playback = Some(playback);
        }
        status
    }

    /// Moves this match's records from the reader to the playback.
    fn buffer_new_frames(&mut self, playback: &mut Playback<I>, now: f64) {
        let before = playback.buffered.len();
        while playback.finished.is_none() && playback.buffered.len() < MAX_BUFFERED_FRAMES {
            match self.next_record() {
                Some(Record::Frame(frame)) => playback.buffered.push_back(frame),
                Some(Record::End { finished }) => playback.finished = Some(finished),
                // No match begins inside another.
                Some(Record::Begin(_)) => self.is_corrupt = true,
                None => break,
            }
        }
        if playback.buffered.len() > before {
            self.jitter_buffer.frames_arrived(now);
        }
    }

    /// After [`PlaybackStatus::Over`]: whether the match's feed broke off, so that the writer never
    /// said whether it counts.
    pub fn was_cut_off(&self) -> bool {
        self.was_cut_off
    }

    /// How many frames the jitter buffer aims to hold.
    pub(super) fn buffer_frames(&self) -> u32 {
        self.jitter_buffer.target() as u32
    }

    /// The share of the next tick that has passed, from 0 to 1, for drawing between frames.
    pub fn tick_fraction(&self) -> f32 {
        self.jitter_buffer.fraction as f32
    }

    /// When the next frame is due, while a match is being played out.
    pub fn next_tick(&self) -> Option<Duration> {
        self.playback.as_ref().and(self.jitter_buffer.next_frame_at()).map(deadline)
    }
}

//! The writing end of the feed.

use super::{BEGIN, CUT_SHORT, ChecksumChain, FINISHED, FRAME, MAX_HEADER_BYTES, input_bytes};
use crate::Input;
use crate::stream::{Cursor, SendBuffer};

/// With inputs of a byte, this is 72 minutes of a match.
const CAPACITY: usize = 1 << 20;

/// A player's record of confirmed frames, for spectators and a referee. It keeps the newest
/// mebibyte, and allocates only when it is made.
///
/// Call [`Self::push_frame`] from [`Game::confirm`](crate::Game::confirm). There is an example at
/// [`SpectatorHost`](crate::SpectatorHost).
pub struct FeedWriter {
    bytes: SendBuffer,
    /// The offset at which the match under way began.
    match_start: Option<u64>,
    pub(crate) matches_ended: u32,
    chain: ChecksumChain,
}

impl Default for FeedWriter {
    fn default() -> Self {
        Self::new()
    }
}

impl FeedWriter {
    /// An empty feed.
    pub fn new() -> Self {
        Self {
            bytes: SendBuffer::with_capacity(CAPACITY),
            match_start: None,
            matches_ended: 0,
            chain: ChecksumChain::default(),
        }
    }

    /// Begins a match, and cuts short any that is under way. `header` is all that a reader needs to
    /// make the first state.
    ///
    /// # Panics
    ///
    /// If it is longer than [`MAX_HEADER_BYTES`].
    pub fn begin_match(&mut self, header: &[u8]) {
        assert!(header.len() <= MAX_HEADER_BYTES, "a match's header is too long");
        self.end_match(false);
        self.match_start = Some(self.bytes.length());
        self.chain = ChecksumChain::default();
        self.write(&[BEGIN]);
        self.write(&(header.len() as u16).to_le_bytes());
        self.write(header);
    }

    /// Adds a confirmed frame, with the checksum of the state after it.
    pub fn push_frame<I: Input>(&mut self, inputs: [I; 2], checksum: u64) {
        let [high, low] = self.chain.push(checksum).to_be_bytes();
        debug_assert!(high & FRAME == 0, "the checksum leaves a bit free to mark the record");
        self.write(&[FRAME | high, low]);
        for input in inputs {
            self.write(&input.to_bits().to_le_bytes()[..input_bytes::<I>()]);
        }
    }

    /// Ends the match under way, if one is. It is `finished` if its result counts.
    pub fn end_match(&mut self, finished: bool) {
        if self.match_start.is_some() {
            self.match_start = None;
            self.matches_ended += 1;
            self.write(&[if finished { FINISHED } else { CUT_SHORT }]);
        }
    }

    /// Appends `bytes`, and forgets as many of the oldest as it must.
    fn write(&mut self, bytes: &[u8]) {
        self.bytes.keep_newest(CAPACITY - bytes.len());
        self.bytes.write(bytes);
    }
}

impl AsRef<SendBuffer> for FeedWriter {
    fn as_ref(&self) -> &SendBuffer {
        &self.bytes
    }
}

impl FeedWriter {
    /// Where a new reader comes in: at the match under way, if its beginning is still kept.
    pub(super) fn entry_offset(&self) -> u64 {
        let kept_start = self.match_start.filter(|&offset| offset >= self.bytes.start());
        kept_start.unwrap_or(self.bytes.length())
    }
}

impl Cursor {
    /// For a reader of the match under way too.
    pub(crate) fn at_match_start(feed: &FeedWriter) -> Self {
        Self::at(feed.entry_offset())
    }
}

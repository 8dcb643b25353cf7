//! The writing end of the feed.

use std::collections::VecDeque;

use super::{BEGIN, CUT_SHORT, Chain, FINISHED, FRAME, MAX_HEADER_BYTES, input_bytes};
use crate::Input;

/// With inputs of a byte, 72 minutes of a match.
const TAPE_BYTES: usize = 1 << 20;

/// A player's record of confirmed frames, for spectators and a referee. It keeps the newest
/// mebibyte, and allocates only when it is made.
pub struct FeedWriter {
    bytes: VecDeque<u8>,
    /// The offset of the oldest byte kept.
    pub(super) start: u64,
    /// The offset at which the match under way began.
    pub(super) match_start: Option<u64>,
    pub(crate) matches_ended: u32,
    chain: Chain,
}

impl Default for FeedWriter {
    fn default() -> Self {
        Self::new()
    }
}

impl FeedWriter {
    /// An empty tape.
    pub fn new() -> Self {
        let bytes = VecDeque::with_capacity(TAPE_BYTES);
        Self { bytes, start: 0, match_start: None, matches_ended: 0, chain: Chain::default() }
    }

    /// Begins a match. `header` is all that a reader needs to make its first state.
    ///
    /// # Panics
    ///
    /// If it is longer than [`MAX_HEADER_BYTES`].
    pub fn begin_match(&mut self, header: &[u8]) {
        assert!(header.len() <= MAX_HEADER_BYTES, "a match's header is too long");
        self.end_match(false);
        (self.match_start, self.chain) = (Some(self.length()), Chain::default());
        self.push(&[BEGIN]);
        self.push(&(header.len() as u16).to_le_bytes());
        self.push(header);
    }

    /// Adds a confirmed frame, with the checksum of the state after it.
    pub fn push_frame<I: Input>(&mut self, inputs: [I; 2], checksum: u64) {
        let [high, low] = self.chain.extend(checksum).to_be_bytes();
        self.push(&[FRAME | high, low]);
        for input in inputs {
            self.push(&input.to_bits().to_le_bytes()[..input_bytes::<I>()]);
        }
    }

    /// Ends the match under way, if one is. It is `finished` if its result counts.
    pub fn end_match(&mut self, finished: bool) {
        if self.match_start.take().is_some() {
            self.push(&[if finished { FINISHED } else { CUT_SHORT }]);
            self.matches_ended += 1;
        }
    }

    fn push(&mut self, bytes: &[u8]) {
        let excess = (self.bytes.len() + bytes.len()).saturating_sub(TAPE_BYTES);
        self.bytes.drain(..excess);
        self.start += excess as u64;
        self.bytes.extend(bytes);
    }

    /// How much has ever been written.
    pub(super) fn length(&self) -> u64 {
        self.start + self.bytes.len() as u64
    }

    /// As much as fits from `offset` on, or nothing if that is no longer kept.
    pub(super) fn read<'a>(&self, offset: u64, buffer: &'a mut [u8]) -> &'a [u8] {
        let Some(skipped) = offset.checked_sub(self.start) else { return &[] };
        let rest = self.bytes.range(skipped as usize..);
        let length = buffer.iter_mut().zip(rest).map(|(place, &byte)| *place = byte).count();
        &buffer[..length]
    }
}

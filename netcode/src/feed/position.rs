//! A place in a feed, for a reader who is sent it over something that loses nothing.

use super::FeedWriter;
use crate::stream::SendBuffer;

/// How far one reader has been given a feed.
pub struct FeedPosition {
    offset: u64,
}

impl FeedPosition {
    /// At the beginning of the match under way, or between matches at the end of the feed.
    pub fn new(feed: &FeedWriter) -> Self {
        Self { offset: feed.entry_offset() }
    }

    /// How many bytes are still to be read.
    pub fn backlog(&self, feed: &FeedWriter) -> u64 {
        feed.as_ref().length() - self.offset
    }

    /// The next bytes, up to `max_bytes` of them. `None` if the writer has forgotten them.
    pub fn read(&mut self, feed: &FeedWriter, max_bytes: usize) -> Option<Vec<u8>> {
        let written: &SendBuffer = feed.as_ref();
        if self.offset < written.start() {
            return None;
        }
        let mut bytes = vec![0; self.backlog(feed).min(max_bytes as u64) as usize];
        self.offset += written.read(self.offset, &mut bytes).len() as u64;
        Some(bytes)
    }
}

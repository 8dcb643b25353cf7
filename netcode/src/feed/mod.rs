//! The feed: the confirmed inputs of a run of matches, as one acknowledged stream of bytes.
//!
//! ```text
//! FeedWriter ─► Cursor (one for each reader) ─► chunks in datagrams ─► FeedReader ─► records
//! ```
//!
//! A player writes it, and spectators and the referee read it. Its records are:
//!
//! ```text
//! a match begins   0, the header's length (2 bytes), the header
//! a frame          a set bit and 15 bits of checksum (2 bytes), then each player's input
//! the match ends   1 if it was cut short, 2 if its result counts
//! ```

mod position;
mod reader;
mod writer;

pub use self::position::FeedPosition;
pub(crate) use self::reader::{CorruptFeed, FeedReader};
pub use self::writer::FeedWriter;
use crate::Input;
use crate::session::mix;
pub(crate) use crate::stream::{CHUNK_BYTES, Chunk, Cursor};

/// The longest description of a match that [`FeedWriter::begin_match`] takes.
pub const MAX_HEADER_BYTES: usize = 512;

// A record's first byte.
const BEGIN: u8 = 0;
const CUT_SHORT: u8 = 1;
const FINISHED: u8 = 2;
/// The other seven bits, and the next byte, are the frame's checksum.
const FRAME: u8 = 0x80;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Record<I> {
    /// A match begins, with the game's description of it.
    Begin(Vec<u8>),
    Frame(FrameRecord<I>),
    /// The match is over. `finished` says that the writer counts its result.
    End {
        finished: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FrameRecord<I> {
    pub(crate) inputs: [I; 2],
    /// The writer's [`ChecksumChain`] after this frame.
    pub(crate) checksum: u16,
}

/// Gives each frame 15 bits that depend on every state so far. A desync that slips past one frame's
/// bits by chance shows in the next one's.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ChecksumChain(u64);

impl ChecksumChain {
    pub(crate) fn push(&mut self, checksum: u64) -> u16 {
        self.0 = mix(self.0 ^ checksum);
        (self.0 as u16) >> 1
    }
}

/// In the feed, an input takes whole bytes.
fn input_bytes<I: Input>() -> usize {
    I::BITS.div_ceil(u8::BITS) as usize
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// What the network does on one pass.
    #[derive(Clone, Copy, Debug)]
    enum Fate {
        Delay,
        Deliver,
        DeliverDelayed,
        Lose,
    }

    const FATES: [Fate; 4] = [Fate::Delay, Fate::Deliver, Fate::DeliverDelayed, Fate::Lose];

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn records_arrive_whole_and_in_order_whatever_is_lost_or_late(
            header in prop::collection::vec(any::<u8>(), 0..=MAX_HEADER_BYTES),
            frames in prop::collection::vec(any::<[u16; 2]>(), 0..2000),
            fates in prop::collection::vec(prop::sample::select(&FATES[..]), 1..50),
        ) {
            let mut feed = FeedWriter::new();
            let mut cursor = Cursor::at_end(&feed);
            let mut chain = ChecksumChain::default();
            let mut written = vec![Record::Begin(header.clone())];
            feed.begin_match(&header);
            for (checksum, &inputs) in (0..).zip(&frames) {
                feed.push_frame(inputs, checksum);
                written.push(Record::Frame(FrameRecord { inputs, checksum: chain.push(checksum) }));
            }
            feed.end_match(true);
            written.push(Record::End { finished: true });

            let mut reader = FeedReader::new(4096);
            let mut read = Vec::new();
            let mut delayed = None;
            let fates = fates.iter().cycle().take(200).chain(&[Fate::Deliver; 500]);
            for (pass, fate) in (0..).zip(fates) {
                let mut buffer = [0; CHUNK_BYTES];
                let chunk = cursor.next_chunk(Duration::from_millis(50) * pass, &feed, &mut buffer);
                // A chunk that the reader has no room for is as good as lost.
                match (fate, &delayed) {
                    (Fate::Delay, _) => delayed = Some((chunk.offset, chunk.bytes.to_vec())),
                    (Fate::Deliver, _) => _ = reader.accept(chunk),
                    (Fate::DeliverDelayed, Some((offset, bytes))) => {
                        _ = reader.accept(Chunk { offset: *offset, bytes });
                    }
                    (Fate::DeliverDelayed, None) | (Fate::Lose, _) => {}
                }
                cursor.acknowledge(reader.received());
                while let Some(record) = reader.next_record::<u16>().unwrap() {
                    read.push(record);
                }
            }
            prop_assert_eq!(cursor.backlog(&feed), 0);
            prop_assert_eq!(read, written);
        }
    }

    #[test]
    fn a_match_longer_than_the_buffer_overruns_a_stalled_reader_and_makes_a_new_one_wait() {
        let push_frames = |feed: &mut FeedWriter, frames: u32| {
            for _ in 0..frames {
                feed.push_frame([0u8; 2], 0);
            }
        };
        let mut feed = FeedWriter::new();
        feed.begin_match(b"long");
        let stalled = Cursor::at_match_start(&feed);
        assert!(stalled.backlog(&feed) > 0);
        push_frames(&mut feed, 200_000);
        assert!(!stalled.is_overrun(&feed));
        push_frames(&mut feed, 100_000);
        assert!(stalled.is_overrun(&feed));
        assert_eq!(Cursor::at_match_start(&feed).backlog(&feed), 0);
    }
}

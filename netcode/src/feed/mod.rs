//! The confirmed inputs of a run of matches, as one acknowledged stream of bytes.
//!
//! A player writes the stream on a [`FeedWriter`]. For each reader, a spectator or a referee, a [`Cursor`]
//! says what to send next, and at the far end an [`Inlet`] puts the records together again.

mod cursor;
mod inlet;
mod writer;

use serde::{Deserialize, Serialize};

pub(crate) use self::cursor::Cursor;
pub(crate) use self::inlet::{Garbled, Inlet};
pub use self::writer::FeedWriter;
use crate::Input;
use crate::session::mix;

/// The longest description of a match that [`FeedWriter::begin_match`] takes.
pub const MAX_HEADER_BYTES: usize = 512;
/// The most of the stream that one datagram carries.
pub(crate) const CHUNK_BYTES: usize = 896;

// A record's first byte.
const BEGIN: u8 = 0;
const CUT_SHORT: u8 = 1;
const FINISHED: u8 = 2;
/// The other seven bits, and the next byte, are the frame's check.
const FRAME: u8 = 0x80;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Record<I> {
    /// A match begins, as the game describes it.
    Begin(Vec<u8>),
    /// A frame's inputs, and the writer's [`Chain`] after it.
    Frame([I; 2], u16),
    /// The match is over. `finished` says that the writer takes its result as good.
    End { finished: bool },
}

/// A piece of the stream. Offsets count from where the reader came in.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Chunk<'a> {
    pub(crate) offset: u64,
    pub(crate) bytes: &'a [u8],
}

/// Fifteen bits a frame that depend on every state so far, so a difference that slips past one
/// frame's check shows in the next.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Chain(u64);

impl Chain {
    pub(crate) fn extend(&mut self, checksum: u64) -> u16 {
        self.0 = mix(self.0 ^ checksum);
        self.0 as u16 >> 1
    }
}

fn input_bytes<I: Input>() -> usize {
    I::BITS.div_ceil(8) as usize
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn records_arrive_whole_and_in_order_whatever_is_lost_or_late(
            header in prop::collection::vec(any::<u8>(), 0..=MAX_HEADER_BYTES),
            frames in prop::collection::vec(any::<[u16; 2]>(), 0..2000),
            fates in prop::collection::vec(0..4u8, 1..50),
        ) {
            let (mut tape, mut chain) = (FeedWriter::new(), Chain::default());
            let mut cursor = Cursor::at_end(&tape);
            let mut written = vec![Record::Begin(header.clone())];
            tape.begin_match(&header);
            for (checksum, &inputs) in (0..).zip(&frames) {
                tape.push_frame(inputs, checksum);
                written.push(Record::Frame(inputs, chain.extend(checksum)));
            }
            tape.end_match(true);
            written.push(Record::End { finished: true });

            let (mut inlet, mut read, mut late) = (Inlet::new(4096), Vec::new(), None);
            let fates = fates.iter().cycle().take(200).chain(&[1; 500]);
            for (pass, fate) in (0..).zip(fates) {
                let mut buffer = [0; CHUNK_BYTES];
                let chunk = cursor.chunk(Duration::from_millis(50) * pass, &tape, &mut buffer);
                match fate {
                    0 => late = Some((chunk.offset, chunk.bytes.to_vec())),
                    1 => inlet.accept(chunk),
                    2 => late.iter().for_each(|(offset, bytes)| inlet.accept(Chunk { offset: *offset, bytes })),
                    _ => {}
                }
                cursor.acknowledge(inlet.received());
                read.extend(std::iter::from_fn(|| inlet.take::<u16>().unwrap()));
            }
            prop_assert_eq!(cursor.backlog(&tape), 0);
            prop_assert_eq!(read, written);
        }
    }

    #[test]
    fn a_match_longer_than_the_tape_loses_a_stalled_reader_and_makes_a_new_one_wait() {
        let mut tape = FeedWriter::new();
        tape.begin_match(b"long");
        let stalled = Cursor::at_match(&tape);
        assert!(stalled.backlog(&tape) > 0);
        (0..200_000).for_each(|_| tape.push_frame([0u8; 2], 0));
        assert!(!stalled.is_lost(&tape));
        (0..100_000).for_each(|_| tape.push_frame([0u8; 2], 0));
        assert!(stalled.is_lost(&tape));
        assert_eq!(Cursor::at_match(&tape).backlog(&tape), 0);
    }
}

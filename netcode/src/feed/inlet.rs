//! The reading end of the feed: chunks in, in any order, and records out.

use std::collections::VecDeque;

use super::{
    BEGIN, CHUNK_BYTES, CUT_SHORT, Chunk, FINISHED, FRAME, MAX_HEADER_BYTES, Record, input_bytes,
};
use crate::Input;

/// The stream holds what no tape does.
#[derive(Debug)]
pub(crate) struct Garbled;

/// It holds at most its capacity in order, and as much again out of order. What does not fit is not
/// acknowledged, and so comes again.
pub(crate) struct Inlet {
    capacity: usize,
    unread: VecDeque<u8>,
    received: u64,
    early: Vec<(u64, Vec<u8>)>,
}

impl Inlet {
    pub(crate) fn new(capacity: usize) -> Self {
        Self { capacity, unread: VecDeque::new(), received: 0, early: Vec::new() }
    }

    /// How much of the stream has come, with no gap.
    pub(crate) fn received(&self) -> u64 {
        self.received
    }

    pub(crate) fn accept(&mut self, Chunk { offset, bytes }: Chunk) {
        if bytes.len() > CHUNK_BYTES {
            return;
        }
        if offset > self.received {
            let has_room = self.early.len() < self.capacity / CHUNK_BYTES;
            if has_room && self.early.iter().all(|&(other, _)| other != offset) {
                self.early.push((offset, bytes.to_vec()));
            }
            return;
        }
        self.append(offset, bytes);
        while let Some(index) = self.early.iter().position(|&(offset, _)| offset <= self.received) {
            let (offset, bytes) = self.early.swap_remove(index);
            self.append(offset, &bytes);
        }
    }

    fn append(&mut self, offset: u64, bytes: &[u8]) {
        let known = (self.received - offset).min(bytes.len() as u64) as usize;
        let length = (bytes.len() - known).min(self.capacity - self.unread.len());
        self.unread.extend(&bytes[known..known + length]);
        self.received += length as u64;
    }

    /// The next record, once all of it is here.
    pub(crate) fn take<I: Input>(&mut self) -> Result<Option<Record<I>>, Garbled> {
        let Some(&first) = self.unread.front() else { return Ok(None) };
        let length = match first {
            BEGIN if self.unread.len() < 3 => return Ok(None),
            BEGIN => 3 + usize::from(u16::from_le_bytes([self.unread[1], self.unread[2]])),
            CUT_SHORT | FINISHED => 1,
            FRAME.. => 2 + 2 * input_bytes::<I>(),
            _ => return Err(Garbled),
        };
        if length > 3 + MAX_HEADER_BYTES {
            return Err(Garbled);
        }
        if self.unread.len() < length {
            return Ok(None);
        }
        let mut rest = self.unread.drain(..length).skip(1);
        let mut number = |bytes: usize| {
            (0..bytes)
                .zip(&mut rest)
                .fold(0, |sum, (place, byte)| sum | u32::from(byte) << (8 * place))
        };
        Ok(Some(match first {
            BEGIN => Record::Begin(rest.skip(2).collect()),
            FRAME.. => {
                let check = u16::from_be_bytes([first & !FRAME, number(1) as u8]);
                let mask = u32::MAX >> (u32::BITS - I::BITS);
                let inputs = [(); 2].map(|()| I::from_bits(number(input_bytes::<I>()) & mask));
                Record::Frame(inputs, check)
            }
            _ => Record::End { finished: first == FINISHED },
        }))
    }
}

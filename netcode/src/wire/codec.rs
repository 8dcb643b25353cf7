//! The encoding of every message but the match packet: bincode, always with a limit.
//!
//! bincode sends fields and variants by position. They may be renamed, but never reordered.

use serde::{Deserialize, Serialize};

use crate::MAX_DATAGRAM_BYTES;
use crate::drop_reason::DropReason;

/// The most memory that decoding may claim. bincode counts each number at its full width, so a
/// datagram of one-byte numbers may rightly claim eight times its size.
const DECODE_LIMIT: usize = size_of::<u64>() * MAX_DATAGRAM_BYTES;

fn config() -> impl bincode::config::Config {
    bincode::config::standard().with_limit::<DECODE_LIMIT>()
}

/// Writes a message and returns its length, or `None` if it does not fit.
pub(crate) fn encode(message: &impl Serialize, buffer: &mut [u8]) -> Option<usize> {
    bincode::serde::encode_into_slice(message, buffer, config()).ok()
}

/// Reads a message from the front of `bytes`, and returns it with the rest.
pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<(T, &'a [u8]), DropReason> {
    match bincode::serde::borrow_decode_from_slice(bytes, config()) {
        Ok((message, length)) => Ok((message, &bytes[length..])),
        Err(_) => Err(DropReason::Malformed),
    }
}

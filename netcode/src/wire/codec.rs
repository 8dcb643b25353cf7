//! bincode, always with a limit, for every message but the match packet.

use serde::{Deserialize, Serialize};

use crate::MAX_DATAGRAM_BYTES;

/// bincode counts each number at its full width, so a full datagram may claim several times its size.
const CLAIM_LIMIT: usize = 8 * MAX_DATAGRAM_BYTES;

fn config() -> impl bincode::config::Config {
    bincode::config::standard().with_limit::<CLAIM_LIMIT>()
}

/// Writes a message and returns its length, or `None` if it does not fit.
pub(crate) fn encode(message: &impl Serialize, buffer: &mut [u8]) -> Option<usize> {
    bincode::serde::encode_into_slice(message, buffer, config()).ok()
}

/// Reads a message from the front of `bytes`, and returns it with the rest.
pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<(T, &'a [u8])> {
    let (message, length) = bincode::serde::borrow_decode_from_slice(bytes, config()).ok()?;
    Some((message, &bytes[length..]))
}

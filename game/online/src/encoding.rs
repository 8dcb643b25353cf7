//! The encoding of the messages that this crate puts on the wire.

/// bincode, where decoding claims at most `LIMIT` bytes, so that a forged length cannot allocate.
/// bincode counts each number at its full width, so the limit must be more than the size on the wire.
pub(crate) fn limited<const LIMIT: usize>() -> impl bincode::config::Config {
    bincode::config::standard().with_limit::<LIMIT>()
}

//! Entry points for fuzzers, one for each thing that this crate decodes from the network.

pub use crate::discovery::fuzz_announcement;
pub use crate::feed_header::fuzz_feed_header;
use crate::lobby::LobbyState;

/// Feeds arbitrary bytes to the lobby's decoder.
pub fn fuzz_lobby(data: &[u8]) {
    hindsight_netcode::fuzzing::control::<LobbyState>(data);
}

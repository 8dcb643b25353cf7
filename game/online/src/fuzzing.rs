//! Entry points for fuzzers, one for each thing that this crate decodes from the network.

use crate::departure::Departure;
pub use crate::discovery::{fuzz_announcement, fuzz_game_details};
pub use crate::feed_header::fuzz_feed_header;
pub use crate::invite::fuzz_invite;
use crate::lobby::{LobbyState, fuzz_lobby_states};
pub use crate::nat::fuzz_router_answer;
pub use crate::party::fuzz_party;
pub use crate::peer::fuzz_chat;
pub use crate::sharing::fuzz_sharing;

/// Feeds arbitrary bytes to the lobby's decoder, and what it decodes to a lobby.
pub fn fuzz_lobby(data: &[u8]) {
    hindsight_netcode::fuzzing::control::<LobbyState>(data);
    fuzz_lobby_states(data);
}

/// Feeds arbitrary bytes to a spectator, as its host's status.
pub fn fuzz_departure(data: &[u8]) {
    if let Some(departure) = Departure::decode(data) {
        assert!(!departure.sentence().contains(char::is_control));
    }
}

//! What tells this game, and this version of it, from others on the network.

use hindsight_sim::RULES_VERSION;

/// Keys the MAC of every packet that has no shared secret yet, so another game's packets are dropped.
pub(crate) const GAME_NAME: &str = "hindsight";
/// Changes whenever the lobby's messages do.
pub(crate) const LOBBY_VERSION: u16 = 5;
/// What the handshake compares, besides the netcode's own version: the rules' version in the high
/// half, and the lobby's in the low.
pub(crate) const GAME_VERSION: u32 = (RULES_VERSION as u32) << u16::BITS | LOBBY_VERSION as u32;

/// The rules' version and the lobby's, from another game's [`GAME_VERSION`].
pub(crate) fn split_game_version(version: u32) -> (u16, u16) {
    ((version >> u16::BITS) as u16, version as u16)
}

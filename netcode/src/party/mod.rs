//! For Hindsight's own crates: it offers nothing to other programs, and may change in any release.
//!
//! What a group needs beside the two-player connection. Each member has one link to the host, and
//! two of them at a time have an [`Endpoint`](crate::Endpoint) to each other as well:
//!
//! ```text
//!           member ─ HostLink ─┐            ┌─ HostLink ─ member
//!                              MemberLinks
//!           member ─ HostLink ─┘  (relay)   └─ HostLink ─ member
//!              └────────────────  PairRoute  ───────────────┘
//! ```
//!
//! | type | job |
//! |---|---|
//! | [`MemberLinks`], [`HostLink`] | the two ends of a link, which carries the game's messages reliably and in order |
//! | [`PairRoute`] | carries a pair's datagrams directly, or else through a relay |
//! | [`FeedPosition`], [`FeedPlayer`], [`Verifier`] | read, watch and referee a feed that travels in those messages |
//!
//! Who plays whom, and what the messages say, is the game's to decide.

mod host_link;
mod link;
mod member_links;
mod pair_route;
#[cfg(test)]
mod tests;

use std::net::SocketAddr;

pub use self::host_link::HostLink;
pub use self::member_links::{LinkEvent, LinkId, MemberLinks};
pub use self::pair_route::{PairRoute, PairSocket};
use crate::Room;
pub use crate::feed::FeedPosition;
pub use crate::rooms::Verifier;
pub use crate::spectate::FeedPlayer;
use crate::wire::Key;

/// Another secret for each `purpose` and `number`, from which `secret` cannot be worked out.
pub fn derive_secret(secret: [u8; 16], purpose: &str, number: u32) -> [u8; 16] {
    Key(secret).derive(&[purpose.as_bytes(), &number.to_le_bytes()]).0
}

/// Whether `address` stands for a seat in a room, so that what is sent to it goes through the server.
pub fn is_seat(address: SocketAddr) -> bool {
    Room::seat_at(address).is_some()
}

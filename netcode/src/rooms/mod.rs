//! Rooms on a server: how players who cannot reach each other meet, and who referees them.
//!
//! A *seat* is a member's numbered place in a room. The host has seat 0, and everyone else talks
//! only to the host, except for the one pair that a party's host names.
//!
//! Members shake hands through the server's relay just as they would directly, so
//! only the host checks the password. Once the host has accepted an opponent, the server tells the
//! two each other's addresses, and they try for a direct route.
//!
//! The server never sends first. Each of its datagrams is a reply, or one that it relays.
//!
//! | module | job |
//! |---|---|
//! | `message`, `trailer`, `code`, `ruling` | what clients and the server say to each other |
//! | `request`, `browser` | a client with no seat: asking for one, or for the public list |
//! | `room`, `routes` | a member: its heartbeats, and its route to the opponent |
//! | `referee_data` | what a host sends a referee that lacks a match's data |
//! | `server` | the other end of all these |

mod browser;
mod code;
mod message;
mod referee_data;
mod request;
mod room;
mod routes;
mod ruling;
mod server;
#[cfg(test)]
mod tests;
mod trailer;

pub use browser::RoomBrowser;
pub use code::{ParseRoomCodeError, RoomCode};
pub use message::{Denial, Listing, RoomOptions, RoomRequest};
pub use referee_data::MAX_REFEREE_DATA_BYTES;
pub use room::{Room, RoomExitReason, RoomStatus};
pub(crate) use routes::{Path, Prober};
pub use routes::{Route, Routes};
pub use ruling::{DataStatus, Referee, Ruling};
pub use server::Verifier;
pub use server::{Limits, RoomCloseReason, Server, ServerEvent};
pub(crate) use server::{PLAYER_RATE, STREAM_RATE, TokenBucket};
pub use trailer::MAX_DETAILS_BYTES;

use crate::wire::kind::RELAY;

/// A member's place in a room.
type Seat = u8;
const HOST: Seat = 0;
/// A party of eight and eight spectators. A seat has to
/// fit in the low four bits of a relayed datagram's first byte.
const SEATS: usize = 16;

/// The seat that a datagram's first byte names, if it is a relayed one.
fn relay_seat(first_byte: u8) -> Option<Seat> {
    first_byte.checked_sub(RELAY).filter(|&seat| usize::from(seat) < SEATS)
}

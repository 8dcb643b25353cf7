//! Rooms on a server: how players who cannot reach each other meet, and who referees them.
//!
//! The host has seat 0, and everyone else talks only to the host. They shake hands through the relay
//! just as they would directly, so the password is the host's business and never reaches the server.
//! Only when the host has accepted an opponent does the server tell the two each other's addresses.
//!
//! The server never speaks first. Each of its datagrams is a reply, or one that it relays.

mod browser;
mod code;
mod message;
mod petition;
mod room;
mod routes;
mod ruling;
mod server;
#[cfg(test)]
mod tests;

pub use browser::RoomBrowser;
pub use code::{ParseRoomCodeError, RoomCode};
pub use message::{Denial, Listing, RoomOptions, RoomRequest};
pub use room::{Room, RoomExitReason, RoomStatus};
pub use routes::{Route, Routes};
pub use ruling::{Referee, Ruling};
pub use server::{Limits, RoomCloseReason, Server, ServerEvent};

/// A place in a room.
type Seat = u8;
const HOST: Seat = 0;
/// The host, an opponent, eight spectators, and a few who are still shaking hands.
const SEATS: usize = 16;

//! Rollback netcode for any deterministic two-player game.
//!
//! Implement [`Game`], then make three calls on each pass of the main loop, at any rate:
//!
//! 1. [`Endpoint::receive`] takes in what a [`Transport`] has brought;
//! 2. [`Session::advance`] corrects wrong predictions and runs the ticks that are due;
//! 3. [`Endpoint::send`] puts out what the peer needs.
//!
//! [`Endpoint`] and [`Session`] own no socket and read no clock. The time is an argument, a
//! [`Duration`](std::time::Duration) since any fixed moment, so the same code runs over
//! [`UdpTransport`] or, far faster than real time, over a [`SimulatedNetwork`].
//! `examples/tug_of_war.rs` is a whole game.
//!
//! Around a match, in the same manner and each of them optional:
//!
//! - a [`FeedWriter`] holds the confirmed inputs, which an [`SpectatorHost`] feeds to each [`Spectator`];
//! - a [`Server`] keeps rooms, relays between their members and referees their matches;
//! - a [`MuxTransport`] is a transport that also reaches the members of a [`Room`], and carries an
//!   [`StunClient`] to STUN servers.

mod compat;
mod connection;
mod feed;
#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzzing;
mod game;
mod link;
mod rooms;
mod session;
mod spectate;
mod stun;
mod stutter;
mod sync_test;
mod transport;
mod wire;

#[doc(hidden)]
pub use compat::*;
pub use connection::{
    CloseReason, Endpoint, EndpointConfig, LinkStats, LobbyTooLarge, MAX_LOBBY_BYTES,
    PROTOCOL_VERSION, Refusal, Status,
};
pub use feed::{FeedWriter, MAX_HEADER_BYTES};
pub use game::{Frame, Game, Input, Player};
pub use link::{Conditions, LinkConditioner, LinkControl, SimulatedNetwork, SimulatedSocket};
pub use rooms::{
    Denial, Limits, Listing, ParseRoomCodeError, Referee, Room, RoomBrowser, RoomCloseReason,
    RoomCode, RoomExitReason, RoomOptions, RoomRequest, RoomStatus, Route, Routes, Ruling, Server,
    ServerEvent,
};
pub use session::{
    MAX_INPUT_DELAY, MAX_MATCH_PACKET_BYTES, MAX_ROLLBACK, Phase, Session, SessionConfig,
    SessionStats, suggested_delay,
};
pub use spectate::{MAX_SPECTATORS, PlaybackStatus, Spectator, SpectatorHost};
pub use stun::{NatMapping, StunClient};
pub use stutter::StutterCause;
pub use sync_test::{SyncError, sync_test};
pub use transport::{FRAMING_BYTES, MAX_DATAGRAM_BYTES, MuxTransport, Transport, UdpTransport};

//! Rollback netcode for any deterministic two-player game, in the manner of GGPO.
//!
//! Each player runs the game at once on its own input and a prediction of the other's. When the
//! real input arrives and differs, a saved state is loaded and the frames since then run again.
//!
//! Implement [`Game`], then make three calls on each pass of the main loop, at any rate:
//!
//! 1. [`Endpoint::receive`] takes in the datagrams that a [`Transport`] has brought;
//! 2. [`Session::advance`] rolls back if it must, and runs the ticks that are due;
//! 3. [`Endpoint::send`] sends what the peer needs.
//!
//! A loop that has a thread of its own need not poll. [`Endpoint::poll_timeout`] and
//! [`Session::poll_timeout`] say when the next pass is due, and a [`Waiter`] sleeps until then or
//! until a datagram arrives.
//!
//! [`Endpoint`] and [`Session`] own no socket and read no clock. The time is an argument, a
//! [`Duration`](std::time::Duration) since any fixed moment, so the same code runs over
//! [`UdpTransport`] or, far faster than real time, over a [`SimulatedNetwork`].
//!
//! ```
//! use std::time::Duration;
//! use hindsight_netcode::*;
//! # struct Race;
//! # impl Game for Race {
//! #     type State = u32;
//! #     type Input = u8;
//! #     fn advance(&mut self, _: Frame, total: &mut u32, [one, two]: [u8; 2]) {
//! #         *total += u32::from(one) + u32::from(two);
//! #     }
//! #     fn checksum(&self, total: &u32) -> u64 { u64::from(*total) }
//! #     fn is_over(&self, total: &u32) -> bool { *total >= 100 }
//! # }
//!
//! // A round trip of 100 ms, with 10 ms of jitter and 5% loss.
//! let network = SimulatedNetwork::new(1, Conditions::new(100.0, 10.0, 5.0));
//! let mut sockets = [network.socket(), network.socket()];
//! let config = EndpointConfig::new("race", 1);
//! let mut endpoints = [
//!     Endpoint::<()>::host(config.clone(), [1; 16]),
//!     Endpoint::<()>::join(config, [2; 16], &[sockets[0].address()]),
//! ];
//! // `Race` is the example at `Game`. It adds up both players' inputs, and ends at 100.
//! let mut sessions =
//!     [Player::One, Player::Two].map(|player| Session::new(SessionConfig::new(player, 0), 0));
//!
//! for now in (0..3000).map(Duration::from_millis) {
//!     network.set_time(now);
//!     for side in 0..2 {
//!         let (socket, session) = (&mut sockets[side], &mut sessions[side]);
//!         endpoints[side].receive(now, socket, Some(session));
//!         session.advance(now, &mut Race, |frame, _state| (frame % 3) as u8);
//!         endpoints[side].send(now, socket, Some(session));
//!     }
//! }
//! assert!(sessions.iter().all(|session| session.phase() == Phase::Finished));
//! assert!(sessions[0].stats().rollbacks > 0);
//! assert_eq!(sessions[0].state(), sessions[1].state());
//! ```
//!
//! `examples/tug_of_war.rs` is a whole game.
//!
//! # Around a match
//!
//! These work in the same manner, and each is optional:
//!
//! - [`Endpoint::send_message`] sends reliable, ordered messages, such as chat;
//! - a [`FeedWriter`] holds the confirmed inputs, which a [`SpectatorHost`] sends to each
//!   [`Spectator`];
//! - a [`Server`] keeps rooms, relays between their members and referees their matches;
//! - a [`MuxTransport`] shares one socket between the game, a [`Room`], a [`StunClient`] and a
//!   [`HostFinder`].
//!
//! # Logging
//!
//! The crate logs through [`log`], so it is silent unless the program installs a logger. Keys and
//! passwords are never logged.
//!
//! | level | what |
//! |---|---|
//! | info | each change of state, as `old -> new: why` |
//! | debug | each dropped packet, with its sender and the reason, under the target `hindsight_netcode::drop` |
//! | trace | each packet that a simulated link loses |

mod compat;
mod connection;
mod drop_reason;
mod feed;
#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzzing;
mod game;
mod identity;
mod link;
#[doc(hidden)]
pub mod party;
mod rooms;
mod session;
mod spectate;
mod stream;
mod stun;
mod stutter;
mod sync_test;
mod transport;
mod wire;

#[doc(hidden)]
pub use compat::*;
pub use connection::{
    CloseReason, Endpoint, EndpointConfig, LinkStats, LobbyTooLarge, MAX_LOBBY_BYTES,
    PROTOCOL_VERSION, Refusal, RejoinToken, Status,
};
pub use feed::{FeedWriter, MAX_HEADER_BYTES};
pub use game::{Frame, Game, Input, Player};
pub use identity::HostFinder;
pub use link::{
    Conditions, LinkConditioner, LinkControl, LinkRecording, SimulatedNetwork, SimulatedSocket,
};
pub use rooms::{
    DataStatus, Denial, Limits, Listing, MAX_DETAILS_BYTES, MAX_REFEREE_DATA_BYTES,
    ParseRoomCodeError, Referee, Room, RoomBrowser, RoomCloseReason, RoomCode, RoomExitReason,
    RoomOptions, RoomRequest, RoomStatus, Route, Routes, Ruling, Server, ServerEvent,
};
pub use session::{
    MAX_INPUT_DELAY, MAX_MATCH_PACKET_BYTES, MAX_ROLLBACK, Phase, Session, SessionConfig,
    SessionStats, Tick, min_delay, suggested_delay,
};
pub use spectate::{MAX_SPECTATORS, PlaybackStatus, Spectator, SpectatorHost, SpectatorId};
pub use stream::{MAX_MESSAGE_BYTES, StreamError};
pub use stun::{NatMapping, StunClient};
pub use stutter::StutterCause;
pub use sync_test::{SyncError, sync_test};
pub use transport::{
    FRAMING_BYTES, MAX_DATAGRAM_BYTES, MuxTransport, Transport, UdpTransport, Waiter,
};

/// Makes the README's example a doctest.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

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

mod connection;
#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzzing;
mod game;
mod link;
mod session;
mod stutter;
mod sync_test;
mod transport;

pub use connection::{
    Closed, Endpoint, EndpointConfig, LinkStats, LobbyTooLarge, MAX_LOBBY_BYTES, PROTOCOL_VERSION,
    Refusal, Status,
};
pub use game::{Frame, Game, Input, Player};
pub use link::{Conditioned, Conditions, LinkControl, SimulatedNetwork, SimulatedSocket};
pub use session::{
    MAX_INPUT_DELAY, MAX_MATCH_PACKET_BYTES, MAX_ROLLBACK, Phase, Session, SessionConfig,
    SessionStats, suggested_delay,
};
pub use stutter::Stutter;
pub use sync_test::{SyncError, sync_test};
pub use transport::{FRAMING_BYTES, MAX_DATAGRAM_BYTES, Transport, UdpTransport};

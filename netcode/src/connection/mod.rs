//! A connection between two peers, from the handshake to the goodbye.
//!
//! | module | job |
//! |---|---|
//! | `endpoint` | a player's end of it: the state machine that joins the rest |
//! | `handshake` | agrees on a key, and checks the version and the password |
//! | `channel` | numbers and authenticates each datagram after that |
//! | `replay_window`, `rtt`, `rtt_filter` | refuse duplicates, and measure loss and the round trip |
//! | `control` | the lobby state, keep-alives, the goodbye, and the segments of reliable messages |
//!
//! Spectators use the handshake and the channel too.

mod channel;
mod control;
mod endpoint;
mod handshake;
mod replay_window;
mod rtt;
mod rtt_filter;
mod stats;
mod status;

pub(crate) use self::channel::{Body, Channel};
pub use self::endpoint::Endpoint;
pub use self::handshake::Refusal;
pub(crate) use self::handshake::{Dialer, Listener, ListenerAction};
pub use self::stats::LinkStats;
pub(crate) use self::stats::transmit;
pub use self::status::{CloseReason, EndpointConfig, LobbyTooLarge, RejoinToken, Status};

/// The version of this crate's wire format.
pub const PROTOCOL_VERSION: u32 = 1;
/// The largest lobby state, encoded.
pub const MAX_LOBBY_BYTES: usize = 1024;
/// The largest [extension](Endpoint::set_lobby_extension) of one, encoded.
const MAX_EXTENSION_BYTES: usize = 40;

//! The settings of an endpoint and the states that it reports.

use std::time::Duration;

use super::{MAX_LOBBY_BYTES, Refusal};

/// Who may connect, and how long to wait for them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EndpointConfig {
    /// The game's name. Packets of another game get no answer.
    pub game: &'static str,
    /// The version of the game's own messages. A peer with another is refused.
    pub version: u32,
    /// Both sides must give the same password. It is empty by default.
    pub password: String,
    /// How long a peer may be silent, or a host not answer. 20 seconds by default.
    pub timeout: Duration,
    /// For a guest who has crashed: shown to the host, which may be
    /// [keeping its seat](super::Endpoint::keep_seat_for).
    pub rejoin_token: Option<RejoinToken>,
}

/// A random secret that a player keeps on disk, and shows to get its seat back after a crash.
pub type RejoinToken = [u8; 8];

impl EndpointConfig {
    /// The defaults for this game.
    pub fn new(game: &'static str, version: u32) -> Self {
        Self {
            game,
            version,
            password: String::new(),
            timeout: Duration::from_secs(20),
            rejoin_token: None,
        }
    }
}

/// Where a connection stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// A host with no guest.
    Listening,
    /// A guest whose handshake has not been accepted yet.
    Connecting,
    /// The peers can talk, or could until lately; see [`Endpoint::silence`](super::Endpoint::silence).
    Connected,
    /// This side is saying goodbye, which takes a round trip and at most a second.
    Leaving,
    /// The connection has ended, or was never made.
    Closed(CloseReason),
}

/// Why a connection is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CloseReason {
    /// This side left.
    Left,
    /// The peer said goodbye.
    PeerLeft,
    /// The peer was silent for the whole timeout.
    TimedOut,
    /// No host answered within the timeout.
    NoAnswer,
    /// The host refused the handshake.
    Refused(Refusal),
    /// A spectator was dropped, because the host no longer had the frames that it needed.
    FellBehind,
    /// The peer sent a lobby state, or a feed, that does not decode.
    Unreadable,
}

/// A lobby state does not fit in a datagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the lobby state is larger than {MAX_LOBBY_BYTES} bytes")]
pub struct LobbyTooLarge;

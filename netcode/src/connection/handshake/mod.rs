//! The handshake: how two peers come to share a key, at no cost in memory to the host.
//!
//! ```text
//! guest (Dialer)                            host (Listener)
//!   Hello { nonce, versions }        ──►
//!                                    ◄──    Challenge { salt, cookie }, or Refused
//!   Proof { nonce, cookie, proof }   ──►
//!                                    ◄──    its first control datagram, or Refused
//! ```
//!
//! The cookie shows that the guest receives at its address, and the proof that it knows the
//! password. The host can compute the salt and the cookie again, so it stores neither.
//!
//! `Hello` and `Refused` keep their layout in every version of the protocol, so that any two
//! versions can tell each other that they differ. Players and spectators shake hands alike, under
//! different first bytes.

mod dialer;
mod listener;

use serde::{Deserialize, Serialize};

pub(crate) use self::dialer::Dialer;
pub(crate) use self::listener::{Listener, ListenerAction};
use super::{EndpointConfig, RejoinToken};
use crate::drop_reason::DropReason;
use crate::wire::{self, Cookie, Datagram, Key, Nonce};

/// Requests are padded to this size and no reply is longer, so a forged sender gains nothing.
const REQUEST_BYTES: usize = 64;

/// Why a host refused a guest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Refusal {
    /// The versions differ. The other side's are given.
    Version {
        /// Its [`PROTOCOL_VERSION`](crate::PROTOCOL_VERSION).
        protocol: u32,
        /// Its [`EndpointConfig::version`].
        game: u32,
    },
    /// The host already has an opponent, or all the spectators that it can have.
    Full,
    /// The passwords differ.
    Password,
    /// The host wants no spectators.
    NoSpectators,
    /// The host has a party, which is joined by a handshake of its own.
    Party,
}

/// `is_listening` says that the sender is a host too, and would accept a request itself.
/// Release 0.1.0 ends a proof before its `token`, and its padding reads as `None`.
#[derive(Serialize, Deserialize)]
enum Request {
    Hello {
        nonce: Nonce,
        protocol: u32,
        game: u32,
        is_listening: bool,
    },
    Proof {
        nonce: Nonce,
        cookie: Cookie,
        proof: [u8; 16],
        is_listening: bool,
        token: Option<RejoinToken>,
    },
}

impl Request {
    fn seal(&self, kind: u8, config: &EndpointConfig) -> Datagram {
        wire::seal_padded(kind, wire::game_key(config.game), self, REQUEST_BYTES)
    }

    fn open(config: &EndpointConfig, datagram: &[u8]) -> Result<Self, DropReason> {
        wire::open_padded(wire::game_key(config.game), datagram, REQUEST_BYTES)
    }

    fn nonce(&self) -> Nonce {
        match *self {
            Self::Hello { nonce, .. } | Self::Proof { nonce, .. } => nonce,
        }
    }

    fn sender_is_listening(&self) -> bool {
        match *self {
            Self::Hello { is_listening, .. } | Self::Proof { is_listening, .. } => is_listening,
        }
    }
}

/// Its MAC's key is the request's nonce, so only someone who saw the request can answer it.
#[derive(Serialize, Deserialize)]
enum Reply {
    Refused(Refusal),
    Challenge { salt: Nonce, cookie: Cookie },
}

/// Both sides contribute to the key, so neither can make it repeat.
fn connection_key(config: &EndpointConfig, nonce: &Nonce, salt: &Nonce) -> Key {
    Key(*nonce).derive(&[salt, config.password.as_bytes()])
}

/// Shows that the sender has the key, without giving it away.
fn proof_of(key: Key) -> [u8; 16] {
    key.derive(&[b"proof"]).0
}

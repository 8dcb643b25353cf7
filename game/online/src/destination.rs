//! Where a game is: at an address, on the local network, or in a room on a server.

use std::fmt;
use std::net::SocketAddr;

use hindsight_data::{clean_line, trim_invisible};
use hindsight_netcode::RoomCode;

use crate::{Address, DEFAULT_SERVER_PORT, OnlineError};

/// How much of a bad code is quoted back: twice the longest good one.
const QUOTED_CHARS: usize = 24;

/// A game to join or to watch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// A host at an address that the player gave.
    Host(Address),
    /// A host that announced these addresses on the local network.
    Nearby(Vec<SocketAddr>),
    /// The host of a room on a server.
    Room(Address, RoomCode),
}

impl Destination {
    /// A host's address as a player typed it; see [`Address`] for its forms.
    pub fn host(address: &str) -> Result<Self, OnlineError> {
        address.parse().map(Self::Host)
    }

    /// A server's address and a room's code, as a player typed them.
    pub fn room(server: &str, code: &str) -> Result<Self, OnlineError> {
        Ok(Self::Room(server_address(server)?, room_code(code)?))
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Host(address) => address.fmt(f),
            Self::Nearby(addresses) => addresses.first().map_or(Ok(()), |first| first.fmt(f)),
            Self::Room(server, code) => write!(f, "room {code} on {server}"),
        }
    }
}

/// Reads a server's address, which has a default port of its own.
pub fn server_address(text: &str) -> Result<Address, OnlineError> {
    Address::parse_with_default_port(text, DEFAULT_SERVER_PORT).map_err(|error| match error {
        OnlineError::NoAddress => OnlineError::NoServer,
        other => other,
    })
}

/// Reads a room's code.
pub fn room_code(text: &str) -> Result<RoomCode, OnlineError> {
    match trim_invisible(text) {
        "" => Err(OnlineError::NoCode),
        code => code.parse().map_err(|_| OnlineError::BadCode(clean_line(code, QUOTED_CHARS))),
    }
}

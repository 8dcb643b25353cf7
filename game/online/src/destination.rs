//! Where a game is, and the steps that come before shaking hands with it.

use std::fmt;
use std::net::SocketAddr;
use std::time::Duration;

use hindsight_netcode::{
    Denial, EndpointConfig, MAX_DATAGRAM_BYTES, Room, RoomCode, RoomEnd, RoomOptions, RoomRequest,
    RoomStatus, Switchboard, Transport,
};

use super::address::{DEFAULT_SERVER_PORT, LookUp};
use super::{Address, Ending, OnlineError, Reach, invitation};
use hindsight_data::{clean_line, trim_invisible};

/// Junk cannot hold up a wait for more than this many datagrams a pass.
const MAX_DISCARDED: usize = 256;
/// A room that is not there is asked for once more after this long, as its host may be just starting.
const SECOND_TRY_AFTER: Duration = Duration::from_secs(1);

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
    Address::read(text, DEFAULT_SERVER_PORT).map_err(|error| match error {
        OnlineError::NoAddress => OnlineError::NoServer,
        other => other,
    })
}

/// Reads a room's code.
pub fn room_code(text: &str) -> Result<RoomCode, OnlineError> {
    match trim_invisible(text) {
        "" => Err(OnlineError::NoCode),
        code => code.parse().map_err(|_| OnlineError::BadCode(clean_line(code, 24))),
    }
}

/// Looks up a name, then asks for a seat if the way leads through a server.
pub(super) struct Approach {
    /// The host's address, or the server's.
    pub(super) name: String,
    pub(super) look_up: Option<LookUp>,
    request: Option<RoomRequest>,
    /// A player's socket, whose other addresses the opponent may try.
    bound: Option<SocketAddr>,
    began: Option<Duration>,
    /// The server's addresses, until they have been used for a second try.
    server: Vec<SocketAddr>,
    second_try_at: Option<Duration>,
}

impl Approach {
    pub(super) fn to(destination: &Destination, bound: Option<SocketAddr>) -> Self {
        let (name, look_up, request) = match destination {
            Destination::Host(host) => (host.to_string(), LookUp::start(host), None),
            Destination::Nearby(hosts) => {
                (destination.to_string(), LookUp::Known(hosts.clone()), None)
            }
            Destination::Room(server, code) => {
                (server.to_string(), LookUp::start(server), Some(RoomRequest::Enter(*code)))
            }
        };
        Self {
            name,
            look_up: Some(look_up),
            request,
            bound,
            began: None,
            server: Vec::new(),
            second_try_at: None,
        }
    }

    pub(super) fn to_new_room(server: &Address, options: RoomOptions, bound: SocketAddr) -> Self {
        let request = Some(RoomRequest::Open(options));
        Self { request, ..Self::to(&Destination::Host(server.clone()), Some(bound)) }
    }

    pub(super) fn is_looking_up(&self) -> bool {
        matches!(self.look_up, Some(LookUp::Asked(_)))
    }

    /// Gives the addresses to dial once they are known, or why there will be none.
    pub(super) fn poll(
        &mut self,
        now: Duration,
        board: &mut Switchboard,
        config: &EndpointConfig,
        secret: [u8; 16],
    ) -> Option<Result<Vec<SocketAddr>, Ending>> {
        if let Some(look_up) = &self.look_up {
            let is_late = now >= *self.began.get_or_insert(now) + config.timeout;
            let addresses = look_up.poll().or_else(|| is_late.then(Vec::new))?;
            self.look_up = None;
            match (&self.request, addresses.first()) {
                (_, None) => return Some(Err(Ending::unknown_host(&self.name))),
                (None, _) => return Some(Ok(addresses)),
                (Some(request), Some(server)) => {
                    let own = self.own_addresses(*server);
                    board.room = Some(Room::new(config, secret, &addresses, request.clone(), &own));
                    self.server = if self.second_try_at.is_none() { addresses } else { Vec::new() };
                }
            }
        }
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        (0..MAX_DISCARDED).map_while(|_| board.receive(now, &mut buffer)).count();
        board.send_due(now, None);
        match board.room.as_ref()?.status() {
            RoomStatus::Seated(_) => Some(Ok(vec![Room::HOST])),
            RoomStatus::Over(RoomEnd::Denied(Denial::NoSuchRoom)) if !self.server.is_empty() => {
                if now >= *self.second_try_at.get_or_insert(now + SECOND_TRY_AFTER) {
                    self.look_up = Some(LookUp::Known(self.server.clone()));
                }
                None
            }
            RoomStatus::Over(end) => Some(Err(Ending::of_room(end, &self.name, self.code()))),
            RoomStatus::Asking | RoomStatus::Leaving => None,
        }
    }

    fn code(&self) -> Option<RoomCode> {
        match self.request.as_ref()? {
            RoomRequest::Open(options) => options.code,
            RoomRequest::Enter(code) => Some(*code),
        }
    }

    /// Whoever shares a server on this computer is on this computer, and needs no other address.
    fn own_addresses(&self, server: SocketAddr) -> Vec<SocketAddr> {
        let bound = self.bound.filter(|_| !server.ip().is_loopback());
        let invitations = bound.into_iter().flat_map(invitation::invitations);
        invitations.filter(|it| it.reach != Reach::ThisComputer).map(|it| it.address).collect()
    }
}

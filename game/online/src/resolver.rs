//! The steps before a handshake: looking up a name, and getting a seat in a server's room.

use std::net::SocketAddr;
use std::time::Duration;

use hindsight_netcode::{
    Denial, EndpointConfig, MAX_DATAGRAM_BYTES, Room, RoomCode, RoomExitReason, RoomOptions,
    RoomRequest, RoomStatus, Transport,
};

use crate::dns::DnsLookup;
use crate::join_address::remote_addresses;
use crate::{Activity, Address, Destination, DisconnectReason, Socket};

/// A flood of junk cannot hold up one poll for more than this many datagrams.
const MAX_DISCARDED: usize = 256;
/// A room that is not there is asked for once more after this long, as its host may be just starting.
const RETRY_AFTER: Duration = Duration::from_secs(1);

/// The addresses to shake hands with, or why there will be none.
pub(crate) type Resolution = Result<Vec<SocketAddr>, DisconnectReason>;

/// Turns a [`Destination`] into addresses that a handshake can be sent to.
pub(crate) struct Resolver {
    /// The host's address or the server's, for messages.
    name: String,
    /// What to ask the server for, if the way leads through one.
    room_request: Option<RoomRequest>,
    /// Whether to tell the room this socket's own addresses, so that an opponent can try them.
    offers_direct_route: bool,
    state: ResolverState,
}

enum ResolverState {
    LookingUp {
        lookup: DnsLookup,
        /// Set on the first poll.
        deadline: Option<Duration>,
    },
    /// The first request for a seat has been sent to a server with these addresses.
    AskingServer(Vec<SocketAddr>),
    WaitingToRetry {
        server: Vec<SocketAddr>,
        retry_at: Duration,
    },
    AskingAgain,
}

impl Resolver {
    pub(crate) fn for_player(destination: &Destination) -> Self {
        Self { offers_direct_route: true, ..Self::for_spectator(destination) }
    }

    pub(crate) fn for_spectator(destination: &Destination) -> Self {
        let (name, lookup, room_request) = match destination {
            Destination::Host(host) => (host.to_string(), DnsLookup::start(host), None),
            Destination::Nearby(hosts) => {
                (destination.to_string(), DnsLookup::Known(hosts.clone()), None)
            }
            Destination::Room(server, code) => {
                (server.to_string(), DnsLookup::start(server), Some(RoomRequest::Enter(*code)))
            }
        };
        let state = ResolverState::LookingUp { lookup, deadline: None };
        Self { name, room_request, offers_direct_route: false, state }
    }

    pub(crate) fn for_new_room(server: &Address, options: RoomOptions) -> Self {
        let room_request = Some(RoomRequest::Open(options));
        Self { room_request, ..Self::for_player(&Destination::Host(server.clone())) }
    }

    pub(crate) fn activity(&self) -> Activity {
        match self.state {
            ResolverState::LookingUp { lookup: DnsLookup::Pending(_), .. } => Activity::LookingUp,
            _ => Activity::Connecting,
        }
    }

    #[cfg(test)]
    pub(crate) fn replace_lookup(&mut self, lookup: DnsLookup) {
        self.state = ResolverState::LookingUp { lookup, deadline: None };
    }

    /// Does what is due, and gives the result once there is one.
    pub(crate) fn poll(
        &mut self,
        now: Duration,
        socket: &mut Socket,
        config: &EndpointConfig,
    ) -> Option<Resolution> {
        match &mut self.state {
            ResolverState::LookingUp { lookup, deadline } => {
                let deadline = *deadline.get_or_insert(now + config.timeout);
                let addresses = lookup.poll_or_give_up(now >= deadline)?;
                if matches!(lookup, DnsLookup::Pending(_)) {
                    log::info!("{} is at {addresses:?}", self.name);
                }
                if addresses.is_empty() {
                    return Some(Err(DisconnectReason::unknown_host(&self.name)));
                }
                if self.room_request.is_none() {
                    return Some(Ok(addresses));
                }
                self.ask_for_seat(&addresses, socket, config);
                self.state = ResolverState::AskingServer(addresses);
            }
            ResolverState::WaitingToRetry { server, retry_at } if now >= *retry_at => {
                let server = std::mem::take(server);
                self.ask_for_seat(&server, socket, config);
                self.state = ResolverState::AskingAgain;
            }
            _ => {}
        }
        self.poll_room(now, socket)
    }

    fn ask_for_seat(&self, server: &[SocketAddr], socket: &mut Socket, config: &EndpointConfig) {
        let request = self.room_request.clone().expect("only a room has a server to ask");
        let mut own_addresses = Vec::new();
        // Whoever shares a server on this computer is on this computer, and needs no other address.
        if self.offers_direct_route && !server[0].ip().is_loopback() {
            own_addresses.extend(remote_addresses(socket.address));
        }
        let room = Room::new(config, socket.secret, server, request, &own_addresses);
        socket.transport.room = Some(room);
    }

    fn poll_room(&mut self, now: Duration, socket: &mut Socket) -> Option<Resolution> {
        // The transport hands the server's answers to the room. Nothing else is wanted yet.
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        for _ in 0..MAX_DISCARDED {
            let Some((_, from)) = socket.transport.receive(now, &mut buffer) else { break };
            log::debug!("dropped a packet from {from}: this side has no seat in a room yet");
        }
        socket.transport.send_due(now, None);
        let exit = match socket.transport.room.as_ref()?.status() {
            RoomStatus::Seated(_) => return Some(Ok(vec![Room::HOST])),
            RoomStatus::Asking | RoomStatus::Leaving => return None,
            RoomStatus::Over(exit) => exit,
        };
        match (&mut self.state, exit) {
            (ResolverState::AskingServer(server), RoomExitReason::Denied(Denial::NoSuchRoom)) => {
                let server = std::mem::take(server);
                self.state = ResolverState::WaitingToRetry { server, retry_at: now + RETRY_AFTER };
                None
            }
            (ResolverState::WaitingToRetry { .. }, _) => None,
            _ => Some(Err(DisconnectReason::room_exit(exit, &self.name, self.room_code()))),
        }
    }

    fn room_code(&self) -> Option<RoomCode> {
        match self.room_request.as_ref()? {
            RoomRequest::Open(options) => options.code,
            RoomRequest::Enter(code) => Some(*code),
        }
    }
}

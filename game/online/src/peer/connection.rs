//! The link to the opponent, from the name lookup to the goodbye.
//!
//! ```text
//! Resolving ─► Waiting ─► Connected ─► Disconnected ─► Leaving
//!                 ▲                         │
//!                 └──── a host listens again ┘
//! ```
//!
//! A host with no room starts at `Waiting`, and any earlier state can end in one of the last two.

use std::fmt;
use std::time::Duration;

use hindsight_netcode::{Endpoint, EndpointConfig, Refusal, Room, Status};
use hindsight_sim::Side;

use crate::lobby::LobbyState;
use crate::online_match::side_of;
use crate::resolver::Resolver;
use crate::rollback_game::RollbackGame;
use crate::{Destination, DisconnectReason, Socket};

pub(crate) struct Connection {
    pub(crate) socket: Socket,
    pub(crate) endpoint: Endpoint<LobbyState>,
    pub(super) config: EndpointConfig,
    /// What a guest is joining. A peer that began as a host has none.
    pub(super) destination: Option<Destination>,
    pub(crate) state: ConnectionState,
    /// The last refusal that the host has been told of.
    reported_refusal: Option<Refusal>,
    /// How many of the endpoint's handshakes have been acted on.
    handshakes_seen: u32,
}

/// What a completed handshake has brought.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrival {
    NewOpponent,
    /// It has taken the place of a connection that had not ended.
    Replacement,
}

pub(crate) enum ConnectionState {
    /// The host's addresses are not known yet, or the server has not given a seat.
    Resolving(Resolver),
    /// A host is listening, or a guest is shaking hands.
    Waiting,
    Connected,
    /// The opponent is gone, and this host may listen for another.
    Disconnected(Disconnect),
    /// There will be no other opponent, so spectators, the room and the router are told too.
    Leaving(Disconnect),
}

/// The end of a connection. It is known before the goodbye is over.
#[derive(Clone)]
pub(crate) struct Disconnect {
    pub(super) reason: DisconnectReason,
    pub(super) since: Duration,
    had_opponent: bool,
}

impl Connection {
    pub(super) fn new(
        socket: Socket,
        config: EndpointConfig,
        destination: Option<Destination>,
    ) -> Self {
        let (endpoint, state) = match &destination {
            None => (Endpoint::host(config.clone(), socket.secret), ConnectionState::Waiting),
            // This endpoint has nobody to call. It is replaced once the host's addresses are known.
            Some(destination) => (
                Endpoint::join(config.clone(), socket.secret, &[]),
                ConnectionState::Resolving(Resolver::for_player(destination)),
            ),
        };
        Self {
            socket,
            endpoint,
            config,
            destination,
            state,
            reported_refusal: None,
            handshakes_seen: 0,
        }
    }

    fn set_state(&mut self, state: ConnectionState) {
        let address = self.socket.address;
        match &state {
            ConnectionState::Disconnected(Disconnect { reason, .. }) => {
                log::info!("peer {address}: {} -> {state}: {}", self.state, reason.sentence);
            }
            _ => log::info!("peer {address}: {} -> {state}", self.state),
        }
        self.state = state;
    }

    /// Makes a host that has no opponent yet go through `resolver` before it listens.
    pub(super) fn resolve(&mut self, resolver: Resolver) {
        self.set_state(ConnectionState::Resolving(resolver));
    }

    /// Drops the seat and the connection, with one goodbye to each, and goes through `resolver` as a
    /// new host.
    pub(super) fn start_over(&mut self, now: Duration, resolver: Resolver) {
        let transport = &mut self.socket.transport;
        self.endpoint.leave();
        self.endpoint.send::<RollbackGame>(now, transport, None);
        if let Some(room) = &mut transport.room {
            room.leave();
        }
        transport.send_due(now, None);
        transport.room = None;
        // With the same nonces, the server would take the new request for a repeat of the old.
        self.socket.secret = u128::from_le_bytes(self.socket.secret).wrapping_add(1).to_le_bytes();
        self.endpoint = Endpoint::host(self.config.clone(), self.socket.secret);
        self.destination = None;
        self.reported_refusal = None;
        self.handshakes_seen = 0;
        self.resolve(resolver);
    }

    /// Makes a waiting host the guest of the room in which it has been given a seat.
    pub(super) fn become_guest_in_room(&mut self, destination: Destination) {
        self.endpoint = Endpoint::join(self.config.clone(), self.socket.secret, &[Room::HOST]);
        self.destination = Some(destination);
    }

    /// Does what is due while [`ConnectionState::Resolving`], and nothing otherwise.
    pub(super) fn poll_resolver(&mut self, now: Duration) -> Result<(), DisconnectReason> {
        let ConnectionState::Resolving(resolver) = &mut self.state else { return Ok(()) };
        let Some(resolution) = resolver.poll(now, &mut self.socket, &self.config) else {
            return Ok(());
        };
        let host = resolution?;
        if self.destination.is_some() {
            self.endpoint = Endpoint::join(self.config.clone(), self.socket.secret, &host);
        }
        self.set_state(ConnectionState::Waiting);
        Ok(())
    }

    /// Says once that a handshake has been completed.
    pub(super) fn poll_handshake(&mut self) -> Option<Arrival> {
        let handshakes = self.endpoint.connections();
        if std::mem::replace(&mut self.handshakes_seen, handshakes) == handshakes {
            return None;
        }
        match self.state {
            ConnectionState::Waiting => {
                self.set_state(ConnectionState::Connected);
                Some(Arrival::NewOpponent)
            }
            ConnectionState::Connected => Some(Arrival::Replacement),
            _ => None,
        }
    }

    /// Why a listening host has refused a guest, once for each change of reason.
    pub(super) fn poll_refusal(&mut self) -> Option<Refusal> {
        let refusal = self.endpoint.last_refusal();
        let is_new = refusal != self.reported_refusal;
        self.reported_refusal = refusal;
        refusal.filter(|_| is_new && self.endpoint.status() == Status::Listening)
    }

    /// Starts the goodbye to the opponent.
    pub(super) fn disconnect(&mut self, now: Duration, reason: DisconnectReason) {
        assert!(self.disconnect_state().is_none(), "the first reason stands");
        let had_opponent = self.has_met_opponent();
        self.set_state(ConnectionState::Disconnected(Disconnect {
            reason,
            since: now,
            had_opponent,
        }));
        self.endpoint.leave();
    }

    /// Makes a disconnection final.
    pub(super) fn leave(&mut self) {
        if let ConnectionState::Disconnected(disconnect) = &self.state {
            self.set_state(ConnectionState::Leaving(disconnect.clone()));
        }
    }

    pub(super) fn listen_again(&mut self) {
        self.endpoint.listen_again();
        self.set_state(ConnectionState::Waiting);
    }

    /// The side that the handshake gave. After hole punching, either host may have become the guest.
    pub(super) fn side(&self) -> Side {
        side_of(self.endpoint.player())
    }

    pub(super) fn is_resolving(&self) -> bool {
        matches!(self.state, ConnectionState::Resolving(_))
    }

    pub(super) fn is_leaving(&self) -> bool {
        matches!(self.state, ConnectionState::Leaving(_))
    }

    /// Whether the goodbye to the opponent is over, or there is no need for one.
    pub(super) fn is_endpoint_closed(&self) -> bool {
        matches!(self.endpoint.status(), Status::Closed(_))
    }

    /// Whether an opponent has connected since this side last began to wait for one.
    pub(super) fn has_met_opponent(&self) -> bool {
        match &self.state {
            ConnectionState::Resolving(_) | ConnectionState::Waiting => false,
            ConnectionState::Connected => true,
            ConnectionState::Disconnected(ended) | ConnectionState::Leaving(ended) => {
                ended.had_opponent
            }
        }
    }

    pub(super) fn disconnect_state(&self) -> Option<&Disconnect> {
        match &self.state {
            ConnectionState::Disconnected(ended) | ConnectionState::Leaving(ended) => Some(ended),
            _ => None,
        }
    }

    pub(super) fn disconnect_reason_mut(&mut self) -> Option<&mut DisconnectReason> {
        match &mut self.state {
            ConnectionState::Disconnected(ended) | ConnectionState::Leaving(ended) => {
                Some(&mut ended.reason)
            }
            _ => None,
        }
    }
}

impl fmt::Display for ConnectionState {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Resolving(_) => write!(f, "resolving"),
            Self::Waiting => write!(f, "waiting"),
            Self::Connected => write!(f, "connected"),
            Self::Disconnected(_) => write!(f, "disconnected"),
            Self::Leaving(_) => write!(f, "leaving"),
        }
    }
}

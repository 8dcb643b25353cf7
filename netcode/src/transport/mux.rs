//! Multiplexes one socket between the game, a room on a server, STUN and identity queries.

use std::net::SocketAddr;
use std::time::Duration;

use super::{MAX_DATAGRAM_BYTES, MAX_READS, Transport};
use crate::drop_reason::DropReason;
use crate::identity::Identity;
use crate::stun::is_stun;
use crate::wire::kind::IDENTITY;
use crate::{
    Conditions, EndpointConfig, FeedWriter, HostFinder, LinkConditioner, LinkControl, Room,
    StunClient,
};

/// A transport on which each member of a [`Room`] has a virtual address of its own.
///
/// What is sent to such an address takes the best route that works at that moment, direct or through
/// the server, so a connection above it never notices a change of route. Other addresses are
/// passed straight through.
pub struct MuxTransport {
    socket: Box<dyn Transport + Send>,
    /// The room that this side is in, or is asking for.
    pub room: Option<Room>,
    /// The STUN client, if this socket's public address is wanted.
    pub query: Option<StunClient>,
    /// The search for a host among its addresses, if this side is making one.
    pub host_finder: Option<HostFinder>,
    identity: Option<Identity>,
}

impl MuxTransport {
    /// With no room and no STUN client, so it contacts nobody.
    pub fn new(socket: impl Transport + Send + 'static) -> Self {
        let socket = Box::new(socket);
        Self { socket, room: None, query: None, host_finder: None, identity: None }
    }

    /// From now on, tells each [`HostFinder`] that asks whether it is looking for this game.
    pub fn set_game_id(&mut self, config: &EndpointConfig, game_id: u16) {
        self.identity = Some(Identity::new(config, game_id));
    }

    /// Puts a [`LinkConditioner`] around the socket from `now` on, and gives its control. It affects
    /// the room's traffic and STUN's too.
    pub fn add_conditioner(
        &mut self,
        now: Duration,
        seed: u64,
        conditions: Conditions,
    ) -> LinkControl {
        let socket = std::mem::replace(&mut self.socket, Box::new(NoSocket));
        let conditioner = LinkConditioner::new(Boxed(socket), seed, conditions).starting_at(now);
        let control = conditioner.control().clone();
        self.socket = Box::new(conditioner);
        control
    }

    /// Sends what the room and the STUN client need. Call it on every pass, with a player's feed if
    /// the room may have a referee.
    pub fn send_due(&mut self, now: Duration, feed: Option<&FeedWriter>) {
        if let Some(room) = &mut self.room {
            room.send_due(now, &mut *self.socket, feed);
        }
        if let Some(stun) = &mut self.query {
            stun.send(now, &mut *self.socket);
        }
        if let Some(finder) = &mut self.host_finder {
            finder.send(now, &mut *self.socket);
        }
    }

    fn handle_identity(
        &mut self,
        now: Duration,
        from: SocketAddr,
        datagram: &[u8],
    ) -> Result<(), DropReason> {
        if let Some(finder) = &mut self.host_finder {
            return finder.handle(datagram);
        }
        // A guest who came by a direct address would have no seat, and so no referee.
        let is_refereed = self.room.as_ref().is_some_and(Room::has_referee);
        let identity = self.identity.as_ref().filter(|_| !is_refereed);
        let answer = identity.ok_or(DropReason::NotListening)?.answer(datagram)?;
        self.socket.send(now, from, &answer);
        Ok(())
    }

    /// Hands a datagram to its owner. If that is the game, gives the length and the sender that the
    /// game is to see.
    fn demultiplex(
        &mut self,
        now: Duration,
        from: SocketAddr,
        datagram: &mut [u8],
    ) -> Result<Option<(usize, SocketAddr)>, DropReason> {
        if let Some(stun) = &mut self.query
            && is_stun(datagram)
        {
            stun.handle(now, datagram)?;
            return Ok(None);
        }
        // Otherwise a forged sender could pass for a member of the room.
        if Room::seat_at(from).is_some() {
            return Err(DropReason::ReservedAddress);
        }
        if datagram.first() == Some(&IDENTITY) {
            self.handle_identity(now, from, datagram)?;
            return Ok(None);
        }
        match &mut self.room {
            Some(room) => room.handle(now, &mut *self.socket, from, datagram),
            None => Ok(Some((datagram.len(), from))),
        }
    }
}

impl Transport for MuxTransport {
    fn send(&mut self, now: Duration, to: SocketAddr, datagram: &[u8]) {
        match (Room::seat_at(to), &self.room) {
            (None, _) => self.socket.send(now, to, datagram),
            (Some(seat), Some(room)) => room.send_to(now, &mut *self.socket, seat, datagram),
            (Some(_), None) => DropReason::NoRoute.log_outgoing("mux", to),
        }
    }

    fn receive(
        &mut self,
        now: Duration,
        buffer: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Option<(usize, SocketAddr)> {
        for _ in 0..MAX_READS {
            let (length, from) = self.socket.receive(now, buffer)?;
            match self.demultiplex(now, from, &mut buffer[..length]) {
                Ok(Some(for_the_game)) => return Some(for_the_game),
                Ok(None) => {}
                Err(reason) => reason.log("mux", from),
            }
        }
        None
    }

    fn trust(&mut self, now: Duration, peer: SocketAddr) {
        let next_hop = match Room::seat_at(peer) {
            Some(seat) => self.room.as_ref().and_then(|room| room.next_hop(seat)),
            None => Some(peer),
        };
        if let Some(address) = next_hop {
            self.socket.trust(now, address);
        }
    }

    fn last_wait(&self) -> Duration {
        self.socket.last_wait()
    }

    fn poll_timeout(&self) -> Option<Duration> {
        self.socket.poll_timeout()
    }
}

/// A socket of any type, for a conditioner to go around.
struct Boxed(Box<dyn Transport + Send>);

impl Transport for Boxed {
    fn send(&mut self, now: Duration, to: SocketAddr, datagram: &[u8]) {
        self.0.send(now, to, datagram);
    }

    fn receive(
        &mut self,
        now: Duration,
        buffer: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Option<(usize, SocketAddr)> {
        self.0.receive(now, buffer)
    }

    fn trust(&mut self, now: Duration, peer: SocketAddr) {
        self.0.trust(now, peer);
    }

    fn last_wait(&self) -> Duration {
        self.0.last_wait()
    }

    fn poll_timeout(&self) -> Option<Duration> {
        self.0.poll_timeout()
    }
}

/// Holds the socket's place while it is being wrapped.
struct NoSocket;

impl Transport for NoSocket {
    fn send(&mut self, _: Duration, _: SocketAddr, _: &[u8]) {}

    fn receive(
        &mut self,
        _: Duration,
        _: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Option<(usize, SocketAddr)> {
        None
    }
}

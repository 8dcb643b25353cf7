//! One socket, shared by the game, a room on a server, and STUN.

use std::net::SocketAddr;
use std::time::Duration;

use super::{MAX_DATAGRAM_BYTES, MAX_READS, Transport};
use crate::stun::is_stun;
use crate::{FeedWriter, Room, StunClient};

/// A transport on which each member of a [`Room`] has an address of its own.
///
/// What is sent to such an address takes the best route that works at that moment, direct or through
/// the server, so a connection above it never notices a change of route. Other addresses are
/// passed straight through.
pub struct MuxTransport {
    socket: Box<dyn Transport + Send>,
    /// The room that this side is in, or is asking for.
    pub room: Option<Room>,
    /// The question to STUN servers, if one has been asked.
    pub query: Option<StunClient>,
}

impl MuxTransport {
    /// With no room and no query, so it contacts nobody.
    pub fn new(socket: impl Transport + Send + 'static) -> Self {
        Self { socket: Box::new(socket), room: None, query: None }
    }

    /// Sends what the room and the query need. Call it on every pass, with a player's tape if the
    /// room may have a referee.
    pub fn send_due(&mut self, now: Duration, tape: Option<&FeedWriter>) {
        if let Some(room) = &mut self.room {
            room.send_due(now, &mut *self.socket, tape);
        }
        if let Some(query) = &mut self.query {
            query.send(now, &mut *self.socket);
        }
    }
}

impl Transport for MuxTransport {
    fn send(&mut self, now: Duration, to: SocketAddr, datagram: &[u8]) {
        match (Room::seat_at(to), &self.room) {
            (None, _) => self.socket.send(now, to, datagram),
            (Some(seat), Some(room)) => room.forward(now, &mut *self.socket, seat, datagram),
            (Some(_), None) => {}
        }
    }

    fn receive(
        &mut self,
        now: Duration,
        buffer: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Option<(usize, SocketAddr)> {
        for _ in 0..MAX_READS {
            let (length, from) = self.socket.receive(now, buffer)?;
            let datagram = &mut buffer[..length];
            match (&mut self.room, &mut self.query) {
                (_, Some(query)) if is_stun(datagram) => _ = query.handle(now, datagram),
                _ if Room::seat_at(from).is_some() => {}
                (Some(room), _) => {
                    if let Some(for_the_game) = room.handle(now, &mut *self.socket, from, datagram)
                    {
                        return Some(for_the_game);
                    }
                }
                (None, _) => return Some((length, from)),
            }
        }
        None
    }

    fn trust(&mut self, now: Duration, peer: SocketAddr) {
        let next_hop = match Room::seat_at(peer) {
            Some(seat) => self.room.as_ref().and_then(|room| room.next_hop(seat)),
            None => Some(peer),
        };
        next_hop.into_iter().for_each(|address| self.socket.trust(now, address));
    }
}

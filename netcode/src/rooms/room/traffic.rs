//! A client's datagrams in a room: those to and from the server, and the routing of the game's.

use std::net::SocketAddr;
use std::time::Duration;

use super::membership::Membership;
use super::{Room, RoomExitReason, RoomStatus};
use crate::drop_reason::DropReason;
use crate::rooms::message::{JoinRequest, MAX_TITLE_BYTES, Request, Response, truncate};
use crate::rooms::routes::{Path, Prober};
use crate::rooms::trailer::ResponseTrailer;
use crate::rooms::{RoomRequest, Seat, relay_seat};
use crate::wire::Datagram;
use crate::wire::kind::{HANDSHAKE, HEARTBEAT, PROBE, RELAY, REQUEST};
use crate::{FeedWriter, Transport};

impl Room {
    /// Only the opponent can have a direct route.
    fn path_to(&self, seat: Seat) -> Path {
        match self.opponent() {
            Some(opponent) if opponent.seat == seat => {
                opponent.prober.as_ref().map_or(Path::Relay, Prober::path)
            }
            _ => Path::Relay,
        }
    }

    /// The real address to which a datagram for `seat` is sent.
    pub(crate) fn next_hop(&self, seat: Seat) -> Option<SocketAddr> {
        match self.path_to(seat) {
            Path::Direct(address) => Some(address),
            Path::Relay => self.pending.server,
        }
    }

    /// Sends a datagram of the game's to another member.
    pub(crate) fn send_to(
        &self,
        now: Duration,
        socket: &mut dyn Transport,
        seat: Seat,
        datagram: &[u8],
    ) {
        // A host that has crashed and come back is no longer at the end of the direct route.
        let is_handshake = datagram.first() == Some(&HANDSHAKE);
        let path = if is_handshake { Path::Relay } else { self.path_to(seat) };
        send_by_path(now, socket, self.pending.server, seat, path, datagram);
    }

    /// Handles a datagram that is the room's own. For one that is the game's, it takes off what the
    /// relay put on, and gives the length and the sender that the game is to see.
    pub(crate) fn handle(
        &mut self,
        now: Duration,
        socket: &mut dyn Transport,
        from: SocketAddr,
        datagram: &mut [u8],
    ) -> Result<Option<(usize, SocketAddr)>, DropReason> {
        let kind = *datagram.first().ok_or(DropReason::Truncated)?;
        if let Some(seat) = relay_seat(kind) {
            if Some(from) != self.pending.server {
                return Err(DropReason::NotFromServer);
            }
            if datagram.get(1) == Some(&PROBE) {
                self.handle_probe(now, socket, Path::Relay, &datagram[1..])?;
                return Ok(None);
            }
            datagram.copy_within(1.., 0);
            return Ok(Some((datagram.len() - 1, Self::address_of(seat))));
        }
        match kind {
            REQUEST => self.handle_response(from, datagram)?,
            HEARTBEAT => self.handle_heartbeat_reply(now, socket.last_wait(), datagram)?,
            PROBE => self.handle_probe(now, socket, Path::Direct(from), datagram)?,
            _ => return Ok(Some((datagram.len(), self.virtual_sender(from)))),
        }
        Ok(None)
    }

    /// The opponent's direct datagrams seem to come from its seat, as its relayed ones do.
    fn virtual_sender(&self, from: SocketAddr) -> SocketAddr {
        if let Some(opponent) = self.opponent()
            && let Some(prober) = &opponent.prober
            && prober.is_opponent(from)
        {
            Self::address_of(opponent.seat)
        } else {
            from
        }
    }

    fn handle_response(&mut self, from: SocketAddr, datagram: &[u8]) -> Result<(), DropReason> {
        if self.status() != RoomStatus::Asking {
            return Err(DropReason::Unsolicited);
        }
        let (response, trailer) = self.pending.open_response(from, datagram)?;
        let is_misread =
            self.wants_quick_match() && !matches!(trailer, Some(ResponseTrailer::QuickMatch));
        match response {
            // Answering the challenge would open an ordinary room, which nobody would ever enter.
            Response::Challenge(_) if is_misread => {
                self.exit(RoomExitReason::NoQuickMatch, "the server's challenge has no trailer");
            }
            Response::Denied(denial) => {
                self.exit(RoomExitReason::Denied(denial), "the server denied the request");
            }
            Response::Challenge(cookie) => {
                // Only the first restarts the timeout, or a server could keep a client for ever.
                if self.cookie.is_none() {
                    self.pending.restart();
                }
                self.cookie = Some(cookie);
            }
            Response::Seated { ticket, key, has_referee } => {
                self.membership = Some(Membership::new(ticket, key, has_referee));
                self.log_status_change(RoomStatus::Asking, "the server gave a seat");
            }
            Response::Page { .. } => return Err(DropReason::Unsolicited),
        }
        Ok(())
    }

    fn handle_heartbeat_reply(
        &mut self,
        now: Duration,
        waited: Duration,
        datagram: &[u8],
    ) -> Result<(), DropReason> {
        let membership = self.membership.as_mut().ok_or(DropReason::Unsolicited)?;
        if let Some(reason) = membership.handle_reply(now, waited, datagram)? {
            self.exit(reason, "the server says that the seat or the host is gone");
        }
        Ok(())
    }

    fn handle_probe(
        &mut self,
        now: Duration,
        socket: &mut dyn Transport,
        from: Path,
        datagram: &[u8],
    ) -> Result<(), DropReason> {
        let opponent = self.membership.as_mut().and_then(|membership| membership.opponent.as_mut());
        let opponent = opponent.ok_or(DropReason::NotIntroduced)?;
        let prober = opponent.prober.as_mut().ok_or(DropReason::NotIntroduced)?;
        if let Some(pong) = prober.handle(now, from, datagram)? {
            send_by_path(now, socket, self.pending.server, opponent.seat, from, &pong);
        }
        Ok(())
    }

    /// Sends the request for a seat, or once there is one, the heartbeats and the probes.
    pub(crate) fn send_due(
        &mut self,
        now: Duration,
        socket: &mut dyn Transport,
        feed: Option<&FeedWriter>,
    ) {
        if self.exit_reason.is_none() {
            self.send_to_server(now, socket, feed);
        }
        if let Some(membership) = &mut self.membership
            && !membership.is_leaving
            && let Some(opponent) = &mut membership.opponent
            && let Some(prober) = &mut opponent.prober
        {
            // Without a seat there is no relay, but the direct route is still probed.
            let has_seat = self.exit_reason.is_none();
            prober.update(now, |path, ping| {
                if has_seat || matches!(path, Path::Direct(_)) {
                    send_by_path(now, socket, self.pending.server, opponent.seat, path, ping);
                }
            });
        }
    }

    fn send_to_server(
        &mut self,
        now: Duration,
        socket: &mut dyn Transport,
        feed: Option<&FeedWriter>,
    ) {
        let Some(membership) = &mut self.membership else {
            return self.request_seat(now, socket);
        };
        let server = self.pending.server.expect("a seat is given by a server that has answered");
        match membership.check_timeouts(now, self.pending.timeout) {
            Some(reason) => self.exit(reason, "the server did not answer in time"),
            None => membership.send_heartbeat(now, feed, |bytes| socket.send(now, server, bytes)),
        }
    }

    fn request_seat(&mut self, now: Duration, socket: &mut dyn Transport) {
        let join = match &self.request {
            RoomRequest::Enter(code) => JoinRequest::Enter(*code),
            RoomRequest::Open(options) => JoinRequest::Open {
                code: options.code,
                title: options.title.as_deref().map(|title| truncate(title, MAX_TITLE_BYTES)),
                version: self.version,
                is_locked: self.is_locked,
                has_referee: options.referee,
                token: options.rejoin_token,
                quick_match: options.quick_match,
            },
        };
        let request = Request::Seat { cookie: self.cookie, addresses: self.local_addresses, join };
        if self.pending.send(now, socket, &request).is_err() {
            self.exit(RoomExitReason::NoAnswer, "the request timed out");
        }
    }
}

/// Sends a datagram to `seat`. For the relay, a byte that names the seat goes in front.
fn send_by_path(
    now: Duration,
    socket: &mut dyn Transport,
    server: Option<SocketAddr>,
    seat: Seat,
    path: Path,
    datagram: &[u8],
) {
    match (path, server) {
        (Path::Direct(address), _) => socket.send(now, address, datagram),
        (Path::Relay, Some(server)) => {
            let mut relayed = Datagram::from_iter([RELAY | seat]);
            match relayed.try_extend_from_slice(datagram) {
                Ok(()) => socket.send(now, server, &relayed),
                Err(_) => DropReason::TooLong.log_outgoing("room", Room::address_of(seat)),
            }
        }
        (Path::Relay, None) => DropReason::NoRoute.log_outgoing("room", Room::address_of(seat)),
    }
}

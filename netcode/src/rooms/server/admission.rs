//! What a server does for clients that have no seat: it lists its rooms, and gives out seats.
//!
//! Such a client costs no memory until it has sent back a cookie, and gets no response that is
//! longer than its request.

use std::net::SocketAddr;
use std::time::Duration;

use super::quick_match::Pool;
use super::rate_limit::ip_prefix;
use super::room::{Member, ServerRoom};
use super::{Server, ServerEvent, UnseatReason};
use crate::drop_reason::DropReason;
use crate::rooms::message::{
    JoinRequest, LocalAddresses, MAX_TITLE_BYTES, REQUEST_BYTES, Request, RequestHeader, Response,
    Ticket, truncate,
};
use crate::rooms::trailer::ResponseTrailer;
use crate::rooms::{Denial, HOST, Listing, Referee, RoomCode, SEATS, Seat};
use crate::wire::{self, Cookies, Datagram, Key, Nonce, kind::REQUEST};
use crate::{PROTOCOL_VERSION, RejoinToken};

impl<R: Referee> Server<R> {
    pub(super) fn handle_request(
        &mut self,
        now: Duration,
        from: SocketAddr,
        datagram: &[u8],
    ) -> Result<Datagram, DropReason> {
        let RequestHeader { nonce, protocol } =
            wire::open_padded(self.game_key, datagram, REQUEST_BYTES)?;
        let (response, trailer) = if protocol == PROTOCOL_VERSION {
            // What follows the header can be read only now that its version is known.
            let (_, request): (RequestHeader, Request) = wire::peek(datagram)?;
            self.respond(now, from, nonce, request)
        } else {
            (Response::Denied(Denial::Version(PROTOCOL_VERSION)), None)
        };
        if let Response::Denied(denial) = response {
            log::debug!("server denied a request from {from}: {denial:?}");
        }
        let response = wire::seal_with_trailer(REQUEST, Key(nonce), &response, trailer);
        if response.len() > datagram.len() {
            return Err(DropReason::WouldAmplify);
        }
        Ok(response)
    }

    fn respond(
        &mut self,
        now: Duration,
        from: SocketAddr,
        nonce: Nonce,
        request: Request,
    ) -> (Response, Option<ResponseTrailer<'_>>) {
        match request {
            Request::List { after, sent_at } => self.page(after, sent_at),
            Request::Seat { cookie, addresses, join } => {
                let cookies = Cookies::new(self.secret, now, from, &nonce);
                if !cookie.is_some_and(|cookie| cookies.accepts(cookie)) {
                    let is_quick = matches!(join, JoinRequest::Open { quick_match: Some(_), .. });
                    let trailer = is_quick.then_some(ResponseTrailer::QuickMatch);
                    return (Response::Challenge(cookies.current), trailer);
                }
                let response = match self.admit(now, from, nonce, addresses, join) {
                    Ok(ticket) => {
                        let has_referee = self.rooms[&ticket.code].listing.has_referee;
                        Response::Seated { ticket, key: self.key_of(ticket), has_referee }
                    }
                    Err(denial) => Response::Denied(denial),
                };
                (response, None)
            }
        }
    }

    /// Gives a seat to a client that has shown that it receives at `from`.
    fn admit(
        &mut self,
        now: Duration,
        from: SocketAddr,
        nonce: Nonce,
        addresses: LocalAddresses,
        join: JoinRequest,
    ) -> Result<Ticket, Denial> {
        // A request comes again when its response was lost or is slow, and gets the same one.
        if let Some(&(code, seat)) = self.seat_at.get(&from)
            && let Some(member) = self.rooms[&code].member(seat)
            && member.nonce == nonce
        {
            return Ok(Ticket { code, seat, serial: member.serial });
        }
        if !self.request_limiter.allows(now, self.secret, from.ip()) {
            return Err(Denial::TooFast);
        }
        let returning_to = self.room_to_return_to(from, &join);
        if let Some(code) = returning_to {
            self.remove_crashed_host(now, code);
        }
        self.evict(now, from);
        let (code, seat) = match returning_to {
            Some(code) => (code, HOST),
            None => self.find_seat(now, from, join)?,
        };
        let serial = self.next_serial();
        let room = self.rooms.get_mut(&code).expect("the room was just found, or opened");
        room.add_member(seat, Member::new(now, from, nonce, serial, addresses));
        self.seat_at.insert(from, (code, seat));
        log::info!("room {code}, seat {seat}: empty -> taken: a client asked for a seat");
        Ok(Ticket { code, seat, serial })
    }

    /// An empty seat for a newcomer, in a room that is opened for it if need be.
    fn find_seat(
        &mut self,
        now: Duration,
        from: SocketAddr,
        join: JoinRequest,
    ) -> Result<(RoomCode, Seat), Denial> {
        match join {
            JoinRequest::Enter(code) => Ok((code, self.free_a_seat(now, code)?)),
            JoinRequest::Open {
                code,
                title,
                version,
                is_locked,
                has_referee,
                token,
                quick_match,
            } => {
                let pool = quick_match.map(|key| Pool { version, key });
                if let Some(code) = pool.and_then(|pool| self.take_waiting_room(now, pool, token)) {
                    return Ok((code, self.free_a_seat(now, code)?));
                }
                let title = title.filter(|_| pool.is_none());
                let code = code.filter(|_| pool.is_none()).unwrap_or_else(|| self.generate_code());
                let listing = Listing {
                    code,
                    title: truncate(title.unwrap_or_default(), MAX_TITLE_BYTES).to_owned(),
                    version,
                    is_locked,
                    has_referee,
                    is_taken: false,
                    host_ping_ms: None,
                    details: Vec::new(),
                };
                self.open_room(now, from, listing, token, pool)?;
                if title.is_some() {
                    self.public.insert(code);
                }
                Ok((code, HOST))
            }
        }
    }

    /// The room that this client opened before it crashed, if it is asking for the same again.
    fn room_to_return_to(&self, from: SocketAddr, join: &JoinRequest) -> Option<RoomCode> {
        let &JoinRequest::Open {
            code: wanted,
            title,
            has_referee,
            is_locked,
            token,
            quick_match: None,
            ..
        } = join
        else {
            return None;
        };
        let token = token?;
        let (&code, room) = self.rooms.iter().find(|(_, room)| {
            room.has_host() && room.pool.is_none() && room.host_token == Some(token)
        })?;
        let is_same_request = wanted.is_none_or(|wanted| wanted == code)
            && title.is_some() == self.public.contains(&code)
            && has_referee == room.listing.has_referee
            && is_locked == room.listing.is_locked;
        // An address has one seat, so another member's cannot become the host's.
        let is_other_member =
            self.seat_at.get(&from).is_some_and(|&(at, seat)| at == code && seat != HOST);
        (is_same_request && !is_other_member).then_some(code)
    }

    /// Empties the host's seat, and leaves the room open.
    fn remove_crashed_host(&mut self, now: Duration, code: RoomCode) {
        log::info!("room {code}, seat {HOST}: taken -> empty: its host has come back");
        let room = self.rooms.get_mut(&code).expect("the room was just found");
        room.set_opponent(None, &self.referee, &mut self.events);
        if let Some(host) = room.remove_member(now, HOST, &self.referee, &mut self.events) {
            self.seat_at.remove(&host.address);
        }
    }

    /// A room whose host has left may linger, but nobody can enter it.
    fn hosted_room(&self, code: RoomCode) -> Option<&ServerRoom<R>> {
        self.rooms.get(&code).filter(|room| room.has_host())
    }

    fn free_a_seat(&mut self, now: Duration, code: RoomCode) -> Result<Seat, Denial> {
        let room = self.hosted_room(code).ok_or(Denial::NoSuchRoom)?;
        let seat = room.seat_for_newcomer().ok_or(Denial::RoomFull)?;
        self.unseat(now, code, seat, UnseatReason::Replaced);
        Ok(seat)
    }

    fn open_room(
        &mut self,
        now: Duration,
        from: SocketAddr,
        listing: Listing,
        token: Option<RejoinToken>,
        pool: Option<Pool>,
    ) -> Result<(), Denial> {
        let code = listing.code;
        // A host that has come back and wants another kind of room may still have its old code.
        let is_anothers = |room: &ServerRoom<R>| token.is_none() || room.host_token != token;
        if self.hosted_room(code).is_some_and(is_anothers) {
            return Err(Denial::CodeTaken);
        }
        // A room of that code may still be waiting for its last members to go.
        for seat in 0..SEATS as Seat {
            self.unseat(now, code, seat, UnseatReason::CodeReused);
        }
        if self.rooms.len() >= self.limits.rooms {
            return Err(Denial::ServerFull);
        }
        let opened_by = ip_prefix(from.ip());
        let already_open = self.rooms_opened_by.get(&opened_by).copied().unwrap_or(0);
        if already_open >= self.limits.rooms_per_address {
            return Err(Denial::TooManyRooms);
        }
        log::info!("room {code}: none -> open: a host asked for it, titled {:?}", listing.title);
        self.rooms_opened_by.insert(opened_by, already_open + 1);
        let mut room = ServerRoom::new(now, listing, opened_by);
        room.host_token = token;
        room.pool = pool;
        if let Some(pool) = pool {
            self.waiting.insert(pool, code);
        }
        let replaced = self.rooms.insert(code, room);
        debug_assert!(replaced.is_none(), "a room goes with its last member");
        self.events.push(ServerEvent::Opened(code));
        Ok(())
    }

    /// A code that no room has, and that nobody can predict.
    fn generate_code(&mut self) -> RoomCode {
        loop {
            let serial = self.next_serial();
            let code = RoomCode::generate(self.secret.derive(&[b"code", &serial.to_le_bytes()]));
            if !self.rooms.contains_key(&code) {
                return code;
            }
        }
    }

    fn next_serial(&mut self) -> u64 {
        self.last_serial += 1;
        self.last_serial
    }
}

//! What a server does for strangers: lists its rooms, and gives out seats.
//!
//! A stranger costs no memory until it has sent back a cookie, and gets no reply longer than its
//! request.

use std::net::SocketAddr;
use std::ops::Bound;
use std::time::Duration;

use super::allowance::household;
use super::table::{Member, Table};
use super::{RoomCloseReason, Server, ServerEvent};
use crate::PROTOCOL_VERSION;
use crate::rooms::message::{
    Answer, Ask, Greeting, LISTINGS_PER_PAGE, MAX_TITLE_BYTES, OwnAddresses, REQUEST_BYTES, Ticket,
    Wish, clipped,
};
use crate::rooms::{Denial, HOST, Listing, Referee, RoomCode, SEATS, Seat};
use crate::wire::{self, Datagram, Key, Nonce, kind::STRANGER};

impl<R: Referee> Server<R> {
    pub(super) fn answer(
        &mut self,
        now: Duration,
        from: SocketAddr,
        datagram: &[u8],
    ) -> Option<Datagram> {
        let Greeting { nonce, protocol } =
            wire::open(self.game_key, datagram).filter(|_| datagram.len() >= REQUEST_BYTES)?;
        let answer = if protocol == PROTOCOL_VERSION {
            match wire::peek::<(Greeting, Ask)>(datagram)?.1 {
                Ask::List { after } => self.page(after),
                Ask::Seat { cookie, addresses, wish } => {
                    let cookies = wire::cookies(self.secret, now, from, &nonce);
                    if cookie.is_some_and(|cookie| cookies.contains(&cookie)) {
                        self.seat(now, from, nonce, addresses, wish).unwrap_or_else(Answer::Denied)
                    } else {
                        Answer::Challenge(cookies[0])
                    }
                }
            }
        } else {
            Answer::Denied(Denial::Version(PROTOCOL_VERSION))
        };
        Some(wire::seal(STRANGER, Key(nonce), &answer, 0))
            .filter(|reply| reply.len() <= datagram.len())
    }

    fn page(&self, after: Option<RoomCode>) -> Answer {
        let codes =
            self.public.range((after.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded));
        let rooms = codes.take(LISTINGS_PER_PAGE).map(|code| self.rooms[code].listing.clone());
        Answer::Page { after, rooms: rooms.collect() }
    }

    fn seat(
        &mut self,
        now: Duration,
        from: SocketAddr,
        nonce: Nonce,
        addresses: OwnAddresses,
        wish: Wish,
    ) -> Result<Answer, Denial> {
        // The same request again, because the answer was lost or is slow.
        if let Some(&(code, seat)) = self.seat_at.get(&from)
            && let Some(member) = self.rooms[&code].member(seat).filter(|it| it.nonce == nonce)
        {
            return Ok(self.seated(Ticket { code, seat, serial: member.serial }));
        }
        if !self.strangers.may_ask(now, self.secret, from.ip()) {
            return Err(Denial::TooFast);
        }
        self.evict(now, from);
        let (code, seat) = match wish {
            Wish::Enter(code) => (code, self.make_room_in(now, code)?),
            Wish::Open { code, title, version, is_locked, referee: has_referee } => {
                let code = code.unwrap_or_else(|| self.unused_code());
                let (is_public, is_taken) = (title.is_some(), false);
                let title = clipped(title.unwrap_or_default(), MAX_TITLE_BYTES).to_owned();
                let listing = Listing { code, title, version, is_locked, has_referee, is_taken };
                self.open(now, from, listing)?;
                self.public.extend(is_public.then_some(code));
                (code, HOST)
            }
        };
        self.serials += 1;
        let table = self.rooms.get_mut(&code).ok_or(Denial::NoSuchRoom)?;
        table.seats[usize::from(seat)] =
            Some(Member::new(now, from, nonce, self.serials, addresses));
        self.seat_at.insert(from, (code, seat));
        Ok(self.seated(Ticket { code, seat, serial: self.serials }))
    }

    fn seated(&self, ticket: Ticket) -> Answer {
        let has_referee = self.rooms[&ticket.code].listing.has_referee;
        Answer::Seated { ticket, key: self.key_of(ticket), has_referee }
    }

    fn hosted(&self, code: RoomCode) -> Option<&Table<R::Game>> {
        self.rooms.get(&code).filter(|table| table.member(HOST).is_some())
    }

    fn make_room_in(&mut self, now: Duration, code: RoomCode) -> Result<Seat, Denial> {
        let table = self.hosted(code).ok_or(Denial::NoSuchRoom)?;
        let seat = table.seat_for_newcomer().ok_or(Denial::RoomFull)?;
        self.unseat(now, code, seat, RoomCloseReason::HostVanished);
        Ok(seat)
    }

    fn open(&mut self, now: Duration, from: SocketAddr, listing: Listing) -> Result<(), Denial> {
        let (code, opened_by) = (listing.code, household(from.ip()));
        if self.hosted(code).is_some() {
            return Err(Denial::CodeTaken);
        }
        // A room of that code may still be waiting for its last members to go.
        (0..SEATS as Seat)
            .for_each(|seat| _ = self.unseat(now, code, seat, RoomCloseReason::HostLeft));
        if self.rooms.len() >= self.limits.rooms {
            return Err(Denial::ServerFull);
        }
        if self.rooms_opened_by.get(&opened_by).unwrap_or(&0) >= &self.limits.rooms_per_address {
            return Err(Denial::TooManyRooms);
        }
        *self.rooms_opened_by.entry(opened_by).or_default() += 1;
        self.rooms.insert(code, Table::new(now, listing, opened_by));
        self.journal.note(ServerEvent::Opened(code));
        Ok(())
    }

    fn unused_code(&mut self) -> RoomCode {
        loop {
            self.serials += 1;
            let code =
                RoomCode::made_from(self.secret.derive(&[b"code", &self.serials.to_le_bytes()]));
            if !self.rooms.contains_key(&code) {
                return code;
            }
        }
    }
}

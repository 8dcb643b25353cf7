//! The server: datagrams and the time in, datagrams and events out.

mod allowance;
mod door;
mod hearing;
mod table;

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::net::{Ipv6Addr, SocketAddr};
use std::time::Duration;

use self::allowance::Strangers;
use self::table::Table;
use super::message::{News, Ticket, VISIT_BYTES, Visit, member_keys};
use super::{HOST, Referee, RoomCode, Ruling, SEATS, Seat};
use crate::wire::kind::{MEMBER, RELAY, STRANGER};
use crate::wire::{self, Datagram, Key};
use crate::{MAX_DATAGRAM_BYTES, Transport};

const SWEEP_EVERY: Duration = Duration::from_secs(1);
/// After its host has left, a room stays this long, so that the opponent can fetch a last ruling.
const LINGER: Duration = Duration::from_secs(3);
const MAX_EVENTS: usize = 1024;
/// One call of `update` handles no more datagrams than this, so that its caller gets a turn.
const BATCH: usize = 64;

/// How much a server takes on. Start from the default and change fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Rooms in all; 200 by default.
    pub rooms: usize,
    /// Rooms opened from one IPv4 address or IPv6 network; 16 by default.
    pub rooms_per_address: usize,
    /// A room is closed after this long with no opponent in it; an hour by default.
    pub idle: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self { rooms: 200, rooms_per_address: 16, idle: Duration::from_secs(3600) }
    }
}

/// Something that a server's keeper may want to log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ServerEvent {
    /// A room was opened.
    Opened(RoomCode),
    /// A room was closed.
    Closed(RoomCode, RoomCloseReason),
    /// The referee has ruled on a match.
    Ruled {
        /// Where.
        code: RoomCode,
        /// The host's description of the match, which may be any bytes.
        header: Vec<u8>,
        /// What it found.
        ruling: Ruling,
    },
}

/// Why a room was closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomCloseReason {
    /// Its host said goodbye.
    HostLeft,
    /// Its host fell silent.
    HostVanished,
    /// It had no opponent for [`Limits::idle`].
    Idle,
}

/// Events that have not been taken. When it is full, new ones are lost.
#[derive(Default)]
struct Journal(VecDeque<ServerEvent>);

impl Journal {
    fn note(&mut self, event: ServerEvent) {
        if self.0.len() < MAX_EVENTS {
            self.0.push_back(event);
        }
    }
}

/// Keeps rooms, introduces their players, relays between their members, and referees on request.
pub struct Server<R: Referee> {
    game_key: Key,
    secret: Key,
    limits: Limits,
    referee: R,
    rooms: BTreeMap<RoomCode, Table<R::Game>>,
    public: BTreeSet<RoomCode>,
    rooms_opened_by: HashMap<Ipv6Addr, usize>,
    seat_at: HashMap<SocketAddr, (RoomCode, Seat)>,
    strangers: Strangers,
    serials: u64,
    journal: Journal,
    sweep_at: Duration,
}

impl<R: Referee> Server<R> {
    /// A server for the game of this name. `entropy` must be secret and random, except in tests.
    pub fn new(game: &str, entropy: [u8; 16], limits: Limits, referee: R) -> Self {
        Self {
            game_key: wire::public_key(game),
            secret: Key(entropy),
            limits,
            referee,
            rooms: BTreeMap::new(),
            public: BTreeSet::new(),
            rooms_opened_by: HashMap::new(),
            seat_at: HashMap::new(),
            strangers: Strangers::new(),
            serials: 0,
            journal: Journal::default(),
            sweep_at: Duration::ZERO,
        }
    }

    /// Handles a few of the datagrams that are waiting, and closes the rooms whose time is up.
    ///
    /// The time is asked for as each datagram comes, since a server's transport may wait for one.
    pub fn update(
        &mut self,
        clock: impl Fn() -> Duration,
        transport: &mut (impl Transport + ?Sized),
    ) {
        let (mut buffer, mut now) = ([0; MAX_DATAGRAM_BYTES], clock());
        for _ in 0..BATCH {
            let received = transport.receive(now, &mut buffer);
            now = clock();
            let Some((length, from)) = received else { break };
            self.handle(now, transport, from, &mut buffer[..length]);
            if !self.journal.0.is_empty() {
                break;
            }
        }
        if now >= self.sweep_at {
            self.sweep_at = now + SWEEP_EVERY;
            self.sweep(now);
        }
    }

    /// The oldest event that has not been taken.
    pub fn take_event(&mut self) -> Option<ServerEvent> {
        self.journal.0.pop_front()
    }

    /// How many rooms there are.
    pub fn rooms(&self) -> usize {
        self.rooms.len()
    }

    fn handle(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        from: SocketAddr,
        datagram: &mut [u8],
    ) -> Option<()> {
        match *datagram.first()? {
            STRANGER => transport.send(now, from, &self.answer(now, from, datagram)?),
            MEMBER => transport.send(now, from, &self.receive_visit(now, from, datagram)?),
            _ => transport.send(now, self.relay(now, from, datagram)?, datagram),
        }
        Some(())
    }

    /// Swaps the receiver's seat for the sender's, and gives the receiver's address.
    fn relay(
        &mut self,
        now: Duration,
        from: SocketAddr,
        datagram: &mut [u8],
    ) -> Option<SocketAddr> {
        let to = datagram[0].checked_sub(RELAY)?;
        let &(code, seat) = self.seat_at.get(&from)?;
        let table = self.rooms.get_mut(&code)?;
        let address = table.member(to).filter(|_| (seat == HOST) != (to == HOST))?.address;
        datagram[0] = RELAY | seat;
        table.may_send(now, seat, datagram.len()).then_some(address)
    }

    fn key_of(&self, ticket: Ticket) -> [u8; 16] {
        let Ticket { code, seat, serial } = ticket;
        self.secret.derive(&[b"member", code.as_str().as_bytes(), &[seat], &serial.to_le_bytes()]).0
    }

    fn receive_visit(
        &mut self,
        now: Duration,
        from: SocketAddr,
        datagram: &[u8],
    ) -> Option<Datagram> {
        let ticket: Ticket = wire::peek(datagram).filter(|_| datagram.len() >= VISIT_BYTES)?;
        let [visit_key, news_key] = member_keys(self.key_of(ticket));
        let visit: Visit = wire::open(visit_key, datagram)?;
        let news = self.news(now, from, &visit, datagram.len())?;
        Some(wire::seal(MEMBER, news_key, &(visit.sequence, news), 0))
    }

    fn news(
        &mut self,
        now: Duration,
        from: SocketAddr,
        visit: &Visit,
        length: usize,
    ) -> Option<News> {
        let Ticket { code, seat, serial } = visit.ticket;
        let member = self.rooms.get(&code).and_then(|table| table.member(seat));
        let Some(member) = member.filter(|member| member.serial == serial) else {
            return Some(News::Gone);
        };
        let address = Some(member.address).filter(|_| visit.sequence > member.sequence)?;
        if address != from {
            let cookies = wire::cookies(self.secret, now, from, &serial.to_le_bytes());
            if !visit.cookie.is_some_and(|cookie| cookies.contains(&cookie)) {
                return Some(News::Challenge(cookies[0]));
            }
            self.evict(now, from);
            self.seat_at.remove(&address);
            self.seat_at.insert(from, (code, seat));
        }
        let table = self.rooms.get_mut(&code)?;
        let member = table.member_mut(seat)?;
        (member.address, member.sequence) = (from, visit.sequence);
        if visit.is_leaving {
            self.unseat(now, code, seat, RoomCloseReason::HostLeft);
            return Some(News::Gone);
        }
        table
            .may_send(now, seat, length)
            .then(|| table.visit(now, visit, self.secret, &self.referee, &mut self.journal))
    }

    /// An address has one seat, so whoever was at this one before must have gone.
    fn evict(&mut self, now: Duration, address: SocketAddr) {
        if let Some(&(code, seat)) = self.seat_at.get(&address) {
            self.unseat(now, code, seat, RoomCloseReason::HostVanished);
        }
    }

    /// `why` is for the log, if the seat is the host's.
    fn unseat(
        &mut self,
        now: Duration,
        code: RoomCode,
        seat: Seat,
        why: RoomCloseReason,
    ) -> Option<()> {
        let member = self.rooms.get_mut(&code)?.vacate(now, seat, &mut self.journal)?;
        self.seat_at.remove(&member.address);
        if seat == HOST {
            self.public.remove(&code);
            self.journal.note(ServerEvent::Closed(code, why));
        }
        if self.rooms[&code].seats.iter().all(Option::is_none) {
            let opened_by = self.rooms.remove(&code)?.opened_by;
            *self.rooms_opened_by.get_mut(&opened_by)? -= 1;
            if self.rooms_opened_by[&opened_by] == 0 {
                self.rooms_opened_by.remove(&opened_by);
            }
        }
        Some(())
    }

    fn sweep(&mut self, now: Duration) {
        let mut lapsed = Vec::new();
        for (&code, table) in &self.rooms {
            let stays = if table.member(HOST).is_some() { self.limits.idle } else { LINGER };
            let is_idle = now.saturating_sub(table.active_at) >= stays;
            let why = if is_idle { RoomCloseReason::Idle } else { RoomCloseReason::HostVanished };
            let goes =
                |&seat: &Seat| table.member(seat).is_some_and(|it| is_idle || it.has_lapsed(now));
            lapsed.extend((0..SEATS as Seat).filter(goes).map(|seat| (code, seat, why)));
        }
        for (code, seat, why) in lapsed {
            self.unseat(now, code, seat, why);
        }
    }
}

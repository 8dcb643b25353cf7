//! One room as the server keeps it: who sits where, who plays whom, and what the referee has found.

use std::collections::VecDeque;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use super::allowance::{Allowance, Rate, household};
use super::hearing::Hearing;
use super::{Journal, ServerEvent};
use crate::rooms::message::{Introduction, News, OwnAddresses, Visit};
use crate::rooms::{HOST, Listing, Ruling, SEATS, Seat};
use crate::wire::{Key, Nonce};
use crate::{Game, Player, Referee};

/// What each member may send, in bytes. A datagram counts for this many more than it has.
const DATAGRAM_COST: u32 = 100;
const HOST_RATE: Rate = Rate { per_second: 160_000, saved_seconds: 1 };
const OPPONENT_RATE: Rate = Rate { per_second: 40_000, saved_seconds: 1 };
const OTHERS_RATE: Rate = Rate { per_second: 8_000, saved_seconds: 1 };
/// A member is forgotten after this much silence, or this long without the host's acceptance.
const PATIENCE: Duration = Duration::from_secs(30);
const KEPT_RULINGS: usize = 4;

pub(super) struct Member {
    pub(super) address: SocketAddr,
    pub(super) nonce: Nonce,
    pub(super) serial: u64,
    /// Of its newest visit.
    pub(super) sequence: u32,
    own_addresses: OwnAddresses,
    heard_at: Duration,
    wanted_at: Duration,
    allowance: Allowance,
    rulings: VecDeque<(u32, Ruling)>,
}

impl Member {
    pub(super) fn new(
        now: Duration,
        address: SocketAddr,
        nonce: Nonce,
        serial: u64,
        own_addresses: OwnAddresses,
    ) -> Box<Self> {
        Box::new(Self {
            address,
            nonce,
            serial,
            sequence: 0,
            own_addresses,
            heard_at: now,
            wanted_at: now,
            allowance: Allowance::default(),
            rulings: VecDeque::new(),
        })
    }

    pub(super) fn has_lapsed(&self, now: Duration) -> bool {
        now >= self.heard_at.min(self.wanted_at) + PATIENCE
    }
}

pub(super) struct Table<G: Game> {
    pub(super) listing: Listing,
    /// Whose allowance of rooms it counts against.
    pub(super) opened_by: Ipv6Addr,
    pub(super) seats: [Option<Box<Member>>; SEATS],
    /// When it last had two players, or when its host left.
    pub(super) active_at: Duration,
    accepted: u16,
    opponent: Option<Seat>,
    hearing: Option<Box<Hearing<G>>>,
    rulings: u32,
}

impl<G: Game> Table<G> {
    pub(super) fn new(now: Duration, listing: Listing, opened_by: Ipv6Addr) -> Self {
        Self {
            listing,
            opened_by,
            seats: Default::default(),
            active_at: now,
            accepted: 0,
            opponent: None,
            hearing: None,
            rulings: 0,
        }
    }

    pub(super) fn member(&self, seat: Seat) -> Option<&Member> {
        self.seats.get(usize::from(seat))?.as_deref()
    }

    pub(super) fn member_mut(&mut self, seat: Seat) -> Option<&mut Member> {
        self.seats.get_mut(usize::from(seat))?.as_deref_mut()
    }

    /// An empty seat, or else that of whoever has waited longest for the host's acceptance. A seat
    /// that the host still counts on is never given to another, who would inherit its standing.
    pub(super) fn seat_for_newcomer(&self) -> Option<Seat> {
        let unaccepted = (1..SEATS as Seat).filter(|seat| self.accepted & 1 << seat == 0);
        unaccepted
            .min_by_key(|&seat| self.member(seat).map(|member| (member.wanted_at, member.serial)))
    }

    /// Charges a member for a datagram. False if it has sent too much.
    pub(super) fn may_send(&mut self, now: Duration, seat: Seat, length: usize) -> bool {
        let rate = match seat {
            HOST => HOST_RATE,
            _ if Some(seat) == self.opponent => OPPONENT_RATE,
            _ => OTHERS_RATE,
        };
        let cost = length as u32 + DATAGRAM_COST;
        self.member_mut(seat).is_some_and(|member| member.allowance.spend(now, rate, cost))
    }

    pub(super) fn visit(
        &mut self,
        now: Duration,
        visit: &Visit,
        secret: Key,
        referee: &impl Referee<Game = G>,
        journal: &mut Journal,
    ) -> News {
        let seat = visit.ticket.seat;
        if seat == HOST {
            self.follow_host(now, visit, journal);
        }
        let part = match (seat, self.opponent) {
            (HOST, Some(opponent)) => Some((Player::One, opponent)),
            _ if Some(seat) == self.opponent => Some((Player::Two, HOST)),
            _ => None,
        };
        let mut testimony_received = 0;
        if let (Some((player, _)), Some(hearing)) = (part, &mut self.hearing) {
            testimony_received = hearing.hear(player, visit.testimony);
            while let Some(ruling) = self.hearing.as_mut().and_then(|it| it.proceed(now, referee)) {
                self.rule(ruling, journal);
            }
        }
        let introduction = part
            .filter(|_| visit.wants_introduction)
            .and_then(|(_, other)| self.introduce(seat, other, secret));
        let host_has_left = self.member(HOST).is_none();
        let Some(member) = self.member_mut(seat) else { return News::Gone };
        member.heard_at = now;
        member.rulings.retain(|&(index, _)| index >= visit.rulings_heard);
        let ruling = member.rulings.front().cloned();
        News::Here { host_has_left, introduction, testimony_received, ruling }
    }

    fn follow_host(&mut self, now: Duration, visit: &Visit, journal: &mut Journal) {
        let opponent = visit.opponent.filter(|&seat| (1..SEATS).contains(&seat.into()));
        if opponent != self.opponent {
            self.adjourn(journal);
            (self.opponent, self.rulings) = (opponent, 0);
            self.hearing =
                opponent.filter(|_| self.listing.has_referee).map(|_| Box::new(Hearing::new()));
            self.listing.is_taken = opponent.is_some();
            self.member_mut(HOST).into_iter().for_each(|host| host.rulings.clear());
        }
        if opponent.and_then(|seat| self.member(seat)).is_some() {
            self.active_at = now;
        }
        self.accepted = visit.accepted | 1 << HOST;
        for (seat, member) in self.seats.iter_mut().enumerate() {
            if let Some(member) = member.as_mut().filter(|_| self.accepted & 1 << seat != 0) {
                member.wanted_at = now;
            }
        }
    }

    fn introduce(&self, to: Seat, other: Seat, secret: Key) -> Option<Introduction> {
        let (to, other) = (self.member(to)?, self.member(other)?);
        let key = secret.derive(&[b"pair", &to.serial.max(other.serial).to_le_bytes()]).0;
        // A private address means something only to a neighbour behind the same router.
        let are_neighbours = household(to.address.ip()) == household(other.address.ip());
        let is_useful = |address: &SocketAddr| match address.ip() {
            _ if *address == other.address => false,
            ip if ip.is_loopback() || ip.is_multicast() || ip.is_unspecified() => false,
            IpAddr::V4(_) => are_neighbours,
            IpAddr::V6(ip) => {
                are_neighbours || !(ip.is_unique_local() || ip.is_unicast_link_local())
            }
        };
        let addresses = other.own_addresses.map(|address| address.filter(is_useful));
        Some(Introduction { key, seen_at: other.address, addresses })
    }

    /// Empties a seat. A player who goes takes any match under way with them.
    pub(super) fn vacate(
        &mut self,
        now: Duration,
        seat: Seat,
        journal: &mut Journal,
    ) -> Option<Box<Member>> {
        if seat == HOST || Some(seat) == self.opponent {
            self.adjourn(journal);
            self.active_at = now;
        }
        self.seats.get_mut(usize::from(seat))?.take()
    }

    fn adjourn(&mut self, journal: &mut Journal) {
        if let Some(ruling) = self.hearing.as_mut().and_then(|hearing| hearing.adjourn()) {
            self.rule(ruling, journal);
        }
    }

    fn rule(&mut self, ruling: Ruling, journal: &mut Journal) {
        let index = self.rulings;
        self.rulings = index.saturating_add(1);
        for seat in self.opponent.into_iter().chain([HOST]) {
            if let Some(member) = self.member_mut(seat).filter(|it| it.rulings.len() < KEPT_RULINGS)
            {
                member.rulings.push_back((index, ruling.clone()));
            }
        }
        let header =
            self.hearing.as_ref().map(|hearing| hearing.header.clone()).unwrap_or_default();
        journal.note(ServerEvent::Ruled { code: self.listing.code, header, ruling });
    }
}

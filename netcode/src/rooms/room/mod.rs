//! A member's side of a room: getting a seat, keeping it, and reaching the other members.

mod membership;

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use self::membership::Membership;
use super::message::{Answer, Ask, MAX_TITLE_BYTES, OwnAddresses, Wish, clipped};
use super::petition::Petition;
use super::routes::Prober;
use super::{Denial, HOST, RoomCode, RoomRequest, Routes, Ruling, SEATS, Seat};
use crate::wire::kind::{MEMBER, PROBE, RELAY, STRANGER};
use crate::wire::{Cookie, Datagram};
use crate::{EndpointConfig, FeedWriter, Transport};

/// Seats have addresses in 100::/64, which is reserved for traffic that goes nowhere.
const SEAT_PREFIX: u16 = 0x100;

/// Where a [`Room`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomStatus {
    /// The server has not given a seat yet.
    Asking,
    /// This side is in the room with this code.
    Seated(RoomCode),
    /// It is giving up its seat, which takes at most a second.
    Leaving,
    /// It has no seat. A direct route to the opponent goes on working.
    Over(RoomExitReason),
}

/// Why a side has no seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RoomExitReason {
    /// The server never answered.
    NoAnswer,
    /// It said no.
    Denied(Denial),
    /// It stopped answering.
    Lost,
    /// The room was closed: its host left, or it stood idle.
    Closed,
    /// This side left.
    Left,
}

/// A seat in a room on a server, for a host, an opponent or a spectator. It works inside a
/// [`MuxTransport`](crate::MuxTransport).
pub struct Room {
    petition: Petition,
    request: RoomRequest,
    version: u32,
    is_locked: bool,
    addresses: OwnAddresses,
    cookie: Option<Cookie>,
    membership: Option<Membership>,
    end: Option<RoomExitReason>,
}

impl Room {
    /// What a guest or a spectator dials to reach the room's host.
    pub const HOST: SocketAddr = Self::address_of(HOST);

    /// Begins to ask the first address of `server` that answers. Up to three of `own_addresses` are
    /// offered to an opponent. `entropy` must be secret and random, except in tests.
    pub fn new(
        config: &EndpointConfig,
        entropy: [u8; 16],
        server: &[SocketAddr],
        request: RoomRequest,
        own_addresses: &[SocketAddr],
    ) -> Self {
        Self {
            petition: Petition::new(config, entropy, server),
            request,
            version: config.version,
            is_locked: !config.password.is_empty(),
            addresses: std::array::from_fn(|index| own_addresses.get(index).copied()),
            cookie: None,
            membership: None,
            end: None,
        }
    }

    const fn address_of(seat: Seat) -> SocketAddr {
        let ip = Ipv6Addr::new(SEAT_PREFIX, 0, 0, 0, 0, 0, 0, seat as u16);
        SocketAddr::new(IpAddr::V6(ip), 1)
    }

    pub(crate) fn seat_at(address: SocketAddr) -> Option<Seat> {
        let SocketAddr::V6(address) = address else { return None };
        let [SEAT_PREFIX, 0, 0, 0, 0, 0, 0, seat] = address.ip().segments() else { return None };
        (usize::from(seat) < SEATS).then_some(seat as Seat)
    }

    /// Where this side stands.
    pub fn status(&self) -> RoomStatus {
        match (self.end, &self.membership) {
            (Some(end), _) => RoomStatus::Over(end),
            (None, Some(member)) if member.is_leaving => RoomStatus::Leaving,
            (None, Some(member)) => RoomStatus::Seated(member.ticket.code),
            (None, None) => RoomStatus::Asking,
        }
    }

    /// Whether the server referees this room.
    pub fn has_referee(&self) -> bool {
        self.membership.as_ref().is_some_and(|member| member.has_referee)
    }

    /// Whether the server has left this side unanswered for a second or more.
    pub fn is_silent(&self, now: Duration) -> bool {
        self.membership.as_ref().is_some_and(|member| member.silence(now) >= Duration::from_secs(1))
    }

    /// Names the peer that this side's endpoint has just connected to, or says that it has none.
    /// If that is a member, the two are introduced, and the referee hears `tape` from here on.
    pub fn set_opponent(&mut self, peer: Option<SocketAddr>, tape: &FeedWriter) {
        if let Some(member) = &mut self.membership {
            member.set_opponent(peer.and_then(Self::seat_at), tape);
        }
    }

    /// Names a host's spectators. The server soon takes back the seat of anyone who is not named.
    pub fn set_spectators(&mut self, spectators: impl Iterator<Item = SocketAddr>) {
        if let Some(member) = &mut self.membership {
            member.set_spectators(spectators.filter_map(Self::seat_at));
        }
    }

    /// The routes to the opponent, if that is a member.
    pub fn routes(&self) -> Option<Routes> {
        let pairing = self.membership.as_ref()?.pairing.as_ref()?;
        let unmeasured = Routes { is_settled: self.end.is_some(), ..Prober::UNMEASURED };
        Some(pairing.prober.as_ref().map_or(unmeasured, |prober| prober.routes))
    }

    /// The referee's oldest ruling that has not been taken, and which of the matches with this
    /// opponent it is of, from 0.
    pub fn take_ruling(&mut self) -> Option<(u32, Ruling)> {
        self.membership.as_mut()?.pairing.as_mut()?.ruling.take()
    }

    /// Whether a match on `tape` has ended, and the referee's ruling on it may still come.
    pub fn awaits_ruling(&self, tape: &FeedWriter) -> bool {
        self.end.is_none() && self.membership.as_ref().is_some_and(|it| it.awaits_ruling(tape))
    }

    /// Gives up the seat, or stops asking. A host's leaving closes the room.
    pub fn leave(&mut self) {
        match &mut self.membership {
            Some(member) => member.leave(),
            None => _ = self.end.get_or_insert(RoomExitReason::Left),
        }
    }

    /// The keys of this side's visits, the server's news and the opponent's probes, and its ticket.
    #[cfg(any(test, feature = "fuzzing"))]
    pub(crate) fn keys(&self) -> Option<([crate::wire::Key; 3], impl serde::Serialize + use<>)> {
        let member = self.membership.as_ref()?;
        let probes = member.pairing.as_ref()?.prober.as_ref()?.keys[1];
        Some(([member.keys[0], member.keys[1], probes], member.ticket))
    }

    fn prober(&self, seat: Seat) -> Option<&Prober> {
        self.membership.as_ref()?.pairing.as_ref().filter(|it| it.seat == seat)?.prober.as_ref()
    }

    /// Where a datagram for `seat` goes first.
    pub(crate) fn next_hop(&self, seat: Seat) -> Option<SocketAddr> {
        self.prober(seat).and_then(Prober::direct_address).or(self.petition.server)
    }

    pub(crate) fn forward(
        &self,
        now: Duration,
        socket: &mut dyn Transport,
        seat: Seat,
        datagram: &[u8],
    ) {
        let direct = self.prober(seat).and_then(Prober::direct_address);
        send_to_seat(now, socket, self.petition.server, seat, direct, datagram);
    }

    /// Deals with a datagram that is the room's own. Of any other, gives the length and the sender
    /// for the game to see, after taking off what the relay put on.
    pub(crate) fn handle(
        &mut self,
        now: Duration,
        socket: &mut dyn Transport,
        from: SocketAddr,
        datagram: &mut [u8],
    ) -> Option<(usize, SocketAddr)> {
        let (first, server) = (*datagram.first()?, self.petition.server);
        let relayed_from = first.checked_sub(RELAY).filter(|&seat| usize::from(seat) < SEATS);
        match (first, relayed_from) {
            (STRANGER, _) => self.handle_answer(now, from, datagram),
            (MEMBER, _) => self.end = self.end.or(self.membership.as_mut()?.handle(now, datagram)),
            (PROBE, _) => self.handle_probe(now, socket, Some(from), datagram)?,
            (_, Some(_)) if Some(from) != server => {}
            (_, Some(_)) if datagram.get(1) == Some(&PROBE) => {
                self.handle_probe(now, socket, None, &datagram[1..])?
            }
            (_, Some(seat)) => {
                datagram.copy_within(1.., 0);
                return Some((datagram.len() - 1, Self::address_of(seat)));
            }
            (_, None) => {
                let pairing = self.membership.as_ref().and_then(|member| member.pairing.as_ref());
                let sender =
                    pairing.filter(|it| it.prober.as_ref().is_some_and(|it| it.is_opponent(from)));
                return Some((datagram.len(), sender.map_or(from, |it| Self::address_of(it.seat))));
            }
        }
        None
    }

    fn handle_answer(&mut self, now: Duration, from: SocketAddr, datagram: &[u8]) {
        if self.status() != RoomStatus::Asking {
            return;
        }
        match self.petition.read(from, datagram) {
            Some(Answer::Denied(denial)) => self.end = Some(RoomExitReason::Denied(denial)),
            Some(Answer::Challenge(cookie)) => {
                if self.cookie.replace(cookie).is_none() {
                    self.petition.move_on();
                }
            }
            Some(Answer::Seated { ticket, key, has_referee }) => {
                self.membership = Some(Membership::new(now, ticket, key, has_referee))
            }
            Some(Answer::Page { .. }) | None => {}
        }
    }

    fn handle_probe(
        &mut self,
        now: Duration,
        socket: &mut dyn Transport,
        from: Option<SocketAddr>,
        datagram: &[u8],
    ) -> Option<()> {
        let pairing = self.membership.as_mut()?.pairing.as_mut()?;
        let reply = pairing.prober.as_mut()?.handle(now, from, datagram)?;
        send_to_seat(now, socket, self.petition.server, pairing.seat, from, &reply);
        Some(())
    }

    pub(crate) fn send_due(
        &mut self,
        now: Duration,
        socket: &mut dyn Transport,
        tape: Option<&FeedWriter>,
    ) {
        let (Some(member), Some(server)) = (&mut self.membership, self.petition.server) else {
            return self.ask(now, socket);
        };
        if self.end.is_none() {
            self.end = member
                .visit(now, self.petition.patience, tape, |visit| socket.send(now, server, visit));
        }
        if let Some(pairing) = member.pairing.as_mut().filter(|_| !member.is_leaving)
            && let Some(prober) = &mut pairing.prober
        {
            let relay = Some(server).filter(|_| self.end.is_none());
            prober.update(now, |to, ping| send_to_seat(now, socket, relay, pairing.seat, to, ping));
        }
    }

    fn ask(&mut self, now: Duration, socket: &mut dyn Transport) {
        let wish = match &self.request {
            RoomRequest::Enter(code) => Wish::Enter(*code),
            RoomRequest::Open(options) => Wish::Open {
                code: options.code,
                title: options.title.as_deref().map(|title| clipped(title, MAX_TITLE_BYTES)),
                version: self.version,
                is_locked: self.is_locked,
                referee: options.referee,
            },
        };
        let ask = Ask::Seat { cookie: self.cookie, addresses: self.addresses, wish };
        if self.end.is_none() && !self.petition.ask(now, socket, &ask) {
            self.end = Some(RoomExitReason::NoAnswer);
        }
    }
}

/// Sends to `direct`, or with none through the server.
fn send_to_seat(
    now: Duration,
    socket: &mut dyn Transport,
    server: Option<SocketAddr>,
    seat: Seat,
    direct: Option<SocketAddr>,
    datagram: &[u8],
) {
    if let Some(address) = direct {
        return socket.send(now, address, datagram);
    }
    let mut wrapped = Datagram::from_iter([RELAY | seat]);
    if let (Some(server), Ok(())) = (server, wrapped.try_extend_from_slice(datagram)) {
        socket.send(now, server, &wrapped);
    }
}

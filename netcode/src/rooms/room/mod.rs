//! A client's side of a room: its status, and what a game can ask of it.

mod membership;
mod traffic;

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use self::membership::{Membership, Opponent};
use super::message::{LocalAddresses, NumberedRuling};
use super::request::PendingRequest;
use super::routes::Prober;
use super::{Denial, HOST, MAX_DETAILS_BYTES, RoomCode, RoomRequest, Routes, Ruling, SEATS, Seat};
use crate::wire::Cookie;
use crate::{EndpointConfig, FeedWriter};

/// Each seat has a virtual address in 100::/64, which RFC 6666 reserves for traffic that is to be
/// discarded. No real peer can have one.
const SEAT_PREFIX: u16 = 0x100;
/// Only the IP address tells seats apart, so any port would do.
const SEAT_PORT: u16 = 1;
/// After this long with no reply, the server counts as silent.
const SILENCE_THRESHOLD: Duration = Duration::from_secs(1);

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

/// Why a client has no seat in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RoomExitReason {
    /// The server never answered.
    NoAnswer,
    /// The server denied the request.
    Denied(Denial),
    /// The server stopped answering.
    Lost,
    /// The room was closed: its host left, or it stood idle.
    Closed,
    /// This side left.
    Left,
    /// The server is of release 0.1.0, which has no Quick match.
    NoQuickMatch,
}

/// A seat in a room on a server, for a host, an opponent or a spectator.
///
/// It works inside a [`MuxTransport`](crate::MuxTransport). There is an example at
/// [`Server`](crate::Server).
pub struct Room {
    pending: PendingRequest,
    request: RoomRequest,
    version: u32,
    is_locked: bool,
    local_addresses: LocalAddresses,
    /// From the server's challenge, to send with the request.
    cookie: Option<Cookie>,
    /// It is there once a seat has been given. It outlasts the seat, and the direct route with it.
    membership: Option<Membership>,
    exit_reason: Option<RoomExitReason>,
}

impl Room {
    /// The address that a guest or a spectator connects to, to reach the room's host.
    pub const HOST: SocketAddr = Self::address_of(HOST);

    /// Begins to ask the first address of `server` that answers. Up to three of `local_addresses`
    /// are offered to an opponent. `entropy` must be secret and random, except in tests.
    pub fn new(
        config: &EndpointConfig,
        entropy: [u8; 16],
        server: &[SocketAddr],
        request: RoomRequest,
        local_addresses: &[SocketAddr],
    ) -> Self {
        log::info!("room: Asking {server:?}");
        Self {
            pending: PendingRequest::new(config, entropy, server),
            request,
            version: config.version,
            is_locked: !config.password.is_empty(),
            local_addresses: std::array::from_fn(|index| local_addresses.get(index).copied()),
            cookie: None,
            membership: None,
            exit_reason: None,
        }
    }

    /// A seat's virtual address.
    const fn address_of(seat: Seat) -> SocketAddr {
        let ip = Ipv6Addr::new(SEAT_PREFIX, 0, 0, 0, 0, 0, 0, seat as u16);
        SocketAddr::new(IpAddr::V6(ip), SEAT_PORT)
    }

    /// The seat that has this virtual address, if it is one.
    pub(crate) fn seat_at(address: SocketAddr) -> Option<Seat> {
        let SocketAddr::V6(address) = address else { return None };
        let [SEAT_PREFIX, 0, 0, 0, 0, 0, 0, seat] = address.ip().segments() else { return None };
        (usize::from(seat) < SEATS).then_some(seat as Seat)
    }

    /// Where this side stands.
    pub fn status(&self) -> RoomStatus {
        match (self.exit_reason, &self.membership) {
            (Some(reason), _) => RoomStatus::Over(reason),
            (None, Some(membership)) if membership.is_leaving => RoomStatus::Leaving,
            (None, Some(membership)) => RoomStatus::Seated(membership.ticket.code),
            (None, None) => RoomStatus::Asking,
        }
    }

    /// Whether the server referees this room.
    pub fn has_referee(&self) -> bool {
        self.membership.as_ref().is_some_and(|membership| membership.has_referee)
    }

    /// Whether the server has left this side unanswered for a second or more.
    pub fn is_silent(&self, now: Duration) -> bool {
        let Some(membership) = &self.membership else { return false };
        membership.silence(now) >= SILENCE_THRESHOLD
    }

    /// Names the peer that this side's endpoint has just connected to, or says that it has none.
    /// If that is a member, the two are introduced, and the referee is sent `feed` from here on.
    pub fn set_opponent(&mut self, peer: Option<SocketAddr>, feed: &FeedWriter) {
        if let Some(membership) = &mut self.membership {
            membership.has_opponent = peer.is_some();
            membership.set_opponent(peer.and_then(Self::seat_at), feed);
        }
    }

    /// Names a host's spectators. The server soon takes back the seat of anyone who is not named.
    pub fn set_spectators(&mut self, spectators: impl Iterator<Item = SocketAddr>) {
        if let Some(membership) = &mut self.membership {
            membership.set_spectators(spectators.filter_map(Self::seat_at));
        }
    }

    /// Keeps a host's room from closing as idle while it has no opponent, as a party's must.
    pub fn set_in_use(&mut self, is_in_use: bool) {
        if let Some(membership) = &mut self.membership {
            membership.is_in_use = is_in_use;
        }
    }

    /// Names the two of a party whose turn it is. Each is [`Self::HOST`], or one whom
    /// [`Self::set_spectators`] names. The server relays between them, at an opponent's rate, but
    /// neither introduces nor referees them. It heeds only the host.
    pub fn set_pair(&mut self, pair: Option<[SocketAddr; 2]>) {
        if let Some(membership) = &mut self.membership {
            let seats =
                pair.and_then(|[one, two]| Some([Self::seat_at(one)?, Self::seat_at(two)?]));
            membership.set_pair(seats);
        }
    }

    /// Gives a public room's [`Listing::details`](crate::Listing::details), in a form of the game's
    /// own. More than [`MAX_DETAILS_BYTES`] count as none.
    pub fn set_details(&mut self, details: &[u8]) {
        let is_listed =
            matches!(&self.request, RoomRequest::Open(options) if options.title.is_some());
        if let Some(membership) = self.membership.as_mut().filter(|_| is_listed) {
            membership.set_details(if details.len() <= MAX_DETAILS_BYTES { details } else { &[] });
        }
    }

    /// Where the server sees this member. A server of release 0.1.0 does not say.
    pub fn public_address(&self) -> Option<SocketAddr> {
        Some(self.membership.as_ref()?.trailer?.public_address)
    }

    /// Whether the server heeds [`Self::set_pair`], once it has answered a heartbeat.
    pub fn serves_parties(&self) -> Option<bool> {
        let membership = self.membership.as_ref()?;
        membership.was_answered.then_some(membership.trailer.is_some())
    }

    /// Whether this side was given the host's seat.
    pub fn is_host(&self) -> bool {
        self.membership.as_ref().is_some_and(|membership| membership.ticket.seat == HOST)
    }

    /// Whether this host still waits for a Quick match. The server sends a room one guest at most,
    /// so once this is false and nobody connects, the thing to do is to ask again.
    pub fn is_queued(&self) -> bool {
        let Some(membership) = &self.membership else { return false };
        let is_waiting = membership.trailer.is_none_or(|trailer| trailer.is_queued);
        self.wants_quick_match() && self.is_host() && self.exit_reason.is_none() && is_waiting
    }

    fn wants_quick_match(&self) -> bool {
        matches!(&self.request, RoomRequest::Open(options) if options.quick_match.is_some())
    }

    /// Sends the referee what is new in the feed at once, and not with the next heartbeat.
    pub fn send_feed_now(&mut self) {
        if let Some(membership) =
            self.membership.as_mut().filter(|membership| membership.has_referee)
        {
            membership.send_now();
        }
    }

    /// Whether the referee lacks the data of this host's match, and has not been sent it.
    pub fn is_referee_data_wanted(&self) -> bool {
        self.membership.as_ref().is_some_and(|membership| membership.unanswered_request().is_some())
    }

    /// Sends what the referee has asked for, in a form of the game's own, for its
    /// [`Referee::with_data`](crate::Referee::with_data). More than
    /// [`MAX_REFEREE_DATA_BYTES`](crate::MAX_REFEREE_DATA_BYTES) count as none.
    pub fn send_referee_data(&mut self, data: &[u8]) {
        if let Some(membership) = &mut self.membership {
            membership.answer_request(data);
        }
    }

    /// The routes to the opponent, if that is a member.
    pub fn routes(&self) -> Option<Routes> {
        Some(match &self.opponent()?.prober {
            Some(prober) => prober.routes,
            // With no seat there will be no introduction, so there is nothing to wait for.
            None => Routes { is_settled: self.exit_reason.is_some(), ..Prober::UNMEASURED },
        })
    }

    /// The referee's oldest ruling that has not been taken, and which of the matches with this
    /// opponent it is for, from 0.
    pub fn take_ruling(&mut self) -> Option<(u32, Ruling)> {
        let opponent = self.membership.as_mut()?.opponent.as_mut()?;
        let NumberedRuling { index, ruling } = opponent.ruling.take()?;
        Some((index, ruling))
    }

    /// Whether a match in `feed` has ended, and the referee's ruling on it may still come.
    pub fn awaits_ruling(&self, feed: &FeedWriter) -> bool {
        let Some(membership) = &self.membership else { return false };
        self.exit_reason.is_none() && membership.awaits_ruling(feed)
    }

    /// Gives up the seat, or stops asking. A host's leaving closes the room.
    pub fn leave(&mut self) {
        const WHY: &str = "this side is leaving";
        let old = self.status();
        if let Some(membership) = &mut self.membership {
            membership.leave();
            self.log_status_change(old, WHY);
        } else {
            self.exit(RoomExitReason::Left, WHY);
        }
    }

    /// Ends the membership or the request. Only the first reason is kept.
    fn exit(&mut self, reason: RoomExitReason, why: &str) {
        let old = self.status();
        self.exit_reason.get_or_insert(reason);
        self.log_status_change(old, why);
    }

    fn log_status_change(&self, old: RoomStatus, why: &str) {
        let new = self.status();
        if new != old {
            log::info!("room: {old:?} -> {new:?}: {why}");
        }
    }

    fn opponent(&self) -> Option<&Opponent> {
        self.membership.as_ref()?.opponent.as_ref()
    }

    /// What a fuzzer needs to forge datagrams to and from this member, once it is introduced.
    #[cfg(any(test, feature = "fuzzing"))]
    pub(crate) fn credentials(&self) -> Option<crate::fuzzing::Credentials> {
        let membership = self.membership.as_ref()?;
        Some(crate::fuzzing::Credentials {
            encoded_ticket: crate::fuzzing::encoded(&membership.ticket),
            heartbeat_key: membership.keys.heartbeat,
            reply_key: membership.keys.reply,
            probe_key: self.opponent()?.prober.as_ref()?.receive_key,
        })
    }
}

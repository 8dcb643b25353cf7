//! One room as the server keeps it: who has which seat, who plays whom, and the referee's rulings.

use std::collections::VecDeque;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use super::events::{EventQueue, ServerEvent};
use super::quick_match::Pool;
use super::rate_limit::{PLAYER_RATE, Rate, TokenBucket, ip_prefix};
use super::verifier::Verifier;
use crate::drop_reason::DropReason;
use crate::feed::Chunk;
use crate::rooms::message::{
    Heartbeat, HeartbeatReply, Introduction, LocalAddresses, NumberedRuling, SeatSet,
};
use crate::rooms::referee_data::RoomData;
use crate::rooms::trailer::{HeartbeatTrailer, MAX_DETAILS_BYTES};
use crate::rooms::{HOST, Listing, Ruling, SEATS, Seat};
use crate::wire::{Key, Nonce};
use crate::{Player, Referee, RejoinToken};

// What each member may send, in bytes. A host sends a match and its spectators' feeds, an opponent
// or one of a party's pair sends a match, and the others send handshakes, chat and acknowledgements.
const HOST_RATE: Rate = Rate { per_second: 160_000, burst_seconds: 1 };
const OTHERS_RATE: Rate = Rate { per_second: 8_000, burst_seconds: 1 };
/// A member is forgotten after this much silence, or this long without the host's acceptance.
const MEMBER_TIMEOUT: Duration = Duration::from_secs(30);
/// A member that leaves this many rulings unacknowledged misses the next.
const MAX_QUEUED_RULINGS: usize = 4;

pub(super) struct Member {
    pub(super) address: SocketAddr,
    /// From its request for the seat.
    pub(super) nonce: Nonce,
    pub(super) serial: u64,
    /// The sequence number of its newest heartbeat.
    pub(super) sequence: u32,
    local_addresses: LocalAddresses,
    heartbeat_at: Duration,
    /// When the host last named it as accepted, or else when it came.
    accepted_at: Duration,
    bandwidth: TokenBucket,
    /// Those that it has not acknowledged.
    rulings: VecDeque<NumberedRuling>,
}

impl Member {
    pub(super) fn new(
        now: Duration,
        address: SocketAddr,
        nonce: Nonce,
        serial: u64,
        local_addresses: LocalAddresses,
    ) -> Self {
        Self {
            address,
            nonce,
            serial,
            sequence: 0,
            local_addresses,
            heartbeat_at: now,
            accepted_at: now,
            bandwidth: TokenBucket::default(),
            rulings: VecDeque::new(),
        }
    }

    pub(super) fn silence(&self, now: Duration) -> Duration {
        now.saturating_sub(self.heartbeat_at)
    }

    pub(super) fn has_timed_out(&self, now: Duration) -> bool {
        now >= self.heartbeat_at.min(self.accepted_at) + MEMBER_TIMEOUT
    }
}

pub(super) struct ServerRoom<R: Referee> {
    pub(super) listing: Listing,
    /// The IP prefix whose limit of rooms it counts against.
    pub(super) opened_by: Ipv6Addr,
    /// Whoever shows this is the host, come back after a crash.
    pub(super) host_token: Option<RejoinToken>,
    /// Who may be sent to it, if it was opened for a Quick match.
    pub(super) pool: Option<Pool>,
    /// When it last had two players or a party, or when its host left.
    pub(super) active_at: Duration,
    /// Most seats are empty, so members are boxed.
    seats: [Option<Box<Member>>; SEATS],
    accepted: SeatSet,
    opponent: Option<Seat>,
    /// The two of a party whose turn it is. Both are accepted.
    pair: Option<[Seat; 2]>,
    /// Whether each of the present pair has asked to be introduced. Until then, a guest whose host has
    /// crashed and come back may still be sending the feed of its old connection.
    has_new_connection: [bool; 2],
    /// It is there while the room has a referee and an opponent.
    verifier: Option<Box<Verifier<R::Game>>>,
    pub(super) referee_data: RoomData<R>,
    /// How many rulings the present pair have had.
    ruling_count: u32,
}

impl<R: Referee> ServerRoom<R> {
    pub(super) fn new(now: Duration, listing: Listing, opened_by: Ipv6Addr) -> Self {
        Self {
            listing,
            opened_by,
            host_token: None,
            pool: None,
            active_at: now,
            seats: Default::default(),
            accepted: SeatSet::default(),
            opponent: None,
            pair: None,
            has_new_connection: [false; 2],
            verifier: None,
            referee_data: RoomData::new(),
            ruling_count: 0,
        }
    }

    pub(super) fn member(&self, seat: Seat) -> Option<&Member> {
        self.seats.get(usize::from(seat))?.as_deref()
    }

    pub(super) fn member_mut(&mut self, seat: Seat) -> Option<&mut Member> {
        self.seats.get_mut(usize::from(seat))?.as_deref_mut()
    }

    pub(super) fn has_host(&self) -> bool {
        self.member(HOST).is_some()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.seats.iter().all(Option::is_none)
    }

    /// An empty seat, or else that of whoever has waited longest for the host's acceptance. A seat
    /// that the host has accepted is never given to another, who would be accepted along with it.
    pub(super) fn seat_for_newcomer(&self) -> Option<Seat> {
        let unaccepted = (HOST + 1..SEATS as Seat).filter(|&seat| !self.accepted.contains(seat));
        // An empty seat's key is `None`, which comes first.
        unaccepted
            .min_by_key(|&seat| self.member(seat).map(|member| (member.accepted_at, member.serial)))
    }

    pub(super) fn add_member(&mut self, seat: Seat, member: Member) {
        let place = &mut self.seats[usize::from(seat)];
        debug_assert!(place.is_none(), "a seat is emptied before it is given again");
        *place = Some(Box::new(member));
    }

    /// Empties a seat. If it was a player's, any match under way is ruled on as it stands.
    pub(super) fn remove_member(
        &mut self,
        now: Duration,
        seat: Seat,
        referee: &R,
        events: &mut EventQueue,
    ) -> Option<Box<Member>> {
        if seat == HOST || Some(seat) == self.opponent {
            self.abort_match(referee, events);
            self.active_at = now;
        }
        self.seats[usize::from(seat)].take()
    }

    pub(super) fn relays_between(&self, sender: Seat, receiver: Seat) -> bool {
        let is_with_host = sender == HOST || receiver == HOST;
        sender != receiver && (is_with_host || self.is_paired(sender) && self.is_paired(receiver))
    }

    fn is_paired(&self, seat: Seat) -> bool {
        self.pair.is_some_and(|pair| pair.contains(&seat))
    }

    /// Counts a datagram against its sender's rate limit.
    pub(super) fn charge(
        &mut self,
        now: Duration,
        seat: Seat,
        length: usize,
    ) -> Result<(), DropReason> {
        let rate = if seat == HOST {
            HOST_RATE
        } else if Some(seat) == self.opponent || self.is_paired(seat) {
            PLAYER_RATE
        } else {
            OTHERS_RATE
        };
        let member = self.member_mut(seat).ok_or(DropReason::NotAMember)?;
        if !member.bandwidth.try_take_datagram(now, rate, length) {
            return Err(DropReason::RateLimited);
        }
        Ok(())
    }

    /// Acts on the heartbeat of a member whose ticket and address have been checked.
    pub(super) fn handle_heartbeat(
        &mut self,
        now: Duration,
        heartbeat: &Heartbeat,
        secret: Key,
        referee: &R,
        events: &mut EventQueue,
    ) -> HeartbeatReply {
        let seat = heartbeat.ticket.seat;
        let mut feed_received = 0;
        let mut introduction = None;
        if let Some((player, other_seat)) = self.player_in(seat) {
            if heartbeat.wants_introduction {
                self.has_new_connection[player.index()] = true;
                introduction = self.introduce(seat, other_seat, secret);
            }
            if self.has_new_connection[player.index()] {
                feed_received = self.verify(now, player, heartbeat.referee_feed, referee, events);
            }
        }
        let host_has_left = !self.has_host();
        let Some(member) = self.member_mut(seat) else { return HeartbeatReply::NotSeated };
        member.heartbeat_at = now;
        member.rulings.retain(|ruling| ruling.index >= heartbeat.rulings_received);
        // One that has not been introduced has a new connection, and counts its rulings from 0 again.
        let ruling = member.rulings.front().filter(|_| !heartbeat.wants_introduction).cloned();
        HeartbeatReply::Seated { host_has_left, introduction, feed_received, ruling }
    }

    /// Which player has `seat`, if either does, and the other player's seat.
    fn player_in(&self, seat: Seat) -> Option<(Player, Seat)> {
        let opponent = self.opponent?;
        if seat == HOST {
            Some((Player::One, opponent))
        } else if seat == opponent {
            Some((Player::Two, HOST))
        } else {
            None
        }
    }

    /// The host alone says who is accepted, and who its opponent is.
    pub(super) fn apply_host_choices(
        &mut self,
        now: Duration,
        heartbeat: &Heartbeat,
        referee: &R,
        events: &mut EventQueue,
    ) {
        let opponent = heartbeat.opponent.filter(|&seat| seat != HOST && usize::from(seat) < SEATS);
        if opponent != self.opponent {
            self.set_opponent(opponent, referee, events);
        }
        if opponent.is_some_and(|seat| self.member(seat).is_some()) {
            self.active_at = now;
        }
        self.accepted = heartbeat.accepted.with(HOST);
        for seat in 0..SEATS as Seat {
            if self.accepted.contains(seat)
                && let Some(member) = self.member_mut(seat)
            {
                member.accepted_at = now;
            }
        }
    }

    /// Takes the host's word on its party and its listing, after [`Self::apply_host_choices`].
    pub(super) fn apply_host_trailer(&mut self, now: Duration, trailer: &HeartbeatTrailer) {
        let is_accepted = |seat: Seat| usize::from(seat) < SEATS && self.accepted.contains(seat);
        let pair =
            trailer.pair.filter(|&[one, two]| one != two && is_accepted(one) && is_accepted(two));
        if pair != self.pair {
            log::info!(
                "room {}: pair {:?} -> {pair:?}: the host said so",
                self.listing.code,
                self.pair
            );
            self.pair = pair;
        }
        if trailer.is_in_use || pair.is_some() {
            self.active_at = now;
        }
        self.listing.is_taken = self.opponent.is_some() || trailer.has_opponent;
        self.listing.host_ping_ms = trailer.listing.host_ping_ms;
        self.listing.details.clear();
        if trailer.listing.details.len() <= MAX_DETAILS_BYTES {
            self.listing.details.extend_from_slice(trailer.listing.details);
        }
    }

    pub(super) fn set_opponent(
        &mut self,
        opponent: Option<Seat>,
        referee: &R,
        events: &mut EventQueue,
    ) {
        let (code, old) = (self.listing.code, self.opponent);
        log::info!(
            "room {code}: opponent's seat {old:?} -> {opponent:?}: the host's connection changed"
        );
        self.abort_match(referee, events);
        self.opponent = opponent;
        self.has_new_connection = [false; 2];
        self.listing.is_taken = opponent.is_some();
        let needs_verifier = opponent.is_some() && self.listing.has_referee;
        self.verifier = needs_verifier.then(|| Box::new(Verifier::new()));
        self.referee_data.forget();
        self.ruling_count = 0;
        // Rulings are numbered afresh, and the opponent too may have some from before the host crashed.
        for seat in [Some(HOST), opponent].into_iter().flatten() {
            if let Some(member) = self.member_mut(seat) {
                member.rulings.clear();
            }
        }
    }

    /// Gives the verifier a chunk of a player's feed, and returns how much of that feed it has.
    fn verify(
        &mut self,
        now: Duration,
        player: Player,
        chunk: Chunk,
        referee: &R,
        events: &mut EventQueue,
    ) -> u64 {
        let Some(verifier) = &mut self.verifier else { return 0 };
        let reader = verifier.reader_mut(player);
        if let Err(reason) = reader.accept(chunk) {
            reason.log("referee", format_args!("player {player:?} in room {}", self.listing.code));
        }
        let received = reader.received();
        while let Some(ruling) = self.next_ruling(now, referee) {
            self.publish_ruling(ruling, events);
        }
        received
    }

    /// Runs the verifier, unless its next match has to wait for data from the host.
    fn next_ruling(&mut self, now: Duration, usual: &R) -> Option<Ruling> {
        let verifier = self.verifier.as_mut()?;
        let referee = match verifier.next_header() {
            Some(header) => self.referee_data.referee_for(now, header, usual)?,
            None => usual,
        };
        let ruling = verifier.next_ruling(now, referee);
        if ruling.is_some() || verifier.next_header().is_none() {
            self.referee_data.end_wait();
        }
        ruling
    }

    /// What the member in `seat` is told about the one in `other_seat`.
    fn introduce(&self, seat: Seat, other_seat: Seat, secret: Key) -> Option<Introduction> {
        let (member, other) = (self.member(seat)?, self.member(other_seat)?);
        // Both get the same key, and a new opponent has a new serial.
        let key = secret.derive(&[b"pair", &member.serial.max(other.serial).to_le_bytes()]).0;
        let share_a_network = ip_prefix(member.address.ip()) == ip_prefix(other.address.ip());
        let is_worth_probing = |address: &SocketAddr| {
            *address != other.address && may_be_reachable(address.ip(), share_a_network)
        };
        let local_addresses = other.local_addresses.map(|address| address.filter(is_worth_probing));
        Some(Introduction { key, public_address: other.address, local_addresses })
    }

    fn abort_match(&mut self, referee: &R, events: &mut EventQueue) {
        if let Some(verifier) = &mut self.verifier
            && let Some(ruling) = verifier.abort(referee)
        {
            self.publish_ruling(ruling, events);
        }
    }

    /// Queues a ruling for both players and for the server's operator.
    fn publish_ruling(&mut self, ruling: Ruling, events: &mut EventQueue) {
        let (code, index) = (self.listing.code, self.ruling_count);
        log::info!("room {code}: match {}: {}", u64::from(index) + 1, ruling.summary());
        self.ruling_count = index.saturating_add(1);
        for seat in [self.opponent, Some(HOST)].into_iter().flatten() {
            if let Some(member) = self.member_mut(seat)
                && member.rulings.len() < MAX_QUEUED_RULINGS
            {
                member.rulings.push_back(NumberedRuling { index, ruling: ruling.clone() });
            }
        }
        let header = self.verifier.as_ref().map(|verifier| verifier.header.clone());
        events.push(ServerEvent::Ruled { code, header: header.unwrap_or_default(), ruling });
    }
}

/// Whether one player could reach a local address of the other's. A private address means something
/// only on the same network, and a public IPv4 one would be the address that the server sees.
fn may_be_reachable(ip: IpAddr, share_a_network: bool) -> bool {
    if ip.is_loopback() || ip.is_multicast() || ip.is_unspecified() {
        return false;
    }
    match ip {
        IpAddr::V4(_) => share_a_network,
        IpAddr::V6(ip) => share_a_network || !(ip.is_unique_local() || ip.is_unicast_link_local()),
    }
}

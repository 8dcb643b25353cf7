//! The room server: datagrams and the time go in, and datagrams and events come out.
//!
//! Members are logged by room and seat. Only the debug level, for dropped packets, has addresses.

mod admission;
mod events;
mod list;
mod quick_match;
mod rate_limit;
mod room;
mod verifier;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::net::{Ipv6Addr, SocketAddr};
use std::time::Duration;

use self::events::EventQueue;
pub use self::events::{RoomCloseReason, ServerEvent};
use self::quick_match::Pool;
use self::rate_limit::RequestLimiter;
pub(crate) use self::rate_limit::{PLAYER_RATE, STREAM_RATE, TokenBucket};
use self::room::ServerRoom;
pub use self::verifier::Verifier;
use super::message::{HEARTBEAT_BYTES, Heartbeat, HeartbeatReply, MemberKeys, Ticket};
use super::referee_data::{DataChunk, DataRequest};
use super::trailer::{HeartbeatTrailer, ReplyTrailer};
use super::{HOST, Referee, RoomCode, SEATS, Seat, relay_seat};
use crate::drop_reason::DropReason;
use crate::wire::kind::{HEARTBEAT, RELAY, REQUEST};
use crate::wire::{self, Cookies, Datagram, Key};
use crate::{MAX_DATAGRAM_BYTES, Transport};

/// How often rooms and members are checked for timeouts.
const SWEEP_INTERVAL: Duration = Duration::from_secs(1);
/// After its host has left, a room stays this long, so that the opponent can fetch a last ruling.
const LINGER: Duration = Duration::from_secs(3);
/// One call of `update` handles no more datagrams than this, so that its caller gets a turn.
const MAX_DATAGRAMS_PER_UPDATE: usize = 64;

/// How much a server takes on. Start from the default and change fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Rooms in all; 200 by default.
    pub rooms: usize,
    /// Rooms opened from one IPv4 address or IPv6 network; 16 by default.
    pub rooms_per_address: usize,
    /// A room is closed after this long with no opponent or party in it; an hour by default.
    pub idle: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self { rooms: 200, rooms_per_address: 16, idle: Duration::from_secs(3600) }
    }
}

/// Why a member loses its seat.
#[derive(Clone, Copy, Debug)]
enum UnseatReason {
    Left,
    /// It fell silent, or the host did not accept it.
    TimedOut,
    /// Another member now has its address, or a newcomer its seat.
    Replaced,
    /// The room has had no opponent, or no host, for too long.
    RoomIdle,
    /// The host has left, and another is opening a room with the same code.
    CodeReused,
}

impl UnseatReason {
    /// Why the room closes, if the member is its host.
    fn for_room(self) -> RoomCloseReason {
        match self {
            Self::Left | Self::CodeReused => RoomCloseReason::HostLeft,
            Self::TimedOut | Self::Replaced => RoomCloseReason::HostVanished,
            Self::RoomIdle => RoomCloseReason::Idle,
        }
    }
}

/// Keeps rooms, introduces their players, relays between their members, and referees on request.
///
/// ```
/// use std::time::Duration;
/// use hindsight_netcode::*;
/// # struct MyGame;
/// # impl Game for MyGame {
/// #     type State = ();
/// #     type Input = u8;
/// #     fn advance(&mut self, _: Frame, _: &mut (), _: [u8; 2]) {}
/// #     fn checksum(&self, _: &()) -> u64 { 0 }
/// # }
/// # struct MyReferee;
/// # impl Referee for MyReferee {
/// #     type Game = MyGame;
/// #     fn begin(&self, _: [&[u8]; 2]) -> Result<(MyGame, ()), String> { Ok((MyGame, ())) }
/// #     fn winner(&self, _: &()) -> Option<Player> { None }
/// # }
///
/// let network = SimulatedNetwork::new(1, Conditions::new(40.0, 0.0, 0.0));
/// let mut socket = network.socket();
/// let mut server = Server::new("my game", [1; 16], Limits::default(), MyReferee);
///
/// // One player opens a room, and the other enters it by its code and connects to its host.
/// let config = EndpointConfig::new("my game", 1);
/// let code: RoomCode = "DOJO".parse()?;
/// let mut options = RoomOptions::default();
/// options.code = Some(code);
/// let transport_for = |request, entropy| {
///     let mut transport = MuxTransport::new(network.socket());
///     transport.room = Some(Room::new(&config, entropy, &[socket.address()], request, &[]));
///     transport
/// };
/// let host = Endpoint::<()>::host(config.clone(), [2; 16]);
/// let guest = Endpoint::<()>::join(config.clone(), [3; 16], &[Room::HOST]);
/// let mut players = [
///     (host, transport_for(RoomRequest::Open(options), [4; 16])),
///     (guest, transport_for(RoomRequest::Enter(code), [5; 16])),
/// ];
///
/// for now in (0..1000).map(Duration::from_millis) {
///     network.set_time(now);
///     server.update(|| now, &mut socket);
///     for (endpoint, transport) in &mut players {
///         endpoint.receive::<MyGame>(now, transport, None);
///         endpoint.send::<MyGame>(now, transport, None);
///         transport.send_due(now, None);
///     }
/// }
/// // They are connected through the relay. `Room::set_opponent` would now seek a direct route.
/// assert!(players.iter().all(|(endpoint, _)| endpoint.status() == Status::Connected));
/// assert_eq!(server.take_event(), Some(ServerEvent::Opened(code)));
/// # Ok::<(), ParseRoomCodeError>(())
/// ```
pub struct Server<R: Referee> {
    game_key: Key,
    secret: Key,
    limits: Limits,
    referee: R,
    /// Every room has at least one member.
    rooms: BTreeMap<RoomCode, ServerRoom<R>>,
    /// The rooms that are listed. Each has its host.
    public: BTreeSet<RoomCode>,
    /// The room that waits for a Quick match, in each pool that has one. Each has its host.
    waiting: HashMap<Pool, RoomCode>,
    /// How many rooms each IP prefix has open. No count is zero.
    rooms_opened_by: HashMap<Ipv6Addr, usize>,
    /// Every member, by its address.
    seat_at: HashMap<SocketAddr, (RoomCode, Seat)>,
    request_limiter: RequestLimiter,
    /// Each member and each generated code takes the next number.
    last_serial: u64,
    events: EventQueue,
    sweep_at: Duration,
}

impl<R: Referee> Server<R> {
    /// A server for the game of this name. `entropy` must be secret and random, except in tests.
    pub fn new(game: &str, entropy: [u8; 16], limits: Limits, referee: R) -> Self {
        Self {
            game_key: wire::game_key(game),
            secret: Key(entropy),
            limits,
            referee,
            rooms: BTreeMap::new(),
            public: BTreeSet::new(),
            waiting: HashMap::new(),
            rooms_opened_by: HashMap::new(),
            seat_at: HashMap::new(),
            request_limiter: RequestLimiter::new(),
            last_serial: 0,
            events: EventQueue::default(),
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
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        let mut now = clock();
        for _ in 0..MAX_DATAGRAMS_PER_UPDATE {
            let received = transport.receive(now, &mut buffer);
            now = clock();
            let Some((length, from)) = received else { break };
            if let Err(reason) = self.handle(now, transport, from, &mut buffer[..length]) {
                reason.log("server", from);
            }
            // The caller gets an event at once, and not after a wait for more datagrams.
            if !self.events.is_empty() {
                break;
            }
        }
        if now >= self.sweep_at {
            self.sweep_at = now + SWEEP_INTERVAL;
            self.sweep(now);
        }
    }

    /// The oldest event that has not been taken.
    pub fn take_event(&mut self) -> Option<ServerEvent> {
        self.events.pop()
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
    ) -> Result<(), DropReason> {
        match *datagram.first().ok_or(DropReason::Truncated)? {
            REQUEST => transport.send(now, from, &self.handle_request(now, from, datagram)?),
            HEARTBEAT => transport.send(now, from, &self.handle_heartbeat(now, from, datagram)?),
            _ => transport.send(now, self.relay(now, from, datagram)?, datagram),
        }
        Ok(())
    }

    /// Swaps the receiver's seat for the sender's in a datagram, and gives the receiver's address.
    fn relay(
        &mut self,
        now: Duration,
        from: SocketAddr,
        datagram: &mut [u8],
    ) -> Result<SocketAddr, DropReason> {
        let receiver = relay_seat(datagram[0]).ok_or(DropReason::UnknownKind)?;
        let &(code, sender) = self.seat_at.get(&from).ok_or(DropReason::NotAMember)?;
        let room = self.rooms.get_mut(&code).expect("a room lasts as long as its members");
        if !room.relays_between(sender, receiver) {
            return Err(DropReason::RelayForbidden);
        }
        let address = room.member(receiver).ok_or(DropReason::EmptySeat)?.address;
        room.charge(now, sender, datagram.len())?;
        datagram[0] = RELAY | sender;
        Ok(address)
    }

    /// The key that a member was given with this ticket.
    fn key_of(&self, ticket: Ticket) -> [u8; 16] {
        let Ticket { code, seat, serial } = ticket;
        self.secret.derive(&[b"member", code.as_str().as_bytes(), &[seat], &serial.to_le_bytes()]).0
    }

    fn handle_heartbeat(
        &mut self,
        now: Duration,
        from: SocketAddr,
        datagram: &[u8],
    ) -> Result<Datagram, DropReason> {
        // A heartbeat starts with its ticket, which gives the key for its MAC.
        let keys = MemberKeys::new(self.key_of(wire::peek(datagram)?));
        let (heartbeat, trailer, data): (Heartbeat, Option<HeartbeatTrailer>, _) =
            wire::open_with_trailers(keys.heartbeat, datagram)?;
        if datagram.len() < HEARTBEAT_BYTES {
            return Err(DropReason::Unpadded);
        }
        let sent_at = trailer.as_ref().map(|trailer| trailer.sent_at);
        let trailer = trailer.unwrap_or_default();
        let reply = self.reply_to(now, from, &heartbeat, &trailer, data, datagram.len())?;
        // Any other reply may be going to a forged address, and has to stay short.
        let is_seated = matches!(reply, HeartbeatReply::Seated { .. });
        let reply_trailer = sent_at.filter(|_| is_seated).map(|sent_at| ReplyTrailer {
            sent_at,
            public_address: from,
            is_queued: self.is_queued(heartbeat.ticket.code),
        });
        let reply = (heartbeat.sequence, reply);
        Ok(match self.data_request_for(heartbeat.ticket).filter(|_| reply_trailer.is_some()) {
            None => wire::seal_with_trailer(HEARTBEAT, keys.reply, &reply, reply_trailer),
            request => wire::seal(HEARTBEAT, keys.reply, &(reply, reply_trailer, request)),
        })
    }

    fn data_request_for(&self, Ticket { code, seat, .. }: Ticket) -> Option<DataRequest> {
        self.rooms.get(&code).filter(|_| seat == HOST)?.referee_data.request()
    }

    fn reply_to(
        &mut self,
        now: Duration,
        from: SocketAddr,
        heartbeat: &Heartbeat,
        trailer: &HeartbeatTrailer,
        data: Option<DataChunk>,
        length: usize,
    ) -> Result<HeartbeatReply, DropReason> {
        let Ticket { code, seat, serial } = heartbeat.ticket;
        let member = match self.rooms.get(&code).and_then(|room| room.member(seat)) {
            Some(member) if member.serial == serial => member,
            _ => return Ok(HeartbeatReply::NotSeated),
        };
        if heartbeat.sequence <= member.sequence {
            return Err(DropReason::Stale);
        }
        let old_address = member.address;
        if from != old_address {
            // Otherwise a member could aim its share of the relay at someone else's address.
            let cookies = Cookies::new(self.secret, now, from, &serial.to_le_bytes());
            if !heartbeat.cookie.is_some_and(|cookie| cookies.accepts(cookie)) {
                return Ok(HeartbeatReply::Challenge(cookies.current));
            }
            log::info!("room {code}, seat {seat}: moved to a new address, and proved it");
            self.evict(now, from);
            self.seat_at.remove(&old_address);
            self.seat_at.insert(from, (code, seat));
        }

        let room = self.rooms.get_mut(&code).expect("a room lasts as long as its members");
        let member = room.member_mut(seat).expect("only another address's member was evicted");
        member.address = from;
        member.sequence = heartbeat.sequence;
        if heartbeat.is_leaving {
            self.unseat(now, code, seat, UnseatReason::Left);
            return Ok(HeartbeatReply::NotSeated);
        }
        room.charge(now, seat, length)?;
        if seat == HOST {
            room.apply_host_choices(now, heartbeat, &self.referee, &mut self.events);
            room.apply_host_trailer(now, trailer);
            if let Some(chunk) = &data {
                room.referee_data.accept(chunk, &self.referee);
            }
        }
        Ok(room.handle_heartbeat(now, heartbeat, self.secret, &self.referee, &mut self.events))
    }

    /// Frees an address for a new member. An address has one seat, so whoever had it must have gone.
    fn evict(&mut self, now: Duration, address: SocketAddr) {
        if let Some(&(code, seat)) = self.seat_at.get(&address) {
            self.unseat(now, code, seat, UnseatReason::Replaced);
        }
    }

    /// Removes the member in a seat, if there is one, and the room with its last member.
    fn unseat(&mut self, now: Duration, code: RoomCode, seat: Seat, reason: UnseatReason) {
        let Some(room) = self.rooms.get_mut(&code) else { return };
        let Some(member) = room.remove_member(now, seat, &self.referee, &mut self.events) else {
            return;
        };
        log::info!("room {code}, seat {seat}: taken -> empty: {reason:?}");
        let indexed = self.seat_at.remove(&member.address);
        debug_assert_eq!(indexed, Some((code, seat)), "every member is indexed by its address");
        if seat == HOST {
            log::info!("room {code}: open -> closed: {:?}", reason.for_room());
            self.public.remove(&code);
            self.waiting.retain(|_, waiting| *waiting != code);
            self.events.push(ServerEvent::Closed(code, reason.for_room()));
        }
        if room.is_empty() {
            let opened_by = room.opened_by;
            self.rooms.remove(&code);
            let count = self.rooms_opened_by.get_mut(&opened_by).expect("each room is counted");
            *count -= 1;
            if *count == 0 {
                self.rooms_opened_by.remove(&opened_by);
            }
        }
    }

    /// Unseats the members who have timed out, and everyone in a room that has.
    fn sweep(&mut self, now: Duration) {
        let mut expired = Vec::new();
        for (&code, room) in &self.rooms {
            let timeout = if room.has_host() { self.limits.idle } else { LINGER };
            let is_idle = now.saturating_sub(room.active_at) >= timeout;
            for seat in 0..SEATS as Seat {
                let Some(member) = room.member(seat) else { continue };
                if is_idle {
                    expired.push((code, seat, UnseatReason::RoomIdle));
                } else if member.has_timed_out(now) {
                    expired.push((code, seat, UnseatReason::TimedOut));
                }
            }
        }
        for (code, seat, reason) in expired {
            self.unseat(now, code, seat, reason);
        }
    }
}

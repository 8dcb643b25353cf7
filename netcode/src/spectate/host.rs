//! The host's side: lets spectators in, feeds them, and drops those who vanish.

use std::net::SocketAddr;
use std::time::Duration;

use super::{Farewell, HEARTBEAT, Instalment, NEWS_EVERY, Receipt, control_message, seal};
use crate::connection::{Channel, Listener, Verdict};
use crate::feed::{CHUNK_BYTES, Cursor};
use crate::transport::MAX_READS;
use crate::wire::kind::{SPECTATOR, SPECTATOR_HANDSHAKE};
use crate::wire::{Datagram, Key, codec};
use crate::{EndpointConfig, FeedWriter, MAX_DATAGRAM_BYTES, Player, Refusal, Transport};

/// The most spectators of one host.
pub const MAX_SPECTATORS: usize = 8;

/// One chunk of a backlog leaves this often, among all spectators, so that however many are
/// catching up they cannot fill the line that the match needs.
const BACKLOG_EVERY: Duration = Duration::from_millis(14);
/// A spectator who has been silent for this long gets only heartbeats.
const QUIET: Duration = Duration::from_secs(1);
/// After this long it is dropped.
const VANISHED: Duration = Duration::from_secs(10);
/// How long a spectator who is to go gets to fetch the end and say goodbye.
const FAREWELL_PATIENCE: Duration = Duration::from_secs(3);

struct Seat {
    channel: Channel,
    cursor: Cursor,
    is_greeted: bool,
    farewell: Option<(Farewell, Duration)>,
}

impl Seat {
    fn send(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        tape: &FeedWriter,
    ) {
        let mut buffer = [0; CHUNK_BYTES];
        let is_listening = now < self.channel.heard_at + QUIET;
        let chunk = if is_listening {
            self.cursor.chunk(now, tape, &mut buffer)
        } else {
            Default::default()
        };
        let farewell = self.farewell.map(|(farewell, _)| farewell);
        let has_news = !chunk.bytes.is_empty() || farewell.is_some() || !self.is_greeted;
        if has_news || now >= self.channel.sent_at + HEARTBEAT {
            let instalment = Instalment { length: self.cursor.length(tape), farewell, chunk };
            transport.send(now, self.channel.peer, seal(&mut self.channel, now, &instalment));
        }
    }
}

/// A host's spectators. Nothing that they do, or fail to do, reaches the match.
///
/// Give [`Endpoint::receive`](crate::Endpoint::receive) the transport from [`Self::intercept`], and call
/// [`Self::send`] after the endpoint's.
pub struct SpectatorHost {
    config: EndpointConfig,
    listener: Listener,
    seats: Vec<Seat>,
    /// What every spectator is being told, and a new one is refused for.
    shut: Option<Farewell>,
    backlog_at: Duration,
}

impl SpectatorHost {
    /// Open to anyone with the password. `entropy` must be secret and random, except in tests.
    pub fn new(config: EndpointConfig, entropy: [u8; 16]) -> Self {
        let listener = Listener::new(SPECTATOR_HANDSHAKE, Key(entropy));
        Self { config, listener, seats: Vec::new(), shut: None, backlog_at: Duration::ZERO }
    }

    /// Refuses spectators and sends away those who are here, or lets them in again.
    pub fn set_open(&mut self, is_open: bool) {
        self.shut = (!is_open).then_some(Farewell::Dismissed);
    }

    /// Tells everyone that the tape will get no longer. Keep sending until there is nobody left,
    /// which takes at most three seconds.
    pub fn close(&mut self) {
        self.shut.get_or_insert(Farewell::HostIsLeaving);
    }

    /// Where each spectator is.
    pub fn addresses(&self) -> impl ExactSizeIterator<Item = SocketAddr> {
        self.seats.iter().map(|seat| seat.channel.peer)
    }

    /// `transport`, less the spectators' datagrams, which are dealt with on the way.
    pub fn intercept<'a, T: Transport + ?Sized>(
        &'a mut self,
        transport: &'a mut T,
        tape: &'a FeedWriter,
    ) -> impl Transport + 'a {
        Sieve { audience: self, transport, tape }
    }

    /// Gives the reply to a request, if it gets one.
    fn admit(
        &mut self,
        now: Duration,
        from: SocketAddr,
        datagram: &[u8],
        tape: &FeedWriter,
    ) -> Option<Datagram> {
        let full = (self.seats.len() >= MAX_SPECTATORS).then_some(Refusal::Full);
        let no_room = self.shut.map(|_| Refusal::NoSpectators).or(full);
        let key = match self.listener.handle(&self.config, now, from, datagram, no_room)? {
            Verdict::Reply(reply) => return Some(reply),
            Verdict::Accept(key) => key,
        };
        self.seats.push(Seat {
            channel: Channel::new(SPECTATOR, key, Player::One, from, now),
            cursor: Cursor::at_match(tape),
            is_greeted: false,
            farewell: None,
        });
        None
    }

    fn hear(&mut self, now: Duration, from: SocketAddr, datagram: &[u8]) {
        let opened = self.seats.iter_mut().enumerate().find_map(|(index, seat)| {
            Some((index, control_message(seat.channel.open(now, from, datagram, None)?)?))
        });
        if let Some((index, message)) = opened {
            self.handle_receipt(index, message);
        }
    }

    pub(crate) fn handle_receipt(&mut self, index: usize, message: &[u8]) {
        let Some((Receipt { received, is_leaving }, _)) = codec::decode(message) else { return };
        self.seats[index].is_greeted = true;
        self.seats[index].cursor.acknowledge(received);
        if is_leaving {
            self.seats.remove(index);
        }
    }

    /// Sends whatever is due.
    pub fn send(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        tape: &FeedWriter,
    ) {
        self.seats.retain(|seat| {
            now < seat.channel.heard_at + VANISHED
                && seat.farewell.is_none_or(|(_, leave_by)| now < leave_by)
        });
        for seat in &mut self.seats {
            let lost = seat.cursor.is_lost(tape).then_some(Farewell::FellBehind);
            let farewell = lost.or(self.shut).map(|why| (why, now + FAREWELL_PATIENCE));
            seat.farewell = seat.farewell.or(farewell);
            if !seat.cursor.is_behind(tape) && now >= seat.channel.sent_at + NEWS_EVERY {
                seat.send(now, transport, tape);
            }
        }
        if now >= self.backlog_at {
            self.send_backlog(now, transport, tape);
        }
    }

    /// Serves the spectator who is behind and has waited longest, of those with a chunk due.
    fn send_backlog(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        tape: &FeedWriter,
    ) {
        self.seats.sort_unstable_by_key(|seat| seat.channel.sent_at);
        for seat in self.seats.iter_mut().filter(|seat| seat.cursor.is_behind(tape)) {
            seat.send(now, transport, tape);
            if seat.channel.sent_at == now {
                self.backlog_at = now + BACKLOG_EVERY;
                break;
            }
        }
    }
}

struct Sieve<'a, T: ?Sized> {
    audience: &'a mut SpectatorHost,
    transport: &'a mut T,
    tape: &'a FeedWriter,
}

impl<T: Transport + ?Sized> Transport for Sieve<'_, T> {
    fn send(&mut self, now: Duration, to: SocketAddr, datagram: &[u8]) {
        self.transport.send(now, to, datagram);
    }

    fn receive(
        &mut self,
        now: Duration,
        buffer: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Option<(usize, SocketAddr)> {
        for _ in 0..MAX_READS {
            let (length, from) = self.transport.receive(now, buffer)?;
            match &buffer[..length] {
                datagram @ [SPECTATOR, ..] => self.audience.hear(now, from, datagram),
                datagram @ [SPECTATOR_HANDSHAKE, ..] => {
                    if let Some(reply) = self.audience.admit(now, from, datagram, self.tape) {
                        self.transport.send(now, from, &reply);
                    }
                }
                _ => return Some((length, from)),
            }
        }
        None
    }

    fn trust(&mut self, now: Duration, peer: SocketAddr) {
        self.transport.trust(now, peer);
    }
}

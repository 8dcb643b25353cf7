//! The host's side: accepts spectators, sends each the feed, and drops those who fall silent.

use std::net::SocketAddr;
use std::time::Duration;

use super::connection::{Connection, SpectatorId, Status};
use super::{Ack, HostCloseReason, MAX_STATUS_BYTES, SEND_INTERVAL};
use crate::connection::{Channel, Listener, ListenerAction};
use crate::drop_reason::DropReason;
use crate::transport::MAX_READS;
use crate::wire::kind::{SPECTATOR, SPECTATOR_HANDSHAKE};
use crate::wire::{Key, codec};
use crate::{
    EndpointConfig, FeedWriter, MAX_DATAGRAM_BYTES, Player, Refusal, StreamError, Transport,
};

/// The most spectators of one host.
pub const MAX_SPECTATORS: usize = 8;

/// One chunk of backlog leaves this often among all spectators, which is 64 kB a second. However
/// many are catching up, they cannot use up the bandwidth that the match needs.
const BACKLOG_INTERVAL: Duration = Duration::from_millis(14);

/// A host's spectators. Nothing that they do, or fail to do, reaches the match.
///
/// It shares the match's socket. Give [`Endpoint::receive`](crate::Endpoint::receive) the transport
/// from [`Self::intercept`], and call [`Self::send`] after the endpoint's.
///
/// ```
/// use std::time::Duration;
/// use hindsight_netcode::*;
/// # struct Race;
/// # impl Game for Race {
/// #     type State = u32;
/// #     type Input = u8;
/// #     fn advance(&mut self, _: Frame, total: &mut u32, [one, two]: [u8; 2]) {
/// #         *total += u32::from(one) + u32::from(two);
/// #     }
/// #     fn checksum(&self, total: &u32) -> u64 { u64::from(*total) }
/// #     fn is_over(&self, total: &u32) -> bool { *total >= 100 }
/// # }
///
/// let network = SimulatedNetwork::new(1, Conditions::new(80.0, 5.0, 10.0));
/// let (mut host_socket, mut socket) = (network.socket(), network.socket());
/// let config = EndpointConfig::new("race", 1);
/// let mut endpoint = Endpoint::<()>::host(config.clone(), [1; 16]);
/// let mut spectators = SpectatorHost::new(config.clone(), [2; 16]);
/// let mut spectator = Spectator::<u8>::new(config, [3; 16], &[host_socket.address()], 60);
///
/// // `Race` adds up both players' inputs, and ends at 100. This match is already half over.
/// let mut feed = FeedWriter::new();
/// feed.begin_match(b"Ann v Bob");
/// for frames in 1..=25 {
///     feed.push_frame([1u8, 1], 2 * frames);
/// }
///
/// let mut watched = None;
/// for now in (0..3000).map(Duration::from_millis) {
///     network.set_time(now);
///     endpoint.receive::<Race>(now, &mut spectators.intercept(&mut host_socket, &feed), None);
///     spectators.send(now, &mut host_socket, &feed);
///
///     spectator.receive(now, &mut socket);
///     if let Some(header) = spectator.next_match() {
///         assert_eq!(header, b"Ann v Bob");
///         watched = Some(0); // A real game makes the first state from the header.
///     }
///     if let Some(state) = &mut watched {
///         spectator.advance(now, &mut Race, state);
///     }
///     spectator.send(now, &mut socket);
/// }
/// assert_eq!(watched, Some(50));
/// ```
pub struct SpectatorHost {
    config: EndpointConfig,
    listener: Listener,
    connections: Vec<Connection>,
    /// While this is set, every spectator is told to go and new ones are refused.
    closed_for: Option<HostCloseReason>,
    /// When the next chunk of anyone's backlog may leave.
    backlog_at: Duration,
    status: Status,
    connections_made: u64,
}

impl SpectatorHost {
    /// Open to anyone with the password. `entropy` must be secret and random, except in tests.
    pub fn new(config: EndpointConfig, entropy: [u8; 16]) -> Self {
        Self {
            config,
            listener: Listener::new(SPECTATOR_HANDSHAKE, Key(entropy)),
            connections: Vec::new(),
            closed_for: None,
            backlog_at: Duration::ZERO,
            status: Status::default(),
            connections_made: 0,
        }
    }

    /// Sets what every spectator reads from [`Spectator::host_status`](crate::Spectator::host_status),
    /// such as why there is no match. It is repeated in each datagram, so leave it empty during one.
    ///
    /// # Panics
    ///
    /// If it is longer than 128 bytes.
    pub fn set_status(&mut self, status: &[u8]) {
        assert!(status.len() <= MAX_STATUS_BYTES, "a status is too long");
        if self.status.bytes != status {
            status.clone_into(&mut self.status.bytes);
            self.status.revision += 1;
        }
    }

    /// Refuses spectators and sends away those who are here, or lets them in again.
    pub fn set_open(&mut self, is_open: bool) {
        self.set_closed_for(if is_open { None } else { Some(HostCloseReason::NoSpectators) });
    }

    /// Tells everyone that the feed will get no longer. Keep sending until there is nobody left,
    /// which takes at most three seconds.
    pub fn close(&mut self) {
        if self.closed_for.is_none() {
            self.set_closed_for(Some(HostCloseReason::HostIsLeaving));
        }
    }

    fn set_closed_for(&mut self, reason: Option<HostCloseReason>) {
        match (self.closed_for, reason) {
            (None, Some(HostCloseReason::NoSpectators)) => {
                log::info!("spectators: this side takes none");
            }
            (None, Some(reason)) => log::info!("spectators: open -> closed: {reason:?}"),
            (Some(_), None) => log::info!("spectators: closed -> open"),
            _ => {}
        }
        self.closed_for = reason;
    }

    /// Where each spectator is.
    pub fn addresses(&self) -> impl ExactSizeIterator<Item = SocketAddr> {
        self.connections.iter().map(|connection| connection.channel.peer)
    }

    /// Whether this spectator is still here.
    pub fn has(&self, id: SpectatorId) -> bool {
        self.connections.iter().any(|connection| connection.id == id)
    }

    /// Sends one spectator a reliable message, as [`Endpoint::send_message`](crate::Endpoint::send_message)
    /// does.
    pub fn send_message(&mut self, to: SpectatorId, message: &[u8]) -> Result<(), StreamError> {
        let connection = self.connections.iter_mut().find(|connection| connection.id == to);
        connection.ok_or(StreamError::NotConnected)?.stream.send(message)
    }

    /// Any spectator's next message. It may be any bytes at all.
    pub fn receive_message(&mut self) -> Option<(SpectatorId, Vec<u8>)> {
        self.connections.iter_mut().find_map(|connection| {
            // A stream that is corrupt gets no further, and harms nobody else.
            let message = connection.stream.next_message().unwrap_or(None);
            Some((connection.id, message?))
        })
    }

    /// Wraps `transport`. Receiving from the wrapper handles the spectators' datagrams here, and
    /// gives all the others.
    pub fn intercept<'a, T: Transport + ?Sized>(
        &'a mut self,
        transport: &'a mut T,
        feed: &'a FeedWriter,
    ) -> impl Transport + 'a {
        Interceptor { host: self, transport, feed }
    }

    fn handle_handshake(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        from: SocketAddr,
        datagram: &[u8],
        feed: &FeedWriter,
    ) -> Result<(), DropReason> {
        let refusal = if self.closed_for.is_some() {
            Some(Refusal::NoSpectators)
        } else if self.connections.len() >= MAX_SPECTATORS {
            Some(Refusal::Full)
        } else {
            None
        };
        match self.listener.handle_request(&self.config, now, from, datagram, refusal)? {
            ListenerAction::Reply(reply) => transport.send(now, from, &reply),
            ListenerAction::Accept(key) => {
                assert!(self.connections.len() < MAX_SPECTATORS, "a full host accepts nobody");
                log::info!("spectator {from}: new -> connected: the handshake is complete");
                self.connections_made += 1;
                let id = SpectatorId(self.connections_made);
                let channel = Channel::new(SPECTATOR, key, Player::One, from, now);
                self.connections.push(Connection::new(id, channel, feed));
            }
        }
        Ok(())
    }

    /// A spectator's address may change, so its datagram is known by the key that opens it.
    fn handle_connected(
        &mut self,
        now: Duration,
        from: SocketAddr,
        datagram: &[u8],
    ) -> Result<(), DropReason> {
        let mut drop_reason = DropReason::UnknownSender;
        for (index, connection) in self.connections.iter_mut().enumerate() {
            match connection.channel.open_control(now, from, datagram) {
                Ok(message) => return self.handle_ack(index, message),
                Err(reason) if connection.channel.peer == from => drop_reason = reason,
                Err(_) => {}
            }
        }
        Err(drop_reason)
    }

    /// Takes in a message whose MAC showed that it is from spectator `index`.
    pub(crate) fn handle_ack(&mut self, index: usize, message: &[u8]) -> Result<(), DropReason> {
        let (Ack { received, is_leaving }, rest) = codec::decode(message)?;
        let connection = &mut self.connections[index];
        connection.has_acknowledged = true;
        connection.cursor.acknowledge(received);
        if is_leaving {
            connection.log_closed("it said goodbye");
            self.connections.remove(index);
        } else if !rest.is_empty() {
            connection.stream.handle(codec::decode(rest)?.0)?;
        }
        Ok(())
    }

    /// Sends whatever is due.
    pub fn send(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        feed: &FeedWriter,
    ) {
        self.connections.retain(|connection| {
            let Some(why) = connection.timeout_reason(now) else { return true };
            connection.log_closed(why);
            false
        });
        for connection in &mut self.connections {
            if connection.cursor.is_overrun(feed) {
                connection.close(now, HostCloseReason::FellBehind);
            } else if let Some(reason) = self.closed_for {
                connection.close(now, reason);
            }
            let is_due = now >= connection.fed_at + SEND_INTERVAL;
            if is_due && !connection.cursor.is_behind(feed) {
                connection.send(now, transport, feed, &self.status);
            }
            if !connection.stream.is_behind() {
                connection.send_segment(now, transport, feed, &self.status);
            }
        }
        if now >= self.backlog_at {
            self.send_backlog(now, transport, feed);
        }
    }

    /// Sends one datagram, to the spectator who is behind and has waited longest for one.
    fn send_backlog(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        feed: &FeedWriter,
    ) {
        self.connections.sort_unstable_by_key(|connection| connection.channel.sent_at);
        for connection in &mut self.connections {
            let sent_before = connection.channel.sent_count();
            // The feed may be of no use without what the messages hold, so they go first.
            if connection.stream.is_behind() {
                connection.send_segment(now, transport, feed, &self.status);
            }
            if connection.channel.sent_count() == sent_before && connection.cursor.is_behind(feed) {
                connection.send(now, transport, feed, &self.status);
            }
            // One that is waiting for acknowledgements sends nothing, and the next gets the turn.
            if connection.channel.sent_count() != sent_before {
                self.backlog_at = now + BACKLOG_INTERVAL;
                break;
            }
        }
    }
}

/// See [`SpectatorHost::intercept`].
struct Interceptor<'a, T: ?Sized> {
    host: &'a mut SpectatorHost,
    transport: &'a mut T,
    feed: &'a FeedWriter,
}

impl<T: Transport + ?Sized> Transport for Interceptor<'_, T> {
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
            let datagram = &buffer[..length];
            let handled = match datagram.first() {
                Some(&SPECTATOR) => self.host.handle_connected(now, from, datagram),
                Some(&SPECTATOR_HANDSHAKE) => {
                    self.host.handle_handshake(now, self.transport, from, datagram, self.feed)
                }
                _ => return Some((length, from)),
            };
            if let Err(reason) = handled {
                reason.log("spectator host", from);
            }
        }
        None
    }

    fn trust(&mut self, now: Duration, peer: SocketAddr) {
        self.transport.trust(now, peer);
    }

    fn last_wait(&self) -> Duration {
        self.transport.last_wait()
    }
}

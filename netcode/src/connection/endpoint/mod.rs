//! One player's end of a connection: its states, and what a game can ask of it.
//!
//! ```text
//! Listening (host) ───┐                ┌─ leave() ─► Leaving ─┐
//!                     ├─► Connected ───┤                      ├─► Closed
//! Connecting (guest) ─┘                └─ goodbye or timeout ─┘
//! ```

mod messages;
mod receive;
mod rejoin;

use std::net::SocketAddr;
use std::time::Duration;

use serde::{Serialize, de::DeserializeOwned};

use super::control::{CloseState, Control, LocalLobby};
use super::{
    Channel, CloseReason, Dialer, EndpointConfig, LinkStats, Listener, LobbyTooLarge,
    MAX_EXTENSION_BYTES, MAX_LOBBY_BYTES, Refusal, Status, transmit,
};
use crate::stream::Stream;
use crate::wire::kind::HANDSHAKE;
use crate::wire::{Key, codec};
use crate::{Game, MAX_DATAGRAM_BYTES, MAX_MATCH_PACKET_BYTES, Player, Session, Transport};

/// Nobody waits for an answer to the goodbye after a timeout, so it is sent this many times at once.
const TIMEOUT_GOODBYE_COPIES: usize = 3;

/// One player's end of a connection. `L` is the game's lobby state.
///
/// Each side publishes one `L` and sees the newest of the peer's. It is repeated until it is
/// acknowledged, and an older one may never arrive. So put in it what *is* ("ready for match 3"),
/// never what happened ("pressed ready"). For that there are [messages](Self::send_message).
///
/// ```
/// use std::time::Duration;
/// use hindsight_netcode::{Conditions, Endpoint, EndpointConfig, SimulatedNetwork, Status};
/// # struct MyGame;
/// # impl hindsight_netcode::Game for MyGame {
/// #     type State = ();
/// #     type Input = u8;
/// #     fn advance(&mut self, _: u32, _: &mut (), _: [u8; 2]) {}
/// #     fn checksum(&self, _: &()) -> u64 { 0 }
/// # }
///
/// let network = SimulatedNetwork::new(1, Conditions::new(80.0, 5.0, 10.0));
/// let (mut host_socket, mut guest_socket) = (network.socket(), network.socket());
/// let config = EndpointConfig::new("my game", 1);
/// let mut host = Endpoint::<String>::host(config.clone(), [1; 16]);
/// let mut guest = Endpoint::<String>::join(config, [2; 16], &[host_socket.address()]);
/// guest.set_lobby(&"Bob is ready".to_owned())?;
///
/// for now in (0..2000).map(Duration::from_millis) {
///     network.set_time(now);
///     for (endpoint, socket) in [(&mut host, &mut host_socket), (&mut guest, &mut guest_socket)] {
///         // No match is running yet, so there is no session to pass.
///         endpoint.receive::<MyGame>(now, socket, None);
///         endpoint.send::<MyGame>(now, socket, None);
///     }
/// }
/// assert_eq!(host.status(), Status::Connected);
/// assert_eq!(host.remote_lobby().unwrap(), "Bob is ready");
/// # Ok::<(), hindsight_netcode::LobbyTooLarge>(())
/// ```
pub struct Endpoint<L> {
    config: EndpointConfig,
    entropy: Key,
    player: Player,
    status: Status,
    /// A host has a listener and a guest a dialer. A host that is dialling another has both.
    listener: Option<Listener>,
    dialer: Option<Box<Dialer>>,
    /// It is there from the end of the handshake, and stays once the connection has closed.
    channel: Option<Channel>,
    control: Control,
    stream: Stream,
    local_lobby: LocalLobby,
    remote_lobby: Option<L>,
    remote_extension: Vec<u8>,
    /// How many handshakes have been completed.
    connections: u32,
    /// Whether a guest dials again when its host falls silent.
    redials: bool,
    /// When to stop repeating a goodbye.
    leave_by: Option<Duration>,
    stats: LinkStats,
    /// `receive` takes it out while it runs, so that a datagram does not borrow the endpoint.
    receive_buffer: Option<Box<[u8; MAX_DATAGRAM_BYTES]>>,
    packet_buffer: [u8; MAX_MATCH_PACKET_BYTES],
}

impl<L: Serialize + DeserializeOwned> Endpoint<L> {
    /// Waits for a guest, as [`Player::One`]. `entropy` must be secret and random, except in tests.
    pub fn host(config: EndpointConfig, entropy: [u8; 16]) -> Self {
        log::info!("host: Listening");
        let mut endpoint = Self::new(config, entropy, Player::One, Status::Listening);
        endpoint.listener = Some(Listener::new(HANDSHAKE, Key(entropy)));
        endpoint
    }

    /// Joins the first of `addresses` (at most eight are tried) to answer, as [`Player::Two`].
    pub fn join(config: EndpointConfig, entropy: [u8; 16], addresses: &[SocketAddr]) -> Self {
        if !addresses.is_empty() {
            log::info!("guest: Connecting to {addresses:?}");
        }
        let dialer = Dialer::new(HANDSHAKE, Key(entropy), addresses, config.timeout);
        let mut endpoint = Self::new(config, entropy, Player::Two, Status::Connecting);
        endpoint.dialer = Some(Box::new(dialer));
        endpoint
    }

    /// Makes a listening host also dial `addresses`, and close if nobody has come within `timeout`.
    ///
    /// This is hole punching: when two hosts dial each other, each one's packets open its own NAT
    /// to the other's. One of them then becomes the guest; see [`Self::player`].
    pub fn dial(&mut self, addresses: &[SocketAddr], timeout: Duration) {
        if self.status == Status::Listening {
            log::info!("host: Listening, and now also dialling {addresses:?}");
            // Each attempt needs a new nonce, or the peer would take it for a replay.
            self.entropy = self.entropy.derive(&[b"call"]);
            let dialer = Dialer::new(HANDSHAKE, self.entropy, addresses, timeout);
            self.dialer = Some(Box::new(dialer.also_listening()));
        }
    }

    fn new(config: EndpointConfig, entropy: [u8; 16], player: Player, status: Status) -> Self {
        Self {
            config,
            entropy: Key(entropy),
            player,
            status,
            listener: None,
            dialer: None,
            channel: None,
            control: Control::default(),
            stream: Stream::new(),
            local_lobby: LocalLobby::default(),
            remote_lobby: None,
            remote_extension: Vec::new(),
            connections: 0,
            redials: false,
            leave_by: None,
            stats: LinkStats::default(),
            receive_buffer: Some(Box::new([0; MAX_DATAGRAM_BYTES])),
            packet_buffer: [0; MAX_MATCH_PACKET_BYTES],
        }
    }

    /// Sends whatever is due. Call it after [`Session::advance`], so that new inputs leave at once.
    pub fn send<G: Game>(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        session: Option<&mut Session<G>>,
    ) {
        let is_open = self.is_open();
        let stats = &mut self.stats;
        if let Some(dialer) = &mut self.dialer {
            let send = |to, datagram: &[u8]| transmit(stats, transport, now, to, datagram);
            dialer.send(&self.config, now, send);
        }
        let Some(channel) = &mut self.channel else { return };
        let peer = channel.peer;
        if is_open {
            transport.trust(now, peer);
            if let Some(session) = session
                && let Some(length) = session.write_packet(now, &mut self.packet_buffer)
            {
                let packet = &self.packet_buffer[..length];
                let datagram = channel.seal_match(now, session.config().number, packet);
                transmit(stats, transport, now, peer, datagram);
            }
        }
        // A connection that has just closed still sends the one message that says so.
        if self.control.is_due_at_once()
            || (is_open && now >= self.control.next_due(channel, &self.local_lobby))
        {
            let copies = if self.control.has_timed_out { TIMEOUT_GOODBYE_COPIES } else { 1 };
            for _ in 0..copies {
                let datagram =
                    self.control.write(now, channel, &self.local_lobby, &mut self.stream);
                transmit(stats, transport, now, peer, datagram);
            }
        }
        if is_open && self.stream.next_due().is_some_and(|due| now >= due) {
            let datagram = self.control.write_segment(now, channel, &mut self.stream);
            transmit(stats, transport, now, peer, datagram);
        }
    }

    /// When `receive` and `send` must next be called, unless a datagram comes first. A timeout is
    /// noticed on such a call, a tenth of a second late at most.
    pub fn poll_timeout(&self) -> Option<Duration> {
        let handshake = self.dialer.as_ref().map(|dialer| dialer.retry_at);
        let channel =
            self.channel.as_ref().filter(|_| self.is_open() || self.control.is_due_at_once());
        let control = channel.map(|channel| self.control.next_due(channel, &self.local_lobby));
        let segment = self.stream.next_due().filter(|_| self.is_open());
        [handshake, control, segment].into_iter().flatten().min()
    }

    /// Publishes this side's lobby state. An unchanged one costs no traffic.
    pub fn set_lobby(&mut self, lobby: &L) -> Result<(), LobbyTooLarge> {
        let mut bytes = [0; MAX_LOBBY_BYTES];
        let length = codec::encode(lobby, &mut bytes).ok_or(LobbyTooLarge)?;
        self.local_lobby.set(&bytes[..length]);
        Ok(())
    }

    /// The newest lobby state that the peer has published.
    pub fn remote_lobby(&self) -> Option<&L> {
        self.remote_lobby.as_ref()
    }

    /// Publishes up to 40 bytes more with the lobby state. A peer whose game does not know of them
    /// ignores them, so a lobby can grow this way and still be the same version.
    pub fn set_lobby_extension(&mut self, extension: &impl Serialize) -> Result<(), LobbyTooLarge> {
        let mut bytes = [0; MAX_EXTENSION_BYTES];
        let length = codec::encode(extension, &mut bytes).ok_or(LobbyTooLarge)?;
        self.local_lobby.set_extension(&bytes[..length]);
        Ok(())
    }

    /// What came with [`Self::remote_lobby`], if anything did and it begins with a `T`.
    pub fn remote_lobby_extension<T: DeserializeOwned>(&self) -> Option<T> {
        codec::decode(&self.remote_extension).ok().map(|(extension, _)| extension)
    }

    /// Says goodbye, or stops waiting. Keep calling `receive` and `send` until the status is closed.
    pub fn leave(&mut self) {
        const WHY: &str = "this side is leaving";
        match self.status {
            Status::Listening | Status::Connecting => {
                self.abandon_handshake(CloseReason::Left, WHY)
            }
            Status::Connected => {
                self.set_status(Status::Leaving, WHY);
                self.control.announce(CloseState::Goodbye);
                self.give_up_seat();
            }
            Status::Leaving | Status::Closed(_) => {}
        }
    }

    /// Makes a host whose connection has closed wait for another guest.
    pub fn listen_again(&mut self) {
        if matches!(self.status, Status::Closed(_)) && self.listener.is_some() {
            self.player = Player::One;
            self.forget_peer();
            self.stats = LinkStats::default();
            self.set_status(Status::Listening, "it is ready for another guest");
        }
    }

    fn forget_peer(&mut self) {
        self.channel = None;
        self.control = Control::default();
        self.stream = Stream::new();
        self.remote_lobby = None;
        self.remote_extension.clear();
        self.leave_by = None;
    }

    /// Every change of status goes through here, so that each is logged.
    fn set_status(&mut self, status: Status, why: &str) {
        let (role, old) = (self.role(), self.status);
        match self.peer_address() {
            Some(peer) => log::info!("{role}: {old:?} -> {status:?}: {why} (peer {peer})"),
            None => log::info!("{role}: {old:?} -> {status:?}: {why}"),
        }
        self.status = status;
    }

    /// Closes before there was a connection, so there is nobody to tell.
    fn abandon_handshake(&mut self, reason: CloseReason, why: &str) {
        debug_assert!(self.channel.is_none(), "a connected peer is owed a goodbye");
        self.dialer = None;
        self.set_status(Status::Closed(reason), why);
    }

    /// Ends the connection. The next [`Self::send`] tells the peer `last_message`, once.
    fn close(&mut self, reason: CloseReason, last_message: CloseState, why: &str) {
        debug_assert!(self.is_open(), "a connection closes once");
        self.set_status(Status::Closed(reason), why);
        self.control.announce(last_message);
        self.give_up_seat();
    }

    fn is_open(&self) -> bool {
        matches!(self.status, Status::Connected | Status::Leaving)
    }

    /// What the log calls this side.
    fn role(&self) -> &'static str {
        match self.player {
            Player::One => "host",
            Player::Two => "guest",
        }
    }

    /// Where the connection stands.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Why a host last refused a guest, if it ever has. Anyone who can reach the host can set this.
    pub fn last_refusal(&self) -> Option<Refusal> {
        self.listener.as_ref()?.last_refusal
    }

    /// Whether the peer said goodbye because it had heard nothing for its whole timeout.
    pub fn peer_timed_out(&self) -> bool {
        self.control.remote_has_timed_out
    }

    /// Which player this side is. A host that has [dialled](Self::dial) may come out as either.
    pub fn player(&self) -> Player {
        self.player
    }

    /// The address from which the peer's newest packet came.
    pub fn peer_address(&self) -> Option<SocketAddr> {
        self.channel.as_ref().map(|channel| channel.peer)
    }

    /// How long the peer has not been heard. At the timeout the connection closes.
    pub fn silence(&self, now: Duration) -> Duration {
        self.channel.as_ref().map_or(Duration::ZERO, |channel| channel.silence(now))
    }

    /// The round trip, loss and traffic of this connection.
    pub fn stats(&self) -> LinkStats {
        let mut stats = self.stats;
        if let Some(channel) = &self.channel {
            channel.fill_stats(&mut stats);
        }
        stats
    }
}

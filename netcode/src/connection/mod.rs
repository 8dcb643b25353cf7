//! One player's end of a connection: from the handshake, through lobby and matches, to goodbye.

mod channel;
mod control;
mod handshake;
mod quality;
mod status;

use std::net::SocketAddr;
use std::time::Duration;

use serde::{Serialize, de::DeserializeOwned};

pub(crate) use self::channel::{Body, Channel};
use self::control::{Control, Parting, Published, SILENCE};
pub use self::handshake::Refusal;
pub(crate) use self::handshake::{Dialer, Listener, Verdict};
pub use self::quality::LinkStats;
pub use self::status::{CloseReason, EndpointConfig, LobbyTooLarge, Status};
use crate::transport::MAX_READS;
use crate::wire::kind::{CONTROL, HANDSHAKE};
use crate::wire::{Key, codec};
use crate::{
    FRAMING_BYTES, Game, MAX_DATAGRAM_BYTES, MAX_MATCH_PACKET_BYTES, Player, Session, Transport,
};

/// The version of this crate's wire format.
pub const PROTOCOL_VERSION: u32 = 1;
/// The largest lobby state, encoded.
pub const MAX_LOBBY_BYTES: usize = 1024;

/// How long a goodbye is repeated to a peer that does not answer it.
const GOODBYE_PATIENCE: Duration = Duration::from_secs(1);

/// One player's end of a connection. `L` is the game's lobby state.
///
/// Each side publishes one `L` and sees the newest of the peer's. It is repeated until it is
/// acknowledged, so put in it what *is* ("ready for match 3"), never what happened ("pressed ready").
pub struct Endpoint<L> {
    config: EndpointConfig,
    entropy: Key,
    player: Player,
    /// A host has a listener and a guest a dialer. A host that is calling another has both.
    listener: Option<Listener>,
    dialer: Option<Box<Dialer>>,
    status: Status,
    channel: Option<Channel>,
    control: Control,
    published: Published,
    remote_lobby: Option<L>,
    /// When to stop saying goodbye.
    leave_by: Option<Duration>,
    stats: LinkStats,
    inbox: Option<Box<[u8; MAX_DATAGRAM_BYTES]>>,
    outbox: [u8; MAX_MATCH_PACKET_BYTES],
}

impl<L: Serialize + DeserializeOwned> Endpoint<L> {
    /// Waits for a guest, as [`Player::One`]. `entropy` must be secret and random, except in tests.
    pub fn host(config: EndpointConfig, entropy: [u8; 16]) -> Self {
        let listener = Listener::new(HANDSHAKE, Key(entropy));
        Self {
            listener: Some(listener),
            ..Self::new(config, entropy, Player::One, Status::Listening)
        }
    }

    /// Joins the first of `addresses` (at most eight are tried) to answer, as [`Player::Two`].
    pub fn join(config: EndpointConfig, entropy: [u8; 16], addresses: &[SocketAddr]) -> Self {
        let dialer = Box::new(Dialer::new(HANDSHAKE, Key(entropy), addresses, config.timeout));
        Self { dialer: Some(dialer), ..Self::new(config, entropy, Player::Two, Status::Connecting) }
    }

    /// Makes a waiting host also call `addresses`, and close if nobody has come within `patience`.
    ///
    /// When two hosts call each other, each one's packets open its own router to the other's. One
    /// of them then becomes the guest; see [`Self::player`].
    pub fn dial(&mut self, addresses: &[SocketAddr], patience: Duration) {
        if self.status == Status::Listening {
            self.entropy = self.entropy.derive(&[b"call"]);
            let dialer = Dialer::new(HANDSHAKE, self.entropy, addresses, patience);
            self.dialer = Some(Box::new(dialer.mutual()));
        }
    }

    fn new(config: EndpointConfig, entropy: [u8; 16], player: Player, status: Status) -> Self {
        Self {
            config,
            entropy: Key(entropy),
            player,
            listener: None,
            dialer: None,
            status,
            channel: None,
            control: Control::default(),
            published: Published::default(),
            remote_lobby: None,
            leave_by: None,
            stats: LinkStats::default(),
            inbox: Some(Box::new([0; MAX_DATAGRAM_BYTES])),
            outbox: [0; MAX_MATCH_PACKET_BYTES],
        }
    }

    /// Takes in every datagram that is waiting, and notices a peer that has been silent too long.
    pub fn receive<G: Game>(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        mut session: Option<&mut Session<G>>,
    ) {
        let Some(mut inbox) = self.inbox.take() else { return };
        for _ in 0..MAX_READS {
            let Some((length, from)) = transport.receive(now, &mut inbox) else { break };
            let datagram = &inbox[..length];
            let used = if datagram.first() == Some(&HANDSHAKE) {
                self.handle_handshake(now, transport, from, datagram)
            } else {
                self.handle_tagged(now, from, datagram, session.as_deref_mut())
            };
            self.stats.dropped_packets += u64::from(used.is_none());
        }
        self.inbox = Some(inbox);
        self.keep_time(now);
    }

    fn handle_handshake(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        from: SocketAddr,
        datagram: &[u8],
    ) -> Option<()> {
        if let Some(dialer) = &mut self.dialer {
            if let Some(refusal) = dialer.handle(&self.config, from, datagram) {
                self.stop_calling(CloseReason::Refused(refusal));
                return Some(());
            }
            if self.listener.is_none() || dialer.yields_to(&self.config, from, datagram) {
                return Some(());
            }
        }
        let no_room = (self.status != Status::Listening).then_some(Refusal::Full);
        let listener = self.listener.as_mut().filter(|_| self.player == Player::One)?;
        match listener.handle(&self.config, now, from, datagram, no_room)? {
            Verdict::Reply(reply) => transmit(&mut self.stats, transport, now, from, &reply),
            Verdict::Accept(key) => self.connect(key, Player::One, from, now),
        }
        Some(())
    }

    fn connect(&mut self, key: Key, player: Player, peer: SocketAddr, now: Duration) {
        self.channel = Some(Channel::new(CONTROL, key, player, peer, now));
        (self.status, self.player, self.dialer) = (Status::Connected, player, None);
    }

    fn stop_calling(&mut self, why: CloseReason) {
        (self.status, self.dialer) = (Status::Closed(why), None);
    }

    fn handle_tagged<G: Game>(
        &mut self,
        now: Duration,
        from: SocketAddr,
        datagram: &[u8],
        session: Option<&mut Session<G>>,
    ) -> Option<()> {
        if let Some(dialer) = &self.dialer {
            let key = dialer.key().filter(|&key| Channel::is_from_host(CONTROL, key, datagram))?;
            self.connect(key, Player::Two, from, now);
        }
        let channel = self.channel.as_mut()?;
        let body = channel.open(
            now,
            from,
            datagram,
            session.as_ref().map(|session| session.config().number),
        )?;
        self.stats.received_packets += 1;
        self.stats.received_bytes += (datagram.len() + FRAMING_BYTES) as u64;
        match body {
            Body::Match(packet) => {
                let round_trip = Duration::from_micros((channel.quality.rtt_ms * 1000.0) as u64);
                session?.handle_packet(now, round_trip, packet);
            }
            Body::Control(message) => self.handle_control(message),
            Body::Overtaken => {}
        }
        Some(())
    }

    fn handle_control(&mut self, message: &[u8]) {
        if let Some(lobby) = self.control.handle(message, &self.published)
            && matches!(self.status, Status::Connected | Status::Leaving)
        {
            match codec::decode(lobby) {
                Some((lobby, [])) => self.remote_lobby = Some(lobby),
                _ => self.close(CloseReason::Unreadable, Parting::Goodbye),
            }
        }
        match (self.status, self.control.remote_parting) {
            (_, Parting::Staying) => {}
            (Status::Leaving, _) => self.close(CloseReason::Left, Parting::GoodbyeHeard),
            (Status::Connected, _) => self.close(CloseReason::PeerLeft, Parting::GoodbyeHeard),
            _ => {}
        }
    }

    fn keep_time(&mut self, now: Duration) {
        let silence = self.silence(now);
        self.stats.silent = silence >= SILENCE;
        if self.dialer.as_ref().is_some_and(|dialer| dialer.has_given_up(now)) {
            self.stop_calling(CloseReason::NoAnswer);
        }
        match self.status {
            // The peer may still hear us, and need not wait out a timeout of its own.
            Status::Connected if silence >= self.config.timeout => {
                self.close(CloseReason::TimedOut, Parting::Goodbye)
            }
            Status::Leaving if now >= *self.leave_by.get_or_insert(now + GOODBYE_PATIENCE) => {
                self.status = Status::Closed(CloseReason::Left);
            }
            _ => {}
        }
    }

    /// Ends the connection, with one last word for the next [`Self::send`].
    fn close(&mut self, why: CloseReason, last_word: Parting) {
        self.status = Status::Closed(why);
        self.control.parting = last_word;
        self.control.hurry();
    }

    /// Sends whatever is due. Call it after [`Session::advance`], so that new inputs leave at once.
    pub fn send<G: Game>(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        session: Option<&mut Session<G>>,
    ) {
        let stats = &mut self.stats;
        if let Some(dialer) = &mut self.dialer {
            dialer.send(&self.config, now, |to, datagram| {
                transmit(stats, transport, now, to, datagram)
            });
        }
        let Some(channel) = &mut self.channel else { return };
        let peer = channel.peer;
        let open = matches!(self.status, Status::Connected | Status::Leaving);
        if open {
            transport.trust(now, peer);
        }
        if open
            && let Some(session) = session
            && let Some(length) = session.write_packet(now, &mut self.outbox)
        {
            let datagram = channel.seal_match(now, session.config().number, &self.outbox[..length]);
            transmit(stats, transport, now, peer, datagram);
        }
        if self.control.is_hurried() || (open && self.control.is_due(now, channel, &self.published))
        {
            transmit(
                stats,
                transport,
                now,
                peer,
                self.control.write(now, channel, &self.published),
            );
        }
    }

    /// Publishes this side's lobby state. An unchanged one costs no traffic.
    pub fn set_lobby(&mut self, lobby: &L) -> Result<(), LobbyTooLarge> {
        let mut bytes = [0; MAX_LOBBY_BYTES];
        let length = codec::encode(lobby, &mut bytes).ok_or(LobbyTooLarge)?;
        if self.published.revision == 0 || self.published.bytes != bytes[..length] {
            bytes[..length].clone_into(&mut self.published.bytes);
            self.published.revision += 1;
        }
        Ok(())
    }

    /// The newest lobby state that the peer has published.
    pub fn remote_lobby(&self) -> Option<&L> {
        self.remote_lobby.as_ref()
    }

    /// Says goodbye, or stops waiting. Keep calling `receive` and `send` until the status is closed.
    pub fn leave(&mut self) {
        match self.status {
            Status::Listening | Status::Connecting => self.stop_calling(CloseReason::Left),
            Status::Connected => {
                self.status = Status::Leaving;
                self.control.parting = Parting::Goodbye;
                self.control.hurry();
            }
            Status::Leaving | Status::Closed(_) => {}
        }
    }

    /// Makes a host whose connection has closed wait for another guest.
    pub fn listen_again(&mut self) {
        if let (Status::Closed(_), Some(_)) = (self.status, &self.listener) {
            (self.status, self.player) = (Status::Listening, Player::One);
            self.channel = None;
            self.control = Control::default();
            self.remote_lobby = None;
            self.leave_by = None;
            self.stats = LinkStats::default();
        }
    }

    /// Where the connection stands.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Why a host last turned a guest away, if it ever has. Anyone who can reach the host can set this.
    pub fn last_refusal(&self) -> Option<Refusal> {
        self.listener.as_ref()?.turned_away
    }

    /// Which player this side is. A host that has made a [call](Self::dial) may come out as either.
    pub fn player(&self) -> Player {
        self.player
    }

    /// The address from which the peer last spoke.
    pub fn peer_address(&self) -> Option<SocketAddr> {
        self.channel.as_ref().map(|channel| channel.peer)
    }

    /// How long the peer has not been heard. At the timeout the connection closes.
    pub fn silence(&self, now: Duration) -> Duration {
        self.channel.as_ref().map_or(Duration::ZERO, |channel| now.saturating_sub(channel.heard_at))
    }

    /// Readings of the link.
    pub fn stats(&self) -> LinkStats {
        let mut stats = self.stats;
        if let Some(channel) = &self.channel {
            channel.quality.fill(&mut stats);
        }
        stats
    }

    /// Takes in a control message as if its tag were right.
    #[cfg(any(test, feature = "fuzzing"))]
    pub(crate) fn inject_control(&mut self, message: &[u8]) {
        self.handle_control(message);
    }
}

pub(crate) fn transmit(
    stats: &mut LinkStats,
    transport: &mut (impl Transport + ?Sized),
    now: Duration,
    to: SocketAddr,
    datagram: &[u8],
) {
    stats.sent_packets += 1;
    stats.sent_bytes += (datagram.len() + FRAMING_BYTES) as u64;
    transport.send(now, to, datagram);
}

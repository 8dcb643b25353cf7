//! A spectator's side: the connection to the host, and the matches that come through it.

use std::net::SocketAddr;
use std::time::Duration;

use super::feed_player::FeedPlayer;
use super::playback::PlaybackStatus;
use super::{
    Ack, FeedChunk, HostCloseReason, HostStatus, KEEP_ALIVE_INTERVAL, SEND_INTERVAL, seal,
};
use crate::connection::{Channel, Dialer, transmit};
use crate::drop_reason::DropReason;
use crate::stream::{CHUNK_BYTES, CorruptStream, Stream};
use crate::transport::MAX_READS;
use crate::wire::kind::{SPECTATOR, SPECTATOR_HANDSHAKE};
use crate::wire::{Key, codec};
use crate::{
    CloseReason, EndpointConfig, Game, Input, LinkStats, MAX_DATAGRAM_BYTES, Player, Refusal,
    Status, StreamError, Transport,
};

/// Nobody waits for an answer to a spectator's goodbye, so it is sent this many times at once.
const GOODBYE_COPIES: usize = 3;

/// Watches a host's matches. On each pass call `receive`, then `next_match` between matches or
/// `advance` during one, then `send`. There is an example at [`SpectatorHost`](crate::SpectatorHost).
pub struct Spectator<I> {
    config: EndpointConfig,
    status: Status,
    dialer: Dialer,
    channel: Option<Channel>,
    stats: LinkStats,
    player: FeedPlayer<I>,
    stream: Stream,
    /// How much of the feed this side has acknowledged.
    acknowledged: u64,
    host_is_leaving: bool,
    host_status: Vec<u8>,
    host_status_revision: u32,
    owes_goodbye: bool,
}

impl<I: Input> Spectator<I> {
    /// Connects to the first of `addresses` to answer. `entropy` must be secret and random, except
    /// in tests.
    pub fn new(
        config: EndpointConfig,
        entropy: [u8; 16],
        addresses: &[SocketAddr],
        ticks_per_second: u32,
    ) -> Self {
        log::info!("spectator: Connecting to {addresses:?}");
        Self {
            dialer: Dialer::new(SPECTATOR_HANDSHAKE, Key(entropy), addresses, config.timeout),
            config,
            status: Status::Connecting,
            channel: None,
            stats: LinkStats::default(),
            player: FeedPlayer::new(ticks_per_second),
            stream: Stream::new(),
            acknowledged: 0,
            host_is_leaving: false,
            host_status: Vec::new(),
            host_status_revision: 0,
            owes_goodbye: false,
        }
    }

    /// Takes in every datagram that is waiting, and notices a host that has been silent too long.
    pub fn receive(&mut self, now: Duration, transport: &mut (impl Transport + ?Sized)) {
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        for _ in 0..MAX_READS {
            let Some((length, from)) = transport.receive(now, &mut buffer) else { break };
            let arrived_at = now.saturating_sub(transport.last_wait());
            if let Err(reason) = self.handle(arrived_at, from, &buffer[..length]) {
                self.stats.dropped_packets += 1;
                reason.log("spectator", from);
            }
        }
        if self.status == Status::Connecting && self.dialer.has_timed_out(now) {
            self.close(CloseReason::NoAnswer, "the handshake timed out");
        }
        if self.status == Status::Connected && self.silence(now) >= self.config.timeout {
            let reason =
                if self.host_is_leaving { CloseReason::PeerLeft } else { CloseReason::TimedOut };
            self.close(reason, "the host was silent for the whole timeout");
        }
    }

    fn handle(
        &mut self,
        now: Duration,
        from: SocketAddr,
        datagram: &[u8],
    ) -> Result<(), DropReason> {
        if self.status == Status::Connecting {
            if datagram.first() == Some(&SPECTATOR_HANDSHAKE) {
                self.handle_handshake(from, datagram);
                return Ok(());
            }
            let key = self.dialer.accepted_key(SPECTATOR, datagram)?;
            self.channel = Some(Channel::new(SPECTATOR, key, Player::Two, from, now));
            self.set_status(Status::Connected, "the handshake is complete");
        }
        let channel = self.channel.as_mut().ok_or(DropReason::UnknownSender)?;
        let message = channel.open_control(now, from, datagram)?;
        self.stats.count_received(datagram);
        self.handle_feed_chunk(from, message)
    }

    fn handle_handshake(&mut self, from: SocketAddr, datagram: &[u8]) {
        match self.dialer.handle_reply(&self.config, from, datagram) {
            Ok(None) => {}
            Ok(Some(refusal)) => self.close(CloseReason::Refused(refusal), "the host refused"),
            // Stray handshakes are usual while dialling, so they do not count against the link.
            Err(reason) => reason.log("spectator", from),
        }
    }

    /// Takes in a message whose MAC was right.
    pub(crate) fn handle_feed_chunk(
        &mut self,
        from: SocketAddr,
        message: &[u8],
    ) -> Result<(), DropReason> {
        let (FeedChunk { feed_length, closing, chunk }, rest) = codec::decode(message)?;
        if let Ok((HostStatus { revision, bytes }, rest)) = codec::decode(rest) {
            if revision > self.host_status_revision {
                self.host_status_revision = revision;
                bytes.clone_into(&mut self.host_status);
            }
            if let Ok((segment, _)) = codec::decode(rest)
                && let Err(reason) = self.stream.handle(segment)
            {
                reason.log("spectator", from);
            }
        }
        // The rest of the message holds even if there is no space for its chunk.
        if let Err(reason) = self.player.accept(chunk, feed_length) {
            reason.log("spectator", from);
        }
        match closing {
            Some(HostCloseReason::HostIsLeaving) => self.host_is_leaving = true,
            Some(HostCloseReason::NoSpectators) => {
                let reason = CloseReason::Refused(Refusal::NoSpectators);
                self.close(reason, "the host no longer wants spectators");
            }
            Some(HostCloseReason::FellBehind) => {
                self.close(CloseReason::FellBehind, "the host no longer has the next frames");
            }
            None => {}
        }
        if self.host_is_leaving && self.player.is_up_to_date() {
            self.close(CloseReason::PeerLeft, "the host is leaving, and all of its feed is here");
        }
        Ok(())
    }

    fn set_status(&mut self, status: Status, why: &str) {
        log::info!("spectator: {:?} -> {status:?}: {why}", self.status);
        self.status = status;
    }

    /// Closes the connection, unless it has closed already.
    fn close(&mut self, reason: CloseReason, why: &str) {
        if !self.is_closed() {
            self.set_status(Status::Closed(reason), why);
            self.owes_goodbye = true;
        }
    }

    fn is_closed(&self) -> bool {
        matches!(self.status, Status::Closed(_))
    }

    /// Sends whatever is due.
    pub fn send(&mut self, now: Duration, transport: &mut (impl Transport + ?Sized)) {
        let stats = &mut self.stats;
        if self.status == Status::Connecting {
            let send = |to, datagram: &[u8]| transmit(stats, transport, now, to, datagram);
            self.dialer.send(&self.config, now, send);
        }
        let Some(channel) = &mut self.channel else { return };
        let ack = Ack { received: self.player.received(), is_leaving: self.owes_goodbye };
        debug_assert!(ack.received >= self.acknowledged, "acknowledgements never go back");
        let interval =
            if ack.received > self.acknowledged { SEND_INTERVAL } else { KEEP_ALIVE_INTERVAL };
        let has_segment = self.stream.next_due().is_some_and(|due| now >= due);
        let is_due = has_segment || now >= channel.sent_at + interval;
        let copies = if self.owes_goodbye {
            GOODBYE_COPIES
        } else if self.status == Status::Connected && is_due {
            1
        } else {
            return;
        };
        let host = channel.peer;
        for _ in 0..copies {
            transport.trust(now, host);
            let datagram = if has_segment {
                seal(channel, now, &(&ack, self.stream.write(now, &mut [0; CHUNK_BYTES])))
            } else {
                seal(channel, now, &ack)
            };
            transmit(stats, transport, now, host, datagram);
        }
        self.acknowledged = ack.received;
        self.owes_goodbye = false;
    }

    /// Between matches, gives the header that the host passed to
    /// [`FeedWriter::begin_match`](crate::FeedWriter::begin_match), once it has come.
    pub fn next_match(&mut self) -> Option<Vec<u8>> {
        let header = self.player.next_match();
        self.check_feed();
        header
    }

    /// Runs no more of the present match. The next one still comes.
    pub fn skip_match(&mut self) {
        self.player.skip_match();
    }

    /// Sends the host a reliable message, as [`Endpoint::send_message`](crate::Endpoint::send_message)
    /// does.
    pub fn send_message(&mut self, message: &[u8]) -> Result<(), StreamError> {
        if self.status != Status::Connected {
            return Err(StreamError::NotConnected);
        }
        self.stream.send(message)
    }

    /// The host's next message. It may be any bytes at all.
    pub fn receive_message(&mut self) -> Option<Vec<u8>> {
        self.stream.next_message().unwrap_or_else(|CorruptStream| {
            self.close(CloseReason::Unreadable, "the host announced an overlong message");
            None
        })
    }

    fn check_feed(&mut self) {
        if self.player.is_corrupt() {
            self.close(CloseReason::Unreadable, "the feed does not decode");
        }
    }

    /// Runs and confirms the frames that are due, on the state that the header described.
    pub fn advance<G: Game<Input = I>>(
        &mut self,
        now: Duration,
        game: &mut G,
        state: &mut G::State,
    ) -> PlaybackStatus {
        let status = self.player.advance(now, self.is_closed(), game, state);
        self.check_feed();
        status
    }

    /// Says goodbye at the next [`Self::send`], or stops connecting.
    pub fn leave(&mut self) {
        self.close(CloseReason::Left, "this side is leaving");
    }

    /// Where the connection stands. Once it is closed, what had come can still be played out.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether it is connected, and has all of the feed that the host has spoken of.
    pub fn is_up_to_date(&self) -> bool {
        self.status == Status::Connected && self.player.is_up_to_date()
    }

    /// What the host's game last gave [`SpectatorHost::set_status`](crate::SpectatorHost::set_status).
    /// It may be any bytes at all.
    pub fn host_status(&self) -> &[u8] {
        &self.host_status
    }

    /// After [`PlaybackStatus::Over`]: whether the match's feed broke off, so that the host never
    /// said whether it counts.
    pub fn was_cut_off(&self) -> bool {
        self.player.was_cut_off()
    }

    /// How many frames the jitter buffer aims to hold on this link.
    pub fn buffer_frames(&self) -> u32 {
        self.player.buffer_frames()
    }

    /// The share of the next tick that has passed, from 0 to 1, for drawing between frames.
    pub fn tick_fraction(&self) -> f32 {
        self.player.tick_fraction()
    }

    /// When the next frame is due, while a match is being played out.
    pub fn next_tick(&self) -> Option<Duration> {
        self.player.next_tick()
    }

    /// How long the host has not been heard.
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

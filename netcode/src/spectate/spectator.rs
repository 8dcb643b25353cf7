//! A spectator's side: the connection to the host, and the matches that come through it.

use std::net::SocketAddr;
use std::time::Duration;

use super::jitter_buffer::JitterBuffer;
use super::playback::{Playback, PlaybackStatus};
use super::{
    Ack, FeedChunk, HostCloseReason, HostStatus, KEEP_ALIVE_INTERVAL, SEND_INTERVAL, seal,
};
use crate::connection::{Channel, Dialer, transmit};
use crate::drop_reason::DropReason;
use crate::feed::{CorruptFeed, FeedReader, Record};
use crate::session::deadline;
use crate::transport::MAX_READS;
use crate::wire::kind::{SPECTATOR, SPECTATOR_HANDSHAKE};
use crate::wire::{Key, codec};
use crate::{
    CloseReason, EndpointConfig, Game, Input, LinkStats, MAX_DATAGRAM_BYTES, Player, Refusal,
    Status, Transport,
};

/// More than a host's whole window of backlog, so that the reader does not slow catching up.
const READER_BYTES: usize = 1 << 16;
/// Four and a half minutes, at 60 frames a second.
const MAX_BUFFERED_FRAMES: usize = 1 << 14;
/// Catching up runs no more frames than this in one call, so that a window keeps drawing.
const MAX_CATCH_UP_FRAMES: usize = 600;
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
    reader: FeedReader,
    /// The longest that the host has said that the feed is.
    feed_length: u64,
    /// How much of the feed this side has acknowledged.
    acknowledged: u64,
    host_is_leaving: bool,
    host_status: Vec<u8>,
    host_status_revision: u32,
    owes_goodbye: bool,
    was_cut_off: bool,
    /// The match being watched.
    playback: Option<Playback<I>>,
    jitter_buffer: JitterBuffer,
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
            reader: FeedReader::new(READER_BYTES),
            feed_length: 0,
            acknowledged: 0,
            host_is_leaving: false,
            host_status: Vec::new(),
            host_status_revision: 0,
            owes_goodbye: false,
            was_cut_off: false,
            playback: None,
            jitter_buffer: JitterBuffer::new(ticks_per_second),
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
        if let Ok((HostStatus { revision, bytes }, _)) = codec::decode(rest)
            && revision > self.host_status_revision
        {
            self.host_status_revision = revision;
            bytes.clone_into(&mut self.host_status);
        }
        self.feed_length = self.feed_length.max(feed_length);
        // The rest of the message holds even if there is no space for its chunk.
        if let Err(reason) = self.reader.accept(chunk) {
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
        if self.host_is_leaving && self.reader.received() >= self.feed_length {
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
        let ack = Ack { received: self.reader.received(), is_leaving: self.owes_goodbye };
        debug_assert!(ack.received >= self.acknowledged, "acknowledgements never go back");
        let interval =
            if ack.received > self.acknowledged { SEND_INTERVAL } else { KEEP_ALIVE_INTERVAL };
        let copies = if self.owes_goodbye {
            GOODBYE_COPIES
        } else if self.status == Status::Connected && now >= channel.sent_at + interval {
            1
        } else {
            return;
        };
        let host = channel.peer;
        for _ in 0..copies {
            transport.trust(now, host);
            transmit(stats, transport, now, host, seal(channel, now, &ack));
        }
        self.acknowledged = ack.received;
        self.owes_goodbye = false;
    }

    /// Between matches, gives the header that the host passed to
    /// [`FeedWriter::begin_match`](crate::FeedWriter::begin_match), once it has come.
    pub fn next_match(&mut self) -> Option<Vec<u8>> {
        while self.playback.is_none() {
            // What is left of a match that desynced is passed over.
            if let Record::Begin(header) = self.next_record()? {
                log::info!("playback: between matches -> Live: a match's header has come");
                self.playback = Some(Playback::new());
                self.jitter_buffer.begin_match();
                return Some(header);
            }
        }
        None
    }

    fn next_record(&mut self) -> Option<Record<I>> {
        match self.reader.next_record() {
            Ok(record) => record,
            Err(CorruptFeed) => {
                self.close(CloseReason::Unreadable, "the feed does not decode");
                None
            }
        }
    }

    /// Runs and confirms the frames that are due, on the state that the header described.
    pub fn advance<G: Game<Input = I>>(
        &mut self,
        now: Duration,
        game: &mut G,
        state: &mut G::State,
    ) -> PlaybackStatus {
        let Some(mut playback) = self.playback.take() else {
            return PlaybackStatus::Over { finished: false };
        };
        let now = now.as_secs_f64();
        self.buffer_new_frames(&mut playback, now);

        let buffered = playback.buffered.len();
        let is_complete = playback.finished.is_some() || self.is_closed();
        let host_has_more = !is_complete && self.reader.received() < self.feed_length;
        let is_behind = host_has_more || self.jitter_buffer.is_overfull(buffered);
        let due = if is_behind {
            self.jitter_buffer.restart(now);
            buffered.saturating_sub(self.jitter_buffer.target()).min(MAX_CATCH_UP_FRAMES)
        } else {
            self.jitter_buffer.frames_due(now, buffered, is_complete)
        };

        let status = if let Err(frames) = playback.run(due, game, state) {
            PlaybackStatus::Desynced(frames)
        } else if is_complete && playback.buffered.is_empty() {
            PlaybackStatus::Over {
                finished: playback.finished == Some(true) && game.is_over(state),
            }
        } else if is_behind {
            PlaybackStatus::CatchingUp
        } else {
            PlaybackStatus::Live
        };
        self.was_cut_off = playback.finished.is_none();
        playback.set_status(status);
        if matches!(status, PlaybackStatus::Live | PlaybackStatus::CatchingUp) {
            self.playback = Some(playback);
        }
        status
    }

    /// Moves this match's records from the reader to the playback.
    fn buffer_new_frames(&mut self, playback: &mut Playback<I>, now: f64) {
        let before = playback.buffered.len();
        while playback.finished.is_none() && playback.buffered.len() < MAX_BUFFERED_FRAMES {
            match self.next_record() {
                Some(Record::Frame(frame)) => playback.buffered.push_back(frame),
                Some(Record::End { finished }) => playback.finished = Some(finished),
                Some(Record::Begin(_)) => {
                    self.close(CloseReason::Unreadable, "a match began inside another");
                }
                None => break,
            }
        }
        if playback.buffered.len() > before {
            self.jitter_buffer.frames_arrived(now);
        }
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
        self.status == Status::Connected && self.reader.received() >= self.feed_length
    }

    /// What the host's game last gave [`SpectatorHost::set_status`](crate::SpectatorHost::set_status).
    /// It may be any bytes at all.
    pub fn host_status(&self) -> &[u8] {
        &self.host_status
    }

    /// After [`PlaybackStatus::Over`]: whether the match's feed broke off, so that the host never
    /// said whether it counts.
    pub fn was_cut_off(&self) -> bool {
        self.was_cut_off
    }

    /// How many frames the jitter buffer aims to hold on this link.
    pub fn buffer_frames(&self) -> u32 {
        self.jitter_buffer.target() as u32
    }

    /// The share of the next tick that has passed, from 0 to 1, for drawing between frames.
    pub fn tick_fraction(&self) -> f32 {
        self.jitter_buffer.fraction as f32
    }

    /// When the next frame is due, while a match is being played out.
    pub fn next_tick(&self) -> Option<Duration> {
        self.playback.as_ref().and(self.jitter_buffer.next_frame_at()).map(deadline)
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

//! A spectator's side: the connection to the host, and the matches that come through it.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use super::playout::Playout;
use super::{Farewell, HEARTBEAT, Instalment, NEWS_EVERY, Receipt, control_message, seal};
use crate::connection::{Channel, Dialer, transmit};
use crate::feed::{Chain, Garbled, Inlet, Record};
use crate::transport::MAX_READS;
use crate::wire::kind::{SPECTATOR, SPECTATOR_HANDSHAKE};
use crate::wire::{Key, codec};
use crate::{
    CloseReason, EndpointConfig, FRAMING_BYTES, Frame, Game, Input, LinkStats, MAX_DATAGRAM_BYTES,
    Player, Refusal, Status, Transport,
};

const INLET_BYTES: usize = 1 << 16;
const MAX_WAITING_FRAMES: usize = 1 << 14;
/// Catching up runs no more frames than this in one call, so that a window keeps drawing.
const MAX_SKIPPED_FRAMES: usize = 600;
/// Nobody waits for an answer to a spectator's goodbye, so it is sent this many times at once.
const GOODBYES: usize = 3;

/// What [`Spectator::advance`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaybackStatus {
    /// It ran the frames that were due, if any.
    Live,
    /// It is running through frames that are too old to show.
    CatchingUp,
    /// The match is over.
    Over {
        /// Whether the host takes its result as good.
        finished: bool,
    },
    /// The state after this many frames is not the host's. Nothing more of this match runs.
    Desynced(Frame),
}

/// The match being shown.
struct Reel<I> {
    waiting: VecDeque<([I; 2], u16)>,
    /// Whether it was finished, once its end has come.
    end: Option<bool>,
    frames: Frame,
    chain: Chain,
}

/// Watches a host's matches. On each pass call `receive`, then `next_match` between matches or
/// `advance` during one, then `send`.
pub struct Spectator<I> {
    config: EndpointConfig,
    status: Status,
    dialer: Dialer,
    channel: Option<Channel>,
    stats: LinkStats,
    inlet: Inlet,
    /// The longest that the host has said the feed is, and how much of it we have said we have.
    length: u64,
    acknowledged: u64,
    host_is_leaving: bool,
    owes_goodbye: bool,
    reel: Option<Reel<I>>,
    playout: Playout,
}

impl<I: Input> Spectator<I> {
    /// Asks the first of `addresses` to answer. `entropy` must be secret and random, except in tests.
    pub fn new(
        config: EndpointConfig,
        entropy: [u8; 16],
        addresses: &[SocketAddr],
        ticks_per_second: u32,
    ) -> Self {
        Self {
            dialer: Dialer::new(SPECTATOR_HANDSHAKE, Key(entropy), addresses, config.timeout),
            config,
            status: Status::Connecting,
            channel: None,
            stats: LinkStats::default(),
            inlet: Inlet::new(INLET_BYTES),
            length: 0,
            acknowledged: 0,
            host_is_leaving: false,
            owes_goodbye: false,
            reel: None,
            playout: Playout::new(ticks_per_second),
        }
    }

    /// Takes in every datagram that is waiting, and notices a host that has been silent too long.
    pub fn receive(&mut self, now: Duration, transport: &mut (impl Transport + ?Sized)) {
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        for _ in 0..MAX_READS {
            let Some((length, from)) = transport.receive(now, &mut buffer) else { break };
            let used = self.handle(now, from, &buffer[..length]);
            self.stats.dropped_packets += u64::from(used.is_none());
        }
        match self.status {
            Status::Connecting if self.dialer.has_given_up(now) => {
                self.close(CloseReason::NoAnswer)
            }
            Status::Connected if self.silence(now) >= self.config.timeout => {
                self.close(if self.host_is_leaving {
                    CloseReason::PeerLeft
                } else {
                    CloseReason::TimedOut
                })
            }
            _ => {}
        }
    }

    fn handle(&mut self, now: Duration, from: SocketAddr, datagram: &[u8]) -> Option<()> {
        if self.status == Status::Connecting {
            if datagram.first() == Some(&SPECTATOR_HANDSHAKE) {
                let refusal = self.dialer.handle(&self.config, from, datagram);
                refusal.into_iter().for_each(|refusal| self.close(CloseReason::Refused(refusal)));
                return Some(());
            }
            let key =
                self.dialer.key().filter(|&key| Channel::is_from_host(SPECTATOR, key, datagram))?;
            self.channel = Some(Channel::new(SPECTATOR, key, Player::Two, from, now));
            self.status = Status::Connected;
        }
        let message = control_message(self.channel.as_mut()?.open(now, from, datagram, None)?)?;
        self.stats.received_packets += 1;
        self.stats.received_bytes += (datagram.len() + FRAMING_BYTES) as u64;
        self.handle_instalment(message)
    }

    pub(crate) fn handle_instalment(&mut self, message: &[u8]) -> Option<()> {
        let (Instalment { length, farewell, chunk }, _) = codec::decode(message)?;
        self.length = self.length.max(length);
        self.inlet.accept(chunk);
        match farewell {
            Some(Farewell::HostIsLeaving) => self.host_is_leaving = true,
            Some(Farewell::Dismissed) => self.close(CloseReason::Refused(Refusal::NoSpectators)),
            Some(Farewell::FellBehind) => self.close(CloseReason::FellBehind),
            None => {}
        }
        if self.host_is_leaving && self.inlet.received() >= self.length {
            self.close(CloseReason::PeerLeft);
        }
        Some(())
    }

    fn close(&mut self, why: CloseReason) {
        if !matches!(self.status, Status::Closed(_)) {
            (self.status, self.owes_goodbye) = (Status::Closed(why), true);
        }
    }

    /// Sends whatever is due.
    pub fn send(&mut self, now: Duration, transport: &mut (impl Transport + ?Sized)) {
        let stats = &mut self.stats;
        if self.status == Status::Connecting {
            let send = |to, datagram: &[u8]| transmit(stats, transport, now, to, datagram);
            self.dialer.send(&self.config, now, send);
        }
        let Some(channel) = &mut self.channel else { return };
        let (received, is_leaving) =
            (self.inlet.received(), std::mem::take(&mut self.owes_goodbye));
        let pause = if received > self.acknowledged { NEWS_EVERY } else { HEARTBEAT };
        let is_due = self.status == Status::Connected && now >= channel.sent_at + pause;
        for _ in 0..if is_leaving { GOODBYES } else { is_due.into() } {
            let host = channel.peer;
            transport.trust(now, host);
            transmit(
                stats,
                transport,
                now,
                host,
                seal(channel, now, &Receipt { received, is_leaving }),
            );
            self.acknowledged = received;
        }
    }

    /// Between matches, gives the next one's header from [`FeedWriter::begin_match`](crate::FeedWriter::begin_match), once
    /// it has come.
    pub fn next_match(&mut self) -> Option<Vec<u8>> {
        while self.reel.is_none() {
            // What is left of a match that went wrong is passed over.
            if let Record::Begin(header) = self.take_record()? {
                let (waiting, chain) = (VecDeque::new(), Chain::default());
                self.reel = Some(Reel { waiting, end: None, frames: 0, chain });
                self.playout.begin_match();
                return Some(header);
            }
        }
        None
    }

    fn take_record(&mut self) -> Option<Record<I>> {
        self.inlet.take().unwrap_or_else(|Garbled| {
            self.close(CloseReason::Unreadable);
            None
        })
    }

    /// Runs and confirms the frames that are due, on the state that the header described.
    pub fn advance<G: Game<Input = I>>(
        &mut self,
        now: Duration,
        game: &mut G,
        state: &mut G::State,
    ) -> PlaybackStatus {
        let Some(mut reel) = self.reel.take() else {
            return PlaybackStatus::Over { finished: false };
        };
        let now = now.as_secs_f64();
        self.fill(&mut reel, now);
        let (waiting, is_closed) = (reel.waiting.len(), matches!(self.status, Status::Closed(_)));
        let more_is_due = reel.end.is_none() && !is_closed && self.inlet.received() < self.length;
        let is_behind = more_is_due || self.playout.is_overfull(waiting);
        let due = if is_behind {
            self.playout.skipped(now);
            waiting.saturating_sub(self.playout.depth()).min(MAX_SKIPPED_FRAMES)
        } else {
            self.playout.frames_due(now, waiting, reel.end.is_some() || is_closed)
        };
        for (inputs, check) in reel.waiting.drain(..due) {
            if game.is_over(state) {
                return PlaybackStatus::Desynced(reel.frames);
            }
            game.advance(reel.frames, state, inputs);
            if reel.chain.extend(game.checksum(state)) != check {
                return PlaybackStatus::Desynced(reel.frames + 1);
            }
            game.confirm(reel.frames, inputs, state);
            reel.frames += 1;
        }
        if reel.waiting.is_empty() && (reel.end.is_some() || is_closed) {
            return PlaybackStatus::Over {
                finished: reel.end == Some(true) && game.is_over(state),
            };
        }
        self.reel = Some(reel);
        if is_behind { PlaybackStatus::CatchingUp } else { PlaybackStatus::Live }
    }

    fn fill(&mut self, reel: &mut Reel<I>, now: f64) {
        let before = reel.waiting.len();
        while reel.end.is_none() && reel.waiting.len() < MAX_WAITING_FRAMES {
            match self.take_record() {
                Some(Record::Frame(inputs, check)) => reel.waiting.push_back((inputs, check)),
                Some(Record::End { finished }) => reel.end = Some(finished),
                Some(Record::Begin(_)) => self.close(CloseReason::Unreadable),
                None => break,
            }
        }
        if reel.waiting.len() > before {
            self.playout.frames_arrived(now);
        }
    }

    /// Says goodbye at the next [`Self::send`], or stops waiting.
    pub fn leave(&mut self) {
        self.close(CloseReason::Left);
    }

    /// Where the connection stands. Once it is closed, what had come can still be played out.
    pub fn status(&self) -> Status {
        self.status
    }

    /// How many frames the buffer is meant to hold, for this link.
    pub fn buffer_frames(&self) -> u32 {
        self.playout.depth() as u32
    }

    /// The share of the next tick that has passed, from 0 to 1, for drawing between frames.
    pub fn tick_fraction(&self) -> f32 {
        self.playout.due as f32
    }

    /// How long the host has not been heard.
    pub fn silence(&self, now: Duration) -> Duration {
        self.channel.as_ref().map_or(Duration::ZERO, |channel| now.saturating_sub(channel.heard_at))
    }

    /// Readings of the link.
    pub fn stats(&self) -> LinkStats {
        let mut stats = self.stats;
        self.channel.iter().for_each(|channel| channel.quality.fill(&mut stats));
        stats
    }
}

//! One end of the link between a party's host and a member, once the handshake is done.

use std::net::SocketAddr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::connection::{Channel, transmit};
use crate::drop_reason::DropReason;
use crate::stream::{CHUNK_BYTES, Segment, Stream};
use crate::wire::kind::PARTY;
use crate::wire::{Key, codec};
use crate::{CloseReason, LinkStats, MAX_DATAGRAM_BYTES, Player, Status, Transport};

/// An echo can say that it waited 127 ms at most, so at this rate each one times the round trip.
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_millis(100);
/// How long a side that is closing waits for its last messages to be acknowledged.
const LINGER: Duration = Duration::from_secs(2);
/// After this long with nothing received, the other end is also called at its other addresses.
const FALL_BACK_AFTER: Duration = Duration::from_secs(1);
/// Nobody answers the last datagram, so it is sent this many times at once.
const LAST_DATAGRAM_COPIES: usize = 3;

#[derive(Serialize, Deserialize)]
struct Packet<'a> {
    /// The sender will neither send nor read anything more.
    is_last: bool,
    #[serde(borrow)]
    segment: Segment<'a>,
}

pub(crate) struct Link {
    channel: Channel,
    stream: Stream,
    status: Status,
    /// When a segment last went to the other end's present address.
    sent_at: Duration,
    /// When to stop waiting for acknowledgements, while leaving.
    leave_by: Duration,
    /// Where else the other end may be reached, and when to call there next.
    fallbacks: Vec<SocketAddr>,
    fall_back_at: Duration,
    stats: LinkStats,
}

impl Link {
    pub(super) fn new(key: Key, end: Player, peer: SocketAddr, now: Duration) -> Self {
        Self {
            channel: Channel::new(PARTY, key, end, peer, now),
            stream: Stream::new(),
            status: Status::Connected,
            sent_at: now,
            leave_by: Duration::MAX,
            fallbacks: Vec::new(),
            fall_back_at: now,
            stats: LinkStats::default(),
        }
    }

    /// An error means that the datagram was not of this link, or not new.
    pub(super) fn handle(
        &mut self,
        now: Duration,
        from: SocketAddr,
        datagram: &[u8],
    ) -> Result<(), DropReason> {
        let body = self.channel.open_control(now, from, datagram)?;
        self.stats.count_received(datagram);
        if let Err(reason) = self.handle_packet(body) {
            reason.log("party", from);
        }
        Ok(())
    }

    /// Takes in a packet whose MAC was right.
    pub(crate) fn handle_packet(&mut self, body: &[u8]) -> Result<(), DropReason> {
        let (Packet { is_last, segment }, _) = codec::decode(body)?;
        if is_last {
            self.close(CloseReason::PeerLeft);
        }
        self.stream.handle(segment)
    }

    /// Messages that came before the link closed can still be read.
    pub(super) fn next_message(&mut self) -> Option<Vec<u8>> {
        self.stream.next_message().unwrap_or_else(|_| {
            self.close(CloseReason::Unreadable);
            None
        })
    }

    /// A peer who has let the whole buffer fill up is not going to catch up.
    pub(super) fn send_message(&mut self, message: &[u8]) {
        if self.status == Status::Connected && self.stream.send(message).is_err() {
            self.close(CloseReason::FellBehind);
        }
    }

    /// Closes once all that was sent has been acknowledged, or soon in any case.
    pub(super) fn leave(&mut self, now: Duration) {
        if self.status == Status::Connected {
            self.status = Status::Leaving;
            self.leave_by = now + LINGER;
        }
    }

    fn close(&mut self, reason: CloseReason) {
        if !self.is_closed() {
            log::info!("party link to {}: {:?} -> closed: {reason:?}", self.peer(), self.status);
            self.status = Status::Closed(reason);
        }
    }

    /// Notices a peer who has been silent for `timeout`, and sends what is due.
    pub(super) fn send(
        &mut self,
        now: Duration,
        timeout: Duration,
        transport: &mut (impl Transport + ?Sized),
    ) {
        if self.silence(now) >= timeout {
            self.close(CloseReason::TimedOut);
        }
        let Some(due) = self.poll_timeout() else { return };
        if self.status == Status::Leaving && (self.backlog() == 0 || now >= self.leave_by) {
            for _ in 0..LAST_DATAGRAM_COPIES {
                self.send_packet(now, true, transport);
            }
            self.close(CloseReason::Left);
        } else if now >= due {
            self.send_packet(now, false, transport);
        }
        if self.silence(now) >= FALL_BACK_AFTER && now >= self.fall_back_at {
            self.fall_back_at = now + KEEP_ALIVE_INTERVAL;
            self.call_fallbacks(now, transport);
        }
    }

    pub(super) fn set_fallbacks(&mut self, addresses: &[SocketAddr]) {
        addresses.clone_into(&mut self.fallbacks);
    }

    /// Both ends do this, which opens their routers to each other. A link moves to wherever its newest
    /// datagram came from. The addresses are unproven, so they are sent no messages.
    fn call_fallbacks(&mut self, now: Duration, transport: &mut (impl Transport + ?Sized)) {
        let mut body = [0; MAX_DATAGRAM_BYTES];
        let packet = Packet { is_last: false, segment: Segment::default() };
        let length = codec::encode(&packet, &mut body).expect("it is nearly empty");
        for &address in &self.fallbacks {
            let datagram = self.channel.seal_control(now, &body[..length]);
            transmit(&mut self.stats, transport, now, address, datagram);
        }
    }

    fn send_packet(
        &mut self,
        now: Duration,
        is_last: bool,
        transport: &mut (impl Transport + ?Sized),
    ) {
        let (mut chunk, mut body) = ([0; CHUNK_BYTES], [0; MAX_DATAGRAM_BYTES]);
        let packet = Packet { is_last, segment: self.stream.write(now, &mut chunk) };
        let length = codec::encode(&packet, &mut body).expect("a segment fits a datagram");
        let peer = self.channel.peer;
        self.sent_at = now;
        let datagram = self.channel.seal_control(now, &body[..length]);
        transmit(&mut self.stats, transport, now, peer, datagram);
    }

    pub(super) fn poll_timeout(&self) -> Option<Duration> {
        let keep_alive = self.sent_at + KEEP_ALIVE_INTERVAL;
        let due = self.stream.next_due().map_or(keep_alive, |due| due.min(keep_alive));
        (!self.is_closed()).then_some(due)
    }

    pub(super) fn status(&self) -> Status {
        self.status
    }

    pub(super) fn is_closed(&self) -> bool {
        matches!(self.status, Status::Closed(_))
    }

    pub(super) fn peer(&self) -> SocketAddr {
        self.channel.peer
    }

    pub(super) fn backlog(&self) -> usize {
        self.stream.backlog()
    }

    /// Whether the backlog takes more than one datagram.
    pub(super) fn is_behind(&self) -> bool {
        self.stream.is_behind()
    }

    pub(super) fn sent_at(&self) -> Duration {
        self.sent_at
    }

    pub(super) fn silence(&self, now: Duration) -> Duration {
        self.channel.silence(now)
    }

    pub(super) fn stats(&self) -> LinkStats {
        let mut stats = self.stats;
        self.channel.fill_stats(&mut stats);
        stats
    }
}

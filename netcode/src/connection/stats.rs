//! The readings of a connection, and the counting of its traffic.

use std::net::SocketAddr;
use std::time::Duration;

use crate::{FRAMING_BYTES, Transport};

/// Readings of a connection. Bytes are UDP payload, with the transport's framing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LinkStats {
    /// The ping: the mean round-trip time since the link last changed.
    pub rtt_ms: f64,
    /// The mean distance of a round trip from `rtt_ms`.
    pub jitter_ms: f64,
    /// The last round trip that was timed.
    pub latest_rtt_ms: f64,
    /// How many round trips have been timed.
    pub rtt_samples: u32,
    /// The peer's packets that never came, or came damaged.
    pub lost_packets: u64,
    /// Their share of all its packets.
    pub loss_percent: f64,
    /// The same share, over the last two seconds or so of a match.
    pub recent_loss_percent: f64,
    /// Datagrams sent, those of the handshake among them.
    pub sent_packets: u64,
    /// The total size of the datagrams sent.
    pub sent_bytes: u64,
    /// Datagrams accepted from the peer.
    pub received_packets: u64,
    /// The total size of the datagrams accepted.
    pub received_bytes: u64,
    /// Datagrams that were junk, damaged, repeated or of another match. The log says why for each.
    pub dropped_packets: u64,
    /// Whether nothing has been heard for a quarter of a second.
    pub silent: bool,
}

impl LinkStats {
    #[inline]
    pub(crate) fn count_received(&mut self, datagram: &[u8]) {
        self.received_packets += 1;
        self.received_bytes += (datagram.len() + FRAMING_BYTES) as u64;
    }
}

/// Sends a datagram and counts it.
#[inline]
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

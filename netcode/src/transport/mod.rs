//! What carries the datagrams: the trait, real UDP, and the sharing of one socket.

mod multihomed;
mod mux;
mod reply_addresses;
mod socket;
mod udp;
mod waiter;

use std::net::SocketAddr;
use std::time::Duration;

pub use mux::MuxTransport;
pub use udp::UdpTransport;
pub use waiter::Waiter;

/// The longest datagram. With its framing it stays under the 1,200 bytes that every path carries.
pub const MAX_DATAGRAM_BYTES: usize = 1100;
/// What [`UdpTransport`] adds to each datagram. Byte counts include it on every transport.
pub const FRAMING_BYTES: usize = 5;
/// A flood cannot hold up one call for more than this many datagrams.
pub(crate) const MAX_READS: usize = 2048;

/// Carries datagrams, which it may lose, repeat, reorder or damage. No call may block.
pub trait Transport {
    /// Sends a datagram of at most [`MAX_DATAGRAM_BYTES`]. A failure is just a lost packet.
    fn send(&mut self, now: Duration, to: SocketAddr, datagram: &[u8]);

    /// Gives the length and the sender of the next datagram, if one is waiting.
    fn receive(
        &mut self,
        now: Duration,
        buffer: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Option<(usize, SocketAddr)>;

    /// Says that `peer` has passed the handshake, so the transport may spend memory on it. It is
    /// called on every pass, for as long as the connection lasts.
    fn trust(&mut self, now: Duration, peer: SocketAddr) {
        let _ = (now, peer);
    }

    /// How long the datagram that `receive` last gave had been waiting, where that is known. It is
    /// left out of the ping, which is then the link's however seldom the main loop runs.
    fn last_wait(&self) -> Duration {
        Duration::ZERO
    }

    /// When a datagram that the transport is holding back falls due. Call `receive` then.
    fn poll_timeout(&self) -> Option<Duration> {
        None
    }
}

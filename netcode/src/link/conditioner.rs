//! The simulated link in front of a real transport.

use std::net::SocketAddr;
use std::time::Duration;

use super::delay_queue::DelayQueue;
use super::{Conditions, Direction, LinkControl};
use crate::{MAX_DATAGRAM_BYTES, Transport};

/// A flood cannot hold up one call for more than this many datagrams.
const MAX_READS: usize = 256;

/// Makes a transport worse in both directions, so only one of two peers needs it.
///
/// Its owner is the link's first side. While it has no fault, it holds no packet and no memory.
pub struct LinkConditioner<T> {
    inner: T,
    control: LinkControl,
    outgoing: DelayQueue,
    incoming: DelayQueue,
}

impl<T: Transport> LinkConditioner<T> {
    /// Adds `conditions` to those that `inner` already has.
    pub fn new(inner: T, seed: u64, conditions: Conditions) -> Self {
        Self {
            inner,
            control: LinkControl::new(conditions),
            outgoing: DelayQueue::new(Direction::Outgoing, seed, 0),
            incoming: DelayQueue::new(Direction::Incoming, seed, 1),
        }
    }

    /// Sets the link's clock, so that a fault that is caused before the next packet lasts its full time.
    pub(crate) fn starting_at(self, now: Duration) -> Self {
        self.control.state().now = now;
        self
    }

    /// Changes the conditions and causes faults.
    pub fn control(&self) -> &LinkControl {
        &self.control
    }

    /// Sends the outgoing packets that are due.
    fn flush(&mut self, now: Duration, buffer: &mut [u8; MAX_DATAGRAM_BYTES]) {
        while let Some((length, to)) = self.outgoing.pop(now, buffer) {
            self.inner.send(now, to, &buffer[..length]);
        }
    }
}

impl<T: Transport> Transport for LinkConditioner<T> {
    fn send(&mut self, now: Duration, to: SocketAddr, datagram: &[u8]) {
        self.control.state().now = now;
        if self.control.state().is_perfect() {
            return self.inner.send(now, to, datagram);
        }
        self.outgoing.push(&self.control.state(), to, datagram);
        self.flush(now, &mut [0; MAX_DATAGRAM_BYTES]);
    }

    fn receive(
        &mut self,
        now: Duration,
        buffer: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Option<(usize, SocketAddr)> {
        self.control.state().now = now;
        self.flush(now, buffer);
        if self.control.state().is_perfect() {
            // Packets that an earlier fault delayed may still be queued.
            return self.incoming.pop(now, buffer).or_else(|| self.inner.receive(now, buffer));
        }
        for _ in 0..MAX_READS {
            let Some((length, from)) = self.inner.receive(now, buffer) else { break };
            self.incoming.push(&self.control.state(), from, &buffer[..length]);
        }
        self.incoming.pop(now, buffer)
    }

    fn trust(&mut self, now: Duration, peer: SocketAddr) {
        self.inner.trust(now, peer);
    }

    fn last_wait(&self) -> Duration {
        self.incoming.last_wait
    }

    fn poll_timeout(&self) -> Option<Duration> {
        let held = [self.outgoing.next_due(), self.incoming.next_due(), self.inner.poll_timeout()];
        held.into_iter().flatten().min()
    }
}

//! The simulated link in front of a real transport.

use std::net::SocketAddr;
use std::time::Duration;

use super::lane::{Direction, Lane};
use super::{Conditions, LinkControl, lock};
use crate::{MAX_DATAGRAM_BYTES, Transport};

/// A flood cannot hold up one call for more than this many datagrams.
const MAX_READS: usize = 256;

/// Makes a transport worse in both directions, so only one of two peers needs it.
/// Its owner is the "first side". While it has no fault, it holds no packet and no memory.
pub struct LinkConditioner<T> {
    inner: T,
    control: LinkControl,
    outgoing: Lane,
    incoming: Lane,
}

impl<T: Transport> LinkConditioner<T> {
    /// Adds `conditions` to those that `inner` already has.
    pub fn new(inner: T, seed: u64, conditions: Conditions) -> Self {
        Self {
            inner,
            control: LinkControl::new(conditions),
            outgoing: Lane::new(Direction::Out, seed, 0),
            incoming: Lane::new(Direction::In, seed, 1),
        }
    }

    /// Changes the conditions and causes faults.
    pub fn control(&self) -> &LinkControl {
        &self.control
    }

    fn flush(&mut self, now: Duration, buffer: &mut [u8; MAX_DATAGRAM_BYTES]) {
        while let Some((length, to)) = self.outgoing.pop(now, buffer) {
            self.inner.send(now, to, &buffer[..length]);
        }
    }
}

impl<T: Transport> Transport for LinkConditioner<T> {
    fn send(&mut self, now: Duration, to: SocketAddr, datagram: &[u8]) {
        if lock(&self.control.0).is_calm_at(now) {
            return self.inner.send(now, to, datagram);
        }
        self.outgoing.push(&lock(&self.control.0), to, datagram);
        self.flush(now, &mut [0; MAX_DATAGRAM_BYTES]);
    }

    fn receive(
        &mut self,
        now: Duration,
        buffer: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Option<(usize, SocketAddr)> {
        self.flush(now, buffer);
        if lock(&self.control.0).is_calm_at(now) {
            return self.incoming.pop(now, buffer).or_else(|| self.inner.receive(now, buffer));
        }
        for _ in 0..MAX_READS {
            let Some((length, from)) = self.inner.receive(now, buffer) else { break };
            self.incoming.push(&lock(&self.control.0), from, &buffer[..length]);
        }
        self.incoming.pop(now, buffer)
    }

    fn trust(&mut self, now: Duration, peer: SocketAddr) {
        self.inner.trust(now, peer);
    }
}

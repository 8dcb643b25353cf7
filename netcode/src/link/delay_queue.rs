//! One direction of a simulated link: it loses, repeats or damages each packet, and holds it until
//! it is due.
//!
//! A seed must always give the same faults, so the order in which random numbers are drawn here
//! must not change.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use rand_core::Rng;
use rand_pcg::Pcg32;

use super::{Direction, LinkState};
use crate::MAX_DATAGRAM_BYTES;

/// Like a router's, a full queue drops what comes next.
const MAX_IN_FLIGHT: usize = 4096;
/// Keeps absurd conditions from overflowing a `Duration`.
const MAX_DELAY_MS: f64 = 60_000.0;

struct InFlight {
    due: Duration,
    address: SocketAddr,
    bytes: Vec<u8>,
}

pub(super) struct DelayQueue {
    direction: Direction,
    rng: Pcg32,
    /// How many more packets the present burst of loss takes.
    burst_left: u32,
    /// In order of arrival.
    in_flight: VecDeque<InFlight>,
    /// Buffers to use again, so that steady traffic allocates nothing.
    spare_buffers: Vec<Vec<u8>>,
    /// How long the packet that was last taken had been due.
    pub(super) last_wait: Duration,
}

impl DelayQueue {
    /// Queues of one `seed` with different `stream`s have independent faults.
    pub(super) fn new(direction: Direction, seed: u64, stream: u64) -> Self {
        Self {
            direction,
            rng: Pcg32::new(seed, stream),
            burst_left: 0,
            in_flight: VecDeque::new(),
            spare_buffers: Vec::new(),
            last_wait: Duration::ZERO,
        }
    }

    /// Takes a packet, with an address to hand back when it arrives.
    pub(super) fn push(&mut self, link: &LinkState, address: SocketAddr, datagram: &[u8]) {
        if datagram.len() > MAX_DATAGRAM_BYTES || self.loses_next(link) {
            log::trace!("the simulated link lost a packet (peer {address})");
            return;
        }
        let copies = if self.chance(link.conditions.duplicate_percent) { 2 } else { 1 };
        let free_places = MAX_IN_FLIGHT - self.in_flight.len();
        for _ in 0..free_places.min(copies) {
            let mut bytes = self.spare_buffers.pop().unwrap_or_default();
            datagram.clone_into(&mut bytes);
            if !bytes.is_empty() && self.chance(link.conditions.corrupt_percent) {
                let bit = self.rng.next_u32() as usize % (bytes.len() * 8);
                bytes[bit / 8] ^= 1 << (bit % 8);
            }
            let due = link.now + self.next_delay(link);
            let place = self.in_flight.partition_point(|other| other.due <= due);
            self.in_flight.insert(place, InFlight { due, address, bytes });
        }
    }

    /// The length and the address of the next packet, if it is due.
    pub(super) fn pop(
        &mut self,
        now: Duration,
        buffer: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Option<(usize, SocketAddr)> {
        self.last_wait = Duration::ZERO;
        let packet = self.in_flight.pop_front_if(|packet| packet.due <= now)?;
        self.last_wait = now - packet.due;
        let length = packet.bytes.len();
        buffer[..length].copy_from_slice(&packet.bytes);
        self.spare_buffers.push(packet.bytes);
        Some((length, packet.address))
    }

    pub(super) fn next_due(&self) -> Option<Duration> {
        self.in_flight.front().map(|packet| packet.due)
    }

    fn loses_next(&mut self, link: &LinkState) -> bool {
        if link.now < link.blackout_until(self.direction)
            || link.recorded.as_ref().is_some_and(|recorded| recorded.loses_packet_at(link.now))
        {
            return true;
        }
        let burst = link.conditions.burst.max(1);
        let loss = link.conditions.loss_percent / 100.0;
        // No burst can begin inside another, so they must begin more often than loss / burst.
        let burst_chance = loss / (f64::from(burst) * (1.0 - loss) + loss);
        if self.burst_left == 0 && self.chance(burst_chance * 100.0) {
            self.burst_left = burst;
        }
        let is_lost = self.burst_left > 0;
        self.burst_left = self.burst_left.saturating_sub(1);
        is_lost
    }

    fn next_delay(&mut self, link: &LinkState) -> Duration {
        let conditions = &link.conditions;
        let extra_percent = match self.direction {
            Direction::Outgoing => conditions.asymmetry_percent,
            Direction::Incoming => -conditions.asymmetry_percent,
        };
        let one_way_ms = conditions.rtt_ms * (100.0 + extra_percent) / (2.0 * 100.0);
        let jitter_ms = conditions.jitter_ms * (2.0 * self.uniform() - 1.0);
        let recorded_ms = match &link.recorded {
            Some(recorded) => recorded.one_way_ms(link.now, self.uniform()),
            None => 0.0,
        };
        let delay_ms = (one_way_ms + jitter_ms + recorded_ms).min(MAX_DELAY_MS);
        let spike = link.extra_round_trip() / 2;
        Duration::from_micros((delay_ms * 1000.0) as u64) + spike
    }

    fn chance(&mut self, percent: f64) -> bool {
        self.uniform() * 100.0 < percent
    }

    /// A random number from 0 up to, but never, 1.
    fn uniform(&mut self) -> f64 {
        f64::from(self.rng.next_u32()) / (f64::from(u32::MAX) + 1.0)
    }
}

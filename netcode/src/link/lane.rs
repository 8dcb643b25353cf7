//! One direction of a link: decides each packet's fate, and holds it until it is due.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use rand_core::Rng;
use rand_pcg::Pcg32;

use super::Weather;
use crate::MAX_DATAGRAM_BYTES;

/// Like a router's queue, a full lane drops what comes next.
const MAX_IN_FLIGHT: usize = 4096;
const MAX_TRIP_MS: f64 = 60_000.0;

/// As seen from the first side.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    Out,
    In,
}

pub(super) struct Lane {
    direction: Direction,
    random: Pcg32,
    burst_left: u32,
    /// In order of arrival.
    in_flight: VecDeque<(Duration, SocketAddr, Vec<u8>)>,
    spare: Vec<Vec<u8>>,
}

impl Lane {
    pub(super) fn new(direction: Direction, seed: u64, stream: u64) -> Self {
        let random = Pcg32::new(seed, stream);
        Self { direction, random, burst_left: 0, in_flight: VecDeque::new(), spare: Vec::new() }
    }

    /// Takes a packet, with an address to hand back when it arrives.
    pub(super) fn push(&mut self, weather: &Weather, address: SocketAddr, datagram: &[u8]) {
        if datagram.len() > MAX_DATAGRAM_BYTES || self.loses(weather) {
            return;
        }
        let copies = 1 + usize::from(self.chance(weather.conditions.duplicate_percent));
        for _ in 0..copies.min(MAX_IN_FLIGHT - self.in_flight.len()) {
            let mut bytes = self.spare.pop().unwrap_or_default();
            datagram.clone_into(&mut bytes);
            if !bytes.is_empty() && self.chance(weather.conditions.corrupt_percent) {
                let bit = self.random.next_u32() as usize % (bytes.len() * 8);
                bytes[bit / 8] ^= 1 << (bit % 8);
            }
            let due = weather.now + self.trip(weather);
            let place = self.in_flight.partition_point(|&(other, ..)| other <= due);
            self.in_flight.insert(place, (due, address, bytes));
        }
    }

    pub(super) fn pop(
        &mut self,
        now: Duration,
        buffer: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Option<(usize, SocketAddr)> {
        let (_, address, bytes) = self.in_flight.pop_front_if(|(due, ..)| *due <= now)?;
        let length = bytes.len();
        buffer[..length].copy_from_slice(&bytes);
        self.spare.push(bytes);
        Some((length, address))
    }

    fn loses(&mut self, weather: &Weather) -> bool {
        if weather.now < weather.blackout_until[self.direction as usize] {
            return true;
        }
        let (burst, loss) =
            (weather.conditions.burst.max(1), weather.conditions.loss_percent / 100.0);
        // No burst can begin inside another, so they begin more often than loss / burst.
        let begins = loss / (f64::from(burst) * (1.0 - loss) + loss);
        if self.burst_left == 0 && self.chance(begins * 100.0) {
            self.burst_left = burst;
        }
        let lost = self.burst_left > 0;
        self.burst_left = self.burst_left.saturating_sub(1);
        lost
    }

    fn trip(&mut self, weather: &Weather) -> Duration {
        let conditions = &weather.conditions;
        let lean = match self.direction {
            Direction::Out => conditions.asymmetry_percent,
            Direction::In => -conditions.asymmetry_percent,
        };
        let ms = conditions.rtt_ms * (100.0 + lean) / 200.0
            + conditions.jitter_ms * (2.0 * self.unit() - 1.0);
        let spike =
            if weather.now < weather.spike_until { weather.spike / 2 } else { Duration::ZERO };
        Duration::from_micros((ms.min(MAX_TRIP_MS) * 1000.0) as u64) + spike
    }

    fn chance(&mut self, percent: f64) -> bool {
        self.unit() * 100.0 < percent
    }

    fn unit(&mut self) -> f64 {
        f64::from(self.random.next_u32()) / (f64::from(u32::MAX) + 1.0)
    }
}

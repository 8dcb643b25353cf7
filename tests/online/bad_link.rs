//! A UDP proxy on loopback that delays, loses, repeats and damages packets. It knows nothing of the game.

use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const TRIP_MS: u64 = 75;
const JITTER_MS: u64 = 20;
const LOSS_PERCENT: u64 = 10;
const DUPLICATE_PERCENT: u64 = 5;
const DAMAGE_PERCENT: u64 = 3;

/// Runs until it is dropped.
pub(crate) struct BadLink {
    /// Where the guest should join.
    pub(crate) address: SocketAddr,
    running: Arc<AtomicBool>,
}

impl BadLink {
    pub(crate) fn to(host: SocketAddr) -> Self {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        socket.set_nonblocking(true).unwrap();
        let link = Self {
            address: socket.local_addr().unwrap(),
            running: Arc::new(AtomicBool::new(true)),
        };
        let running = link.running.clone();
        std::thread::spawn(move || carry(&socket, host, &running));
        link
    }
}

impl Drop for BadLink {
    fn drop(&mut self) {
        self.running.store(false, Ordering::Relaxed);
    }
}

fn carry(socket: &UdpSocket, host: SocketAddr, running: &AtomicBool) {
    let mut random = 1u64;
    let mut below = |limit: u64| {
        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (random >> 33) % limit
    };
    let (mut guest, mut in_flight, mut buffer) = (host, Vec::new(), [0; 2048]);
    while running.load(Ordering::Relaxed) {
        while let Ok((length @ 1.., from)) = socket.recv_from(&mut buffer) {
            if from != host {
                guest = from;
            }
            let to = if from == host { guest } else { host };
            if below(100) < DAMAGE_PERCENT {
                buffer[below(length as u64) as usize] ^= 1 << below(8);
            }
            let copies = if below(100) < LOSS_PERCENT {
                0
            } else {
                1 + u64::from(below(100) < DUPLICATE_PERCENT)
            };
            for _ in 0..copies {
                let trip = Duration::from_millis(TRIP_MS - JITTER_MS + below(2 * JITTER_MS + 1));
                in_flight.push((Instant::now() + trip, to, buffer[..length].to_vec()));
            }
        }
        for (_, to, packet) in in_flight.extract_if(.., |(due, ..)| *due <= Instant::now()) {
            let _ = socket.send_to(&packet, to);
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

//! A player's socket that reaches only the server, and times each datagram that is relayed to it.
//!
//! A trip runs from just before the sender's system call to the kernel's stamp on arrival, so it does
//! not depend on when the busy load generator gets round to reading it.

use std::collections::HashMap;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::os::fd::AsRawFd;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, SystemTime};

use hindsight_netcode::{FRAMING_BYTES, MAX_DATAGRAM_BYTES, Transport, UdpTransport};

/// The headers of IPv4 and UDP.
const HEADER_BYTES: usize = 28;
const SIOCGSTAMPNS: libc::Ioctl = 0x8907;

/// The bytes in front of every datagram, as the real transport writes them.
static FRAMING: LazyLock<[u8; FRAMING_BYTES]> = LazyLock::new(|| {
    let listener = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let mut real = UdpTransport::bind(Some(Ipv4Addr::LOCALHOST.into()), 0).unwrap();
    real.send(Duration::ZERO, listener.local_addr().unwrap(), &[]);
    let mut framing = [0; FRAMING_BYTES];
    listener.recv(&mut framing).unwrap();
    framing
});

#[derive(Default)]
pub(crate) struct Trips {
    pub(crate) is_timing: bool,
    /// When each datagram left, by its room and its last bytes, which hold its MAC.
    pub(crate) under_way: HashMap<(usize, [u8; 8]), Duration>,
    pub(crate) times: Vec<Duration>,
    /// All that went to the server and came from it, headers included.
    pub(crate) bytes: usize,
}

pub(crate) struct TimedSocket {
    pub(crate) socket: UdpSocket,
    room: usize,
    server: SocketAddr,
    trips: Arc<Mutex<Trips>>,
}

impl TimedSocket {
    /// Each room has an address of its own, as it would on the internet.
    pub(crate) fn new(room: usize, server: SocketAddr, trips: Arc<Mutex<Trips>>) -> Self {
        let [high, low] = (room as u16).to_be_bytes();
        let socket = UdpSocket::bind((Ipv4Addr::new(127, 1, high, low), 0)).unwrap();
        socket.set_nonblocking(true).unwrap();
        let timed = Self { socket, room, server, trips };
        // Asking once turns the stamps on.
        timed.arrival();
        timed
    }

    #[expect(unsafe_code, reason = "the standard library does not give a datagram's timestamp")]
    fn arrival(&self) -> Duration {
        let mut stamp = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: the socket is open, and this request writes one `timespec`.
        unsafe { libc::ioctl(self.socket.as_raw_fd(), SIOCGSTAMPNS, &raw mut stamp) };
        Duration::new(stamp.tv_sec as u64, stamp.tv_nsec as u32)
    }

    fn key(&self, datagram: &[u8]) -> Option<(usize, [u8; 8])> {
        // The first byte of a relayed datagram is 0x60 plus a seat.
        let [0x60..=0x6f, relayed @ ..] = datagram else { return None };
        Some((self.room, *relayed.last_chunk()?))
    }
}

impl Transport for TimedSocket {
    fn send(&mut self, _: Duration, to: SocketAddr, datagram: &[u8]) {
        if to != self.server {
            return;
        }
        let (framed, mut trips) = ([&FRAMING[..], datagram].concat(), self.trips.lock().unwrap());
        if let Some(key) = self.key(datagram).filter(|_| trips.is_timing) {
            trips.under_way.insert(key, SystemTime::UNIX_EPOCH.elapsed().unwrap());
        }
        trips.bytes += usize::from(trips.is_timing) * (framed.len() + HEADER_BYTES);
        self.socket.send_to(&framed, to).unwrap();
    }

    fn receive(
        &mut self,
        _: Duration,
        buffer: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Option<(usize, SocketAddr)> {
        let mut framed = [0; FRAMING_BYTES + MAX_DATAGRAM_BYTES];
        let (length, from) = self.socket.recv_from(&mut framed).ok()?;
        let (datagram, mut trips) = (&framed[FRAMING_BYTES..length], self.trips.lock().unwrap());
        if let Some(left_at) = self.key(datagram).and_then(|key| trips.under_way.remove(&key)) {
            trips.times.push(self.arrival() - left_at);
        }
        trips.bytes += usize::from(trips.is_timing) * (length + HEADER_BYTES);
        buffer[..datagram.len()].copy_from_slice(datagram);
        Some((datagram.len(), from))
    }
}

//! Sends a PCP or NAT-PMP request until it is answered. The two share a port and a schedule.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use super::MappingError;

pub(super) const SERVER_PORT: u16 = 5351;
/// Each later wait is twice the one before.
const FIRST_WAIT: Duration = Duration::from_millis(250);
/// RFC 6886 goes on for two minutes, but here a player is waiting, with UPnP still to try.
pub(super) const PROBE_TRIES: u32 = 3;
/// A router that has answered a probe is worth waiting for. It may take seconds to change its firewall.
pub(super) const MAP_TRIES: u32 = 6;
/// The longest message that PCP allows.
const MAX_ANSWER_BYTES: usize = 1100;

/// What a datagram says to a request: `None` if it answers some other.
pub(super) type Answer<T> = Option<Result<T, MappingError>>;

pub(super) struct Exchange(UdpSocket);

impl Exchange {
    /// The socket is connected, so only `server` can answer, and a closed port is known at once.
    pub(super) fn new(local: Ipv4Addr, server: SocketAddr) -> io::Result<Self> {
        let socket = UdpSocket::bind((local, 0))?;
        socket.connect(server)?;
        Ok(Self(socket))
    }

    pub(super) fn ask<T>(
        &self,
        request: &[u8],
        tries: u32,
        decode: impl Fn(&[u8]) -> Answer<T>,
    ) -> Result<T, MappingError> {
        let mut buffer = [0; MAX_ANSWER_BYTES];
        self.discard_late_answers(&mut buffer)?;
        for doublings in 0..tries {
            self.0.send(request).map_err(explain)?;
            let deadline = Instant::now() + FIRST_WAIT * (1 << doublings);
            while let Some((length, _)) =
                receive_before(&self.0, deadline, &mut buffer).map_err(explain)?
            {
                if let Some(answer) = decode(&buffer[..length]) {
                    return answer;
                }
            }
        }
        Err(MappingError::NoAnswer)
    }

    /// A request that was repeated may have been answered twice. The second answer would pass for
    /// that of the next renewal.
    fn discard_late_answers(&self, buffer: &mut [u8]) -> io::Result<()> {
        self.0.set_nonblocking(true)?;
        for _ in 0..MAP_TRIES {
            _ = self.0.recv(buffer);
        }
        self.0.set_nonblocking(false)
    }
}

/// Waits for a datagram, and gives `None` once `deadline` has passed.
pub(super) fn receive_before(
    socket: &UdpSocket,
    deadline: Instant,
    buffer: &mut [u8],
) -> io::Result<Option<(usize, SocketAddr)>> {
    loop {
        let left = deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Ok(None);
        }
        socket.set_read_timeout(Some(left))?;
        match socket.recv_from(buffer) {
            Ok(received) => return Ok(Some(received)),
            Err(error) => match error.kind() {
                ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted => {}
                _ => return Err(error),
            },
        }
    }
}

fn explain(error: io::Error) -> MappingError {
    match error.kind() {
        // These are how Unix and Windows report that nothing listens on the port.
        ErrorKind::ConnectionRefused | ErrorKind::ConnectionReset => MappingError::NoAnswer,
        _ => error.into(),
    }
}

/// The `N` bytes at `offset`, if the datagram is long enough.
pub(super) fn field<const N: usize>(datagram: &[u8], offset: usize) -> Option<[u8; N]> {
    datagram.get(offset..)?.first_chunk().copied()
}

//! laminar over a socket of our own. No other file names laminar.
//!
//! laminar spends 1.8 MB on each address that it hears from, and keeps ordered packets without
//! limit. So it sees only the unreliable packets of trusted peers. A stranger's datagrams have the
//! same header, but go around it until the handshake is done. STUN is not ours to frame, so it has
//! no header at all.

use std::io::{self, ErrorKind::TimedOut, ErrorKind::WouldBlock};
use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, Instant};

use arrayvec::ArrayVec;
use laminar::{Config, ConnectionManager, DatagramSocket, Packet, SocketEvent, VirtualConnection};

use super::socket::Socket;
use super::{FRAMING_BYTES, MAX_DATAGRAM_BYTES, MAX_READS, Transport};
use crate::stun::is_stun;

/// laminar's header for an unreliable, unordered packet: its version's CRC, then three zeros.
const HEADER: [u8; FRAMING_BYTES] = [0x54, 0x09, 0, 0, 0];
const MAX_FRAMED_BYTES: usize = FRAMING_BYTES + MAX_DATAGRAM_BYTES;
const MAX_TRUSTED: usize = 4;
/// Trust that is not renewed lapses, and laminar frees a silent connection, after this long.
const TRUST_LASTS: Duration = Duration::from_secs(5);

type Framed = ArrayVec<u8, MAX_FRAMED_BYTES>;

/// The socket as laminar sees it: it sends freely, and receives only what it is handed.
#[derive(Debug)]
struct Gate {
    socket: Socket,
    admitted: Option<(Framed, SocketAddr)>,
}

impl DatagramSocket for Gate {
    fn send_packet(&mut self, to: &SocketAddr, payload: &[u8]) -> io::Result<usize> {
        self.socket.send(*to, payload)
    }

    fn receive_packet<'a>(&mut self, buffer: &'a mut [u8]) -> io::Result<(&'a [u8], SocketAddr)> {
        let (framed, from) = self.admitted.take().ok_or(WouldBlock)?;
        let buffer = &mut buffer[..framed.len()];
        buffer.copy_from_slice(&framed);
        Ok((buffer, from))
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        Ok(self.socket.address)
    }

    fn is_blocking_mode(&self) -> bool {
        false
    }
}

/// Real UDP, over IPv4 and IPv6.
#[derive(Debug)]
pub struct UdpTransport {
    laminar: ConnectionManager<Gate, VirtualConnection>,
    /// Each trusted peer, and when its trust lapses.
    trusted: ArrayVec<(SocketAddr, Duration), MAX_TRUSTED>,
    origin: Instant,
}

impl UdpTransport {
    /// Opens a socket. With no `ip` it is on every address, and with port 0 the system picks one.
    pub fn bind(ip: Option<IpAddr>, port: u16) -> io::Result<Self> {
        let gate = Gate { socket: Socket::bind(ip, port)?, admitted: None };
        let config = Config { idle_connection_timeout: TRUST_LASTS, ..Config::default() };
        Ok(Self {
            laminar: ConnectionManager::new(gate, config),
            trusted: ArrayVec::new(),
            origin: Instant::now(),
        })
    }

    /// Makes `receive` wait up to `patience` for a datagram. That suits a server, which has nothing
    /// else to do, and never a game.
    pub fn wait_for_datagrams(&mut self, patience: Duration) -> io::Result<()> {
        self.laminar.socket().socket.block(patience)
    }

    /// The address to which the socket is bound.
    pub fn local_address(&self) -> SocketAddr {
        self.laminar.socket().socket.address
    }

    fn trusts(&self, now: Duration, address: SocketAddr) -> bool {
        self.trusted.iter().any(|&(peer, until)| peer == address && now < until)
    }

    /// Lets laminar work, and gives the packet that it received, if any.
    fn poll(&mut self, now: Duration) -> Option<Packet> {
        self.laminar.manual_poll(self.origin + now);
        self.laminar.event_receiver().try_iter().fold(None, |found, event| match event {
            SocketEvent::Packet(packet) => Some(packet),
            _ => found,
        })
    }
}

impl Transport for UdpTransport {
    fn send(&mut self, now: Duration, to: SocketAddr, datagram: &[u8]) {
        if datagram.len() > MAX_DATAGRAM_BYTES {
            return;
        }
        if is_stun(datagram) {
            let _ = self.laminar.socket().socket.send(to, datagram);
        } else if self.trusts(now, to) {
            let _ = self.laminar.event_sender().send(Packet::unreliable(to, datagram.to_vec()));
            self.poll(now);
        } else {
            let framed: Framed = HEADER.iter().chain(datagram).copied().collect();
            let _ = self.laminar.socket().socket.send(to, &framed);
        }
    }

    fn receive(
        &mut self,
        now: Duration,
        buffer: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Option<(usize, SocketAddr)> {
        // One byte more than the limit, to tell a datagram that is too long from one that just fits.
        let mut raw = [0; MAX_FRAMED_BYTES + 1];
        for _ in 0..MAX_READS {
            let (length, from) = match self.laminar.socket().socket.receive(&mut raw) {
                Ok(received) => received,
                Err(error) if matches!(error.kind(), WouldBlock | TimedOut) => return None,
                // Windows reports here that an earlier send found nobody. More may be waiting.
                Err(_) => continue,
            };
            let Ok(framed) = Framed::try_from(&raw[..length]) else { continue };
            let mut deliver = |datagram: &[u8]| {
                buffer[..datagram.len()].copy_from_slice(datagram);
                Some((datagram.len(), from))
            };
            if is_stun(&framed) && length <= MAX_DATAGRAM_BYTES {
                return deliver(&framed);
            }
            let Some(datagram) = framed.strip_prefix(&HEADER) else { continue };
            if !self.trusts(now, from) {
                return deliver(datagram);
            }
            self.laminar.socket_mut().admitted = Some((framed, from));
            if let Some(packet) = self.poll(now) {
                return deliver(packet.payload());
            }
        }
        None
    }

    fn trust(&mut self, now: Duration, peer: SocketAddr) {
        self.trusted.retain(|&mut (address, until)| address != peer && now < until);
        // A peer that hops between more addresses than this still gets through, around laminar.
        let _ = self.trusted.try_push((peer, now + TRUST_LASTS));
    }
}

#[cfg(test)]
mod tests {
    use std::net::{Ipv4Addr, UdpSocket};

    use super::*;

    #[test]
    fn strangers_and_trusted_peers_get_the_same_framing() {
        let listener = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let to = listener.local_addr().unwrap();
        let mut transport = UdpTransport::bind(Some(Ipv4Addr::LOCALHOST.into()), 0).unwrap();
        let send = |transport: &mut UdpTransport| {
            transport.send(Duration::ZERO, to, b"hello");
            let mut buffer = [0; 64];
            let length = listener.recv(&mut buffer).unwrap();
            buffer[..length].to_vec()
        };
        let around_laminar = send(&mut transport);
        transport.trust(Duration::ZERO, to);
        assert_eq!(around_laminar, send(&mut transport));
    }
}

//! laminar over a socket of our own. No other file names laminar.
//!
//! laminar spends 1.8 MB on each address that it hears from, and keeps ordered packets without
//! limit. So it sees only the unreliable packets of trusted peers. Anyone else's datagrams have the
//! same header, but bypass it until the handshake is done. STUN is another protocol, so it has no
//! header of ours.

use std::io::{self, ErrorKind::TimedOut, ErrorKind::WouldBlock};
use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, Instant};

use arrayvec::ArrayVec;
use laminar::{Config, ConnectionManager, DatagramSocket, Packet, SocketEvent, VirtualConnection};

use super::socket::Socket;
use super::{FRAMING_BYTES, MAX_DATAGRAM_BYTES, MAX_READS, Transport, Waiter};
use crate::drop_reason::DropReason;
use crate::stun::is_stun;

/// laminar's header for an unreliable, unordered packet: its version's CRC, then three zeros.
const HEADER: [u8; FRAMING_BYTES] = [0x54, 0x09, 0, 0, 0];
const MAX_FRAMED_BYTES: usize = FRAMING_BYTES + MAX_DATAGRAM_BYTES;
/// This bounds what laminar spends. A player needs its peer, and perhaps a relay.
const MAX_TRUSTED: usize = 4;
/// Trust that is not renewed lapses, and laminar frees a silent connection, after this long.
const TRUST_TIMEOUT: Duration = Duration::from_secs(5);

type Framed = ArrayVec<u8, MAX_FRAMED_BYTES>;

/// The socket as laminar sees it: it sends freely, and receives only what it is handed.
#[derive(Debug)]
struct LaminarSocket {
    socket: Socket,
    next_received: Option<(Framed, SocketAddr)>,
}

impl DatagramSocket for LaminarSocket {
    fn send_packet(&mut self, to: &SocketAddr, payload: &[u8]) -> io::Result<usize> {
        self.socket.send(*to, payload)
    }

    fn receive_packet<'a>(&mut self, buffer: &'a mut [u8]) -> io::Result<(&'a [u8], SocketAddr)> {
        let (framed, from) = self.next_received.take().ok_or(WouldBlock)?;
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

#[derive(Debug)]
struct TrustedPeer {
    address: SocketAddr,
    until: Duration,
}

/// Real UDP, over IPv4 and IPv6.
#[derive(Debug)]
pub struct UdpTransport {
    laminar: ConnectionManager<LaminarSocket, VirtualConnection>,
    trusted: ArrayVec<TrustedPeer, MAX_TRUSTED>,
    /// laminar wants an `Instant`, so the caller's time is counted from this one.
    origin: Instant,
}

impl UdpTransport {
    /// Opens a socket. With no `ip` it is on every address, and with port 0 the system picks one.
    pub fn bind(ip: Option<IpAddr>, port: u16) -> io::Result<Self> {
        let socket = LaminarSocket { socket: Socket::bind(ip, port)?, next_received: None };
        let config = Config { idle_connection_timeout: TRUST_TIMEOUT, ..Config::default() };
        Ok(Self {
            laminar: ConnectionManager::new(socket, config),
            trusted: ArrayVec::new(),
            origin: Instant::now(),
        })
    }

    /// Makes `receive` wait up to `timeout` for a datagram. That suits a server, which has nothing
    /// else to do, and never a game.
    pub fn wait_for_datagrams(&mut self, timeout: Duration) -> io::Result<()> {
        self.socket().set_blocking(timeout)
    }

    /// What a game's main loop sleeps on between its passes.
    pub fn waiter(&mut self) -> io::Result<Waiter> {
        self.socket_mut().waiter()
    }

    /// The address to which the socket is bound.
    pub fn local_address(&self) -> SocketAddr {
        self.socket().address
    }

    fn socket(&self) -> &Socket {
        &self.laminar.socket().socket
    }

    fn socket_mut(&mut self) -> &mut Socket {
        &mut self.laminar.socket_mut().socket
    }

    fn trusts(&self, now: Duration, address: SocketAddr) -> bool {
        self.trusted.iter().any(|peer| peer.address == address && now < peer.until)
    }

    /// Lets laminar work, and gives the packet that it received, if any.
    fn poll(&mut self, now: Duration) -> Option<Packet> {
        self.laminar.manual_poll(self.origin + now);
        let mut received = None;
        // Every event is taken, or laminar would queue those about connections without limit.
        for event in self.laminar.event_receiver().try_iter() {
            if let SocketEvent::Packet(packet) = event {
                received = Some(packet);
            }
        }
        received
    }

    fn send_raw(&self, to: SocketAddr, bytes: &[u8]) {
        if let Err(error) = self.socket().send(to, bytes) {
            log::debug!("socket could not send to {to}: {error}");
        }
    }

    /// Copies the datagram that `raw` carries into `buffer`, and returns its length.
    fn unframe(
        &mut self,
        now: Duration,
        from: SocketAddr,
        raw: &[u8],
        buffer: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Result<usize, DropReason> {
        let mut deliver = |datagram: &[u8]| {
            buffer[..datagram.len()].copy_from_slice(datagram);
            Ok(datagram.len())
        };
        if is_stun(raw) && raw.len() <= MAX_DATAGRAM_BYTES {
            return deliver(raw);
        }
        let framed = Framed::try_from(raw).map_err(|_| DropReason::TooLong)?;
        let datagram = raw.strip_prefix(&HEADER).ok_or(DropReason::BadFraming)?;
        if !self.trusts(now, from) {
            return deliver(datagram);
        }
        self.laminar.socket_mut().next_received = Some((framed, from));
        let packet = self.poll(now).ok_or(DropReason::BadFraming)?;
        deliver(packet.payload())
    }
}

impl Transport for UdpTransport {
    fn send(&mut self, now: Duration, to: SocketAddr, datagram: &[u8]) {
        if datagram.len() > MAX_DATAGRAM_BYTES {
            DropReason::TooLong.log_outgoing("socket", to);
        } else if is_stun(datagram) {
            self.send_raw(to, datagram);
        } else if self.trusts(now, to) {
            let _ = self.laminar.event_sender().send(Packet::unreliable(to, datagram.to_vec()));
            self.poll(now);
        } else {
            let framed: Framed = HEADER.iter().chain(datagram).copied().collect();
            self.send_raw(to, &framed);
        }
    }

    fn receive(
        &mut self,
        now: Duration,
        buffer: &mut [u8; MAX_DATAGRAM_BYTES],
    ) -> Option<(usize, SocketAddr)> {
        self.socket_mut().expire(now);
        // One byte more than the limit, to tell a datagram that is too long from one that just fits.
        let mut raw = [0; MAX_FRAMED_BYTES + 1];
        for _ in 0..MAX_READS {
            let (length, from) = match self.socket_mut().receive(&mut raw) {
                Ok(received) => received,
                Err(error) if matches!(error.kind(), WouldBlock | TimedOut) => {
                    self.socket().rearm_waiter();
                    return None;
                }
                // Windows reports here that an earlier send found nobody. More may be waiting.
                Err(error) => {
                    log::debug!("socket could not receive: {error}");
                    continue;
                }
            };
            match self.unframe(now, from, &raw[..length], buffer) {
                Ok(length) => return Some((length, from)),
                Err(reason) => reason.log("socket", from),
            }
        }
        None
    }

    fn trust(&mut self, now: Duration, peer: SocketAddr) {
        self.trusted.retain(|other| other.address != peer && now < other.until);
        // A peer that hops between more addresses than this still gets through, around laminar.
        let _ = self.trusted.try_push(TrustedPeer { address: peer, until: now + TRUST_TIMEOUT });
    }
}

#[cfg(test)]
mod tests {
    use std::net::{Ipv4Addr, UdpSocket};

    use super::*;

    /// A wait that nothing ended would outlast any test run.
    const FOR_EVER: Duration = Duration::from_secs(86_400);

    #[test]
    fn each_datagram_and_each_wake_ends_a_wait() {
        let sender = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let mut transport = UdpTransport::bind(Some(Ipv4Addr::LOCALHOST.into()), 0).unwrap();
        let waiter = transport.waiter().unwrap();
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        for _ in 0..3 {
            sender.send_to(&[&HEADER[..], b"hi"].concat(), transport.local_address()).unwrap();
            waiter.wait(FOR_EVER);
            assert!(transport.receive(Duration::ZERO, &mut buffer).is_some());
            assert_eq!(transport.receive(Duration::ZERO, &mut buffer), None);
        }
        waiter.wake();
        waiter.wait(FOR_EVER);
    }

    #[test]
    fn unknown_and_trusted_peers_get_the_same_framing() {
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

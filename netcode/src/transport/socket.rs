//! A UDP socket that blocks only if asked to, and hides the difference between IPv4 and IPv6.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use socket2::{Domain, Protocol, Type};

use super::Waiter;
use super::multihomed::Multihomed;

/// Holds a few seconds of traffic while the game hitches, or a burst of junk.
const RECEIVE_BUFFER_BYTES: usize = 1 << 20;

#[derive(Debug)]
pub(super) struct Socket {
    udp: UdpSocket,
    pub(super) address: SocketAddr,
    waiter: Option<Waiter>,
    /// There if the socket listens on every address, and the system can tell which was dialled.
    multihomed: Option<Multihomed>,
}

impl Socket {
    /// With no `ip`, listens on every address of both families, or of IPv4 where IPv6 is missing.
    pub(super) fn bind(ip: Option<IpAddr>, port: u16) -> io::Result<Self> {
        if let Some(ip) = ip {
            return Self::bind_to((ip, port).into());
        }
        match Self::bind_to((Ipv6Addr::UNSPECIFIED, port).into()) {
            Err(error) if error.kind() != io::ErrorKind::AddrInUse => {
                Self::bind_to((Ipv4Addr::UNSPECIFIED, port).into())
            }
            bound_or_in_use => bound_or_in_use,
        }
    }

    fn bind_to(address: SocketAddr) -> io::Result<Self> {
        let socket =
            socket2::Socket::new(Domain::for_address(address), Type::DGRAM, Some(Protocol::UDP))?;
        if address.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        // The system's own size will do if it refuses this one.
        let _ = socket.set_recv_buffer_size(RECEIVE_BUFFER_BYTES);
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        let udp = UdpSocket::from(socket);
        let mut multihomed = None;
        if address.ip().is_unspecified() {
            // This fails for an IPv4 socket under Wine. Most players have one address anyway.
            match Multihomed::new(&udp) {
                Ok(made) => multihomed = Some(made),
                Err(error) => log::info!("socket leaves its source address to the system: {error}"),
            }
        }
        Ok(Self { address: udp.local_addr()?, udp, waiter: None, multihomed })
    }

    /// Forgets which address was dialled by those who have fallen silent.
    pub(super) fn expire(&mut self, now: Duration) {
        if let Some(multihomed) = &mut self.multihomed {
            multihomed.expire(now);
        }
    }

    pub(super) fn waiter(&mut self) -> io::Result<Waiter> {
        if let Some(waiter) = &self.waiter {
            return Ok(waiter.clone());
        }
        Ok(self.waiter.insert(Waiter::register(&self.udp)?).clone())
    }

    /// Called when nothing is left to read.
    pub(super) fn rearm_waiter(&self) {
        if let Some(waiter) = &self.waiter {
            waiter.rearm(&self.udp);
        }
    }

    pub(super) fn set_blocking(&self, timeout: Duration) -> io::Result<()> {
        self.udp.set_read_timeout(Some(timeout))?;
        self.udp.set_write_timeout(Some(timeout))?;
        self.udp.set_nonblocking(false)
    }

    pub(super) fn send(&self, mut to: SocketAddr, bytes: &[u8]) -> io::Result<usize> {
        if let IpAddr::V4(ip) = to.ip()
            && self.address.is_ipv6()
        {
            to.set_ip(ip.to_ipv6_mapped().into());
        }
        match &self.multihomed {
            Some(multihomed) => multihomed.send(&self.udp, to, bytes),
            None => self.udp.send_to(bytes, to),
        }
    }

    /// IPv4 senders are given as IPv4, though a dual-stack socket reports them as `::ffff:a.b.c.d`.
    pub(super) fn receive(&mut self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        let (length, mut from) = match &mut self.multihomed {
            Some(multihomed) => multihomed.receive(&self.udp, buffer)?,
            None => self.udp.recv_from(buffer)?,
        };
        from.set_ip(from.ip().to_canonical());
        Ok((length, from))
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        if let Some(waiter) = &self.waiter {
            waiter.unregister(&self.udp);
        }
    }
}

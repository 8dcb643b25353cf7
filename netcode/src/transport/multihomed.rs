//! Sends and receives on a socket that listens on every address, replying from the one dialled.
//!
//! Each system tells a datagram's destination, and takes its source, in control messages of its own
//! design. quinn-udp knows them, and no other file names it.

use std::io::{self, IoSliceMut};
use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::ops::Range;
use std::time::Duration;

use quinn_udp::{RecvMeta, Transmit, UdpSocketState};

use super::reply_addresses::ReplyAddresses;

/// quinn-udp lets Linux join a run of one sender's datagrams (GRO), into at most this many bytes.
const MAX_BATCH_BYTES: usize = 1 << 16;

#[derive(Debug)]
pub(super) struct Multihomed {
    state: UdpSocketState,
    reply_addresses: ReplyAddresses,
    batch: Box<[u8]>,
    /// The batch's sender, and the length of each of its datagrams but the last.
    meta: RecvMeta,
    unread: Range<usize>,
}

impl Multihomed {
    pub(super) fn new(udp: &UdpSocket) -> io::Result<Self> {
        Ok(Self {
            state: UdpSocketState::new(udp.into())?,
            reply_addresses: ReplyAddresses::default(),
            batch: vec![0; MAX_BATCH_BYTES].into(),
            meta: RecvMeta::default(),
            unread: 0..0,
        })
    }

    pub(super) fn expire(&mut self, now: Duration) {
        self.reply_addresses.expire(now);
    }

    /// Like [`UdpSocket::recv_from`], it cuts a datagram that is longer than `buffer`.
    pub(super) fn receive(
        &mut self,
        udp: &UdpSocket,
        buffer: &mut [u8],
    ) -> io::Result<(usize, SocketAddr)> {
        if self.unread.is_empty() {
            let batches = &mut [IoSliceMut::new(&mut self.batch)];
            self.state.recv(udp.into(), batches, std::slice::from_mut(&mut self.meta))?;
            self.unread = 0..self.meta.len;
            if let Some(dialled) = self.meta.dst_ip {
                self.reply_addresses.insert(self.meta.addr, dialled.to_canonical());
            }
        }
        let start = self.unread.start;
        self.unread.start = self.unread.end.min(start + self.meta.stride);
        let length = buffer.len().min(self.unread.start - start);
        buffer[..length].copy_from_slice(&self.batch[start..start + length]);
        Ok((length, self.meta.addr))
    }

    pub(super) fn send(&self, udp: &UdpSocket, to: SocketAddr, bytes: &[u8]) -> io::Result<usize> {
        if let Some(source) = self.reply_addresses.get(to) {
            match self.send_from(udp, source, to, bytes) {
                Ok(()) => return Ok(bytes.len()),
                // This machine has lost that address, or it was a broadcast address.
                Err(error) => log::debug!("socket could not send from {source} to {to}: {error}"),
            }
        }
        udp.send_to(bytes, to)
    }

    fn send_from(
        &self,
        udp: &UdpSocket,
        source: IpAddr,
        destination: SocketAddr,
        contents: &[u8],
    ) -> io::Result<()> {
        #[cfg(target_os = "macos")]
        if let IpAddr::V4(source) = source {
            return send_from_ipv4_on_macos(udp, source, destination, contents);
        }
        let src_ip = Some(source);
        let transmit = Transmit { destination, ecn: None, contents, segment_size: None, src_ip };
        self.state.try_send(udp.into(), &transmit)
    }
}

/// quinn-udp names an IPv4 source as FreeBSD wants it, which macOS ignores. It reads `IP_PKTINFO`.
#[cfg(target_os = "macos")]
fn send_from_ipv4_on_macos(
    udp: &UdpSocket,
    source: std::net::Ipv4Addr,
    destination: SocketAddr,
    contents: &[u8],
) -> io::Result<()> {
    const MESSAGE_BYTES: u32 = 24;
    const IPPROTO_IP: i32 = 0;
    const IP_PKTINFO: i32 = 26;
    const UNSET: [u8; 4] = [0; 4];
    // A `cmsghdr`, and then an `in_pktinfo`: the interface, the source and an unused destination.
    let control = [
        MESSAGE_BYTES.to_ne_bytes(),
        IPPROTO_IP.to_ne_bytes(),
        IP_PKTINFO.to_ne_bytes(),
        UNSET,
        source.octets(),
        UNSET,
    ];
    let destination = destination.into();
    let buffers = [io::IoSlice::new(contents)];
    let message = socket2::MsgHdr::new()
        .with_addr(&destination)
        .with_buffers(&buffers)
        .with_control(control.as_flattened());
    socket2::SockRef::from(udp).sendmsg(&message, 0)?;
    Ok(())
}

// Only Linux answers at every address of 127.0.0.0/8, and joins datagrams.
#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::net::Ipv4Addr;

    use super::super::socket::Socket;
    use super::*;

    const PATIENCE: Duration = Duration::from_secs(60);

    /// A dual-stack socket, and one for IPv4 alone.
    fn hosts() -> [Socket; 2] {
        [None, Some(Ipv4Addr::UNSPECIFIED.into())].map(|ip| {
            let host = Socket::bind(ip, 0).unwrap();
            host.set_blocking(PATIENCE).unwrap();
            host
        })
    }

    fn guest() -> UdpSocket {
        let guest = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        guest.set_read_timeout(Some(PATIENCE)).unwrap();
        guest
    }

    fn loopback(last: u8, host: &Socket) -> SocketAddr {
        ([127, 0, 0, last], host.address.port()).into()
    }

    #[test]
    fn each_guest_is_answered_from_the_address_that_it_dialled_with_no_allocation() {
        for mut host in hosts() {
            let guests = [2, 3].map(|last| (guest(), loopback(last, &host)));
            let mut exchange = || {
                let senders = guests.each_ref().map(|(guest, dialled)| {
                    guest.send_to(b"hi", dialled).unwrap();
                    host.receive(&mut [0; 8]).unwrap().1
                });
                for ((guest, dialled), sender) in guests.iter().zip(senders) {
                    host.send(sender, b"hello").unwrap();
                    assert_eq!(guest.recv_from(&mut [0; 8]).unwrap(), (5, *dialled));
                }
            };
            exchange();
            assert_eq!(allocation_counter::measure(exchange).count_total, 0);
        }
    }

    #[test]
    fn a_reply_is_still_sent_when_the_address_dialled_cannot_be_its_source() {
        for mut host in hosts() {
            let guest = guest();
            guest.set_broadcast(true).unwrap();
            guest.send_to(b"hi", (Ipv4Addr::new(127, 255, 255, 255), host.address.port())).unwrap();
            let (_, sender) = host.receive(&mut [0; 8]).unwrap();
            host.send(sender, b"hello").unwrap();
            assert_eq!(guest.recv_from(&mut [0; 8]).unwrap(), (5, loopback(1, &host)));
        }
    }

    #[test]
    fn joined_empty_and_long_datagrams_are_received_one_at_a_time() {
        for mut host in hosts() {
            let (guest, destination) = (guest(), loopback(1, &host));
            let contents = b"onetwo3";
            let joined =
                Transmit { destination, ecn: None, contents, segment_size: Some(3), src_ip: None };
            let state = UdpSocketState::new((&guest).into()).unwrap();
            state.try_send((&guest).into(), &joined).unwrap();
            for datagram in ["", "far too long", "end"] {
                guest.send_to(datagram.as_bytes(), destination).unwrap();
            }
            for expected in ["one", "two", "3", "", "far ", "end"] {
                let mut buffer = [0; 4];
                let (length, _) = host.receive(&mut buffer).unwrap();
                assert_eq!(&buffer[..length], expected.as_bytes());
            }
        }
    }
}

//! Searches the local network for gateway devices, by SSDP.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddrV4, UdpSocket};
use std::time::{Duration, Instant};

use super::super::exchange::receive_before;
use super::http::Url;

const GROUP: SocketAddrV4 = SocketAddrV4::new(Ipv4Addr::new(239, 255, 255, 250), 1900);
/// Some routers answer only to one of these. A later version of each must answer to it too.
const TARGETS: [&str; 3] =
    ["device:InternetGatewayDevice:1", "service:WANIPConnection:1", "service:WANPPPConnection:1"];
/// Multicast is often lost on Wi-Fi, so the search is sent again.
const ROUNDS: u32 = 3;
/// A device may wait this long before it answers.
const ROUND_SECONDS: u64 = 1;
const MAX_LOCATIONS: usize = 16;
const MAX_ANSWER_BYTES: usize = 2048;

/// Gives the location of each device's description once, as its answer comes.
pub(super) struct Search<'a> {
    socket: UdpSocket,
    is_wanted: &'a dyn Fn() -> bool,
    rounds_sent: u32,
    round_ends: Instant,
    found: Vec<Url>,
}

impl<'a> Search<'a> {
    /// Searches the network of `local`. Left to itself, a system may choose a virtual machine's.
    pub(super) fn start(local: Ipv4Addr, is_wanted: &'a dyn Fn() -> bool) -> io::Result<Self> {
        let socket = UdpSocket::bind((local, 0))?;
        socket2::SockRef::from(&socket).set_multicast_if_v4(&local)?;
        Ok(Self {
            socket,
            is_wanted,
            rounds_sent: 0,
            round_ends: Instant::now(),
            found: Vec::new(),
        })
    }

    fn send_round(&mut self) {
        self.rounds_sent += 1;
        self.round_ends = Instant::now() + Duration::from_secs(ROUND_SECONDS);
        for target in TARGETS {
            let request = format!(
                "M-SEARCH * HTTP/1.1\r\nHOST: {GROUP}\r\nMAN: \"ssdp:discover\"\r\n\
                 MX: {ROUND_SECONDS}\r\nST: urn:schemas-upnp-org:{target}\r\n\r\n"
            );
            if let Err(error) = self.socket.send_to(request.as_bytes(), GROUP) {
                log::info!("the search for a UPnP router could not be sent: {error}");
            }
        }
    }
}

impl Iterator for Search<'_> {
    type Item = Url;

    fn next(&mut self) -> Option<Url> {
        let mut buffer = [0; MAX_ANSWER_BYTES];
        while (self.is_wanted)() && self.found.len() < MAX_LOCATIONS {
            match receive_before(&self.socket, self.round_ends, &mut buffer) {
                Ok(Some((length, sender))) => {
                    if let IpAddr::V4(sender) = sender.ip()
                        && let Some(location) = location_in(&buffer[..length], sender)
                        && !self.found.contains(&location)
                    {
                        self.found.push(location.clone());
                        return Some(location);
                    }
                }
                Ok(None) if self.rounds_sent < ROUNDS => self.send_round(),
                Ok(None) => break,
                // Windows reports a datagram that is too long as an error. More may be waiting.
                Err(error) => log::debug!("the search for a UPnP router: {error}"),
            }
        }
        None
    }
}

pub(in super::super) fn location_in(answer: &[u8], sender: Ipv4Addr) -> Option<Url> {
    let answer = String::from_utf8_lossy(answer);
    let mut headers = answer.lines().filter_map(|line| line.split_once(':'));
    let (_, location) = headers.find(|(name, _)| name.eq_ignore_ascii_case("location"))?;
    Url::parse(location.trim(), sender)
}

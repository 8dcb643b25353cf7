//! A port mapping by the Port Control Protocol (RFC 6887).

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4};

use sha2::{Digest, Sha256};

use super::MappingError;
use super::exchange::{Answer, Exchange, MAP_TRIES, PROBE_TRIES, field};
use super::lease::{LEASE_SECONDS, Lease, Mapping, require_public};

const NAME: &str = "PCP";
const VERSION: u8 = 2;
const ANNOUNCE: u8 = 0;
const MAP: u8 = 1;
/// Added to the opcode in an answer.
const RESPONSE: u8 = 128;
const UDP: u8 = 17;
const UNSUPPORTED_VERSION: u8 = 1;

/// A router lets a mapping be renewed or removed only with the nonce that made it.
pub(crate) type Nonce = [u8; 12];

/// A host that comes back from a crash has the same secret, so it can take over its old mapping.
pub(crate) fn nonce_from(secret: &[u8; 16]) -> Nonce {
    let digest = Sha256::new().chain_update("PCP nonce").chain_update(secret).finalize();
    std::array::from_fn(|index| digest[index])
}

pub(super) struct Pcp {
    exchange: Exchange,
    nonce: Nonce,
    local: SocketAddrV4,
    /// The one to suggest: the game's own at first, and then the one that was granted.
    external_port: u16,
}

impl Pcp {
    pub(super) fn new(local: SocketAddrV4, server: SocketAddr, nonce: Nonce) -> io::Result<Self> {
        let exchange = Exchange::new(*local.ip(), server)?;
        Ok(Self { exchange, nonce, local, external_port: local.port() })
    }

    fn header(&self, opcode: u8, seconds: u32) -> Vec<u8> {
        let mut header = vec![VERSION, opcode, 0, 0];
        header.extend(seconds.to_be_bytes());
        header.extend(self.local.ip().to_ipv6_mapped().octets());
        header
    }

    fn map(&self, external_port: u16, seconds: u32) -> Result<Lease, MappingError> {
        let mut request = self.header(MAP, seconds);
        request.extend(self.nonce);
        request.extend([UDP, 0, 0, 0]);
        request.extend(self.local.port().to_be_bytes());
        request.extend(external_port.to_be_bytes());
        // Any external address will do, if it is IPv4.
        request.extend(Ipv4Addr::UNSPECIFIED.to_ipv6_mapped().octets());
        let decode = |datagram: &[u8]| decode(datagram, self.nonce, self.local.port());
        self.exchange.ask(&request, MAP_TRIES, decode).map_err(MappingError::after_answer)
    }
}

impl Mapping for Pcp {
    fn protocol(&self) -> &'static str {
        NAME
    }

    fn renew(&mut self) -> Result<Lease, MappingError> {
        self.exchange.ask(&self.header(ANNOUNCE, 0), PROBE_TRIES, decode_probe)?;
        let lease = self.map(self.external_port, LEASE_SECONDS)?;
        lease.require_usable()?;
        // PCP tells the router's address only by making a mapping.
        if let Err(error) = require_public(*lease.external.ip()) {
            _ = self.remove();
            return Err(error);
        }
        self.external_port = lease.external.port();
        Ok(lease)
    }

    fn remove(&mut self) -> Result<(), MappingError> {
        self.map(0, 0).map(drop)
    }
}

/// Succeeds if the router speaks PCP, even if only to refuse.
pub(super) fn decode_probe(datagram: &[u8]) -> Answer<()> {
    match field(datagram, 0)? {
        // A router that speaks only NAT-PMP says so in the same byte.
        [_, _, _, UNSUPPORTED_VERSION] => Some(Err(MappingError::NoAnswer)),
        [VERSION, opcode, _, _] if opcode == RESPONSE + ANNOUNCE => Some(Ok(())),
        _ => None,
    }
}

pub(super) fn decode(datagram: &[u8], nonce: Nonce, internal_port: u16) -> Answer<Lease> {
    let [version, opcode, _, result] = field(datagram, 0)?;
    if (version, opcode) != (VERSION, RESPONSE + MAP) {
        return None;
    }
    // Some routers leave the request out of a refusal.
    if result != 0 && field(datagram, 24).is_none_or(|echoed| echoed == nonce) {
        return Some(Err(refusal(result)));
    }
    let subject = (field(datagram, 24)?, field(datagram, 36)?, field(datagram, 40)?);
    if subject != (nonce, [UDP], internal_port.to_be_bytes()) {
        return None;
    }
    let seconds = Some(u32::from_be_bytes(field(datagram, 4)?));
    let port = u16::from_be_bytes(field(datagram, 42)?);
    // The answer to a removal may have `::`, which this reads as 0.0.0.0.
    Some(match Ipv6Addr::from(field::<16>(datagram, 44)?).to_ipv4() {
        Some(ip) => Ok(Lease { external: SocketAddrV4::new(ip, port), seconds }),
        None => Err(MappingError::BadAnswer),
    })
}

fn refusal(result: u8) -> MappingError {
    match result {
        2 => MappingError::NotAllowedOrKept,
        7 => MappingError::Offline,
        8 | 10 => MappingError::Full,
        11 => MappingError::PortTaken,
        // The request came from another address than it named, so something translated it.
        12 => MappingError::DoubleNat,
        code => MappingError::Refused(NAME, code.into()),
    }
}

#[cfg(test)]
mod tests {
    use std::net::UdpSocket;

    use super::*;

    const NONCE: Nonce = [7; 12];

    /// Internal port 7474 is port 7475 of `ip`, for 120 seconds.
    fn answer(result: u8, ip: [u8; 4]) -> Vec<u8> {
        let header = [2, 129, 0, result, 0, 0, 0, 120];
        let ports = [17, 0, 0, 0, 0x1d, 0x32, 0x1d, 0x33];
        [&header[..], &[0; 16], &NONCE, &ports, &[0; 10], &[255; 2], &ip].concat()
    }

    #[test]
    fn only_a_whole_answer_to_this_request_is_read() {
        let granted = answer(0, [11, 0, 0, 10]);
        let lease = Lease { external: "11.0.0.10:7475".parse().unwrap(), seconds: Some(120) };
        assert_eq!(decode(&granted, NONCE, 7474), Some(Ok(lease)));
        assert_eq!(decode(&granted, NONCE, 7475), None);
        assert_eq!(decode(&granted, [8; 12], 7474), None);
        assert_eq!(decode(&answer(2, [0; 4]), [8; 12], 7474), None);
        for length in 0..granted.len() {
            assert_eq!(decode(&granted[..length], NONCE, 7474), None);
        }
    }

    #[test]
    fn each_refusal_has_its_cause() {
        use MappingError::*;
        let causes = [(2, NotAllowedOrKept), (7, Offline), (8, Full), (9, Refused("PCP", 9))];
        for (code, cause) in causes {
            assert_eq!(decode(&answer(code, [0; 4]), NONCE, 7474), Some(Err(cause)));
        }
        let from_nat_pmp = [0, 128, 0, 1, 0, 0, 0, 9];
        assert_eq!(decode_probe(&from_nat_pmp), Some(Err(NoAnswer)));
    }

    #[test]
    fn a_lost_request_is_repeated_and_a_mapping_that_is_no_use_is_removed() {
        let router = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let local = SocketAddrV4::new(Ipv4Addr::LOCALHOST, 7474);
        let mut pcp = Pcp::new(local, router.local_addr().unwrap(), NONCE).unwrap();
        let client = std::thread::spawn(move || pcp.renew());
        router.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
        let mut request = [0; 60];
        router.recv(&mut request).unwrap();
        // It ends with a MAP request for no time at all.
        while request[..8] != [2, 1, 0, 0, 0, 0, 0, 0] {
            let (_, sender) = router.recv_from(&mut request).unwrap();
            let mut answer = answer(0, [192, 0, 0, 2]);
            answer[1] = RESPONSE + request[1];
            router.send_to(b"junk", sender).unwrap();
            router.send_to(&answer, sender).unwrap();
        }
        assert_eq!(client.join().unwrap(), Err(MappingError::DoubleNat));
    }
}

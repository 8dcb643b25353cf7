//! A port mapping by NAT-PMP (RFC 6886).

use std::io;
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};

use super::MappingError;
use super::exchange::{Answer, Exchange, MAP_TRIES, PROBE_TRIES, field};
use super::lease::{LEASE_SECONDS, Lease, Mapping, require_public};

const NAME: &str = "NAT-PMP";
const VERSION: u8 = 0;
const EXTERNAL_ADDRESS: u8 = 0;
const MAP_UDP: u8 = 1;
/// Added to the opcode in an answer.
const RESPONSE: u8 = 128;

pub(super) struct NatPmp {
    exchange: Exchange,
    internal_port: u16,
    /// The one to suggest: the game's own at first, and then the one that was granted.
    external_port: u16,
}

impl NatPmp {
    pub(super) fn new(local: SocketAddrV4, server: SocketAddr) -> io::Result<Self> {
        let exchange = Exchange::new(*local.ip(), server)?;
        Ok(Self { exchange, internal_port: local.port(), external_port: local.port() })
    }

    fn map(&self, external_port: u16, seconds: u32) -> Result<(u16, u32), MappingError> {
        let mut request = vec![VERSION, MAP_UDP, 0, 0];
        request.extend(self.internal_port.to_be_bytes());
        request.extend(external_port.to_be_bytes());
        request.extend(seconds.to_be_bytes());
        let decode = |datagram: &[u8]| decode_mapping(datagram, self.internal_port);
        self.exchange.ask(&request, MAP_TRIES, decode).map_err(MappingError::after_answer)
    }
}

impl Mapping for NatPmp {
    fn protocol(&self) -> &'static str {
        NAME
    }

    fn renew(&mut self) -> Result<Lease, MappingError> {
        let ip = self.exchange.ask(&[VERSION, EXTERNAL_ADDRESS], PROBE_TRIES, decode_address)?;
        require_public(ip)?;
        let (port, seconds) = self.map(self.external_port, LEASE_SECONDS)?;
        let lease = Lease { external: SocketAddrV4::new(ip, port), seconds: Some(seconds) };
        lease.require_usable()?;
        self.external_port = port;
        Ok(lease)
    }

    fn remove(&mut self) -> Result<(), MappingError> {
        self.map(0, 0).map(drop)
    }
}

pub(super) fn decode_address(datagram: &[u8]) -> Answer<Ipv4Addr> {
    if let Err(error) = decode_header(datagram, EXTERNAL_ADDRESS)? {
        return Some(Err(error));
    }
    Some(Ok(field::<4>(datagram, 8)?.into()))
}

/// The external port, and the lease's seconds.
pub(super) fn decode_mapping(datagram: &[u8], internal_port: u16) -> Answer<(u16, u32)> {
    if let Err(error) = decode_header(datagram, MAP_UDP)? {
        return Some(Err(error));
    }
    let external_port = u16::from_be_bytes(field(datagram, 10)?);
    let seconds = u32::from_be_bytes(field(datagram, 12)?);
    (field(datagram, 8)? == internal_port.to_be_bytes()).then_some(Ok((external_port, seconds)))
}

fn decode_header(datagram: &[u8], opcode: u8) -> Answer<()> {
    let [version, answered] = field(datagram, 0)?;
    let result = u16::from_be_bytes(field(datagram, 2)?);
    if answered != RESPONSE + opcode {
        return None;
    }
    Some(match (version, result) {
        (VERSION, 0) => Ok(()),
        // The router speaks only another version, which is PCP.
        (1.., _) | (_, 1) => Err(MappingError::NoAnswer),
        (_, 2) => Err(MappingError::NotAllowed),
        (_, 3) => Err(MappingError::Offline),
        (_, 4) => Err(MappingError::Full),
        (_, code) => Err(MappingError::Refused(NAME, code)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Internal port 7474 is external port 7475, for 60 seconds.
    const GRANTED: [u8; 16] = [0, 129, 0, 0, 0, 0, 0, 9, 0x1d, 0x32, 0x1d, 0x33, 0, 0, 0, 60];

    #[test]
    fn only_a_whole_answer_about_this_port_is_read() {
        assert_eq!(decode_mapping(&GRANTED, 7474), Some(Ok((7475, 60))));
        assert_eq!(decode_mapping(&GRANTED, 7475), None);
        assert_eq!(decode_address(&GRANTED), None);
        for length in 0..GRANTED.len() {
            assert_eq!(decode_mapping(&GRANTED[..length], 7474), None);
        }
        let address = [0, 128, 0, 0, 0, 0, 0, 9, 11, 0, 0, 10];
        assert_eq!(decode_address(&address), Some(Ok([11, 0, 0, 10].into())));
    }

    #[test]
    fn each_refusal_has_its_cause() {
        use MappingError::*;
        let causes = [NoAnswer, NotAllowed, Offline, Full, Refused("NAT-PMP", 5)];
        for (code, cause) in (1..).zip(causes) {
            assert_eq!(decode_mapping(&[0, 129, 0, code, 0, 0, 0, 9], 7474), Some(Err(cause)));
        }
        assert_eq!(decode_address(&[2, 128, 0, 1]), Some(Err(NoAnswer)));
    }
}

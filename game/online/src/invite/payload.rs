//! Packs an invite's fields into as few bits as they need. `docs/protocol.md` has the layout.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use super::text::DIGIT_BITS;
use super::{Invite, InviteError};
use crate::address::unicast;
use crate::{Address, DEFAULT_PORT, DEFAULT_SERVER_PORT, server_address};

const VERSION: u128 = 1;
const VERSION_BITS: u32 = 4;
const COUNT_BITS: u32 = 3;
const KIND_BITS: u32 = 3;

/// An IPv4 address's kind is the first of these ranges that it is in, and only the bits that vary
/// within that range are written.
const IPV4_RANGES: [(Ipv4Addr, u32); 6] = [
    (Ipv4Addr::LOCALHOST, 0),
    (Ipv4Addr::new(192, 168, 0, 0), 16),
    (Ipv4Addr::new(172, 16, 0, 0), 20),
    (Ipv4Addr::new(100, 64, 0, 0), 22),
    (Ipv4Addr::new(10, 0, 0, 0), 24),
    (Ipv4Addr::UNSPECIFIED, 32),
];
const IPV6_KIND: u128 = 6;
/// Only a server can have a name.
const NAME_KIND: u128 = 7;

/// What host names and room codes are made of. Letter case matters to neither.
const CHARACTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz0123456789.-_";
const CHARACTER_BITS: u32 = 6;
const NAME_LENGTH_BITS: u32 = 9;
const CODE_LENGTH_BITS: u32 = 4;

pub(super) fn pack(invite: &Invite) -> Vec<u8> {
    let mut bits = Writer::default();
    bits.number(VERSION, VERSION_BITS);
    bits.flag(invite.needs_password);
    bits.number(invite.game_id.into(), u16::BITS);
    bits.number(invite.addresses.len() as u128, COUNT_BITS);
    let mut usual_port = DEFAULT_PORT;
    for &address in &invite.addresses {
        bits.address(&Address::Numeric(address), usual_port);
        usual_port = address.port();
    }
    bits.flag(invite.room.is_some());
    if let Some((server, code)) = &invite.room {
        bits.address(server, DEFAULT_SERVER_PORT);
        bits.text(code.as_str(), CODE_LENGTH_BITS);
    }
    bits.into_digits()
}

pub(super) fn unpack(digits: &[u8]) -> Result<Invite, InviteError> {
    let mut bits = Reader { digits, position: 0 };
    if bits.number(VERSION_BITS).ok_or(InviteError::Typo)? != VERSION {
        return Err(InviteError::Newer);
    }
    // The fields must fill the payload exactly, which is what always catches a typo in its length.
    read_fields(&mut bits).filter(|_| bits.is_in_last_digit()).ok_or(InviteError::Typo)
}

fn read_fields(bits: &mut Reader) -> Option<Invite> {
    let needs_password = bits.flag()?;
    let game_id = bits.number(u16::BITS)? as u16;
    let mut addresses = Vec::new();
    let mut usual_port = DEFAULT_PORT;
    for _ in 0..bits.number(COUNT_BITS)? {
        let Address::Numeric(address) = bits.address(usual_port)? else { return None };
        usual_port = address.port();
        addresses.push(address);
    }
    let mut room = None;
    if bits.flag()? {
        let server = bits.address(DEFAULT_SERVER_PORT)?;
        room = Some((server, bits.text(CODE_LENGTH_BITS)?.parse().ok()?));
    }
    let has_a_way = room.is_some() || !addresses.is_empty();
    has_a_way.then_some(Invite { game_id, needs_password, addresses, room })
}

/// Numbers go highest bit first.
#[derive(Default)]
struct Writer {
    bits: Vec<bool>,
}

impl Writer {
    /// Writes the lowest `width` bits of `number`.
    fn number(&mut self, number: u128, width: u32) {
        self.bits.extend((0..width).rev().map(|place| number >> place & 1 == 1));
    }

    fn flag(&mut self, is_set: bool) {
        self.bits.push(is_set);
    }

    fn text(&mut self, text: &str, length_bits: u32) {
        self.number(text.len() as u128, length_bits);
        for character in text.to_ascii_lowercase().bytes() {
            let index = CHARACTERS.iter().position(|&each| each == character);
            self.number(index.unwrap_or_default() as u128, CHARACTER_BITS);
        }
    }

    fn address(&mut self, address: &Address, usual_port: u16) {
        let port = match address {
            Address::Numeric(address) => {
                match address.ip() {
                    IpAddr::V4(ip) => self.ipv4(ip),
                    IpAddr::V6(ip) => self.ipv6(ip),
                }
                address.port()
            }
            Address::Named(name, port) => {
                self.number(NAME_KIND, KIND_BITS);
                self.text(name, NAME_LENGTH_BITS);
                *port
            }
        };
        self.unless_usual(port, usual_port);
    }

    fn ipv4(&mut self, ip: Ipv4Addr) {
        let number = u128::from(ip.to_bits());
        let holds_it = |&(first, width): &(Ipv4Addr, u32)| {
            u128::from(first.to_bits()) >> width == number >> width
        };
        let kind = IPV4_RANGES.iter().position(holds_it).expect("the last holds them all");
        let (_, width) = IPV4_RANGES[kind];
        self.number(kind as u128, KIND_BITS);
        self.number(number, width);
    }

    fn ipv6(&mut self, ip: Ipv6Addr) {
        self.number(IPV6_KIND, KIND_BITS);
        for segment in ip.segments() {
            self.unless_usual(segment, 0);
        }
    }

    /// One bit if `value` is the usual one, and otherwise seventeen.
    fn unless_usual(&mut self, value: u16, usual: u16) {
        self.flag(value != usual);
        if value != usual {
            self.number(value.into(), u16::BITS);
        }
    }

    /// Zeros fill the last digit.
    fn into_digits(mut self) -> Vec<u8> {
        let digit_bits = DIGIT_BITS as usize;
        self.bits.resize(self.bits.len().next_multiple_of(digit_bits), false);
        let digit = |bits: &[bool]| bits.iter().fold(0, |digit, &bit| digit << 1 | u8::from(bit));
        self.bits.chunks(digit_bits).map(digit).collect()
    }
}

/// Each method gives `None` if the bits run out, or are not what a [`Writer`] would write.
struct Reader<'a> {
    digits: &'a [u8],
    /// In bits.
    position: u32,
}

impl Reader<'_> {
    fn flag(&mut self) -> Option<bool> {
        let digit = self.digits.get((self.position / DIGIT_BITS) as usize)?;
        let place = DIGIT_BITS - 1 - self.position % DIGIT_BITS;
        self.position += 1;
        Some(digit >> place & 1 == 1)
    }

    fn number(&mut self, width: u32) -> Option<u128> {
        (0..width).try_fold(0, |number, _| Some(number << 1 | u128::from(self.flag()?)))
    }

    fn text(&mut self, length_bits: u32) -> Option<String> {
        let length = self.number(length_bits)?;
        let mut character = || CHARACTERS.get(self.number(CHARACTER_BITS)? as usize).copied();
        (0..length).map(|_| character().map(char::from)).collect()
    }

    /// It passes the same checks as an address that a player types.
    fn address(&mut self, usual_port: u16) -> Option<Address> {
        let ip: IpAddr = match self.number(KIND_BITS)? {
            NAME_KIND => {
                let name = self.text(NAME_LENGTH_BITS)?;
                return server_address(&format!("{name}:{}", self.port(usual_port)?)).ok();
            }
            IPV6_KIND => self.ipv6()?.into(),
            kind => {
                let (first, width) = IPV4_RANGES[kind as usize];
                Ipv4Addr::from_bits(first.to_bits() | self.number(width)? as u32).into()
            }
        };
        unicast(SocketAddr::new(ip, self.port(usual_port)?)).ok().map(Address::Numeric)
    }

    fn ipv6(&mut self) -> Option<Ipv6Addr> {
        let mut segments = [0; 8];
        for segment in &mut segments {
            *segment = self.unless_usual(0)?;
        }
        Some(segments.into())
    }

    fn port(&mut self, usual_port: u16) -> Option<u16> {
        self.unless_usual(usual_port).filter(|&port| port != 0)
    }

    fn unless_usual(&mut self, usual: u16) -> Option<u16> {
        Some(if self.flag()? { self.number(u16::BITS)? as u16 } else { usual })
    }

    fn is_in_last_digit(&self) -> bool {
        self.position.div_ceil(DIGIT_BITS) as usize == self.digits.len()
    }
}

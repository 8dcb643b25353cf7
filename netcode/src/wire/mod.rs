//! What all datagrams share: a first byte that says whose they are, an encoding and a tag.

pub(crate) mod codec;
mod key;

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

pub(crate) use self::key::{Key, TAG_BYTES};
use crate::MAX_DATAGRAM_BYTES;

/// First bytes. None starts with the bits 00, which are STUN's.
pub(crate) mod kind {
    pub(crate) const HANDSHAKE: u8 = 0x40;
    pub(crate) const CONTROL: u8 = 0x41;
    pub(crate) const SPECTATOR_HANDSHAKE: u8 = 0x42;
    pub(crate) const SPECTATOR: u8 = 0x43;
    pub(crate) const PROBE: u8 = 0x44;
    /// Between a server and someone who has no seat.
    pub(crate) const STRANGER: u8 = 0x50;
    /// Between a server and someone who has.
    pub(crate) const MEMBER: u8 = 0x51;
    /// The low four bits are a seat, and a whole datagram follows.
    pub(crate) const RELAY: u8 = 0x60;
    /// The low seven bits are a sequence number.
    pub(crate) const MATCH: u8 = 0x80;
}

pub(crate) type Datagram = ArrayVec<u8, MAX_DATAGRAM_BYTES>;
pub(crate) type Nonce = [u8; 16];
pub(crate) type Cookie = [u8; 16];

/// A cookie is good for one to two of these.
const COOKIE_PERIOD: Duration = Duration::from_secs(10);

/// A tagged datagram, padded with zeros to at least `padded_to` bytes.
pub(crate) fn seal(kind: u8, key: Key, message: &impl Serialize, padded_to: usize) -> Datagram {
    let mut bytes = [0; MAX_DATAGRAM_BYTES - TAG_BYTES];
    bytes[0] = kind;
    let length = 1 + codec::encode(message, &mut bytes[1..]).expect("each message has a bound");
    let bytes = &bytes[..length.max(padded_to.saturating_sub(TAG_BYTES))];
    let mut datagram = Datagram::try_from(bytes).expect("the buffer is shorter than a datagram");
    datagram.extend(key.tag(0, bytes));
    datagram
}

/// The message at the front of a datagram whose tag is right.
pub(crate) fn open<'a, T: Deserialize<'a>>(key: Key, datagram: &'a [u8]) -> Option<T> {
    peek(key.open(0, datagram)?)
}

/// The same without a look at the tag, for a message that says which key to check it with.
pub(crate) fn peek<'a, T: Deserialize<'a>>(datagram: &'a [u8]) -> Option<T> {
    Some(codec::decode(datagram.get(1..)?)?.0)
}

/// A key that anyone can make. Its tags show only that a datagram is undamaged and of this game.
pub(crate) fn public_key(game: &str) -> Key {
    Key(*b"hindsight-hello!").derive(&[game.as_bytes()])
}

/// The cookie to hand out now, and the one before it, which is still good. Whoever sends one back
/// receives at `from`, and nothing had to be remembered to find that out.
pub(crate) fn cookies(secret: Key, now: Duration, from: SocketAddr, nonce: &[u8]) -> [Cookie; 2] {
    let ip = match from.ip() {
        IpAddr::V4(ip) => ip.to_ipv6_mapped(),
        IpAddr::V6(ip) => ip,
    };
    let (period, port) = (now.as_secs() / COOKIE_PERIOD.as_secs(), from.port().to_le_bytes());
    [period, period.wrapping_sub(1)].map(|period| {
        secret.derive(&[b"cookie", &ip.octets(), &port, nonce, &period.to_le_bytes()]).0
    })
}

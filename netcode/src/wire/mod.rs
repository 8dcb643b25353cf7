//! What all datagrams share: a first byte that gives their kind, an encoding and a MAC.
//!
//! To *seal* a message is to encode it and append its MAC, and to *open* one is to check the MAC
//! and decode it. Nothing is encrypted.

pub(crate) mod codec;
mod key;

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

pub(crate) use self::key::{Key, MAC_BYTES, NO_ASSOCIATED_DATA};
use crate::MAX_DATAGRAM_BYTES;
use crate::drop_reason::DropReason;

/// First bytes. None starts with the bits 00, which are STUN's.
pub(crate) mod kind {
    pub(crate) const HANDSHAKE: u8 = 0x40;
    pub(crate) const CONTROL: u8 = 0x41;
    pub(crate) const SPECTATOR_HANDSHAKE: u8 = 0x42;
    pub(crate) const SPECTATOR: u8 = 0x43;
    /// A ping or a pong that measures a route.
    pub(crate) const PROBE: u8 = 0x44;
    pub(crate) const PARTY_HANDSHAKE: u8 = 0x46;
    /// Of the link between a party's host and a member.
    pub(crate) const PARTY: u8 = 0x47;
    /// A probe between two paired members.
    pub(crate) const PARTY_PROBE: u8 = 0x48;
    /// A whole datagram follows, from one paired member to the other.
    pub(crate) const PARTY_RELAY: u8 = 0x49;
    /// A query whether this is the host of a given game, or the answer.
    pub(crate) const IDENTITY: u8 = 0x4a;
    /// A request to a server from a client that has no seat, or the response.
    pub(crate) const REQUEST: u8 = 0x50;
    /// A heartbeat to a server from a member of a room, or the reply.
    pub(crate) const HEARTBEAT: u8 = 0x51;
    /// The low four bits are a seat, and a whole datagram follows.
    pub(crate) const RELAY: u8 = 0x60;
    /// The low seven bits are a sequence number.
    pub(crate) const MATCH: u8 = 0x80;
}

pub(crate) type Datagram = ArrayVec<u8, MAX_DATAGRAM_BYTES>;
pub(crate) type Nonce = [u8; 16];
pub(crate) type Cookie = [u8; 16];

/// A cookie is valid for the period in which it was made, and the next.
const COOKIE_PERIOD: Duration = Duration::from_secs(10);

/// A datagram that holds `message`.
pub(crate) fn seal(kind: u8, key: Key, message: &impl Serialize) -> Datagram {
    seal_padded(kind, key, message, 0)
}

/// The same, padded with zeros to at least `min_bytes`. A request that is no shorter than its reply
/// cannot be sent from a forged address to amplify an attack.
pub(crate) fn seal_padded(
    kind: u8,
    key: Key,
    message: &impl Serialize,
    min_bytes: usize,
) -> Datagram {
    let mut bytes = [0; MAX_DATAGRAM_BYTES - MAC_BYTES];
    bytes[0] = kind;
    let length = 1 + codec::encode(message, &mut bytes[1..]).expect("each message has a bound");
    let bytes = &bytes[..length.max(min_bytes.saturating_sub(MAC_BYTES))];
    let mut datagram = Datagram::try_from(bytes).expect("the buffer is shorter than a datagram");
    datagram.extend(key.mac(NO_ASSOCIATED_DATA, bytes));
    datagram
}

/// The message at the front of a datagram whose MAC is right.
pub(crate) fn open<'a, T: Deserialize<'a>>(key: Key, datagram: &'a [u8]) -> Result<T, DropReason> {
    peek(key.verify(NO_ASSOCIATED_DATA, datagram)?)
}

/// A message, and the trailer that may follow it.
///
/// On the wire a trailer is an `Option`. So the padding of a release that knows no trailer reads as
/// `None`, and so does the end of the datagram.
pub(crate) fn open_with_trailer<'a, T: Deserialize<'a>, U: Deserialize<'a>>(
    key: Key,
    datagram: &'a [u8],
) -> Result<(T, Option<U>), DropReason> {
    open_with_trailers::<T, U, ()>(key, datagram).map(|(message, trailer, _)| (message, trailer))
}

/// The same, where a second trailer may follow the first. One that does not decode counts as none.
pub(crate) fn open_with_trailers<'a, T: Deserialize<'a>, U: Deserialize<'a>, V: Deserialize<'a>>(
    key: Key,
    datagram: &'a [u8],
) -> Result<(T, Option<U>, Option<V>), DropReason> {
    let verified = key.verify(NO_ASSOCIATED_DATA, datagram)?;
    let (_kind, body) = verified.split_first().ok_or(DropReason::Truncated)?;
    let (message, rest) = codec::decode(body)?;
    let (first, rest) = if rest.is_empty() { (None, rest) } else { codec::decode(rest)? };
    let second = codec::decode(rest).ok().and_then(|(second, _)| second);
    Ok((message, first, second))
}

/// A datagram for [`open_with_trailer`]. With no trailer, it holds the message alone.
pub(crate) fn seal_with_trailer(
    kind: u8,
    key: Key,
    message: &impl Serialize,
    trailer: Option<impl Serialize>,
) -> Datagram {
    match trailer {
        Some(_) => seal(kind, key, &(message, trailer)),
        None => seal(kind, key, message),
    }
}

/// [`open`], for a request that must have been padded to `min_bytes`.
pub(crate) fn open_padded<'a, T: Deserialize<'a>>(
    key: Key,
    datagram: &'a [u8],
    min_bytes: usize,
) -> Result<T, DropReason> {
    let message = open(key, datagram)?;
    if datagram.len() < min_bytes {
        return Err(DropReason::Unpadded);
    }
    Ok(message)
}

/// Decodes without checking the MAC, for a message that says which key to check it with.
pub(crate) fn peek<'a, T: Deserialize<'a>>(datagram: &'a [u8]) -> Result<T, DropReason> {
    let (_kind, body) = datagram.split_first().ok_or(DropReason::Truncated)?;
    let (message, _rest) = codec::decode(body)?;
    Ok(message)
}

/// A key that anyone can make. Its MACs show only that a datagram is undamaged and of this game.
pub(crate) fn game_key(game: &str) -> Key {
    Key(*b"hindsight-hello!").derive(&[game.as_bytes()])
}

/// The cookies that are valid for one sender. Like a SYN cookie, one that is sent back proves that
/// the sender receives at its address, and nothing had to be remembered to find that out.
pub(crate) struct Cookies {
    /// The one to hand out.
    pub(crate) current: Cookie,
    previous: Cookie,
}

impl Cookies {
    pub(crate) fn new(secret: Key, now: Duration, from: SocketAddr, nonce: &[u8]) -> Self {
        let ip = match from.ip() {
            IpAddr::V4(ip) => ip.to_ipv6_mapped(),
            IpAddr::V6(ip) => ip,
        };
        let port = from.port().to_le_bytes();
        let cookie = |period: u64| {
            secret.derive(&[b"cookie", &ip.octets(), &port, nonce, &period.to_le_bytes()]).0
        };
        let period = now.as_secs() / COOKIE_PERIOD.as_secs();
        Self { current: cookie(period), previous: cookie(period.wrapping_sub(1)) }
    }

    pub(crate) fn accepts(&self, cookie: Cookie) -> bool {
        cookie == self.current || cookie == self.previous
    }
}

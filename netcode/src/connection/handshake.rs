//! How two strangers come to share a key, at no cost in memory to the host.
//!
//! The guest says `Hello`. The host answers with a cookie that it can recompute, and the guest
//! sends that back with a proof of the password. `Hello` and `Refused` keep their layout in every
//! version of the protocol, so that any two versions can tell each other that they differ.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::key::{Key, TAG_BYTES};
use super::{EndpointConfig, PROTOCOL_VERSION, codec};

/// The first byte of a handshake datagram. Its top bits tell it from STUN, which starts with 00.
pub(super) const HANDSHAKE: u8 = 0x40;
/// Requests are padded to this size and no reply is longer, so a forged sender gains nothing.
const REQUEST_BYTES: usize = 64;
/// A cookie is good for one to two of these.
const COOKIE_PERIOD: Duration = Duration::from_secs(10);
const RETRY: Duration = Duration::from_millis(100);
/// The most addresses that a guest tries.
const MAX_CANDIDATES: usize = 8;
/// A public key: its tags show that a request is undamaged, and nothing more.
const PUBLIC: Key = Key(*b"hindsight-hello!");

pub(super) type Datagram = ArrayVec<u8, REQUEST_BYTES>;
type Nonce = [u8; 16];
type Cookie = [u8; 16];

/// Why a host turned a guest away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Refusal {
    /// The versions differ. The other side's are given.
    Version {
        /// Its [`PROTOCOL_VERSION`].
        protocol: u32,
        /// Its [`EndpointConfig::version`].
        game: u32,
    },
    /// The host already has an opponent.
    Full,
    /// The passwords differ.
    Password,
}

#[derive(Serialize, Deserialize)]
enum Request {
    Hello { nonce: Nonce, protocol: u32, game: u32 },
    Proof { nonce: Nonce, cookie: Cookie, proof: [u8; 16] },
}

#[derive(Serialize, Deserialize)]
enum Reply {
    Refused(Refusal),
    Challenge { salt: Nonce, cookie: Cookie },
}

/// Requests are tagged with the game's name, so other games' packets are junk.
pub(crate) fn seal_request(config: &EndpointConfig, bytes: &[u8]) -> [u8; TAG_BYTES] {
    game_key(config).tag(0, bytes)
}

/// Only someone who saw the request can tag a reply to it.
pub(crate) fn seal_reply(nonce: Nonce, bytes: &[u8]) -> [u8; TAG_BYTES] {
    Key(nonce).tag(0, bytes)
}

fn game_key(config: &EndpointConfig) -> Key {
    PUBLIC.derive(&[config.game.as_bytes()])
}

fn connection_key(config: &EndpointConfig, nonce: &Nonce, salt: &Nonce) -> Key {
    Key(*nonce).derive(&[salt, config.password.as_bytes()])
}

fn proof(key: Key) -> [u8; 16] {
    key.derive(&[b"proof"]).0
}

fn write(
    message: &impl Serialize,
    padded: bool,
    tag: impl FnOnce(&[u8]) -> [u8; TAG_BYTES],
) -> Datagram {
    let mut bytes = [0; REQUEST_BYTES - TAG_BYTES];
    bytes[0] = HANDSHAKE;
    let length = 1 + codec::encode(message, &mut bytes[1..]).expect("handshake messages are short");
    let bytes = if padded { &bytes } else { &bytes[..length] };
    bytes.iter().copied().chain(tag(bytes)).collect()
}

fn read<'a, T: Deserialize<'a>>(key: Key, datagram: &'a [u8]) -> Option<T> {
    Some(codec::decode(key.open(0, datagram)?.get(1..)?)?.0)
}

/// What a host does about a request.
pub(super) enum Verdict {
    Reply(Datagram),
    Accept(Key),
}

/// The host's half. It remembers nothing about anyone but the guest it last accepted.
pub(super) struct Listener {
    secret: Key,
    accepted: Option<Nonce>,
    /// Why the latest guest was refused. For a version, it holds the guest's.
    pub(super) turned_away: Option<Refusal>,
}

impl Listener {
    pub(super) fn new(entropy: [u8; 16]) -> Self {
        Self { secret: Key(entropy), accepted: None, turned_away: None }
    }

    pub(super) fn handle(
        &mut self,
        config: &EndpointConfig,
        now: Duration,
        from: SocketAddr,
        datagram: &[u8],
        full: bool,
    ) -> Option<Verdict> {
        if datagram.len() < REQUEST_BYTES {
            return None;
        }
        let request = read(game_key(config), datagram)?;
        let (Request::Hello { nonce, .. } | Request::Proof { nonce, .. }) = request;
        // A late copy of our own guest's request must not tell that guest that the game is full.
        if self.accepted == Some(nonce) {
            return None;
        }
        let salt = self.secret.derive(&[b"salt", &nonce]).0;
        let period = now.as_secs() / COOKIE_PERIOD.as_secs();
        let cookies =
            [period, period.wrapping_sub(1)].map(|period| self.cookie(from, &nonce, period));
        let reply = match request {
            Request::Hello { protocol, game, .. }
                if (protocol, game) != (PROTOCOL_VERSION, config.version) =>
            {
                self.turned_away = Some(Refusal::Version { protocol, game });
                Reply::Refused(Refusal::Version {
                    protocol: PROTOCOL_VERSION,
                    game: config.version,
                })
            }
            Request::Proof { cookie, proof: theirs, .. } if cookies.contains(&cookie) => {
                let key = connection_key(config, &nonce, &salt);
                if theirs != proof(key) {
                    Reply::Refused(*self.turned_away.insert(Refusal::Password))
                } else if full {
                    Reply::Refused(*self.turned_away.insert(Refusal::Full))
                } else {
                    // A new secret, so that a recording of this handshake opens nothing later.
                    self.secret = self.secret.derive(&[b"next"]);
                    self.accepted = Some(nonce);
                    return Some(Verdict::Accept(key));
                }
            }
            _ => Reply::Challenge { salt, cookie: cookies[0] },
        };
        Some(Verdict::Reply(write(&reply, false, |bytes| seal_reply(nonce, bytes))))
    }

    fn cookie(&self, from: SocketAddr, nonce: &Nonce, period: u64) -> Cookie {
        let ip = match from.ip() {
            IpAddr::V4(ip) => ip.to_ipv6_mapped(),
            IpAddr::V6(ip) => ip,
        };
        self.secret
            .derive(&[
                b"cookie",
                &ip.octets(),
                &from.port().to_le_bytes(),
                nonce,
                &period.to_le_bytes(),
            ])
            .0
    }
}

struct Challenge {
    /// The address that answered. A host with several may answer from one that was not dialled.
    host: SocketAddr,
    cookie: Cookie,
    key: Key,
}

/// The guest's half. It asks every address until one answers.
pub(super) struct Dialer {
    nonce: Nonce,
    candidates: ArrayVec<SocketAddr, MAX_CANDIDATES>,
    challenge: Option<Challenge>,
    retry_at: Duration,
    began: Option<Duration>,
}

impl Dialer {
    pub(super) fn new(entropy: [u8; 16], addresses: &[SocketAddr]) -> Self {
        let candidates = addresses.iter().copied().take(MAX_CANDIDATES).collect();
        Self { nonce: entropy, candidates, challenge: None, retry_at: Duration::ZERO, began: None }
    }

    pub(super) fn waited(&self, now: Duration) -> Duration {
        now.saturating_sub(self.began.unwrap_or(now))
    }

    /// The key that the host's first packet will carry, once it has sent a challenge.
    pub(super) fn key(&self) -> Option<Key> {
        self.challenge.as_ref().map(|challenge| challenge.key)
    }

    pub(super) fn handle(
        &mut self,
        config: &EndpointConfig,
        from: SocketAddr,
        datagram: &[u8],
    ) -> Option<Refusal> {
        match read(Key(self.nonce), datagram)? {
            Reply::Refused(refusal) => return Some(refusal),
            Reply::Challenge { salt, cookie } => {
                if self.challenge.is_none() {
                    self.retry_at = Duration::ZERO;
                }
                if self.challenge.as_ref().is_none_or(|first| first.host == from) {
                    let key = connection_key(config, &self.nonce, &salt);
                    self.challenge = Some(Challenge { host: from, cookie, key });
                }
            }
        }
        None
    }

    pub(super) fn send(
        &mut self,
        config: &EndpointConfig,
        now: Duration,
        mut send: impl FnMut(SocketAddr, &[u8]),
    ) {
        self.began.get_or_insert(now);
        if now < self.retry_at {
            return;
        }
        self.retry_at = now + RETRY;
        let nonce = self.nonce;
        let request = |request| write(&request, true, |bytes| seal_request(config, bytes));
        if let Some(Challenge { host, cookie, key }) = self.challenge {
            send(host, &request(Request::Proof { nonce, cookie, proof: proof(key) }));
        } else {
            let hello =
                request(Request::Hello { nonce, protocol: PROTOCOL_VERSION, game: config.version });
            self.candidates.iter().for_each(|&address| send(address, &hello));
        }
    }
}

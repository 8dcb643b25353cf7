//! How two strangers come to share a key, at no cost in memory to the host.
//!
//! The guest says `Hello`. The host answers with a cookie that it can recompute, and the guest
//! sends that back with a proof of the password. `Hello` and `Refused` keep their layout in every
//! version of the protocol, so that any two versions can tell each other that they differ.
//!
//! Players and spectators shake hands alike, under different first bytes.

use std::net::SocketAddr;
use std::time::Duration;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{EndpointConfig, PROTOCOL_VERSION};
use crate::wire::{self, Cookie, Datagram, Key, Nonce};

/// Requests are padded to this size and no reply is longer, so a forged sender gains nothing.
const REQUEST_BYTES: usize = 64;
const RETRY: Duration = Duration::from_millis(100);
/// The most addresses that a guest tries.
const MAX_CANDIDATES: usize = 8;
/// How many of the guests that were let in are remembered.
const REMEMBERED: usize = 16;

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
    /// The host already has an opponent, or all the spectators that it can have.
    Full,
    /// The passwords differ.
    Password,
    /// The host wants no spectators.
    NoSpectators,
}

/// `mutual` says that the sender is listening too, and would host if it were called.
#[derive(Serialize, Deserialize)]
enum Request {
    Hello { nonce: Nonce, protocol: u32, game: u32, mutual: bool },
    Proof { nonce: Nonce, cookie: Cookie, proof: [u8; 16], mutual: bool },
}

impl Request {
    fn read(config: &EndpointConfig, datagram: &[u8]) -> Option<Self> {
        wire::open(wire::public_key(config.game), datagram)
            .filter(|_| datagram.len() >= REQUEST_BYTES)
    }

    fn sender(&self) -> (Nonce, bool) {
        let (Self::Hello { nonce, mutual, .. } | Self::Proof { nonce, mutual, .. }) = *self;
        (nonce, mutual)
    }
}

/// Tagged with the request's nonce, so only someone who saw the request can answer it.
#[derive(Serialize, Deserialize)]
enum Reply {
    Refused(Refusal),
    Challenge { salt: Nonce, cookie: Cookie },
}

fn connection_key(config: &EndpointConfig, nonce: &Nonce, salt: &Nonce) -> Key {
    Key(*nonce).derive(&[salt, config.password.as_bytes()])
}

fn proof(key: Key) -> [u8; 16] {
    key.derive(&[b"proof"]).0
}

/// What a host does about a request.
#[expect(clippy::large_enum_variant, reason = "it is used at once, and a box would allocate")]
pub(crate) enum Verdict {
    Reply(Datagram),
    Accept(Key),
}

/// The host's half. It remembers nothing about anyone but the last few guests that it accepted.
pub(crate) struct Listener {
    kind: u8,
    secret: Key,
    accepted: [Option<Nonce>; REMEMBERED],
    next_place: usize,
    /// Why the latest guest was refused. For a version, it holds the guest's.
    pub(crate) turned_away: Option<Refusal>,
}

impl Listener {
    pub(crate) fn new(kind: u8, entropy: Key) -> Self {
        let secret = entropy.derive(&[b"listener", &[kind]]);
        Self { kind, secret, accepted: [None; REMEMBERED], next_place: 0, turned_away: None }
    }

    /// `no_room` is what to tell a guest who would otherwise be let in.
    pub(crate) fn handle(
        &mut self,
        config: &EndpointConfig,
        now: Duration,
        from: SocketAddr,
        datagram: &[u8],
        no_room: Option<Refusal>,
    ) -> Option<Verdict> {
        let request = Request::read(config, datagram)?;
        let (nonce, _) = request.sender();
        // A late copy of our own guest's request must not tell that guest that the game is full.
        if self.accepted.contains(&Some(nonce)) {
            return None;
        }
        let salt = self.secret.derive(&[b"salt", &nonce]).0;
        let cookies = wire::cookies(self.secret, now, from, &nonce);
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
                let refusal = if theirs == proof(key) { no_room } else { Some(Refusal::Password) };
                let Some(refusal) = refusal else {
                    self.remember(nonce);
                    return Some(Verdict::Accept(key));
                };
                Reply::Refused(*self.turned_away.insert(refusal))
            }
            _ => Reply::Challenge { salt, cookie: cookies[0] },
        };
        Some(Verdict::Reply(wire::seal(self.kind, Key(nonce), &reply, 0)))
    }

    /// The secret changes before a nonce is forgotten, so a recorded handshake never opens anything.
    fn remember(&mut self, nonce: Nonce) {
        self.accepted[self.next_place] = Some(nonce);
        self.next_place = (self.next_place + 1) % REMEMBERED;
        if self.next_place == 0 {
            self.secret = self.secret.derive(&[b"next"]);
        }
    }
}

struct Challenge {
    /// The address that answered. A host with several may answer from one that was not dialled.
    host: SocketAddr,
    cookie: Cookie,
    key: Key,
}

/// The guest's half. It asks every address until one answers.
pub(crate) struct Dialer {
    kind: u8,
    nonce: Nonce,
    candidates: ArrayVec<SocketAddr, MAX_CANDIDATES>,
    is_mutual: bool,
    challenge: Option<Challenge>,
    retry_at: Duration,
    patience: Duration,
    began: Option<Duration>,
}

impl Dialer {
    pub(crate) fn new(
        kind: u8,
        entropy: Key,
        addresses: &[SocketAddr],
        patience: Duration,
    ) -> Self {
        Self {
            kind,
            nonce: Self::nonce(entropy),
            candidates: addresses.iter().copied().take(MAX_CANDIDATES).collect(),
            is_mutual: false,
            challenge: None,
            retry_at: Duration::ZERO,
            patience,
            began: None,
        }
    }

    pub(crate) fn nonce(entropy: Key) -> Nonce {
        entropy.derive(&[b"dialer"]).0
    }

    /// For a side that is listening as well.
    pub(super) fn mutual(self) -> Self {
        Self { is_mutual: true, ..self }
    }

    pub(crate) fn has_given_up(&self, now: Duration) -> bool {
        self.began.is_some_and(|began| now.saturating_sub(began) >= self.patience)
    }

    /// The key that the host's first packet will carry, once it has sent a challenge.
    pub(crate) fn key(&self) -> Option<Key> {
        self.challenge.as_ref().map(|challenge| challenge.key)
    }

    /// When two hosts call each other, the one with the higher nonce becomes the guest. True if
    /// this is the other's request, which that one must leave unanswered.
    pub(super) fn yields_to(
        &mut self,
        config: &EndpointConfig,
        from: SocketAddr,
        datagram: &[u8],
    ) -> bool {
        let Some((nonce, true)) = Request::read(config, datagram).map(|it| it.sender()) else {
            return false;
        };
        // Their router may have given them another port than the one that they were told.
        if self.candidates.iter().any(|known| known.ip() == from.ip())
            && !self.candidates.contains(&from)
        {
            let _ = self.candidates.try_push(from);
        }
        nonce <= self.nonce
    }

    pub(crate) fn handle(
        &mut self,
        config: &EndpointConfig,
        from: SocketAddr,
        datagram: &[u8],
    ) -> Option<Refusal> {
        match wire::open(Key(self.nonce), datagram)? {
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

    pub(crate) fn send(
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
        let (nonce, mutual) = (self.nonce, self.is_mutual);
        let seal =
            |request| wire::seal(self.kind, wire::public_key(config.game), &request, REQUEST_BYTES);
        if let Some(Challenge { host, cookie, key }) = self.challenge {
            send(host, &seal(Request::Proof { nonce, cookie, proof: proof(key), mutual }));
        } else {
            let (protocol, game) = (PROTOCOL_VERSION, config.version);
            let hello = seal(Request::Hello { nonce, protocol, game, mutual });
            self.candidates.iter().for_each(|&address| send(address, &hello));
        }
    }
}

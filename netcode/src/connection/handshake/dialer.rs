//! The guest's half of the handshake.

use std::net::SocketAddr;
use std::time::Duration;

use arrayvec::ArrayVec;

use super::{Refusal, Reply, Request, connection_key, proof_of};
use crate::connection::Channel;
use crate::drop_reason::DropReason;
use crate::wire::{self, Cookie, Key, Nonce};
use crate::{EndpointConfig, PROTOCOL_VERSION};

const RETRY_INTERVAL: Duration = Duration::from_millis(100);
/// The most addresses that a guest tries.
const MAX_CANDIDATES: usize = 8;

/// What the host's challenge gave.
struct Challenge {
    /// The address that answered. A host with several may answer from one that was not dialled.
    host: SocketAddr,
    cookie: Cookie,
    key: Key,
}

/// It says `Hello` to every address until one answers, and then sends its proof there.
pub(crate) struct Dialer {
    /// The first byte of its requests.
    kind: u8,
    nonce: Nonce,
    candidates: ArrayVec<SocketAddr, MAX_CANDIDATES>,
    is_listening: bool,
    challenge: Option<Challenge>,
    pub(crate) retry_at: Duration,
    timeout: Duration,
    /// When the first request was sent.
    started_at: Option<Duration>,
}

impl Dialer {
    pub(crate) fn new(kind: u8, entropy: Key, addresses: &[SocketAddr], timeout: Duration) -> Self {
        Self {
            kind,
            nonce: Self::nonce(entropy),
            candidates: addresses.iter().copied().take(MAX_CANDIDATES).collect(),
            is_listening: false,
            challenge: None,
            retry_at: Duration::ZERO,
            timeout,
            started_at: None,
        }
    }

    pub(crate) fn nonce(entropy: Key) -> Nonce {
        entropy.derive(&[b"dialer"]).0
    }

    /// For a side that has a listener as well.
    pub(crate) fn also_listening(self) -> Self {
        Self { is_listening: true, ..self }
    }

    pub(crate) fn has_timed_out(&self, now: Duration) -> bool {
        self.started_at.is_some_and(|started_at| now.saturating_sub(started_at) >= self.timeout)
    }

    /// The connection's key, if `datagram` is one of the host's on the new channel. That shows that
    /// the host has accepted the proof.
    pub(crate) fn accepted_key(
        &self,
        control_kind: u8,
        datagram: &[u8],
    ) -> Result<Key, DropReason> {
        let key = self.challenge.as_ref().ok_or(DropReason::UnknownSender)?.key;
        Channel::verify_from_host(control_kind, key, datagram)?;
        Ok(key)
    }

    /// When two hosts dial each other, the one with the higher nonce becomes the guest. True if
    /// that is this side, and `datagram` is the other's request, which must go unanswered.
    pub(crate) fn yields_to(
        &mut self,
        config: &EndpointConfig,
        from: SocketAddr,
        datagram: &[u8],
    ) -> bool {
        let Ok(request) = Request::open(config, datagram) else { return false };
        if !request.sender_is_listening() {
            return false;
        }
        // The peer's NAT may have given it another port than the one that this side was told.
        let is_known_ip = self.candidates.iter().any(|known| known.ip() == from.ip());
        if is_known_ip && !self.candidates.contains(&from) && !self.candidates.is_full() {
            self.candidates.push(from);
        }
        request.nonce() <= self.nonce
    }

    /// Takes in a challenge, or returns the host's refusal.
    pub(crate) fn handle_reply(
        &mut self,
        config: &EndpointConfig,
        from: SocketAddr,
        datagram: &[u8],
    ) -> Result<Option<Refusal>, DropReason> {
        let (salt, cookie) = match wire::open(Key(self.nonce), datagram)? {
            Reply::Refused(refusal) => return Ok(Some(refusal)),
            Reply::Challenge { salt, cookie } => (salt, cookie),
        };
        match &self.challenge {
            None => {
                log::info!("handshake: sending Hello -> sending Proof: {from} sent a challenge");
                self.retry_at = Duration::ZERO;
            }
            Some(first) if first.host != from => return Err(DropReason::OtherAddressAnswered),
            // The same host may have a newer cookie.
            Some(_) => {}
        }
        let key = connection_key(config, &self.nonce, &salt);
        self.challenge = Some(Challenge { host: from, cookie, key });
        Ok(None)
    }

    /// Sends the request again, if that is due.
    pub(crate) fn send(
        &mut self,
        config: &EndpointConfig,
        now: Duration,
        mut send: impl FnMut(SocketAddr, &[u8]),
    ) {
        self.started_at.get_or_insert(now);
        if now < self.retry_at {
            return;
        }
        self.retry_at = now + RETRY_INTERVAL;
        let Self { kind, nonce, is_listening, .. } = *self;
        if let Some(Challenge { host, cookie, key }) = self.challenge {
            let token = config.rejoin_token;
            let proof = Request::Proof { nonce, cookie, proof: proof_of(key), is_listening, token };
            send(host, &proof.seal(kind, config));
        } else {
            let game = config.version;
            let hello = Request::Hello { nonce, protocol: PROTOCOL_VERSION, game, is_listening };
            let datagram = hello.seal(kind, config);
            for &address in &self.candidates {
                send(address, &datagram);
            }
        }
    }
}

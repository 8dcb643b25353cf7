//! The host's half of the handshake.

use std::net::SocketAddr;
use std::time::Duration;

use super::{Refusal, Reply, Request, connection_key, proof_of};
use crate::drop_reason::DropReason;
use crate::wire::{self, Cookies, Datagram, Key, Nonce};
use crate::{EndpointConfig, PROTOCOL_VERSION, RejoinToken};

/// How many accepted handshakes are remembered, so that a recording of one is not accepted again.
const REMEMBERED_NONCES: usize = 16;

/// What a host is to do about a request.
#[expect(clippy::large_enum_variant, reason = "it is used at once, and a box would allocate")]
pub(crate) enum ListenerAction {
    Reply(Datagram),
    /// Open a channel with this key.
    Accept(Key),
}

/// It remembers nothing about anyone but the last few guests that it accepted.
pub(crate) struct Listener {
    /// The first byte of its replies.
    kind: u8,
    secret: Key,
    /// A ring, written at `next_slot`.
    accepted: [Option<Nonce>; REMEMBERED_NONCES],
    next_slot: usize,
    /// Why the latest guest was refused. If it was for the version, this holds the guest's.
    pub(crate) last_refusal: Option<Refusal>,
    /// A guest who shows this is let in even if there is no place.
    pub(crate) seat_token: Option<RejoinToken>,
}

impl Listener {
    pub(crate) fn new(kind: u8, entropy: Key) -> Self {
        Self {
            kind,
            secret: entropy.derive(&[b"listener", &[kind]]),
            accepted: [None; REMEMBERED_NONCES],
            next_slot: 0,
            last_refusal: None,
            seat_token: None,
        }
    }

    /// `refuse_with` is what to tell a guest who would otherwise be accepted, if there is no place.
    pub(crate) fn handle_request(
        &mut self,
        config: &EndpointConfig,
        now: Duration,
        from: SocketAddr,
        datagram: &[u8],
        refuse_with: Option<Refusal>,
    ) -> Result<ListenerAction, DropReason> {
        let request = Request::open(config, datagram)?;
        let nonce = request.nonce();
        // A late copy of our own guest's request must not tell that guest that the game is full.
        if self.accepted.contains(&Some(nonce)) {
            return Err(DropReason::ReplayedHandshake);
        }
        let salt = self.secret.derive(&[b"salt", &nonce]).0;
        let cookies = Cookies::new(self.secret, now, from, &nonce);
        let reply = match request {
            Request::Hello { protocol, game, .. }
                if protocol != PROTOCOL_VERSION || game != config.version =>
            {
                self.note_refusal(from, Refusal::Version { protocol, game });
                let ours = Refusal::Version { protocol: PROTOCOL_VERSION, game: config.version };
                Reply::Refused(ours)
            }
            Request::Proof { cookie, proof, token, .. } if cookies.accepts(cookie) => {
                let key = connection_key(config, &nonce, &salt);
                let refusal = if proof != proof_of(key) {
                    Some(Refusal::Password)
                } else if token.is_some() && token == self.seat_token {
                    None
                } else {
                    refuse_with
                };
                let Some(refusal) = refusal else {
                    self.remember(nonce);
                    return Ok(ListenerAction::Accept(key));
                };
                self.note_refusal(from, refusal);
                Reply::Refused(refusal)
            }
            // A proof whose cookie has expired gets a new one.
            Request::Hello { .. } | Request::Proof { .. } => {
                log::debug!("handshake: challenged {from}");
                Reply::Challenge { salt, cookie: cookies.current }
            }
        };
        let reply = wire::seal(self.kind, Key(nonce), &reply);
        debug_assert!(reply.len() <= datagram.len(), "a reply never amplifies its request");
        Ok(ListenerAction::Reply(reply))
    }

    fn note_refusal(&mut self, from: SocketAddr, refusal: Refusal) {
        log::info!("handshake: refused {from}: {refusal:?}");
        self.last_refusal = Some(refusal);
    }

    /// The secret changes before a nonce is forgotten, which makes that handshake's cookie invalid.
    fn remember(&mut self, nonce: Nonce) {
        self.accepted[self.next_slot] = Some(nonce);
        self.next_slot = (self.next_slot + 1) % REMEMBERED_NONCES;
        if self.next_slot == 0 {
            self.secret = self.secret.derive(&[b"next"]);
        }
    }
}

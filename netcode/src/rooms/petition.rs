//! A stranger's side of asking a server something: repeated, to each address, until it is answered.

use std::net::SocketAddr;
use std::time::Duration;

use arrayvec::ArrayVec;

use super::message::{Answer, Ask, Greeting, LIST_REQUEST_BYTES, REQUEST_BYTES};
use crate::wire::{self, Key, Nonce, kind::STRANGER};
use crate::{EndpointConfig, PROTOCOL_VERSION, Transport};

const RETRY: Duration = Duration::from_millis(250);
const MAX_ADDRESSES: usize = 8;

pub(crate) struct Petition {
    game_key: Key,
    pub(crate) nonce: Nonce,
    addresses: ArrayVec<SocketAddr, MAX_ADDRESSES>,
    /// The first address to answer.
    pub(super) server: Option<SocketAddr>,
    pub(super) patience: Duration,
    asked_at: Option<Duration>,
    retry_at: Duration,
}

impl Petition {
    pub(super) fn new(config: &EndpointConfig, entropy: [u8; 16], server: &[SocketAddr]) -> Self {
        Self {
            game_key: wire::public_key(config.game),
            nonce: Key(entropy).derive(&[b"petition"]).0,
            addresses: server.iter().copied().take(MAX_ADDRESSES).collect(),
            server: None,
            patience: config.timeout,
            asked_at: None,
            retry_at: Duration::ZERO,
        }
    }

    pub(super) fn read(&mut self, from: SocketAddr, datagram: &[u8]) -> Option<Answer> {
        let answer = wire::open(Key(self.nonce), datagram)?;
        (*self.server.get_or_insert(from) == from).then_some(answer)
    }

    /// Makes a new question due at once.
    pub(super) fn move_on(&mut self) {
        (self.asked_at, self.retry_at) = (None, Duration::ZERO);
    }

    /// False once it has gone unanswered for too long.
    pub(super) fn ask(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        ask: &Ask,
    ) -> bool {
        if now >= *self.asked_at.get_or_insert(now) + self.patience {
            return false;
        }
        if now >= self.retry_at {
            self.retry_at = now + RETRY;
            let size =
                if matches!(ask, Ask::List { .. }) { LIST_REQUEST_BYTES } else { REQUEST_BYTES };
            let greeting = Greeting { nonce: self.nonce, protocol: PROTOCOL_VERSION };
            let request = wire::seal(STRANGER, self.game_key, &(greeting, ask), size);
            let addresses =
                if self.server.is_some() { self.server.as_slice() } else { &self.addresses };
            addresses.iter().for_each(|&to| transport.send(now, to, &request));
        }
        true
    }
}

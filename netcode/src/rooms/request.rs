//! A client's request to a server: repeated, to each of its addresses, until it is answered.

use std::net::SocketAddr;
use std::time::Duration;

use arrayvec::ArrayVec;

use super::message::{LIST_REQUEST_BYTES, REQUEST_BYTES, Request, RequestHeader, Response};
use super::trailer::ResponseTrailer;
use crate::drop_reason::DropReason;
use crate::wire::{self, Key, Nonce, kind::REQUEST};
use crate::{EndpointConfig, PROTOCOL_VERSION, Transport};

const RETRY_INTERVAL: Duration = Duration::from_millis(250);
/// The most addresses of one server that are tried.
const MAX_CANDIDATES: usize = 8;

/// A request has gone unanswered for the whole timeout.
pub(super) struct TimedOut;

pub(crate) struct PendingRequest {
    game_key: Key,
    pub(crate) nonce: Nonce,
    candidates: ArrayVec<SocketAddr, MAX_CANDIDATES>,
    /// The first address to answer. From then on it is the only one used.
    pub(super) server: Option<SocketAddr>,
    pub(super) timeout: Duration,
    first_sent_at: Option<Duration>,
    retry_at: Duration,
}

impl PendingRequest {
    pub(super) fn new(config: &EndpointConfig, entropy: [u8; 16], server: &[SocketAddr]) -> Self {
        Self {
            game_key: wire::game_key(config.game),
            // The label is that of release 0.1.0, so that the same entropy gives the same nonce.
            nonce: Key(entropy).derive(&[b"petition"]).0,
            candidates: server.iter().copied().take(MAX_CANDIDATES).collect(),
            server: None,
            timeout: config.timeout,
            first_sent_at: None,
            retry_at: Duration::ZERO,
        }
    }

    pub(super) fn open_response<'a>(
        &mut self,
        from: SocketAddr,
        datagram: &'a [u8],
    ) -> Result<(Response, Option<ResponseTrailer<'a>>), DropReason> {
        let response = wire::open_with_trailer(Key(self.nonce), datagram)?;
        let server = *self.server.get_or_insert(from);
        if from != server {
            return Err(DropReason::OtherAddressAnswered);
        }
        Ok(response)
    }

    /// Makes the next request due at once, with a whole timeout of its own.
    pub(super) fn restart(&mut self) {
        self.first_sent_at = None;
        self.retry_at = Duration::ZERO;
    }

    /// Sends `request`, if it is time to.
    pub(super) fn send(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        request: &Request,
    ) -> Result<(), TimedOut> {
        let first_sent_at = *self.first_sent_at.get_or_insert(now);
        if now >= first_sent_at + self.timeout {
            return Err(TimedOut);
        }
        if now < self.retry_at {
            return Ok(());
        }
        self.retry_at = now + RETRY_INTERVAL;
        let min_bytes = match request {
            Request::List { .. } => LIST_REQUEST_BYTES,
            Request::Seat { .. } => REQUEST_BYTES,
        };
        let header = RequestHeader { nonce: self.nonce, protocol: PROTOCOL_VERSION };
        let datagram = wire::seal_padded(REQUEST, self.game_key, &(header, request), min_bytes);
        if let Some(server) = self.server {
            transport.send(now, server, &datagram);
        } else {
            for &candidate in &self.candidates {
                transport.send(now, candidate, &datagram);
            }
        }
        Ok(())
    }
}

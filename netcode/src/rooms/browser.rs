//! Fetches a server's list of public rooms, a page at a time.

use std::net::SocketAddr;
use std::time::Duration;

use super::message::{LISTINGS_PER_PAGE, Request, Response};
use super::request::PendingRequest;
use super::trailer::{MAX_DETAILS_BYTES, ResponseTrailer, Timestamp};
use super::{Listing, RoomCode, RoomExitReason};
use crate::drop_reason::DropReason;
use crate::transport::MAX_READS;
use crate::{EndpointConfig, MAX_DATAGRAM_BYTES, Transport};

/// Without a limit, a server could make a client hold any amount.
const MAX_LISTINGS: usize = 256;

/// Reads a server's public rooms once: the first 256, in the order of their codes.
pub struct RoomBrowser {
    pub(crate) pending: PendingRequest,
    rooms: Vec<Listing>,
    ping_ms: Option<u16>,
    outcome: Option<Result<(), RoomExitReason>>,
}

impl RoomBrowser {
    /// Asks the first address of `server` to answer. `entropy` must be random, except in tests.
    pub fn new(config: &EndpointConfig, entropy: [u8; 16], server: &[SocketAddr]) -> Self {
        let pending = PendingRequest::new(config, entropy, server);
        Self { pending, rooms: Vec::new(), ping_ms: None, outcome: None }
    }

    /// Takes in the pages that have come, and asks for the next.
    pub fn update(&mut self, now: Duration, transport: &mut (impl Transport + ?Sized)) {
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        for _ in 0..MAX_READS {
            let Some((length, from)) = transport.receive(now, &mut buffer) else { break };
            let arrived_at = now.saturating_sub(transport.last_wait());
            if let Err(reason) = self.handle(arrived_at, from, &buffer[..length]) {
                reason.log("room browser", from);
            }
        }
        let request = Request::List { after: self.last_code(), sent_at: Some(Timestamp::new(now)) };
        if self.outcome.is_none() && self.pending.send(now, transport, &request).is_err() {
            self.finish(Err(RoomExitReason::NoAnswer));
        }
    }

    fn handle(
        &mut self,
        arrived_at: Duration,
        from: SocketAddr,
        datagram: &[u8],
    ) -> Result<(), DropReason> {
        let (response, trailer) = self.pending.open_response(from, datagram)?;
        if self.outcome.is_some() {
            return Err(DropReason::Unsolicited);
        }
        match response {
            Response::Denied(denial) => self.finish(Err(RoomExitReason::Denied(denial))),
            Response::Page { after, rooms } if after == self.last_code() => {
                self.add_page(arrived_at, rooms, trailer)
            }
            _ => return Err(DropReason::Unsolicited),
        }
        Ok(())
    }

    fn add_page(
        &mut self,
        arrived_at: Duration,
        mut page: Vec<Listing>,
        trailer: Option<ResponseTrailer>,
    ) {
        let mut is_last = page.len() < LISTINGS_PER_PAGE;
        if let Some(ResponseTrailer::Page { sent_at, is_last: says_last, listings }) = trailer {
            // Otherwise a server could keep a client asking for ever.
            is_last = says_last || page.is_empty();
            self.ping_ms = self.ping_ms.into_iter().chain(sent_at.elapsed_ms(arrived_at)).min();
            for (room, added) in page.iter_mut().zip(listings) {
                room.host_ping_ms = added.host_ping_ms;
                if added.details.len() <= MAX_DETAILS_BYTES {
                    room.details = added.details.to_vec();
                }
            }
        }
        self.rooms.extend(page.into_iter().take(LISTINGS_PER_PAGE));
        self.rooms.truncate(MAX_LISTINGS);
        self.pending.restart();
        if is_last || self.rooms.len() >= MAX_LISTINGS {
            self.finish(Ok(()));
        }
    }

    fn finish(&mut self, outcome: Result<(), RoomExitReason>) {
        log::info!("room browser: asking -> done: {outcome:?}, with {} rooms", self.rooms.len());
        self.outcome = Some(outcome);
    }

    fn last_code(&self) -> Option<RoomCode> {
        self.rooms.last().map(|room| room.code)
    }

    /// The rooms so far.
    pub fn rooms(&self) -> &[Listing] {
        &self.rooms
    }

    /// The quickest round trip to the server so far. A server of release 0.1.0 cannot be timed.
    pub fn ping_ms(&self) -> Option<u16> {
        self.ping_ms
    }

    /// Whether the whole list was read, once the browser has stopped.
    pub fn outcome(&self) -> Option<Result<(), RoomExitReason>> {
        self.outcome
    }
}

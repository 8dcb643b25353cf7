//! Fetches a server's list of public rooms, a page at a time.

use std::net::SocketAddr;
use std::time::Duration;

use super::message::{LISTINGS_PER_PAGE, Request, Response};
use super::request::PendingRequest;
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
    outcome: Option<Result<(), RoomExitReason>>,
}

impl RoomBrowser {
    /// Asks the first address of `server` to answer. `entropy` must be random, except in tests.
    pub fn new(config: &EndpointConfig, entropy: [u8; 16], server: &[SocketAddr]) -> Self {
        let pending = PendingRequest::new(config, entropy, server);
        Self { pending, rooms: Vec::new(), outcome: None }
    }

    /// Takes in the pages that have come, and asks for the next.
    pub fn update(&mut self, now: Duration, transport: &mut (impl Transport + ?Sized)) {
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        for _ in 0..MAX_READS {
            let Some((length, from)) = transport.receive(now, &mut buffer) else { break };
            if let Err(reason) = self.handle(from, &buffer[..length]) {
                reason.log("room browser", from);
            }
        }
        let request = Request::List { after: self.last_code() };
        if self.outcome.is_none() && self.pending.send(now, transport, &request).is_err() {
            self.finish(Err(RoomExitReason::NoAnswer));
        }
    }

    fn handle(&mut self, from: SocketAddr, datagram: &[u8]) -> Result<(), DropReason> {
        let response = self.pending.open_response(from, datagram)?;
        if self.outcome.is_some() {
            return Err(DropReason::Unsolicited);
        }
        match response {
            Response::Denied(denial) => self.finish(Err(RoomExitReason::Denied(denial))),
            Response::Page { after, rooms } if after == self.last_code() => self.add_page(rooms),
            _ => return Err(DropReason::Unsolicited),
        }
        Ok(())
    }

    fn add_page(&mut self, page: Vec<Listing>) {
        let is_last = page.len() < LISTINGS_PER_PAGE;
        self.rooms.extend(page.into_iter().take(LISTINGS_PER_PAGE));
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

    /// Whether the whole list was read, once the browser has stopped.
    pub fn outcome(&self) -> Option<Result<(), RoomExitReason>> {
        self.outcome
    }
}

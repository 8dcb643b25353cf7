//! Fetches a server's list of public rooms, a page at a time.

use std::net::SocketAddr;
use std::time::Duration;

use super::message::{Answer, Ask, LISTINGS_PER_PAGE};
use super::petition::Petition;
use super::{Listing, RoomCode, RoomExitReason};
use crate::transport::MAX_READS;
use crate::{EndpointConfig, MAX_DATAGRAM_BYTES, Transport};

const MAX_LISTINGS: usize = 32 * LISTINGS_PER_PAGE;

/// One reading of a server's public rooms: the first 256, in the order of their codes.
pub struct RoomBrowser {
    pub(crate) petition: Petition,
    rooms: Vec<Listing>,
    outcome: Option<Result<(), RoomExitReason>>,
}

impl RoomBrowser {
    /// Asks the first address of `server` to answer. `entropy` must be random, except in tests.
    pub fn new(config: &EndpointConfig, entropy: [u8; 16], server: &[SocketAddr]) -> Self {
        Self { petition: Petition::new(config, entropy, server), rooms: Vec::new(), outcome: None }
    }

    /// Takes in what has come, and asks for what has not.
    pub fn update(&mut self, now: Duration, transport: &mut (impl Transport + ?Sized)) {
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        for _ in 0..MAX_READS {
            let Some((length, from)) = transport.receive(now, &mut buffer) else { break };
            match self.petition.read(from, &buffer[..length]).filter(|_| self.outcome.is_none()) {
                Some(Answer::Denied(denial)) => {
                    self.outcome = Some(Err(RoomExitReason::Denied(denial)))
                }
                Some(Answer::Page { after, rooms }) if after == self.last_code() => self.add(rooms),
                _ => {}
            }
        }
        let ask = Ask::List { after: self.last_code() };
        if self.outcome.is_none() && !self.petition.ask(now, transport, &ask) {
            self.outcome = Some(Err(RoomExitReason::NoAnswer));
        }
    }

    fn add(&mut self, page: Vec<Listing>) {
        let is_last = page.len() < LISTINGS_PER_PAGE;
        self.rooms.extend(page.into_iter().take(LISTINGS_PER_PAGE));
        self.outcome = (is_last || self.rooms.len() >= MAX_LISTINGS).then_some(Ok(()));
        self.petition.move_on();
    }

    fn last_code(&self) -> Option<RoomCode> {
        self.rooms.last().map(|room| room.code)
    }

    /// The rooms so far.
    pub fn rooms(&self) -> &[Listing] {
        &self.rooms
    }

    /// How it ended, once it has.
    pub fn outcome(&self) -> Option<Result<(), RoomExitReason>> {
        self.outcome
    }
}

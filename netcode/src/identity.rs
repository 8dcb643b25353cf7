//! Asks several addresses at once which of them is the host of a given game.
//!
//! A private address such as 192.168.1.20 leads to another computer on every network, and that one
//! may be hosting too. So a guest asks before it shakes hands. The host remembers nothing, and its
//! answer is shorter than the query.

use std::net::SocketAddr;
use std::time::Duration;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::drop_reason::DropReason;
use crate::wire::{self, Datagram, Key, Nonce, kind::IDENTITY};
use crate::{EndpointConfig, Transport};

const MAX_ADDRESSES: usize = 8;
const QUERY_BYTES: usize = 32;
const RETRY_INTERVAL: Duration = Duration::from_millis(100);
/// An address that is silent for this many queries is probably dead, and is asked less often.
const QUICK_TRIES: u32 = 20;
const SLOW_RETRY_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Serialize, Deserialize)]
struct Query {
    /// The key of the answer's MAC, so that only someone who saw the query can answer it.
    nonce: Nonce,
    /// Which of the guest's addresses this was sent to. A host with several may answer from another.
    index: u8,
    game_id: u16,
}

#[derive(Serialize, Deserialize)]
struct Answer {
    index: u8,
    is_that_game: bool,
}

/// The host's side.
pub(crate) struct Identity {
    game_key: Key,
    game_id: u16,
}

impl Identity {
    pub(crate) fn new(config: &EndpointConfig, game_id: u16) -> Self {
        Self { game_key: wire::game_key(config.game), game_id }
    }

    pub(crate) fn answer(&self, datagram: &[u8]) -> Result<Datagram, DropReason> {
        let query: Query = wire::open_padded(self.game_key, datagram, QUERY_BYTES)?;
        let answer = Answer { index: query.index, is_that_game: query.game_id == self.game_id };
        Ok(wire::seal(IDENTITY, Key(query.nonce), &answer))
    }
}

struct Candidate {
    address: SocketAddr,
    hosts_other_game: bool,
}

/// Finds the address at which a game's host answers first. A [`MuxTransport`](crate::MuxTransport)
/// runs it, and the host's answers for [the id that it was given](crate::MuxTransport::set_game_id).
pub struct HostFinder {
    game_key: Key,
    game_id: u16,
    pub(crate) nonce: Nonce,
    candidates: ArrayVec<Candidate, MAX_ADDRESSES>,
    found: Option<SocketAddr>,
    tries: u32,
    send_at: Duration,
}

impl HostFinder {
    /// Asks the first eight of `addresses`. `entropy` must be random, except in tests.
    pub fn new(
        config: &EndpointConfig,
        entropy: [u8; 16],
        game_id: u16,
        addresses: &[SocketAddr],
    ) -> Self {
        let candidates = addresses.iter().take(MAX_ADDRESSES);
        log::info!("host finder: asking {addresses:?}");
        Self {
            game_key: wire::game_key(config.game),
            game_id,
            nonce: Key(entropy).derive(&[b"identity"]).0,
            candidates: candidates
                .map(|&address| Candidate { address, hosts_other_game: false })
                .collect(),
            found: None,
            tries: 0,
            send_at: Duration::ZERO,
        }
    }

    /// The first address that was confirmed.
    pub fn found(&self) -> Option<SocketAddr> {
        self.found
    }

    /// Whether the host of some other game has answered at `address`.
    pub fn is_other_game(&self, address: SocketAddr) -> bool {
        self.candidates.iter().any(|each| each.address == address && each.hosts_other_game)
    }

    pub(crate) fn handle(&mut self, datagram: &[u8]) -> Result<(), DropReason> {
        let answer: Answer = wire::open(Key(self.nonce), datagram)?;
        let candidate = self.candidates.get_mut(usize::from(answer.index));
        let candidate = candidate.ok_or(DropReason::Unsolicited)?;
        if self.found.is_some() {
            return Err(DropReason::OtherAddressAnswered);
        }
        if answer.is_that_game {
            log::info!("host finder: asking -> found: {} answered", candidate.address);
            self.found = Some(candidate.address);
        } else {
            log::info!("host finder: {} hosts another game", candidate.address);
            candidate.hosts_other_game = true;
        }
        Ok(())
    }

    /// Sends the queries that are due.
    pub(crate) fn send(&mut self, now: Duration, transport: &mut (impl Transport + ?Sized)) {
        if self.found.is_some() || now < self.send_at {
            return;
        }
        self.tries = self.tries.saturating_add(1);
        self.send_at =
            now + if self.tries < QUICK_TRIES { RETRY_INTERVAL } else { SLOW_RETRY_INTERVAL };
        for (index, candidate) in (0..).zip(&self.candidates) {
            if !candidate.hosts_other_game {
                let query = Query { nonce: self.nonce, index, game_id: self.game_id };
                let datagram = wire::seal_padded(IDENTITY, self.game_key, &query, QUERY_BYTES);
                transport.send(now, candidate.address, &datagram);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn config() -> EndpointConfig {
        EndpointConfig::new("test", 1)
    }

    fn query(game_id: u16, min_bytes: usize) -> Datagram {
        let query = Query { nonce: [3; 16], index: u8::MAX, game_id };
        wire::seal_padded(IDENTITY, wire::game_key("test"), &query, min_bytes)
    }

    #[test]
    fn only_a_padded_query_is_answered_and_the_answer_is_shorter() {
        let host = Identity::new(&config(), 7);
        let answer = host.answer(&query(7, QUERY_BYTES)).unwrap();
        assert!(answer.len() < QUERY_BYTES);
        assert_eq!(host.answer(&query(7, 0)), Err(DropReason::Unpadded));
        assert_eq!(host.answer(&answer), Err(DropReason::BadMac));
    }

    #[test]
    fn an_answer_from_someone_who_has_not_seen_the_query_is_dropped() {
        let address = "192.0.2.1:7474".parse().unwrap();
        let mut finder = HostFinder::new(&config(), [1; 16], 7, &[address]);
        let yes =
            |nonce| wire::seal(IDENTITY, Key(nonce), &Answer { index: 0, is_that_game: true });
        assert_eq!(finder.handle(&yes([0; 16])), Err(DropReason::BadMac));
        assert_eq!(finder.handle(&yes(finder.nonce)), Ok(()));
        assert_eq!(finder.found(), Some(address));
    }
}

//! Quick match: whoever asks is sent to the room of the one who waits, or else waits in a new room.
//!
//! So at most one player waits in each pool, and nobody can be overtaken. A waiting room is offered
//! only once. If the two then fail to connect, each asks again, which means that a player who has
//! died, or who never answers, holds up one newcomer for a few seconds and no more.

use std::time::Duration;

use super::{Server, UnseatReason};
use crate::RejoinToken;
use crate::rooms::{HOST, Referee, RoomCode};

/// A waiting host sends a heartbeat each second, and four a second once one is lost. After this
/// much silence it has probably gone.
const MAX_SILENCE: Duration = Duration::from_millis(2500);

/// Players who can play each other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Pool {
    pub(super) version: u32,
    /// [`RoomOptions::quick_match`](crate::RoomOptions::quick_match).
    pub(super) key: u64,
}

impl<R: Referee> Server<R> {
    /// Takes the room that waits in `pool` off the queue, and gives it if a newcomer should go there.
    pub(super) fn take_waiting_room(
        &mut self,
        now: Duration,
        pool: Pool,
        token: Option<RejoinToken>,
    ) -> Option<RoomCode> {
        let code = self.waiting.remove(&pool)?;
        let room = &self.rooms[&code];
        let host = room.member(HOST).expect("a room leaves the queue with its host");
        if token.is_some() && token == room.host_token {
            // The newcomer left this room behind in a crash.
            self.unseat(now, code, HOST, UnseatReason::Replaced);
            return None;
        }
        // A room can also be entered by its code, so it may have filled up meanwhile.
        let is_free = !room.listing.is_taken && room.seat_for_newcomer().is_some();
        (is_free && host.silence(now) < MAX_SILENCE).then_some(code)
    }

    pub(super) fn is_queued(&self, code: RoomCode) -> bool {
        let pool = self.rooms.get(&code).and_then(|room| room.pool);
        pool.is_some_and(|pool| self.waiting.get(&pool) == Some(&code))
    }
}

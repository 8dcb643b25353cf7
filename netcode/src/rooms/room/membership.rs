//! A member's visits to the server, which keep its seat and carry all that the two have to say.

use std::time::Duration;

use super::RoomExitReason;
use crate::FeedWriter;
use crate::feed::{CHUNK_BYTES, Chunk, Cursor};
use crate::rooms::message::{News, Ticket, VISIT_BYTES, Visit, member_keys};
use crate::rooms::routes::Prober;
use crate::rooms::{HOST, Ruling, SEATS, Seat};
use crate::wire::{self, Cookie, Key, kind::MEMBER};

/// The time between visits: while an answer is waited for, during a refereed match or after a visit
/// was lost, and with nothing to say.
const HURRIED: Duration = Duration::from_millis(100);
const BUSY: Duration = Duration::from_millis(250);
const IDLE: Duration = Duration::from_secs(1);
/// A seat outlasts the connection's own timeout by this much, so a match that resumes still has it.
const BEYOND_TIMEOUT: Duration = Duration::from_secs(2);
const GOODBYE_PATIENCE: Duration = Duration::from_secs(1);

/// What goes on with one opponent.
pub(super) struct Pairing {
    pub(super) seat: Seat,
    /// Once the server has introduced the two.
    pub(super) prober: Option<Prober>,
    pub(super) ruling: Option<(u32, Ruling)>,
    testimony: Cursor,
    /// How many matches the tape had before this opponent's.
    earlier_matches: u32,
    rulings_heard: u32,
}

pub(super) struct Membership {
    pub(super) ticket: Ticket,
    pub(super) has_referee: bool,
    pub(super) pairing: Option<Pairing>,
    pub(super) is_leaving: bool,
    /// For visits, and for news.
    pub(super) keys: [Key; 2],
    cookie: Option<Cookie>,
    spectators: u16,
    next_sequence: u32,
    /// News of an earlier visit than this is stale.
    oldest_wanted: u32,
    visited_at: Option<Duration>,
    unanswered_since: Option<Duration>,
    leave_by: Option<Duration>,
}

impl Membership {
    pub(super) fn new(now: Duration, ticket: Ticket, key: [u8; 16], has_referee: bool) -> Self {
        Self {
            ticket,
            has_referee,
            pairing: None,
            is_leaving: false,
            keys: member_keys(key),
            cookie: None,
            spectators: 0,
            next_sequence: 1,
            oldest_wanted: 1,
            visited_at: Some(now),
            unanswered_since: None,
            leave_by: None,
        }
    }

    pub(super) fn set_opponent(&mut self, seat: Option<Seat>, tape: &FeedWriter) {
        self.pairing = seat.map(|seat| Pairing {
            seat,
            prober: None,
            ruling: None,
            testimony: Cursor::at_end(tape),
            earlier_matches: tape.matches_ended,
            rulings_heard: 0,
        });
        (self.oldest_wanted, self.visited_at) = (self.next_sequence, None);
    }

    pub(super) fn set_spectators(&mut self, seats: impl Iterator<Item = Seat>) {
        const { assert!(SEATS <= u16::BITS as usize) };
        let spectators = seats.fold(0, |bits, seat| bits | 1 << seat);
        if std::mem::replace(&mut self.spectators, spectators) != spectators {
            self.visited_at = None;
        }
    }

    pub(super) fn leave(&mut self) {
        if !std::mem::replace(&mut self.is_leaving, true) {
            self.visited_at = None;
        }
    }

    pub(super) fn silence(&self, now: Duration) -> Duration {
        self.unanswered_since.map_or(Duration::ZERO, |since| now.saturating_sub(since))
    }

    pub(super) fn awaits_ruling(&self, tape: &FeedWriter) -> bool {
        let is_owed = |it: &Pairing| it.rulings_heard < tape.matches_ended - it.earlier_matches;
        self.has_referee && self.pairing.as_ref().is_some_and(is_owed)
    }

    /// Takes in the server's news, and says if it is that the seat is gone.
    pub(super) fn handle(&mut self, now: Duration, datagram: &[u8]) -> Option<RoomExitReason> {
        let (sequence, news): (u32, News) = wire::open(self.keys[1], datagram)?;
        if !(self.oldest_wanted..self.next_sequence).contains(&sequence) {
            return None;
        }
        (self.oldest_wanted, self.unanswered_since) = (sequence + 1, None);
        let gone = if self.is_leaving { RoomExitReason::Left } else { RoomExitReason::Closed };
        match news {
            News::Gone => return Some(gone),
            News::Challenge(cookie) => {
                if self.cookie.replace(cookie) != Some(cookie) {
                    self.visited_at = None;
                }
            }
            News::Here { host_has_left, introduction, testimony_received, ruling } => {
                self.cookie = None;
                let is_last_word = host_has_left && ruling.is_none();
                if let Some(pairing) = &mut self.pairing {
                    let is_host = self.ticket.seat == HOST;
                    if pairing.prober.is_none() {
                        pairing.prober = introduction.map(|it| Prober::new(now, is_host, it));
                    }
                    pairing.testimony.acknowledge(testimony_received);
                    let is_new = |(index, _): &(u32, Ruling)| *index >= pairing.rulings_heard;
                    if let Some(ruling) = ruling.filter(is_new).filter(|_| pairing.ruling.is_none())
                    {
                        pairing.rulings_heard = ruling.0.saturating_add(1);
                        pairing.ruling = Some(ruling);
                    }
                }
                return is_last_word.then_some(gone);
            }
        }
        None
    }

    /// Sends a visit if one is due, or says why there is no more point in them.
    pub(super) fn visit(
        &mut self,
        now: Duration,
        timeout: Duration,
        tape: Option<&FeedWriter>,
        send: impl FnOnce(&[u8]),
    ) -> Option<RoomExitReason> {
        if self.is_leaving && now >= *self.leave_by.get_or_insert(now + GOODBYE_PATIENCE) {
            return Some(RoomExitReason::Left);
        }
        if self.silence(now) >= timeout + BEYOND_TIMEOUT {
            return Some(RoomExitReason::Lost);
        }
        let tape = tape.filter(|_| self.has_referee);
        if self.visited_at.is_some_and(|visited_at| now < visited_at + self.pause(tape)) {
            return None;
        }
        let mut buffer = [0; CHUNK_BYTES];
        let testimony = match (&mut self.pairing, tape) {
            (Some(pairing), Some(tape)) => pairing.testimony.chunk(now, tape, &mut buffer),
            _ => Chunk::default(),
        };
        let opponent = self.pairing.as_ref().map(|pairing| pairing.seat);
        let visit = Visit {
            ticket: self.ticket,
            sequence: self.next_sequence,
            cookie: self.cookie,
            is_leaving: self.is_leaving,
            accepted: self.spectators | opponent.map_or(0, |seat| 1 << seat),
            opponent,
            wants_introduction: self.wants_introduction(),
            rulings_heard: self.pairing.as_ref().map_or(0, |pairing| pairing.rulings_heard),
            testimony,
        };
        send(&wire::seal(MEMBER, self.keys[0], &visit, VISIT_BYTES));
        (self.next_sequence, self.visited_at) = (self.next_sequence + 1, Some(now));
        self.unanswered_since.get_or_insert(now);
        None
    }

    fn wants_introduction(&self) -> bool {
        self.pairing.as_ref().is_some_and(|pairing| pairing.prober.is_none())
    }

    fn pause(&self, tape: Option<&FeedWriter>) -> Duration {
        let backlog = self.pairing.as_ref().zip(tape).map(|(it, tape)| it.testimony.backlog(tape));
        if self.is_leaving
            || self.wants_introduction()
            || tape.is_some_and(|it| self.awaits_ruling(it))
        {
            HURRIED
        } else if backlog > Some(0) || self.unanswered_since.is_some() {
            BUSY
        } else {
            IDLE
        }
    }
}

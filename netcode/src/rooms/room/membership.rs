//! A member's heartbeats, which keep its seat and carry all that it and the server have to say.

use std::time::Duration;

use super::RoomExitReason;
use crate::FeedWriter;
use crate::drop_reason::DropReason;
use crate::feed::{CHUNK_BYTES, Chunk, Cursor};
use crate::rooms::message::{
    HEARTBEAT_BYTES, Heartbeat, HeartbeatReply, MemberKeys, NumberedRuling, SeatSet, Ticket,
};
use crate::rooms::referee_data::{DataRequest, DataUpload};
use crate::rooms::routes::Prober;
use crate::rooms::trailer::{HeartbeatTrailer, ListingTrailer, ReplyTrailer, Timestamp};
use crate::rooms::{HOST, Seat};
use crate::wire::{self, Cookie, kind::HEARTBEAT};

/// The time between heartbeats while the player is waiting for something from the server.
const URGENT_INTERVAL: Duration = Duration::from_millis(100);
/// The time between them during a refereed match, or after one has gone unanswered.
const BUSY_INTERVAL: Duration = Duration::from_millis(250);
/// The time between them when there is nothing to say.
const IDLE_INTERVAL: Duration = Duration::from_secs(1);
/// A seat outlasts the connection's own timeout by this much, so a match that resumes still has it.
const TIMEOUT_MARGIN: Duration = Duration::from_secs(2);
/// How long a goodbye is repeated to a server that does not answer it.
const GOODBYE_TIMEOUT: Duration = Duration::from_secs(1);
/// The round trip to the server is the least of this many, so that one held-up reply does not show.
const PING_SAMPLES: usize = 4;

/// All that is kept about the present opponent.
pub(super) struct Opponent {
    pub(super) seat: Seat,
    /// It is there once the server has introduced the two players.
    pub(super) prober: Option<Prober>,
    /// A ruling that the game has not taken yet.
    pub(super) ruling: Option<NumberedRuling>,
    rulings_received: u32,
    referee_cursor: Cursor,
    /// How many matches the feed had before this opponent's.
    earlier_matches: u32,
}

impl Opponent {
    fn accept_ruling(&mut self, ruling: NumberedRuling) {
        // While the last one has not been taken, this goes unacknowledged and will come again.
        if ruling.index >= self.rulings_received && self.ruling.is_none() {
            log::info!(
                "referee: match {}: {}",
                u64::from(ruling.index) + 1,
                ruling.ruling.summary()
            );
            self.rulings_received = ruling.index.saturating_add(1);
            self.ruling = Some(ruling);
        }
    }
}

pub(super) struct Membership {
    pub(super) ticket: Ticket,
    pub(super) keys: MemberKeys,
    pub(super) has_referee: bool,
    pub(super) opponent: Option<Opponent>,
    pub(super) is_leaving: bool,
    pub(super) is_in_use: bool,
    /// It may be one who has no seat.
    pub(super) has_opponent: bool,
    /// Whether a reply has ever said that this side is seated.
    pub(super) was_answered: bool,
    /// From the newest such reply. A server of release 0.1.0 sends none.
    pub(super) trailer: Option<ReplyTrailer>,
    /// From the newest reply too, and this host's answer to it.
    data_request: Option<DataRequest>,
    upload: Option<DataUpload>,
    spectators: SeatSet,
    pair: Option<[Seat; 2]>,
    details: Vec<u8>,
    /// The newest round trips to the server, in milliseconds.
    pings: [Option<u16>; PING_SAMPLES],
    /// The sequence number of the first heartbeat that names the present pair.
    pair_named_in: u32,
    /// From the server's challenge, after this side's address has changed.
    cookie: Option<Cookie>,
    next_sequence: u32,
    /// A reply to an earlier heartbeat than this one is stale.
    oldest_wanted: u32,
    /// When the last heartbeat was sent. `None` makes the next one due at once.
    sent_at: Option<Duration>,
    unanswered_since: Option<Duration>,
    leave_by: Option<Duration>,
}

impl Membership {
    pub(super) fn new(ticket: Ticket, key: [u8; 16], has_referee: bool) -> Self {
        Self {
            ticket,
            keys: MemberKeys::new(key),
            has_referee,
            opponent: None,
            is_leaving: false,
            is_in_use: false,
            has_opponent: false,
            was_answered: false,
            trailer: None,
            data_request: None,
            upload: None,
            spectators: SeatSet::default(),
            pair: None,
            details: Vec::new(),
            pings: [None; PING_SAMPLES],
            pair_named_in: 0,
            cookie: None,
            // The server counts a new member as having sent number 0.
            next_sequence: 1,
            oldest_wanted: 1,
            sent_at: None,
            unanswered_since: None,
            leave_by: None,
        }
    }

    pub(super) fn set_opponent(&mut self, seat: Option<Seat>, feed: &FeedWriter) {
        let old = self.opponent.as_ref().map(|opponent| opponent.seat);
        if old.is_some() || seat.is_some() {
            log::info!("room: opponent's seat {old:?} -> {seat:?}: the connection changed");
        }
        self.opponent = seat.map(|seat| Opponent {
            seat,
            prober: None,
            ruling: None,
            rulings_received: 0,
            referee_cursor: Cursor::at_end(feed),
            earlier_matches: feed.matches_ended,
        });
        // Replies that are still on their way are about the last opponent.
        self.oldest_wanted = self.next_sequence;
        self.sent_at = None;
    }

    pub(super) fn set_spectators(&mut self, seats: impl Iterator<Item = Seat>) {
        let spectators = seats.fold(SeatSet::default(), SeatSet::with);
        if spectators != self.spectators {
            self.spectators = spectators;
            self.sent_at = None;
        }
    }

    pub(super) fn set_pair(&mut self, pair: Option<[Seat; 2]>) {
        if pair != self.pair {
            self.pair = pair;
            self.pair_named_in = self.next_sequence;
            self.sent_at = None;
        }
    }

    /// A change waits for the next heartbeat. The first go at once, as the room is already listed.
    pub(super) fn set_details(&mut self, details: &[u8]) {
        if self.details.is_empty() && !details.is_empty() {
            self.sent_at = None;
        }
        self.details.clear();
        self.details.extend_from_slice(details);
    }

    /// The referee's request for data, until the game has answered it.
    pub(super) fn unanswered_request(&self) -> Option<DataRequest> {
        self.data_request.filter(|_| self.upload.is_none())
    }

    pub(super) fn answer_request(&mut self, data: &[u8]) {
        if let Some(request) = self.unanswered_request() {
            self.upload = Some(DataUpload::new(request.number, data));
            self.sent_at = None;
        }
    }

    fn follow_request(&mut self, request: Option<DataRequest>) {
        self.data_request = request;
        match (&mut self.upload, request) {
            (Some(upload), Some(request)) if upload.number == request.number => {
                upload.acknowledge(request);
            }
            _ => self.upload = None,
        }
    }

    pub(super) fn send_now(&mut self) {
        self.sent_at = None;
    }

    pub(super) fn leave(&mut self) {
        if !self.is_leaving {
            self.is_leaving = true;
            self.sent_at = None;
        }
    }

    /// How long heartbeats have gone unanswered.
    pub(super) fn silence(&self, now: Duration) -> Duration {
        self.unanswered_since.map_or(Duration::ZERO, |since| now.saturating_sub(since))
    }

    pub(super) fn awaits_ruling(&self, feed: &FeedWriter) -> bool {
        let Some(opponent) = &self.opponent else { return false };
        self.has_referee
            && opponent.rulings_received < feed.matches_ended - opponent.earlier_matches
    }

    /// Takes in the reply to a heartbeat, which has `waited` to be read. If it ends the membership,
    /// says why.
    pub(super) fn handle_reply(
        &mut self,
        now: Duration,
        waited: Duration,
        datagram: &[u8],
    ) -> Result<Option<RoomExitReason>, DropReason> {
        let ((sequence, reply), trailer, data_request): ((u32, _), Option<ReplyTrailer>, _) =
            wire::open_with_trailers(self.keys.reply, datagram)?;
        if sequence < self.oldest_wanted {
            return Err(DropReason::Stale);
        }
        if sequence >= self.next_sequence {
            return Err(DropReason::Unsolicited);
        }
        self.oldest_wanted = sequence + 1;
        self.unanswered_since = None;
        let is_over = match reply {
            HeartbeatReply::NotSeated => true,
            HeartbeatReply::Challenge(cookie) => {
                if self.cookie != Some(cookie) {
                    self.cookie = Some(cookie);
                    self.sent_at = None;
                }
                false
            }
            HeartbeatReply::Seated { host_has_left, introduction, feed_received, ruling } => {
                self.cookie = None;
                self.was_answered = true;
                self.trailer = trailer;
                self.follow_request(data_request);
                self.pings.rotate_right(1);
                self.pings[0] = trailer
                    .and_then(|trailer| trailer.sent_at.elapsed_ms(now.saturating_sub(waited)));
                // Once the host has left, a member stays only to collect its last rulings.
                let is_over = host_has_left && ruling.is_none();
                if let Some(opponent) = &mut self.opponent {
                    if let (None, Some(introduction)) = (&opponent.prober, introduction) {
                        let is_host = self.ticket.seat == HOST;
                        opponent.prober = Some(Prober::introduced(now, is_host, introduction));
                    }
                    opponent.referee_cursor.acknowledge(feed_received);
                    if let Some(ruling) = ruling {
                        opponent.accept_ruling(ruling);
                    }
                }
                is_over
            }
        };
        let reason = if self.is_leaving { RoomExitReason::Left } else { RoomExitReason::Closed };
        Ok(is_over.then_some(reason))
    }

    /// Why the membership is over, if the server has left it unanswered for too long.
    pub(super) fn check_timeouts(
        &mut self,
        now: Duration,
        timeout: Duration,
    ) -> Option<RoomExitReason> {
        if self.is_leaving {
            let leave_by = *self.leave_by.get_or_insert(now + GOODBYE_TIMEOUT);
            if now >= leave_by {
                return Some(RoomExitReason::Left);
            }
        }
        (self.silence(now) >= timeout + TIMEOUT_MARGIN).then_some(RoomExitReason::Lost)
    }

    /// Sends a heartbeat, if one is due.
    pub(super) fn send_heartbeat(
        &mut self,
        now: Duration,
        feed: Option<&FeedWriter>,
        send: impl FnOnce(&[u8]),
    ) {
        let feed = if self.has_referee { feed } else { None };
        if self.sent_at.is_some_and(|sent_at| now < sent_at + self.interval(feed)) {
            return;
        }
        let mut heartbeat = Heartbeat {
            ticket: self.ticket,
            sequence: self.next_sequence,
            cookie: self.cookie,
            is_leaving: self.is_leaving,
            accepted: self.spectators,
            opponent: None,
            wants_introduction: self.wants_introduction(),
            rulings_received: 0,
            referee_feed: Chunk::default(),
        };
        let mut buffer = [0; CHUNK_BYTES];
        let mut referee_data = None;
        if let Some(opponent) = &mut self.opponent {
            heartbeat.accepted = self.spectators.with(opponent.seat);
            heartbeat.opponent = Some(opponent.seat);
            heartbeat.rulings_received = opponent.rulings_received;
            if let Some(upload) = &mut self.upload {
                referee_data = Some(upload.next_chunk(now, &mut buffer));
            } else if let Some(feed) = feed {
                heartbeat.referee_feed = opponent.referee_cursor.next_chunk(now, feed, &mut buffer);
            }
        }
        let message = (heartbeat, Some(self.heartbeat_trailer(now)));
        let key = self.keys.heartbeat;
        send(&match referee_data {
            None => wire::seal_padded(HEARTBEAT, key, &message, HEARTBEAT_BYTES),
            data => wire::seal_padded(HEARTBEAT, key, &(message, data), HEARTBEAT_BYTES),
        });
        self.next_sequence += 1;
        self.sent_at = Some(now);
        self.unanswered_since.get_or_insert(now);
    }

    fn heartbeat_trailer(&self, now: Duration) -> HeartbeatTrailer<'_> {
        let host_ping_ms = self.pings.into_iter().flatten().min();
        HeartbeatTrailer {
            sent_at: Timestamp::new(now),
            is_in_use: self.is_in_use,
            has_opponent: self.has_opponent,
            pair: self.pair,
            listing: ListingTrailer { host_ping_ms, details: &self.details },
        }
    }

    fn wants_introduction(&self) -> bool {
        self.opponent.as_ref().is_some_and(|opponent| opponent.prober.is_none())
    }

    fn interval(&self, feed: Option<&FeedWriter>) -> Duration {
        let awaits_ruling = feed.is_some_and(|feed| self.awaits_ruling(feed));
        let has_backlog = match (&self.opponent, feed) {
            (Some(opponent), Some(feed)) => opponent.referee_cursor.backlog(feed) > 0,
            _ => false,
        };
        let is_pair_unconfirmed = self.oldest_wanted <= self.pair_named_in;
        let is_waiting = self.wants_introduction() || awaits_ruling || is_pair_unconfirmed;
        if self.is_leaving || is_waiting || self.upload.is_some() {
            URGENT_INTERVAL
        } else if has_backlog || self.unanswered_since.is_some() {
            BUSY_INTERVAL
        } else {
            IDLE_INTERVAL
        }
    }
}

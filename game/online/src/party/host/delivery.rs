//! What each member has yet to be sent.
//!
//! News and chat are queued as they happen. All else is sent by comparing what a member has with how
//! things stand, and only while its link keeps up. So a slow member costs the host no more memory,
//! and gets the newest state in place of every one that it missed.

use std::collections::VecDeque;
use std::time::Duration;

use hindsight_netcode::FeedWriter;
use hindsight_netcode::party::FeedPosition;

use super::PartyHost;
use super::pairing::Pairing;
use super::records::Records;
use crate::party::messages::{MAX_FEED_BYTES, ToMember, encode};
use crate::party::news::{Event, GoodbyeCause};
use crate::party::{MemberId, PartyState};
use crate::peer::Permit;
use crate::sharing::Recipient;

/// Three frames of the feed go in each message, and a state that keeps changing is not sent oftener.
const DELIVERY_INTERVAL: Duration = Duration::from_millis(50);
/// A link with this many bytes unacknowledged is given nothing that can wait.
const BUSY_BACKLOG: usize = 8 * 1024;
/// A member who is catching up gets one piece of the feed at a time, or this many results. That is
/// 17 kB a second at most, which leaves the host's upload to the match.
const RESULTS_AT_ONCE: usize = 4;

pub(super) struct Delivery {
    pub(super) outbox: VecDeque<ToMember>,
    feed: FeedPosition,
    next_result: u32,
    state: Option<PartyState>,
    pairing: Option<u32>,
    permit: Option<Permit>,
}

/// The host no longer has the part of the feed that a member needs.
struct FellBehind;

impl Delivery {
    pub(super) fn new(welcome: ToMember, feed: &FeedWriter, first_match: u32) -> Self {
        Self {
            outbox: VecDeque::from([welcome]),
            feed: FeedPosition::new(feed),
            next_result: first_match,
            state: None,
            pairing: None,
            permit: None,
        }
    }

    /// A result follows its match's last frame.
    fn queue_matches(&mut self, feed: &FeedWriter, records: &Records) -> Result<(), FellBehind> {
        if self.feed.backlog(feed) > 0 {
            let bytes = self.feed.read(feed, MAX_FEED_BYTES).ok_or(FellBehind)?;
            let backlog = self.feed.backlog(feed) as u32;
            self.outbox.push_back(ToMember::Feed { bytes, backlog });
        }
        if self.feed.backlog(feed) == 0 {
            for record in records.from(self.next_result).take(RESULTS_AT_ONCE) {
                self.next_result = record.number + 1;
                self.outbox.push_back(ToMember::Result(record.clone()));
            }
        }
        Ok(())
    }

    fn queue_state(&mut self, state: &PartyState) {
        if self.state.as_ref() != Some(state) {
            self.state = Some(state.clone());
            self.outbox.push_back(ToMember::State(state.clone()));
        }
    }

    fn queue_turn(&mut self, member: MemberId, pairing: Option<&Pairing>, has_results: bool) {
        let turn = pairing.and_then(|pairing| Some((pairing, pairing.side_of(member)?)));
        if self.pairing.is_some() && self.pairing != turn.map(|(pairing, _)| pairing.id) {
            self.pairing = None;
            self.permit = None;
            self.outbox.push_back(ToMember::Unpair);
        }
        // A player who has crashed and come back is not let into what is left of their turn.
        let Some((pairing, side)) = turn.filter(|(pairing, _)| pairing.is_intact()) else { return };
        if self.pairing.is_none() {
            self.pairing = Some(pairing.id);
            self.outbox.push_back(ToMember::Pair(pairing.introductions[side].clone()));
        }
        // One who has asked for only so many matches must know that they are played.
        if let Some(permit) = pairing.permit().filter(|_| has_results)
            && self.permit.replace(permit) != Some(permit)
        {
            self.outbox.push_back(ToMember::Permit(permit));
        }
    }

    /// Never tells this member that its turn is over.
    pub(super) fn leave_turn_running(&mut self) {
        self.pairing = None;
    }

    pub(super) fn is_up_to_date(&self, feed: &FeedWriter, records: &Records) -> bool {
        self.feed.backlog(feed) == 0 && self.next_result >= records.next_number()
    }
}

impl PartyHost {
    /// Gives each link its member's messages. The host's own player takes its own from the outbox.
    pub(super) fn deliver(&mut self) {
        if self.now >= self.delivered_at + DELIVERY_INTERVAL {
            self.delivered_at = self.now;
            self.queue_changes();
        }
        for entry in &mut self.roster.entries {
            let Some(link) = entry.link else { continue };
            for message in entry.delivery.outbox.drain(..) {
                self.links.send_message(link, &encode(&message));
            }
        }
    }

    pub(super) fn queue_changes(&mut self) {
        let state = self.state();
        let mut fell_behind = Vec::new();
        for entry in &mut self.roster.entries {
            // A fighter that is on its way has a bound of its own, and must not hold up the rest.
            let pieces = self.sharing.uploads.bytes_in_flight(Recipient::Member(entry.member.id));
            if entry.link.is_some_and(|link| self.links.backlog(link) >= BUSY_BACKLOG + pieces) {
                continue;
            }
            let delivery = &mut entry.delivery;
            if delivery.queue_matches(&self.feed, &self.records).is_err() {
                fell_behind.push(entry.member.id);
            }
            delivery.queue_state(&state);
            let has_results = delivery.next_result >= self.records.next_number();
            delivery.queue_turn(entry.member.id, self.pairing.as_ref(), has_results);
        }
        for member in fell_behind {
            self.dismiss(member, Event::WasLost, GoodbyeCause::Misbehaved);
        }
    }
}

//! Gives each pair their turn: starts it, follows its matches, and ends it when it is won or held up.

use std::time::Duration;

use hindsight_netcode::party::derive_secret;
use hindsight_netcode::{RoomStatus, Ruling};
use hindsight_sim::{FRAMES_PER_SECOND, Outcome, Side};

use super::PartyHost;
use super::pairing::{Pairing, Phase};
use super::referee::{Finding, PairReferee};
use crate::Socket;
use crate::feed_header::FeedHeader;
use crate::online_match::side_of;
use crate::party::MemberId;
use crate::party::addresses::{Location, OwnAddresses};
use crate::party::messages::{Introduction, MatchRecord};
use crate::party::news::Event;
use crate::referee::GameReferee;

/// How long a pair have to ready up for each match, while someone else waits.
const TIME_TO_READY: Duration = Duration::from_secs(45);
/// Two who both say that they are ready get this much longer for their match to begin.
const TIME_TO_BEGIN: Duration = Duration::from_secs(5);
/// While someone else waits, a player who is silent or a match that stands still gets only this long.
const STALL_TIMEOUT: Duration = Duration::from_secs(10);
/// A match counts as moving only with this much more play, or a frame now and then would keep it
/// going for hours.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(2);
const CHECKPOINT_FRAMES: u32 = CHECKPOINT_INTERVAL.as_secs() as u32 * FRAMES_PER_SECOND;
/// The referee may find a desync first. The pair stay connected for this long, to find it too and log it.
const TIME_TO_LOG: Duration = Duration::from_secs(2);

impl PartyHost {
    pub(super) fn update_turns(&mut self, socket: &Socket) {
        if let Some(mut pairing) = self.pairing.take() {
            let goes_on = self.update_pairing(&mut pairing);
            self.pairing = goes_on.then_some(pairing);
        }
        if self.pairing.is_none()
            && let Some(players) = self.next_pair()
        {
            self.queue.take(players);
            self.pairing = Some(self.pair(players, socket));
        }
    }

    /// The pairing that a member's message is about, if it is the present one and they are in it.
    pub(super) fn pairing_of(&mut self, member: MemberId, id: u32) -> Option<(&mut Pairing, Side)> {
        let pairing = self.pairing.as_mut().filter(|pairing| pairing.id == id)?;
        let side = pairing.side_of(member)?;
        Some((pairing, side))
    }

    /// Ends the turn of a member who has gone or crashed, if it is their turn.
    pub(super) fn drop_from_turn(&mut self, member: MemberId) {
        if let Some(pairing) = &mut self.pairing
            && let Some(side) = pairing.side_of(member)
        {
            pairing.is_at_fault[side] = true;
            pairing.interrupt(self.now);
        }
    }

    fn next_pair(&mut self) -> Option<[MemberId; 2]> {
        if !self.wants_more_matches() {
            return None;
        }
        self.queue.next_pair(self.rules.rotation, |member| self.roster.can_play(member))
    }

    fn wants_more_matches(&self) -> bool {
        self.closing.is_none() && self.match_limit.is_none_or(|limit| self.records.decided < limit)
    }

    pub(super) fn is_anyone_waiting(&self) -> bool {
        self.queue.waiting().iter().any(|&member| self.roster.can_play(member))
    }

    fn pair(&mut self, players: [MemberId; 2], socket: &Socket) -> Pairing {
        let host_addresses = OwnAddresses::of(socket);
        self.pairings += 1;
        let entries = players.map(|id| self.roster.get(id).expect("only members can play"));
        let links = players.map(|id| self.address_of(id));
        let locations = Side::BOTH.map(|side| {
            let own = if links[side].is_some() { entries[side].addresses } else { host_addresses };
            Location::new(links[side], own, host_addresses)
        });
        let has_server = socket.transport.room.as_ref().is_some_and(|room| {
            matches!(room.status(), RoomStatus::Seated(_)) && !room.is_silent(self.now)
        });
        let are_both_seated = has_server && entries.iter().all(|entry| entry.seat.is_some());
        let names = entries.map(|entry| entry.member.name.clone());
        log::info!("party: pairing {}: {} against {}", self.pairings, names[0], names[1]);
        let introductions = Side::BOTH.map(|side| Introduction {
            pairing: self.pairings,
            side,
            opponent: players[side.other()],
            names: names.clone(),
            key: derive_secret(self.secret, "pair", self.pairings),
            candidates: locations[side.other()].candidates_for(&locations[side]),
            seat: entries[side.other()].seat.filter(|_| are_both_seated),
        });
        let referee = PairReferee::new(GameReferee::of(self.sharing.catalog()), self.timeout);
        Pairing::new(players, introductions, referee)
    }

    /// False once the pair have had their turn.
    fn update_pairing(&mut self, pairing: &mut Pairing) -> bool {
        pairing.allow_options(self.options);
        if !matches!(pairing.phase, Phase::Over { .. }) && !self.awaits_fighter(pairing) {
            if let Some(side) = self.owner_of_failed_fighter(pairing) {
                pairing.is_at_fault[side] = true;
                self.roster.announce(pairing.players[side], Event::FighterDidNotArrive);
                self.abort_set(pairing);
            } else {
                let findings = pairing.referee.advance(self.now, self.sharing.catalog());
                self.follow_match(pairing, findings);
            }
        }
        let is_held_up = match pairing.phase {
            Phase::Over { until } => return self.offer_another_set(pairing) || self.now < until,
            Phase::Choosing { .. } => self.is_choice_held_up(pairing),
            // A feed that is late proves nothing about whose doing that is, so nobody is blamed.
            Phase::Playing { checkpoint_at, .. } => {
                self.now >= checkpoint_at + CHECKPOINT_INTERVAL + self.stall_timeout()
            }
        };
        if is_held_up || pairing.abort_at.is_some_and(|abort_at| self.now >= abort_at) {
            self.abort_set(pairing);
        }
        true
    }

    /// Rules on a match under way as it stands, and ends the set.
    fn abort_set(&mut self, pairing: &mut Pairing) {
        pairing.interrupt(self.now);
        let findings = pairing.referee.abort();
        self.follow_match(pairing, findings);
        if !matches!(pairing.phase, Phase::Over { .. }) {
            self.abandon_set(pairing);
        }
    }

    /// With nobody else to play, the same two go on at once.
    fn offer_another_set(&mut self, pairing: &mut Pairing) -> bool {
        let is_same_pair =
            |next: &[MemberId; 2]| next.iter().all(|id| pairing.players.contains(id));
        let next = self.next_pair().filter(is_same_pair).filter(|_| pairing.is_intact());
        let Some(players) = next else { return false };
        self.queue.take(players);
        pairing.start_another_set();
        true
    }

    fn stall_timeout(&self) -> Duration {
        if self.is_anyone_waiting() { STALL_TIMEOUT.min(self.timeout) } else { self.timeout }
    }

    fn is_choice_held_up(&mut self, pairing: &mut Pairing) -> bool {
        let is_out = |id| {
            self.roster.get(id).is_some_and(|entry| entry.member.is_sitting_out)
                || self.silence_of(id) >= self.stall_timeout()
        };
        if pairing.players.into_iter().any(is_out) || !self.wants_more_matches() {
            return true;
        }
        let Phase::Choosing { ready_by } = &mut pairing.phase else { return false };
        *ready_by = self.is_anyone_waiting().then(|| ready_by.unwrap_or(self.now + TIME_TO_READY));
        let Some(ready_by) = ready_by.filter(|&ready_by| self.now >= ready_by) else {
            return false;
        };
        // One who has not met their opponent has had no chance to be ready.
        let is_idle = pairing.statuses.map(|status| status.route.is_some() && !status.is_ready);
        for side in Side::BOTH.into_iter().filter(|&side| is_idle[side]) {
            self.sit_out(pairing.players[side], Event::WasNotReady);
        }
        is_idle.contains(&true) || self.now >= ready_by + TIME_TO_BEGIN
    }

    pub(super) fn sit_out(&mut self, member: MemberId, why: Event) {
        self.set_sitting_out(member, true);
        self.roster.announce(member, why);
    }

    fn follow_match(&mut self, pairing: &mut Pairing, findings: Vec<Finding>) {
        for finding in findings {
            match (finding, &mut pairing.phase) {
                (Finding::Began(header), _) => self.begin_match(pairing, *header),
                (Finding::Frame { inputs, checksum }, Phase::Playing { record, checkpoint_at }) => {
                    self.feed.push_frame(inputs, checksum);
                    record.frames += 1;
                    record.checksum = checksum;
                    if record.frames.is_multiple_of(CHECKPOINT_FRAMES) {
                        *checkpoint_at = self.now;
                    }
                }
                (Finding::Frame { .. }, _) => unreachable!("a match begins before its frames"),
                (Finding::Ruled(ruling), _) => self.end_match(pairing, &ruling),
            }
        }
    }

    /// The names and the score are the host's own, whatever the players say.
    fn begin_match(&mut self, pairing: &mut Pairing, mut header: FeedHeader) {
        if !pairing.allows_options(header.start.options) {
            pairing.interrupt(self.now);
        }
        header.start.number = self.records.next_number();
        header.names = pairing.introductions[Side::P1].names.clone();
        header.score = pairing.wins.map(u32::from);
        self.feed.begin_match(&header.encode());
        let record = MatchRecord {
            number: header.start.number,
            seed: header.seed,
            players: header.names,
            frames: 0,
            winner: None,
            checksum: 0,
        };
        pairing.phase = Phase::Playing { record, checkpoint_at: self.now };
    }

    fn end_match(&mut self, pairing: &mut Pairing, ruling: &Ruling) {
        log::info!("party: match {}: {ruling:?}", self.records.next_number());
        let outcome = match *ruling {
            Ruling::Finished { winner, .. } => {
                Some(winner.map_or(Outcome::Draw, |winner| Outcome::Win(side_of(winner))))
            }
            Ruling::Diverged { player: Some(player), .. } => {
                pairing.is_at_fault[side_of(player)] = true;
                None
            }
            _ => None,
        };
        let phase = std::mem::replace(&mut pairing.phase, Phase::Choosing { ready_by: None });
        if let Phase::Playing { record, .. } = phase {
            self.feed.end_match(outcome.is_some());
            self.records.push(MatchRecord { winner: outcome, ..record });
            if outcome.is_none() {
                self.roster.announce(MemberId::HOST, Event::NoContest);
            }
        }
        match outcome {
            Some(outcome) => self.count_match(pairing, outcome),
            None => self.abandon_set(pairing),
        }
        if matches!(ruling, Ruling::Diverged { .. }) {
            pairing.phase = Phase::Over { until: self.now + TIME_TO_LOG };
        }
    }
}

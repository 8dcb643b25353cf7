//! How a member's evening ends, and what it is told.

use std::time::Duration;

use hindsight_netcode::party::is_seat;
use hindsight_netcode::{CloseReason, Refusal, RoomStatus, Status};

use super::messages::{ToHost, encode};
use super::news::GoodbyeCause;
use super::{INTERMISSION, PARTY_SIZES, Party, Role, Stage, Turn};
use crate::{Activity, DisconnectReason, EndKind};

/// How long a player who is leaving waits for the ruling on their last match.
const RULING_TIMEOUT: Duration = Duration::from_secs(2);
/// With nobody to read a result, a player stays only for the opponent to get the last inputs, and
/// to try the host again.
const HEADLESS_INTERMISSION: Duration = Duration::from_secs(2);

impl Party {
    pub(super) fn check_ending(&mut self) {
        self.rejoin_after_sleep();
        self.rejoin_restarted_host();
        match self.stage {
            Stage::Resolving(_) => {}
            Stage::Greeting | Stage::Joined => {
                self.check_link();
                self.check_room();
                self.check_reasons_to_leave();
            }
            Stage::Finishing { .. } => self.wait_for_match_to_end(),
            Stage::Leaving { since, .. } => self.say_goodbye(since),
        }
    }

    /// Whether as many matches have been decided as this side has asked for.
    pub(super) fn has_reached_match_limit(&self) -> bool {
        self.settings.matches.is_some_and(|wanted| self.results.decided >= wanted)
    }

    pub(super) fn is_in_match(&self) -> bool {
        self.watching.set.is_playing()
            || self.turn.as_ref().is_some_and(|it| it.peer.set.is_playing())
    }

    fn check_reasons_to_leave(&mut self) {
        if self.has_reached_match_limit() && !self.is_in_match() {
            self.end(DisconnectReason::finished());
        }
    }

    fn check_link(&mut self) {
        let Role::Member(link) = &self.role else { return };
        let timeout = self.settings.timeout;
        let room = self.socket.transport.room.as_ref();
        let has_lost_server = link.host_address().is_some_and(is_seat)
            && room.is_some_and(|room| room.is_silent(self.now));
        let reason = match link.status() {
            Status::Closed(CloseReason::TimedOut) if has_lost_server => {
                DisconnectReason::server_lost()
            }
            Status::Closed(CloseReason::TimedOut) => {
                DisconnectReason::timed_out("the host", timeout)
            }
            Status::Closed(CloseReason::NoAnswer) => {
                DisconnectReason::no_answer(self.destination.as_ref().expect("a member has one"))
            }
            Status::Closed(CloseReason::Refused(Refusal::Full)) => {
                GoodbyeCause::Full { players: *PARTY_SIZES.end() }.reason()
            }
            Status::Closed(CloseReason::Refused(refusal)) => DisconnectReason::refused(refusal),
            Status::Closed(_) => DisconnectReason::invalid_feed(),
            _ => return,
        };
        if reason.kind == EndKind::TimedOut && self.me.is_some() {
            self.keep_token();
        }
        self.lose_host(reason);
    }

    /// Leaves the token on disk as a crash would, so that the host knows this player if they join again.
    pub(super) fn keep_token(&mut self) {
        if let Some(file) = &mut self.seat_file {
            file.was_left = true;
        }
    }

    /// The host has gone. A direct match goes on, and so does whatever of the feed is here.
    pub(super) fn lose_host(&mut self, reason: DisconnectReason) {
        if !matches!(self.stage, Stage::Greeting | Stage::Joined) {
            return;
        }
        let seed = self.turn.as_ref().and_then(Turn::independent_match);
        let goes_on = seed.is_some_and(|seed| !self.results.has_ruling_on(seed));
        if goes_on {
            self.notify(format!("{} Your match goes on to its end.", reason.sentence));
        } else {
            self.end_turn();
        }
        self.stage = Stage::Finishing { reason, active_at: self.now };
    }

    fn wait_for_match_to_end(&mut self) {
        let (is_in_match, has_reached_match_limit) =
            (self.is_in_match(), self.has_reached_match_limit());
        let pause = match (self.peer(), self.settings.headless) {
            (None, _) => Duration::ZERO,
            (Some(_), true) => HEADLESS_INTERMISSION,
            (Some(_), false) => INTERMISSION,
        };
        let Stage::Finishing { reason, active_at } = &mut self.stage else { return };
        if is_in_match {
            *active_at = self.now;
        } else if self.now >= *active_at + pause {
            let reason =
                if has_reached_match_limit { DisconnectReason::finished() } else { reason.clone() };
            self.end(reason);
        }
    }

    /// Begins to leave, unless this side has already: the first reason stands.
    pub(super) fn end(&mut self, reason: DisconnectReason) {
        if matches!(self.stage, Stage::Leaving { .. }) {
            return;
        }
        log::info!("party {}: leaving: {}", self.socket.address, reason.sentence);
        self.stage = Stage::Leaving { reason, since: self.now };
        self.watching.finish_match(false, &mut self.results);
        self.sharing.restart_download();
        match &mut self.role {
            Role::Host(host) => host.close(),
            // The host then knows whose doing it is, when the opponent says that the connection has ended.
            Role::Member(_) => self.role.send(ToHost::SitOut(true)),
        }
        if let Some(turn) = &mut self.turn {
            turn.peer.leave();
        }
    }

    /// The opponent is told first, so that the host gets the end of the match. The relay and the open
    /// port carry the goodbyes, so they are given up last.
    fn say_goodbye(&mut self, since: Duration) {
        if self.turn.as_ref().is_some_and(|turn| turn.peer.activity() != Activity::Ended) {
            return;
        }
        self.end_turn();
        if let Role::Member(link) = &mut self.role {
            let is_ruling_due = self.results.awaits_ruling() && self.now < since + RULING_TIMEOUT;
            if is_ruling_due && link.status() == Status::Connected {
                return;
            }
            link.send_message(&encode(&ToHost::Goodbye));
            link.leave(self.now);
        }
        if self.has_closed_links() && !self.has_said_goodbye {
            self.has_said_goodbye = true;
            if !self.is_host() {
                self.results.keep_unruled();
            }
            self.reachability.close();
            if let Some(room) = &mut self.socket.transport.room {
                room.leave();
            }
        }
    }

    fn has_closed_links(&self) -> bool {
        match &self.role {
            Role::Host(host) => host.is_closed(),
            Role::Member(link) => matches!(link.status(), Status::Closed(_)),
        }
    }

    /// Whether the members, the spectators, the server and the router have all been told.
    pub(super) fn has_told_everyone(&self) -> bool {
        let room = self.socket.transport.room.as_ref();
        self.has_said_goodbye
            && self.reachability.is_closed()
            && room.is_none_or(|room| matches!(room.status(), RoomStatus::Over(_)))
    }
}

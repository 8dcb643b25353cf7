//! How a connection ends, and what the player is told of it.

use std::time::Duration;

use hindsight_netcode::{CloseReason, Status};

use super::Peer;
use super::update::SETTLE_TIMEOUT;
use crate::absence::Absence;
use crate::departure::Departure;
use crate::disconnect::refusal_notice;
use crate::{DisconnectReason, EndKind};

/// After being away for the whole timeout, this side waits only this long to hear from the opponent.
const TIMEOUT_AFTER_ABSENCE: Duration = Duration::from_secs(3);

impl Peer {
    /// Tells a host of guests that it refused, and acts on a connection that has closed.
    pub(super) fn check_connection(&mut self) {
        if let Some(notice) = self.connection.poll_refusal().and_then(refusal_notice) {
            self.notify(notice);
        }
        if let Status::Closed(close_reason) = self.connection.endpoint.status() {
            self.finish_match();
            self.disconnect(self.explain(close_reason));
        } else if self.has_been_given_up_on() {
            self.finish_match();
            self.disconnect(self.explain(CloseReason::TimedOut));
        }
    }

    /// A time for which this game was not running, lately enough to be why the connection ends.
    pub(super) fn recent_absence(&self) -> Option<Absence> {
        self.absences.recent(self.clock.now(), self.settings.timeout + SETTLE_TIMEOUT)
    }

    /// The opponent's goodbye is lost if it comes while this computer sleeps.
    fn has_been_given_up_on(&self) -> bool {
        let now = self.clock.now();
        let Some(absence) = self.recent_absence() else { return false };
        let silence = self.connection.endpoint.silence(now);
        absence.length >= self.settings.timeout
            && silence.min(now - absence.ended_at) >= TIMEOUT_AFTER_ABSENCE
    }

    /// What the player should be told, which is not always why the netcode closed.
    fn explain(&self, close_reason: CloseReason) -> DisconnectReason {
        if let Some(frame) = self.desync_frame() {
            return DisconnectReason::desync(frame);
        }
        // A player who has crashed has no results from before, though they count for the opponent.
        let wanted =
            self.settings.matches.map(|all| all.saturating_sub(self.rejoin.earlier_matches));
        if self.set.is_complete(wanted) && !self.set.results.is_empty() {
            return DisconnectReason::finished();
        }
        let was_timed_out = self.connection.endpoint.peer_timed_out();
        let absence = self.recent_absence().map(|absence| absence.length);
        let absence = absence.filter(|&length| was_timed_out || length >= self.settings.timeout);
        match (close_reason, absence) {
            (CloseReason::PeerLeft, Some(length)) if !was_timed_out => {
                return DisconnectReason::peer_left_while_away(length);
            }
            (CloseReason::PeerLeft | CloseReason::TimedOut, Some(length)) => {
                return DisconnectReason::was_away(length);
            }
            _ => {}
        }
        match close_reason {
            CloseReason::PeerLeft if was_timed_out => DisconnectReason::not_heard(),
            CloseReason::PeerLeft => {
                self.failed_transfer().unwrap_or_else(DisconnectReason::peer_left)
            }
            CloseReason::TimedOut if self.rejoin.has_opponent_crashed => {
                DisconnectReason::opponent_crashed()
            }
            CloseReason::TimedOut if self.has_lost_relay() => DisconnectReason::server_lost(),
            CloseReason::TimedOut => {
                DisconnectReason::timed_out("your opponent", self.settings.timeout)
            }
            CloseReason::NoAnswer => match (self.destination(), self.hole_punch_target()) {
                (Some(destination), _) => DisconnectReason::no_answer(destination),
                (None, Some(friend)) => {
                    DisconnectReason::hole_punch_failed(friend, self.internet_address())
                }
                (None, None) => unreachable!("a host that only listens waits for no answer"),
            },
            CloseReason::Refused(refusal) => DisconnectReason::refused(refusal),
            CloseReason::Left => DisconnectReason::left(),
            _ => DisconnectReason::invalid_message(),
        }
    }

    /// Ends the connection, unless it has ended already: the first reason stands.
    pub(crate) fn disconnect(&mut self, mut reason: DisconnectReason) {
        if self.is_disconnected() {
            return;
        }
        // The inputs that are on their way still count, so that both sides stop on the same frame.
        let is_saying_goodbye =
            reason.kind == EndKind::Left && self.connection.endpoint.status() == Status::Connected;
        if !is_saying_goodbye {
            self.finish_match();
        }
        let was_cut_short = self.set.results.last().is_some_and(|last| last.winner.is_none());
        if was_cut_short && reason.kind != EndKind::Left {
            reason.log = self.write_log(&reason.sentence);
        }
        if self.lobby.has_opponent()
            && let Some(departure) = Departure::of(&reason, &self.names()[self.side().other()])
        {
            self.spectators.host.set_status(&departure.encode());
        }
        let is_final = reason.kind == EndKind::Finished || !self.can_listen_again();
        self.connection.disconnect(self.clock.now(), reason);
        if is_final {
            self.connection.leave();
        }
    }

    pub(super) fn is_set_complete(&self) -> bool {
        self.set.is_complete(self.settings.matches)
    }
}

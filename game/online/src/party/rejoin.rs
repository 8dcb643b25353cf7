//! A member joins again by itself: after its own computer has slept, or its host has crashed and come back.

use std::time::Duration;

use hindsight_netcode::party::HostLink;
use hindsight_netcode::{CloseReason, Room, RoomExitReason, RoomStatus, Status};

use super::{Party, Role, Stage, Turn};
use crate::disconnect::describe_absence;
use crate::resolver::Resolver;

/// A shorter absence than this is not why a link has timed out.
const NOTABLE_ABSENCE: Duration = Duration::from_secs(5);
/// A host that is silent for this long, after an absence or while it answers a new link, no longer has
/// this member's old one.
const REJOIN_AFTER: Duration = Duration::from_millis(1500);
/// A link that is silent for this long is not going to find a way round a server that has forgotten it.
const NEW_SEAT_AFTER: Duration = Duration::from_secs(10);

/// A second link, tried while the first is silent.
pub(super) struct Redial {
    pub(super) link: HostLink,
    connected_at: Option<Duration>,
}

impl Party {
    pub(super) fn rejoin_after_sleep(&mut self) {
        let absence = self.absences.recent(self.now, self.settings.timeout);
        let absence = absence.filter(|it| it.length >= NOTABLE_ABSENCE && self.is_joined());
        let (Some(absence), Some(link)) = (absence, self.role.link()) else { return };
        // What had queued up meanwhile was read at once, so a silence since then is a new one.
        let silence = link.silence(self.now).min(self.now - absence.ended_at);
        if silence < REJOIN_AFTER && link.status() != Status::Closed(CloseReason::TimedOut) {
            return;
        }
        self.notify(format!("{}. Joining again.", describe_absence(absence.length)));
        self.absences.forget();
        self.start_from_nothing();
    }

    /// Begins again with the lookup and the seat, since the server too may have given up on this side.
    fn start_from_nothing(&mut self) {
        let Some(destination) = &self.destination else { return };
        self.start_again(Stage::Resolving(Resolver::for_spectator(destination)));
        self.socket.secret = self.new_secret();
        self.socket.transport.room = None;
    }

    /// Dials a silent host again, as a host that was only out of reach is heard on the old link too. A
    /// direct match with another member is finished first.
    pub(super) fn rejoin_restarted_host(&mut self) {
        let is_waiting = self.is_joined() || matches!(self.stage, Stage::Finishing { .. });
        let is_playing = self.turn.as_ref().and_then(Turn::independent_match).is_some();
        let silent_host = self.role.link().and_then(|link| {
            let may_return =
                matches!(link.status(), Status::Connected | Status::Closed(CloseReason::TimedOut));
            link.host_address().filter(|_| may_return && link.silence(self.now) >= REJOIN_AFTER)
        });
        let Some(host) = silent_host.filter(|_| is_waiting && !is_playing) else {
            // The host closes a link that says nothing.
            self.redial = None;
            return;
        };
        let room = self.socket.transport.room.as_ref().map(Room::status);
        let silence = self.role.link().map_or(Duration::ZERO, |link| link.silence(self.now));
        // A host that has started again does not know this side's seat, which lapses during a long match.
        if room == Some(RoomStatus::Over(RoomExitReason::Closed)) && silence >= NEW_SEAT_AFTER {
            return self.start_from_nothing();
        }
        let addresses: Vec<_> = [host].into_iter().chain(room.map(|_| Room::HOST)).collect();
        let mut redial = self.redial.take().unwrap_or_else(|| Redial {
            link: HostLink::new(self.settings.endpoint_config(), self.new_secret(), &addresses),
            connected_at: None,
        });
        redial.link.send(self.now, &mut self.socket.transport);
        if redial.link.status() == Status::Connected {
            let connected_at = *redial.connected_at.get_or_insert(self.now);
            if !self.is_joined() || self.now >= connected_at + REJOIN_AFTER {
                self.start_again(Stage::Greeting);
                self.role = Role::Member(redial.link);
                return;
            }
        }
        self.redial = Some(redial);
    }

    fn start_again(&mut self, stage: Stage) {
        self.stage = stage;
        self.end_turn();
        self.watching.restart(&mut self.results);
        self.me = None;
        self.missing_rules = None;
        self.sharing.restart_download();
        self.sharing.uploads.retain(|_| false);
        self.redial = None;
    }

    /// Called with each welcome. A host that has crashed has forgotten the standings and everyone's id.
    pub(super) fn meet_host(&mut self, evening: u64) {
        if self.evening.replace(evening).is_some_and(|earlier| earlier != evening) {
            self.results.change_host();
            self.chat.clear();
            self.chat.push_news("The host's game has started again, with new standings.");
        }
    }
}

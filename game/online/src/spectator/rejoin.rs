//! A spectator joins again after its computer has slept, or the host has long been silent. By then the
//! host has dropped it, or has crashed and may come back.

use std::path::Path;
use std::time::Duration;

use hindsight_netcode::{CloseReason, RoomStatus, Status};
use hindsight_play::MatchSetup;

use super::{ClientState, SpectatorClient};
use crate::DisconnectReason;
use crate::disconnect::describe_absence;
use crate::resolver::Resolver;

/// A spectator who has been away for less than this just catches up, and is not told.
const NOTABLE_ABSENCE: Duration = Duration::from_secs(5);
/// A host that is still silent this long after an absence has dropped the spectator.
const REJOIN_AFTER: Duration = Duration::from_millis(1500);
/// A host drops a spectator after this long a silence, so its connection is then of no more use.
const HOSTS_IDLE_TIMEOUT: Duration = Duration::from_secs(10);

impl SpectatorClient {
    pub(super) fn check_absence(&mut self) {
        if let Some(absence) = self.absences.update(self.now)
            && absence.length >= NOTABLE_ABSENCE.min(self.settings.timeout)
            && matches!(self.state, ClientState::Watching)
        {
            self.notice = Some(format!("{}. Catching up.", describe_absence(absence.length)));
            self.absence = Some(absence);
        }
    }

    pub(super) fn was_dropped_while_away(&mut self) -> bool {
        let (Some(absence), Some(link), ClientState::Watching) =
            (self.absence, &self.link, &self.state)
        else {
            return false;
        };
        // A server too gives up the seat of a member who is silent.
        if self
            .socket
            .transport
            .room
            .as_ref()
            .is_some_and(|room| matches!(room.status(), RoomStatus::Over(_)))
        {
            return true;
        }
        match link.status() {
            Status::Closed(reason) => reason == CloseReason::TimedOut,
            Status::Connected if self.now >= absence.ended_at + REJOIN_AFTER => {
                // What had queued up meanwhile was read at once, so anything since is fresh.
                let is_silent = link.silence(self.now) >= REJOIN_AFTER;
                if !is_silent {
                    self.absence = None;
                }
                is_silent
            }
            _ => false,
        }
    }

    /// Whether to try a new connection for what is left of the timeout. With a silent server there is
    /// no way to.
    pub(super) fn has_lost_host(&mut self) -> bool {
        let (Some(link), ClientState::Watching) = (&self.link, &self.state) else { return false };
        if link.status() != Status::Connected {
            return false;
        }
        let silence = link.silence(self.now);
        let has_lost_server =
            self.socket.transport.room.as_ref().is_some_and(|room| room.is_silent(self.now));
        let is_lost = silence >= HOSTS_IDLE_TIMEOUT && self.absence.is_none() && !has_lost_server;
        self.host_heard_at = is_lost.then(|| self.now - silence);
        is_lost
    }

    pub(super) fn check_rejoin_timeout(&mut self) {
        let timeout = self.settings.timeout;
        if self.host_heard_at.is_some_and(|heard_at| self.now >= heard_at + timeout) {
            self.disconnect(DisconnectReason::timed_out("the host", timeout));
        }
    }

    /// Connects afresh.
    pub(super) fn rejoin(&mut self) {
        if let Some(mut link) = self.link.take() {
            link.leave();
            link.send(self.now, &mut self.socket.transport);
        }
        if let Some(watched) = self.set.playing_mut() {
            watched.is_interrupted = true;
            watched.is_catching_up = true;
        }
        self.awaited = None;
        self.sharing.restart_download();
        // With the same secret, the host would take the handshake for a replay of the first.
        self.socket.secret[0] = self.socket.secret[0].wrapping_add(1);
        self.socket.transport.room = None;
        self.state = ClientState::Resolving(Resolver::for_spectator(&self.destination));
    }

    /// A match that has ended unseen has a result here only if it was seen to be decided.
    pub(super) fn leave_missed_match(&mut self) {
        match self.set.playing() {
            Some(missed) if missed.game.is_decided() => self.finish_match(true),
            Some(_) => _ = self.set.take_latest(),
            None => {}
        }
    }

    /// A match that is still under way after joining again is watched from its start, so the part that
    /// was seen before is neither a result nor a replay. Any other has ended meanwhile.
    pub(super) fn end_interrupted_match(&mut self, next: &MatchSetup) {
        let Some(interrupted) = self.set.playing() else { return };
        if interrupted.setup.seed != next.seed {
            return self.leave_missed_match();
        }
        let replay = interrupted.game.replay_path().map(Path::to_owned);
        // Dropping the match closes its replay.
        self.set.take_latest();
        if let Some(path) = replay {
            _ = std::fs::remove_file(path);
        }
    }
}

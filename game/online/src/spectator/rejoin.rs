//! A spectator whose computer has slept joins again, since the host drops one who is silent.

use std::path::Path;
use std::time::Duration;

use hindsight_netcode::{CloseReason, Status};
use hindsight_play::MatchSetup;

use super::{ClientState, SpectatorClient};
use crate::disconnect::describe_absence;
use crate::resolver::Resolver;

/// A spectator who has been away for less than this just catches up, and is not told.
const NOTABLE_ABSENCE: Duration = Duration::from_secs(5);
/// A host that is still silent this long after an absence has dropped the spectator.
const REJOIN_AFTER: Duration = Duration::from_millis(1500);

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
        // With the same secret, the host would take the handshake for a replay of the first.
        self.socket.secret[0] = self.socket.secret[0].wrapping_add(1);
        self.socket.transport.room = None;
        self.state = ClientState::Resolving(Resolver::for_spectator(&self.destination));
    }

    /// A match that is still under way after joining again is watched from its start, so the part that
    /// was seen before is neither a result nor a replay. Any other has ended meanwhile.
    pub(super) fn end_interrupted_match(&mut self, next: &MatchSetup) {
        let Some(interrupted) = self.set.playing() else { return };
        if interrupted.setup.seed != next.seed {
            return self.finish_match(true);
        }
        let replay = interrupted.game.replay_path().map(Path::to_owned);
        // Dropping the match closes its replay.
        self.set.take_latest();
        if let Some(path) = replay {
            _ = std::fs::remove_file(path);
        }
    }
}

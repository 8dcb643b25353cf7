//! Gives a player who has crashed, and comes back before the timeout, their seat and their score.
//!
//! The netcode replaces the connection. Here, each side sends its token with its lobby state, and the
//! side that stayed adds how the set stood. The score is always that side's.

use hindsight_netcode::RejoinToken;
use serde::{Deserialize, Serialize};

use super::Peer;
use crate::seat_file::SeatFile;

/// What each side sends as the extension of its lobby state. The order of the fields is the wire format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct RejoinState {
    /// A game that can keep no file has none, and cannot come back.
    token: Option<RejoinToken>,
    /// The sender has crashed, and this is its first connection since.
    is_returning: bool,
    /// The set of the connection that this one has replaced.
    interrupted: Option<InterruptedSet>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct InterruptedSet {
    opponent: RejoinToken,
    score: [u16; 2],
    matches_started: u16,
    matches_decided: u16,
}

#[derive(Default)]
pub(crate) struct Rejoin {
    pub(crate) file: Option<SeatFile>,
    local: RejoinState,
    /// The opponent's, once their first lobby state has come.
    remote: Option<RejoinState>,
    /// The opponent sends none, so their game is release 0.1.0.
    pub(super) is_opponent_older: bool,
    /// The matches of this set that were decided before this side crashed.
    pub(super) earlier_matches: u32,
    /// This side has panicked, and only waits for the opponent to hear of it.
    pub(super) has_crashed: bool,
    pub(super) has_opponent_crashed: bool,
}

impl Rejoin {
    pub(super) fn new(file: Option<SeatFile>) -> Self {
        let local = RejoinState {
            token: file.as_ref().map(SeatFile::player_token),
            is_returning: file.as_ref().is_some_and(|file| file.was_left),
            interrupted: None,
        };
        Self { file, local, ..Self::default() }
    }

    /// What a guest shows the host, to take the place of its own old connection.
    pub(super) fn returning_token(&self) -> Option<RejoinToken> {
        self.local.token.filter(|_| self.local.is_returning)
    }

    pub(super) fn has_interrupted_set(&self) -> bool {
        self.local.interrupted.is_some()
    }

    /// Makes ready for an opponent who has nothing to do with the last.
    pub(super) fn forget_opponent(&mut self) {
        self.local = RejoinState { token: self.local.token, ..RejoinState::default() };
        self.remote = None;
        self.earlier_matches = 0;
        self.has_opponent_crashed = false;
    }
}

impl Peer {
    /// A new connection has taken the place of the opponent's. Who it is shows in its lobby state.
    pub(super) fn interrupt_set(&mut self) {
        self.finish_match();
        self.retire_match();
        let saturate = |count: u32| u16::try_from(count).unwrap_or(u16::MAX);
        self.rejoin.local.is_returning = false;
        self.rejoin.has_opponent_crashed = false;
        // With none, the last connection was replaced before it said who it was, and the set that
        // it had interrupted still stands.
        if let Some(remote) = self.rejoin.remote.take() {
            self.rejoin.local.interrupted = remote.token.map(|opponent| InterruptedSet {
                opponent,
                score: self.set.score.map(saturate),
                matches_started: saturate(self.lobby.matches_started),
                matches_decided: saturate(self.set.decided() + self.rejoin.earlier_matches),
            });
        }
        self.set.score = [0; 2];
        self.reset_lobby();
    }

    /// Called with each lobby state of the opponent's, before a match can start.
    pub(super) fn meet_opponent(&mut self) {
        if self.rejoin.remote.is_some() {
            return;
        }
        let endpoint = &mut self.connection.endpoint;
        let remote: Option<RejoinState> = endpoint.remote_lobby_extension();
        self.rejoin.is_opponent_older = remote.is_none();
        let remote = remote.unwrap_or_default();
        let local = self.rejoin.local;
        self.rejoin.remote = Some(remote);
        if let Some(file) = &mut self.rejoin.file {
            file.was_left = false;
        }
        if let Some(token) = remote.token {
            endpoint.keep_seat_for(token);
        }

        let set_of = |stayed: RejoinState, returned: RejoinState| {
            stayed
                .interrupted
                .filter(|set| returned.is_returning && returned.token == Some(set.opponent))
        };
        let opponent = self.names()[self.side().other()].clone();
        if let Some(set) = set_of(local, remote) {
            self.resume_set(set, &format!("{opponent} is back"));
        } else if let Some(set) = set_of(remote, local) {
            self.rejoin.earlier_matches = set.matches_decided.into();
            self.resume_set(set, "You have your seat again");
        } else if local.interrupted.is_some() {
            self.sharing.forget_received();
            let cause = match self.recent_absence() {
                Some(absence) => crate::disconnect::describe_absence(absence.length),
                None => "The connection was lost".into(),
            };
            self.notify(format!("{cause}. You are connected again, to {opponent}, for a new set."));
        }
    }

    fn resume_set(&mut self, set: InterruptedSet, news: &str) {
        self.set.score = set.score.map(u32::from);
        self.lobby.matches_started = set.matches_started.into();
        let [left, right] = self.left_to_right(set.score);
        self.notify(format!("{news}. The set stands at {left} - {right}."));
    }

    pub(super) fn publish_rejoin_state(&mut self) {
        let published = self.connection.endpoint.set_lobby_extension(&self.rejoin.local);
        published.expect("its fields are short enough");
    }
}

#[cfg(test)]
mod tests {
    use hindsight_netcode::{Endpoint, EndpointConfig};

    use super::*;

    #[test]
    fn the_longest_state_fits_a_lobbys_extension() {
        let most = u16::MAX;
        let set = InterruptedSet {
            opponent: [255; 8],
            score: [most; 2],
            matches_started: most,
            matches_decided: most,
        };
        let longest =
            RejoinState { token: Some([255; 8]), is_returning: true, interrupted: Some(set) };
        let mut endpoint = Endpoint::<()>::host(EndpointConfig::new("test", 1), [0; 16]);
        assert!(endpoint.set_lobby_extension(&longest).is_ok());
    }
}

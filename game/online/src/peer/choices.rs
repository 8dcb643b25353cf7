//! What a player, or a tester, can tell a peer to do.

use std::path::PathBuf;

use hindsight_netcode::{MAX_ROLLBACK, Status};
use hindsight_sim::{Input, Side, data::Options};

use super::Peer;
use crate::lobby::{is_id, is_playable};
use crate::{Delay, Ending, Fault, NetReport};
use hindsight_play::Level;

impl Peer {
    /// Picks this side's fighter for the next match. An id that is not in the library is ignored.
    pub fn set_fighter(&mut self, id: &str) {
        if self.lobby.digests.fighters.contains_key(id) {
            self.lobby.mine.fighter = self.lobby.digests.pick(id);
        }
    }

    /// Picks the next match's stage. Only the host's choice counts.
    pub fn set_stage(&mut self, id: &str) {
        if is_id(id) {
            id.clone_into(&mut self.lobby.mine.stage);
        }
    }

    /// Sets the next match's options, unless they are out of range. Only the host's count, and a
    /// change takes back the guest's "ready".
    pub fn set_options(&mut self, options: Options) {
        if self.side == Side::P1 && is_playable(&options) {
            self.lobby.mine.options = options;
        }
    }

    /// A match starts when both are ready. After one, this asks for a rematch. During one, it does nothing.
    pub fn set_ready(&mut self, ready: bool) {
        self.lobby.ready = ready && !self.is_playing();
    }

    /// Sets the input delay for the next match.
    pub fn set_delay(&mut self, delay: Delay) {
        self.settings.delay = delay;
    }

    /// Sets the rollback limit for the next match.
    pub(crate) fn set_max_rollback(&mut self, frames: u32) {
        self.settings.max_rollback = frames.min(MAX_ROLLBACK);
    }

    /// Says goodbye, or stops waiting. Keep updating until [`Activity::Ended`](super::Activity): a second
    /// at most for the opponent, and a few more for spectators, a server or the router.
    ///
    /// A host whose connection has ended by itself must still leave, unless it listens again.
    pub fn leave(&mut self) {
        self.is_leaving = true;
        let desync = self.duel.as_ref().and_then(|duel| duel.desync());
        self.end(desync.map_or_else(Ending::left, Ending::desync));
    }

    /// Whether this side began as a host, and is still where another guest could find it.
    pub fn can_listen_again(&self) -> bool {
        self.destination.is_none()
            && !self.is_leaving
            && (self.server.is_none() || self.room().is_some())
    }

    /// Makes a host whose connection has ended wait for another guest, with a new score. Its
    /// spectators stay.
    pub fn listen_again(&mut self) {
        if self.can_listen_again() && matches!(self.endpoint.status(), Status::Closed(_)) {
            self.endpoint.listen_again();
            self.set_opponent(None);
            (self.doors.call, self.ruling) = (None, None);
            self.reset_lobby();
            (self.duel, self.ending, self.earlier) = (None, None, NetReport::default());
            self.results.clear();
        }
    }

    /// Writes a log of the match's last seconds, and gives its path. A notice tells the player either way.
    pub fn save_log(&mut self) -> Option<PathBuf> {
        let path = self.write_log("The player asked for this log.")?;
        self.notify(format!("A log was saved as {}.", path.display()));
        Some(path)
    }

    /// The oldest message that the player has not been shown.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notices.pop_front()
    }

    /// Causes a fault now.
    pub fn cause(&mut self, fault: Fault) {
        self.saboteur.cause(fault);
    }

    /// Switches the two things that hide rollback, to see what they hide.
    pub fn set_concealment(&mut self, smoothing: bool, deferral: bool) {
        (self.smoothing, self.deferral) = (smoothing, deferral);
        if let Some(duel) = &mut self.duel {
            duel.set_concealment(smoothing, deferral);
        }
    }

    pub(crate) fn enter_lab(&mut self) {
        self.in_lab = true;
    }

    /// The local inputs since the last call. Only a peer in the lab keeps any.
    pub(crate) fn take_inputs_read(&mut self) -> impl Iterator<Item = Input> {
        self.duel
            .iter_mut()
            .flat_map(|duel| &mut duel.inputs_read)
            .flat_map(|inputs| inputs.drain(..))
    }

    pub(crate) fn is_mispredicting(&self) -> bool {
        self.saboteur.mispredict
    }

    pub(crate) fn set_drift(&mut self, percent: f64) {
        self.saboteur.set_drift(percent);
    }

    /// Brings the delay and the rollback limit into force in mid-match, which only the lab does.
    pub(crate) fn apply_limits(&mut self) {
        let delay = self.next_delay();
        if let Some(duel) = &mut self.duel {
            duel.session.set_limits(delay, self.settings.max_rollback);
        }
    }

    pub(crate) fn set_bot(&mut self, bot: Option<Level>) {
        self.settings.bot = bot;
        if let Some(duel) = &mut self.duel {
            duel.set_bot(bot, self.seed);
        }
    }
}

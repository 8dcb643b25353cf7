//! What a player can tell a peer to do.

use std::path::PathBuf;

use hindsight_sim::Side;
use hindsight_sim::data::{InputStyle, Options};

use super::{Peer, QuickMatch};
use crate::DisconnectReason;
use crate::match_set::MatchSet;
use crate::measure::SetTotals;

impl Peer {
    /// Picks this side's fighter for the next match. An id that is not in the library is ignored.
    pub fn set_fighter(&mut self, id: &str) {
        self.lobby.set_fighter(id);
    }

    /// Picks this side's colours for the next match, from 0. If both players ask for the same fighter
    /// in the same colours, the guest gets the next.
    pub fn set_palette(&mut self, palette: u8) {
        self.lobby.pick.palette = palette;
    }

    /// Asks for a stage. If the two players ask for different ones, those take turns.
    pub fn set_stage(&mut self, id: &str) {
        self.lobby.ask_for_stage(Some(id));
    }

    /// Sets the next match's options, unless they are out of range. Only the host's count, and a
    /// change takes back the guest's "ready".
    pub fn set_options(&mut self, options: Options) {
        if self.side() == Side::P1 && options.is_playable() {
            self.settings.options = Some(options);
            self.lobby.choices.options = options;
        }
    }

    /// Sets how this side's inputs are read, from the next match on.
    pub fn set_input_style(&mut self, style: InputStyle) {
        self.settings.input_style = style;
        self.lobby.choices.input_style = self.settings.style_in_force();
    }

    /// A match starts when both are ready. After one, this asks for a rematch. During one, it does
    /// nothing. A blind pick cannot be taken back once both are ready.
    pub fn set_ready(&mut self, ready: bool) {
        self.lobby.set_ready(ready && !self.set.is_playing());
    }

    /// Says goodbye, or stops waiting. Keep updating until [`Activity::Ended`](crate::Activity): a second
    /// at most for the opponent, and a few more for spectators, a server or the router. A match under
    /// way has its result once the opponent has answered.
    ///
    /// A host whose connection has ended by itself must still leave, unless it listens again.
    pub fn leave(&mut self) {
        self.disconnect(match self.desync_frame() {
            Some(frame) => DisconnectReason::desync(frame),
            None => DisconnectReason::left(),
        });
        self.connection.leave();
    }

    /// Whether this side began as a host, and is still where another guest could find it. A Quick
    /// match that has had an opponent can search again, whichever side it was.
    pub fn can_listen_again(&self) -> bool {
        if let Some(quick_match) = self.quick_match {
            let has_met = quick_match == QuickMatch::Met || self.lobby.has_opponent();
            return has_met && !self.connection.is_leaving();
        }
        let has_lost_room = self.server().is_some() && self.room().is_none();
        self.destination().is_none() && !self.connection.is_leaving() && !has_lost_room
    }

    /// Makes a host whose connection has ended wait for another guest, with a new score. Its
    /// spectators stay.
    pub fn listen_again(&mut self) {
        if !self.can_listen_again() || !self.connection.is_endpoint_closed() {
            return;
        }
        if self.is_quick_match() {
            self.search_again();
        } else {
            self.connection.listen_again();
        }
        self.set = MatchSet::new();
        self.set_opponent(None);
        self.sharing.forget_received();
        self.reset_lobby();
        self.rejoin.forget_opponent();
        self.chat.forget_opponent();
        self.totals = SetTotals::default();
        self.ruling = None;
        self.hole_punch = None;
    }

    /// Writes a log of the match's last seconds, and gives its path. A notice tells the player either way.
    pub fn save_log(&mut self) -> Option<PathBuf> {
        let path = self.write_log("The player asked for this log.")?;
        self.notify(format!("A log was saved as {}.", path.display()));
        Some(path)
    }

    /// Gives the file's path, or tells the player why there is none.
    pub(super) fn write_log(&mut self, reason: &str) -> Option<PathBuf> {
        let folder = self.settings.logs.as_ref()?;
        match self.set.latest()?.write_log(folder, reason) {
            Ok(path) => Some(path),
            Err(error) => {
                self.notify(format!("No log could be written in {}: {error}.", folder.display()));
                None
            }
        }
    }

    /// The oldest message that the player has not been shown.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notices.pop_front()
    }
}

//! What a peer does when its own game, or the opponent's, has panicked.

use super::Peer;
use super::messages::Message;

impl Peer {
    /// From now on this side only receives and sends: its match may be what panicked.
    pub(crate) fn begin_crash_notice(&mut self) -> bool {
        if std::mem::replace(&mut self.rejoin.has_crashed, true) || !self.lobby.has_opponent() {
            return false;
        }
        !self.is_disconnected() && self.send_message(&Message::Crashed).is_ok()
    }

    pub(super) fn receive_crash_notice(&mut self) {
        if !std::mem::replace(&mut self.rejoin.has_opponent_crashed, true) {
            let name = &self.names()[self.side().other()];
            self.notify(format!("{name}'s game has crashed. They can start it and come back."));
        }
    }
}

//! A player's own side of the screen, their say in the stage, and the blind pick.

use super::Peer;
use crate::{PeerSettings, ScreenSide};

impl Peer {
    /// The settings that this peer was opened with, and over them all that the player has chosen
    /// since. Another peer that is opened with these goes on where this one is.
    pub fn current_settings(&self) -> PeerSettings {
        let local = &self.lobby.local;
        PeerSettings {
            fighter: Some(local.fighter.id.clone()),
            palette: local.palette,
            ..self.settings.clone()
        }
    }

    /// Chooses where this player stands on their own screen, from the next match on.
    pub fn set_screen_side(&mut self, side: Option<ScreenSide>) {
        self.settings.screen_side = side;
    }

    /// Hides each player's fighter and colours from the other until both are ready. Only the host's
    /// choice counts.
    pub fn set_blind_pick(&mut self, is_blind: bool) {
        self.settings.blind_pick = is_blind;
    }
}

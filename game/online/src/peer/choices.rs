//! A player's own side of the screen, their say in the stage, the blind pick and the rematch.

use std::time::Duration;

use hindsight_sim::Side;

use super::Peer;
use super::update::SETTLE_TIMEOUT;
use crate::lobby::LobbyNews;
use crate::sharing::TIME_TO_ANSWER;
use crate::{DisconnectReason, PeerSettings, ScreenSide};

/// Enough for the largest pack on a bad link.
const TIME_TO_SEND: Duration = Duration::from_secs(30);

impl Peer {
    /// The settings that this peer was opened with, and over them all that the player has chosen
    /// since. Another peer that is opened with these goes on where this one is.
    pub fn current_settings(&self) -> PeerSettings {
        let pick = &self.lobby.pick;
        // A peer cannot be opened on a stage that it lacks.
        let stage = self.lobby.stage_asked_for(self.side()).filter(|id| self.lobby.has_stage(id));
        PeerSettings {
            fighter: Some(pick.fighter.id.clone()),
            palette: pick.palette,
            stage: stage.map(str::to_owned),
            ..self.settings.clone()
        }
    }

    /// Chooses where this player stands on their own screen, from the next match on.
    pub fn set_screen_side(&mut self, side: Option<ScreenSide>) {
        self.settings.screen_side = side;
    }

    /// Where this player has chosen to stand, if they have.
    pub fn screen_side(&self) -> Option<ScreenSide> {
        self.settings.screen_side
    }

    /// Whether the match must be drawn with left and right swapped. The peer swaps them in the
    /// player's input itself.
    pub fn is_mirrored(&self) -> bool {
        match self.set.playing() {
            Some(playing) => playing.is_mirrored,
            None => {
                self.screen_side().is_some_and(|side| side != ScreenSide::usual_for(self.side()))
            }
        }
    }

    /// Puts something of P1's and of P2's in the order in which they stand on this player's screen.
    pub fn left_to_right<T>(&self, [p1, p2]: [T; 2]) -> [T; 2] {
        if self.is_mirrored() { [p2, p1] } else { [p1, p2] }
    }

    /// Leaves the stage to the opponent.
    pub fn clear_stage(&mut self) {
        self.lobby.ask_for_stage(None);
    }

    /// Hides each player's fighter and colours from the other until both are ready. Only the host's
    /// choice counts, and a change takes back the guest's "ready".
    pub fn set_blind_pick(&mut self, is_blind: bool) {
        self.settings.blind_pick = is_blind;
        if self.side() == Side::P1 {
            self.lobby.choices.is_blind = is_blind;
        }
    }

    /// Whether the next match has a blind pick.
    pub fn is_blind_pick(&self) -> bool {
        self.lobby.choices.is_blind
    }

    /// Goes from the last match's result to choosing fighters. An opponent who has asked for a
    /// rematch is told, and must ready up again.
    pub fn leave_result(&mut self) {
        if self.lobby.choices.is_at_result && !self.set.is_playing() {
            self.lobby.set_ready(false);
            self.lobby.choices.is_at_result = false;
        }
    }

    /// Tells the opponent, between matches, whether a menu is open over this player's screen.
    pub fn set_in_menu(&mut self, is_in_menu: bool) {
        self.lobby.local.is_in_menu = is_in_menu;
    }

    pub(super) fn tell_lobby_news(&mut self) {
        let Some(news) = self.lobby.news.take() else { return };
        if self.settings.is_unattended() {
            return;
        }
        let opponent = &self.names()[self.side().other()];
        self.notify(match news {
            LobbyNews::OpponentChangesFighter => {
                format!("{opponent} is changing fighter. Ready up again to play.")
            }
            LobbyNews::FighterDeclined => {
                format!("{opponent} did not take your fighter. Choose another.")
            }
            LobbyNews::BlindPickTurnedOff => {
                "The blind pick is off. Your fighter stays hidden until you are ready.".into()
            }
        });
    }

    /// How long ago both blind picks became final, with no match started since. The time that a
    /// transfer may take is not counted.
    pub(super) fn reveal_wait(&self, now: Duration) -> Duration {
        let waited = self.lobby.locked_since().map_or(Duration::ZERO, |since| now - since);
        let has_transfer = self.lobby.has_revealed_mismatch();
        waited.saturating_sub(if has_transfer {
            TIME_TO_ANSWER + TIME_TO_SEND
        } else {
            Duration::ZERO
        })
    }

    /// Gives up on an opponent whose packets come, and whose pick does not. A silent link has a
    /// timeout of its own.
    pub(super) fn check_reveal(&mut self, now: Duration) {
        let is_overdue = self.reveal_wait(now) >= self.settings.timeout + SETTLE_TIMEOUT;
        if is_overdue && self.recent_absence().is_none() {
            self.disconnect(DisconnectReason::pick_not_revealed());
        }
    }
}

//! Who plays what, and when a match starts.
//!
//! Each side publishes one [`LobbyState`]. Only the host starts a match, by putting all of it in its
//! own state, so both begin the same match whatever the players press and whichever packets are lost.

mod blind_pick;
mod data;
mod digests;
#[cfg(any(test, feature = "fuzzing"))]
mod fuzzing;
mod messages;
mod stage;
mod start;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use hindsight_data::clean_name;
use hindsight_play::MatchSetup;
use hindsight_sim::Side;
use hindsight_sim::data::{InputStyle, Options};

use self::blind_pick::BlindPick;
pub(crate) use self::digests::{DataMismatch, Digests};
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) use self::fuzzing::fuzz_lobby_states;
pub(crate) use self::messages::{
    Choices, FighterChoice, InvalidMessage, LobbyState, MatchStart, Pick, Violation,
};
pub(crate) use self::stage::Stages;
use self::start::Offer;
use crate::sharing::Item;

/// Whether this side wants the next match to start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Readiness {
    Choosing,
    Ready,
}

/// Something that the opponent did, of which the player must be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LobbyNews {
    OpponentChangesFighter,
    BlindPickTurnedOff,
    FighterDeclined,
}

/// One side of the lobby.
pub(crate) struct Lobby {
    side: Side,
    digests: Arc<Digests>,
    stages: Stages,
    /// What the player wants. A blind pick holds these two back from `local`.
    pub(crate) pick: Pick,
    pub(crate) choices: Choices,
    /// What this side publishes.
    pub(crate) local: LobbyState,
    /// The opponent's newest state, validated and safe to show.
    remote: Option<LobbyState>,
    pub(crate) readiness: Readiness,
    pub(crate) matches_started: u32,
    pub(crate) news: Option<LobbyNews>,
    blind_pick: BlindPick,
    /// A party has decided on a blind pick, so the pair's host cannot turn it off.
    pub(crate) requires_blind_pick: bool,
    /// A guest's blind pick stays hidden until they are ready, or a host could turn the option off
    /// for a moment to see it.
    withholds_pick: bool,
    /// The newest terms on which this side has been ready. The host may start on any of them.
    offers: VecDeque<Offer>,
    /// The last two blind picks to be revealed could not play each other at once.
    has_revealed_mismatch: bool,
    /// The opponent's fighter, from when they have settled on it until they pick another.
    opponents_choice: Option<FighterChoice>,
    /// What this side has declined, or cannot use.
    declined: Option<Item>,
    /// The player has been told that their present fighter is declined.
    was_declined: bool,
}

impl Lobby {
    /// `secret` must be one that the opponent cannot guess.
    pub(crate) fn new(
        side: Side,
        digests: Digests,
        stages: Stages,
        name: &str,
        fighter: &str,
        options: Options,
        secret: [u8; 16],
    ) -> Self {
        let choices = Choices {
            stage: stages.usual.clone(),
            asks_for_stage: false,
            options,
            is_blind: false,
            input_style: InputStyle::default(),
            is_at_result: false,
        };
        Self {
            side,
            pick: Pick { fighter: digests.choice(fighter), palette: 0 },
            local: LobbyState::new(display_name(name, side), digests.rules, choices.clone()),
            choices,
            digests: Arc::new(digests),
            stages,
            remote: None,
            readiness: Readiness::Choosing,
            matches_started: 0,
            news: None,
            blind_pick: BlindPick::new(secret),
            requires_blind_pick: false,
            withholds_pick: false,
            offers: VecDeque::new(),
            has_revealed_mismatch: false,
            opponents_choice: None,
            declined: None,
            was_declined: false,
        }
    }

    /// The host is P1.
    pub(crate) fn side(&self) -> Side {
        self.side
    }

    /// `name` is as the player gave it, since one who gave none is named for their side.
    pub(crate) fn set_side(&mut self, side: Side, name: &str) {
        self.side = side;
        self.local.name = display_name(name, side);
    }

    /// Ignores a fighter that this side does not have.
    pub(crate) fn set_fighter(&mut self, id: &str) {
        let choice = self.digests.choice(id);
        if choice.digest.is_some() && choice != self.pick.fighter {
            self.pick.fighter = choice;
            self.has_revealed_mismatch &= self.locked_since().is_some();
        }
    }

    pub(crate) fn set_ready(&mut self, is_ready: bool) {
        self.readiness = if is_ready { Readiness::Ready } else { Readiness::Choosing };
        // Whoever readies up while the opponent is choosing agrees to whatever they choose.
        if is_ready && self.has_opponent_left_result() {
            self.choices.is_at_result = false;
        }
    }

    /// Forgets the opponent, and keeps this side's choices.
    pub(crate) fn reset(&mut self, seed_half: u64) {
        self.stop_being_ready();
        self.choices.is_at_result = false;
        let name = std::mem::take(&mut self.local.name);
        self.local = LobbyState::new(name, self.digests.rules, self.choices.clone());
        self.local.seed_half = seed_half;
        self.remote = None;
        self.matches_started = 0;
        self.withholds_pick = false;
        self.offers.clear();
        self.has_revealed_mismatch = false;
        self.opponents_choice = None;
        self.was_declined = false;
    }

    /// Takes the opponent's newest state.
    pub(crate) fn receive(&mut self, remote: &LobbyState) -> Result<(), Violation> {
        if self.side == Side::P2 {
            remote.validate()?;
            self.follow_rules(&remote.choices);
        }
        // A guest has not arrived until it knows whether to show its pick.
        if !remote.knows_rules || self.remote.as_ref() == Some(remote) {
            return Ok(());
        }
        remote.validate()?;
        self.local.lacks_opponents_stage = !self.has_stage(&remote.choices.stage);
        let name = display_name(&remote.name, self.side.other());
        self.remote = Some(LobbyState { name, ..remote.clone() });
        Ok(())
    }

    fn follow_rules(&mut self, host: &Choices) {
        let is_blind = host.is_blind || self.requires_blind_pick;
        let is_unchanged =
            self.choices.options == host.options && self.choices.is_blind == is_blind;
        if self.has_opponent() && !is_unchanged {
            // A guest who agreed to the old rules has not agreed to the new ones.
            self.readiness = Readiness::Choosing;
            if self.choices.is_blind && !is_blind {
                self.news = Some(LobbyNews::BlindPickTurnedOff);
            }
        }
        self.choices.options = host.options;
        self.choices.is_blind = is_blind;
    }

    /// A player's pick. The opponent's under a blind pick is the one that they last revealed.
    pub(crate) fn pick_of(&self, side: Side) -> Option<&Pick> {
        if side == self.side { Some(&self.pick) } else { self.remote.as_ref()?.pick.as_ref() }
    }

    fn published_palettes(&self) -> [u8; 2] {
        worn_palettes(Side::BOTH.map(|side| self.state_of(side)?.pick.as_ref()))
    }

    pub(crate) fn has_opponent(&self) -> bool {
        self.remote.is_some()
    }

    fn has_opponent_left_result(&self) -> bool {
        self.remote.as_ref().is_some_and(|remote| !remote.choices.is_at_result)
    }

    /// When both blind picks became final, while their match has yet to start.
    pub(crate) fn locked_since(&self) -> Option<Duration> {
        self.blind_pick.locked_since()
    }

    /// Whether those picks have had to wait for a fighter to be sent.
    pub(crate) fn has_revealed_mismatch(&self) -> bool {
        self.has_revealed_mismatch
    }

    pub(crate) fn is_ready(&self, side: Side) -> bool {
        if side == self.side {
            self.readiness == Readiness::Ready || self.locked_since().is_some()
        } else {
            let next_match = Some(self.matches_started + 1);
            self.remote.as_ref().is_some_and(|remote| remote.ready_for == next_match)
        }
    }

    pub(crate) fn state_of(&self, side: Side) -> Option<&LobbyState> {
        if side == self.side { Some(&self.local) } else { self.remote.as_ref() }
    }

    pub(crate) fn choices_of(&self, side: Side) -> Option<&Choices> {
        if side == self.side { Some(&self.choices) } else { Some(&self.remote.as_ref()?.choices) }
    }

    /// The host's state, or this side's own until the host has been heard.
    pub(crate) fn host_state(&self) -> &LobbyState {
        self.state_of(Side::P1).unwrap_or(&self.local)
    }
}

/// What each side would wear with these picks. In a clash, the host has first choice.
pub(crate) fn worn_palettes(picks: [Option<&Pick>; 2]) -> [u8; 2] {
    let [host, guest] = picks.map(|pick| pick.map(|pick| &pick.fighter.id));
    let wanted = picks.map(|pick| pick.map_or(0, |pick| pick.palette));
    MatchSetup::distinct_palettes(wanted, host == guest)
}

fn match_seed([host_half, guest_half]: [u64; 2], number: u32) -> u64 {
    let words = [host_half, guest_half, number.into()].map(u64::to_le_bytes);
    xxhash_rust::xxh3::xxh3_64(words.as_flattened())
}

/// A name that is safe to show and never empty.
pub(crate) fn display_name(name: &str, side: Side) -> String {
    let name = clean_name(name);
    if name.is_empty() { format!("Player {}", side.index() + 1) } else { name }
}

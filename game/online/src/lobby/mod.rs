//! Who plays what, and when a match starts.
//!
//! Each side publishes one [`LobbyState`]. Only the host starts a match, by putting all of it in its
//! own state, so both begin the same match whatever the players press and whichever packets are lost.

mod digests;
mod messages;

use hindsight_data::{clean_name, is_valid_stage_id};
use hindsight_play::MatchSetup;
use hindsight_sim::Side;
use hindsight_sim::data::{InputStyle, Options};

pub(crate) use self::digests::{DataMismatch, Digests};
pub(crate) use self::messages::{FighterChoice, InvalidMessage, LobbyState, MatchStart};

/// Whether this side wants the next match to start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Readiness {
    Choosing,
    Ready,
}

/// One side of the lobby.
pub(crate) struct Lobby {
    side: Side,
    digests: Digests,
    pub(crate) local: LobbyState,
    /// The opponent's newest state, validated and safe to show.
    remote: Option<LobbyState>,
    pub(crate) readiness: Readiness,
    pub(crate) matches_started: u32,
}

impl Lobby {
    pub(crate) fn new(
        side: Side,
        digests: Digests,
        name: &str,
        fighter: &str,
        stage: &str,
        options: Options,
    ) -> Self {
        let local = LobbyState {
            name: display_name(name, side),
            rules_digest: digests.rules,
            fighter: digests.choice(fighter),
            opponent: None,
            stage: stage.to_owned(),
            options,
            input_style: InputStyle::default(),
            input_delay: 0,
            seed_half: 0,
            ready_for: None,
            start: None,
            palette: 0,
            start_palettes: [0; 2],
        };
        Self {
            side,
            digests,
            local,
            remote: None,
            readiness: Readiness::Choosing,
            matches_started: 0,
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
        if self.digests.has(&choice) {
            self.local.fighter = choice;
        }
    }

    pub(crate) fn set_stage(&mut self, id: &str) {
        if is_valid_stage_id(id) {
            self.local.stage = id.to_owned();
        }
    }

    pub(crate) fn set_options(&mut self, options: Options) {
        if self.side == Side::P1 && options.is_playable() {
            self.local.options = options;
        }
    }

    /// Forgets the opponent, and keeps this side's choices.
    pub(crate) fn reset(&mut self, seed_half: u64) {
        self.local.seed_half = seed_half;
        self.local.opponent = None;
        self.local.ready_for = None;
        self.local.start = None;
        self.remote = None;
        self.readiness = Readiness::Choosing;
        self.matches_started = 0;
    }

    /// Takes the opponent's newest state.
    pub(crate) fn receive(&mut self, remote: &LobbyState) -> Result<(), InvalidMessage> {
        if self.remote.as_ref() == Some(remote) {
            return Ok(());
        }
        remote.validate()?;
        if self.side == Side::P2 && self.local.options != remote.options {
            self.local.options = remote.options;
            // A guest who agreed to the old options has not agreed to the new ones.
            if self.remote.is_some() {
                self.readiness = Readiness::Choosing;
            }
        }
        self.local.opponent = Some(self.digests.choice(&remote.fighter.id));
        let name = display_name(&remote.name, self.side.other());
        self.remote = Some(LobbyState { name, ..remote.clone() });
        Ok(())
    }

    /// Called while no match runs. Gives a match to start, with its seed.
    pub(crate) fn next_match(
        &mut self,
        link_is_measured: bool,
    ) -> Result<Option<(MatchStart, u64)>, InvalidMessage> {
        let number = self.matches_started + 1;
        let is_ready = self.readiness == Readiness::Ready && link_is_measured;
        self.local.ready_for = is_ready.then_some(number);
        let Some(remote) = &self.remote else { return Ok(None) };
        let start = match self.side {
            Side::P1 => self.agreed_match(remote, number),
            // The host acted on a "ready" that this side did send, even if it has since been
            // taken back.
            Side::P2 => remote.start.clone().filter(|start| start.number == number),
        };
        let Some(start) = start else { return Ok(None) };
        start.validate()?;
        if !start.fighters.iter().all(|fighter| self.digests.has(fighter)) {
            return Err(InvalidMessage("the match has a fighter that this side lacks"));
        }
        let seed = match_seed(self.side.pair(self.local.seed_half, remote.seed_half), number);
        if self.side == Side::P1 {
            self.local.start = Some(start.clone());
            self.local.start_palettes = self.palettes();
        }
        self.matches_started = number;
        self.readiness = Readiness::Choosing;
        self.local.ready_for = None;
        Ok(Some((start, seed)))
    }

    /// For the host: the match, once both are ready and the guest has seen the host's choices.
    fn agreed_match(&self, guest: &LobbyState, number: u32) -> Option<MatchStart> {
        let host = &self.local;
        let are_both_ready = host.ready_for == Some(number) && guest.ready_for == Some(number);
        let is_guest_up_to_date =
            guest.opponent.as_ref() == Some(&host.fighter) && guest.options == host.options;
        if !are_both_ready || !is_guest_up_to_date || self.data_mismatch().is_some() {
            return None;
        }
        Some(MatchStart {
            number,
            fighters: [host.fighter.clone(), guest.fighter.clone()],
            stage: host.stage.clone(),
            options: host.options,
            input_styles: [host.input_style, guest.input_style],
        })
    }

    /// Only the rules and the two fighters are compared, so no other file can block a match.
    pub(crate) fn data_mismatch(&self) -> Option<DataMismatch> {
        let remote = self.remote.as_ref()?;
        if remote.rules_digest != self.local.rules_digest {
            return Some(DataMismatch::Rules);
        }
        if let Some(local_copy) = &self.local.opponent
            && let Some(mismatch) = DataMismatch::of_fighter(local_copy, &remote.fighter)
        {
            return Some(mismatch);
        }
        // The opponent may still be describing this side's previous choice.
        let remote_copy =
            remote.opponent.as_ref().filter(|copy| copy.id == self.local.fighter.id)?;
        DataMismatch::of_fighter(&self.local.fighter, remote_copy)
    }

    /// What each side would wear if a match started now. In a clash, the host has first choice.
    pub(crate) fn palettes(&self) -> [u8; 2] {
        let states = Side::BOTH.map(|side| self.state_of(side));
        let [host, guest] = states.map(|state| state.map(|state| &state.fighter.id));
        let wanted = states.map(|state| state.map_or(0, |state| state.palette));
        MatchSetup::distinct_palettes(wanted, host == guest)
    }

    pub(crate) fn digests(&self) -> &Digests {
        &self.digests
    }

    pub(crate) fn has_opponent(&self) -> bool {
        self.remote.is_some()
    }

    pub(crate) fn is_ready(&self, side: Side) -> bool {
        if side == self.side {
            self.readiness == Readiness::Ready
        } else {
            let next_match = Some(self.matches_started + 1);
            self.remote.as_ref().is_some_and(|remote| remote.ready_for == next_match)
        }
    }

    pub(crate) fn state_of(&self, side: Side) -> Option<&LobbyState> {
        if side == self.side { Some(&self.local) } else { self.remote.as_ref() }
    }

    /// The host's state, or this side's own until the host has been heard.
    pub(crate) fn host_state(&self) -> &LobbyState {
        self.state_of(Side::P1).unwrap_or(&self.local)
    }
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

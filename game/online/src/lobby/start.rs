//! From both players' "ready" to the match: what this side publishes, and what it agrees to start.

use std::time::Duration;

use hindsight_sim::Side;
use hindsight_sim::data::{InputStyle, Options};

use super::blind_pick::commitment;
use super::messages::Holding;
use super::{
    FighterChoice, Lobby, LobbyNews, LobbyState, MatchStart, Readiness, Violation, match_seed,
};

/// More changes of mind than a player can make in a round trip.
const REMEMBERED_OFFERS: usize = 16;

/// A match that this side has said that it is ready for, with its pick in the open.
#[derive(PartialEq)]
pub(super) struct Offer {
    number: u32,
    fighter: FighterChoice,
    options: Options,
    input_style: InputStyle,
}

impl Offer {
    fn of_guest(start: &MatchStart) -> Self {
        Self {
            number: start.number,
            fighter: start.fighters[Side::P2].clone(),
            options: start.options,
            input_style: start.input_styles[Side::P2],
        }
    }
}

impl Lobby {
    /// Called while no match runs. Brings `local` up to date, and gives a match to start, with its seed.
    pub(crate) fn next_match(
        &mut self,
        may_start: bool,
        now: Duration,
    ) -> Result<Option<(MatchStart, u64)>, Violation> {
        let number = self.matches_started + 1;
        self.answer_opponents_pick();
        self.notice_decline();
        self.take_back_rematch();
        self.blind_pick.unlock_unless_held(self.remote.as_ref().and_then(|remote| remote.seal));
        if self.locked_since().is_none() {
            let may_start = may_start && self.have_same_rules();
            self.publish_choices(self.readiness == Readiness::Ready && may_start, number);
        }
        let are_picks_final =
            if self.local.choices.is_blind { self.advance_blind_pick(number, now)? } else { true };
        self.local.seal = self.blind_pick.seal();
        let Some(remote) = &self.remote else { return Ok(None) };
        let start = match self.side {
            Side::P1 if are_picks_final => self.agreed_match(remote, number),
            Side::P1 => None,
            Side::P2 => self.ordered_match(remote, number, are_picks_final)?,
        };
        let Some(start) = start else { return Ok(None) };
        start.validate()?;
        if !start.fighters.iter().all(|fighter| self.digests.has(fighter)) {
            return Err(Violation::Invalid("the match has a fighter that this side lacks"));
        }
        let seed = match_seed(self.side.pair(self.local.seed_half, remote.seed_half), number);
        if self.side == Side::P1 {
            self.local.start = Some(start.clone());
            self.local.start_palettes = self.published_palettes();
        }
        self.matches_started = number;
        self.has_revealed_mismatch = false;
        self.stop_being_ready();
        // Nothing is published during a match, so this is for its end.
        self.choices.is_at_result = true;
        self.local.choices.is_at_result = true;
        Ok(Some((start, seed)))
    }

    /// A player who asked for a rematch has not agreed to face another fighter.
    fn take_back_rematch(&mut self) {
        let wants_rematch = self.choices.is_at_result && self.readiness == Readiness::Ready;
        if wants_rematch && self.has_opponent_left_result() {
            self.readiness = Readiness::Choosing;
            self.choices.is_at_result = false;
            self.news = Some(LobbyNews::OpponentChangesFighter);
        }
    }

    fn publish_choices(&mut self, is_ready: bool, number: u32) {
        let knows_rules = self.side == Side::P1 || self.remote.is_some();
        let is_ready = is_ready && knows_rules;
        let ready_for = is_ready.then_some(number);
        // The opponent may have locked against the old choices, and a new commitment frees them.
        if self.local.ready_for != ready_for || self.local.choices != self.choices {
            self.blind_pick.withdraw();
        }
        self.local.knows_rules = knows_rules;
        self.local.choices.clone_from(&self.choices);
        self.local.ready_for = ready_for;
        if self.choices.is_blind {
            self.withholds_pick = self.side == Side::P2 && knows_rules;
            if is_ready {
                self.has_revealed_mismatch = false;
                self.blind_pick.commit(&self.pick, self.side, number, self.local.seed_half);
            }
            return;
        }
        if is_ready {
            self.withholds_pick = false;
            self.offer(number);
        }
        self.local.pick = (knows_rules && !self.withholds_pick).then(|| self.pick.clone());
        // A transfer need not wait until the match may start.
        self.local.has_chosen = self.readiness == Readiness::Ready;
    }

    /// Notes the terms on which this side is telling the opponent that it is ready.
    fn offer(&mut self, number: u32) {
        let offer = Offer {
            number,
            fighter: self.pick.fighter.clone(),
            options: self.choices.options,
            input_style: self.choices.input_style,
        };
        if self.offers.back() != Some(&offer) {
            if self.offers.len() == REMEMBERED_OFFERS {
                self.offers.pop_front();
            }
            self.offers.push_back(offer);
        }
    }

    /// Returns whether both picks have been revealed, and can play each other.
    fn advance_blind_pick(&mut self, number: u32, now: Duration) -> Result<bool, Violation> {
        let Some(remote) = &self.remote else { return Ok(false) };
        if let Some(theirs) = remote.seal
            && self.are_both_ready(remote, number)
            && let Some((pick, salt)) = self.blind_pick.lock(theirs, now)
        {
            // They stay published until the next reveal, so a lost packet cannot hide them.
            self.local.pick = Some(pick);
            self.local.has_chosen = true;
            self.local.salt = Some(salt);
        }
        let Some(owed) = self.blind_pick.owed() else { return Ok(false) };
        let revealed = remote.pick.as_ref().zip(remote.salt);
        let is_revealed = revealed
            .is_some_and(|(pick, salt)| commitment(pick, salt, self.side.other(), number) == owed);
        let has_started = remote.start.as_ref().is_some_and(|start| start.number == number);
        let is_still_locked = remote.seal.is_some_and(|seal| seal.commitment == owed);
        if is_revealed && self.published_mismatch().is_some() {
            // Both picks stand while a fighter is sent. If it is declined, both choose again.
            self.has_revealed_mismatch = true;
            if self.is_a_pick_declined(remote) || !is_still_locked {
                self.choices.is_at_result = false;
                self.stop_being_ready();
            }
            return Ok(false);
        }
        if is_still_locked || (is_revealed && has_started) {
            Ok(is_revealed)
        } else {
            Err(Violation::ChangedPick)
        }
    }

    /// Whether both are ready for the same match, on the same terms.
    fn are_both_ready(&self, remote: &LobbyState, number: u32) -> bool {
        let (ours, theirs) = (&self.local.choices, &remote.choices);
        self.local.ready_for == Some(number)
            && remote.ready_for == Some(number)
            && ours.options == theirs.options
            && ours.is_blind == theirs.is_blind
            && ours.is_at_result == theirs.is_at_result
    }

    /// For the host: the match, once both are ready and the guest has seen the host's fighter.
    fn agreed_match(&self, guest: &LobbyState, number: u32) -> Option<MatchStart> {
        let host = &self.local;
        let fighters = [&host.pick.as_ref()?.fighter, &guest.pick.as_ref()?.fighter];
        let is_guest_up_to_date = self.opponents_holding(guest) == Some(Holding::Has);
        let is_agreed = self.are_both_ready(guest, number) && is_guest_up_to_date;
        (is_agreed && self.published_mismatch().is_none()).then(|| MatchStart {
            number,
            fighters: fighters.map(Clone::clone),
            stage: self.next_stage().to_owned(),
            options: host.choices.options,
            input_styles: [host.choices.input_style, guest.choices.input_style],
        })
    }

    /// For the guest: the match that the host has started, if the host had the right to.
    fn ordered_match(
        &self,
        host: &LobbyState,
        number: u32,
        are_picks_final: bool,
    ) -> Result<Option<MatchStart>, Violation> {
        let Some(start) = host.start.as_ref().filter(|start| start.number == number) else {
            return Ok(None);
        };
        if self.blind_pick.owed().is_some() {
            let revealed = [host, &self.local].map(|state| Some(&state.pick.as_ref()?.fighter));
            let is_as_revealed = start.fighters.each_ref().map(Some) == revealed
                && host.start_palettes == self.published_palettes()
                && start.options == self.local.choices.options
                && start.input_styles[Side::P2] == self.local.choices.input_style;
            if !are_picks_final || !is_as_revealed {
                return Err(Violation::ChangedPick);
            }
        } else if !self.offers.contains(&Offer::of_guest(start)) {
            // A "ready" that was sent counts, even if it has since been taken back.
            return Err(Violation::Invalid("this side was never ready for such a match"));
        }
        Ok(Some(start.clone()))
    }

    pub(super) fn stop_being_ready(&mut self) {
        self.readiness = Readiness::Choosing;
        self.blind_pick.withdraw();
        self.local.ready_for = None;
        self.local.seal = None;
    }
}

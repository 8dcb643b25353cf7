//! Whether both sides have the data for the next match, and what this side must fetch if not.

use std::sync::Arc;

use hindsight_sim::Side;

use super::messages::Holding;
use super::{DataMismatch, Digests, FighterChoice, Lobby, LobbyNews, LobbyState, Readiness};
use crate::sharing::Item;

impl Lobby {
    pub(crate) fn digests(&self) -> &Digests {
        &self.digests
    }

    /// Says what this side has by now, and what it has declined or cannot use.
    pub(crate) fn set_data(&mut self, digests: &Arc<Digests>, declined: Option<&Item>) {
        self.declined = declined.cloned();
        if !Arc::ptr_eq(&self.digests, digests) {
            self.digests = digests.clone();
            // Under other rules, the same fighter has another digest.
            self.pick.fighter = digests.choice(&self.pick.fighter.id);
            self.local.rules_digest = digests.rules;
        }
    }

    /// What this side lacks for the next match. The host's rules count, and come first.
    pub(crate) fn wanted(&self) -> Option<Item> {
        let remote = self.remote.as_ref()?;
        if !self.have_same_rules() {
            return (self.side == Side::P2).then_some(Item::Rules(remote.rules_digest));
        }
        let fighter = self.opponents_choice.as_ref()?;
        (!self.digests.has(fighter)).then(|| Item::Fighter(fighter.clone()))
    }

    pub(super) fn have_same_rules(&self) -> bool {
        self.remote.as_ref().is_none_or(|remote| remote.rules_digest == self.local.rules_digest)
    }

    /// Only the rules and the two fighters are compared, so no other file can block a match. The
    /// fighters of a blind pick are compared as they are revealed.
    pub(crate) fn data_mismatch(&self) -> Option<DataMismatch> {
        let is_hidden = self.choices.is_blind && !self.has_revealed_mismatch;
        self.published_mismatch().filter(|mismatch| !is_hidden || *mismatch == DataMismatch::Rules)
    }

    pub(super) fn published_mismatch(&self) -> Option<DataMismatch> {
        let remote = self.remote.as_ref()?;
        if !self.have_same_rules() {
            return Some(DataMismatch::Rules);
        }
        let lack_here =
            remote.pick.as_ref().and_then(|pick| self.digests.local_id(&pick.fighter).err());
        let own_id = || self.local.pick.as_ref().map(|pick| pick.fighter.id.clone());
        match self.opponents_holding(remote) {
            Some(Holding::Declines) => own_id().map(DataMismatch::FighterDeclinedThere),
            _ if lack_here.is_some() => lack_here,
            Some(Holding::Lacks) => own_id().map(DataMismatch::FighterMissingThere),
            Some(Holding::HasAnotherVersion) => own_id().map(DataMismatch::FighterDiffers),
            Some(Holding::Has) | None => None,
        }
    }

    /// Whether the opponent has the fighter that this side has on show, once they have said.
    pub(super) fn opponents_holding(&self, remote: &LobbyState) -> Option<Holding> {
        remote.opponent?.holding_of(&self.local.pick.as_ref()?.fighter)
    }

    /// Whether the other side has said that it lacks the fighter that `side` has on show. Under
    /// different rules every fighter differs, which says nothing about any one of them.
    pub(crate) fn is_fighter_missing(&self, side: Side) -> bool {
        self.have_same_rules() && self.holding_of(side).is_some_and(|it| it != Holding::Has)
    }

    pub(crate) fn is_fighter_declined(&self, side: Side) -> bool {
        self.holding_of(side) == Some(Holding::Declines)
    }

    fn holding_of(&self, side: Side) -> Option<Holding> {
        let pick = self.state_of(side)?.pick.as_ref()?;
        self.state_of(side.other())?.opponent?.holding_of(&pick.fighter)
    }

    /// Whether either side has declined the fighter that the other has on show.
    pub(super) fn is_a_pick_declined(&self, remote: &LobbyState) -> bool {
        self.opponents_holding(remote) == Some(Holding::Declines)
            || remote.pick.as_ref().is_some_and(|pick| self.has_declined(&pick.fighter))
    }

    fn has_declined(&self, fighter: &FighterChoice) -> bool {
        matches!(&self.declined, Some(Item::Fighter(declined)) if declined == fighter)
    }

    /// Follows the opponent's pick, and tells them whether this side has it.
    pub(super) fn answer_opponents_pick(&mut self) {
        let Some(remote) = &self.remote else { return };
        let fighter = remote.pick.as_ref().map(|pick| &pick.fighter);
        // A "ready" that is taken back does not stop a transfer. Only another pick does.
        if remote.has_chosen || self.opponents_choice.as_ref() != fighter {
            self.opponents_choice = fighter.filter(|_| remote.has_chosen).cloned();
        }
        self.local.opponent = fighter.map(|fighter| {
            fighter.echo(match self.digests.local_id(fighter) {
                Ok(_) => Holding::Has,
                Err(_) if self.has_declined(fighter) => Holding::Declines,
                Err(DataMismatch::FighterDiffers(_)) => Holding::HasAnotherVersion,
                Err(_) => Holding::Lacks,
            })
        });
    }

    /// A player whose fighter is declined goes back to choosing, once.
    pub(super) fn notice_decline(&mut self) {
        let Some(remote) = &self.remote else { return };
        let is_declined = self.opponents_holding(remote) == Some(Holding::Declines);
        if is_declined && !self.was_declined {
            self.readiness = Readiness::Choosing;
            self.choices.is_at_result = false;
            self.news = Some(LobbyNews::FighterDeclined);
        }
        self.was_declined = is_declined;
    }
}

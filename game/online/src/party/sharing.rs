//! What a member fetches from the host, and gives to it. Fighters never pass between members directly.
//!
//! One thing is fetched at a time: the host's rules, or else the opponent's fighter, or else what the
//! match on show needs.

use super::Party;
use super::messages::{MAX_FEED_BYTES, ToHost};
use crate::lobby::DataMismatch;
use crate::sharing::{HOST, Item, Readiness};
use crate::{DisconnectReason, EndKind};

impl Party {
    pub(super) fn update_sharing(&mut self) {
        if !self.is_joined() {
            return;
        }
        self.sharing.update(self.now);
        if let Some(digest) = self.missing_rules {
            self.fetch_rules(digest);
        } else if self.turn.is_some() {
            self.fetch_opponents_fighter();
        }
        while let Some(request) = self.sharing.next_request() {
            self.role.send(ToHost::Request(request));
        }
        while let Some((_, response)) = self.sharing.next_response() {
            self.role.send(ToHost::Response(response));
        }
    }

    /// A member gets no turn until the host knows that it has the rules.
    fn fetch_rules(&mut self, digest: u64) {
        let rules = Item::Rules(digest);
        self.sharing.want(Some((rules.clone(), HOST)));
        if self.sharing.catalog().has(&rules) {
            self.missing_rules = None;
            self.role.send(ToHost::Rules(digest));
        } else if let Some(reason) = self.failed_download() {
            self.end(reason);
        }
    }

    fn fetch_opponents_fighter(&mut self) {
        let Some(turn) = &self.turn else { return };
        let peer = &turn.peer;
        let is_connected = peer.disconnect_reason().is_none();
        // The party's rules are settled, so no opponent can offer others.
        let wanted = peer.lobby.wanted().filter(|item| is_connected && item.fighter_id().is_some());
        let owner = peer.player(peer.side().other()).map_or("", |player| player.name);
        self.sharing.want(wanted.map(|item| (item, owner)));

        // With nobody to choose, a member leaves. A host that did would end everyone's evening.
        if !self.settings.is_unattended() {
            return;
        }
        let declined = match peer.lobby.data_mismatch() {
            Some(mismatch @ DataMismatch::FighterDeclinedThere(_)) if is_connected => {
                Some(DisconnectReason::new(EndKind::Refused, mismatch.to_string()))
            }
            _ => None,
        };
        match self.failed_download().or(declined) {
            Some(reason) if self.is_host() => self.notify_once(reason.sentence),
            Some(reason) => self.end(reason),
            None => {}
        }
    }

    fn failed_download(&self) -> Option<DisconnectReason> {
        let failed = self.sharing.incoming().filter(|transfer| transfer.has_failed())?;
        Some(DisconnectReason::not_taken(failed, &self.sharing))
    }

    /// Begins to show the next match that is not this side's own, once all that it needs is here.
    pub(super) fn start_next_watched_match(&mut self) {
        // The host's messages are read in order, so a feed that is left to fill up would shut them out.
        let cannot_wait = self.watching.player.space() < MAX_FEED_BYTES;
        let Some(header) = self.watching.awaited() else { return };
        let catalog = self.sharing.catalog();
        let readiness = if self.turn.is_none() && self.missing_rules.is_none() {
            self.sharing.prepare_to_watch(header)
        } else if header.first_missing(catalog, HOST).is_none() {
            Readiness::Ready
        } else if self.turn.is_some() {
            return self.watching.skip_awaited();
        } else {
            Readiness::Fetching
        };
        match readiness {
            Readiness::Ready => {
                let replays = self.settings.replays.as_deref();
                self.watching.start_awaited(self.sharing.catalog(), replays);
            }
            Readiness::Fetching if cannot_wait => self.watching.skip_awaited(),
            Readiness::Fetching => {}
            Readiness::Failed { reason, .. } => {
                self.notify(format!("{} That match is not shown.", reason.sentence));
                self.watching.skip_awaited();
            }
        }
    }
}

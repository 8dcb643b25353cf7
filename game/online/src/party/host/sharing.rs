//! The host fetches a fighter from its player once, and passes it on to whoever asks.
//!
//! It fetches only for the pair whose turn it is: what one of them asks for, from the other, and what
//! the referee needs for their match. Like a server's referee, it does not ask anyone's leave. The
//! host's own player is asked, as any member is.

use hindsight_sim::Side;

use super::PartyHost;
use super::pairing::Pairing;
use crate::TransferState;
use crate::party::MemberId;
use crate::party::messages::ToMember;
use crate::sharing::{Item, Recipient, encode};

impl PartyHost {
    pub(super) fn rules_digest(&self) -> u64 {
        self.sharing.catalog().digests.rules
    }

    pub(super) fn update_sharing(&mut self) {
        self.sharing.receive_from_spectators(&mut self.spectators);
        self.sharing.update_download(self.now);
        let wanted = self.next_to_fetch();
        let source = wanted.as_ref().map(|&(_, owner)| owner);
        if source != self.source {
            self.sharing.want(None);
            self.send_requests();
            self.source = source;
        }
        let name =
            source.and_then(|owner| self.roster.get(owner)).map(|it| it.member.name.as_str());
        self.sharing.want(wanted.map(|(item, _)| (item, name.unwrap_or_default())));
        self.send_requests();
        self.refuse_what_cannot_be_fetched();
        while let Some((recipient, response)) = self.sharing.next_response() {
            match recipient {
                Recipient::Member(member) => self.queue_for(member, ToMember::Response(response)),
                Recipient::Spectator(id) => {
                    _ = self.spectators.send_message(id, &encode(&response))
                }
                Recipient::Opponent | Recipient::PartyHost => unreachable!("a host has neither"),
            }
        }
    }

    /// A fighter that the host lacks, and whose it is. The referee's need comes first.
    fn next_to_fetch(&mut self) -> Option<(Item, MemberId)> {
        let pairing = self.pairing.as_mut().filter(|pairing| pairing.is_intact())?;
        let catalog = self.sharing.catalog();
        let header = pairing.referee.next_header();
        let for_referee = header.iter().flat_map(|header| {
            Side::BOTH.map(|side| (Item::Fighter(header.start.fighters[side].clone()), side))
        });
        let for_players = self.sharing.uploads.missing(catalog).filter_map(|(recipient, item)| {
            Some((item.clone(), owner_side(pairing, recipient, item)?))
        });
        let (item, side) = for_referee.chain(for_players).find(|(item, _)| !catalog.has(item))?;
        Some((item, pairing.players[side]))
    }

    fn refuse_what_cannot_be_fetched(&mut self) {
        let failure = match self.sharing.incoming().map(|transfer| &transfer.state) {
            Some(TransferState::Refused(cause)) => {
                self.sharing.failed_item().cloned().zip(Some(cause.clone()))
            }
            _ => None,
        };
        let (catalog, pairing) = (self.sharing.catalog().clone(), self.pairing.as_ref());
        self.sharing.uploads.refuse_missing(&catalog, |(recipient, item)| match &failure {
            Some((failed, cause)) if failed == item => Some(cause.clone()),
            _ if pairing.is_some_and(|it| owner_side(it, recipient, item).is_some()) => None,
            _ => Some("the host does not have it".into()),
        });
    }

    /// Whether the pair's next match must wait for the referee to get a fighter. If that fails, the
    /// referee declines the match.
    pub(super) fn awaits_fighter(&self, pairing: &mut Pairing) -> bool {
        let catalog = self.sharing.catalog();
        let lacks_fighter = pairing.referee.next_header().is_some_and(|header| {
            !header.start.fighters.iter().all(|fighter| catalog.digests.has(fighter))
        });
        lacks_fighter && self.sharing.failed_item().is_none()
    }

    /// Whose fighter the pair's next match needs, if the referee has failed to get it.
    pub(super) fn owner_of_failed_fighter(&self, pairing: &mut Pairing) -> Option<Side> {
        let Item::Fighter(failed) = self.sharing.failed_item()? else { return None };
        let header = pairing.referee.next_header()?;
        Side::BOTH.into_iter().find(|&side| header.start.fighters[side] == *failed)
    }

    /// A member's next link knows nothing of the transfers on the last.
    pub(super) fn forget_transfers(&mut self, member: MemberId) {
        self.sharing.uploads.retain(|recipient| recipient != Recipient::Member(member));
        if self.source == Some(member) {
            self.sharing.restart_download();
            self.source = None;
        }
    }

    fn send_requests(&mut self) {
        while let Some(request) = self.sharing.next_request() {
            if let Some(source) = self.source {
                self.queue_for(source, ToMember::Request(request));
            }
        }
    }

    fn queue_for(&mut self, member: MemberId, message: ToMember) {
        if let Some(entry) = self.roster.get_mut(member) {
            entry.delivery.outbox.push_back(message);
        }
    }
}

/// If one of the pair asks for a fighter, it is the other's.
fn owner_side(pairing: &Pairing, asker: Recipient, item: &Item) -> Option<Side> {
    let (Recipient::Member(member), Item::Fighter(_)) = (asker, item) else { return None };
    pairing.side_of(member).map(Side::other)
}

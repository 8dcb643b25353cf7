//! Fetches what this player lacks from the opponent, and gives the opponent and spectators what they lack.

use std::time::Duration;

use super::Peer;
use super::messages::Message;
use crate::sharing::{Recipient, encode};
use crate::{DisconnectReason, Sharing, Transfer};

impl Peer {
    /// The fighters and rules that this connection has brought, and those on their way. In a party,
    /// ask the party.
    pub fn sharing(&self) -> &Sharing {
        &self.sharing
    }

    /// The same, to answer an offer.
    pub fn sharing_mut(&mut self) -> &mut Sharing {
        &mut self.sharing
    }

    pub(super) fn update_sharing(&mut self, now: Duration) {
        self.sharing.receive_from_spectators(&mut self.spectators.host);
        self.sharing.update(now);
    }

    pub(super) fn tell_lobby_of_data(&mut self) {
        let declined = match &self.pairing {
            Some(pairing) => pairing.declined.as_ref(),
            None => self.sharing.failed_item(),
        };
        self.lobby.set_data(&self.sharing.catalog().digests, declined);
    }

    pub(super) fn fetch_what_is_missing(&mut self) {
        if self.is_in_party() || self.is_disconnected() {
            return;
        }
        let wanted = self.lobby.wanted();
        let owner = self.lobby.state_of(self.side().other()).map_or("", |state| &state.name);
        self.sharing.want(wanted.map(|item| (item, owner)));

        // Another fighter gets round a failure, if there is anyone to choose one. Rules have no other.
        let [incoming, outgoing] = self.failed_transfers();
        let is_final =
            |failed: &Transfer| self.settings.is_unattended() || failed.fighter.is_none();
        if [incoming, outgoing].into_iter().flatten().any(is_final)
            && let Some(reason) = self.failed_transfer()
        {
            self.send_sharing_messages();
            self.disconnect(reason);
        }
    }

    /// The transfer from the opponent and the one to them, each if it was declined or refused.
    fn failed_transfers(&self) -> [Option<&Transfer>; 2] {
        [self.sharing.incoming(), self.sharing.uploads.transfer_to(Recipient::Opponent)]
            .map(|transfer| transfer.filter(|transfer| transfer.has_failed()))
    }

    /// Why no match can start, if a transfer has failed.
    pub(super) fn failed_transfer(&self) -> Option<DisconnectReason> {
        match self.failed_transfers() {
            [Some(incoming), _] => Some(DisconnectReason::not_taken(incoming, &self.sharing)),
            [None, Some(outgoing)] => Some(DisconnectReason::not_given(outgoing)),
            [None, None] => None,
        }
    }

    /// The link has room for every honest exchange, so what does not fit is dropped.
    pub(super) fn send_sharing_messages(&mut self) {
        while let Some(request) = self.sharing.next_request() {
            _ = self.send_message(&Message::Request(request));
        }
        while let Some((recipient, response)) = self.sharing.next_response() {
            _ = match recipient {
                Recipient::Spectator(id) => {
                    self.spectators.host.send_message(id, &encode(&response))
                }
                _ => self.send_message(&Message::Response(response)),
            };
        }
        if self.is_disconnected() {
            self.restart_sharing();
        }
    }

    /// The opponent's next link knows nothing of the transfers on the last.
    pub(super) fn restart_sharing(&mut self) {
        self.sharing.restart_download();
        self.sharing.uploads.retain(|recipient| recipient != Recipient::Opponent);
    }
}

//! What the host does about each message of a member who has been let in.

use super::PartyHost;
use crate::party::MemberId;
use crate::party::messages::{ToHost, ToMember};
use crate::party::news::Event;
use crate::sharing::Recipient;

impl PartyHost {
    /// Acts on a message from `member`, who can speak only for themselves.
    pub(in crate::party) fn handle_message(&mut self, member: MemberId, message: ToHost) {
        match message {
            ToHost::Hello(_) => {}
            ToHost::SitOut(is_sitting_out) => self.set_sitting_out(member, is_sitting_out),
            ToHost::Say(text) => self.pass_on_line(member, &text),
            ToHost::Status { pairing, status } => {
                if let Some((pairing, side)) = self.pairing_of(member, pairing) {
                    pairing.statuses[side] = status;
                }
            }
            ToHost::Feed { pairing, bytes } => {
                let now = self.now;
                if let Some((pairing, side)) = self.pairing_of(member, pairing)
                    && !pairing.referee.push(side, &bytes)
                {
                    pairing.interrupt(now);
                }
            }
            ToHost::PairingFailed { pairing } => {
                let now = self.now;
                if let Some((pairing, _)) = self.pairing_of(member, pairing) {
                    pairing.interrupt(now);
                }
            }
            ToHost::Rules(digest) => {
                let has_rules = digest == self.rules_digest();
                if let Some(entry) = self.roster.get_mut(member) {
                    entry.has_rules = has_rules;
                }
            }
            ToHost::Request(request) => {
                if let Some(entry) = self.roster.get(member) {
                    let recipient = Recipient::Member(member);
                    self.sharing.handle_request(recipient, &entry.member.name, request);
                }
            }
            ToHost::Response(response) if self.source == Some(member) => {
                self.sharing.handle_response(response);
            }
            ToHost::Response(_) => {}
            ToHost::Goodbye => {
                if let Some(link) = self.remove_member(member, Event::Left) {
                    self.links.close(self.now, link);
                }
            }
        }
    }

    /// Whoever comes back goes to the back of the queue.
    pub(super) fn set_sitting_out(&mut self, member: MemberId, is_sitting_out: bool) {
        let Some(entry) = self.roster.get_mut(member) else { return };
        entry.member.is_sitting_out = is_sitting_out;
        if is_sitting_out {
            self.queue.remove(member);
        } else if !self.pairing.as_ref().is_some_and(|pairing| pairing.is_turn_of(member)) {
            self.queue.push_back(member);
        }
    }

    fn pass_on_line(&mut self, speaker: MemberId, text: &str) {
        let Some(entry) = self.roster.get_mut(speaker) else { return };
        let Some(text) = entry.chat.admit(self.now, text) else { return };
        let line = ToMember::Line { speaker, name: entry.member.name.clone(), text };
        for listener in self.roster.entries.iter_mut().filter(|entry| entry.member.id != speaker) {
            listener.delivery.outbox.push_back(line.clone());
        }
    }
}

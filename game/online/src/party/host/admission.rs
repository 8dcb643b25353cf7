//! Members' comings and goings, and what the host does about each of their messages.

use std::time::Duration;

use hindsight_netcode::party::{LinkEvent, LinkId};

use super::PartyHost;
use super::delivery::Delivery;
use super::roster::Entry;
use crate::chat::ChatLimiter;
use crate::lobby::InvalidMessage;
use crate::party::messages::{Hello, ToHost, ToMember, encode};
use crate::party::news::{Event, Farewell};
use crate::party::{Member, MemberId, Standing};

/// A link that has not said hello by then is closed.
const HELLO_TIMEOUT: Duration = Duration::from_secs(10);

impl PartyHost {
    pub(super) fn handle_link_events(&mut self) {
        while let Some((link, event)) = self.links.next_event() {
            match event {
                LinkEvent::Opened => _ = self.newcomers.insert(link, self.now + HELLO_TIMEOUT),
                LinkEvent::Message(bytes) => self.handle_bytes(link, &bytes),
                _ => {
                    self.newcomers.remove(&link);
                    if let (Some(member), None) = (self.roster.on_link(link), self.closing) {
                        self.remove_member(member, Event::WasLost);
                    }
                }
            }
        }
        let is_overdue = |_: &LinkId, deadline: &mut Duration| self.now >= *deadline;
        for (link, _) in self.newcomers.extract_if(.., is_overdue) {
            self.links.close(self.now, link);
        }
    }

    fn handle_bytes(&mut self, link: LinkId, bytes: &[u8]) {
        let is_newcomer = self.newcomers.remove(&link).is_some();
        match (ToHost::decode(bytes), self.roster.on_link(link)) {
            (Ok(ToHost::Hello(hello)), None) if is_newcomer => self.admit(link, hello),
            (Ok(ToHost::Goodbye | ToHost::SitOut(_)), _) if self.closing.is_some() => {}
            (Ok(message), Some(member)) => self.handle_message(member, message),
            (Err(InvalidMessage(why)), Some(member)) => {
                log::debug!("refused a member's message: {why}");
                self.dismiss(member, Event::WasLost, Farewell::Misbehaved);
            }
            // It has been turned away already, or has not begun with a hello.
            (_, None) => self.links.close(self.now, link),
        }
    }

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
            ToHost::Goodbye => {
                if let Some(link) = self.remove_member(member, Event::Left) {
                    self.links.close(self.now, link);
                }
            }
        }
    }

    fn admit(&mut self, link: LinkId, hello: Hello) {
        let was_removed = self.roster.absentee(hello.token).is_some_and(|one| one.was_removed);
        let is_here = self.roster.with_token(hello.token).is_some();
        if self.closing.is_some() {
            self.say_farewell(link, Farewell::HostLeft);
        } else if was_removed {
            self.say_farewell(link, Farewell::Removed);
        } else if hello.rules_digest != self.digests.rules {
            self.say_farewell(link, Farewell::OtherRules);
        } else if is_here {
            self.replace_link(link, hello);
        } else if self.is_full() {
            self.say_farewell(link, Farewell::Full { players: self.rules.players });
        } else {
            self.add_member(Some(link), hello);
        }
    }

    /// A newcomer joins the back of the queue. So does one who was lost, with their old results.
    pub(super) fn add_member(&mut self, link: Option<LinkId>, hello: Hello) {
        let (id, standing, first_match, event) = match self.roster.absentee(hello.token) {
            Some(one) => (one.id, one.standing, one.first_match, Event::CameBack),
            None => {
                let first_match = self.records.next_number();
                (self.roster.new_id(), Standing::default(), first_match, Event::Joined)
            }
        };
        let name = self.roster.unique_name(&hello.name);
        let member =
            Member { id, name, ping_ms: 0, is_sitting_out: false, is_silent: false, standing };
        self.roster.add(Entry {
            member,
            link,
            token: hello.token,
            addresses: hello.addresses,
            first_match,
            failures: 0,
            chat: ChatLimiter::default(),
            delivery: Delivery::new(self.welcome(id), &self.feed, first_match),
        });
        self.set_sitting_out(id, hello.is_sitting_out);
        if link.is_some() {
            self.roster.announce(id, event);
        }
    }

    /// A member has crashed, and is back before their old link has timed out. They keep their place in
    /// the queue, but not a turn that was under way.
    fn replace_link(&mut self, link: LinkId, hello: Hello) {
        let Some(id) = self.roster.with_token(hello.token).map(|entry| entry.member.id) else {
            return;
        };
        let welcome = self.welcome(id);
        let Some(entry) = self.roster.get_mut(id) else { return };
        entry.addresses = hello.addresses;
        entry.delivery = Delivery::new(welcome, &self.feed, entry.first_match);
        if let Some(old_link) = entry.link.replace(link) {
            self.say_farewell(old_link, Farewell::Replaced);
        }
        self.drop_from_turn(id);
        if hello.is_sitting_out {
            self.set_sitting_out(id, true);
        }
        self.roster.announce(id, Event::CameBack);
    }

    fn welcome(&self, id: MemberId) -> ToMember {
        ToMember::Welcome { id, fighters: self.fighters.clone() }
    }

    /// Gives the member's link, which is left open.
    fn remove_member(&mut self, member: MemberId, why: Event) -> Option<LinkId> {
        self.queue.remove(member);
        self.drop_from_turn(member);
        self.roster.remove(member, why)?.link
    }

    /// Removes a member, and tells them why.
    pub(super) fn dismiss(&mut self, member: MemberId, why: Event, farewell: Farewell) {
        if let Some(link) = self.remove_member(member, why) {
            self.say_farewell(link, farewell);
        }
    }

    pub(super) fn say_farewell(&mut self, link: LinkId, farewell: Farewell) {
        self.links.send_message(link, &encode(&ToMember::Goodbye(farewell)));
        self.links.close(self.now, link);
    }

    /// Whoever comes back goes to the back of the queue.
    pub(super) fn set_sitting_out(&mut self, member: MemberId, is_sitting_out: bool) {
        let Some(entry) = self.roster.get_mut(member) else { return };
        entry.member.is_sitting_out = is_sitting_out;
        entry.failures = 0;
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

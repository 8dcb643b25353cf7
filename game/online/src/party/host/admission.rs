//! Members' comings and goings.

use std::time::Duration;

use hindsight_netcode::party::{LinkEvent, LinkId, is_seat};

use super::PartyHost;
use super::delivery::Delivery;
use super::roster::Entry;
use crate::Socket;
use crate::chat::ChatLimiter;
use crate::lobby::InvalidMessage;
use crate::party::addresses::{Location, OwnAddresses};
use crate::party::messages::{Hello, ToHost, ToMember, encode};
use crate::party::news::{Event, GoodbyeCause};
use crate::party::{Member, MemberId, Standing};

/// A link that has not said hello by then is closed.
const HELLO_TIMEOUT: Duration = Duration::from_secs(10);

impl PartyHost {
    pub(super) fn handle_link_events(&mut self, socket: &Socket) {
        while let Some((link, event)) = self.links.next_event() {
            match event {
                LinkEvent::Opened => _ = self.newcomers.insert(link, self.now + HELLO_TIMEOUT),
                LinkEvent::Message(bytes) => self.handle_bytes(link, &bytes, socket),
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

    fn handle_bytes(&mut self, link: LinkId, bytes: &[u8], socket: &Socket) {
        let is_newcomer = self.newcomers.remove(&link).is_some();
        match (ToHost::decode(bytes), self.roster.on_link(link)) {
            (Ok(ToHost::Hello(hello)), None) if is_newcomer => {
                self.admit(link, hello);
                self.exchange_addresses(link, socket);
            }
            (Ok(ToHost::Goodbye | ToHost::SitOut(_)), Some(_)) if self.closing.is_some() => {}
            (Ok(message), Some(member)) => self.handle_message(member, message),
            (Err(InvalidMessage(why)), Some(member)) => {
                log::debug!("refused a member's message: {why}");
                self.dismiss(member, Event::WasLost, GoodbyeCause::Misbehaved);
            }
            // It has been turned away already, or has not begun with a hello.
            (_, None) => self.links.close(self.now, link),
        }
    }

    fn admit(&mut self, link: LinkId, hello: Hello) {
        let was_removed = self.roster.absentee(hello.token).is_some_and(|one| one.was_removed);
        let is_here = self.roster.with_token(hello.token).is_some();
        if self.closing.is_some() {
            self.say_goodbye(link, GoodbyeCause::HostLeft);
        } else if was_removed {
            self.say_goodbye(link, GoodbyeCause::Removed);
        } else if is_here {
            self.replace_link(link, hello);
        } else if self.is_full() {
            self.say_goodbye(link, GoodbyeCause::Full { players: self.rules.players });
        } else {
            self.add_member(Some(link), hello);
        }
    }

    /// A member who has come through the room, and the host, each learn where else to find the other.
    fn exchange_addresses(&mut self, link: LinkId, socket: &Socket) {
        let seat = self.links.address(link).filter(|&address| is_seat(address));
        let entry = self.roster.on_link(link).and_then(|member| self.roster.get_mut(member));
        let Some(entry) = entry else { return };
        entry.seat = seat;
        let Some(seat) = seat else { return };
        let own = OwnAddresses::of(socket);
        let host = Location::new(None, own, own);
        let member = Location::new(Some(seat), entry.addresses, own);
        self.links.set_fallbacks(link, &[member.candidates_for(&host), vec![seat]].concat());
        entry.delivery.outbox.push_back(ToMember::HostAddresses(host.candidates_for(&member)));
    }

    /// A newcomer joins the back of the queue. So does one who was lost, with their old results.
    pub(super) fn add_member(&mut self, link: Option<LinkId>, hello: Hello) {
        let (id, standing, first_match, event) = match self.roster.absentee(hello.token) {
            Some(one) => (one.member.id, one.member.standing, one.first_match, Event::CameBack),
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
            seat: None,
            token: hello.token,
            addresses: hello.addresses,
            first_match,
            has_rules: hello.rules_digest == self.rules_digest(),
            failures: 0,
            chat: ChatLimiter::default(),
            delivery: Delivery::new(self.welcome(id), &self.feed, first_match),
        });
        self.set_sitting_out(id, hello.is_sitting_out);
        if link.is_some() {
            self.announce_movement(id, event);
        }
    }

    /// A member has crashed, and is back before their old link has timed out. They keep their place in
    /// the queue, but not a turn that was under way.
    fn replace_link(&mut self, link: LinkId, hello: Hello) {
        let Some(id) = self.roster.with_token(hello.token).map(|entry| entry.member.id) else {
            return;
        };
        let (welcome, rules_digest) = (self.welcome(id), self.rules_digest());
        self.forget_transfers(id);
        let Some(entry) = self.roster.get_mut(id) else { return };
        entry.addresses = hello.addresses;
        entry.has_rules = hello.rules_digest == rules_digest;
        entry.delivery = Delivery::new(welcome, &self.feed, entry.first_match);
        if let Some(old_link) = entry.link.replace(link) {
            self.say_goodbye(old_link, GoodbyeCause::Replaced);
        }
        self.drop_from_turn(id);
        if hello.is_sitting_out {
            self.set_sitting_out(id, true);
        }
        self.announce_movement(id, Event::CameBack);
    }

    /// Someone who keeps joining and leaving gets no more lines in the chat than a speaker does.
    fn announce_movement(&mut self, member: MemberId, event: Event) {
        if self.movements.allows(self.now) || event == Event::WasRemoved {
            self.roster.announce(member, event);
        }
    }

    fn welcome(&self, id: MemberId) -> ToMember {
        ToMember::Welcome { evening: self.evening, id, rules_digest: self.rules_digest() }
    }

    /// Gives the member's link, which is left open.
    pub(super) fn remove_member(&mut self, member: MemberId, why: Event) -> Option<LinkId> {
        self.announce_movement(member, why);
        self.queue.remove(member);
        self.forget_transfers(member);
        self.drop_from_turn(member);
        self.roster.remove(member, why)?.link
    }

    /// Removes a member, and tells them why.
    pub(super) fn dismiss(&mut self, member: MemberId, why: Event, cause: GoodbyeCause) {
        if let Some(link) = self.remove_member(member, why) {
            self.say_goodbye(link, cause);
        }
    }

    pub(super) fn say_goodbye(&mut self, link: LinkId, cause: GoodbyeCause) {
        self.links.send_message(link, &encode(&ToMember::Goodbye(cause)));
        self.links.close(self.now, link);
    }
}

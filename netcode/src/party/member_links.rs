//! The host's ends of the links to a party's members, and its relay between two of them.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;

use super::link::Link;
use crate::connection::{Listener, ListenerAction};
use crate::drop_reason::DropReason;
use crate::rooms::{PLAYER_RATE, TokenBucket};
use crate::wire::Key;
use crate::wire::kind::{HANDSHAKE, MATCH, PARTY, PARTY_HANDSHAKE, PARTY_RELAY};
use crate::{CloseReason, EndpointConfig, LinkStats, Player, Refusal, Status, Transport};

/// More than a party has members. One who has crashed must be able to connect while their old link
/// is still here, and one who is turned away must be told why.
const MAX_LINKS: usize = 12;
/// The links that have a backlog take turns, this far apart, which is 64 kB a second among them all.
/// However many are being sent a file, they cannot use up the bandwidth that a match needs.
const BACKLOG_INTERVAL: Duration = Duration::from_millis(14);

/// Names a link. No two links of one host ever have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LinkId(u64);

/// What has happened on a link.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub enum LinkEvent {
    /// Someone who knows the password has connected.
    Opened,
    /// They have sent this, which may be any bytes at all.
    Message(Vec<u8>),
    /// The link is gone. This is its last event.
    Closed(CloseReason),
}

struct MemberLink {
    link: Link,
    is_announced: bool,
    relayed: TokenBucket,
}

/// Accepts members, and exchanges messages with each. On each pass, offer it every datagram, take
/// its events, and call [`Self::send`].
pub struct MemberLinks {
    config: EndpointConfig,
    listener: Listener,
    /// Answers those who ask for a two-player game, to tell them that this is a party.
    player_listener: Listener,
    links: BTreeMap<LinkId, MemberLink>,
    opened: u64,
    relay: Option<[LinkId; 2]>,
    is_accepting: bool,
    /// When the next link that has a backlog may send.
    backlog_at: Duration,
}

impl MemberLinks {
    /// Open to anyone with the password. `entropy` must be secret and random, except in tests.
    pub fn new(config: EndpointConfig, entropy: [u8; 16]) -> Self {
        Self {
            config,
            listener: Listener::new(PARTY_HANDSHAKE, Key(entropy)),
            player_listener: Listener::new(HANDSHAKE, Key(entropy)),
            links: BTreeMap::new(),
            opened: 0,
            relay: None,
            is_accepting: true,
            backlog_at: Duration::ZERO,
        }
    }

    /// Takes in a datagram that `transport` has just given. False if it is not for the host to handle.
    pub fn handle(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        from: SocketAddr,
        datagram: &[u8],
    ) -> bool {
        let handled = match (datagram.first(), self.relay) {
            (Some(&(HANDSHAKE | PARTY_HANDSHAKE)), _) if !self.is_accepting => {
                Err(DropReason::NotListening)
            }
            (Some(&HANDSHAKE), _) => self.redirect_player(now, transport, from, datagram),
            (Some(&PARTY_HANDSHAKE), _) => self.handle_handshake(now, transport, from, datagram),
            (Some(&PARTY), _) => {
                self.handle_linked(now.saturating_sub(transport.last_wait()), from, datagram)
            }
            (Some(&(PARTY_RELAY | MATCH..)), Some(pair)) => {
                self.relay(now, transport, pair, from, datagram)
            }
            _ => return false,
        };
        if let Err(reason) = handled {
            reason.log("party host", from);
        }
        true
    }

    fn redirect_player(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        from: SocketAddr,
        datagram: &[u8],
    ) -> Result<(), DropReason> {
        let refusal = Some(Refusal::Party);
        match self.player_listener.handle_request(&self.config, now, from, datagram, refusal)? {
            ListenerAction::Reply(reply) => transport.send(now, from, &reply),
            ListenerAction::Accept(_) => unreachable!("this listener keeps no seat for anyone"),
        }
        Ok(())
    }

    fn handle_handshake(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        from: SocketAddr,
        datagram: &[u8],
    ) -> Result<(), DropReason> {
        let refusal = (self.links.len() >= MAX_LINKS).then_some(Refusal::Full);
        match self.listener.handle_request(&self.config, now, from, datagram, refusal)? {
            ListenerAction::Reply(reply) => transport.send(now, from, &reply),
            ListenerAction::Accept(key) => {
                log::info!("party link to {from}: new -> connected: the handshake is complete");
                self.opened += 1;
                let link = Link::new(key, Player::One, from, now);
                let new = MemberLink { link, is_announced: false, relayed: TokenBucket::default() };
                self.links.insert(LinkId(self.opened), new);
            }
        }
        Ok(())
    }

    /// A member's address may change, so its datagram is known by the key that opens it.
    fn handle_linked(
        &mut self,
        now: Duration,
        from: SocketAddr,
        datagram: &[u8],
    ) -> Result<(), DropReason> {
        let mut drop_reason = DropReason::UnknownSender;
        for MemberLink { link, .. } in self.links.values_mut() {
            match link.handle(now, from, datagram) {
                Ok(()) => return Ok(()),
                Err(reason) if link.peer() == from => drop_reason = reason,
                Err(_) => {}
            }
        }
        Err(drop_reason)
    }

    /// Passes a datagram on as it is. The pair's own connection authenticates it.
    fn relay(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        [first, second]: [LinkId; 2],
        from: SocketAddr,
        datagram: &[u8],
    ) -> Result<(), DropReason> {
        let (sender, receiver) =
            if self.address(first) == Some(from) { (first, second) } else { (second, first) };
        let to = self.address(receiver).ok_or(DropReason::NoRoute)?;
        let sender = self.links.get_mut(&sender).filter(|sender| sender.link.peer() == from);
        let relayed = &mut sender.ok_or(DropReason::NotPaired)?.relayed;
        if !relayed.try_take_datagram(now, PLAYER_RATE, datagram.len()) {
            return Err(DropReason::RateLimited);
        }
        transport.send(now, to, datagram);
        Ok(())
    }

    /// Relays between these two from now on, and between no others.
    pub fn set_relay(&mut self, pair: Option<[LinkId; 2]>) {
        self.relay = pair;
    }

    /// The next thing that has happened on any link.
    pub fn next_event(&mut self) -> Option<(LinkId, LinkEvent)> {
        let (id, event) =
            self.links.iter_mut().find_map(|(&id, link)| Some((id, link.next_event()?)))?;
        if matches!(event, LinkEvent::Closed(_)) {
            self.links.remove(&id);
        }
        Some((id, event))
    }

    /// Queues a message. The link closes if its member has left 64 KiB unacknowledged.
    pub fn send_message(&mut self, id: LinkId, message: &[u8]) {
        if let Some(member) = self.links.get_mut(&id) {
            member.link.send_message(message);
        }
    }

    /// Names other addresses of a member's, to move to if its link falls silent.
    pub fn set_fallbacks(&mut self, id: LinkId, addresses: &[SocketAddr]) {
        if let Some(member) = self.links.get_mut(&id) {
            member.link.set_fallbacks(addresses);
        }
    }

    /// Closes a link once its member has all the messages, which is given up on after two seconds.
    pub fn close(&mut self, now: Duration, id: LinkId) {
        if let Some(member) = self.links.get_mut(&id) {
            member.link.leave(now);
        }
    }

    /// Answers no more handshakes.
    pub fn stop_accepting(&mut self) {
        self.is_accepting = false;
    }

    /// Sends whatever is due, and notices members who have been silent too long.
    pub fn send(&mut self, now: Duration, transport: &mut (impl Transport + ?Sized)) {
        let is_due = |link: &&mut Link| link.poll_timeout().is_some_and(|due| now >= due);
        let links = self.links.values_mut().map(|member| &mut member.link);
        let behind = links.filter(|link| link.is_behind()).filter(is_due);
        if now >= self.backlog_at
            && let Some(link) = behind.min_by_key(|link| link.sent_at())
        {
            link.send(now, self.config.timeout, transport);
            self.backlog_at = now + BACKLOG_INTERVAL;
        }
        for member in self.links.values_mut().filter(|member| !member.link.is_behind()) {
            member.link.send(now, self.config.timeout, transport);
        }
    }

    /// When [`Self::send`] is next needed.
    pub fn poll_timeout(&self) -> Option<Duration> {
        let due = |MemberLink { link, .. }: &MemberLink| {
            let turn = if link.is_behind() { self.backlog_at } else { Duration::ZERO };
            Some(link.poll_timeout()?.max(turn))
        };
        self.links.values().filter_map(due).min()
    }

    /// Why someone was last refused, since this was last asked. Anyone who can reach the host can set it.
    pub fn take_refusal(&mut self) -> Option<Refusal> {
        let of_player = self.player_listener.last_refusal.take();
        self.listener.last_refusal.take().or(of_player)
    }

    /// Where each link's other end is.
    pub fn addresses(&self) -> impl ExactSizeIterator<Item = SocketAddr> {
        self.links.values().map(|member| member.link.peer())
    }

    /// Where a link's newest datagram came from.
    pub fn address(&self, id: LinkId) -> Option<SocketAddr> {
        self.link(id).map(Link::peer)
    }

    /// How many bytes of messages a link has that are not acknowledged.
    pub fn backlog(&self, id: LinkId) -> usize {
        self.link(id).map_or(0, Link::backlog)
    }

    /// How long a link has not been heard.
    pub fn silence(&self, now: Duration, id: LinkId) -> Duration {
        self.link(id).map_or(Duration::MAX, |link| link.silence(now))
    }

    /// The round trip, loss and traffic of a link.
    pub fn stats(&self, id: LinkId) -> LinkStats {
        self.link(id).map(Link::stats).unwrap_or_default()
    }

    fn link(&self, id: LinkId) -> Option<&Link> {
        self.links.get(&id).map(|member| &member.link)
    }
}

impl MemberLink {
    fn next_event(&mut self) -> Option<LinkEvent> {
        if !std::mem::replace(&mut self.is_announced, true) {
            return Some(LinkEvent::Opened);
        }
        match (self.link.next_message(), self.link.status()) {
            (Some(message), _) => Some(LinkEvent::Message(message)),
            (None, Status::Closed(reason)) => Some(LinkEvent::Closed(reason)),
            (None, _) => None,
        }
    }
}

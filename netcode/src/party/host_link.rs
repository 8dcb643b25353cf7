//! A member's end of its link to the party's host.

use std::net::SocketAddr;
use std::time::Duration;

use super::link::Link;
use crate::connection::Dialer;
use crate::drop_reason::DropReason;
use crate::wire::Key;
use crate::wire::kind::{PARTY, PARTY_HANDSHAKE};
use crate::{CloseReason, EndpointConfig, LinkStats, Player, Status, Transport};

/// Connects to a party's host, and exchanges messages with it. On each pass, offer it every
/// datagram, take its messages, and call [`Self::send`].
pub struct HostLink {
    config: EndpointConfig,
    state: State,
}

enum State {
    Dialling(Box<Dialer>),
    /// The handshake came to nothing.
    Failed(CloseReason),
    Linked(Box<Link>),
}

impl HostLink {
    /// Joins the first of `addresses` to answer. `entropy` must be secret and random, except in tests.
    pub fn new(config: EndpointConfig, entropy: [u8; 16], addresses: &[SocketAddr]) -> Self {
        log::info!("party member: Connecting to {addresses:?}");
        let dialer = Dialer::new(PARTY_HANDSHAKE, Key(entropy), addresses, config.timeout);
        Self { config, state: State::Dialling(Box::new(dialer)) }
    }

    /// Takes in a datagram that arrived at `now`. False if it is not of a kind that a link uses.
    pub fn handle(&mut self, now: Duration, from: SocketAddr, datagram: &[u8]) -> bool {
        let handled = match datagram.first() {
            Some(&PARTY_HANDSHAKE) => self.handle_handshake(from, datagram),
            Some(&PARTY) => self.handle_linked(now, from, datagram),
            _ => return false,
        };
        if let Err(reason) = handled {
            reason.log("party member", from);
        }
        true
    }

    fn handle_handshake(&mut self, from: SocketAddr, datagram: &[u8]) -> Result<(), DropReason> {
        let State::Dialling(dialer) = &mut self.state else { return Err(DropReason::Unsolicited) };
        if let Some(refusal) = dialer.handle_reply(&self.config, from, datagram)? {
            self.state = State::Failed(CloseReason::Refused(refusal));
        }
        Ok(())
    }

    fn handle_linked(
        &mut self,
        now: Duration,
        from: SocketAddr,
        datagram: &[u8],
    ) -> Result<(), DropReason> {
        if let State::Dialling(dialer) = &self.state {
            let key = dialer.accepted_key(PARTY, datagram)?;
            log::info!("party member: Connecting -> Connected: {from} has accepted the proof");
            self.state = State::Linked(Box::new(Link::new(key, Player::Two, from, now)));
        }
        self.link_mut().ok_or(DropReason::UnknownSender)?.handle(now, from, datagram)
    }

    /// Sends whatever is due, and notices a host that has been silent too long.
    pub fn send(&mut self, now: Duration, transport: &mut (impl Transport + ?Sized)) {
        match &mut self.state {
            State::Dialling(dialer) if dialer.has_timed_out(now) => {
                self.state = State::Failed(CloseReason::NoAnswer);
            }
            State::Dialling(dialer) => {
                dialer.send(&self.config, now, |to, datagram| transport.send(now, to, datagram));
            }
            State::Linked(link) => link.send(now, self.config.timeout, transport),
            State::Failed(_) => {}
        }
    }

    /// The host's next message. It may be any bytes at all.
    pub fn next_message(&mut self) -> Option<Vec<u8>> {
        self.link_mut()?.next_message()
    }

    /// Queues a message, unless this side is not [`Status::Connected`].
    pub fn send_message(&mut self, message: &[u8]) {
        if let Some(link) = self.link_mut() {
            link.send_message(message);
        }
    }

    /// Names other addresses of the host's, to move to if the link falls silent.
    pub fn set_fallbacks(&mut self, addresses: &[SocketAddr]) {
        if let Some(link) = self.link_mut() {
            link.set_fallbacks(addresses);
        }
    }

    /// Closes once the host has all the messages, which is given up on after two seconds.
    pub fn leave(&mut self, now: Duration) {
        match &mut self.state {
            State::Dialling(_) => self.state = State::Failed(CloseReason::Left),
            State::Linked(link) => link.leave(now),
            State::Failed(_) => {}
        }
    }

    /// Where the link stands.
    pub fn status(&self) -> Status {
        match &self.state {
            State::Dialling(_) => Status::Connecting,
            State::Failed(reason) => Status::Closed(*reason),
            State::Linked(link) => link.status(),
        }
    }

    /// When [`Self::send`] is next needed.
    pub fn poll_timeout(&self) -> Option<Duration> {
        match &self.state {
            State::Dialling(dialer) => Some(dialer.retry_at),
            State::Failed(_) => None,
            State::Linked(link) => link.poll_timeout(),
        }
    }

    /// Where the host's newest datagram came from.
    pub fn host_address(&self) -> Option<SocketAddr> {
        self.link().map(Link::peer)
    }

    /// How long the host has not been heard.
    pub fn silence(&self, now: Duration) -> Duration {
        self.link().map_or(Duration::ZERO, |link| link.silence(now))
    }

    /// The round trip, loss and traffic of the link.
    pub fn stats(&self) -> LinkStats {
        self.link().map(Link::stats).unwrap_or_default()
    }

    fn link(&self) -> Option<&Link> {
        match &self.state {
            State::Linked(link) => Some(link),
            State::Dialling(_) | State::Failed(_) => None,
        }
    }

    pub(crate) fn link_mut(&mut self) -> Option<&mut Link> {
        match &mut self.state {
            State::Linked(link) => Some(link),
            State::Dialling(_) | State::Failed(_) => None,
        }
    }
}

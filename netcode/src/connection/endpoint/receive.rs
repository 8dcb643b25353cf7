//! What an endpoint does with each datagram that arrives, and when none does.

use std::net::SocketAddr;
use std::time::Duration;

use serde::{Serialize, de::DeserializeOwned};

use super::Endpoint;
use crate::connection::control::{CloseState, RemoteLobby, SILENCE_THRESHOLD};
use crate::connection::{Body, Channel, CloseReason, ListenerAction, Refusal, Status, transmit};
use crate::drop_reason::DropReason;
use crate::transport::MAX_READS;
use crate::wire::kind::{CONTROL, HANDSHAKE};
use crate::wire::{Key, codec};
use crate::{Game, Player, Session, Transport};

/// How long a goodbye is repeated to a peer that does not answer it.
const GOODBYE_TIMEOUT: Duration = Duration::from_secs(1);

impl<L: Serialize + DeserializeOwned> Endpoint<L> {
    /// Takes in every datagram that is waiting, and notices a peer that has been silent too long.
    pub fn receive<G: Game>(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        mut session: Option<&mut Session<G>>,
    ) {
        let Some(mut buffer) = self.receive_buffer.take() else { return };
        for _ in 0..MAX_READS {
            let Some((length, from)) = transport.receive(now, &mut buffer) else { break };
            let datagram = &buffer[..length];
            let handled = if datagram.first() == Some(&HANDSHAKE) {
                self.handle_handshake(now, transport, from, datagram)
            } else {
                let arrived_at = now.saturating_sub(transport.last_wait());
                self.handle_connected(arrived_at, from, datagram, session.as_deref_mut())
            };
            if let Err(reason) = handled {
                self.stats.dropped_packets += 1;
                reason.log(self.role(), from);
            }
        }
        self.receive_buffer = Some(buffer);
        self.check_timeouts(now);
    }

    fn handle_handshake(
        &mut self,
        now: Duration,
        transport: &mut (impl Transport + ?Sized),
        from: SocketAddr,
        datagram: &[u8],
    ) -> Result<(), DropReason> {
        if let Some(dialer) = &mut self.dialer {
            // Stray handshakes are usual while dialling, so they do not count against the link.
            match dialer.handle_reply(&self.config, from, datagram) {
                // The host that this side is dialling again may well be the one that it still has.
                Ok(Some(_)) if self.channel.is_some() => return Ok(()),
                Ok(Some(refusal)) => {
                    self.abandon_handshake(CloseReason::Refused(refusal), "the host refused");
                    return Ok(());
                }
                Ok(None) if self.listener.is_none() => return Ok(()),
                Err(reason) if self.listener.is_none() => {
                    reason.log(self.role(), from);
                    return Ok(());
                }
                // This side is listening too, so the datagram may be the other side's request.
                Ok(None) | Err(_) => {}
            }
            if dialer.yields_to(&self.config, from, datagram) {
                DropReason::YieldedToPeer.log(self.role(), from);
                return Ok(());
            }
        }
        let (Some(listener), Player::One) = (&mut self.listener, self.player) else {
            return Err(DropReason::NotListening);
        };
        let refusal = (self.status != Status::Listening).then_some(Refusal::Full);
        match listener.handle_request(&self.config, now, from, datagram, refusal)? {
            ListenerAction::Reply(reply) => transmit(&mut self.stats, transport, now, from, &reply),
            ListenerAction::Accept(key) => self.connect(now, key, Player::One, from),
        }
        Ok(())
    }

    fn connect(&mut self, now: Duration, key: Key, player: Player, peer: SocketAddr) {
        debug_assert!(
            !matches!(self.status, Status::Leaving | Status::Closed(_)),
            "no seat is kept"
        );
        // A seat that is being kept stays so, in case its owner crashes again at once.
        self.forget_peer();
        self.dialer = None;
        self.connections += 1;
        // From now on this side is not the one that has crashed.
        self.config.rejoin_token = None;
        self.channel = Some(Channel::new(CONTROL, key, player, peer, now));
        self.player = player;
        self.set_status(Status::Connected, "the handshake is complete");
    }

    /// Handles a control or match datagram. An error means that it was not the peer's, or not new.
    fn handle_connected<G: Game>(
        &mut self,
        now: Duration,
        from: SocketAddr,
        datagram: &[u8],
        session: Option<&mut Session<G>>,
    ) -> Result<(), DropReason> {
        if let Some(dialer) = &self.dialer {
            // The host accepts a guest by sending its first control datagram.
            match dialer.accepted_key(CONTROL, datagram) {
                Ok(key) => self.connect(now, key, Player::Two, from),
                Err(reason) if self.channel.is_none() => return Err(reason),
                // It may be of the connection that this side still has.
                Err(_) => {}
            }
        }
        let channel = self.channel.as_mut().ok_or(DropReason::UnknownSender)?;
        let match_number = session.as_ref().map(|session| session.config().number);
        let body = channel.open(now, from, datagram, match_number)?;
        self.stats.count_received(datagram);
        let used = match body {
            Body::Match(packet) => {
                let session = session.ok_or(DropReason::NoMatch)?;
                session.try_handle_packet(now, channel.round_trip(), packet)
            }
            Body::Control(message) => self.handle_control(message),
            Body::StaleMatch => Err(DropReason::Stale),
        };
        // The link delivered it intact, so it counts as received even if its contents are no use.
        if let Err(reason) = used {
            reason.log(self.role(), from);
        }
        Ok(())
    }

    /// Takes in a control message whose MAC was right.
    pub(crate) fn handle_control(&mut self, message: &[u8]) -> Result<(), DropReason> {
        let new_lobby = self.control.handle(message, &self.local_lobby, &mut self.stream)?;
        if let Some(RemoteLobby { bytes, extension }) = new_lobby
            && self.is_open()
        {
            match codec::decode(bytes) {
                Ok((lobby, [])) => {
                    self.remote_lobby = Some(lobby);
                    extension.clone_into(&mut self.remote_extension);
                }
                _ => {
                    let why = "the peer's lobby state does not decode";
                    self.close(CloseReason::Unreadable, CloseState::Goodbye, why);
                }
            }
        }
        if self.control.remote_close_state != CloseState::Open {
            let (reason, why) = match self.status {
                Status::Connected => (CloseReason::PeerLeft, "the peer said goodbye"),
                Status::Leaving => (CloseReason::Left, "the peer answered the goodbye"),
                _ => return Ok(()),
            };
            self.close(reason, CloseState::GoodbyeAck, why);
        }
        Ok(())
    }

    fn check_timeouts(&mut self, now: Duration) {
        let silence = self.silence(now);
        let is_silent = silence >= SILENCE_THRESHOLD;
        if is_silent != self.stats.silent && self.is_open() {
            let role = self.role();
            if is_silent {
                let ms = silence.as_millis();
                log::info!("{role}: peer heard -> silent: no packet has come for {ms} ms");
            } else {
                log::info!("{role}: peer silent -> heard: a packet has come");
            }
        }
        self.stats.silent = is_silent;
        if self.redials {
            self.update_redial(silence);
        }

        if self.dialer.as_ref().is_some_and(|dialer| dialer.has_timed_out(now)) {
            self.abandon_handshake(CloseReason::NoAnswer, "the handshake timed out");
        }
        if self.status == Status::Connected && silence >= self.config.timeout {
            // The peer may still hear us, and need not wait out a timeout of its own.
            let why = "the peer was silent for the whole timeout";
            self.close(CloseReason::TimedOut, CloseState::Goodbye, why);
            self.control.has_timed_out = true;
        }
        if self.status == Status::Leaving {
            let leave_by = *self.leave_by.get_or_insert(now + GOODBYE_TIMEOUT);
            if now >= leave_by {
                self.set_status(Status::Closed(CloseReason::Left), "the goodbye went unanswered");
            }
        }
    }
}

//! What a party does on each pass of the main loop.

use std::time::Duration;

use hindsight_netcode::party::HostLink;
use hindsight_netcode::{MAX_DATAGRAM_BYTES, Status, Transport};
use hindsight_sim::Input;

use super::messages::ToHost;
use super::{MemberId, Party, Role, Stage, Turn};
use crate::disconnect::refusal_notice;
use crate::participant::HOUSEKEEPING_INTERVAL;
use crate::{EndKind, Participant};

/// A flood cannot hold up one pass for more than this many datagrams.
const MAX_READS: usize = 2048;

impl Party {
    /// Receives, plays or watches, and sends. The peer's datagrams come and go within the same pass,
    /// so a party adds no delay to a match.
    pub(super) fn run(&mut self, now: Duration, read_input: impl FnMut(Duration) -> Input) {
        self.now = self.now.max(now);
        self.absences.update(self.now);
        if let Some(file) = &mut self.seat_file {
            file.touch(self.now);
        }
        self.poll_resolver();
        if matches!(self.stage, Stage::Resolving(_)) {
            return;
        }
        self.receive();
        self.greet_host();
        self.play_turn(read_input);
        if let Role::Host(host) = &mut self.role {
            host.update(self.now, &self.socket);
            if let Some(notice) = host.links.take_refusal().and_then(refusal_notice) {
                self.notify_once(notice);
            }
        }
        self.read_inbox();
        self.watch();
        self.update_sharing();
        self.check_ending();
        self.send();
    }

    pub(super) fn next_timeout(&self) -> Duration {
        let housekeeping = self.now + HOUSEKEEPING_INTERVAL;
        if matches!(self.stage, Stage::Resolving(_)) {
            return housekeeping;
        }
        let timeouts = [
            self.turn.as_ref().map(|turn| turn.peer.poll_timeout()),
            self.watching.next_tick(),
            self.role.poll_timeout(),
            self.socket.transport.poll_timeout(),
        ];
        timeouts.into_iter().flatten().fold(housekeeping, Duration::min)
    }

    fn poll_resolver(&mut self) {
        let Stage::Resolving(resolver) = &mut self.stage else { return };
        let config = self.settings.endpoint_config();
        match resolver.poll(self.now, &mut self.socket, &config) {
            None => {}
            Some(Err(reason)) => self.end(reason),
            Some(Ok(_)) if self.is_host() => self.stage = Stage::Joined,
            Some(Ok(host)) => {
                self.role = Role::Member(HostLink::new(config, self.new_secret(), &host));
                self.stage = Stage::Greeting;
            }
        }
    }

    /// Hands each datagram to whoever it is for: a spectator's connection, a link, or the turn.
    fn receive(&mut self) {
        let (now, socket) = (self.now, &mut self.socket.transport);
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        for _ in 0..MAX_READS {
            let received = match &mut self.role {
                Role::Host(host) => {
                    host.spectators.intercept(socket, &host.feed).receive(now, &mut buffer)
                }
                Role::Member(_) => socket.receive(now, &mut buffer),
            };
            let Some((length, from)) = received else { return };
            let datagram = &buffer[..length];
            let is_handled = match &mut self.role {
                Role::Host(host) => host.links.handle(now, socket, from, datagram),
                Role::Member(link) => {
                    let arrived_at = now.saturating_sub(socket.last_wait());
                    if let Some(redial) = &mut self.redial {
                        redial.link.handle(arrived_at, from, datagram);
                    }
                    link.handle(arrived_at, from, datagram)
                }
            };
            match &mut self.turn {
                _ if is_handled => {}
                Some(turn) => turn.route.handle(now, socket, from, datagram),
                None => log::debug!("dropped a packet from {from}: it is not this member's turn"),
            }
        }
    }

    /// Says hello once the link is up. In a room, the hello waits to hold this side's public address.
    fn greet_host(&mut self) {
        let is_linked = self.role.link().is_some_and(|link| link.status() == Status::Connected);
        let room = self.socket.transport.room.as_ref();
        let knows_address = room.is_none_or(|room| room.serves_parties().is_some());
        if matches!(self.stage, Stage::Greeting) && is_linked && knows_address {
            self.role.send(ToHost::Hello(self.hello()));
            self.stage = Stage::Joined;
        }
    }

    fn play_turn(&mut self, read_input: impl FnMut(Duration) -> Input) {
        let is_with_host = |turn: &Turn| self.is_host() || turn.opponent == MemberId::HOST;
        let is_with_host = self.turn.as_ref().is_some_and(is_with_host);
        let Some(turn) = &mut self.turn else { return };
        let link = self.role.link_toward(turn.opponent);
        turn.set_link(link, is_with_host);
        if let Some(state) = &self.state {
            turn.apply_rules(state, &self.sharing);
        }
        let was_connected = turn.peer.disconnect_reason().is_none();
        Participant::update(&mut turn.peer, self.now, read_input);
        turn.route.send(self.now, &mut self.socket.transport);

        let mut notices: Vec<String> = std::iter::from_fn(|| turn.peer.take_notice()).collect();
        // The host says who has left or was lost. Only the pair know of anything else.
        if let Some(reason) = turn.peer.disconnect_reason().filter(|_| was_connected)
            && matches!(reason.kind, EndKind::Desync | EndKind::Refused | EndKind::Failed)
        {
            notices.push(reason.sentence.clone());
            if let Some(log) = &reason.log {
                notices.push(format!("A log of the last seconds is in {}.", log.display()));
                self.newest_log = Some(log.clone());
            }
        }
        self.report_turn();
        for notice in notices {
            self.notify(notice);
        }
    }

    /// Tells the host, and the rest of this side, what has happened in its turn.
    pub(super) fn report_turn(&mut self) {
        let Some(turn) = &mut self.turn else { return };
        if let Some(seed) = turn.take_new_seed() {
            self.watching.add_own_seed(seed);
        }
        while let Some(own) = turn.take_result() {
            self.results.add_own(own);
        }
        for message in turn.messages(self.now) {
            self.role.send(message);
        }
    }

    fn watch(&mut self) {
        let is_joined = matches!(self.stage, Stage::Joined);
        self.watching.update(self.now, !is_joined, &mut self.results);
        if is_joined && !self.has_reached_match_limit() {
            self.start_next_watched_match();
        }
        let watched = self.watching.set.latest_mut();
        let notices = [
            watched.and_then(|watched| watched.game.take_notice()),
            self.watching.notice.take(),
            self.results.notice.take().map(str::to_owned),
        ];
        for notice in notices.into_iter().flatten() {
            self.notify(notice);
        }
    }

    fn send(&mut self) {
        let now = self.now;
        match &mut self.role {
            Role::Host(host) => host.send(now, &mut self.socket, self.settings.allows_spectators),
            Role::Member(link) => link.send(now, &mut self.socket.transport),
        }
        self.update_reachability();
        self.socket.transport.send_due(now, None);
    }

    /// Someone who keeps trying with a wrong password makes one notice, not one for each try.
    pub(super) fn notify_once(&mut self, notice: String) {
        if self.last_refusal.as_ref() != Some(&notice) {
            self.last_refusal = Some(notice.clone());
            self.notify(notice);
        }
    }
}

//! What a peer does on each pass of the main loop.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use hindsight_netcode::{CloseReason, Phase, Status, Transport};
use hindsight_sim::{Input, RULES_VERSION};

use super::Peer;
use crate::disconnect::refusal_notice;
use crate::feed_header::FeedHeader;
use crate::lobby::{InvalidMessage, MatchStart, Readiness};
use crate::online_match::OnlineMatch;
use crate::participant::HOUSEKEEPING_INTERVAL;
use crate::{DisconnectReason, EndKind, MatchResult};

/// Round trips to time before a match may start, so that an automatic delay has something to go by.
const MIN_RTT_SAMPLES: u32 = 5;
/// How long a bot leaves the result on screen.
const RESULT_PAUSE: Duration = Duration::from_secs(2);
/// How long to wait for the opponent to learn how the last match ended, before leaving anyway.
pub(super) const SETTLE_TIMEOUT: Duration = Duration::from_secs(5);

impl Peer {
    /// Does all that is due at `now`, a time since any fixed moment.
    ///
    /// `read_input` is asked for the local input once for each tick of a match, unless a bot plays.
    pub fn update(&mut self, now: Duration, mut read_input: impl FnMut() -> Input) {
        self.update_timed(now, |_| read_input());
    }

    /// [`Self::update`], where `read_input` is given each tick's own time.
    pub(crate) fn update_timed(
        &mut self,
        now: Duration,
        mut read_input: impl FnMut(Duration) -> Input,
    ) {
        let elapsed = self.clock.elapsed_until(now);
        let read_input = |overdue| read_input(now.saturating_sub(overdue));
        if self.faults.is_some() {
            self.update_with_faults(elapsed, read_input, |_| {});
        } else {
            self.run(elapsed, read_input, |_| {});
        }
    }

    pub(crate) fn next_tick(&self) -> Option<Duration> {
        if self.is_frozen() {
            return None;
        }
        let due = self.set.playing()?.session.next_tick()?;
        Some(self.clock.reading_at(due, self.clock_rate()))
    }

    pub(crate) fn poll_timeout(&self) -> Duration {
        let mut due = self.clock.now() + HOUSEKEEPING_INTERVAL;
        if !self.is_frozen() && !self.connection.is_resolving() {
            let connection = &self.connection;
            let running = self.set.latest().filter(|_| !self.is_disconnected());
            let timeouts = [
                running.and_then(|latest| latest.session.poll_timeout()),
                connection.endpoint.poll_timeout(),
                connection.socket.transport.poll_timeout(),
            ];
            due = timeouts.into_iter().flatten().fold(due, Duration::min);
        }
        self.clock.reading_at(due, self.clock_rate())
    }

    /// Lets `elapsed` pass: receives, runs the match or the lobby, and sends. `read_input` is told
    /// how long ago each tick fell due.
    pub(super) fn run(
        &mut self,
        elapsed: Duration,
        read_input: impl FnMut(Duration) -> Input,
        on_input: impl FnMut(Input),
    ) {
        self.clock.advance(elapsed);
        let now = self.clock.now();
        if let Err(reason) = self.connection.poll_resolver(now) {
            self.disconnect(reason);
        }
        if self.connection.is_resolving() {
            return;
        }
        let began = Instant::now();
        self.receive(now);
        let mut rollback_frames = 0;
        if !self.is_disconnected() {
            rollback_frames = self.advance_match(now, read_input, on_input);
            self.check_match(now);
            if !self.set.is_playing() {
                self.update_lobby(now);
            }
            self.check_connection();
        }
        self.send(now);
        self.history.record_update(rollback_frames, began.elapsed());
        if self.history.is_sample_due(now) {
            self.history.sample(now, &self.session_stats(), &self.link());
        }
    }

    fn receive(&mut self, now: Duration) {
        let connection = &mut self.connection;
        connection.endpoint.receive(
            now,
            &mut self.spectators.intercept(&mut connection.socket.transport),
            self.set.latest_mut().map(|latest| &mut latest.session),
        );
        if connection.poll_handshake() {
            self.set_opponent(self.connection.endpoint.peer_address());
        }
    }

    fn send(&mut self, now: Duration) {
        let connection = &mut self.connection;
        let session = self.set.latest_mut().map(|latest| &mut latest.session);
        connection.endpoint.send(now, &mut connection.socket.transport, session);
        self.update_reachability(now);
        self.update_spectators(now);
        self.update_room();
        // The relay and the open port carry the goodbyes, so they are given up last.
        if self.connection.is_leaving() && self.has_said_goodbye() && self.spectators() == 0 {
            if let Some(room) = self.room_client_mut() {
                room.leave();
            }
            self.reachability.close();
        }
        self.connection.socket.transport.send_due(now, Some(&self.spectators.feed));
    }

    /// Tells the lobby and the room who the opponent is, or that there is none.
    pub(super) fn set_opponent(&mut self, address: Option<SocketAddr>) {
        self.lobby.set_side(self.connection.side(), &self.settings.name);
        if let Some(room) = &mut self.connection.socket.transport.room {
            room.set_opponent(address, &self.spectators.feed);
        }
    }

    /// Runs the ticks that are due, and gives the depth of the rollback, if there was one.
    ///
    /// A match that is over goes on being advanced, so that its last inputs reach the opponent.
    fn advance_match(
        &mut self,
        now: Duration,
        read_input: impl FnMut(Duration) -> Input,
        on_input: impl FnMut(Input),
    ) -> u32 {
        let Some(latest) = self.set.latest_mut() else { return 0 };
        latest.advance(now, read_input, on_input);
        latest.write_feed(&mut self.spectators.feed);
        latest.record_network(now, self.connection.endpoint.stats().received_packets);
        latest.session.stats().last_rollback_frames
    }

    /// Acts on a match that has finished, desynced or stalled.
    fn check_match(&mut self, now: Duration) {
        let Some(latest) = self.set.latest_mut() else { return };
        let phase = latest.session.phase();
        let idle = latest.idle_time(now);
        let is_settled = latest.session.is_settled() || idle >= SETTLE_TIMEOUT;
        if let Some(notice) = latest.game_mut().take_notice() {
            self.notify(notice);
        }
        match phase {
            Phase::Finished => {
                self.finish_match();
                if self.is_set_complete() && is_settled {
                    self.disconnect(DisconnectReason::finished());
                }
            }
            Phase::Desynced { frames } if is_settled => {
                self.disconnect(DisconnectReason::desync(frames));
            }
            // Packets come, yet no inputs do. A silent link has a timeout of its own.
            _ if idle >= self.settings.timeout + SETTLE_TIMEOUT => {
                self.disconnect(DisconnectReason::opponent_stalled(self.settings.timeout));
            }
            _ => {}
        }
    }

    fn update_lobby(&mut self, now: Duration) {
        let has_shown_result = self.settings.headless
            || self.set.latest().is_none_or(|last| last.idle_time(now) >= RESULT_PAUSE);
        if self.is_set_complete() {
            self.lobby.readiness = Readiness::Choosing;
        } else if self.settings.is_unattended() && has_shown_result {
            self.lobby.readiness = Readiness::Ready;
        }
        self.lobby.local.input_delay = self.next_input_delay();
        match self.poll_lobby() {
            Ok(Some((start, seed))) => self.start_match(start, seed, now),
            Ok(None) => {}
            Err(InvalidMessage(why)) => {
                log::debug!("refused the opponent's lobby state: {why}");
                self.disconnect(DisconnectReason::invalid_message());
            }
        }
        let published = self.connection.endpoint.set_lobby(&self.lobby.local);
        published.expect("names and ids are short enough for one packet");
        if let Some(mismatch) = self.lobby.data_mismatch()
            && (self.settings.is_unattended() || !mismatch.is_avoidable())
        {
            self.disconnect(DisconnectReason::data_mismatch(&mismatch));
        }
    }

    fn poll_lobby(&mut self) -> Result<Option<(MatchStart, u64)>, InvalidMessage> {
        if let Some(remote) = self.connection.endpoint.remote_lobby() {
            self.lobby.receive(remote)?;
        }
        let link_is_measured = self.connection.endpoint.status() == Status::Connected
            && self.link().rtt_samples >= MIN_RTT_SAMPLES
            && self.routes().is_none_or(|routes| routes.is_settled);
        self.lobby.next_match(link_is_measured)
    }

    fn start_match(&mut self, start: MatchStart, seed: u64, now: Duration) {
        let number = start.number;
        let header = FeedHeader {
            rules_version: RULES_VERSION,
            rules_digest: self.lobby.digests().rules,
            start,
            seed,
            names: self.names(),
            score: self.set.score,
        };
        self.spectators.feed.begin_match(&header.encode());
        let setup = header.setup(self.settings.replay_mode, self.lobby.digests());
        let setup = setup.expect("the lobby starts only what this side can play");
        log::info!("peer {}: {header}", self.local_address());
        let game = setup.start(&self.library, self.settings.replays.as_deref());
        let mut game = game.expect("the lobby's digests are of this library");
        game.set_smoothing(self.settings.smoothing);
        game.set_deferral(self.settings.deferral);
        let mut next = OnlineMatch::new(setup, game, number, self.side(), now);
        next.session.set_limits(self.next_input_delay(), self.settings.max_rollback);
        next.set_bot(self.settings.bot, self.bot_seed);
        if let Some(last) = self.set.latest() {
            self.earlier_matches.add_match(&last.session.stats());
        }
        self.set.start_match(next);
    }

    /// Enters the match under way in the results, however far it got.
    fn finish_match(&mut self) {
        let result = self.set.finish_match(|finished| {
            let counts = finished.desync_frame().is_none();
            MatchResult::close(finished.game_mut(), counts)
        });
        if let Some(result) = result {
            self.spectators.feed.end_match(result.winner.is_some());
        }
    }

    /// Tells a host of guests that it refused, and acts on a connection that has closed.
    fn check_connection(&mut self) {
        if let Some(notice) = self.connection.poll_refusal().and_then(refusal_notice) {
            self.notify(notice);
        }
        if let Status::Closed(close_reason) = self.connection.endpoint.status() {
            self.finish_match();
            self.disconnect(self.explain(close_reason));
        }
    }

    /// What the player should be told, which is not always why the netcode closed.
    fn explain(&self, close_reason: CloseReason) -> DisconnectReason {
        if let Some(frame) = self.desync_frame() {
            return DisconnectReason::desync(frame);
        }
        if self.is_set_complete() {
            return DisconnectReason::finished();
        }
        match close_reason {
            CloseReason::PeerLeft => match self.lobby.data_mismatch() {
                Some(mismatch) => DisconnectReason::data_mismatch(&mismatch),
                None => DisconnectReason::peer_left(),
            },
            CloseReason::TimedOut if self.has_lost_relay() => DisconnectReason::server_lost(),
            CloseReason::TimedOut => {
                DisconnectReason::timed_out("your opponent", self.settings.timeout)
            }
            CloseReason::NoAnswer => match (self.destination(), self.hole_punch_target()) {
                (Some(destination), _) => DisconnectReason::no_answer(destination),
                (None, Some(friend)) => {
                    DisconnectReason::hole_punch_failed(friend, self.internet_address())
                }
                (None, None) => unreachable!("a host that only listens waits for no answer"),
            },
            CloseReason::Refused(refusal) => DisconnectReason::refused(refusal),
            CloseReason::Left => DisconnectReason::left(),
            _ => DisconnectReason::invalid_message(),
        }
    }

    /// Ends the connection, unless it has ended already: the first reason stands.
    pub(crate) fn disconnect(&mut self, mut reason: DisconnectReason) {
        if self.is_disconnected() {
            return;
        }
        self.finish_match();
        let was_cut_short = self.set.results.last().is_some_and(|last| last.winner.is_none());
        if was_cut_short && reason.kind != EndKind::Left {
            reason.log = self.write_log(&reason.sentence);
        }
        let is_final = reason.kind == EndKind::Finished || !self.can_listen_again();
        self.connection.disconnect(self.clock.now(), reason);
        if is_final {
            self.connection.leave();
        }
    }

    fn is_set_complete(&self) -> bool {
        self.set.is_complete(self.settings.matches)
    }
}

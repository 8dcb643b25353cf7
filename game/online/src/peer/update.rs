//! What a peer does on each pass of the main loop.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use hindsight_netcode::{Phase, Status, Transport};
use hindsight_sim::{Input, RULES_VERSION};
use rand_core::Rng;

use super::Peer;
use super::connection::Arrival;
use crate::DisconnectReason;
use crate::feed_header::FeedHeader;
use crate::lobby::{MatchStart, Violation};
use crate::online_match::OnlineMatch;
use crate::participant::HOUSEKEEPING_INTERVAL;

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
        if self.is_frozen() || self.is_disconnected() {
            return None;
        }
        let due = self.set.playing()?.session.next_tick()?;
        Some(self.clock.reading_at(due, self.clock_rate()))
    }

    pub(crate) fn poll_timeout(&self) -> Duration {
        let mut due = self.clock.now() + HOUSEKEEPING_INTERVAL;
        if !self.is_frozen() && !self.connection.is_resolving() {
            let connection = &self.connection;
            let is_stopped = self.is_disconnected() || self.rejoin.has_crashed;
            let running = self.set.latest().filter(|_| !is_stopped);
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
        self.absences.update(now);
        if let Some(file) = &mut self.rejoin.file {
            file.touch(now);
        }
        if let Err(reason) = self.connection.poll_resolver(now) {
            self.disconnect(reason);
        }
        if self.connection.is_resolving() {
            return;
        }
        let began = Instant::now();
        self.receive(now);
        if self.rejoin.has_crashed {
            return self.send(now);
        }
        self.update_quick_match(now);
        self.receive_messages(now);
        self.update_sharing(now);
        let mut rollback_frames = 0;
        if !self.is_disconnected() {
            // An input that can no longer be sent must not count.
            if !self.connection.is_endpoint_closed() {
                self.update_input_delay(now);
                rollback_frames = self.advance_match(now, read_input, on_input);
            }
            self.check_match(now);
            if !self.set.is_playing() {
                self.update_lobby(now);
                // These have waited for the opponent's first lobby state, and a goodbye may be next.
                self.receive_messages(now);
            }
            self.check_connection();
        } else if self.connection.is_endpoint_closed() {
            self.finish_match();
        } else if let Some(left) = self.set.playing_mut() {
            left.record_network(now, self.connection.endpoint.stats().received_packets);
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
        let Some(arrival) = connection.poll_handshake() else { return };
        if arrival == Arrival::Replacement {
            self.interrupt_set();
        }
        self.spectators.host.set_status(&[]);
        self.set_opponent(self.connection.endpoint.peer_address());
    }

    fn send(&mut self, now: Duration) {
        self.send_sharing_messages();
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
        self.results_before_connection = self.set.results.len();
        if let Some(room) = &mut self.connection.socket.transport.room {
            room.set_opponent(address, &self.spectators.feed);
        }
    }

    /// Forgets the opponent, and keeps this side's choices.
    pub(super) fn reset_lobby(&mut self) {
        self.restart_sharing();
        self.lobby.reset(self.connection.socket.rng.next_u64());
    }

    /// Runs the ticks that are due, and gives the depth of the rollback, if there was one.
    ///
    /// A match that is over goes on being advanced, so that its last inputs reach the opponent.
    fn advance_match(
        &mut self,
        now: Duration,
        read_input: impl FnMut(Duration) -> Input,
        mut on_input: impl FnMut(Input),
    ) -> u32 {
        let (link, side, rate) = (self.link(), self.side(), self.clock_rate());
        let running = self.set.playing().filter(|playing| playing.is_running());
        let running_for = running.map(|playing| (now - playing.advanced_at).div_f64(rate));
        self.totals.observe_link(&link);
        if let Some(recorder) = &self.settings.link_recorder {
            recorder.observe(running_for, &link);
        }
        let Some(latest) = self.set.latest_mut() else { return 0 };
        let was_decided = latest.game().is_decided();
        latest.advance(now, read_input, |input, overdue| {
            on_input(input);
            if let Some(tracer) = &mut self.tracer {
                tracer.on_tick(input, overdue);
            }
        });
        latest.write_feed(&mut self.spectators.feed);
        if latest.game().is_decided()
            && !was_decided
            && let Some(room) = &mut self.connection.socket.transport.room
        {
            // If this game dies now, the referee should have the deciding frame.
            room.send_feed_now();
        }
        latest.record_network(now, link.received_packets);
        if let Some(tracer) = &mut self.tracer {
            tracer.write(now, side, latest, &link);
        }
        let stats = latest.session.stats();
        self.totals.add_update(running_for.unwrap_or_default(), &stats);
        stats.last_rollback_frames
    }

    /// Acts on a match that has finished, desynced or stalled.
    fn check_match(&mut self, now: Duration) {
        let since_absence =
            self.recent_absence().map_or(Duration::MAX, |absence| now - absence.ended_at);
        let Some(latest) = self.set.latest_mut() else { return };
        let phase = latest.session.phase();
        let idle = latest.idle_time(now);
        let is_settled = latest.session.is_settled() || idle >= SETTLE_TIMEOUT;
        if let Some(notice) = latest.game_mut().take_notice() {
            self.notify(notice);
        }
        self.check_clock_drift(now);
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
            _ if idle.min(since_absence) >= self.settings.timeout + SETTLE_TIMEOUT => {
                self.finish_match();
                self.disconnect(if self.is_set_complete() {
                    DisconnectReason::finished()
                } else {
                    DisconnectReason::opponent_stalled(self.settings.timeout)
                });
            }
            _ => {}
        }
    }

    fn update_lobby(&mut self, now: Duration) {
        let has_shown_result = self.settings.headless
            || self.set.latest().is_none_or(|last| last.idle_time(now) >= RESULT_PAUSE);
        if self.is_set_complete() {
            self.lobby.set_ready(false);
        } else if self.settings.is_unattended() && has_shown_result {
            self.lobby.set_ready(true);
        }
        self.lobby.local.input_delay = self.input_delay();
        self.lobby.requires_blind_pick = self.is_in_party() && self.settings.blind_pick;
        match self.poll_lobby(now) {
            Ok(Some((start, seed))) => self.start_match(start, seed, now),
            Ok(None) => {}
            Err(Violation::Invalid(why)) => {
                log::debug!("refused the opponent's lobby state: {why}");
                self.disconnect(DisconnectReason::invalid_message());
            }
            Err(Violation::ChangedPick) => self.disconnect(DisconnectReason::pick_changed()),
        }
        self.tell_lobby_news();
        self.check_reveal(now);
        let published = self.connection.endpoint.set_lobby(&self.lobby.local);
        published.expect("names and ids are short enough for one packet");
        self.publish_rejoin_state();
        self.fetch_what_is_missing();
    }

    fn poll_lobby(&mut self, now: Duration) -> Result<Option<(MatchStart, u64)>, Violation> {
        if let Some(remote) = self.connection.endpoint.remote_lobby() {
            self.lobby.receive(remote)?;
            if self.lobby.has_opponent() {
                self.meet_opponent();
            }
        }
        let link_is_measured = self.connection.endpoint.status() == Status::Connected
            && self.link().rtt_samples >= MIN_RTT_SAMPLES
            && self.routes().is_none_or(|routes| routes.is_settled);
        self.tell_lobby_of_data();
        self.lobby.next_match(link_is_measured && self.may_start_match(), now)
    }

    fn start_match(&mut self, start: MatchStart, seed: u64, now: Duration) {
        let number = start.number;
        self.take_score_from_party();
        let header = FeedHeader {
            rules_version: RULES_VERSION,
            rules_digest: self.lobby.digests().rules,
            start,
            seed,
            names: self.names(),
            score: self.set.score,
            palettes: self.lobby.host_state().start_palettes,
        };
        self.spectators.feed.begin_match(&header.encode());
        self.match_items = Some(header.items());
        let setup = header.setup(self.settings.replay_mode, self.lobby.digests());
        let setup = setup.expect("the lobby starts only what this side can play");
        log::info!("peer {}: {header}", self.local_address());
        let game = setup.start(self.sharing.library(), self.settings.replays.as_deref());
        let mut game = game.expect("the lobby's digests are of this library");
        game.set_smoothing(self.settings.smoothing);
        game.set_deferral(self.settings.deferral);
        let mut next = OnlineMatch::new(setup, game, number, self.side(), now);
        next.is_mirrored = self.is_mirrored();
        next.set_bot(self.settings.skill(), self.bot_seed);
        self.retire_match();
        self.set.start_match(next);
        if let Some(tracer) = &mut self.tracer {
            tracer.start_match();
        }
        self.choose_input_delay();
    }

    /// Lets go of the last match, and keeps its figures.
    pub(super) fn retire_match(&mut self) {
        if let Some(last) = self.set.take_latest() {
            self.totals.add_match(&last.session.stats());
        }
    }

    /// Enters the match under way in the results, however far it got.
    pub(super) fn finish_match(&mut self) {
        let round_trip = Duration::from_secs_f64(self.link().rtt_ms / 1000.0);
        let feed = &mut self.spectators.feed;
        self.set.finish_match(|finished| {
            let result = finished.close(round_trip);
            finished.write_feed(feed);
            feed.end_match(result.winner.is_some());
            result
        });
    }
}

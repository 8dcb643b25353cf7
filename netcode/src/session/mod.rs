//! One match: when to tick, when to stall, and when it is over.
//!
//! A *tick* is one beat of the game's clock, and a *frame* is one step of its simulation. Tick `n`
//! reads the local input for frame `n` and runs frame `n - input_delay`. The peers keep their ticks
//! level, so the delay is a private choice: it shortens only its owner's rollbacks.
//!
//! The rollback limit is private too, because it holds back frames and not ticks. A player whose
//! limit is too low for the link goes on reading and sending inputs on time, and their frames run
//! later: the limit costs them delay. If their ticks waited instead, their inputs would be late, and
//! the opponent would pay in rollback and in speed. Ticks wait only in an outage.
//!
//! | module | job |
//! |---|---|
//! | `timeline` | the inputs, the saved states, prediction and rollback |
//! | `clock` | when ticks fall due, and when they stall |
//! | `time_sync` | keeps the two sides' ticks level |
//! | `checksums` | detects a desync |
//! | `countdown` | agrees on the first tick |
//! | `exchange`, `packet`, `bits` | what is sent, and how it is packed |

mod bits;
mod checksums;
mod clock;
mod config;
mod countdown;
mod exchange;
mod packet;
mod ring;
mod stats;
mod time_sync;
mod timeline;

use std::time::Duration;

use self::checksums::Checksums;
pub(crate) use self::checksums::mix;
pub(crate) use self::clock::deadline;
use self::clock::duration;
use self::config::MAX_INPUT_LEAD;
pub use self::config::{MAX_INPUT_DELAY, MAX_ROLLBACK, Phase, SessionConfig, Tick};
use self::countdown::Countdown;
use self::exchange::Exchange;
pub use self::packet::MAX_MATCH_PACKET_BYTES;
pub use self::stats::{SessionStats, min_delay, suggested_delay};
use self::time_sync::TimeSync;
use self::timeline::Timeline;
use crate::{Frame, Game};

/// One match against a remote player. It allocates only when it is made.
///
/// An [`Endpoint`](crate::Endpoint) usually carries its packets, as in the [crate's example](crate).
/// A game that has its own connection can carry them itself:
///
/// ```
/// use std::time::Duration;
/// use hindsight_netcode::{MAX_MATCH_PACKET_BYTES, Phase, Player, Session, SessionConfig};
/// # use hindsight_netcode::{Frame, Game};
/// # struct Race;
/// # impl Game for Race {
/// #     type State = u32;
/// #     type Input = u8;
/// #     fn advance(&mut self, _: Frame, total: &mut u32, [one, two]: [u8; 2]) {
/// #         *total += u32::from(one) + u32::from(two);
/// #     }
/// #     fn checksum(&self, total: &u32) -> u64 { u64::from(*total) }
/// #     fn is_over(&self, total: &u32) -> bool { *total >= 100 }
/// # }
///
/// // `Race` adds up both players' inputs, and ends at 100.
/// let new_session = |player| Session::<Race>::new(SessionConfig::new(player, 0), 0);
/// let mut sessions = [Player::One, Player::Two].map(new_session);
/// let mut packet = [0; MAX_MATCH_PACKET_BYTES];
/// let round_trip = Duration::ZERO;
///
/// for now in (0..2000).map(Duration::from_millis) {
///     for (local, remote) in [(0, 1), (1, 0)] {
///         sessions[local].advance(now, &mut Race, |_frame, _state| 1);
///         if let Some(length) = sessions[local].write_packet(now, &mut packet) {
///             sessions[remote].handle_packet(now, round_trip, &packet[..length]);
///         }
///     }
/// }
/// for session in &sessions {
///     assert_eq!(session.phase(), Phase::Finished);
///     assert_eq!(session.stats().confirmed, 50);
/// }
/// ```
pub struct Session<G: Game> {
    config: SessionConfig,
    /// See [`Self::set_added_delay`].
    added_delay: u32,
    /// The link's one-way trip in ticks, rounded up.
    one_way_ticks: u32,
    timeline: Timeline<G>,
    checksums: Checksums,
    time_sync: TimeSync,
    countdown: Countdown,
    exchange: Exchange,
    stats: SessionStats,
    /// The time of the latest `advance`, once the match has started. All times here are in seconds.
    advanced_at: Option<f64>,
    /// Ticks that are due. Between calls it is the share of the next one that has passed.
    ticks_due: f64,
    /// When the present tick, which has read its input, began to wait for the peer.
    stalled_since: Option<f64>,
    /// How many frames had run when the last tick was complete.
    simulated_at_tick: Frame,
    /// How many remote inputs have been given to the time sync.
    measured_frames: Frame,
    /// Whether a confirmed state has ended the match.
    is_over: bool,
    /// Until this time, this machine is reported as missing frames.
    slow_until: f64,
    /// Until this time, play is reported as having stalled or had late inputs.
    uneven_until: f64,
    /// The phase follows from the other fields. This copy serves only to log its changes.
    logged_phase: Phase,
}

impl<G: Game> Session<G> {
    /// A match from the state `start`, which must be the same for both players. Settings beyond
    /// their limits are clamped.
    pub fn new(config: SessionConfig, start: G::State) -> Self {
        let mut session = Self {
            config: SessionConfig { ticks_per_second: config.ticks_per_second.max(1), ..config },
            added_delay: 0,
            one_way_ticks: 0,
            timeline: Timeline::new(config.player, start),
            checksums: Checksums::default(),
            time_sync: TimeSync::default(),
            countdown: Countdown::default(),
            exchange: Exchange::default(),
            stats: SessionStats::default(),
            advanced_at: None,
            ticks_due: 0.0,
            stalled_since: None,
            simulated_at_tick: 0,
            measured_frames: 0,
            is_over: false,
            slow_until: 0.0,
            uneven_until: 0.0,
            logged_phase: Phase::Starting,
        };
        session.set_limits(config.input_delay, config.max_rollback);
        session
    }

    /// Rolls back if a prediction was wrong, runs the ticks that are due at `now`, and returns how
    /// many it ran.
    ///
    /// `read_input` gives the local input for a frame, and sees the newest state. It is called once
    /// for each frame, in order.
    pub fn advance(
        &mut self,
        now: Duration,
        game: &mut G,
        mut read_input: impl FnMut(Frame, &G::State) -> G::Input,
    ) -> u32 {
        self.advance_timed(now, game, |tick, state| read_input(tick.frame, state))
    }

    /// [`Self::advance`], for a game that knows when each key was pressed.
    pub fn advance_timed(
        &mut self,
        now: Duration,
        game: &mut G,
        mut read_input: impl FnMut(Tick, &G::State) -> G::Input,
    ) -> u32 {
        self.stats.last_rollback_frames = 0;
        let now = now.as_secs_f64();
        if !self.is_live() || !self.run_clock(now) {
            return 0;
        }
        // Most passes of a fast loop have nothing to do.
        if self.ticks_due < 1.0 && self.timeline.remote_frames == self.measured_frames {
            return 0;
        }
        self.roll_back(game);
        self.confirm(game);
        // With a low rollback limit, frames may have been waiting for the inputs that have just come.
        if self.timeline.simulated < self.frames_due() {
            self.run_frames(game);
        }
        let mut ticks = 0;
        while self.ticks_due >= 1.0 && self.is_live() {
            if !self.tick(now, game, &mut read_input) {
                self.stall(now);
                break;
            }
            self.stalled_since = None;
            self.time_sync.on_tick();
            self.ticks_due -= 1.0;
            ticks += 1;
        }
        self.measure_advantage(now, ticks > 0);
        self.log_phase_change();
        ticks
    }

    /// Runs and confirms every frame for which both inputs are here, without waiting for its tick.
    /// Call it when the connection has ended, so that the match stops where both sides last agreed.
    pub fn confirm_received(&mut self, game: &mut G) {
        if self.is_live() {
            self.roll_back(game);
            self.confirm(game);
            self.run_frames_to(self.timeline.local_frames.min(self.timeline.remote_frames), game);
        }
    }

    fn roll_back(&mut self, game: &mut G) {
        let depth = self.timeline.roll_back(game);
        if depth > 0 {
            self.stats.rollbacks += 1;
            self.stats.rollback_frames += u64::from(depth);
            self.stats.max_rollback_frames = self.stats.max_rollback_frames.max(depth);
            self.stats.last_rollback_frames = depth;
        }
    }

    /// Runs one tick. False if it has read its input, and must wait for the peer's before it is complete.
    fn tick(
        &mut self,
        now: f64,
        game: &mut G,
        read_input: &mut impl FnMut(Tick, &G::State) -> G::Input,
    ) -> bool {
        // A tick that stalled has read its input already.
        if self.stalled_since.is_none() {
            let overdue = (self.ticks_due - 1.0) * self.config.tick_seconds();
            let tick = Tick { frame: self.timeline.local_frames, due_at: duration(now - overdue) };
            let input = read_input(tick, self.state());
            self.timeline.add_local_input(input);
            self.run_frames(game);
        }
        if self.timeline.local_frames > self.timeline.remote_frames + self.stall_lead() {
            return false;
        }
        let has_stood_still = self.timeline.simulated == self.simulated_at_tick;
        // A frame may run up to one tick late and lose nothing.
        if has_stood_still && self.frames_due() > self.frames_allowed() + 1 {
            self.count_stalls(now, 1);
        }
        self.simulated_at_tick = self.timeline.simulated;
        true
    }

    /// Runs the frames that are due, as far as the rollback limit allows.
    #[inline]
    fn run_frames(&mut self, game: &mut G) {
        self.run_frames_to(self.frames_due().min(self.frames_allowed()), game);
    }

    #[inline]
    fn run_frames_to(&mut self, frames: Frame, game: &mut G) {
        // Going frame by frame, no saved state is overwritten before it has been confirmed.
        for frame in self.timeline.simulated..frames {
            if !self.is_live() {
                break;
            }
            self.timeline.simulate_to(frame + 1, game);
            self.confirm(game);
        }
    }

    fn frames_due(&self) -> Frame {
        self.timeline.local_frames.saturating_sub(self.input_delay())
    }

    fn frames_allowed(&self) -> Frame {
        self.timeline.remote_frames + self.config.max_rollback
    }

    /// Confirms every frame that has run with both players' real inputs.
    fn confirm(&mut self, game: &mut G) {
        while self.is_live()
            && let Some(state) = self.timeline.confirm_next(game)
        {
            self.is_over = game.is_over(state);
            self.checksums.push(game.checksum(state), self.is_over);
        }
        debug_assert!(
            !self.is_live() || self.timeline.simulated - self.timeline.confirmed <= MAX_ROLLBACK,
            "the confirmed state is still among the saved states"
        );
    }

    /// Whether more frames may run.
    fn is_live(&self) -> bool {
        !self.is_over && self.checksums.desynced_at.is_none()
    }

    #[inline]
    fn log_phase_change(&mut self) {
        // Running is what it nearly always is, and quick to tell.
        if self.logged_phase == Phase::Running && self.is_live() {
            return;
        }
        self.log_phase();
    }

    #[cold]
    fn log_phase(&mut self) {
        let (old, new) = (self.logged_phase, self.phase());
        if old != new {
            let SessionConfig { number, player, .. } = self.config;
            log::info!("match {number}, player {player:?}: {old:?} -> {new:?}: {}", new.cause());
            self.logged_phase = new;
        }
    }

    /// How far the match has come.
    pub fn phase(&self) -> Phase {
        if let Some(frames) = self.checksums.desynced_at {
            Phase::Desynced { frames }
        } else if self.is_over && self.checksums.agreed == self.timeline.confirmed {
            Phase::Finished
        } else if self.is_over {
            Phase::Finishing
        } else if self.advanced_at.is_some() {
            Phase::Running
        } else {
            Phase::Starting
        }
    }

    /// The newest state, which may rest on predictions.
    pub fn state(&self) -> &G::State {
        self.timeline.state(self.timeline.simulated)
    }

    /// The newest state that no rollback can change.
    pub fn confirmed_state(&self) -> &G::State {
        self.timeline.state(self.timeline.confirmed)
    }

    /// The best guess at the next frame's inputs, for a throw-away frame to blend toward.
    pub fn next_inputs(&self, game: &G) -> [G::Input; 2] {
        self.timeline.next_inputs(game)
    }

    /// The settings in force.
    pub fn config(&self) -> &SessionConfig {
        &self.config
    }

    /// Changes the input delay and the rollback limit, at any time. The peer need not be told.
    pub fn set_limits(&mut self, input_delay: u32, max_rollback: u32) {
        self.config.input_delay = input_delay.min(MAX_INPUT_DELAY);
        self.config.max_rollback = max_rollback.min(MAX_ROLLBACK);
    }

    /// Adds to the input delay, even past [`MAX_INPUT_DELAY`].
    ///
    /// With a rollback limit that is too low for the link, each frame runs as soon as the peer's input
    /// for it has come, and so as unevenly as packets do. Adding up to [`min_delay`] makes that smooth.
    pub fn set_added_delay(&mut self, frames: u32) {
        self.added_delay = frames;
    }

    /// The input delay in force: the one that was set, and any that was added.
    pub fn input_delay(&self) -> u32 {
        let most = MAX_INPUT_LEAD - 1 - self.config.max_rollback;
        self.config.input_delay.saturating_add(self.added_delay).min(most)
    }

    /// The match's counts of frames, rollbacks and stalls so far.
    pub fn stats(&self) -> SessionStats {
        let now = self.advanced_at.unwrap_or(0.0);
        let frames_covered = f64::from(self.input_delay() + self.config.max_rollback);
        let is_near_limit = |advantage: f64| advantage + 1.0 > frames_covered;
        SessionStats {
            simulated: self.timeline.simulated,
            confirmed: self.timeline.confirmed,
            agreed: self.checksums.agreed,
            received: self.timeline.remote_frames,
            acknowledged: self.exchange.acknowledged,
            lead_frames: self.time_sync.lead(),
            speed: self.time_sync.speed(),
            clock_drift: self.time_sync.clock_drift,
            local_slow: now < self.slow_until,
            uneven: now < self.uneven_until,
            near_rollback_limit: self.time_sync.local_advantage.is_some_and(is_near_limit),
            ..self.stats
        }
    }
}

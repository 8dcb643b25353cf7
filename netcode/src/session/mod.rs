//! One match: when to tick, when to wait, and when it is over.
//!
//! Tick `n` reads the local input for frame `n` and runs frame `n - delay`. The peers keep their
//! *ticks* level, so the delay is a private choice: it shortens only its owner's rollbacks.

mod bits;
mod checks;
mod exchange;
mod pacing;
mod packet;
mod start;
mod stats;
mod timeline;

use std::time::Duration;

pub(crate) use checks::mix;
pub use packet::MAX_MATCH_PACKET_BYTES;
pub use stats::{SessionStats, suggested_delay};

use self::{checks::Checks, exchange::Exchange, pacing::Pacing, start::Start, timeline::Timeline};
use crate::{Frame, Game, Player};

/// The most frames of input delay.
pub const MAX_INPUT_DELAY: u32 = 10;
/// The most frames that may run on predictions.
pub const MAX_ROLLBACK: u32 = 20;

/// After a hitch, this many missed ticks are made up even if the peer is not known to have run them.
const SURE_CATCH_UP_TICKS: f64 = 8.0;
/// A gap of this many ticks between calls is a missed frame that a player can see.
const SLOW_GAP_TICKS: f64 = 2.5;
/// Inputs this many frames later than usual make a correction that a player can see.
const UNEVEN_FRAMES: f64 = 3.0;
/// How long a stutter is remembered.
const STUTTER_SECONDS: f64 = 2.0;

/// How a match is played. Only `number` and `ticks_per_second` must be the same for both players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SessionConfig {
    /// Who plays here.
    pub player: Player,
    /// Tells this match from the others on its connection. Packets of any other number are dropped.
    pub number: u32,
    /// The game's rate; 60 by default.
    pub ticks_per_second: u32,
    /// Frames between a press and its effect, up to [`MAX_INPUT_DELAY`]; 2 by default.
    pub input_delay: u32,
    /// Frames that may run on predictions, up to [`MAX_ROLLBACK`]; 8 by default, 0 for delay-based play.
    pub max_rollback: u32,
}

impl SessionConfig {
    /// The defaults for `player` in match `number`.
    pub fn new(player: Player, number: u32) -> Self {
        Self { player, number, ticks_per_second: 60, input_delay: 2, max_rollback: 8 }
    }
}

/// How far a match has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// The peers are agreeing on the first tick.
    Starting,
    /// Frames are running.
    Running,
    /// The last frame is confirmed here, and the peer's checksum for it is awaited.
    Finishing,
    /// The match is over, and both peers have the same result.
    Finished,
    /// The states differ somewhere in the first `frames` frames. Nothing more runs.
    Desynced {
        /// The count of frames whose chained checksums differed.
        frames: Frame,
    },
}

/// One match against a remote player. It allocates only when it is made.
pub struct Session<G: Game> {
    config: SessionConfig,
    timeline: Timeline<G>,
    checks: Checks,
    pacing: Pacing,
    start: Start,
    exchange: Exchange,
    stats: SessionStats,
    /// The time of the latest `advance` since the start, in seconds.
    clock: Option<f64>,
    /// Ticks that are due; between calls, the share of the next one that has passed.
    due: f64,
    /// When the present tick, which has read its input, began to wait at the rollback limit.
    waiting_since: Option<f64>,
    /// Remote inputs that the pacing has seen.
    paced: Frame,
    is_over: bool,
    slow_until: f64,
    uneven_until: f64,
}

impl<G: Game> Session<G> {
    /// A match from `start`, which must be the same for both players. Settings are held to their limits.
    pub fn new(config: SessionConfig, start: G::State) -> Self {
        let mut session = Self {
            config: SessionConfig { ticks_per_second: config.ticks_per_second.max(1), ..config },
            timeline: Timeline::new(config.player, start),
            checks: Checks::default(),
            pacing: Pacing::default(),
            start: Start::default(),
            exchange: Exchange::default(),
            stats: SessionStats::default(),
            clock: None,
            due: 0.0,
            waiting_since: None,
            paced: 0,
            is_over: false,
            slow_until: 0.0,
            uneven_until: 0.0,
        };
        session.set_limits(config.input_delay, config.max_rollback);
        session
    }

    /// Corrects wrong predictions, runs the ticks that are due at `now`, and returns how many it ran.
    ///
    /// `read_input` gives the local input for a frame, and sees the newest state. It is called once
    /// for each frame, in order.
    pub fn advance(
        &mut self,
        now: Duration,
        game: &mut G,
        mut read_input: impl FnMut(Frame, &G::State) -> G::Input,
    ) -> u32 {
        self.stats.last_rollback_frames = 0;
        let now = now.as_secs_f64();
        if !self.is_live() || !self.run_clock(now) {
            return 0;
        }
        self.correct(game);
        let mut ticks = 0;
        while self.due >= 1.0 && self.is_live() {
            if !self.tick(game, &mut read_input) {
                self.stall(now);
                break;
            }
            self.waiting_since = None;
            self.due -= 1.0;
            ticks += 1;
        }
        self.measure_lag(now, ticks);
        ticks
    }

    /// Adds the time since the last call to what is due. False until the match has started.
    fn run_clock(&mut self, now: f64) -> bool {
        let before = match (self.clock, self.start.at) {
            (Some(before), _) => before,
            (None, Some(start)) if start <= now => {
                self.due = 1.0;
                start
            }
            (None, _) => return false,
        };
        let ticks = (now - before).max(0.0) * f64::from(self.config.ticks_per_second);
        if ticks > SLOW_GAP_TICKS && self.clock.is_some() {
            self.slow_until = now + STUTTER_SECONDS;
        }
        self.clock = Some(now.max(before));
        // In a long hitch the peer stalls, and making up all of it would put this side far ahead.
        let behind = f64::from(self.timeline.received) - self.position();
        self.due += (ticks * self.pacing.speed()).min(behind.max(SURE_CATCH_UP_TICKS));
        true
    }

    fn correct(&mut self, game: &mut G) {
        let depth = self.timeline.correct(game);
        if depth > 0 {
            self.stats.rollbacks += 1;
            self.stats.rollback_frames += u64::from(depth);
            self.stats.max_rollback_frames = self.stats.max_rollback_frames.max(depth);
            self.stats.last_rollback_frames = depth;
        }
        self.confirm(game);
    }

    /// Runs one tick, or as much of it as the rollback limit allows. True when it is complete.
    fn tick(
        &mut self,
        game: &mut G,
        read_input: &mut impl FnMut(Frame, &G::State) -> G::Input,
    ) -> bool {
        if self.waiting_since.is_none() {
            let input = read_input(self.timeline.made, self.state());
            self.timeline.add_local(input);
        }
        let wanted = self.timeline.made.saturating_sub(self.config.input_delay);
        let allowed = self.timeline.received + self.config.max_rollback;
        // Frame by frame, so that no state is overwritten before it is confirmed.
        for frames in self.timeline.simulated..wanted.min(allowed) {
            self.timeline.simulate_to(frames + 1, game);
            self.confirm(game);
        }
        wanted <= allowed
    }

    fn confirm(&mut self, game: &mut G) {
        while self.is_live()
            && let Some(state) = self.timeline.confirm_next(game)
        {
            self.is_over = game.is_over(state);
            self.checks.extend(game.checksum(state), self.is_over);
        }
    }

    /// A tick may run up to one tick late and lose nothing. Beyond that, whole ticks are given up.
    fn stall(&mut self, now: f64) {
        self.waiting_since.get_or_insert(now);
        let lost = self.due as u64 - 1;
        if lost > 0 {
            self.due -= lost as f64;
            self.stats.stalled_frames += lost;
            self.uneven_until = now + STUTTER_SECONDS;
        }
    }

    fn measure_lag(&mut self, now: f64, ticks: u32) {
        let (first, last) = (self.paced + 1, self.timeline.received);
        if first > last {
            return;
        }
        // Rollback comes in whole frames, so an input just before a tick and one just after it differ
        // by a frame. Half of the measure counts whole ticks, or such a link would stay lopsided.
        let position = self.position() - (self.due + f64::from(ticks.min(1)) - 1.0) / 2.0;
        if self
            .pacing
            .local_lag
            .is_some_and(|usual| position - f64::from(first) > usual + UNEVEN_FRAMES)
        {
            self.uneven_until = now + STUTTER_SECONDS;
        }
        self.pacing
            .observe(position - (f64::from(first) + f64::from(last)) / 2.0, last - self.paced);
        self.paced = last;
    }

    /// This side's clock, in ticks.
    fn position(&self) -> f64 {
        f64::from(self.timeline.made - u32::from(self.waiting_since.is_some())) + self.due
    }

    fn is_live(&self) -> bool {
        !self.is_over && self.checks.disagreed.is_none()
    }

    /// How far the match has come.
    pub fn phase(&self) -> Phase {
        match self.checks.disagreed {
            Some(frames) => Phase::Desynced { frames },
            None if self.is_over && self.checks.agreed == self.timeline.confirmed => {
                Phase::Finished
            }
            None if self.is_over => Phase::Finishing,
            None if self.clock.is_some() => Phase::Running,
            None => Phase::Starting,
        }
    }

    /// The newest state, which may rest on predictions.
    pub fn state(&self) -> &G::State {
        self.timeline.state(self.timeline.simulated)
    }

    /// The newest state that is final.
    pub fn confirmed_state(&self) -> &G::State {
        self.timeline.state(self.timeline.confirmed)
    }

    /// The share of the next tick that has passed, from 0 to 1, for drawing between frames.
    pub fn tick_fraction(&self) -> f32 {
        self.due.min(1.0) as f32
    }

    /// The best guess at the next frame's inputs, for a throw-away frame to blend toward.
    pub fn next_inputs(&self, game: &G) -> [G::Input; 2] {
        self.timeline.next_inputs(game)
    }

    /// How long the match had been waiting at the rollback limit at the latest [`Self::advance`].
    pub fn stalled_for(&self) -> Duration {
        let waited = self.waiting_since.zip(self.clock).map_or(0.0, |(since, now)| now - since);
        Duration::from_secs_f64(waited.max(0.0))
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

    /// What the match has cost so far.
    pub fn stats(&self) -> SessionStats {
        let now = self.clock.unwrap_or(0.0);
        let room = f64::from(self.config.input_delay + self.config.max_rollback);
        SessionStats {
            simulated: self.timeline.simulated,
            confirmed: self.timeline.confirmed,
            agreed: self.checks.agreed,
            received: self.timeline.received,
            lead_frames: self.pacing.lead(),
            local_slow: now < self.slow_until,
            uneven: now < self.uneven_until,
            too_far: self.pacing.local_lag.is_some_and(|lag| lag + 1.0 > room),
            ..self.stats
        }
    }
}

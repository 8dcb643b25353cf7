//! A session's clock: when ticks fall due, when they stall, and how far ahead of the peer's they are.

use std::time::Duration;

use super::config::MAX_INPUT_LEAD;
use super::{Session, time_sync};
use crate::Game;

/// After a hitch, this many missed ticks are made up even if the peer is not known to have run them.
const MIN_CATCH_UP_TICKS: f64 = 8.0;
/// Whatever a player's settings, their ticks run this far past the peer's inputs before they stall.
/// It is what the default delay and rollback limit cover.
const MIN_STALL_LEAD: u32 = 10;
/// On a long link they run this far past the one-way trip, which allows for jitter and loss.
const STALL_MARGIN: u32 = 4;
/// A gap of this many ticks between calls is a missed frame that a player can see.
const SLOW_GAP_TICKS: f64 = 2.5;
/// Inputs this many frames later than usual make a rollback that a player can see.
const LATE_INPUT_FRAMES: f64 = 3.0;
/// How long a stutter goes on being reported, so that a player has time to read its cause.
const STUTTER_SECONDS: f64 = 2.0;

impl<G: Game> Session<G> {
    /// Turns the time since the last call into ticks that are due. False until the match has started.
    pub(super) fn run_clock(&mut self, now: f64) -> bool {
        let before = match (self.advanced_at, self.countdown.start_at) {
            (Some(before), _) => before,
            (None, Some(start_at)) if start_at <= now => {
                // The first tick is due at the start itself.
                self.ticks_due = 1.0;
                start_at
            }
            (None, _) => return false,
        };
        let elapsed_ticks = (now - before).max(0.0) * f64::from(self.config.ticks_per_second);
        if elapsed_ticks > SLOW_GAP_TICKS && self.advanced_at.is_some() {
            self.slow_until = now + STUTTER_SECONDS;
        }
        self.advanced_at = Some(now.max(before));
        // In a long hitch the peer stalls, and making up all of it would put this side far ahead.
        let ticks_behind_peer = f64::from(self.timeline.remote_frames) - self.clock();
        let catch_up_limit = ticks_behind_peer.max(MIN_CATCH_UP_TICKS);
        self.ticks_due += (elapsed_ticks * self.time_sync.speed()).min(catch_up_limit);
        true
    }

    /// How many more inputs this side reads than it has received, before its ticks stall.
    pub(super) fn stall_lead(&self) -> u32 {
        let covered = self.input_delay() + self.config.max_rollback;
        let for_the_link = self.one_way_ticks.saturating_add(STALL_MARGIN).max(MIN_STALL_LEAD);
        covered.max(for_the_link).min(MAX_INPUT_LEAD - 1)
    }

    /// Waits for the peer. The present tick may run up to one tick late and lose nothing.
    /// Any further ticks that fall due meanwhile are given up.
    pub(super) fn stall(&mut self, now: f64) {
        debug_assert!(self.ticks_due >= 1.0, "only a tick that is due can stall");
        self.stalled_since.get_or_insert(now);
        let lost_ticks = self.ticks_due as u64 - 1;
        if lost_ticks > 0 {
            self.ticks_due -= lost_ticks as f64;
            self.count_stalls(now, lost_ticks);
        }
    }

    pub(super) fn count_stalls(&mut self, now: f64, ticks: u64) {
        self.stats.stalled_frames += ticks;
        self.uneven_until = now + STUTTER_SECONDS;
    }

    /// Tells the time sync how late the remote inputs were that have come since the last call.
    pub(super) fn measure_advantage(&mut self, now: f64, has_ticked: bool) {
        let new_inputs = self.timeline.remote_frames - self.measured_frames;
        if new_inputs == 0 {
            return;
        }
        // When the peer read its nth input, its clock stood at n.
        let oldest = f64::from(self.measured_frames + 1);
        let newest = f64::from(self.timeline.remote_frames);
        let arrival = time_sync::arrival_clock(self.clock(), self.ticks_due, has_ticked);
        if let Some(usual) = self.time_sync.local_advantage
            && arrival - oldest > usual + LATE_INPUT_FRAMES
        {
            self.uneven_until = now + STUTTER_SECONDS;
        }
        self.time_sync.observe(arrival - (oldest + newest) / 2.0, new_inputs);
        self.measured_frames = self.timeline.remote_frames;
    }

    /// This side's clock, in ticks: those that are complete, and those that are due.
    pub(super) fn clock(&self) -> f64 {
        let incomplete = u32::from(self.stalled_since.is_some());
        f64::from(self.timeline.local_frames - incomplete) + self.ticks_due
    }

    /// When the next tick is due. There is none before the start is agreed, or after the end.
    pub fn next_tick(&self) -> Option<Duration> {
        if !self.is_live() {
            return None;
        }
        let Some(advanced_at) = self.advanced_at else {
            return self.countdown.start_at.map(deadline);
        };
        // A tick that has stalled waits for a packet, so this is the time of the one after it.
        let ticks_left = 1.0 - self.ticks_due.fract();
        let seconds_left = ticks_left * self.config.tick_seconds() / self.time_sync.speed();
        Some(deadline(advanced_at + seconds_left))
    }

    /// When the main loop must next run for this session, unless a packet comes first.
    pub fn poll_timeout(&self) -> Option<Duration> {
        [self.next_tick(), self.next_resend().map(deadline)].into_iter().flatten().min()
    }

    /// The share of the next tick that has passed, from 0 to 1, for drawing between frames.
    pub fn tick_fraction(&self) -> f32 {
        self.ticks_due.min(1.0) as f32
    }

    /// How long the match's clock had been waiting for the peer at the latest [`Self::advance`].
    pub fn stalled_for(&self) -> Duration {
        match (self.stalled_since, self.advanced_at) {
            (Some(since), Some(now)) => Duration::from_secs_f64((now - since).max(0.0)),
            _ => Duration::ZERO,
        }
    }
}

/// A time in seconds, as the caller counts it.
#[inline]
pub(super) fn duration(seconds: f64) -> Duration {
    Duration::from_nanos((seconds * 1e9) as u64)
}

/// The same, and a microsecond later, so that rounding never wakes the caller just too soon.
pub(crate) fn deadline(seconds: f64) -> Duration {
    duration(seconds) + Duration::from_micros(1)
}

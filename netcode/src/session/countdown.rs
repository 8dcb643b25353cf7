//! Agrees on the instant of the first tick. Times are seconds on this side's clock.
//!
//! Player one waits to hear that the peer is in the match, and then sends a countdown in every
//! packet. Player two takes the one-way trip off each countdown that it hears, and averages them.

use super::packet::MAX_COUNTDOWN_MS;

/// Long enough for about ten packets to carry the countdown, so that some of them arrive.
const LEAD_IN_SECONDS: f64 = 0.2;

#[derive(Default)]
pub(super) struct Countdown {
    /// When the first tick is due, once that is known.
    pub(super) start_at: Option<f64>,
    /// How many countdowns player two has averaged.
    samples: u32,
}

impl Countdown {
    /// Player one has heard from the peer, and fixes the start if it has not yet.
    pub(super) fn begin(&mut self, now: f64, one_way: f64) {
        let longest = f64::from(MAX_COUNTDOWN_MS) / 1000.0;
        self.start_at.get_or_insert(now + (LEAD_IN_SECONDS + one_way).min(longest));
    }

    /// Player two has heard a countdown.
    pub(super) fn add_sample(&mut self, now: f64, one_way: f64, countdown_ms: u32) {
        let estimate = now + f64::from(countdown_ms) / 1000.0 - one_way;
        self.samples = self.samples.saturating_add(1);
        let mean = self.start_at.get_or_insert(estimate);
        *mean += (estimate - *mean) / f64::from(self.samples);
    }

    /// Player two has heard that the peer has been playing for `running_for`, so the countdown was
    /// lost or misjudged. The start moves into the past, and the missed ticks fall due.
    pub(super) fn join_late(&mut self, now: f64, one_way: f64, running_for: f64) {
        self.start_at = Some(now - running_for - one_way);
    }

    /// The time left until the start, if that is known and still to come.
    pub(super) fn remaining_ms(&self, now: f64) -> Option<u32> {
        let start_at = self.start_at?;
        (start_at > now).then_some(((start_at - now) * 1000.0) as u32)
    }
}

//! Turns the time between drawn frames into ticks at 60 a second.

use std::time::Duration;

use hindsight_sim::FRAMES_PER_SECOND;

/// Of a longer hitch than this, the rest is skipped: racing through it would be unplayable. It
/// allows for a window that draws only 4 frames a second.
pub const MAX_CATCH_UP: Duration = Duration::from_millis(300);
/// Time is counted in nanoseconds × 60, so that a tick is a whole number and nothing drifts.
const TICK: u64 = 1_000_000_000;

/// A fixed-timestep accumulator, which is fed the time that has passed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ticker {
    /// The time that has passed and is not yet a whole [`TICK`].
    accumulator: u64,
}

impl Ticker {
    /// Lets `elapsed` pass, and returns how many ticks are now due.
    pub(crate) fn advance(&mut self, elapsed: Duration) -> u32 {
        self.accumulator +=
            elapsed.min(MAX_CATCH_UP).as_nanos() as u64 * u64::from(FRAMES_PER_SECOND);
        let due = self.accumulator / TICK;
        self.accumulator %= TICK;
        due as u32
    }

    /// Lets `elapsed` pass, and gives for each tick that is now due how long ago it fell, oldest
    /// first.
    pub(crate) fn advance_timed(
        &mut self,
        elapsed: Duration,
    ) -> impl Iterator<Item = Duration> + use<> {
        let due = u64::from(self.advance(elapsed));
        let since_newest = self.accumulator;
        (0..due).rev().map(move |later_ticks| {
            Duration::from_nanos((since_newest + later_ticks * TICK) / u64::from(FRAMES_PER_SECOND))
        })
    }

    /// How much more time must pass before a tick is due.
    pub(crate) fn until_next_tick(&self) -> Duration {
        Duration::from_nanos((TICK - self.accumulator).div_ceil(FRAMES_PER_SECOND.into()))
    }

    /// How far it is to the next tick, from 0 to 1.
    pub(crate) fn blend(&self) -> f32 {
        self.accumulator as f32 / TICK as f32
    }
}

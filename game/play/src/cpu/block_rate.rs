//! A running estimate of how much of the time the opponent holds back.

/// The rate of an opponent who always holds back.
pub(super) const SCALE: i32 = 1000;
/// Each frame counts for one part in this many, so the estimate covers about two seconds.
const WINDOW_FRAMES: i32 = 128;

/// An exponential moving average, from 0 to [`SCALE`].
#[derive(Clone, Copy, Debug)]
pub(super) struct BlockRate(i32);

impl Default for BlockRate {
    /// An unknown opponent is taken to block half of the time.
    fn default() -> BlockRate {
        BlockRate(SCALE / 2)
    }
}

impl BlockRate {
    /// Adds one frame to the average.
    pub(super) fn observe(&mut self, holds_back: bool) {
        // Adding half of the divisor rounds a rise to the nearest. A fall is rounded down, so that
        // the rate can reach 0.
        let sample = if holds_back { SCALE + WINDOW_FRAMES / 2 } else { 0 };
        self.0 = (self.0 * (WINDOW_FRAMES - 1) + sample) / WINDOW_FRAMES;
    }

    /// `amount` times the rate: all of it against an opponent who always holds back.
    pub(super) fn share_of(self, amount: i32) -> i32 {
        amount * self.0 / SCALE
    }
}

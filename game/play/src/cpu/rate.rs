//! A running estimate of how much of the time something is so, such as the opponent holding back.

/// The rate of something that is always so.
const SCALE: i32 = 1000;
/// Each frame counts for one part in this many, so the estimate covers about two seconds.
const WINDOW_FRAMES: i32 = 128;

/// An exponential moving average, from 0 to [`SCALE`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Rate(i32);

impl Rate {
    pub(super) const NEVER: Rate = Rate(0);
    pub(super) const HALF: Rate = Rate(SCALE / 2);

    /// Adds one frame to the average.
    pub(super) fn observe(&mut self, is_so: bool) {
        // Adding half of the divisor rounds a rise to the nearest. A fall is rounded down, so that
        // the rate can reach 0.
        let sample = if is_so { SCALE + WINDOW_FRAMES / 2 } else { 0 };
        self.0 = (self.0 * (WINDOW_FRAMES - 1) + sample) / WINDOW_FRAMES;
    }

    /// `amount` times the rate: all of it for something that is always so.
    pub(super) fn share_of(self, amount: i32) -> i32 {
        amount * self.0 / SCALE
    }
}

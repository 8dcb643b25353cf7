//! The random choices of the dummy and of the simulated connection.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// Seeded, so that a session with the same inputs goes the same way.
#[derive(Debug)]
pub(super) struct Random(Pcg32);

impl Random {
    pub(super) fn new(seed: u64) -> Random {
        Random(Pcg32::seed_from_u64(seed))
    }

    /// A seed for another generator.
    pub(super) fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 to `count - 1`, or 0 if `count` is.
    pub(super) fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count.max(1)
    }

    /// True in `percent` of all calls.
    pub(super) fn chance(&mut self, percent: u8) -> bool {
        self.below(100) < usize::from(percent)
    }

    pub(super) fn coin_toss(&mut self) -> bool {
        self.chance(50)
    }
}

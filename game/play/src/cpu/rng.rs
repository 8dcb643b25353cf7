//! The CPU's seeded random numbers.

use std::ops::RangeInclusive;

use hindsight_sim::Side;
use rand_core::Rng;
use rand_pcg::Pcg32;

/// 2⁶⁴ divided by the golden ratio. Multiplying by it spreads seeds such as 1, 2 and 3 far apart.
const SEED_MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(Clone, Debug)]
pub(super) struct CpuRng(Pcg32);

impl CpuRng {
    /// Each side has a stream of its own, so that two CPUs with one seed do not play as mirrors.
    pub(super) fn new(seed: u64, side: Side) -> CpuRng {
        CpuRng(Pcg32::new(seed.wrapping_mul(SEED_MULTIPLIER), side.index() as u64))
    }

    /// A number in `0..bound`, or 0 if that is empty.
    pub(super) fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> u32::BITS) as usize
    }

    pub(super) fn in_range(&mut self, range: &RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub(super) fn byte(&mut self) -> u8 {
        self.below(1 << u8::BITS) as u8
    }

    pub(super) fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// One of `items`, unless there are none.
    pub(super) fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// Removes random items until at most `count` are left.
    pub(super) fn keep_random<T>(&mut self, items: &mut Vec<T>, count: usize) {
        while items.len() > count {
            items.swap_remove(self.below(items.len()));
        }
    }
}

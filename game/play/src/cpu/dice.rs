//! The CPU's seeded choices.

use hindsight_sim::Side;
use rand_core::Rng;
use rand_pcg::Pcg32;

#[derive(Clone, Debug)]
pub(super) struct Dice(Pcg32);

impl Dice {
    /// Each side has a stream of its own, so that two CPUs with one seed do not play as mirrors.
    pub(super) fn new(seed: u64, side: Side) -> Dice {
        Dice(Pcg32::new(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15), side.index() as u64))
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub(super) fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most - least + 1)
    }

    pub(super) fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// Keeps `count` of `items`, at random.
    pub(super) fn keep<T>(&mut self, items: &mut Vec<T>, count: usize) {
        while items.len() > count {
            items.swap_remove(self.below(items.len()));
        }
    }
}

//! Seeded random numbers, which scatter things the same way on every frame and on every machine.

use crate::math::lerp;

/// Spreads neighbouring seeds apart. It is one of MurmurHash3's multipliers.
const SEED_MULTIPLIER: u32 = 0x85eb_ca6b;
/// 2³² over the golden ratio. It is odd, so the state visits every value.
const INCREMENT: u32 = 0x9e37_79b9;
/// The multipliers of the hash's two rounds.
const HASH_MULTIPLIERS: [u32; 2] = [0x21f0_aaad, 0x735a_2d97];

/// A SplitMix generator: a counter, hashed.
pub(crate) struct Rng(u32);

impl Rng {
    pub(crate) fn new(seed: u32) -> Self {
        Self(seed.wrapping_mul(SEED_MULTIPLIER))
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_add(INCREMENT);
        let hash = (self.0 ^ (self.0 >> 16)).wrapping_mul(HASH_MULTIPLIERS[0]);
        let hash = (hash ^ (hash >> 15)).wrapping_mul(HASH_MULTIPLIERS[1]);
        // Only the top 24 bits are kept, because an `f32` holds that many exactly.
        lerp(low, high, (hash >> 8) as f32 / (1 << 24) as f32)
    }
}

//! Counts whole numbers, for their percentiles.

/// Larger values count as this, which bounds the memory.
const MAX_VALUE: usize = 10_000;

#[derive(Default)]
pub(super) struct Histogram {
    /// How often each value has come.
    counts: Vec<u64>,
}

impl Histogram {
    pub(super) fn add(&mut self, value: u32) {
        let index = MAX_VALUE.min(value as usize);
        if self.counts.len() <= index {
            self.counts.resize(index + 1, 0);
        }
        self.counts[index] += 1;
    }

    /// The least value that `percent` of all are at or below, or 0 if there are none.
    pub(super) fn percentile(&self, percent: u64) -> u32 {
        let total: u64 = self.counts.iter().sum();
        let rank = (total * percent).div_ceil(100);
        let mut at_or_below = 0;
        for (value, count) in (0..).zip(&self.counts) {
            at_or_below += count;
            if at_or_below >= rank {
                return value;
            }
        }
        0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_the_value_at_its_rank() {
        let mut histogram = Histogram::default();
        assert_eq!(histogram.percentile(50), 0);
        for value in 1..=200 {
            histogram.add(value);
        }
        assert_eq!(
            [50, 95, 99, 100].map(|percent| histogram.percentile(percent)),
            [100, 190, 198, 200]
        );
    }
}

//! Turns timed round trips into a ping and a jitter that are steady, and yet follow a change.
//!
//! On bad Wi-Fi one round trip says little: it takes hundreds to know the mean to a few percent. But
//! a mean over hundreds would take a minute to show that the link has changed. So there are two
//! estimates. The *recent* one is over the last second or so. The *settled* one is over all the round
//! trips since the two last disagreed by more than chance explains.

/// Until there are this many samples, the estimate is their median. A machine that stops for a moment
/// spoils one or two, and they must not decide the first match's input delay.
const FIRST_SAMPLES: usize = 7;
const RECENT_SAMPLES: u32 = 16;
/// About two minutes of a match, so that a slow change is followed too.
const SETTLED_SAMPLES: u32 = 2048;
/// A sample is an outlier if it is further from the mean than this many jitters and milliseconds.
const OUTLIER_JITTERS: f64 = 4.0;
const OUTLIER_MS: f64 = 10.0;
/// Outliers are clipped, or a hitch would pass for distance. More than this many in a row are real.
const MAX_CLIPPED_IN_A_ROW: u32 = 2;
/// By chance, the recent mean strays by 0.22 jitters and the recent jitter by 0.13 (one standard
/// deviation). Five times as much is a change in the link.
const MEAN_CHANGE_JITTERS: f64 = 1.1;
const JITTER_CHANGE_JITTERS: f64 = 0.65;
/// Round trips are timed to half a millisecond, so a smaller change than this is none.
const MIN_CHANGE_MS: f64 = 1.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Estimate {
    pub(super) mean_ms: f64,
    /// The mean distance of a sample from `mean_ms`.
    pub(super) jitter_ms: f64,
    /// How many samples it is the mean of.
    weight: u32,
}

impl Estimate {
    /// Samples weigh alike until there are `window` of them. Then old ones fade.
    #[inline]
    fn add(&mut self, sample_ms: f64, window: u32) {
        self.weight = window.min(self.weight + 1);
        let share = 1.0 / f64::from(self.weight);
        let deviation = sample_ms - self.mean_ms;
        self.mean_ms += deviation * share;
        self.jitter_ms += (deviation.abs() - self.jitter_ms) * share;
    }

    fn median_of(samples: &[f64]) -> Self {
        let mean_ms = median(samples.iter().copied());
        let jitter_ms = median(samples.iter().map(|sample| (sample - mean_ms).abs()));
        Self { mean_ms, jitter_ms, weight: samples.len() as u32 }
    }
}

/// Of an even number, the lower one: a round trip can be held up, but never hurried.
fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut sorted: arrayvec::ArrayVec<f64, FIRST_SAMPLES> = values.collect();
    sorted.sort_unstable_by(f64::total_cmp);
    sorted[(sorted.len() - 1) / 2]
}

#[derive(Default)]
pub(super) struct RttFilter {
    recent: Estimate,
    pub(super) settled: Estimate,
    pub(super) latest_ms: f64,
    pub(super) samples: u32,
    first: [f64; FIRST_SAMPLES],
    outliers_in_a_row: u32,
}

impl RttFilter {
    pub(super) fn add(&mut self, sample_ms: f64) {
        let index = self.samples as usize;
        self.samples = self.samples.saturating_add(1);
        self.latest_ms = sample_ms;
        if index < FIRST_SAMPLES {
            self.first[index] = sample_ms;
            self.recent = Estimate::median_of(&self.first[..=index]);
            self.settled = self.recent;
            return;
        }
        let sample_ms = self.clip_outlier(sample_ms);
        self.recent.add(sample_ms, RECENT_SAMPLES);
        self.settled.add(sample_ms, SETTLED_SAMPLES);
        if self.has_link_changed() {
            self.settled = self.recent;
        }
    }

    fn clip_outlier(&mut self, sample_ms: f64) -> f64 {
        let Estimate { mean_ms, jitter_ms, .. } = self.settled;
        let bound = OUTLIER_JITTERS * jitter_ms + OUTLIER_MS;
        if (sample_ms - mean_ms).abs() <= bound {
            self.outliers_in_a_row = 0;
            return sample_ms;
        }
        self.outliers_in_a_row = self.outliers_in_a_row.saturating_add(1);
        if self.outliers_in_a_row > MAX_CLIPPED_IN_A_ROW {
            return sample_ms;
        }
        sample_ms.clamp(mean_ms - bound, mean_ms + bound)
    }

    fn has_link_changed(&self) -> bool {
        let (recent, settled) = (self.recent, self.settled);
        let allowed = |jitters: f64| jitters * settled.jitter_ms + MIN_CHANGE_MS;
        (recent.mean_ms - settled.mean_ms).abs() > allowed(MEAN_CHANGE_JITTERS)
            || (recent.jitter_ms - settled.jitter_ms).abs() > allowed(JITTER_CHANGE_JITTERS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filtered(samples: impl IntoIterator<Item = f64>) -> Estimate {
        let mut filter = RttFilter::default();
        for sample in samples {
            filter.add(sample);
        }
        filter.settled
    }

    #[test]
    fn a_hitch_does_not_pass_for_distance_whenever_it_comes() {
        for hitch_at in 0..20 {
            let held_up = hitch_at..hitch_at + 2;
            let samples =
                (0..hitch_at + 5).map(|n| if held_up.contains(&n) { 900.0 } else { 60.0 });
            let Estimate { mean_ms, jitter_ms, .. } = filtered(samples);
            assert!(mean_ms < 63.0 && jitter_ms < 4.0, "{hitch_at}: {mean_ms} ± {jitter_ms}");
        }
    }

    #[test]
    fn a_lasting_change_is_followed_within_ten_seconds() {
        for (before, after) in [(60.0, 200.0), (200.0, 60.0), (60.0, 66.0)] {
            let samples = std::iter::repeat_n(before, 3000).chain(std::iter::repeat_n(after, 150));
            let Estimate { mean_ms, jitter_ms, .. } = filtered(samples);
            assert!((mean_ms - after).abs() < 2.0 && jitter_ms < 4.0, "{mean_ms} ± {jitter_ms}");
        }
    }
}

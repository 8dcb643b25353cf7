//! The last ten seconds of a connection, a sample for each sixtieth of a second, for graphs.

use std::collections::VecDeque;
use std::time::Duration;

use hindsight_netcode::{LinkStats, SessionStats};
use hindsight_sim::{FRAMES_PER_SECOND, Frame};

/// How many samples are kept: ten seconds of them.
pub const HISTORY_SAMPLES: usize = 600;
/// Rates are taken over this many samples.
const WINDOW: usize = FRAMES_PER_SECOND as usize;
const PERIOD: Duration = Duration::from_nanos(1_000_000_000 / FRAMES_PER_SECOND as u64);

/// One sixtieth of a second. On a timeline, the frames after `confirmed` up to `frame` are
/// predicted, and the last `rollback_frames` of them had just run again.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// The newest frame.
    pub frame: Frame,
    /// The newest frame that is final.
    pub confirmed: Frame,
    /// The depth of the deepest correction in this time, or 0.
    pub rollback_frames: u32,
    /// Whether a tick was lost at the rollback limit.
    pub stalled: bool,
    /// The smoothed round trip.
    pub rtt_ms: f32,
    /// The share of the last second's predictions that were right, from 0 to 1.
    pub accuracy: f32,
    /// UDP payload sent in the last second.
    pub bytes_per_second: f32,
    /// The real time spent on the network, the game and its rollbacks.
    pub cost_micros: f32,
    totals: Totals,
}

/// Running counts, from which the rates over the last second are taken.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Totals {
    predicted: u64,
    mispredicted: u64,
    stalled: u64,
    sent_bytes: u64,
}

#[derive(Default)]
pub(crate) struct History {
    pub(crate) samples: VecDeque<Sample>,
    next_at: Duration,
    deepest_rollback: u32,
    cost: Duration,
}

impl History {
    /// Adds one update's rollback and cost to the next sample.
    pub(crate) fn record_update(&mut self, rollback_frames: u32, cost: Duration) {
        self.deepest_rollback = self.deepest_rollback.max(rollback_frames);
        self.cost += cost;
    }

    pub(crate) fn is_sample_due(&self, now: Duration) -> bool {
        now >= self.next_at
    }

    pub(crate) fn sample(&mut self, now: Duration, session: &SessionStats, link: &LinkStats) {
        let totals = Totals {
            predicted: session.predicted_frames,
            mispredicted: session.mispredicted_frames,
            stalled: session.stalled_frames,
            sent_bytes: link.sent_bytes,
        };
        // A slow display skips samples. Repeating one keeps a graph's width the same length of time.
        let missed = now.saturating_sub(self.next_at).as_nanos() / PERIOD.as_nanos();
        let stalled = self.samples.back().is_some_and(|last| totals.stalled > last.totals.stalled);
        for _ in 0..=missed.min(WINDOW as u128) {
            let earlier = self.samples.get(self.samples.len().saturating_sub(WINDOW));
            let earlier = earlier.map_or(totals, |sample| sample.totals);
            let wrong = totals.mispredicted.saturating_sub(earlier.mispredicted);
            let predicted = totals.predicted.saturating_sub(earlier.predicted).max(wrong).max(1);
            if self.samples.len() == HISTORY_SAMPLES {
                self.samples.pop_front();
            }
            self.samples.push_back(Sample {
                frame: session.simulated,
                confirmed: session.confirmed,
                rollback_frames: std::mem::take(&mut self.deepest_rollback),
                stalled,
                rtt_ms: link.rtt_ms as f32,
                accuracy: 1.0 - wrong as f32 / predicted as f32,
                bytes_per_second: totals.sent_bytes.saturating_sub(earlier.sent_bytes) as f32,
                cost_micros: std::mem::take(&mut self.cost).as_secs_f32() * 1e6,
                totals,
            });
        }
        self.next_at += PERIOD * u32::try_from(missed + 1).unwrap_or(u32::MAX);
    }
}

//! A peer's figures over all the matches of a set.

use std::time::Duration;

use hindsight_netcode::{LinkStats, SessionStats};
use hindsight_sim::FRAMES_PER_SECOND;

use super::histogram::Histogram;
use crate::NetReport;

#[derive(Default)]
pub(crate) struct SetTotals {
    /// The counts of the matches before the latest.
    earlier: NetReport,
    earlier_frames: u64,
    /// How long matches have been running, by the caller's clock.
    running_time: Duration,
    rollback_frames: Histogram,
    rtt_ms: Histogram,
    rtt_samples_seen: u32,
}

impl SetTotals {
    /// Adds the counts of a match that is no longer the latest.
    pub(crate) fn add_match(&mut self, stats: &SessionStats) {
        self.earlier.add_match(stats);
        self.earlier_frames += u64::from(stats.simulated);
    }

    /// Adds an update of a match that had been running for the `elapsed` since the last one.
    pub(crate) fn add_update(&mut self, elapsed: Duration, stats: &SessionStats) {
        self.running_time += elapsed;
        if stats.last_rollback_frames > 0 {
            self.rollback_frames.add(stats.last_rollback_frames);
        }
    }

    pub(crate) fn observe_link(&mut self, link: &LinkStats) {
        if link.rtt_samples > self.rtt_samples_seen {
            self.rtt_ms.add(link.latest_rtt_ms.round() as u32);
        }
        self.rtt_samples_seen = link.rtt_samples;
    }

    /// The figures go on over a new connection, which counts its round trips from 0.
    pub(crate) fn change_link(&mut self) {
        self.rtt_samples_seen = 0;
    }

    /// The figures so far, with those of the `latest` match.
    pub(crate) fn report(&self, latest: &SessionStats, link: &LinkStats) -> NetReport {
        let mut net = self.earlier;
        net.add_match(latest);
        net.set_link(link);
        net.rollback_frames_p50 = self.rollback_frames.percentile(50);
        net.rollback_frames_p95 = self.rollback_frames.percentile(95);
        net.rollback_frames_p99 = self.rollback_frames.percentile(99);
        net.rtt_ms_p50 = self.rtt_ms.percentile(50);
        net.rtt_ms_p95 = self.rtt_ms.percentile(95);
        net.rtt_ms_p99 = self.rtt_ms.percentile(99);
        net.clock_drift_percent = 100.0 * latest.clock_drift;
        if !self.running_time.is_zero() {
            let frames = (self.earlier_frames + u64::from(latest.simulated)) as f64;
            let at_full_speed = self.running_time.as_secs_f64() * f64::from(FRAMES_PER_SECOND);
            net.speed_percent = 100.0 * frames / at_full_speed;
        }
        net
    }
}

//! A real link's delays and losses, recorded so that a simulated one can repeat them.
//!
//! One end of a link can time only round trips, and sees only the packets that it loses on the way
//! in. So playback splits each round trip between the two directions, and loses packets both ways.

use std::f64::consts::FRAC_1_SQRT_2;
use std::ops::Range;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A packet's trip is drawn from the round trips within this many samples of its time.
const NEIGHBOURS: usize = 4;

/// What a link did over a stretch of time. Times are milliseconds from the start of the recording.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct LinkRecording {
    /// How long it is. Playback then starts again.
    pub duration_ms: u32,
    /// When each round trip was timed, and how long it took, in order.
    pub round_trips: Vec<(u32, f32)>,
    /// When each run of lost packets began, and how long it lasted, in order.
    pub losses: Vec<(u32, f32)>,
}

/// A [`LinkRecording`], ready to be asked about any moment.
#[derive(Debug)]
pub(super) struct RecordedLink {
    duration_ms: f64,
    samples: Vec<Sample>,
    /// In order, and apart.
    losses: Vec<Range<f64>>,
    /// What keeps the mean trip at half of the mean round trip.
    offset_ms: f64,
}

/// A round trip, as the level of its neighbours and its own distance from that.
#[derive(Debug)]
struct Sample {
    at_ms: f64,
    level_ms: f64,
    deviation_ms: f64,
}

impl RecordedLink {
    pub(super) fn new(recording: &LinkRecording) -> Self {
        let round_trips = &recording.round_trips;
        let mut samples = Vec::with_capacity(round_trips.len());
        for (index, &(at_ms, rtt_ms)) in round_trips.iter().enumerate() {
            let around = &round_trips[neighbours(index, round_trips.len())];
            let mut sorted: Vec<f32> = around.iter().map(|&(_, rtt_ms)| rtt_ms).collect();
            sorted.sort_by(f32::total_cmp);
            // A median, so that the start of a spike stays sharp.
            let level_ms = f64::from(sorted[sorted.len() / 2]);
            let deviation_ms = f64::from(rtt_ms) - level_ms;
            samples.push(Sample { at_ms: at_ms.into(), level_ms, deviation_ms });
        }
        let total_deviation: f64 = samples.iter().map(|sample| sample.deviation_ms).sum();
        let offset_ms = total_deviation / samples.len().max(1) as f64 * (0.5 - FRAC_1_SQRT_2);

        let mut losses: Vec<Range<f64>> = Vec::new();
        for &(at_ms, lasting_ms) in &recording.losses {
            // Runs are timed by uneven arrivals. If two overlapped, fewer packets would be lost.
            let start = losses.last().map_or(0.0, |last| last.end).max(at_ms.into());
            losses.push(start..start + f64::from(lasting_ms).max(0.0));
        }
        Self { duration_ms: recording.duration_ms.max(1).into(), samples, losses, offset_ms }
    }

    pub(super) fn loses_packet_at(&self, now: Duration) -> bool {
        let at_ms = self.position_ms(now);
        let index = self.losses.partition_point(|loss| loss.end <= at_ms);
        self.losses.get(index).is_some_and(|loss| loss.contains(&at_ms))
    }

    /// The trip of a packet that is sent `now`. `random` is from 0 up to, but never, 1.
    pub(super) fn one_way_ms(&self, now: Duration, random: f64) -> f64 {
        let Some(last) = self.samples.len().checked_sub(1) else { return 0.0 };
        let at_ms = self.position_ms(now);
        let index = self.samples.partition_point(|sample| sample.at_ms < at_ms).min(last);
        let around = &self.samples[neighbours(index, self.samples.len())];
        let drawn = &around[(random * around.len() as f64) as usize];
        // The two directions vary independently, so their variances add up, and not their deviations.
        self.samples[index].level_ms / 2.0 + drawn.deviation_ms * FRAC_1_SQRT_2 + self.offset_ms
    }

    fn position_ms(&self, now: Duration) -> f64 {
        (now.as_secs_f64() * 1000.0) % self.duration_ms
    }
}

fn neighbours(index: usize, length: usize) -> Range<usize> {
    index.saturating_sub(NEIGHBOURS)..length.min(index + NEIGHBOURS + 1)
}

//! Keeps the two players' clocks level, to a fraction of a frame.
//!
//! Each side measures its lag: how far its own clock has gone past a remote input when that input
//! arrives. The lag is the trip plus this side's lead, so half the difference of the two lags is the
//! lead, with no need to know the trip. Equal lags mean equal rollback, on a lopsided link too.

/// How many inputs the lag is averaged over.
const LAG_WINDOW: f64 = 12.0;
/// The slowdown for each frame of lead.
const GAIN: f64 = 0.025;
const MAX_SLOWDOWN: f64 = 0.1;
/// How fast a lead that persists is put down to a fast clock.
const DRIFT_GAIN: f64 = GAIN * GAIN / 4.0;
/// A larger lead most likely comes from a hitch, so it counts only as `HITCH_LEAD`.
const MAX_DRIFT_LEAD: f64 = 0.6;
const HITCH_LEAD: f64 = 0.2;
const MAX_DRIFT: f64 = 0.06;
/// The lead that it takes to keep up a belief in drift. Without it, noise would walk both sides'
/// estimates upward and slow the game for good.
const DRIFT_DOUBT: f64 = 0.03;

#[derive(Default)]
pub(super) struct Pacing {
    pub(super) local_lag: Option<f64>,
    pub(super) remote_lag: Option<f64>,
    /// How much faster this clock seems to run than the peer's.
    drift: f64,
}

impl Pacing {
    /// Notes that `inputs` remote inputs arrived, on average `lag` frames late.
    #[inline]
    pub(super) fn observe(&mut self, lag: f64, inputs: u32) {
        // Before the new inputs count: late ones come in bunches, which would tilt both sides' drift upward.
        let lead = self.lead();
        let lead = if lead.abs() < MAX_DRIFT_LEAD { lead } else { HITCH_LEAD.copysign(lead) };
        let change = (lead - DRIFT_DOUBT.copysign(self.drift)) * DRIFT_GAIN;
        self.drift = (self.drift + change * f64::from(inputs)).clamp(-MAX_DRIFT, MAX_DRIFT);
        let weight = (f64::from(inputs) / LAG_WINDOW).min(1.0);
        let mean = self.local_lag.get_or_insert(lag);
        *mean += (lag - *mean) * weight;
    }

    /// How many frames this side is ahead of the peer.
    #[inline]
    pub(super) fn lead(&self) -> f64 {
        self.local_lag.zip(self.remote_lag).map_or(0.0, |(local, remote)| (local - remote) / 2.0)
    }

    /// How fast to run, as a share of full speed. Only the side that is ahead gives way.
    #[inline]
    pub(super) fn speed(&self) -> f64 {
        1.0 - (self.lead() * GAIN + self.drift).clamp(0.0, MAX_SLOWDOWN)
    }
}

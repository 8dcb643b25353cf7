//! Time sync: keeps the two players' clocks level, to a fraction of a frame.
//!
//! # What goes wrong without it
//!
//! The player whose clock is ahead needs each remote input sooner, so predicts further and rolls
//! back deeper, while the other hardly rolls back at all. A late start or a hitch opens such a gap.
//! A clock that runs fast widens it until its owner stalls at the rollback limit.
//!
//! # What is measured
//!
//! A side's *frame advantage* is how many ticks its clock has gone past a remote input when that
//! input arrives. That is the one-way trip plus its *lead*, the distance by which its clock is
//! ahead. The trip is in both sides' advantages, so it cancels:
//!
//! ```text
//! lead = (local advantage - remote advantage) / 2
//! ```
//!
//! Each side averages its advantage and reports it to the other. The one that leads runs slower, and
//! the other faster by as much.
//!
//! # A worked example
//!
//! Ann and Bob have a ping of 100 ms, which at 60 ticks a second is 3 ticks each way. Neither has
//! any input delay. Bob starts 25 ms late, so Ann leads by 1.5 ticks, though neither knows it yet.
//!
//! | | Ann | Bob |
//! |---|---|---|
//! | the other's inputs arrive late by | 3 + 1.5 = 4.5 | 3 - 1.5 = 1.5 |
//! | so each rollback is | 5 frames | 2 frames |
//! | advantage: the mean of those two (see below) | 4.75 | 1.75 |
//! | lead, once the other's report has come | (4.75 - 1.75) / 2 = 1.5 | -1.5 |
//! | speed | 100% - 1.5 × 1.25% = 98.1% | 101.9% |
//!
//! Left alone, Ann would roll back 5 frames to Bob's 2 for the whole match. Instead she slows and
//! he hurries, less so as her lead shrinks. After half a second it is 0.5 ticks, and after a second it is gone.
//! From then on both roll back 3.5 frames on average. This module's tests play this very match.
//!
//! # Whole ticks
//!
//! An input is of no use until the next tick, so rollback comes in whole frames. Suppose that
//! inputs reach Ann 2.9 ticks late and Bob 3.1 ticks late. The clocks look nearly level, yet Ann
//! uses each input after 3 ticks and Bob after 4, so all his rollbacks are a frame deeper. The
//! advantage is therefore the mean of the two views, 2.95 for Ann and 3.55 for Bob. Bob then sees a
//! lead of 0.3 in place of 0.1, and soon slows enough to catch the earlier tick.
//!
//! # Drift
//!
//! A correction in proportion to the lead cannot cancel a clock that runs fast: at 1% fast, the lead
//! would settle at 0.4 frames, where the two corrections add up to 1% too. So a lead that persists is
//! added up into an estimate of the *drift*, which is corrected as well. Together they are a PI
//! controller. Neither side can tell whose clock is right, so they meet halfway.

/// The advantage is a moving average over about this many inputs, which smooths out jitter.
const ADVANTAGE_WINDOW: f64 = 12.0;
/// The change in each side's speed for each frame of lead: the controller's proportional gain.
const SPEED_PER_FRAME: f64 = 0.0125;
/// However large the lead, it changes a side's speed by no more than this.
const MAX_LEAD_CORRECTION: f64 = 0.05;
/// The integral gain. With both sides applying it, the loop's damping ratio is 0.6.
const DRIFT_GAIN: f64 = 1.3 * SPEED_PER_FRAME * SPEED_PER_FRAME;
/// On a link that is longer than this many ticks each way, news of the lead comes so late that the
/// controller would oscillate. It then works more slowly in proportion.
const FULL_GAIN_TRIP: f64 = 10.0;
/// A lead that is this far from its own average has jumped, which drift is too gradual to cause.
const JUMP_FRAMES: f64 = 1.45;
/// That average is over about this many ticks.
const JUMP_WINDOW: f64 = 24.0;
/// After a jump nothing counts as drift until it has been made up. That takes this many ticks for
/// each frame at the largest correction, and then this many as the correction eases off.
const RECOVERY_TICKS_PER_FRAME: f64 = 0.5 / MAX_LEAD_CORRECTION;
const RECOVERY_TICKS: f64 = 60.0;
/// Each side makes up half of the drift, so this allows for clocks that are 12% apart.
const MAX_DRIFT_CORRECTION: f64 = 0.06;
/// The lead shows only the difference between the sides' drift corrections, so noise could walk both
/// the same way, and change the game's speed for good. So each fades unless a lead keeps it up: a lead
/// of this many frames, and as many more as this share of the correction.
const DRIFT_DEAD_BAND: f64 = 0.01;
const DRIFT_LEAK: f64 = 0.5;
/// The drift that is reported is averaged over about this many ticks, as the correction itself wobbles.
const REPORTED_DRIFT_WINDOW: f64 = 300.0;

#[derive(Default)]
pub(super) struct TimeSync {
    /// This side's mean frame advantage, once a remote input has arrived.
    pub(super) local_advantage: Option<f64>,
    /// The peer's, from its latest report.
    pub(super) remote_advantage: Option<f64>,
    /// The share of its speed that this side gives up because its clock runs faster than the peer's.
    drift_correction: f64,
    /// How much faster this clock seems to run than the peer's.
    pub(super) clock_drift: f64,
    mean_lead: f64,
    /// By how much the gains are lowered for a long link, from 0 to 1.
    easing: f64,
    /// How many more ticks must pass before a lead counts as drift again.
    recovery_left: u32,
}

impl TimeSync {
    /// Notes that `inputs` remote inputs arrived, on average `advantage` frames late.
    #[inline]
    pub(super) fn observe(&mut self, advantage: f64, inputs: u32) {
        let weight = (f64::from(inputs) * ADVANTAGE_WINDOW.recip()).min(1.0);
        let mean = self.local_advantage.get_or_insert(advantage);
        *mean += (advantage - *mean) * weight;
    }

    #[inline]
    pub(super) fn set_trip(&mut self, one_way_ticks: f64) {
        self.easing =
            if one_way_ticks > FULL_GAIN_TRIP { 1.0 - FULL_GAIN_TRIP / one_way_ticks } else { 0.0 };
    }

    /// Adds one tick's lead to the estimate of the drift.
    #[inline]
    pub(super) fn on_tick(&mut self) {
        let lead = self.lead();
        if (lead - self.mean_lead).abs() > JUMP_FRAMES {
            let recovery = lead.abs() * RECOVERY_TICKS_PER_FRAME + RECOVERY_TICKS;
            self.recovery_left = self.recovery_left.max(recovery as u32);
        }
        // The peer makes up the other half of the drift.
        self.clock_drift +=
            (2.0 * self.drift_correction - self.clock_drift) * REPORTED_DRIFT_WINDOW.recip();
        self.mean_lead += (lead - self.mean_lead) * JUMP_WINDOW.recip();
        if self.recovery_left > 0 {
            self.recovery_left -= 1;
            return;
        }
        let leak =
            DRIFT_DEAD_BAND.copysign(self.drift_correction) + DRIFT_LEAK * self.drift_correction;
        let change = (lead - leak) * DRIFT_GAIN * (1.0 - self.easing).powi(2);
        self.drift_correction =
            (self.drift_correction + change).clamp(-MAX_DRIFT_CORRECTION, MAX_DRIFT_CORRECTION);
    }

    /// How many frames this side is ahead of the peer, or 0 until both advantages are known.
    #[inline]
    pub(super) fn lead(&self) -> f64 {
        match (self.local_advantage, self.remote_advantage) {
            (Some(local), Some(remote)) => (local - remote) / 2.0,
            _ => 0.0,
        }
    }

    /// How fast to run, as a share of full speed.
    #[inline]
    pub(super) fn speed(&self) -> f64 {
        let for_lead = self.lead() * SPEED_PER_FRAME * (1.0 - self.easing);
        1.0 - for_lead.clamp(-MAX_LEAD_CORRECTION, MAX_LEAD_CORRECTION) - self.drift_correction
    }
}

/// The time at which an input counts as having arrived: halfway between the exact `clock` and the
/// next whole tick, which is the first to use the input. `since_tick` is how far the clock is past
/// the last one.
///
/// If a tick has just run, the input was in time for it, and when exactly it came is not known.
#[inline]
pub(super) fn arrival_clock(clock: f64, since_tick: f64, has_ticked: bool) -> f64 {
    if has_ticked { clock - since_tick } else { clock + (1.0 - since_tick) / 2.0 }
}

#[cfg(test)]
mod tests;

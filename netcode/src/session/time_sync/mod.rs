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
//! Each side averages its advantage and reports it to the other. The one that leads runs slower.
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
//! | speed | 100% - 1.5 × 2.5% = 96.25% | 100% |
//!
//! Left alone, Ann would roll back 5 frames to Bob's 2 for the whole match. Instead she slows, and
//! less so as her lead shrinks. After half a second it is 0.5 ticks, and after a second it is gone.
//! From then on both roll back 3.4 frames on average. This module's tests play this very match.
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
//! A slowdown in proportion to the lead cannot cancel a clock that runs fast: at 1% fast, the lead
//! would settle at 0.4 frames, where the slowdown is 1% too. So a lead that persists is added up
//! into an estimate of the *drift*, which is slowed for as well. Together they are a PI controller.

/// The advantage is a moving average over about this many inputs, which smooths out jitter.
const ADVANTAGE_WINDOW: f64 = 12.0;
/// The slowdown for each frame of lead: the controller's proportional gain.
const SLOWDOWN_PER_FRAME: f64 = 0.025;
/// However large the lead, the game keeps 90% of its speed.
const MAX_SLOWDOWN: f64 = 0.1;
/// The integral gain. A quarter of the proportional gain's square damps the loop critically.
const DRIFT_GAIN: f64 = SLOWDOWN_PER_FRAME * SLOWDOWN_PER_FRAME / 4.0;
/// A lead of this many frames or more most likely comes from a hitch, and not from drift.
const HITCH_THRESHOLD: f64 = 0.6;
/// Such a lead counts toward the drift as only this many frames.
const HITCH_LEAD: f64 = 0.2;
/// No clock is taken to run more than 6% faster than the other.
const MAX_DRIFT: f64 = 0.06;
/// The drift decays unless a lead of this many frames keeps it up. Otherwise noise would walk both
/// sides' estimates upward, and slow the game for good.
const DRIFT_LEAK: f64 = 0.03;

#[derive(Default)]
pub(super) struct TimeSync {
    /// This side's mean frame advantage, once a remote input has arrived.
    pub(super) local_advantage: Option<f64>,
    /// The peer's, from its latest report.
    pub(super) remote_advantage: Option<f64>,
    /// How much faster this clock seems to run than the peer's, as a share of its speed.
    drift: f64,
}

impl TimeSync {
    /// Notes that `inputs` remote inputs arrived, on average `advantage` frames late.
    #[inline]
    pub(super) fn observe(&mut self, advantage: f64, inputs: u32) {
        // The drift goes by the lead from before these inputs. Late inputs come in bunches, so
        // weighting each lead by the size of its own bunch would tilt both sides' drift upward.
        self.update_drift(inputs);
        let weight = (f64::from(inputs) / ADVANTAGE_WINDOW).min(1.0);
        let mean = self.local_advantage.get_or_insert(advantage);
        *mean += (advantage - *mean) * weight;
    }

    #[inline]
    fn update_drift(&mut self, inputs: u32) {
        let lead = self.lead();
        let lead = if lead.abs() < HITCH_THRESHOLD { lead } else { HITCH_LEAD.copysign(lead) };
        let change_per_input = (lead - DRIFT_LEAK.copysign(self.drift)) * DRIFT_GAIN;
        let drift = self.drift + change_per_input * f64::from(inputs);
        self.drift = drift.clamp(-MAX_DRIFT, MAX_DRIFT);
    }

    /// How many frames this side is ahead of the peer, or 0 until both advantages are known.
    #[inline]
    pub(super) fn lead(&self) -> f64 {
        match (self.local_advantage, self.remote_advantage) {
            (Some(local), Some(remote)) => (local - remote) / 2.0,
            _ => 0.0,
        }
    }

    /// How fast to run, as a share of full speed. The side that is behind never speeds up.
    #[inline]
    pub(super) fn speed(&self) -> f64 {
        let slowdown = self.lead() * SLOWDOWN_PER_FRAME + self.drift;
        1.0 - slowdown.clamp(0.0, MAX_SLOWDOWN)
    }
}

/// The time at which an input counts as having arrived: halfway between the exact `clock` and the
/// whole tick that first uses the input. That is the tick that has just run, if one has, and
/// otherwise the next. `since_tick` is how far the clock is past the last one.
#[inline]
pub(super) fn arrival_clock(clock: f64, since_tick: f64, has_ticked: bool) -> f64 {
    let past_first_use = since_tick + f64::from(has_ticked) - 1.0;
    clock - past_first_use / 2.0
}

#[cfg(test)]
mod tests;

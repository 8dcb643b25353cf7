//! Carries out a [`FaultPlan`] on one peer's link, clock and game.

use std::ops::Range;
use std::time::Duration;

use hindsight_netcode::LinkControl;

use super::{Fault, FaultPlan, FaultyGame, MAX_DRIFT_PERCENT, PlannedFault};
use crate::online_match::OnlineMatch;

pub(crate) struct FaultInjector {
    link: LinkControl,
    /// The latest comes first, so that the next is at the end.
    planned: Vec<PlannedFault>,
    first_match_at: Option<Duration>,
    drift_percent: f64,
    /// The latest hitch, or run of hitches that overlap.
    frozen: Range<Duration>,
    longest_freeze: Duration,
    mispredicts: bool,
    /// A desync was asked for, and waits for a running match to damage.
    is_desync_pending: bool,
}

impl FaultInjector {
    pub(crate) fn new(link: LinkControl, plan: &FaultPlan) -> Self {
        let mut planned = plan.faults.clone();
        planned.sort_by_key(|planned| planned.at_ms);
        planned.reverse();
        let mut injector = Self {
            link,
            planned,
            first_match_at: None,
            drift_percent: 0.0,
            frozen: Duration::ZERO..Duration::ZERO,
            longest_freeze: Duration::ZERO,
            mispredicts: false,
            is_desync_pending: false,
        };
        injector.set_drift(plan.drift_percent);
        injector
    }

    pub(crate) fn set_drift(&mut self, percent: f64) {
        self.drift_percent = if percent.is_nan() {
            0.0
        } else {
            percent.clamp(-MAX_DRIFT_PERCENT, MAX_DRIFT_PERCENT)
        };
    }

    /// How much time the peer's drifting clock counts while `elapsed` really passes.
    pub(crate) fn drifted(&self, elapsed: Duration) -> Duration {
        // Multiplying by 1.0 could still round.
        if self.drift_percent == 0.0 {
            return elapsed;
        }
        elapsed.mul_f64(self.clock_rate())
    }

    pub(crate) fn clock_rate(&self) -> f64 {
        1.0 + self.drift_percent / 100.0
    }

    /// Injects the planned faults whose time has come.
    pub(crate) fn inject_due(&mut self, now: Duration, is_match_running: bool) {
        if is_match_running {
            self.first_match_at.get_or_insert(now);
        }
        let Some(began) = self.first_match_at else { return };
        while let Some(due) = self.planned.pop_if(|planned| began + millis(planned.at_ms) <= now) {
            self.inject(now, due.fault);
        }
    }

    pub(crate) fn inject(&mut self, now: Duration, fault: Fault) {
        log::info!("injecting {fault:?}");
        match fault {
            Fault::Spike { extra_ms, lasting_ms } => {
                self.link.spike(millis(extra_ms), millis(lasting_ms));
            }
            Fault::Blackout { lasting_ms } => self.link.blackout(millis(lasting_ms)),
            Fault::LagSwitch { lasting_ms } => self.link.lag_switch(millis(lasting_ms)),
            Fault::Hitch { lasting_ms } => self.freeze(now, millis(lasting_ms)),
            Fault::Mispredict(on) => self.mispredicts = on,
            Fault::Desync => self.is_desync_pending = true,
        }
    }

    fn freeze(&mut self, now: Duration, lasting: Duration) {
        if !self.is_frozen(now) {
            self.frozen.start = now;
        }
        self.frozen.end = self.frozen.end.max(now + lasting);
        self.longest_freeze = self.longest_freeze.max(self.frozen.end - self.frozen.start);
    }

    /// The longest time for which hitches have been set to hold the peer still.
    pub(crate) fn longest_freeze(&self) -> Duration {
        self.longest_freeze
    }

    /// The first fault that has had no effect yet.
    pub(crate) fn pending(&self) -> Option<Fault> {
        if self.is_desync_pending {
            return Some(Fault::Desync);
        }
        self.planned.last().map(|planned| planned.fault)
    }

    /// Whether a hitch is holding the peer still.
    pub(crate) fn is_frozen(&self, now: Duration) -> bool {
        now < self.frozen.end
    }

    pub(crate) fn mispredicts(&self) -> bool {
        self.mispredicts
    }

    /// Passes on the faults that are for the game, if the match has a [`FaultyGame`].
    pub(crate) fn apply_to(&mut self, online_match: &mut OnlineMatch) {
        let is_running = online_match.is_running();
        let next_frame = online_match.session.state().frame() + 1;
        let Some(game) = online_match.wrapper_mut::<FaultyGame>() else { return };
        game.mispredicts = self.mispredicts;
        if is_running && self.is_desync_pending {
            self.is_desync_pending = false;
            game.damaged_frame.get_or_insert(next_frame);
        }
    }
}

fn millis(ms: u32) -> Duration {
    Duration::from_millis(ms.into())
}

//! Keeps one peer's clock, and carries out the [`Trouble`] that was asked for.

use std::time::Duration;

use hindsight_netcode::LinkControl;

use super::trouble::{Fault, MAX_DRIFT_PERCENT, PlannedFault, Trouble, millis};

pub(super) struct Saboteur {
    link: LinkControl,
    /// Latest first.
    planned: Vec<PlannedFault>,
    first_match_at: Option<Duration>,
    drift_percent: f64,
    /// What the caller's clock last said, and this peer's own.
    outer: Option<Duration>,
    pub(super) now: Duration,
    frozen_until: Duration,
    pub(super) mispredict: bool,
    /// A desync is waiting for a match to damage.
    pub(super) damage_owed: bool,
}

impl Saboteur {
    pub(super) fn new(link: LinkControl, trouble: &Trouble) -> Self {
        let mut planned = trouble.faults.clone();
        planned.sort_by_key(|planned| planned.at_ms);
        planned.reverse();
        let mut saboteur = Self {
            link,
            planned,
            first_match_at: None,
            drift_percent: 0.0,
            outer: None,
            now: Duration::ZERO,
            frozen_until: Duration::ZERO,
            mispredict: false,
            damage_owed: false,
        };
        saboteur.set_drift(trouble.drift_percent);
        saboteur
    }

    /// Moves the clock and causes the faults that are due. False during a hitch.
    pub(super) fn tick(&mut self, outer: Duration, match_is_running: bool) -> bool {
        let elapsed = outer.saturating_sub(self.outer.unwrap_or(outer));
        self.outer = self.outer.max(Some(outer));
        self.now += if self.drift_percent == 0.0 {
            elapsed
        } else {
            elapsed.mul_f64(1.0 + self.drift_percent / 100.0)
        };
        if match_is_running {
            self.first_match_at.get_or_insert(self.now);
        }
        while let Some(began) = self.first_match_at
            && let Some(due) =
                self.planned.pop_if(|planned| began + millis(planned.at_ms) <= self.now)
        {
            self.cause(due.fault);
        }
        self.now >= self.frozen_until
    }

    pub(super) fn set_drift(&mut self, percent: f64) {
        self.drift_percent = if percent.is_nan() {
            0.0
        } else {
            percent.clamp(-MAX_DRIFT_PERCENT, MAX_DRIFT_PERCENT)
        };
    }

    pub(super) fn cause(&mut self, fault: Fault) {
        match fault {
            Fault::Spike { extra_ms, lasting_ms } => {
                self.link.spike(millis(extra_ms), millis(lasting_ms))
            }
            Fault::Blackout { lasting_ms } => self.link.blackout(millis(lasting_ms)),
            Fault::LagSwitch { lasting_ms } => self.link.lag_switch(millis(lasting_ms)),
            Fault::Hitch { lasting_ms } => self.frozen_until = self.now + millis(lasting_ms),
            Fault::Mispredict(on) => self.mispredict = on,
            Fault::Desync => self.damage_owed = true,
        }
    }
}

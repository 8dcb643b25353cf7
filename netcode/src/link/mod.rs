//! A bad network on demand. The same seed and the same traffic give the same faults.

mod conditioner;
mod lane;
mod network;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use conditioner::LinkConditioner;
pub use network::{SimulatedNetwork, SimulatedSocket};
use serde::{Deserialize, Serialize};

/// What a link does to packets. The default is a perfect link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Conditions {
    /// The round trip.
    pub rtt_ms: f64,
    /// Each packet's trip varies by up to this much either way, which also reorders packets.
    pub jitter_ms: f64,
    /// The share of packets lost.
    pub loss_percent: f64,
    /// Losses come in runs of this many packets; 0 and 1 both mean singly.
    pub burst: u32,
    /// The share of packets that arrive twice.
    pub duplicate_percent: f64,
    /// The share of packets that arrive with one bit flipped.
    pub corrupt_percent: f64,
    /// From -100 to 100. At 100 the whole round trip is on the way out from the first side.
    pub asymmetry_percent: f64,
}

impl Conditions {
    /// A link with this round trip, jitter and loss, and no other fault.
    pub fn new(rtt_ms: f64, jitter_ms: f64, loss_percent: f64) -> Self {
        Self { rtt_ms, jitter_ms, loss_percent, ..Self::default() }
    }
}

/// The conditions and the passing faults of a link.
#[derive(Debug, Default)]
struct Weather {
    conditions: Conditions,
    now: Duration,
    spike: Duration,
    spike_until: Duration,
    /// For packets going out from the first side, and coming in to it.
    blackout_until: [Duration; 2],
}

impl Weather {
    /// Moves the clock, and says whether the link is then doing nothing to packets.
    fn is_calm_at(&mut self, now: Duration) -> bool {
        self.now = now;
        let [out, incoming] = self.blackout_until;
        self.conditions == Conditions::default() && now >= self.spike_until.max(out).max(incoming)
    }
}

/// Changes a link while it runs. Clones steer the same link.
#[derive(Clone, Debug)]
pub struct LinkControl(Arc<Mutex<Weather>>);

impl LinkControl {
    fn new(conditions: Conditions) -> Self {
        Self(Arc::new(Mutex::new(Weather { conditions, ..Weather::default() })))
    }

    /// The present conditions.
    pub fn conditions(&self) -> Conditions {
        lock(&self.0).conditions
    }

    /// Applies to packets sent from now on.
    pub fn set_conditions(&self, conditions: Conditions) {
        lock(&self.0).conditions = conditions;
    }

    /// Adds `extra` to the round trip for a while.
    pub fn spike(&self, extra: Duration, lasting: Duration) {
        let weather = &mut *lock(&self.0);
        weather.spike = extra;
        weather.spike_until = weather.now.saturating_add(lasting);
    }

    /// Loses every packet for a while.
    pub fn blackout(&self, lasting: Duration) {
        let weather = &mut *lock(&self.0);
        weather.blackout_until = [weather.now.saturating_add(lasting); 2];
    }

    /// Loses every packet from the first side for a while, as a cheater's lag switch does.
    pub fn lag_switch(&self, lasting: Duration) {
        let weather = &mut *lock(&self.0);
        weather.blackout_until[lane::Direction::Out as usize] = weather.now.saturating_add(lasting);
    }
}

/// Nothing here is left half-changed by a panic, so a poisoned lock is still good.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

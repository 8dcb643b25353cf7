//! A network simulator. The same seed and the same traffic give the same faults.

mod conditioner;
mod delay_queue;
mod network;
mod recording;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use conditioner::LinkConditioner;
pub use network::{SimulatedNetwork, SimulatedSocket};
pub use recording::LinkRecording;
use recording::RecordedLink;
use serde::{Deserialize, Serialize};

/// What a link does to packets. The default is a perfect link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Conditions {
    /// The mean round-trip time.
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

/// A direction on a link, as its first side sees it.
#[derive(Clone, Copy)]
enum Direction {
    Outgoing,
    Incoming,
}

/// A link's conditions, its temporary faults and its clock.
#[derive(Debug, Default)]
struct LinkState {
    conditions: Conditions,
    recorded: Option<RecordedLink>,
    now: Duration,
    spikes: Vec<Spike>,
    outgoing_blackout_until: Duration,
    incoming_blackout_until: Duration,
}

/// A while in which the round trip is longer.
#[derive(Debug)]
struct Spike {
    extra: Duration,
    until: Duration,
}

impl LinkState {
    /// What the spikes that are under way add to the round trip.
    fn extra_round_trip(&self) -> Duration {
        let under_way = self.spikes.iter().filter(|spike| self.now < spike.until);
        under_way.fold(Duration::ZERO, |sum, spike| sum.saturating_add(spike.extra))
    }

    fn blackout_until(&self, direction: Direction) -> Duration {
        match direction {
            Direction::Outgoing => self.outgoing_blackout_until,
            Direction::Incoming => self.incoming_blackout_until,
        }
    }

    /// Whether the link is doing nothing to packets at present.
    fn is_perfect(&self) -> bool {
        self.conditions == Conditions::default()
            && self.recorded.is_none()
            && self.spikes.iter().all(|spike| self.now >= spike.until)
            && self.now >= self.outgoing_blackout_until
            && self.now >= self.incoming_blackout_until
    }
}

/// Changes a link while it runs. Clones control the same link.
#[derive(Clone, Debug)]
pub struct LinkControl(Arc<Mutex<LinkState>>);

impl LinkControl {
    fn new(conditions: Conditions) -> Self {
        Self(Arc::new(Mutex::new(LinkState { conditions, ..LinkState::default() })))
    }

    fn state(&self) -> MutexGuard<'_, LinkState> {
        lock(&self.0)
    }

    /// The present conditions.
    pub fn conditions(&self) -> Conditions {
        self.state().conditions
    }

    /// Changes the conditions, for packets sent from now on.
    pub fn set_conditions(&self, conditions: Conditions) {
        self.state().conditions = conditions;
    }

    /// Adds a recording's delays and losses to the conditions, over and over.
    pub fn play(&self, recording: &LinkRecording) {
        self.state().recorded = Some(RecordedLink::new(recording));
    }

    /// Adds `extra` to the round trip for a while, on top of any spike that is under way.
    pub fn spike(&self, extra: Duration, lasting: Duration) {
        let mut link = self.state();
        let now = link.now;
        link.spikes.retain(|spike| now < spike.until);
        link.spikes.push(Spike { extra, until: now.saturating_add(lasting) });
    }

    /// Loses every packet for a while. It never shortens a blackout that is under way.
    pub fn blackout(&self, lasting: Duration) {
        let mut link = self.state();
        let until = link.now.saturating_add(lasting);
        link.outgoing_blackout_until = link.outgoing_blackout_until.max(until);
        link.incoming_blackout_until = link.incoming_blackout_until.max(until);
    }

    /// Loses every packet from the first side for a while, as a cheater's lag switch does.
    pub fn lag_switch(&self, lasting: Duration) {
        let mut link = self.state();
        let until = link.now.saturating_add(lasting);
        link.outgoing_blackout_until = link.outgoing_blackout_until.max(until);
    }
}

/// Nothing here is left half-changed by a panic, so a poisoned lock is still good.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

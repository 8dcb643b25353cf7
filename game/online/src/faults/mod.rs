//! What a tester can do to a connection on purpose.
//!
//! Faults wrap a peer's parts from outside: a link conditioner goes around its transport, drift and
//! hitches around its clock, and [`FaultyGame`] around its game. A peer with no faults has none of them.

mod game;
mod injector;

use hindsight_netcode::Conditions;
use serde::{Deserialize, Serialize};

pub(crate) use self::game::FaultyGame;
pub(crate) use self::injector::FaultInjector;

/// The most that a clock can be made to drift.
pub const MAX_DRIFT_PERCENT: f64 = 10.0;

/// A link with a name.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Preset {
    /// What the command line calls it.
    pub id: &'static str,
    /// What a screen calls it.
    pub name: &'static str,
    rtt_ms: f64,
    jitter_ms: f64,
    loss_percent: f64,
    burst: u32,
}

/// Links that players really have, from best to worst.
pub const PRESETS: [Preset; 4] = [
    Preset { id: "lan", name: "LAN", rtt_ms: 2.0, jitter_ms: 0.0, loss_percent: 0.0, burst: 1 },
    Preset {
        id: "cross-country",
        name: "Cross-country",
        rtt_ms: 70.0,
        jitter_ms: 4.0,
        loss_percent: 0.5,
        burst: 1,
    },
    Preset {
        id: "bad-wifi",
        name: "Bad Wi-Fi",
        rtt_ms: 90.0,
        jitter_ms: 40.0,
        loss_percent: 8.0,
        burst: 4,
    },
    Preset {
        id: "intercontinental",
        name: "Intercontinental",
        rtt_ms: 220.0,
        jitter_ms: 10.0,
        loss_percent: 2.0,
        burst: 1,
    },
];

impl Preset {
    /// What the link does to packets.
    pub fn conditions(&self) -> Conditions {
        let mut conditions = Conditions::new(self.rtt_ms, self.jitter_ms, self.loss_percent);
        conditions.burst = self.burst;
        conditions
    }
}

/// Something that goes wrong at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fault {
    /// The round trip grows for a while.
    Spike {
        /// What is added to the round trip.
        extra_ms: u32,
        /// How long the fault lasts.
        lasting_ms: u32,
    },
    /// Nothing gets through, either way.
    Blackout {
        /// How long the fault lasts.
        lasting_ms: u32,
    },
    /// Nothing gets out from this side.
    LagSwitch {
        /// How long the fault lasts.
        lasting_ms: u32,
    },
    /// This side's game freezes.
    Hitch {
        /// How long the fault lasts.
        lasting_ms: u32,
    },
    /// With `true`, every prediction is wrong from now on. `false` ends that.
    Mispredict(bool),
    /// This side's state is damaged.
    Desync,
}

impl Fault {
    /// A spike that is plain to see.
    pub const SPIKE: Fault = Fault::Spike { extra_ms: 300, lasting_ms: 1000 };
    /// A blackout long enough to show the countdown.
    pub const BLACKOUT: Fault = Fault::Blackout { lasting_ms: 3000 };
    /// A cheater's lag switch.
    pub const LAG_SWITCH: Fault = Fault::LagSwitch { lasting_ms: 1000 };
    /// A freeze that is plain to see.
    pub const HITCH: Fault = Fault::Hitch { lasting_ms: 250 };

    /// What a sentence calls it.
    pub fn name(self) -> &'static str {
        match self {
            Fault::Spike { .. } => "spike",
            Fault::Blackout { .. } => "blackout",
            Fault::LagSwitch { .. } => "lag switch",
            Fault::Hitch { .. } => "hitch",
            Fault::Mispredict(_) => "misprediction",
            Fault::Desync => "desync",
        }
    }
}

/// A fault, and when to inject it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlannedFault {
    /// The time after the first match begins.
    pub at_ms: u32,
    /// The fault to inject at that time.
    pub fault: Fault,
}

/// All that is to go wrong for one peer. The default is nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FaultPlan {
    /// Added to the link, in both directions.
    pub link: Conditions,
    /// How much faster this side's clock runs, within [`MAX_DRIFT_PERCENT`] either way.
    pub drift_percent: f64,
    /// Faults to inject at set times, in any order.
    pub faults: Vec<PlannedFault>,
}

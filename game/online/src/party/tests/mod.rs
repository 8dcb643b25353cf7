//! Parties on a simulated network.

mod cheating;
mod comings_and_goings;
mod evening;
mod messages;
mod rotation;
mod routes;
mod sharing;
mod soak;
mod traffic;

use std::time::Duration;

use hindsight_play::Level;
use hindsight_sim::data::Options;

use self::evening::Evening;
use super::*;
use crate::{Activity, Conditions, EndKind, Participant, Talk};

fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}

fn lossy() -> Conditions {
    Conditions::new(80.0, 10.0, 5.0)
}

/// Somebody at a window, who has to ready up.
fn person(name: &str) -> PeerSettings {
    let options =
        Options { rounds: 1, round_seconds: 4, ..hindsight_data::shipped().rules().options };
    let seed = name.bytes().map(u64::from).sum();
    PeerSettings {
        name: name.into(),
        options: Some(options),
        seed: Some(seed),
        ..Default::default()
    }
}

fn bot(name: &str) -> PeerSettings {
    PeerSettings { bot: Some(Level::Masher), headless: true, ..person(name) }
}

/// Beats anyone who stands still.
fn champion(name: &str) -> PeerSettings {
    PeerSettings { bot: Some(Level::Hard), ..bot(name) }
}

/// Readies up, and stands still.
fn statue(name: &str) -> PeerSettings {
    PeerSettings { bot: None, ..bot(name) }
}

fn rules(rotation: Rotation, first_to: u8) -> PartyRules {
    PartyRules { rotation, first_to, ..PartyRules::default() }
}

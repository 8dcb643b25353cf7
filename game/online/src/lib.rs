//! Online play with no window. The window, `--headless` and the lab all drive the same [`Peer`],
//! or for a spectator the same [`Onlooker`].

mod address;
mod advice;
mod billing;
mod compat;
mod destination;
mod duel;
mod ending;
mod history;
mod invitation;
pub mod lab;
mod line;
mod lobby;
pub(crate) mod log;
mod onlooker;
mod peer;
mod reach;
mod referee;
mod report;
mod saboteur;
mod server;
mod settings;
#[cfg(test)]
mod tests;
mod trouble;

pub use address::{Address, DEFAULT_PORT, DEFAULT_SERVER_PORT};
pub use destination::{Destination, room_code, server_address};
pub use ending::{EndKind, Ending, OnlineError};
pub use hindsight_netcode::{
    Conditions, Limits, LinkStats, MAX_INPUT_DELAY, MAX_ROLLBACK, MAX_SPECTATORS, RoomCode, Route,
    Routes, SessionStats, Stutter,
};
pub use history::{HISTORY_SAMPLES, Sample};
pub use invitation::{Invitation, Reach};
pub use line::Line;
pub use onlooker::Onlooker;
pub use peer::{Activity, Peer, RoomView, Seat};
pub use reach::{DEFAULT_STUN_SERVERS, Errand, Listed, Search};
pub use report::{MatchResult, NetReport, Report};
pub use server::{LogLine, RoomServer};
pub use settings::{Delay, PeerSettings};
pub use trouble::{Fault, MAX_DRIFT_PERCENT, PRESETS, PlannedFault, Preset, Trouble};

#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub use {billing::fuzz_billing, reach::fuzz_advert};

/// Feeds arbitrary bytes to the lobby's decoder, for fuzzers.
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub fn fuzz_lobby(data: &[u8]) {
    hindsight_netcode::fuzzing::control::<lobby::Card>(data);
}

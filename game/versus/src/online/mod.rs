//! Online play with no window. The window, `--headless` and the lab all drive the same [`Peer`].

mod address;
mod duel;
mod ending;
mod history;
mod invitation;
mod lobby;
pub(crate) mod log;
mod peer;
mod report;
mod saboteur;
mod settings;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod trouble;

pub use address::{Address, DEFAULT_PORT};
pub use ending::{EndKind, Ending, OnlineError};
pub use hindsight_netcode::{
    Conditions, LinkStats, MAX_INPUT_DELAY, MAX_ROLLBACK, SessionStats, Stutter,
};
pub use history::{HISTORY_SAMPLES, Sample};
pub use invitation::{Invitation, Reach};
pub use peer::{Activity, Peer, Seat};
pub use report::{MatchResult, NetReport, Report};
pub use settings::{Delay, PeerSettings};
pub use text::MAX_NAME_CHARS;
pub use trouble::{Fault, MAX_DRIFT_PERCENT, PRESETS, PlannedFault, Preset, Trouble};

pub(crate) use peer::{Line, Role};

/// Feeds arbitrary bytes to the lobby's decoder, for fuzzers.
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub fn fuzz_lobby(data: &[u8]) {
    hindsight_netcode::fuzzing::control::<lobby::Card>(data);
}

//! For Hindsight's own crates; other programs use `hindsight-versus`, which re-exports what is stable.
//!
//! A player or a spectator on a network, with no window. The window, `--headless` and the [`lab`]
//! all drive the same [`Peer`], or for a spectator the same [`SpectatorClient`]. What the two have in
//! common is the [`Participant`] trait, and a [`NetSession`] keeps either running beside a window.

mod absence;
mod address;
mod chat;
mod compat;
pub mod crash;
mod departure;
mod destination;
mod desync_log;
mod disconnect;
mod discovery;
mod dns;
mod encoding;
mod error;
mod faults;
mod feed_header;
#[cfg(feature = "fuzzing")]
mod fuzzing;
mod history;
mod host;
pub mod interrupt;
mod invite;
mod join_address;
pub mod lab;
mod lobby;
mod match_set;
mod measure;
mod nat;
mod net_session;
mod online_match;
mod participant;
mod party;
mod peer;
mod reachability;
mod referee;
mod report;
mod resolver;
mod rollback_game;
mod screen_side;
mod seat_file;
mod server;
mod settings;
mod sharing;
mod socket;
mod spectator;
#[cfg(test)]
mod tests;
mod version;
mod waiter;
mod watched_match;

pub use address::{Address, DEFAULT_PORT, DEFAULT_SERVER_PORT};
pub use chat::{Chat, ChatError, ChatLine, MAX_CHAT_CHARS, Speaker, Talk};
pub use destination::{Destination, room_code, server_address};
pub use disconnect::{DisconnectReason, EndKind};
pub use discovery::{GameDetails, ListedGame, Search};
pub use error::OnlineError;
pub use faults::{Fault, FaultPlan, MAX_DRIFT_PERCENT, PRESETS, PlannedFault, Preset};
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub use fuzzing::*;
pub use hindsight_netcode::{
    Conditions, Limits, LinkRecording, LinkStats, MAX_INPUT_DELAY, MAX_ROLLBACK, MAX_SPECTATORS,
    RoomCode, Route, Routes, SessionStats, StutterCause,
};
pub use history::{HISTORY_SAMPLES, Sample};
pub use host::Host;
pub use invite::{Invite, InviteError, InviteReach, InviteSearch};
pub use join_address::{AddressScope, JoinAddress};
pub use measure::{LinkRecorder, Requirement, Trace, read_link};
pub use nat::{DEFAULT_STUN_SERVERS, LookupStatus};
pub use net_session::{NetSession, SessionGuard};
pub use participant::{Activity, Participant};
pub use party::{
    Member, MemberId, PARTY_SIZES, Party, PartyRoute, PartyRules, PartySet, PartyState, Rotation,
    SET_LENGTHS, SetPhase, Standing,
};
pub use peer::{LobbyPlayer, Peer, RoomView};
pub use report::{MatchResult, NetReport, Report};
pub use screen_side::ScreenSide;
pub use server::{LogLine, RoomServer};
pub use settings::{DEFAULT_MAX_ROLLBACK, DEFAULT_TIMEOUT, Delay, PeerSettings};
pub use sharing::{ReceivedFighter, Sharing, Transfer, TransferId, TransferState};
pub use socket::Socket;
pub use spectator::SpectatorClient;
pub use waiter::Waiter;

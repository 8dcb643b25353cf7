//! One player's side of online play: a thin front over its parts.
//!
//! | part | keeps |
//! |---|---|
//! | [`Connection`] | the socket and the link to the opponent, from the name lookup to the goodbye |
//! | [`Lobby`] | both players' choices, and when a match starts |
//! | [`MatchSet`] | the match under way, the results and the score |
//! | [`Spectators`] | the feed of confirmed inputs, and who is watching it |
//! | [`RoomState`] | the room on a server, if there is one |
//! | [`QuickMatch`] | the search for an opponent on that server, if that is how it began |
//! | [`Reachability`] | mDNS, the port mapping and STUN |
//! | [`InputDelay`] | the delay that was chosen, and the one that the link allows |
//! | [`Sharing`] | the player's own data, and the fighters and rules that the connection has brought |
//! | [`PeerChat`] | what the two have said |
//! | [`Rejoin`] | what gets a player who has crashed their seat and score back |
//! | [`Pairing`] | inside a party, what its host has decided |
//!
//! `update.rs` is the main loop's call, `ending.rs` how a connection ends, `commands.rs` what a player
//! can ask for, `view.rs` what a screen can read, and `testing.rs` what only testers and the lab use.

mod chat;
mod choices;
mod clock;
mod commands;
mod connection;
mod crash;
mod delay;
mod drift;
mod ending;
mod messages;
mod open;
mod pairing;
mod quick_match;
mod reachability;
mod rejoin;
mod room;
mod sharing;
mod spectators;
mod testing;
mod update;
mod view;

use std::collections::VecDeque;

use self::chat::PeerChat;
use self::clock::Clock;
use self::connection::Connection;
#[cfg(test)]
pub(crate) use self::connection::ConnectionState;
use self::delay::InputDelay;
use self::drift::DriftWarning;
#[cfg(test)]
pub(crate) use self::messages::Message;
#[cfg(feature = "fuzzing")]
pub use self::messages::fuzz_chat;
pub(crate) use self::open::{first_lobby, open_seat_file};
pub(crate) use self::pairing::{EarlierTurns, Pairing, Permit};
use self::quick_match::QuickMatch;
use self::reachability::HolePunch;
use self::rejoin::Rejoin;
pub use self::room::RoomView;
use self::room::{PendingRuling, RoomState};
use self::spectators::Spectators;
pub use self::view::LobbyPlayer;
use crate::absence::AbsenceDetector;
use crate::faults::FaultInjector;
use crate::history::History;
use crate::lobby::Lobby;
use crate::match_set::MatchSet;
use crate::measure::{SetTotals, Tracer};
use crate::online_match::OnlineMatch;
use crate::reachability::Reachability;
use crate::sharing::{Item, Job};
use crate::{PeerSettings, Sharing};

/// Notices that no screen takes are dropped beyond this many.
const MAX_NOTICES: usize = 8;

/// One player's side of online play: connecting, the lobby, the matches and leaving.
///
/// Call [`Peer::update`] on every pass of the main loop, at any rate. No call blocks.
pub struct Peer {
    pub(crate) sharing: Sharing,
    pub(crate) settings: PeerSettings,
    clock: Clock,
    pub(crate) connection: Connection,
    pub(crate) lobby: Lobby,
    pub(crate) set: MatchSet<OnlineMatch>,
    spectators: Spectators,
    room: RoomState,
    quick_match: Option<QuickMatch>,
    ruling: Option<PendingRuling>,
    /// What the latest match is played with, and its packing for a referee that has asked.
    match_items: Option<[Item; 3]>,
    packing_for_referee: Option<Job<Vec<u8>>>,
    /// How many results there were when the opponent connected. The referee counts from there.
    results_before_connection: usize,
    reachability: Reachability,
    hole_punch: Option<HolePunch>,
    input_delay: InputDelay,
    pub(crate) rejoin: Rejoin,
    /// Only a peer inside a party has one.
    pub(crate) pairing: Option<Pairing>,
    absences: AbsenceDetector,
    drift_warning: DriftWarning,
    bot_seed: u64,
    totals: SetTotals,
    tracer: Option<Tracer>,
    history: History,
    chat: PeerChat,
    notices: VecDeque<String>,
    /// Only a peer that a tester has asked for faults has one.
    faults: Option<FaultInjector>,
}

impl Peer {
    fn notify(&mut self, notice: String) {
        if self.notices.len() < MAX_NOTICES {
            self.notices.push_back(notice);
        }
    }
}

//! A party: up to eight members, of whom two play while the rest watch.
//!
//! It is a layer above the two-player game. Each member has a link to the host, who keeps the queue
//! and pairs two members for each set. Those two play through an ordinary [`Peer`](crate::Peer) each,
//! and send the host their feeds. The host runs the match again, sends everyone what it has run, and
//! says who won.
//!
//! | part | keeps |
//! |---|---|
//! | [`Role`] | the link to the host, or for the host all that it decides |
//! | [`PartyState`] | the members, the queue and the set, as the host last described them |
//! | [`Turn`] | this member's peer and its route, while it is their turn |
//! | [`Watching`] | the others' matches |
//! | [`Sharing`] | the fighters and rules that the host has passed on |
//! | [`Results`] | the host's rulings, checked against what this side saw |
//!
//! `update.rs` is the main loop's call, `inbox.rs` what a member does with the host's messages,
//! `ending.rs` how its evening ends, `rejoin.rs` how it gets back in, `commands.rs` what a player can ask for, and `view.rs` what a
//! screen can read.

mod addresses;
mod commands;
mod ending;
#[cfg(any(test, feature = "fuzzing"))]
mod fuzzing;
mod host;
mod inbox;
mod messages;
mod news;
mod open;
mod rejoin;
mod results;
mod role;
mod room;
mod sharing;
mod state;
#[cfg(test)]
mod tests;
mod turn;
mod update;
mod view;
mod watching;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use hindsight_netcode::RejoinToken;

#[cfg(feature = "fuzzing")]
pub use self::fuzzing::fuzz_party;
use self::rejoin::Redial;
use self::results::Results;
use self::role::Role;
pub use self::state::{
    Member, MemberId, PARTY_SIZES, PartyRoute, PartyRules, PartySet, PartyState, Rotation,
    SET_LENGTHS, SetPhase, Standing,
};
use self::turn::Turn;
use self::watching::Watching;
use crate::absence::AbsenceDetector;
use crate::peer::EarlierTurns;
use crate::reachability::Reachability;
use crate::resolver::Resolver;
use crate::seat_file::SeatFile;
use crate::{Address, Chat, Destination, DisconnectReason, PeerSettings, Sharing, Socket};

/// How long a set's last result is on show before the next pair are called.
const INTERMISSION: Duration = Duration::from_secs(4);
/// Notices that no screen takes are dropped beyond this many.
const MAX_NOTICES: usize = 8;

/// One member's side of a party, the host's included. It is a [`Participant`](crate::Participant).
pub struct Party {
    sharing: Sharing,
    settings: PeerSettings,
    socket: Socket,
    /// What a member has joined. The host has none.
    destination: Option<Destination>,
    /// The server on which the host has asked for a room.
    server: Option<Address>,
    stage: Stage,
    /// While leaving: the opponent and the host, or for a host every member, have been told.
    has_said_goodbye: bool,
    role: Role,
    redial: Option<Redial>,
    /// Tells the host that has welcomed this side from the same one after a crash.
    evening: Option<u64>,
    token: RejoinToken,
    seat_file: Option<SeatFile>,
    /// Who this side is, once the host has welcomed it.
    me: Option<MemberId>,
    /// The digest of the host's rules, until this side has them and has said so.
    missing_rules: Option<u64>,
    state: Option<PartyState>,
    turn: Option<Turn>,
    /// How many turns and links this side has had. Each takes a secret of its own.
    secrets_used: u32,
    earlier_turns: EarlierTurns,
    watching: Watching,
    results: Results,
    chat: Chat,
    reachability: Reachability,
    absences: AbsenceDetector,
    notices: VecDeque<String>,
    /// What the host was last told of someone, or some fighter, that was refused.
    last_refusal: Option<String>,
    /// What the latest turn that went wrong has written.
    newest_log: Option<PathBuf>,
    now: Duration,
}

/// ```text
/// Resolving ─► Greeting ─► Joined ─► Finishing ─► Leaving
///     ▲                      │
///     └──── it joins again ──┘
/// ```
///
/// The host starts at `Joined`, and any stage can end in `Leaving`.
enum Stage {
    /// The host's addresses are not known yet, or the server has not given a seat.
    Resolving(Resolver),
    /// A member is shaking hands, and has yet to say hello.
    Greeting,
    Joined,
    /// The host has gone, and this side is finishing a match.
    Finishing {
        reason: DisconnectReason,
        /// When the match that it played or watched was last still under way.
        active_at: Duration,
    },
    Leaving {
        reason: DisconnectReason,
        since: Duration,
    },
}

impl Party {
    fn notify(&mut self, notice: impl Into<String>) {
        if self.notices.len() < MAX_NOTICES {
            self.notices.push_back(notice.into());
        }
    }

    fn new_secret(&mut self) -> [u8; 16] {
        self.secrets_used += 1;
        hindsight_netcode::party::derive_secret(self.socket.secret, "member", self.secrets_used)
    }
}

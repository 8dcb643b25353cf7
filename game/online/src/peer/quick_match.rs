//! Quick match: a peer asks a server for any opponent, and comes out as a room's host or its guest.
//!
//! The server brings two players together once. If they do not meet, each asks again, and the
//! player sees only a search that goes on.

use std::sync::Arc;
use std::time::Duration;

use hindsight_data::Library;
use hindsight_netcode::{RoomExitReason, RoomOptions, RoomStatus};

use super::{Peer, RoomState, Spectators};
use crate::resolver::Resolver;
use crate::seat_file::SeatFile;
use crate::{Address, Destination, OnlineError, PeerSettings};

/// How long two who were brought together have to meet. That takes three round trips by the relay,
/// so this leaves time to repeat each of them on a bad link.
const MEETING_TIMEOUT: Duration = Duration::from_secs(5);
/// The opponent comes through the server, so the system may choose the port.
const ANY_PORT: u16 = 0;

/// How far a Quick match has come.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum QuickMatch {
    /// The server has yet to give a first seat.
    Starting,
    /// The last seat led to no opponent, and another is being asked for.
    AskingAgain,
    /// With no time to meet by, this side is the one who waits.
    Seated { meet_by: Option<Duration> },
    /// From here on it is an ordinary game in a room.
    Met,
}

impl Peer {
    /// Begins to search `server` for anyone who has the same version and rules. Whoever was there
    /// first is the host, and their options count. The settings' password is not used.
    pub fn quick_match(
        library: Arc<Library>,
        mut settings: PeerSettings,
        server: Address,
    ) -> Result<Self, OnlineError> {
        settings.password.clear();
        let mut peer = Self::host(library, settings, None, ANY_PORT)?;
        peer.search(server);
        Ok(peer)
    }

    /// Whether this peer began with [`Self::quick_match`]. Once its opponent has gone,
    /// [`Self::listen_again`] searches for another.
    pub fn is_quick_match(&self) -> bool {
        self.quick_match.is_some()
    }

    /// Whether a Quick match has reached its server, and has no opponent yet. The activity is then
    /// [`Listening`](crate::Activity::Listening).
    pub fn is_searching(&self) -> bool {
        matches!(self.quick_match, Some(QuickMatch::AskingAgain | QuickMatch::Seated { .. }))
            && !self.lobby.has_opponent()
            && !self.is_disconnected()
    }

    /// Starts a new host's search.
    pub(crate) fn search(&mut self, server: Address) {
        self.room = RoomState::OnServer(server);
        self.search_again();
        self.quick_match = Some(QuickMatch::Starting);
    }

    /// Gives up any seat and connection, and asks the server for another.
    pub(super) fn search_again(&mut self) {
        let server = self.server().expect("a Quick match has a server").clone();
        // As a guest, this side has had its last opponent's rules.
        let own = self.sharing.own_library();
        self.lobby.choices.options = self.settings.options.unwrap_or(own.rules().options);
        self.lobby.choices.is_blind = self.settings.blind_pick;
        let mut options = RoomOptions::default();
        options.quick_match = Some(own.rules_digest());
        // By this the server knows a room that this player left behind in a crash.
        options.rejoin_token = self.rejoin.file.as_ref().map(SeatFile::room_token);
        self.connection.start_over(self.clock.now(), Resolver::for_new_room(&server, options));
        let secret = self.connection.socket.secret;
        self.sharing.uploads.retain(|_| false);
        self.spectators = Spectators::new(self.settings.endpoint_config(), secret);
        self.room = RoomState::OnServer(server);
        self.quick_match = Some(QuickMatch::AskingAgain);
    }

    /// Call it after receiving, so that a failure to meet is dealt with before it ends the connection.
    pub(super) fn update_quick_match(&mut self, now: Duration) {
        let Some(state) = self.quick_match else { return };
        if state == QuickMatch::Met || self.is_disconnected() {
            return;
        }
        if self.lobby.has_opponent() {
            self.quick_match = Some(QuickMatch::Met);
            return;
        }
        let Some(room) = self.room_client() else { return };
        let (is_queued, is_host) = (room.is_queued(), room.is_host());
        let is_closed = room.status() == RoomStatus::Over(RoomExitReason::Closed);
        let meet_by = match state {
            QuickMatch::Seated { meet_by } => meet_by,
            _ => {
                if !is_host && let Some(room) = self.room() {
                    let destination = Destination::Room(room.server.clone(), room.code);
                    self.connection.become_guest_in_room(destination);
                }
                None
            }
        };
        let meet_by = (!is_queued).then(|| meet_by.unwrap_or(now + MEETING_TIMEOUT));
        self.quick_match = Some(QuickMatch::Seated { meet_by });
        let is_overdue = meet_by.is_some_and(|meet_by| now >= meet_by);
        if is_overdue || is_closed || self.connection.is_endpoint_closed() {
            log::info!("peer {}: no opponent came of this seat", self.local_address());
            self.search_again();
        }
    }
}

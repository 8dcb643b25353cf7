//! A peer's room on a server, and the rulings of that server's referee.

use std::time::Duration;

use hindsight_netcode::{Room, RoomCode, RoomExitReason, RoomOptions, RoomStatus, Route, Routes};

use super::Peer;
use crate::discovery::Advert;
use crate::referee::describe_ruling;
use crate::resolver::Resolver;
use crate::seat_file::SeatFile;
use crate::{Address, DisconnectReason, EndKind, Socket};

/// How long a peer that has disconnected waits for the referee's ruling.
const RULING_TIMEOUT: Duration = Duration::from_secs(3);

/// The room that a peer is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoomView<'a> {
    /// The server's address.
    pub server: &'a Address,
    /// The code to give a friend.
    pub code: RoomCode,
    /// Whether the server referees the room's matches.
    pub has_referee: bool,
}

impl<'a> RoomView<'a> {
    /// The room on `server` in which `socket` has a seat, if it has one.
    pub(crate) fn of(socket: &Socket, server: &'a Address) -> Option<Self> {
        let room = socket.transport.room.as_ref()?;
        let RoomStatus::Seated(code) = room.status() else { return None };
        Some(Self { server, code, has_referee: room.has_referee() })
    }
}

/// The seat itself is kept by the netcode's [`Room`], in the transport.
pub(super) enum RoomState {
    NoServer,
    /// This side has asked this server for a room or a seat, and may have it.
    OnServer(Address),
    /// The seat on this server is gone, and the player has been told if it matters.
    Lost(Address),
}

/// A ruling that came before this side knew that its match was over.
pub(super) struct PendingRuling {
    /// The match's place in the set's results.
    index: usize,
    words: String,
}

impl Peer {
    /// Makes a new host wait in a room on `server`. A public room is listed under the player's name.
    /// Once an opponent has come, or the connection has ended, it does nothing.
    pub fn open_room(
        &mut self,
        server: Address,
        code: Option<RoomCode>,
        is_public: bool,
        referee: bool,
    ) {
        if self.connection.has_met_opponent() || self.is_disconnected() {
            return;
        }
        let mut options = RoomOptions::default();
        options.code = code;
        options.referee = referee;
        options.rejoin_token = self.rejoin.file.as_ref().map(SeatFile::room_token);
        options.title = is_public.then(|| self.lobby.local.name.clone());
        self.connection.resolve(Resolver::for_new_room(&server, options));
        self.room = RoomState::OnServer(server);
    }

    /// The server that this side has asked for a room or a seat.
    pub fn server(&self) -> Option<&Address> {
        match &self.room {
            RoomState::NoServer => None,
            RoomState::OnServer(server) | RoomState::Lost(server) => Some(server),
        }
    }

    /// The room, while this side has a seat in one.
    pub fn room(&self) -> Option<RoomView<'_>> {
        RoomView::of(&self.connection.socket, self.server()?)
    }

    /// The routes to an opponent who was met in a room.
    pub fn routes(&self) -> Option<Routes> {
        self.room_client()?.routes()
    }

    pub(super) fn room_client(&self) -> Option<&Room> {
        self.connection.socket.transport.room.as_ref()
    }

    pub(super) fn room_client_mut(&mut self) -> Option<&mut Room> {
        self.connection.socket.transport.room.as_mut()
    }

    fn advertise(&mut self) {
        let opponent = self.player(self.side().other()).filter(|_| !self.is_disconnected());
        let name = opponent.map(|opponent| opponent.name);
        let advert = Advert::of_two_players(
            self.options(),
            name,
            self.set.is_playing(),
            self.settings.allows_spectators,
        );
        self.reachability.advertise(&advert, &mut self.connection.socket);
    }

    pub(super) fn update_room(&mut self) {
        self.advertise();
        let Some(room) = &mut self.connection.socket.transport.room else { return };
        room.set_spectators(self.spectators.host.addresses());
        if let (RoomStatus::Over(exit), RoomState::OnServer(server)) = (room.status(), &self.room) {
            let reason = DisconnectReason::room_exit(exit, &server.to_string(), None);
            self.room = RoomState::Lost(server.clone());
            self.handle_lost_room(exit, reason);
        }
        self.send_referee_data();
        self.update_referee();
    }

    fn handle_lost_room(&mut self, exit: RoomExitReason, reason: DisconnectReason) {
        if self.is_disconnected() {
            return;
        }
        let needs_relay = self.routes().is_some_and(|routes| routes.direct_ms.is_none());
        if !self.connection.has_met_opponent() {
            self.disconnect(reason);
        } else if exit == RoomExitReason::Lost && !needs_relay {
            self.notify("The server has stopped answering. Your match goes on without it.".into());
        }
    }

    /// Gives a referee that lacks them the rules and the fighters of the latest match.
    fn send_referee_data(&mut self) {
        let room = self.connection.socket.transport.room.as_mut();
        let (Some(room), Some(items)) =
            (room.filter(|room| room.is_referee_data_wanted()), &self.match_items)
        else {
            self.packing_for_referee = None;
            return;
        };
        let start = || self.sharing.pack_for_referee(items.clone());
        if let Some(outcome) = self.packing_for_referee.get_or_insert_with(start).poll() {
            // With none, the referee declines the match at once, and says why.
            room.send_referee_data(&outcome.unwrap_or_default());
            self.packing_for_referee = None;
        }
    }

    fn update_referee(&mut self) {
        if self.ruling.is_none()
            && let Some((index, ruling)) = self.room_client_mut().and_then(Room::take_ruling)
        {
            let words = describe_ruling(&ruling, &self.names());
            self.notify(format!("Referee: {words}."));
            let index = self.results_before_connection.saturating_add(index as usize);
            self.ruling = Some(PendingRuling { index, words });
        }
        let results = &mut self.set.results;
        let Some(ruling) = self.ruling.take_if(|ruling| ruling.index < results.len()) else {
            return;
        };
        // Only the referee can say whose game went wrong in a desync.
        if let Some(reason) = self.connection.disconnect_reason_mut()
            && reason.kind == EndKind::Desync
        {
            reason.sentence += &format!(" Referee: {}.", ruling.words);
        }
        results[ruling.index].referee = Some(ruling.words);
    }

    /// Whether the opponent cannot be heard because the relay has gone.
    pub(super) fn has_lost_relay(&self) -> bool {
        self.room_client().is_some_and(|room| room.is_silent(self.clock.now()))
            && self.routes().is_some_and(|routes| routes.chosen == Route::Relay)
    }

    /// Whether a peer that has disconnected should still wait for the ruling on its last match.
    pub(super) fn awaits_ruling(&self) -> bool {
        let (Some(room), Some(disconnect)) =
            (self.room_client(), self.connection.disconnect_state())
        else {
            return false;
        };
        room.awaits_ruling(&self.spectators.feed)
            && self.clock.now() < disconnect.since + RULING_TIMEOUT
    }

    /// Whether this side has no seat, and is not asking for one or giving one up.
    pub(super) fn is_out_of_room(&self) -> bool {
        self.room_client().is_none_or(|room| matches!(room.status(), RoomStatus::Over(_)))
    }
}

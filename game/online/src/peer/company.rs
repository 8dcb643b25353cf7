//! Those around a match: the spectators, the room on a server, and its referee.

use std::time::Duration;

use hindsight_netcode::{Room, RoomCode, RoomEnd, RoomOptions, RoomStatus, Route, Routes, Status};
use hindsight_sim::Side;

use super::Peer;
use crate::destination::Approach;
use crate::referee::describe;
use crate::{Address, EndKind, Ending};

/// How long an ending waits for the referee's ruling.
const RULING_PATIENCE: Duration = Duration::from_secs(3);

/// The room that a peer is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoomView<'a> {
    /// The server's address.
    pub server: &'a Address,
    /// What to give a friend.
    pub code: RoomCode,
    /// Whether the server referees it.
    pub has_referee: bool,
}

impl Peer {
    /// Makes a new host wait in a room on `server`. A public room is listed under the player's name.
    pub fn open_room(
        &mut self,
        server: Address,
        code: Option<RoomCode>,
        is_public: bool,
        referee: bool,
    ) {
        let mut options = RoomOptions::default();
        (options.code, options.referee) = (code, referee);
        options.title = is_public.then(|| self.lobby.mine.name.clone());
        self.approach = Some(Approach::to_new_room(&server, options, self.local_address));
        self.server = Some(server);
    }

    /// The server that this side has asked for a room or a seat.
    pub fn server(&self) -> Option<&Address> {
        self.server.as_ref()
    }

    /// The room, while this side has a seat in one.
    pub fn room(&self) -> Option<RoomView<'_>> {
        let room = self.board.room.as_ref()?;
        let RoomStatus::Seated(code) = room.status() else { return None };
        Some(RoomView { server: self.server.as_ref()?, code, has_referee: room.has_referee() })
    }

    /// The routes to an opponent who was met in a room.
    pub fn routes(&self) -> Option<Routes> {
        self.board.room.as_ref()?.routes()
    }

    /// Lets spectators in, or refuses them and sends away those who are here.
    pub fn set_allows_spectators(&mut self, allows: bool) {
        self.settings.allows_spectators = allows;
    }

    /// Whether a host lets spectators in.
    pub fn allows_spectators(&self) -> bool {
        self.settings.allows_spectators
    }

    /// How many are watching through this side.
    pub fn spectators(&self) -> usize {
        self.audience.addresses().len()
    }

    pub(super) fn tend_company(&mut self, now: Duration) {
        self.audience.set_open(self.settings.allows_spectators && self.side == Side::P1);
        if self.is_leaving {
            self.audience.close();
        }
        self.audience.send(now, &mut self.board, &self.tape);
        self.follow_room();
        self.follow_referee();
        // The relay and the open port carry the goodbyes, so they go last.
        if self.is_leaving && self.has_parted() && self.spectators() == 0 {
            self.board.room.iter_mut().for_each(Room::leave);
            self.doors.close();
        }
        self.board.send_due(now, Some(&self.tape));
    }

    fn follow_room(&mut self) {
        let Some(room) = &mut self.board.room else { return };
        room.set_spectators(self.audience.addresses());
        let RoomStatus::Over(end) = room.status() else { return };
        if std::mem::replace(&mut self.has_lost_room, true) || self.ending.is_some() {
            return;
        }
        if !self.has_opponent {
            let server = self.server.as_ref().map(Address::to_string).unwrap_or_default();
            self.end(Ending::of_room(end, &server, None));
        } else if end == RoomEnd::Lost && self.routes().is_none_or(|it| it.direct_ms.is_some()) {
            self.notify("The server has stopped answering. Your match goes on without it.".into());
        }
    }

    /// Whether the opponent cannot be heard because the relay has gone.
    pub(super) fn has_lost_relay(&self) -> bool {
        self.board.room.as_ref().is_some_and(|room| room.is_silent(self.saboteur.now))
            && self.routes().is_some_and(|routes| routes.chosen == Route::Relay)
    }

    fn follow_referee(&mut self) {
        if self.ruling.is_none()
            && let Some((index, ruling)) = self.board.room.as_mut().and_then(Room::take_ruling)
        {
            let words = describe(&ruling, &self.names());
            self.notify(format!("Referee: {words}."));
            self.ruling = Some((index as usize, words));
        }
        // A ruling can come before this side knows that the match is over.
        let Some((index, words)) = self.ruling.take_if(|(index, _)| *index < self.results.len())
        else {
            return;
        };
        if let Some(ending) = self.ending.as_mut().filter(|ending| ending.kind == EndKind::Desync) {
            ending.sentence += &format!(" Referee: {words}.");
        }
        self.results[index].referee = Some(words);
    }

    /// Whether the goodbye to the opponent is over, and the referee has had its say.
    pub(super) fn has_parted(&self) -> bool {
        let awaits_ruling =
            self.board.room.as_ref().is_some_and(|room| room.awaits_ruling(&self.tape));
        let is_patient = self.saboteur.now < self.ended_at + RULING_PATIENCE;
        matches!(self.endpoint.status(), Status::Closed(_)) && !(awaits_ruling && is_patient)
    }

    /// Whether everyone else has been told too, if this side is leaving for good.
    pub(super) fn has_wound_up(&self) -> bool {
        let is_seated =
            self.board.room.as_ref().is_some_and(|it| !matches!(it.status(), RoomStatus::Over(_)));
        !self.is_leaving || (self.spectators() == 0 && !is_seated && self.doors.are_closed())
    }
}

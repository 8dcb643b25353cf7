//! How a party's host is reached: its room on a server, and what the lists show of it.

use hindsight_netcode::{RoomCode, RoomOptions, RoomStatus};

use super::{Party, Stage};
use crate::discovery::Advert;
use crate::reachability::Reachability;
use crate::resolver::Resolver;
use crate::seat_file::SeatFile;
use crate::{Activity, Address, DisconnectReason, EndKind, Host, Participant, Socket};

impl Host for Party {
    fn reachability(&self) -> (&Reachability, &Socket) {
        (&self.reachability, &self.socket)
    }

    fn reachability_mut(&mut self) -> (&mut Reachability, &mut Socket) {
        (&mut self.reachability, &mut self.socket)
    }

    /// A party's host is its referee, so the server is not asked to be one.
    fn open_room(&mut self, server: Address, code: Option<RoomCode>, is_public: bool, _: bool) {
        if self.activity() != Activity::Listening {
            return;
        }
        let mut options = RoomOptions::default();
        options.code = code;
        options.rejoin_token = self.seat_file.as_ref().map(SeatFile::room_token);
        options.title = self.own_member().filter(|_| is_public).map(|own| own.name.clone());
        self.stage = Stage::Resolving(Resolver::for_new_room(&server, options));
        self.server = Some(server);
    }

    fn server(&self) -> Option<&Address> {
        self.server.as_ref()
    }

    fn spectators(&self) -> usize {
        self.role.host().map_or(0, |host| host.spectators.addresses().len())
    }

    fn allows_spectators(&self) -> bool {
        self.settings.allows_spectators
    }

    fn set_allows_spectators(&mut self, allows: bool) {
        self.settings.allows_spectators = allows;
    }
}

impl Party {
    pub(super) fn update_reachability(&mut self) {
        let (Some(host), Some(state)) = (self.role.host(), &self.state) else { return };
        self.reachability.update(self.now, &mut self.socket, host.is_full());
        let advert = Advert::of_party(state, self.settings.allows_spectators);
        self.reachability.advertise(&advert, &mut self.socket);
    }

    /// Acts on a room that is of no use. Whoever can reach the host without it stays.
    pub(super) fn check_room(&mut self) {
        // A member's link may yet find a direct way, and has a timeout if not.
        if !self.is_host() && self.evening.is_some() {
            return;
        }
        let (Some(room), Some(server)) = (&self.socket.transport.room, &self.server) else {
            return;
        };
        let reason = match room.status() {
            RoomStatus::Over(exit) => DisconnectReason::room_exit(exit, &server.to_string(), None),
            _ if room.serves_parties() == Some(false) => DisconnectReason::new(
                EndKind::Refused,
                format!(
                    "The server {server} is of an older version, which has rooms for two players \
                     only; host for two, or ask its owner to update it."
                ),
            ),
            _ => return,
        };
        match self.role.host() {
            Some(host) if host.member_count() > 1 => {
                self.server = None;
                self.notify(
                    "The server has stopped answering. Nobody new can reach you through it.",
                );
            }
            _ => self.end(reason),
        }
    }
}

//! What a host does to be reached with no server: mDNS, a port mapping, STUN, and the id that its
//! invite names. It needs only a socket.

use std::net::SocketAddr;
use std::time::Duration;

use rand_core::Rng;
use xxhash_rust::xxh3::xxh3_64;

use crate::discovery::{Advert, Announcement};
use crate::nat::{Nonce, PortMapper, StunLookup, nonce_from};
use crate::seat_file::SeatFile;
use crate::{LookupStatus, OnlineError, PeerSettings, Socket};

/// The part of a [`Host`](crate::Host) that makes it reachable. Each way is there only once the
/// player has asked for it.
pub struct Reachability {
    name: String,
    pub(crate) game_id: u16,
    pub(crate) needs_password: bool,
    announcement: Option<Announcement>,
    port_mapper: Option<PortMapper>,
    mapping_nonce: Nonce,
    stun: Option<StunLookup>,
}

impl Reachability {
    /// Makes `socket` answer for the game's id. `name` is what the local network's list would show.
    /// With a `seat_file`, a host that comes back from a crash has the same id and port, so its invite
    /// still works.
    pub(crate) fn new(
        name: &str,
        settings: &PeerSettings,
        socket: &mut Socket,
        seat_file: Option<&mut SeatFile>,
    ) -> Self {
        let secret = *seat_file.as_ref().map_or(&socket.secret, |file| file.secret());
        let game_id = game_id_from(&secret);
        if let Some(file) = seat_file {
            file.keep_port(socket.address.port());
        }
        let config = settings.endpoint_config();
        socket.transport.set_game_id(&config, game_id);
        Self {
            name: name.to_owned(),
            game_id,
            needs_password: !config.password.is_empty(),
            announcement: None,
            port_mapper: None,
            mapping_nonce: nonce_from(&secret),
            stun: None,
        }
    }

    /// Call it on every pass, before the transport sends what is due.
    pub(crate) fn update(&mut self, now: Duration, socket: &mut Socket, is_full: bool) {
        if let Some(announcement) = &mut self.announcement {
            announcement.set_taken(is_full);
        }
        if let Some(port_mapper) = &mut self.port_mapper {
            port_mapper.update(now);
        }
        if let Some(stun) = &mut self.stun {
            stun.update(now, socket);
        }
    }

    /// Says what the lists show of the game: the local network's, and its room's server's. Call it
    /// on every pass.
    pub(crate) fn advertise(&mut self, advert: &Advert, socket: &mut Socket) {
        if let Some(announcement) = &mut self.announcement {
            announcement.set_advert(advert);
        }
        if let Some(room) = &mut socket.transport.room {
            advert.show_in(room);
        }
    }

    /// Takes the game off the list, and gives the port back. Keep updating until [`Self::is_closed`].
    pub(crate) fn close(&mut self) {
        self.announcement = None;
        self.stun = None;
        if let Some(port_mapper) = &mut self.port_mapper {
            port_mapper.close();
        }
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.announcement.is_none() && self.port_mapper.as_ref().is_none_or(PortMapper::is_closed)
    }

    pub(crate) fn set_announced(
        &mut self,
        is_announced: bool,
        socket: &mut Socket,
    ) -> Result<(), OnlineError> {
        self.announcement = None;
        if is_announced {
            let id = socket.rng.next_u32();
            let started = Announcement::start(socket.address, id, &self.name, self.needs_password);
            self.announcement = Some(started?);
        }
        Ok(())
    }

    pub(crate) fn is_announced(&self) -> bool {
        self.announcement.is_some()
    }

    pub(crate) fn open_port(&mut self, local_address: SocketAddr) {
        if self.port_mapper.as_ref().is_none_or(PortMapper::is_closed) {
            self.port_mapper = Some(PortMapper::start(local_address, self.mapping_nonce));
        }
    }

    pub(crate) fn opened_port(&self) -> &LookupStatus {
        self.port_mapper.as_ref().map_or(&LookupStatus::NotAsked, |mapper| &mapper.status)
    }

    pub(crate) fn find_internet_address(
        &mut self,
        servers: &str,
        socket: &mut Socket,
    ) -> Result<(), OnlineError> {
        self.stun = Some(StunLookup::start(servers, socket)?);
        Ok(())
    }

    pub(crate) fn internet_address(&self) -> &LookupStatus {
        self.stun.as_ref().map_or(&LookupStatus::NotAsked, |stun| &stun.status)
    }
}

/// Sixteen bits of a hash leave far too many of the secret's unknown to help anyone guess it.
fn game_id_from(secret: &[u8; 16]) -> u16 {
    xxh3_64(secret) as u16
}

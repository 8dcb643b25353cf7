//! What a host does to be reached with no server: mDNS, UPnP and STUN. It needs only a socket.

use std::net::SocketAddr;
use std::time::Duration;

use rand_core::Rng;

use crate::discovery::{Advert, Announcement};
use crate::nat::{PortMapper, StunLookup};
use crate::{LookupStatus, OnlineError, PeerSettings, Socket};

/// The part of a [`Host`](crate::Host) that makes it reachable. Each way is there only once the
/// player has asked for it.
pub struct Reachability {
    name: String,
    needs_password: bool,
    announcement: Option<Announcement>,
    port_mapper: Option<PortMapper>,
    stun: Option<StunLookup>,
}

impl Reachability {
    /// `name` is what the local network's list would show.
    pub(crate) fn new(name: &str, settings: &PeerSettings) -> Self {
        Self {
            name: name.to_owned(),
            needs_password: !settings.password.is_empty(),
            announcement: None,
            port_mapper: None,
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
            self.port_mapper = Some(PortMapper::start(local_address));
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

//! What a waiting host can do to be reached with no server: mDNS, UPnP, STUN and hole punching.

use std::time::Duration;

use rand_core::Rng;

use super::Peer;
use crate::discovery::Announcement;
use crate::nat::{PortMapper, StunLookup};
use crate::resolver::Resolver;
use crate::{Activity, Address, Destination, LookupStatus, OnlineError};

/// Each is there only once the player has asked for it.
#[derive(Default)]
pub(super) struct Reachability {
    announcement: Option<Announcement>,
    port_mapper: Option<PortMapper>,
    stun: Option<StunLookup>,
    pub(super) hole_punch: Option<HolePunch>,
}

pub(super) struct HolePunch {
    friend: Destination,
    timeout: Duration,
    /// There until the friend's addresses are known.
    resolver: Option<Resolver>,
}

impl Reachability {
    pub(super) fn close(&mut self) {
        self.announcement = None;
        self.stun = None;
        if let Some(port_mapper) = &mut self.port_mapper {
            port_mapper.close();
        }
    }

    pub(super) fn is_closed(&self) -> bool {
        self.announcement.is_none() && self.port_mapper.as_ref().is_none_or(PortMapper::is_closed)
    }
}

impl Peer {
    /// Lists this game on the local network, by mDNS, or takes it off the list.
    pub fn set_announced(&mut self, is_announced: bool) -> Result<(), OnlineError> {
        self.reachability.announcement = None;
        if is_announced {
            let id = self.connection.socket.rng.next_u32();
            let is_locked = !self.connection.config.password.is_empty();
            let name = &self.lobby.local.name;
            let announcement = Announcement::start(self.local_address(), id, name, is_locked)?;
            self.reachability.announcement = Some(announcement);
        }
        Ok(())
    }

    /// Whether this game is listed on the local network.
    pub fn is_announced(&self) -> bool {
        self.reachability.announcement.is_some()
    }

    /// Asks the router, by UPnP, to keep this game's port open until the player leaves.
    pub fn open_port(&mut self) {
        if self.reachability.port_mapper.as_ref().is_none_or(PortMapper::is_closed) {
            self.reachability.port_mapper = Some(PortMapper::start(self.local_address()));
        }
    }

    /// What has come of [`Self::open_port`].
    pub fn opened_port(&self) -> &LookupStatus {
        match &self.reachability.port_mapper {
            Some(port_mapper) => &port_mapper.status,
            None => &LookupStatus::NotAsked,
        }
    }

    /// Asks STUN servers, from this game's own socket, for its address on the internet. `servers`
    /// has commas between them.
    pub fn find_internet_address(&mut self, servers: &str) -> Result<(), OnlineError> {
        self.reachability.stun = Some(StunLookup::start(servers, &mut self.connection.socket)?);
        Ok(())
    }

    /// What has come of [`Self::find_internet_address`].
    pub fn internet_address(&self) -> &LookupStatus {
        match &self.reachability.stun {
            Some(stun) => &stun.status,
            None => &LookupStatus::NotAsked,
        }
    }

    /// Makes a waiting host send handshakes to a friend who is waiting too. When each does so, both
    /// routers let the other's packets in, and one of the two becomes the guest. The connection ends
    /// if that takes longer than `timeout`.
    pub fn hole_punch(&mut self, address: &str, timeout: Duration) -> Result<(), OnlineError> {
        let friend = Destination::host(address)?;
        let own_addresses = [self.internet_address().address(), self.opened_port().address()];
        if let Destination::Host(Address::Numeric(address)) = friend
            && own_addresses.contains(&Some(address))
        {
            return Err(OnlineError::OwnAddress);
        }
        if self.activity() == Activity::Listening {
            let resolver = Some(Resolver::for_player(&friend));
            self.reachability.hole_punch = Some(HolePunch { friend, timeout, resolver });
        }
        Ok(())
    }

    /// The friend whom [`Self::hole_punch`] is trying to reach, or has reached.
    pub fn hole_punch_target(&self) -> Option<&Destination> {
        Some(&self.reachability.hole_punch.as_ref()?.friend)
    }

    pub(super) fn update_reachability(&mut self, now: Duration) {
        if let Some(announcement) = &mut self.reachability.announcement {
            announcement.set_taken(self.connection.has_met_opponent());
        }
        if let Some(port_mapper) = &mut self.reachability.port_mapper {
            port_mapper.update(now);
        }
        if let Some(stun) = &mut self.reachability.stun {
            stun.update(now, &mut self.connection.socket);
        }
        self.update_hole_punch(now);
    }

    fn update_hole_punch(&mut self, now: Duration) {
        let connection = &mut self.connection;
        let Some(hole_punch) = &mut self.reachability.hole_punch else { return };
        let Some(resolver) = &mut hole_punch.resolver else { return };
        let Some(resolution) = resolver.poll(now, &mut connection.socket, &connection.config)
        else {
            return;
        };
        hole_punch.resolver = None;
        match resolution {
            Ok(addresses) => connection.endpoint.dial(&addresses, hole_punch.timeout),
            // The friend got through meanwhile, so their name no longer matters.
            Err(_) if connection.has_met_opponent() => {}
            Err(reason) => self.disconnect(reason),
        }
    }
}

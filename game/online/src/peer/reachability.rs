//! A peer as a [`Host`], and hole punching, which only two waiting peers can do.

use std::time::Duration;

use hindsight_netcode::RoomCode;

use super::Peer;
use crate::reachability::Reachability;
use crate::resolver::Resolver;
use crate::{Activity, Address, Destination, Host, LookupStatus, OnlineError, Socket};

pub(super) struct HolePunch {
    friend: Destination,
    timeout: Duration,
    /// There until the friend's addresses are known.
    resolver: Option<Resolver>,
}

impl Host for Peer {
    fn reachability(&self) -> (&Reachability, &Socket) {
        (&self.reachability, &self.connection.socket)
    }

    fn reachability_mut(&mut self) -> (&mut Reachability, &mut Socket) {
        (&mut self.reachability, &mut self.connection.socket)
    }

    fn open_room(
        &mut self,
        server: Address,
        code: Option<RoomCode>,
        is_public: bool,
        referee: bool,
    ) {
        Peer::open_room(self, server, code, is_public, referee);
    }

    fn server(&self) -> Option<&Address> {
        Peer::server(self)
    }

    fn spectators(&self) -> usize {
        Peer::spectators(self)
    }

    fn allows_spectators(&self) -> bool {
        Peer::allows_spectators(self)
    }

    fn set_allows_spectators(&mut self, allows: bool) {
        Peer::set_allows_spectators(self, allows);
    }

    fn as_peer(&self) -> Option<&Peer> {
        Some(self)
    }

    fn as_peer_mut(&mut self) -> Option<&mut Peer> {
        Some(self)
    }
}

impl Peer {
    /// Lists this game on the local network, by mDNS, or takes it off the list.
    pub fn set_announced(&mut self, is_announced: bool) -> Result<(), OnlineError> {
        Host::set_announced(self, is_announced)
    }

    /// Whether this game is listed on the local network.
    pub fn is_announced(&self) -> bool {
        Host::is_announced(self)
    }

    /// Asks the router, by PCP, NAT-PMP or UPnP, to keep this game's port open until the player leaves.
    pub fn open_port(&mut self) {
        Host::open_port(self);
    }

    /// What has come of [`Self::open_port`].
    pub fn opened_port(&self) -> &LookupStatus {
        Host::opened_port(self)
    }

    /// Asks STUN servers, from this game's own socket, for its address on the internet. `servers`
    /// has commas between them.
    pub fn find_internet_address(&mut self, servers: &str) -> Result<(), OnlineError> {
        Host::find_internet_address(self, servers)
    }

    /// What has come of [`Self::find_internet_address`].
    pub fn internet_address(&self) -> &LookupStatus {
        Host::internet_address(self)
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
            self.hole_punch = Some(HolePunch { friend, timeout, resolver });
        }
        Ok(())
    }

    /// The friend whom [`Self::hole_punch`] is trying to reach, or has reached.
    pub fn hole_punch_target(&self) -> Option<&Destination> {
        Some(&self.hole_punch.as_ref()?.friend)
    }

    pub(super) fn update_reachability(&mut self, now: Duration) {
        let is_full = self.connection.has_met_opponent();
        self.reachability.update(now, &mut self.connection.socket, is_full);
        self.update_hole_punch(now);
    }

    fn update_hole_punch(&mut self, now: Duration) {
        let connection = &mut self.connection;
        let Some(hole_punch) = &mut self.hole_punch else { return };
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

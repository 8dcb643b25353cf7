//! Which of a member's addresses its opponent is told, to try for a direct route.

use std::net::{IpAddr, SocketAddr};

use hindsight_netcode::Room;
use hindsight_netcode::party::is_seat;
use serde::{Deserialize, Serialize};

use crate::join_address::remote_addresses;
use crate::{AddressScope, Socket};

const MAX_LOCAL_ADDRESSES: usize = 3;
pub(super) const MAX_CANDIDATES: usize = 1 + MAX_LOCAL_ADDRESSES;

/// What a member says of itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct OwnAddresses {
    /// Where the room's server sees it. The host cannot see that through the relay.
    pub(super) public: Option<SocketAddr>,
    pub(super) local: [Option<SocketAddr>; MAX_LOCAL_ADDRESSES],
}

impl OwnAddresses {
    pub(super) fn of(socket: &Socket) -> Self {
        let mut remote = remote_addresses(socket.address);
        Self {
            public: socket.transport.room.as_ref().and_then(Room::public_address),
            local: std::array::from_fn(|_| remote.next()),
        }
    }
}

/// Where a member is, as far as the host knows.
#[derive(Clone, Copy)]
pub(super) struct Location {
    /// Where its datagrams come from, as the host or the server sees them.
    seen: Option<SocketAddr>,
    local: [Option<SocketAddr>; MAX_LOCAL_ADDRESSES],
    /// The public address of its network. `None` is the host's own network, if that has no known one.
    network: Option<IpAddr>,
}

impl Location {
    /// `link` is the address of the member's link, which the host itself lacks.
    pub(super) fn new(link: Option<SocketAddr>, own: OwnAddresses, host: OwnAddresses) -> Self {
        let seen = link.filter(|&address| !is_seat(address)).or(own.public);
        let public = |address: Option<SocketAddr>| {
            address.map(|address| address.ip()).filter(|&ip| scope(ip) == AddressScope::Internet)
        };
        Self { seen, local: own.local, network: public(seen).or(public(host.public)) }
    }

    /// The addresses of this member that the one at `opponent` could reach. A private address means
    /// something only on its own network, and is nobody's business elsewhere.
    pub(super) fn candidates_for(&self, opponent: &Self) -> Vec<SocketAddr> {
        let shares_network = self.network == opponent.network;
        let is_here = |address: SocketAddr| address.ip().is_loopback();
        let mut candidates = Vec::new();
        for address in [self.seen].into_iter().chain(self.local).flatten() {
            let (ip, is_seen) = (address.ip(), Some(address) == self.seen);
            let may_be_reachable = match scope(ip) {
                _ if ip.is_multicast() || ip.is_unspecified() || is_seat(address) => false,
                AddressScope::ThisComputer => is_seen && opponent.seen.is_none_or(is_here),
                // A public IPv4 address would be the one that is seen. IPv6 has no routers that translate.
                AddressScope::Internet => is_seen || ip.is_ipv6() || shares_network,
                _ => shares_network,
            };
            if may_be_reachable && !candidates.contains(&address) {
                candidates.push(address);
            }
        }
        candidates
    }
}

fn scope(ip: IpAddr) -> AddressScope {
    AddressScope::of(ip).unwrap_or(AddressScope::LocalNetwork)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(seen: &str, local: &[&str]) -> Location {
        let local = std::array::from_fn(|index| local.get(index).map(|text| text.parse().unwrap()));
        let own = OwnAddresses { public: None, local };
        Location::new(Some(seen.parse().unwrap()), own, OwnAddresses::default())
    }

    fn told(of: Location, to: Location) -> Vec<String> {
        of.candidates_for(&to).iter().map(SocketAddr::to_string).collect()
    }

    #[test]
    fn a_private_address_is_told_only_on_its_own_network() {
        let ada = at("11.0.0.7:50", &["192.168.1.5:9", "[2a00::5]:9"]);
        let next_room = at("11.0.0.7:51", &["192.168.1.6:9"]);
        let far_away = at("11.0.1.2:50", &["192.168.1.6:9"]);
        assert_eq!(told(ada, next_room), ["11.0.0.7:50", "192.168.1.5:9", "[2a00::5]:9"]);
        assert_eq!(told(ada, far_away), ["11.0.0.7:50", "[2a00::5]:9"]);

        let beside_the_host = at("192.168.1.7:9", &["192.168.1.7:9"]);
        assert_eq!(told(beside_the_host, at("192.168.1.8:9", &[])), ["192.168.1.7:9"]);
        assert_eq!(told(beside_the_host, far_away), [""; 0]);
    }

    #[test]
    fn a_member_cannot_have_its_opponent_probe_just_anywhere() {
        let liar = at("11.0.0.7:50", &["127.0.0.1:53", "224.0.0.251:5353", "11.0.1.9:53"]);
        assert_eq!(told(liar, at("11.0.1.2:50", &[])), ["11.0.0.7:50"]);
    }
}

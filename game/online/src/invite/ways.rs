//! Chooses the ways that go into a host's invite, and says how far they reach.

use std::fmt;
use std::net::{IpAddr, SocketAddr};

use super::{Invite, MAX_ADDRESSES};
use crate::join_address::default_route_ips;
use crate::{Address, AddressScope, Host, JoinAddress, LookupStatus};

/// The rest is kept for what the router and STUN tell.
const MAX_OWN_ADDRESSES: usize = MAX_ADDRESSES - 2;

/// Who can join with an invite. Each reaches further than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum InviteReach {
    /// Another game on the host's computer.
    ThisComputer,
    /// A friend in the same home or office.
    LocalNetwork,
    /// A friend there, or on the same VPN.
    PrivateNetwork,
    /// It has an internet address, but a router or a firewall may keep guests out.
    MaybeAnywhere,
    /// The router has opened the port, or the room's server is on the internet.
    Anywhere,
}

impl InviteReach {
    pub(crate) fn of(host: &(impl Host + ?Sized), invite: &Invite) -> Self {
        let direct = invite.addresses.iter().map(|&address| match host.opened_port() {
            LookupStatus::Found(open) if *open == address => Self::Anywhere,
            LookupStatus::Doubtful(open, _) if *open == address => Self::LocalNetwork,
            _ => Self::of_ip(address.ip(), Self::MaybeAnywhere),
        });
        let through_server = invite.room().map(|(server, _)| Self::of_server(server));
        direct.chain(through_server).max().unwrap_or(Self::ThisComputer)
    }

    fn of_ip(ip: IpAddr, if_public: Self) -> Self {
        match AddressScope::of(ip) {
            Some(AddressScope::Internet) => if_public,
            Some(AddressScope::PrivateNetwork) => Self::PrivateNetwork,
            Some(AddressScope::ThisComputer) => Self::ThisComputer,
            Some(AddressScope::LocalNetwork) | None => Self::LocalNetwork,
        }
    }

    fn of_server(server: &Address) -> Self {
        const LOCAL_ENDINGS: [&str; 4] = [".local", ".lan", ".internal", ".home.arpa"];
        let is_local = |name: &str| {
            !name.contains('.') || LOCAL_ENDINGS.iter().any(|ending| name.ends_with(ending))
        };
        match server {
            Address::Numeric(address) => Self::of_ip(address.ip(), Self::Anywhere),
            Address::Named(name, _) if name == "localhost" => Self::ThisComputer,
            Address::Named(name, _) if is_local(name) => Self::LocalNetwork,
            Address::Named(..) => Self::Anywhere,
        }
    }
}

/// It finishes the sentence "The invite works …".
impl fmt::Display for InviteReach {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::ThisComputer => "on this computer only",
            Self::LocalNetwork => "on this network only",
            Self::PrivateNetwork => "on this network and your VPN only",
            Self::MaybeAnywhere => "on this network, and perhaps further",
            Self::Anywhere => "from anywhere",
        })
    }
}

impl Invite {
    pub(crate) fn of(host: &(impl Host + ?Sized)) -> Self {
        let room = host.room();
        // The referee hears only of players who have a seat in the room.
        let is_refereed = room.is_some_and(|room| room.has_referee);
        let mut addresses = Vec::new();
        if !is_refereed {
            addresses =
                own_addresses(host.join_addresses(), &default_route_ips(host.local_address()));
            for address in internet_addresses(host) {
                if !addresses.contains(&address) {
                    addresses.push(address);
                }
            }
        }
        let (reachability, _) = host.reachability();
        Self {
            game_id: reachability.game_id,
            needs_password: reachability.needs_password,
            addresses,
            room: room.map(|room| (in_lowercase(room.server), room.code)),
        }
    }
}

fn internet_addresses(host: &(impl Host + ?Sized)) -> impl Iterator<Item = SocketAddr> {
    // What STUN finds behind a symmetric NAT works for nobody but the STUN server.
    let by_stun = match host.internet_address() {
        LookupStatus::Found(address) => Some(*address),
        _ => None,
    };
    host.opened_port().address().into_iter().chain(by_stun)
}

/// The most useful of the addresses that a host's socket serves.
pub(super) fn own_addresses(
    mut offered: Vec<JoinAddress>,
    default_route: &[IpAddr],
) -> Vec<SocketAddr> {
    if offered.iter().any(|each| each.reach != AddressScope::ThisComputer) {
        offered.retain(|each| each.reach != AddressScope::ThisComputer);
    }
    offered
        .sort_by_key(|each| (!default_route.contains(&each.address.ip()), each.address.is_ipv6()));

    // One of each sort comes first, so that the bridges of containers cannot crowd out a VPN. A
    // second IPv6 address of one sort is nearly always on the same network, and costs up to 34 characters.
    let sort_of = |each: &JoinAddress| (each.reach, each.address.is_ipv6());
    let mut firsts: Vec<JoinAddress> = Vec::new();
    let mut others = Vec::new();
    for each in offered {
        if !firsts.iter().any(|first| sort_of(first) == sort_of(&each)) {
            firsts.push(each);
        } else if each.address.is_ipv4() {
            others.push(each);
        }
    }
    firsts.iter().chain(&others).map(|each| each.address).take(MAX_OWN_ADDRESSES).collect()
}

fn in_lowercase(server: &Address) -> Address {
    match server {
        Address::Named(name, port) => Address::Named(name.to_ascii_lowercase(), *port),
        numeric => numeric.clone(),
    }
}

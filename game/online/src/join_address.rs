//! The addresses that a host can give a friend, read from this machine alone.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

/// Who can use an address. The most useful comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum AddressScope {
    /// A private address: the same home or office.
    LocalNetwork,
    /// The range that VPNs such as Tailscale use.
    PrivateNetwork,
    /// A public address, if no firewall is in the way.
    Internet,
    /// Loopback.
    ThisComputer,
}

impl AddressScope {
    /// `None` for an address that no guest could use.
    pub(crate) fn of(ip: IpAddr) -> Option<Self> {
        Some(match ip {
            _ if ip.is_loopback() => Self::ThisComputer,
            IpAddr::V4(ip) if ip.is_private() || ip.is_link_local() => Self::LocalNetwork,
            // The shared address space of RFC 6598, 100.64.0.0/10.
            IpAddr::V4(ip) if matches!(ip.octets(), [100, 64..128, ..]) => Self::PrivateNetwork,
            // It works only with the number of one of the guest's own interfaces.
            IpAddr::V6(ip) if ip.is_unicast_link_local() => return None,
            IpAddr::V6(ip) if ip.is_unique_local() => Self::LocalNetwork,
            _ => Self::Internet,
        })
    }
}

impl fmt::Display for AddressScope {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::LocalNetwork => "on the same network",
            Self::PrivateNetwork => "on the same VPN",
            Self::Internet => "over the internet",
            Self::ThisComputer => "on this computer",
        })
    }
}

/// An address at which a host can be joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct JoinAddress {
    /// Who can use the address.
    pub reach: AddressScope,
    /// What a guest types to join.
    pub address: SocketAddr,
}

/// Every address that leads to a socket bound to `bound`.
pub(crate) fn join_addresses(bound: SocketAddr) -> Vec<JoinAddress> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    among(bound, interfaces.iter().map(if_addrs::Interface::ip))
}

/// This machine's addresses on its default routes, if `bound` leaves any choice between addresses.
pub(crate) fn default_route_ips(bound: SocketAddr) -> Vec<IpAddr> {
    // Connecting a UDP socket sends nothing: it only looks up the route. These addresses are reserved
    // for documentation, so they have no route of their own.
    const FAR_IPV4: Ipv4Addr = Ipv4Addr::new(198, 51, 100, 1);
    const FAR_IPV6: Ipv6Addr = Ipv6Addr::new(0x2001, 0xdb8, 0, 0, 0, 0, 0, 1);
    let source_towards = |any: IpAddr, far: IpAddr| {
        let socket = UdpSocket::bind((any, 0)).ok()?;
        socket.connect((far, bound.port())).ok()?;
        Some(socket.local_addr().ok()?.ip())
    };
    if !bound.ip().is_unspecified() {
        return Vec::new();
    }
    let ipv4 = source_towards(Ipv4Addr::UNSPECIFIED.into(), FAR_IPV4.into());
    let ipv6 = source_towards(Ipv6Addr::UNSPECIFIED.into(), FAR_IPV6.into());
    ipv4.into_iter().chain(ipv6).collect()
}

/// Those of them that another computer could use.
pub(crate) fn remote_addresses(bound: SocketAddr) -> impl Iterator<Item = SocketAddr> {
    let offered = join_addresses(bound).into_iter();
    offered.filter(|it| it.reach != AddressScope::ThisComputer).map(|it| it.address)
}

fn among(bound: SocketAddr, interfaces: impl Iterator<Item = IpAddr>) -> Vec<JoinAddress> {
    let ips: Vec<IpAddr> = if bound.ip().is_unspecified() {
        let served = interfaces.filter(|ip| !ip.is_loopback() && (ip.is_ipv4() || bound.is_ipv6()));
        served.chain([Ipv4Addr::LOCALHOST.into()]).collect()
    } else {
        vec![bound.ip()]
    };
    let mut addresses = Vec::new();
    for ip in ips {
        if let Some(reach) = AddressScope::of(ip) {
            addresses.push(JoinAddress { reach, address: (ip, bound.port()).into() });
        }
    }
    addresses.sort();
    addresses.dedup();
    addresses
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offered(bound: &str) -> Vec<String> {
        let interfaces =
            ["::1", "127.0.0.1", "fe80::1", "2001:db8::5", "100.100.1.2", "192.168.1.20"];
        let addresses =
            among(bound.parse().unwrap(), interfaces.iter().map(|ip| ip.parse().unwrap()));
        addresses.iter().map(|offered| format!("{} {}", offered.address, offered.reach)).collect()
    }

    #[test]
    fn a_host_offers_the_addresses_that_its_socket_serves_best_first() {
        let all = [
            "192.168.1.20:9 on the same network",
            "100.100.1.2:9 on the same VPN",
            "[2001:db8::5]:9 over the internet",
            "127.0.0.1:9 on this computer",
        ];
        assert_eq!(offered("[::]:9"), all);
        assert_eq!(offered("0.0.0.0:9"), [all[0], all[1], all[3]]);
        assert_eq!(offered("192.168.1.20:9"), [all[0]]);
    }
}

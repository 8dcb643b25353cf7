//! The addresses that a host can give a friend, read from this machine alone.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

/// Who can use an address. The most useful comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum AddressScope {
    /// A private address: the same home or office.
    LocalNetwork,
    /// The ranges that VPNs such as Tailscale use.
    PrivateNetwork,
    /// A public address, if no firewall is in the way.
    Internet,
    /// Loopback.
    ThisComputer,
}

impl AddressScope {
    /// `None` for an address that no guest could use.
    pub(crate) fn of(ip: IpAddr) -> Option<Self> {
        match ip.to_canonical() {
            ip if ip.is_loopback() => Some(Self::ThisComputer),
            IpAddr::V4(ip) => Self::of_ipv4(ip),
            IpAddr::V6(ip) => Self::of_ipv6(ip),
        }
    }

    fn of_ipv4(ip: Ipv4Addr) -> Option<Self> {
        match ip.octets() {
            _ if ip.is_multicast() || ip.is_broadcast() => None,
            // "This network"; the stand-ins that a machine has on an IPv6-only line; 6to4's relays.
            [0, ..] | [192, 0, 0, _] | [192, 88, 99, _] => None,
            _ if ip.is_private() || ip.is_link_local() || ip.is_documentation() => {
                Some(Self::LocalNetwork)
            }
            // The shared, benchmarking and reserved ranges, all of which tunnels borrow.
            [100, 64..128, ..] | [198, 18..20, ..] | [240..=255, ..] => Some(Self::PrivateNetwork),
            _ => Some(Self::Internet),
        }
    }

    fn of_ipv6(ip: Ipv6Addr) -> Option<Self> {
        match ip.segments() {
            // Unique local, site-local, and the two ranges for documentation.
            [0xfc00..0xfe00 | 0xfec0..0xff00, ..]
            | [0x2001, 0xdb8, ..]
            | [0x3fff, 0..0x1000, ..] => Some(Self::LocalNetwork),
            // Protocols' own ranges, such as Teredo's, and 6to4.
            [0x2001, 0..0x200, ..] | [0x2002, ..] => None,
            [0x2000..0x4000, ..] => Some(Self::Internet),
            // Among the rest is link-local, which needs the number of the guest's own interface.
            _ => None,
        }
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

/// Every address that leads to a socket bound to `bound`, with those of the default routes first.
pub(crate) fn join_addresses(bound: SocketAddr) -> Vec<JoinAddress> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let up = interfaces.iter().filter(|interface| interface.is_oper_up());
    among(bound, up.map(if_addrs::Interface::ip), &default_route_ips(bound))
}

/// This machine's addresses on its default routes, IPv4 first, if `bound` leaves any choice.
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

fn among(
    bound: SocketAddr,
    interfaces: impl Iterator<Item = IpAddr>,
    default_route: &[IpAddr],
) -> Vec<JoinAddress> {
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
    addresses.sort_by_key(|each| {
        let place = default_route.iter().position(|&ip| ip == each.address.ip());
        (place.unwrap_or(usize::MAX), *each)
    });
    addresses.dedup();
    addresses
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ips(texts: &[&str]) -> Vec<IpAddr> {
        texts.iter().map(|ip| ip.parse().unwrap()).collect()
    }

    fn offered(bound: &str) -> Vec<String> {
        let interfaces = ["::1", "127.0.0.1", "fe80::1", "2a00::5", "100.100.1.2", "192.168.1.20"];
        let addresses = among(bound.parse().unwrap(), ips(&interfaces).into_iter(), &[]);
        addresses.iter().map(|offered| format!("{} {}", offered.address, offered.reach)).collect()
    }

    #[test]
    fn a_host_offers_the_addresses_that_its_socket_serves_best_first() {
        let all = [
            "192.168.1.20:9 on the same network",
            "100.100.1.2:9 on the same VPN",
            "[2a00::5]:9 over the internet",
            "127.0.0.1:9 on this computer",
        ];
        assert_eq!(offered("[::]:9"), all);
        assert_eq!(offered("0.0.0.0:9"), [all[0], all[1], all[3]]);
        assert_eq!(offered("192.168.1.20:9"), [all[0]]);
    }

    #[test]
    fn the_default_routes_come_before_lower_numbers() {
        let interfaces = ips(&["10.8.0.2", "172.17.0.1", "192.168.1.20", "2a00::4", "2a00::5"]);
        let default_route = ips(&["192.168.1.20", "2a00::5"]);
        let offered = among("[::]:9".parse().unwrap(), interfaces.into_iter(), &default_route);
        assert_eq!(
            Vec::from_iter(offered.iter().map(|each| each.address.ip())),
            ips(&["192.168.1.20", "2a00::5", "10.8.0.2", "172.17.0.1", "2a00::4", "127.0.0.1"])
        );
    }

    #[test]
    fn no_special_range_is_public_and_its_neighbours_are() {
        let is_public =
            |ip: &str| AddressScope::of(ip.parse().unwrap()) == Some(AddressScope::Internet);
        let special = "0.0.0.0 0.255.0.1 10.0.0.1 100.64.0.0 100.127.255.255 127.0.0.2 169.254.1.1 \
            172.31.0.1 192.0.0.2 192.0.2.1 192.88.99.1 192.168.0.1 198.18.0.1 198.19.255.255 \
            198.51.100.1 203.0.113.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::ffff:10.0.0.1 \
            64:ff9b:1::1 100::1 2001::1 2001:2::1 2001:db8::1 2002::1 3fff::1 5f00::1 fd00::1 \
            fe80::1 fec0::1 ff02::1";
        for ip in special.split(' ') {
            assert!(!is_public(ip), "{ip}");
        }
        let public = "1.0.0.1 100.63.255.255 100.128.0.0 192.0.1.1 198.17.0.1 198.20.0.1 \
            223.255.255.1 ::ffff:11.0.0.1 2001:200::1 2003::1 2a00::1";
        for ip in public.split(' ') {
            assert!(is_public(ip), "{ip}");
        }
    }
}

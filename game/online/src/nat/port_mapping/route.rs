//! Finds the router, and this machine's address as the router sees it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV4};

use super::MappingError;
use crate::join_address::default_route_ips;

/// The way from the game's socket to the internet.
#[derive(Clone, Copy)]
pub(super) struct Route {
    pub(super) local: SocketAddrV4,
    /// A VPN's route, for one, has none.
    pub(super) gateway: Option<Ipv4Addr>,
}

impl Route {
    pub(super) fn of(bound: SocketAddr) -> Result<Self, MappingError> {
        let ip = match bound.ip() {
            ip if ip.is_unspecified() => match default_route_ips(bound).first() {
                Some(&IpAddr::V4(ip)) => ip,
                _ => return Err(MappingError::NoRoute),
            },
            IpAddr::V4(ip) if !ip.is_loopback() => ip,
            _ => return Err(MappingError::NotListening),
        };
        let interfaces = if_addrs::get_if_addrs()?;
        let index = interfaces.iter().find(|it| it.ip() == ip).and_then(|it| it.index);
        let routes =
            getifs::route_ipv4_table_by_filter(|it| it.is_default() && Some(it.index()) == index)?;
        let gateway = routes.iter().find_map(getifs::Ipv4Route::gateway);
        Ok(Self { local: SocketAddrV4::new(ip, bound.port()), gateway })
    }
}

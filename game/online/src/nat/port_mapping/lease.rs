//! What PCP, NAT-PMP and UPnP have in common: a mapping that is leased, renewed and removed.

use std::net::{Ipv4Addr, SocketAddrV4};
use std::time::Duration;

use super::MappingError;
use crate::AddressScope;

/// What is asked for. A router may grant more or less.
pub(super) const LEASE_SECONDS: u32 = 60;
/// Even a long lease is renewed this often, since a router that restarts forgets it.
const MAX_RENEWAL_INTERVAL: Duration = Duration::from_secs(18);
/// RFC 6887 allows no quicker renewals.
const MIN_RENEWAL_INTERVAL: Duration = Duration::from_secs(4);

/// The mapping of the game's port on one router, by one protocol.
pub(super) trait Mapping {
    fn protocol(&self) -> &'static str;
    /// Makes the mapping, or makes it last longer.
    fn renew(&mut self) -> Result<Lease, MappingError>;
    fn remove(&mut self) -> Result<(), MappingError>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lease {
    pub(super) external: SocketAddrV4,
    /// `None` if it is permanent.
    pub(super) seconds: Option<u32>,
}

impl Lease {
    /// Fails for a lease of no port or of no time, which is how a router answers a removal.
    pub(super) fn require_usable(&self) -> Result<(), MappingError> {
        if self.external.port() == 0 || self.seconds == Some(0) {
            return Err(MappingError::BadAnswer);
        }
        Ok(())
    }

    /// Under a third of the lease, so that two renewals in a row can fail before it runs out.
    pub(super) fn renewal_interval(&self) -> Duration {
        let Some(seconds) = self.seconds else { return MAX_RENEWAL_INTERVAL };
        (Duration::from_secs(seconds.into()) * 3 / 10)
            .clamp(MIN_RENEWAL_INTERVAL, MAX_RENEWAL_INTERVAL)
    }
}

/// Fails unless a friend far away could reach a router at `ip`.
pub(super) fn require_public(ip: Ipv4Addr) -> Result<(), MappingError> {
    match AddressScope::of(ip.into()) {
        Some(AddressScope::Internet) => Ok(()),
        _ if ip.is_unspecified() || ip.is_link_local() || ip.is_loopback() => {
            Err(MappingError::Offline)
        }
        _ => Err(MappingError::DoubleNat),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lease_is_renewed_in_time_but_never_in_a_rush() {
        let external = SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, 9);
        let intervals = [Some(1), Some(30), Some(60), Some(u32::MAX), None]
            .map(|seconds| Lease { external, seconds }.renewal_interval().as_secs());
        assert_eq!(intervals, [4, 9, 18, 18, 18]);
    }

    #[test]
    fn a_lease_of_no_port_or_of_no_time_is_a_bad_answer() {
        let check = |port, seconds| {
            Lease { external: SocketAddrV4::new([11, 0, 0, 10].into(), port), seconds }
                .require_usable()
        };
        assert_eq!(check(7474, Some(1)), Ok(()));
        assert_eq!(check(7474, None), Ok(()));
        assert_eq!(check(0, Some(60)), Err(MappingError::BadAnswer));
        assert_eq!(check(7474, Some(0)), Err(MappingError::BadAnswer));
    }

    #[test]
    fn a_router_with_no_public_address_is_offline_or_behind_another() {
        assert_eq!(require_public([11, 0, 0, 10].into()), Ok(()));
        assert_eq!(require_public(Ipv4Addr::UNSPECIFIED), Err(MappingError::Offline));
        for ip in [[192, 0, 0, 2], [100, 64, 0, 1], [192, 168, 0, 2]] {
            assert_eq!(require_public(ip.into()), Err(MappingError::DoubleNat));
        }
    }
}

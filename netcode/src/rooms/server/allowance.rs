//! Rate limits.

use std::net::{IpAddr, Ipv6Addr};
use std::time::Duration;

use crate::wire::Key;

/// So much a second, of which so many seconds' worth can be saved up.
#[derive(Clone, Copy)]
pub(super) struct Rate {
    pub(super) per_second: u32,
    pub(super) saved_seconds: u64,
}

/// A token bucket in one number: the time by which all that has been spent is earned back.
#[derive(Clone, Copy, Default)]
pub(super) struct Allowance(Duration);

impl Allowance {
    /// False, with nothing spent, if there is not enough.
    pub(super) fn spend(&mut self, now: Duration, rate: Rate, amount: u32) -> bool {
        let repaid_at = self.0.max(now) + Duration::from_secs(amount.into()) / rate.per_second;
        let is_allowed = repaid_at <= now + Duration::from_secs(rate.saved_seconds);
        if is_allowed {
            self.0 = repaid_at;
        }
        is_allowed
    }
}

/// Allowances for everyone on the internet, in a table that never grows. Addresses share them by a
/// secret hash, so nobody can choose whose to use up.
pub(super) struct Strangers(Vec<Allowance>);

impl Strangers {
    const ALLOWANCES: usize = 4096;
    /// Requests for a seat. At this rate a made-up code cannot be guessed.
    const RATE: Rate = Rate { per_second: 2, saved_seconds: 20 };

    pub(super) fn new() -> Self {
        Self(vec![Allowance::default(); Self::ALLOWANCES])
    }

    pub(super) fn may_ask(&mut self, now: Duration, secret: Key, ip: IpAddr) -> bool {
        let hash = u32::from_le_bytes(secret.tag(0, &household(ip).octets()));
        self.0[hash as usize % Self::ALLOWANCES].spend(now, Self::RATE, 1)
    }
}

/// What one customer of a provider has: an IPv4 address, or 64 bits of IPv6 prefix.
pub(super) fn household(ip: IpAddr) -> Ipv6Addr {
    match ip {
        IpAddr::V4(ip) => ip.to_ipv6_mapped(),
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64),
    }
}

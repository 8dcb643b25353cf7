//! Token buckets, and the limit on each address's requests for a seat.

use std::net::{IpAddr, Ipv6Addr};
use std::time::Duration;

use crate::wire::{Key, NO_ASSOCIATED_DATA};

/// One customer of a provider has at least this much of an IPv6 address to itself.
const IPV6_PREFIX_BITS: u32 = 64;

#[derive(Clone, Copy)]
pub(crate) struct Rate {
    pub(super) per_second: u32,
    /// How many seconds' worth of tokens the bucket holds.
    pub(super) burst_seconds: u64,
}

/// What one of two players may send through a relay, in bytes. A match needs a fifth of it.
pub(crate) const PLAYER_RATE: Rate = Rate { per_second: 40_000, burst_seconds: 1 };
/// What a stream of reliable messages may send, so that a match still fits in [`PLAYER_RATE`] beside it.
pub(crate) const STREAM_RATE: Rate = Rate { per_second: 28_000, burst_seconds: 1 };
/// A datagram counts for this many bytes more than it has, so that tiny ones are limited too.
const DATAGRAM_OVERHEAD: u32 = 100;

/// A token bucket in one number: the time at which it will be full again.
#[derive(Clone, Copy, Default)]
pub(crate) struct TokenBucket {
    full_at: Duration,
}

impl TokenBucket {
    /// Counts a datagram of `length` bytes against a rate in bytes.
    pub(crate) fn try_take_datagram(&mut self, now: Duration, rate: Rate, length: usize) -> bool {
        self.try_take(now, rate, length as u32 + DATAGRAM_OVERHEAD)
    }

    /// From when there are enough tokens for a datagram of `length` bytes.
    pub(crate) fn allows_datagram_at(&self, rate: Rate, length: usize) -> Duration {
        let tokens = length as u32 + DATAGRAM_OVERHEAD;
        let refill_time = Duration::from_secs(tokens.into()) / rate.per_second;
        (self.full_at + refill_time).saturating_sub(Duration::from_secs(rate.burst_seconds))
    }

    /// False, with nothing taken, if there are not enough tokens.
    pub(super) fn try_take(&mut self, now: Duration, rate: Rate, tokens: u32) -> bool {
        let refill_time = Duration::from_secs(tokens.into()) / rate.per_second;
        let full_at = self.full_at.max(now) + refill_time;
        let has_enough = full_at <= now + Duration::from_secs(rate.burst_seconds);
        if has_enough {
            self.full_at = full_at;
        }
        has_enough
    }
}

/// A bucket for everyone on the internet, in a table that never grows. Addresses share buckets by a
/// secret hash, so nobody can choose whose to empty.
pub(super) struct RequestLimiter {
    buckets: Vec<TokenBucket>,
}

impl RequestLimiter {
    const BUCKETS: usize = 4096;
    /// At this rate, trying all 244 million generated codes would take about four years.
    const RATE: Rate = Rate { per_second: 2, burst_seconds: 20 };

    pub(super) fn new() -> Self {
        Self { buckets: vec![TokenBucket::default(); Self::BUCKETS] }
    }

    /// Counts a request from `ip`. False if it is one too many.
    pub(super) fn allows(&mut self, now: Duration, secret: Key, ip: IpAddr) -> bool {
        let hash = u32::from_le_bytes(secret.mac(NO_ASSOCIATED_DATA, &ip_prefix(ip).octets()));
        self.buckets[hash as usize % Self::BUCKETS].try_take(now, Self::RATE, 1)
    }
}

/// What limits count as one sender: a whole IPv4 address, or the /64 of an IPv6 one.
pub(super) fn ip_prefix(ip: IpAddr) -> Ipv6Addr {
    match ip {
        IpAddr::V4(ip) => ip.to_ipv6_mapped(),
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() & !(u128::MAX >> IPV6_PREFIX_BITS)),
    }
}

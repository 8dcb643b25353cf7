//! Remembers which of this machine's addresses each sender dialled, so that replies come from it.
//!
//! The system would choose by its routes. If a guest dials 192.0.2.8 and the route back prefers
//! 192.0.2.7, the guest's firewall sees a datagram from a stranger, and drops it.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

/// This bounds the memory, at under 4 MB. A flood displaces a peer only by coming from this many
/// addresses between two of the peer's own datagrams.
const MAX_PER_GENERATION: usize = 1 << 14;
/// A silent sender is forgotten after one or two of these. Its silence may mean that this machine
/// has moved to another network, where only the system's own choice will work.
const GENERATION: Duration = Duration::from_secs(2);

/// Two generations of senders. The older is forgotten all at once, and its memory is used again.
#[derive(Debug, Default)]
pub(super) struct ReplyAddresses {
    newer: HashMap<SocketAddr, IpAddr>,
    older: HashMap<SocketAddr, IpAddr>,
    newer_since: Duration,
}

impl ReplyAddresses {
    pub(super) fn insert(&mut self, sender: SocketAddr, dialled: IpAddr) {
        if self.newer.len() >= MAX_PER_GENERATION {
            self.start_generation();
        }
        self.newer.insert(sender, dialled);
    }

    pub(super) fn get(&self, sender: SocketAddr) -> Option<IpAddr> {
        self.newer.get(&sender).or_else(|| self.older.get(&sender)).copied()
    }

    pub(super) fn expire(&mut self, now: Duration) {
        if now.saturating_sub(self.newer_since) >= GENERATION {
            self.newer_since = now;
            self.start_generation();
        }
    }

    fn start_generation(&mut self) {
        std::mem::swap(&mut self.newer, &mut self.older);
        self.newer.clear();
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    const FIRST: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 7));
    const SECOND: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 8));

    fn sender(number: u32) -> SocketAddr {
        (Ipv4Addr::from_bits(number), 9).into()
    }

    #[test]
    fn the_last_address_dialled_is_kept_until_its_sender_falls_silent() {
        let mut addresses = ReplyAddresses::default();
        addresses.insert(sender(0), FIRST);
        addresses.expire(GENERATION);
        assert_eq!(addresses.get(sender(0)), Some(FIRST));
        addresses.insert(sender(0), SECOND);
        assert_eq!(addresses.get(sender(0)), Some(SECOND));
        addresses.expire(GENERATION * 2);
        addresses.expire(GENERATION * 3);
        assert_eq!(addresses.get(sender(0)), None);
    }

    #[test]
    fn a_flood_of_strangers_takes_bounded_memory_and_does_not_displace_a_peer() {
        let mut addresses = ReplyAddresses::default();
        let mut strangers = (1..).map(sender);
        let mut flood = || {
            for _ in 0..4 {
                addresses.insert(sender(0), SECOND);
                for stranger in strangers.by_ref().take(MAX_PER_GENERATION - 1) {
                    addresses.insert(stranger, FIRST);
                }
                assert_eq!(addresses.get(sender(0)), Some(SECOND));
            }
        };
        let first = allocation_counter::measure(&mut flood);
        assert!(first.bytes_current < 4_000_000, "{first:?}");
        assert_eq!(allocation_counter::measure(&mut flood).count_total, 0);
    }
}

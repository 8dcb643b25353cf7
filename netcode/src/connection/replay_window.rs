//! Accepts each sequence number once, as IPsec's and DTLS's sliding windows do. The gaps that are
//! left give the loss.

use crate::drop_reason::DropReason;

/// How many of the newest sequence numbers are remembered. Older packets are dropped.
pub(super) const WINDOW: u32 = u128::BITS;
/// However late packets have been, this many are left from which to tell the recent loss.
const MIN_RECENT_PACKETS: u32 = 32;

/// Where a packet stands among those accepted before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrival {
    Newest,
    Reordered,
}

#[derive(Default)]
pub(super) struct ReplayWindow {
    /// One more than the highest sequence number accepted.
    next_expected: u32,
    /// Bit `n` is set if packet `next_expected - 1 - n` was accepted.
    seen: u128,
    /// How many packets have been accepted in all.
    accepted: u32,
    /// The most packets that have overtaken one. A gap as new as that may yet be filled, and is not
    /// loss so far.
    reordering: u32,
}

impl ReplayWindow {
    #[inline]
    pub(super) fn next_expected(&self) -> u32 {
        self.next_expected
    }

    #[inline]
    pub(super) fn accept(&mut self, sequence: u32) -> Result<Arrival, DropReason> {
        let arrival = if sequence >= self.next_expected {
            let next_expected = sequence.checked_add(1).ok_or(DropReason::OutsideWindow)?;
            // A jump of the whole window or more leaves no earlier packet in it.
            let earlier = self.seen.checked_shl(next_expected - self.next_expected).unwrap_or(0);
            self.seen = earlier | 1;
            self.next_expected = next_expected;
            Arrival::Newest
        } else {
            let age = self.next_expected - 1 - sequence;
            if age >= WINDOW {
                return Err(DropReason::OutsideWindow);
            }
            if self.seen & (1 << age) != 0 {
                return Err(DropReason::Duplicate);
            }
            self.seen |= 1 << age;
            self.reordering = self.reordering.max(age).min(WINDOW - MIN_RECENT_PACKETS);
            Arrival::Reordered
        };
        self.accepted += 1;
        debug_assert!(self.accepted <= self.next_expected, "no number is accepted twice");
        Ok(arrival)
    }

    /// How many packets are no longer expected to come.
    pub(super) fn lost(&self) -> u32 {
        let newest = self.seen & ((1 << self.reordering) - 1);
        let may_yet_come = self.reordering - newest.count_ones();
        self.next_expected - self.accepted - may_yet_come
    }

    pub(super) fn loss_percent(&self) -> f64 {
        percent(self.lost(), self.next_expected - self.reordering)
    }

    pub(super) fn recent_loss_percent(&self) -> f64 {
        let expected = self.next_expected.min(WINDOW) - self.reordering;
        let arrived = (self.seen >> self.reordering).count_ones();
        percent(expected - arrived, expected)
    }
}

fn percent(part: u32, whole: u32) -> f64 {
    100.0 * f64::from(part) / f64::from(whole.max(1))
}

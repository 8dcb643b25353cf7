//! Accepts each sequence number once, as IPsec's and DTLS's sliding windows do. The gaps that are
//! left give the loss.

use crate::drop_reason::DropReason;

/// How many of the newest sequence numbers are remembered. Older packets are dropped.
const WINDOW: u32 = u128::BITS;
/// A gap among this many of the newest packets may be reordering, and is not recent loss yet.
const REORDER_THRESHOLD: u32 = 8;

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
            Arrival::Reordered
        };
        self.accepted += 1;
        debug_assert!(self.accepted <= self.next_expected, "no number is accepted twice");
        Ok(arrival)
    }

    pub(super) fn loss_percent(&self) -> f64 {
        percent(self.next_expected - self.accepted, self.next_expected)
    }

    pub(super) fn recent_loss_percent(&self) -> f64 {
        let expected = self.next_expected.min(WINDOW).saturating_sub(REORDER_THRESHOLD);
        let arrived = (self.seen >> REORDER_THRESHOLD).count_ones();
        percent(expected - arrived, expected)
    }
}

fn percent(part: u32, whole: u32) -> f64 {
    100.0 * f64::from(part) / f64::from(whole.max(1))
}

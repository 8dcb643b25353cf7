//! Numbers the packets, refuses repeats, and measures the round trip, jitter and loss.

use std::time::Duration;

/// How many of the newest sequence numbers are remembered. Older packets are dropped.
const WINDOW: u32 = u128::BITS;
/// Packets this new may still be on their way, and do not count as lost yet.
const REORDER_ALLOWANCE: u32 = 8;
const HOLD_UNIT_MICROS: u32 = 500;
const NO_ECHO: u8 = u8::MAX;
const RTT_WINDOW: u32 = 16;
/// One sample can pull the estimate by no more than this, or a hitch would pass for distance.
const MAX_RTT_SURPRISE_MS: f64 = 100.0;

/// The low bits of the newest packet heard, and how long ago it was heard.
pub(super) type Echo = [u8; 2];

/// Readings of a connection. Bytes are UDP payload, with the transport's framing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LinkStats {
    /// The smoothed round trip.
    pub rtt_ms: f64,
    /// The mean distance of a round trip from that.
    pub jitter_ms: f64,
    /// How many round trips have been timed.
    pub rtt_samples: u32,
    /// The share of the peer's packets that never came, or came damaged.
    pub loss_percent: f64,
    /// The same, over its last 120 packets.
    pub recent_loss_percent: f64,
    /// Datagrams sent.
    pub sent_packets: u64,
    /// Their size.
    pub sent_bytes: u64,
    /// Datagrams accepted from the peer.
    pub received_packets: u64,
    /// Their size.
    pub received_bytes: u64,
    /// Datagrams that were junk, damaged, repeated or of another match.
    pub dropped_packets: u64,
    /// Whether nothing has been heard for a quarter of a second.
    pub silent: bool,
}

pub(crate) struct Quality {
    pub(super) next_sequence: u32,
    /// When each of the last 256 packets left, by the low bits of its number.
    sent_at: Box<[Option<Duration>; 256]>,
    /// One more than the highest sequence number accepted.
    pub(super) expected: u32,
    /// Bit `n` is set if packet `expected - 1 - n` was accepted.
    seen: u128,
    accepted: u32,
    /// When the newest packet came, until that has been echoed.
    unechoed: Option<Duration>,
    pub(super) rtt_ms: f64,
    jitter_ms: f64,
    rtt_samples: u32,
}

impl Quality {
    pub(super) fn new() -> Self {
        Self {
            next_sequence: 0,
            sent_at: Box::new([None; 256]),
            expected: 0,
            seen: 0,
            accepted: 0,
            unechoed: None,
            rtt_ms: 0.0,
            jitter_ms: 0.0,
            rtt_samples: 0,
        }
    }

    #[inline]
    pub(super) fn take_sequence(&mut self, now: Duration) -> u32 {
        let sequence = self.next_sequence;
        self.next_sequence = sequence.wrapping_add(1);
        self.sent_at[usize::from(sequence as u8)] = Some(now);
        sequence
    }

    /// Records a packet. Gives `None` for a repeat, and otherwise whether it is the newest yet.
    #[inline]
    pub(super) fn accept(&mut self, now: Duration, sequence: u32) -> Option<bool> {
        let newest = sequence >= self.expected;
        if newest {
            let expected = sequence.checked_add(1)?;
            self.seen = self.seen.checked_shl(expected - self.expected).unwrap_or(0) | 1;
            self.expected = expected;
            self.unechoed = Some(now);
        } else {
            let bit = 1u128
                .checked_shl(self.expected - 1 - sequence)
                .filter(|bit| self.seen & bit == 0)?;
            self.seen |= bit;
        }
        self.accepted += 1;
        Some(newest)
    }

    pub(super) fn echo(&mut self, now: Duration) -> Echo {
        let held = self.unechoed.take().map(|heard| now.saturating_sub(heard).as_micros());
        let units =
            held.and_then(|micros| u8::try_from(micros / u128::from(HOLD_UNIT_MICROS)).ok());
        [self.expected.wrapping_sub(1) as u8, units.unwrap_or(NO_ECHO)]
    }

    pub(super) fn hear_echo(&mut self, now: Duration, [sequence, held]: Echo) {
        let Some(sent_at) = self.sent_at[usize::from(sequence)].filter(|_| held != NO_ECHO) else {
            return;
        };
        let held = Duration::from_micros(u64::from(held) * u64::from(HOLD_UNIT_MICROS));
        let sample_ms = now.saturating_sub(sent_at + held).as_secs_f64() * 1000.0;
        self.rtt_samples = self.rtt_samples.saturating_add(1);
        if self.rtt_samples == 1 {
            self.rtt_ms = sample_ms;
            return;
        }
        let weight = 1.0 / f64::from(self.rtt_samples.min(RTT_WINDOW));
        let surprise = (sample_ms - self.rtt_ms).min(MAX_RTT_SURPRISE_MS);
        self.rtt_ms += surprise * weight;
        self.jitter_ms += (surprise.abs().min(MAX_RTT_SURPRISE_MS) - self.jitter_ms) * weight;
    }

    pub(crate) fn fill(&self, stats: &mut LinkStats) {
        let percent = |lost: u32, of: u32| 100.0 * f64::from(lost) / f64::from(of.max(1));
        let judged = self.expected.min(WINDOW).saturating_sub(REORDER_ALLOWANCE);
        stats.rtt_ms = self.rtt_ms;
        stats.jitter_ms = self.jitter_ms;
        stats.rtt_samples = self.rtt_samples;
        stats.loss_percent = percent(self.expected - self.accepted, self.expected);
        stats.recent_loss_percent =
            percent(judged - (self.seen >> REORDER_ALLOWANCE).count_ones(), judged);
    }
}

//! Times round trips, with no packets of its own.
//!
//! A datagram echoes the sequence number of the last packet to reach its sender, and how long ago that
//! was. If packet 7 left at 1,000 ms and its echo arrives at 1,090 ms with an ack delay of 10 ms,
//! the round trip took 80 ms.
//!
//! It echoes the last to arrive, and not the highest. Where packets overtake each other, the highest
//! is nearly always one of the fast ones, and the ping would read far too low.

use std::time::Duration;

use super::rtt_filter::RttFilter;
use crate::drop_reason::DropReason;

/// In this unit, one byte holds an ack delay of up to 127 ms.
const ACK_DELAY_UNIT_MICROS: u32 = 500;
/// The ack delay that says that there is nothing to time.
const NO_SAMPLE: u8 = u8::MAX;
/// An echo has eight bits of a sequence number, so it can name this many packets.
const SEND_TIMES: usize = 1 << u8::BITS;

#[derive(Clone, Copy)]
pub(super) struct Echo {
    /// The low bits of the last sequence number to arrive.
    pub(super) sequence: u8,
    /// How long ago it was received, in units of [`ACK_DELAY_UNIT_MICROS`].
    pub(super) ack_delay: u8,
}

impl Echo {
    /// Reads the echo at the front of `bytes`, and returns it with the rest.
    #[inline]
    pub(super) fn split_from(bytes: &[u8]) -> Result<(Self, &[u8]), DropReason> {
        match *bytes {
            [sequence, ack_delay, ref rest @ ..] => Ok((Self { sequence, ack_delay }, rest)),
            _ => Err(DropReason::Truncated),
        }
    }
}

pub(super) struct RttEstimator {
    /// When each recent packet left, by the low bits of its sequence number.
    send_times: Box<[Option<Duration>; SEND_TIMES]>,
    /// The sequence number of the last packet to arrive.
    last_received: u32,
    /// When it came, until it has been echoed. Each is timed only once.
    unechoed_since: Option<Duration>,
    pub(super) filter: RttFilter,
}

impl RttEstimator {
    pub(super) fn new() -> Self {
        Self {
            send_times: Box::new([None; SEND_TIMES]),
            last_received: 0,
            unechoed_since: None,
            filter: RttFilter::default(),
        }
    }

    #[inline]
    pub(super) fn on_send(&mut self, now: Duration, sequence: u32) {
        self.send_times[usize::from(sequence as u8)] = Some(now);
    }

    #[inline]
    pub(super) fn on_receive(&mut self, now: Duration, sequence: u32) {
        self.last_received = sequence;
        self.unechoed_since = Some(now);
    }

    /// The echo to send now.
    pub(super) fn take_echo(&mut self, now: Duration) -> Echo {
        let ack_delay = match self.unechoed_since.take() {
            Some(since) => {
                let micros = now.saturating_sub(since).as_micros();
                u8::try_from(micros / u128::from(ACK_DELAY_UNIT_MICROS)).unwrap_or(NO_SAMPLE)
            }
            None => NO_SAMPLE,
        };
        Echo { sequence: self.last_received as u8, ack_delay }
    }

    pub(super) fn on_echo(&mut self, now: Duration, echo: Echo) {
        if echo.ack_delay != NO_SAMPLE
            && let Some(sent_at) = self.send_times[usize::from(echo.sequence)]
        {
            let delay_micros = u64::from(echo.ack_delay) * u64::from(ACK_DELAY_UNIT_MICROS);
            let round_trip = now.saturating_sub(sent_at + Duration::from_micros(delay_micros));
            self.filter.add(round_trip.as_secs_f64() * 1000.0);
        }
    }
}

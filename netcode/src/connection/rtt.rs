//! Measures the round-trip time (RTT) and its jitter, with no packets of its own.
//!
//! A datagram echoes the newest sequence number that its sender has received, and how long ago that
//! was. If packet 7 left at 1,000 ms and its echo arrives at 1,090 ms with an ack delay of 10 ms,
//! the round trip took 80 ms.

use std::time::Duration;

use crate::drop_reason::DropReason;

/// In this unit, one byte holds an ack delay of up to 127 ms.
const ACK_DELAY_UNIT_MICROS: u32 = 500;
/// The ack delay that says that there is nothing to time.
const NO_SAMPLE: u8 = u8::MAX;
/// An echo has eight bits of a sequence number, so it can name this many packets.
const SEND_TIMES: usize = 1 << u8::BITS;
/// The estimates are moving averages over about this many samples.
const SMOOTHING_SAMPLES: u32 = 16;
/// A sample counts as at most this far above the estimate, or a hitch would pass for distance.
const MAX_DEVIATION_MS: f64 = 100.0;

#[derive(Clone, Copy)]
pub(super) struct Echo {
    /// The low bits of the newest sequence number received.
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
    /// When the newest packet came, until it has been echoed. Each is timed only once.
    unechoed_since: Option<Duration>,
    pub(super) smoothed_ms: f64,
    /// The mean distance of a sample from `smoothed_ms`.
    pub(super) jitter_ms: f64,
    pub(super) samples: u32,
}

impl RttEstimator {
    pub(super) fn new() -> Self {
        Self {
            send_times: Box::new([None; SEND_TIMES]),
            unechoed_since: None,
            smoothed_ms: 0.0,
            jitter_ms: 0.0,
            samples: 0,
        }
    }

    #[inline]
    pub(super) fn on_send(&mut self, now: Duration, sequence: u32) {
        self.send_times[usize::from(sequence as u8)] = Some(now);
    }

    #[inline]
    pub(super) fn on_newest_received(&mut self, now: Duration) {
        self.unechoed_since = Some(now);
    }

    /// The echo to send now.
    pub(super) fn take_echo(&mut self, now: Duration, newest_received: u32) -> Echo {
        let ack_delay = match self.unechoed_since.take() {
            Some(since) => {
                let micros = now.saturating_sub(since).as_micros();
                u8::try_from(micros / u128::from(ACK_DELAY_UNIT_MICROS)).unwrap_or(NO_SAMPLE)
            }
            None => NO_SAMPLE,
        };
        Echo { sequence: newest_received as u8, ack_delay }
    }

    pub(super) fn on_echo(&mut self, now: Duration, echo: Echo) {
        if echo.ack_delay != NO_SAMPLE
            && let Some(sent_at) = self.send_times[usize::from(echo.sequence)]
        {
            let delay_micros = u64::from(echo.ack_delay) * u64::from(ACK_DELAY_UNIT_MICROS);
            let round_trip = now.saturating_sub(sent_at + Duration::from_micros(delay_micros));
            self.add_sample(round_trip.as_secs_f64() * 1000.0);
        }
    }

    fn add_sample(&mut self, sample_ms: f64) {
        self.samples = self.samples.saturating_add(1);
        if self.samples == 1 {
            self.smoothed_ms = sample_ms;
            return;
        }
        // The first few samples weigh alike, so the estimate settles quickly.
        let weight = 1.0 / f64::from(self.samples.min(SMOOTHING_SAMPLES));
        let deviation = (sample_ms - self.smoothed_ms).min(MAX_DEVIATION_MS);
        self.smoothed_ms += deviation * weight;
        self.jitter_ms += (deviation.abs().min(MAX_DEVIATION_MS) - self.jitter_ms) * weight;
    }
}

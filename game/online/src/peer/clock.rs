//! A peer's own time, which starts at zero and never runs backward, whatever the caller's clock does.

use std::time::Duration;

#[derive(Default)]
pub(super) struct Clock {
    /// The latest time that the caller has given.
    latest_reading: Option<Duration>,
    now: Duration,
}

impl Clock {
    pub(super) fn now(&self) -> Duration {
        self.now
    }

    /// Takes the caller's time, and gives how much has passed since the last one.
    pub(super) fn elapsed_until(&mut self, reading: Duration) -> Duration {
        let previous = self.latest_reading.unwrap_or(reading);
        self.latest_reading = Some(previous.max(reading));
        reading.saturating_sub(previous)
    }

    /// What the caller's clock reads at `time`, if this one runs `rate` times as fast.
    pub(super) fn reading_at(&self, time: Duration, rate: f64) -> Duration {
        let reading = self.latest_reading.unwrap_or_default();
        match time.checked_sub(self.now) {
            Some(ahead) => reading + ahead.div_f64(rate),
            None => reading.saturating_sub((self.now - time).div_f64(rate)),
        }
    }

    pub(super) fn advance(&mut self, elapsed: Duration) {
        self.now += elapsed;
    }
}

//! Notices that this game was not running, so that a lost connection is not blamed on the other side.

use std::time::{Duration, SystemTime};

/// A gap between updates that is shorter than this is a hitch.
const MIN_ABSENCE: Duration = Duration::from_secs(1);

/// A time for which the computer slept, or the process was stopped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Absence {
    pub(crate) length: Duration,
    pub(crate) ended_at: Duration,
}

pub(crate) struct AbsenceDetector {
    updated_at: Option<Duration>,
    /// The calendar's time at that update. A simulated game has nothing to do with the calendar.
    wall_clock: Option<SystemTime>,
    latest: Option<Absence>,
}

impl AbsenceDetector {
    pub(crate) fn new(is_real_time: bool) -> Self {
        Self { updated_at: None, wall_clock: is_real_time.then(SystemTime::now), latest: None }
    }

    /// Called on each update. Gives the absence that has just ended, if one has.
    pub(crate) fn update(&mut self, now: Duration) -> Option<Absence> {
        // On Linux and macOS the monotonic clock stands still while the computer sleeps.
        let by_wall_clock = self.wall_clock.as_mut().map_or(Duration::ZERO, |before| {
            let before = std::mem::replace(before, SystemTime::now());
            before.elapsed().unwrap_or_default()
        });
        let length = now.saturating_sub(self.updated_at.replace(now)?).max(by_wall_clock);
        if length < MIN_ABSENCE {
            return None;
        }
        log::info!("this game was not running for {} ms", length.as_millis());
        self.latest = Some(Absence { length, ended_at: now });
        self.latest
    }

    /// The latest absence has been dealt with.
    pub(crate) fn forget(&mut self) {
        self.latest = None;
    }

    /// The latest absence, if it ended no more than `within` before `now`.
    pub(crate) fn recent(&self, now: Duration, within: Duration) -> Option<Absence> {
        self.latest.filter(|absence| now <= absence.ended_at + within)
    }
}

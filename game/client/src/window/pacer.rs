//! Decides when each frame begins, so that a press reaches the picture as soon as it can.
//!
//! A press waits for the next tick, and the tick waits for the next frame. If the two keep separate
//! time, the waits add up. So a frame begins just after a tick wherever the frame limit allows.
//!
//! For example, at a limit of 144 the frames are due at 0, 6.9, 13.9, 20.8 and 27.8 ms, and the
//! ticks fall at 0 and 16.7. The frame that is due at 13.9 begins at 16.7, and the rest when due.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use hindsight_sim::FRAMES_PER_SECOND;

use crate::context::Lag;

pub(super) const TICK: Duration = Duration::from_nanos(1_000_000_000 / FRAMES_PER_SECOND as u64);
/// A frame begins this long after its tick, so that a press from just before it has been recorded.
const AFTER_TICK: Duration = Duration::from_micros(200);
/// With vsync, a frame must be finished this long before the refresh. A compositor needs time too.
const REFRESH_MARGIN: Duration = Duration::from_millis(4);
/// How many frames the estimates go by.
const RECENT_FRAMES: usize = 32;

/// The instants of one frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct FrameTimes {
    pub(super) began: Instant,
    /// When its drawing was finished. With vsync, it then waited for the display.
    pub(super) drawn: Instant,
    pub(super) shown: Instant,
}

pub(super) struct Pacer {
    /// Whether showing a frame waits for the display's refresh.
    has_vsync: bool,
    /// When the frame limit would have the next frame begin.
    due: Instant,
    /// Oldest first.
    recent: VecDeque<FrameTimes>,
}

impl Pacer {
    pub(super) fn new(now: Instant, has_vsync: bool) -> Pacer {
        Pacer { has_vsync, due: now, recent: VecDeque::new() }
    }

    /// When the next frame should begin, which may have passed. `period` is the frame limit's, and
    /// `tick` is the instant of any one tick, if a match is running.
    pub(super) fn start(&self, now: Instant, period: Duration, tick: Option<Instant>) -> Instant {
        let due = self.due.max(now);
        let (Some(tick), Some(last)) = (tick, self.recent.back()) else { return due };
        let ready = tick + AFTER_TICK;
        let is_paced_by_display = self.has_vsync && period < TICK;
        if !is_paced_by_display {
            // The first tick that has not been drawn, of those that the limit lets a frame move to.
            let slack = max_shift(period);
            let nearest = first_tick_after((due - slack).max(last.began), ready);
            if nearest <= due + slack {
                return nearest;
            }
        }
        let next = first_tick_after(due, ready);
        let latest = if self.has_vsync {
            last.shown + self.spare_time_in_refresh()
        } else {
            // A frame that was still being drawn when the tick came would hold that tick back.
            due + self.mean_drawing_time().min(TICK / 2)
        };
        if next <= latest { next } else { due }
    }

    /// Notes a frame that is on the screen.
    pub(super) fn record(&mut self, frame: FrameTimes, period: Duration) {
        // A frame that was moved to a tick leaves the later ones where they were, which keeps the
        // mean rate. After one that was later than that, the rest do not hurry.
        self.due = self.due.max(frame.began - max_shift(period)) + period;
        if self.recent.len() == RECENT_FRAMES {
            self.recent.pop_front();
        }
        self.recent.push_back(frame);
    }

    /// The lag that the recent frames gave, once there have been two.
    pub(super) fn lag(&self) -> Option<Lag> {
        let span = self.recent.back()?.began - self.recent.front()?.began;
        let interval = span.checked_div(self.recent.len() as u32 - 1)?;
        let drawing = self.mean_drawing_time();
        Some(Lag { waiting: interval.max(TICK) / 2, drawing })
    }

    /// How long after a refresh a frame can begin, and still be in time for the next one. It goes
    /// by the shortest refresh and the slowest drawing, since a missed refresh is a visible jerk.
    fn spare_time_in_refresh(&self) -> Duration {
        let pairs = self.recent.iter().zip(self.recent.iter().skip(1));
        let refresh = pairs.map(|(before, after)| after.shown - before.shown).min();
        let drawing = self.recent.iter().map(|frame| frame.drawn - frame.began).max();
        refresh.unwrap_or_default().saturating_sub(drawing.unwrap_or_default() + REFRESH_MARGIN)
    }

    fn mean_drawing_time(&self) -> Duration {
        let total: Duration = self.recent.iter().map(|frame| frame.shown - frame.began).sum();
        total.checked_div(self.recent.len() as u32).unwrap_or_default()
    }
}

/// How far a frame may be moved, either way, to follow a tick. `period` is the frame limit's.
fn max_shift(period: Duration) -> Duration {
    period.min(TICK) / 2
}

/// The first tick that is later than `after`, given the instant of any one `tick`.
fn first_tick_after(after: Instant, tick: Instant) -> Instant {
    let whole_ticks = |span: Duration| (span.as_nanos() / TICK.as_nanos()) as u32;
    if tick > after {
        tick - TICK * whole_ticks(tick - after - Duration::from_nanos(1))
    } else {
        tick + TICK * (whole_ticks(after - tick) + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECONDS: u32 = 20;

    /// What a player would measure of a window on virtual time.
    #[derive(Debug)]
    struct Outcome {
        frames_per_second: f64,
        /// The mean time from a press to its picture.
        lag_ms: f64,
        /// What the settings screen would say of that.
        reported_ms: f64,
    }

    fn milliseconds(time: Duration) -> f64 {
        time.as_secs_f64() * 1e3
    }

    /// Draws a match. With vsync, `refresh_rate` is the display's.
    fn run(limit: u32, drawing_ms: u64, refresh_rate: Option<f64>) -> Outcome {
        let start = Instant::now() + Duration::from_secs(1);
        let first_tick = start + Duration::from_millis(5);
        let period = Duration::from_secs(1) / limit;
        let mut pacer = Pacer::new(start, refresh_rate.is_some());
        let mut frames = Vec::new();
        let mut now = start;
        while now < start + Duration::from_secs(SECONDS.into()) {
            let began = pacer.start(now, period, Some(first_tick)).max(now);
            let drawn = began + Duration::from_millis(drawing_ms);
            now = refresh_rate.map_or(drawn, |rate| {
                let refreshes = ((drawn - start).as_secs_f64() * rate).ceil();
                start + Duration::from_secs_f64(refreshes / rate)
            });
            let frame = FrameTimes { began, drawn, shown: now };
            pacer.record(frame, period);
            frames.push(frame);
        }
        let ticks = (SECONDS - 1) * FRAMES_PER_SECOND;
        let tick_to_picture =
            |tick: Instant| frames[frames.partition_point(|frame| frame.began < tick)].shown - tick;
        let total: Duration = (0..ticks).map(|n| tick_to_picture(first_tick + TICK * n)).sum();
        let reported = pacer.lag().unwrap();
        Outcome {
            frames_per_second: frames.len() as f64 / f64::from(SECONDS),
            lag_ms: milliseconds(TICK / 2 + total / ticks),
            reported_ms: milliseconds(reported.waiting + reported.drawing),
        }
    }

    #[test]
    fn a_press_waits_for_half_a_frame_or_half_a_tick_and_one_drawing() {
        for limit in [5, 10, 15, 30, 50, 60, 75, 120, 144, 240, 1000] {
            for drawing_ms in [1, 3, 6, 10, 15] {
                let outcome = run(limit, drawing_ms, None);
                let least = 500.0 / f64::from(limit.min(60)) + drawing_ms as f64;
                assert!(outcome.lag_ms < least * 1.15, "{limit}, {drawing_ms}: {outcome:?}");
                assert!((outcome.reported_ms / least - 1.0).abs() < 0.05, "{outcome:?}");
            }
        }
    }

    #[test]
    fn moving_frames_to_the_ticks_keeps_the_frame_limit() {
        for limit in [5, 10, 15, 25, 30, 50, 60, 75, 120, 144, 240] {
            let outcome = run(limit, 1, None);
            let share = outcome.frames_per_second / f64::from(limit);
            assert!((0.98..1.02).contains(&share), "{limit}: {outcome:?}");
        }
    }

    #[test]
    fn a_drawing_a_little_longer_than_a_tick_does_not_halve_the_rate() {
        assert!(run(60, 18, None).frames_per_second > 50.0);
    }

    #[test]
    fn with_vsync_a_frame_waits_for_a_tick_but_misses_no_refresh() {
        for rate in [59.7, 75.0, 144.0] {
            let outcome = run(240, 2, Some(rate));
            assert!(outcome.frames_per_second > rate - 0.2, "{rate}: {outcome:?}");
        }
        // Frames that began at each refresh would make it two ticks, or 33 ms.
        assert!(run(240, 2, Some(59.7)).lag_ms < 24.0);
    }
}

//! Times the window's frames and watches its memory, for `--measure`.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::pacer::FrameTimes;

/// Memory is noted this many times in a run.
const MEMORY_SAMPLES: u32 = 10;

/// How the window performed.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Measurement {
    /// From the start of [`run`](crate::run) until the first frame was on screen.
    pub first_frame_ms: f64,
    /// Frames drawn, divided by the time that they took.
    pub frames_per_second: f64,
    /// The longest time between two frames.
    pub longest_frame_ms: f64,
    /// The mean time to take in events, update, build the triangles and hand them to the driver.
    pub mean_work_ms: f64,
    /// The mean time from the start of a frame until it was on screen. With vsync, that includes the
    /// wait for the display.
    pub mean_drawing_ms: f64,
    /// The whole process's resident memory, driver included, at even intervals.
    pub resident_mb: Vec<f64>,
}

/// Collects a [`Measurement`] over a run of a fixed length.
pub(super) struct FrameTimer {
    started: Instant,
    length: Duration,
    /// When the first frame, and the latest, had been shown.
    shown: Option<(Instant, Instant)>,
    frames: u32,
    work: Duration,
    drawing: Duration,
    result: Measurement,
}

impl FrameTimer {
    pub(super) fn new(started: Instant, length: Duration) -> FrameTimer {
        let result = Measurement::default();
        FrameTimer {
            started,
            length,
            shown: None,
            frames: 0,
            work: Duration::ZERO,
            drawing: Duration::ZERO,
            result,
        }
    }

    /// Notes a frame that is on screen, and the `work` that it took. Returns whether the time is up.
    pub(super) fn end_frame(&mut self, frame: FrameTimes, work: Duration) -> bool {
        let shown = frame.shown;
        self.work += work;
        self.drawing += shown - frame.began;
        self.frames += 1;
        let (first, latest) = self.shown.get_or_insert((shown, shown));
        let gap = milliseconds(shown - *latest);
        *latest = shown;
        self.result.longest_frame_ms = self.result.longest_frame_ms.max(gap);
        let elapsed = shown - *first;
        let samples = self.result.resident_mb.len() as u32;
        if elapsed >= self.length * (samples + 1) / MEMORY_SAMPLES {
            let bytes = memory_stats::memory_stats().map_or(0, |usage| usage.physical_mem);
            self.result.resident_mb.push(rounded(bytes as f64 / 1e6));
        }
        elapsed >= self.length
    }

    pub(super) fn finish(self) -> Measurement {
        let Some((first, latest)) = self.shown else { return self.result };
        let intervals = self.frames - 1;
        Measurement {
            first_frame_ms: milliseconds(first - self.started),
            frames_per_second: rounded(f64::from(intervals) / (latest - first).as_secs_f64()),
            mean_work_ms: milliseconds(self.work / self.frames),
            mean_drawing_ms: milliseconds(self.drawing / self.frames),
            ..self.result
        }
    }
}

fn milliseconds(time: Duration) -> f64 {
    rounded(time.as_secs_f64() * 1e3)
}

/// Rounds to two decimal places.
fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

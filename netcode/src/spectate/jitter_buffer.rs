//! An adaptive jitter buffer, which decides when a spectator runs each frame.
//!
//! Frames arrive several at a time, and at uneven times. They are played evenly, from a buffer just
//! deep enough to bridge the longest recent gap between arrivals. The frames themselves are kept by
//! the caller, which says how many it has.

/// Frames kept in hand beyond the longest gap.
const SPARE_FRAMES: f64 = 1.0;
/// Before any gap is measured: the three frames between a host's datagrams, and one for jitter.
const INITIAL_GAP_FRAMES: f64 = 4.0;
/// A longer gap is an outage, which is not worth a lasting delay.
const MAX_GAP_FRAMES: f64 = 30.0;
/// How fast a long gap is forgotten, in frames a second.
const GAP_DECAY: f64 = 0.25;
/// The buffer's level is averaged over about this many seconds.
const LEVEL_SECONDS: f64 = 0.5;
/// The change of speed for each frame by which the level is off its target.
const SPEED_PER_FRAME: f64 = 0.015;
const MIN_SPEED: f64 = 0.9;
const MAX_SPEED: f64 = 1.2;
/// More frames than this beyond the target are skipped, and not played fast.
const SKIP_THRESHOLD_FRAMES: f64 = 60.0;

/// Times are in seconds.
pub(super) struct JitterBuffer {
    ticks_per_second: f64,
    updated_at: Option<f64>,
    /// When frames last arrived.
    arrived_at: Option<f64>,
    /// The longest recent gap between arrivals, in frames.
    longest_gap: f64,
    /// The mean number of frames buffered.
    level: f64,
    /// Playback is paused until the buffer has reached its target.
    is_buffering: bool,
    /// As a share of the game's own.
    speed: f64,
    /// The share of the next frame that has passed.
    pub(super) fraction: f64,
}

impl JitterBuffer {
    pub(super) fn new(ticks_per_second: u32) -> Self {
        Self {
            ticks_per_second: ticks_per_second.into(),
            updated_at: None,
            arrived_at: None,
            longest_gap: INITIAL_GAP_FRAMES,
            level: 0.0,
            is_buffering: true,
            speed: 1.0,
            fraction: 0.0,
        }
    }

    pub(super) fn begin_match(&mut self) {
        // The pause between matches says nothing about the link, so it does not count as a gap.
        self.arrived_at = None;
        self.is_buffering = true;
        self.fraction = 0.0;
    }

    pub(super) fn frames_arrived(&mut self, now: f64) {
        let gap_seconds = self.arrived_at.map_or(0.0, |before| now - before);
        self.arrived_at = Some(now);
        self.longest_gap =
            self.longest_gap.max(gap_seconds * self.ticks_per_second).min(MAX_GAP_FRAMES);
    }

    /// When the next frame is due, unless playback is paused.
    pub(super) fn next_frame_at(&self) -> Option<f64> {
        let updated_at = self.updated_at.filter(|_| !self.is_buffering)?;
        Some(updated_at + (1.0 - self.fraction) / (self.ticks_per_second * self.speed))
    }

    /// How many frames the buffer should hold.
    pub(super) fn target(&self) -> usize {
        (self.longest_gap + SPARE_FRAMES).ceil() as usize
    }

    pub(super) fn is_overfull(&self, buffered: usize) -> bool {
        buffered as f64 > self.target() as f64 + SKIP_THRESHOLD_FRAMES
    }

    /// Starts afresh, because frames are being skipped down to the target.
    pub(super) fn restart(&mut self, now: f64) {
        self.updated_at = Some(now);
        self.arrived_at = None;
        self.is_buffering = true;
    }

    /// How many of the `buffered` frames to run now. `is_complete` says that no more will come.
    pub(super) fn frames_due(&mut self, now: f64, buffered: usize, is_complete: bool) -> usize {
        let elapsed = self.updated_at.map_or(0.0, |before| (now - before).max(0.0));
        self.updated_at = Some(now);
        self.longest_gap = (self.longest_gap - elapsed * GAP_DECAY).max(0.0);
        if self.is_buffering {
            self.is_buffering = buffered < self.target() && !is_complete;
            self.level = buffered as f64;
            return 0;
        }
        self.level += (buffered as f64 - self.level) * (elapsed / LEVEL_SECONDS).min(1.0);
        let surplus = if is_complete { 0.0 } else { self.level - self.target() as f64 };
        self.speed = (1.0 + surplus * SPEED_PER_FRAME).clamp(MIN_SPEED, MAX_SPEED);
        let due = self.fraction + elapsed * self.ticks_per_second * self.speed;
        if due as usize > buffered {
            // The buffer has run dry.
            self.is_buffering = true;
            self.fraction = 0.0;
            return buffered;
        }
        self.fraction = due.fract();
        due as usize
    }
}

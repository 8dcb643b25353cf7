//! When a spectator runs each frame. Frames arrive in lumps; they are shown evenly, from a buffer
//! just deep enough to bridge the longest recent wait for the next lump.

/// Frames kept in hand beyond the longest wait.
const SPARE_FRAMES: f64 = 1.0;
const MAX_WAIT_FRAMES: f64 = 30.0;
/// How many frames of a long wait are forgotten each second.
const FORGETTING: f64 = 0.25;
/// The buffer's level is averaged over about this many seconds.
const LEVEL_SECONDS: f64 = 0.5;
/// The change of speed for each frame that the level is off.
const GAIN: f64 = 0.015;
const SPEEDS: (f64, f64) = (0.9, 1.2);
/// More frames than this beyond the wanted depth are skipped, not hurried through.
const SKIP_FRAMES: f64 = 60.0;

/// Times are in seconds.
pub(super) struct Playout {
    ticks_per_second: f64,
    clock: Option<f64>,
    arrived_at: Option<f64>,
    longest_wait: f64,
    level: f64,
    is_filling: bool,
    /// The share of the next frame that has passed.
    pub(super) due: f64,
}

impl Playout {
    pub(super) fn new(ticks_per_second: u32) -> Self {
        Self {
            ticks_per_second: ticks_per_second.into(),
            clock: None,
            arrived_at: None,
            longest_wait: 4.0,
            level: 0.0,
            is_filling: true,
            due: 0.0,
        }
    }

    /// The pause between matches says nothing about the link.
    pub(super) fn begin_match(&mut self) {
        (self.arrived_at, self.is_filling, self.due) = (None, true, 0.0);
    }

    pub(super) fn frames_arrived(&mut self, now: f64) {
        let waited = self.arrived_at.replace(now).map_or(0.0, |before| now - before);
        self.longest_wait =
            self.longest_wait.max(waited * self.ticks_per_second).min(MAX_WAIT_FRAMES);
    }

    /// How many frames the buffer should hold.
    pub(super) fn depth(&self) -> usize {
        (self.longest_wait + SPARE_FRAMES).ceil() as usize
    }

    pub(super) fn is_overfull(&self, waiting: usize) -> bool {
        waiting as f64 > self.depth() as f64 + SKIP_FRAMES
    }

    /// Forgets the level, after frames were skipped down to the wanted depth.
    pub(super) fn skipped(&mut self, now: f64) {
        (self.clock, self.arrived_at, self.is_filling) = (Some(now), None, true);
    }

    /// How many of the `waiting` frames to run now. `is_last` says that no more will come.
    pub(super) fn frames_due(&mut self, now: f64, waiting: usize, is_last: bool) -> usize {
        let elapsed = self.clock.replace(now).map_or(0.0, |before| (now - before).max(0.0));
        self.longest_wait = (self.longest_wait - elapsed * FORGETTING).max(0.0);
        if self.is_filling {
            self.is_filling = waiting < self.depth() && !is_last;
            self.level = waiting as f64;
            return 0;
        }
        self.level += (waiting as f64 - self.level) * (elapsed / LEVEL_SECONDS).min(1.0);
        let surplus = if is_last { 0.0 } else { self.level - self.depth() as f64 };
        let speed = (1.0 + surplus * GAIN).clamp(SPEEDS.0, SPEEDS.1);
        self.due += elapsed * self.ticks_per_second * speed;
        let frames = self.due as usize;
        self.is_filling = frames > waiting;
        self.due = if self.is_filling { 0.0 } else { self.due.fract() };
        frames.min(waiting)
    }
}

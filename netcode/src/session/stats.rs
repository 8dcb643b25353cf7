//! What a match has cost so far, and the input delay that suits a link.

use super::MAX_INPUT_DELAY;
use crate::{Frame, LinkStats};

/// Counts since a match began, and a few present readings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SessionStats {
    /// Frames that have run, some on predictions.
    pub simulated: Frame,
    /// Frames that are final.
    pub confirmed: Frame,
    /// Frames whose checksums the peer has matched.
    pub agreed: Frame,
    /// Remote inputs that have arrived.
    pub received: Frame,
    /// Corrections.
    pub rollbacks: u64,
    /// Frames that ran again, over all corrections.
    pub rollback_frames: u64,
    /// The deepest correction.
    pub max_rollback_frames: u32,
    /// The depth of the correction in the latest [`advance`](super::Session::advance), or 0.
    pub last_rollback_frames: u32,
    /// Ticks that were lost waiting at the rollback limit.
    pub stalled_frames: u64,
    /// Frames that ran before their remote input came.
    pub predicted_frames: u64,
    /// Those of them that were guessed wrong.
    pub mispredicted_frames: u64,
    /// Packets that were malformed, or claimed what cannot be, such as another value for a past input.
    pub rejected_packets: u64,
    /// How many frames this side is ahead of the peer; negative when behind.
    pub lead_frames: f64,
    pub(crate) local_slow: bool,
    pub(crate) remote_slow: bool,
    /// There has been a stall, or inputs much later than usual.
    pub(crate) uneven: bool,
    /// Even inputs that are on time come near the rollback limit.
    pub(crate) too_far: bool,
}

impl SessionStats {
    /// The mean depth of a correction, or 0 before the first.
    pub fn mean_rollback_frames(&self) -> f64 {
        self.rollback_frames as f64 / self.rollbacks.max(1) as f64
    }

    /// The share of predictions that were right, from 0 to 1.
    pub fn accuracy(&self) -> f64 {
        1.0 - self.mispredicted_frames as f64 / self.predicted_frames.max(1) as f64
    }
}

/// The input delay for a link, in frames.
///
/// Delay takes about half of the trip, up to four frames, and rollback hides the rest. It goes
/// higher only where the rollback limit would otherwise stall the game.
pub fn suggested_delay(link: &LinkStats, ticks_per_second: u32, max_rollback: u32) -> u32 {
    const COMFORTABLE_FRAMES: f64 = 4.0;
    let frames = |ms: f64| ms * f64::from(ticks_per_second) / 1000.0;
    let usual = frames(link.rtt_ms / 2.0 + link.jitter_ms);
    let worst = frames(link.rtt_ms / 2.0 + 2.0 * link.jitter_ms) + 1.0;
    let shared = (usual / 2.0).round().clamp(1.0, COMFORTABLE_FRAMES);
    let needed = (worst - f64::from(max_rollback)).ceil();
    (shared.max(needed) as u32).min(MAX_INPUT_DELAY)
}

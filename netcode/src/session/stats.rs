//! A match's counts and readings, and the input delay that suits a link.

use super::config::{MAX_INPUT_DELAY, MAX_INPUT_LEAD};
use crate::{Frame, LinkStats};

/// Counts since a match began, and a few present readings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SessionStats {
    /// Frames that have run, some on predictions.
    pub simulated: Frame,
    /// Frames that have run with both players' real inputs, and are final.
    pub confirmed: Frame,
    /// Frames whose checksums the peer has matched.
    pub agreed: Frame,
    /// Remote inputs that have arrived.
    pub received: Frame,
    /// Local inputs that the peer says it has.
    pub acknowledged: Frame,
    /// How many times a wrong prediction has made frames run again.
    pub rollbacks: u64,
    /// Frames that ran again, over all rollbacks.
    pub rollback_frames: u64,
    /// The depth of the deepest rollback.
    pub max_rollback_frames: u32,
    /// The depth of the rollback in the latest [`advance`](super::Session::advance), or 0.
    pub last_rollback_frames: u32,
    /// Ticks on which no frame ran, because of the rollback limit.
    pub stalled_frames: u64,
    /// Frames that ran before their remote input came.
    pub predicted_frames: u64,
    /// Frames that ran with a prediction that proved wrong.
    pub mispredicted_frames: u64,
    /// Packets that were malformed or claimed the impossible, such as another value for a past input.
    pub rejected_packets: u64,
    /// How many frames this side's clock is ahead of the peer's; negative when behind.
    pub lead_frames: f64,
    /// How fast ticks come, to keep level with the peer's. At 1 they come at the game's own rate.
    pub speed: f64,
    /// How much faster this machine's clock seems to run than the peer's: 0.01 is 1%.
    pub clock_drift: f64,
    /// This machine has missed frames lately.
    pub(crate) local_slow: bool,
    /// The peer says that its machine has.
    pub(crate) remote_slow: bool,
    /// There has been a stall lately, or inputs much later than usual.
    pub(crate) uneven: bool,
    /// Even inputs that are on time come within a frame of causing a stall.
    pub(crate) near_rollback_limit: bool,
}

impl SessionStats {
    /// The mean depth of a rollback, or 0 before the first.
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
/// Delay covers about half of the one-way trip, up to four frames, and rollback hides the rest. It
/// goes higher only where the rollback limit would otherwise stall the game.
///
/// ```
/// use hindsight_netcode::{LinkStats, suggested_delay};
///
/// let mut link = LinkStats::default();
/// link.rtt_ms = 120.0; // At 60 ticks a second, that is 3.6 frames each way.
/// assert_eq!(suggested_delay(&link, 60, 8), 2);
/// // With no rollback, the delay has to cover the whole trip.
/// assert_eq!(suggested_delay(&link, 60, 0), 5);
/// ```
pub fn suggested_delay(link: &LinkStats, ticks_per_second: u32, max_rollback: u32) -> u32 {
    /// With more delay than this, the controls feel heavy.
    const MAX_COMFORTABLE_FRAMES: f64 = 4.0;
    /// An input that just misses a tick waits this long for the next.
    const TICK_WAIT_FRAMES: f64 = 1.0;

    let frames = |ms: f64| ms * f64::from(ticks_per_second) / 1000.0;
    let one_way_ms = link.rtt_ms / 2.0;
    let usual_trip = frames(one_way_ms + link.jitter_ms);
    let worst_trip = frames(one_way_ms + 2.0 * link.jitter_ms) + TICK_WAIT_FRAMES;
    let comfortable = (usual_trip / 2.0).round().clamp(1.0, MAX_COMFORTABLE_FRAMES);
    let to_avoid_stalls = (worst_trip - f64::from(max_rollback)).ceil();
    (comfortable.max(to_avoid_stalls) as u32).min(MAX_INPUT_DELAY)
}

/// The least input delay at which frames run evenly on a link. It is 0 unless the rollback limit is
/// too low for that link; see [`Session::set_added_delay`](super::Session::set_added_delay).
///
/// ```
/// use hindsight_netcode::{LinkStats, min_delay};
///
/// let mut link = LinkStats::default();
/// link.rtt_ms = 120.0; // At 60 ticks a second, that is 3.6 frames each way.
/// assert_eq!([8, 3, 0].map(|limit| min_delay(&link, 60, limit)), [0, 1, 4]);
/// ```
pub fn min_delay(link: &LinkStats, ticks_per_second: u32, max_rollback: u32) -> u32 {
    /// The two clocks are never quite level.
    const LEAD_FRAMES: f64 = 0.25;
    /// One trip in twenty or so is later than this, and holds up one frame a little.
    const SPREAD_JITTERS: f64 = 1.5;
    /// A packet that is later still has been overtaken by another, which has its inputs too.
    const MAX_SPREAD_FRAMES: f64 = 2.5;

    let frames = |ms: f64| ms * f64::from(ticks_per_second) / 1000.0;
    let spread = frames(SPREAD_JITTERS * link.jitter_ms).min(MAX_SPREAD_FRAMES);
    let worst_trip = frames(link.rtt_ms / 2.0) + spread + LEAD_FRAMES;
    (worst_trip.ceil() as u32).min(MAX_INPUT_LEAD - 1).saturating_sub(max_rollback)
}

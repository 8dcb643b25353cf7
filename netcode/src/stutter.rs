//! Names the reason that play is not smooth.

use std::fmt;

use crate::{LinkStats, SessionStats};

// With this much loss or jitter, a link is blamed for a stutter. If it has both, the one that is
// further over its mark is named.
const NOTABLE_LOSS_PERCENT: f64 = 2.0;
const NOTABLE_JITTER_MS: f64 = 10.0;
/// Clocks that are 5% apart are evened out unnoticed. The rest allows for the estimate's error.
const NOTABLE_CLOCK_DRIFT: f64 = 0.065;

/// Why play has stuttered in the last two seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StutterCause {
    /// This machine is missing frames.
    LocalFrameRate,
    /// The peer's machine is missing frames.
    RemoteFrameRate,
    /// Packets take uneven times.
    Jitter,
    /// Packets are being lost.
    Loss,
    /// The link is steady, but too long for the input delay and the rollback limit.
    Ping,
    /// The two machines' clocks run at such different rates that the game's speed is off.
    ClockDrift,
}

impl StutterCause {
    /// The likeliest cause, or `None` while play is smooth.
    pub fn diagnose(session: &SessionStats, link: &LinkStats) -> Option<Self> {
        let loss = link.recent_loss_percent / NOTABLE_LOSS_PERCENT;
        let jitter = link.jitter_ms / NOTABLE_JITTER_MS;
        if session.local_slow {
            Some(Self::LocalFrameRate)
        } else if session.remote_slow {
            Some(Self::RemoteFrameRate)
        } else if session.clock_drift.abs() > NOTABLE_CLOCK_DRIFT {
            Some(Self::ClockDrift)
        } else if !session.uneven {
            None
        } else if link.silent || (loss >= 1.0 && loss >= jitter) {
            Some(Self::Loss)
        } else if jitter >= 1.0 || !session.near_rollback_limit {
            Some(Self::Jitter)
        } else {
            Some(Self::Ping)
        }
    }
}

impl fmt::Display for StutterCause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::LocalFrameRate => "your frame rate",
            Self::RemoteFrameRate => "their frame rate",
            Self::Jitter => "jitter",
            Self::Loss => "packet loss",
            Self::Ping => "high ping",
            Self::ClockDrift => "clock drift",
        })
    }
}

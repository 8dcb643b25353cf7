//! A match's settings, and the phases that it goes through.

use std::time::Duration;

use crate::{Frame, Player};

/// The most frames of input delay.
pub const MAX_INPUT_DELAY: u32 = 10;
/// The most frames that may run on predictions.
pub const MAX_ROLLBACK: u32 = 20;

/// How many more inputs a player can have read than it has received. At the largest delay and
/// rollback limit it reads one more, and then stalls.
pub(super) const MAX_INPUT_LEAD: u32 = MAX_INPUT_DELAY + MAX_ROLLBACK + 1;

/// How a match is played. Only `number` and `ticks_per_second` must be the same for both players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SessionConfig {
    /// The local player.
    pub player: Player,
    /// Tells this match from the others on its connection. Packets of any other number are dropped.
    pub number: u32,
    /// The game's rate; 60 by default.
    pub ticks_per_second: u32,
    /// Frames between a press and its effect, up to [`MAX_INPUT_DELAY`]; 2 by default.
    pub input_delay: u32,
    /// Frames that may run on predictions, up to [`MAX_ROLLBACK`]; 8 by default. With 0 the game
    /// waits for every remote input, which is delay-based netcode.
    pub max_rollback: u32,
}

impl SessionConfig {
    /// The defaults for `player` in match `number`.
    pub fn new(player: Player, number: u32) -> Self {
        Self { player, number, ticks_per_second: 60, input_delay: 2, max_rollback: 8 }
    }

    #[inline]
    pub(super) fn tick_seconds(&self) -> f64 {
        1.0 / f64::from(self.ticks_per_second)
    }
}

/// One beat of a session's clock, which asks for one local input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tick {
    /// The frame that the input is for.
    pub frame: Frame,
    /// When the tick fell due. One call may run several, and each wants what was held at its own time.
    pub due_at: Duration,
}

/// How far a match has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// The peers are agreeing on the instant of the first tick.
    Starting,
    /// Frames are running.
    Running,
    /// The last frame is confirmed here, and the peer's checksum for it is awaited.
    Finishing,
    /// The match is over, and both peers have the same result.
    Finished,
    /// The states differ somewhere in the first `frames` frames. Nothing more runs.
    Desynced {
        /// The count of frames whose chained checksums differed.
        frames: Frame,
    },
}

impl Phase {
    /// Why a session enters this phase, for the log.
    pub(super) fn cause(self) -> &'static str {
        match self {
            Self::Starting => "the session was made",
            Self::Running => "the countdown has ended",
            Self::Finishing => "the last frame is confirmed",
            Self::Finished => "the peer's checksum for the last frame agrees",
            Self::Desynced { .. } => "the peer's checksum differs",
        }
    }
}

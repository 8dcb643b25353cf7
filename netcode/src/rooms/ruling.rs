//! What a server needs from a game to referee it, and what it then finds.

use serde::{Deserialize, Serialize};

use crate::{Frame, Game, Player};

/// A game's rules, as a [`Server`](super::Server) holds them.
pub trait Referee {
    /// The game that is run.
    type Game: Game;

    /// Sets up the match that each player's [`FeedWriter::begin_match`](crate::FeedWriter::begin_match) described, or says
    /// in a short sentence why it cannot be refereed. The headers may be any bytes at all.
    fn begin(
        &self,
        headers: [&[u8]; 2],
    ) -> Result<(Self::Game, <Self::Game as Game>::State), String>;

    /// Who has won a match that is over. `None` is a draw.
    fn winner(&self, state: &<Self::Game as Game>::State) -> Option<Player>;

    /// Whether it has the data, such as custom characters, for the match that the host's `header`
    /// describes. If not, the host is asked for it: see [`Room::send_referee_data`](crate::Room::send_referee_data).
    fn data_status(&self, header: &[u8]) -> DataStatus {
        let _ = header;
        DataStatus::Ready
    }

    /// A referee for one room alone, with the data that its host has sent, which may be any bytes at
    /// all. Every room waits while this runs, so leave slow work to another thread.
    fn with_data(&self, data: Vec<u8>) -> Option<Self>
    where
        Self: Sized,
    {
        let _ = data;
        None
    }
}

/// Whether a [`Referee`] has what a match needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DataStatus {
    /// It has, or no data would help.
    Ready,
    /// It is still reading what the host has sent.
    Loading,
    /// The host may be able to send it.
    Missing,
}

/// What a referee found. Each match gets one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ruling {
    /// It was played until it was decided, and both players had the referee's state on every frame.
    Finished {
        /// The match's length.
        frames: Frame,
        /// Who won. `None` is a draw.
        winner: Option<Player>,
        /// The checksum of the last state.
        checksum: u64,
    },
    /// The inputs do not lead to the state that a player had.
    Diverged {
        /// After how many frames that showed.
        frames: Frame,
        /// Whose state was wrong. With `None`, both were.
        player: Option<Player>,
    },
    /// The players gave different inputs for one frame, so one of them is lying.
    Disputed {
        /// How many frames they agreed on.
        frames: Frame,
    },
    /// A player's feed stopped before the match was decided.
    Unfinished {
        /// How many frames both gave.
        frames: Frame,
    },
    /// It could not be refereed, for the reason that [`Referee::begin`] gave.
    Declined(String),
}

impl Ruling {
    /// A few words for the log.
    pub(crate) fn summary(&self) -> String {
        match self {
            Self::Finished { frames, checksum, .. } => {
                format!("finished after {frames} frames, checksum {checksum:016x}")
            }
            Self::Diverged { frames, .. } => format!("a player diverged on frame {frames}"),
            Self::Disputed { frames } => format!("the inputs are disputed after frame {frames}"),
            Self::Unfinished { frames } => format!("stopped after {frames} frames"),
            Self::Declined(reason) => format!("declined: {reason:?}"),
        }
    }
}

//! How well the CPU plays.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A CPU's strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Slow to react, and often careless.
    Easy,
    /// A casual player.
    Normal,
    /// Blocks, anti-airs, punishes, throws and combos.
    Hard,
    /// Random inputs, as fast as they can be pressed: the worst case for prediction.
    Masher,
}

/// What sets the levels apart.
#[derive(Debug)]
pub(super) struct Temper {
    /// How old its view of the match is, in frames.
    pub(super) reaction: usize,
    /// How many attacks it thinks of in a turn.
    pub(super) ideas: usize,
    /// How far its judgement of a plan may be off, in points of health.
    pub(super) whim: usize,
    /// How often, in percent, it takes a chance to punish or to go on with a combo.
    pub(super) alertness: usize,
    /// How often, in percent, it blocks when it has nothing else to do.
    pub(super) guard: usize,
    /// The least and most frames for which it walks or waits before thinking again.
    pub(super) patience: (usize, usize),
    /// For how many frames it holds each step of a motion.
    pub(super) step_frames: usize,
}

const EASY: Temper = Temper {
    reaction: 32,
    ideas: 2,
    whim: 1500,
    alertness: 10,
    guard: 30,
    patience: (22, 48),
    step_frames: 3,
};
const NORMAL: Temper = Temper {
    reaction: 22,
    ideas: 3,
    whim: 450,
    alertness: 45,
    guard: 75,
    patience: (16, 34),
    step_frames: 2,
};
const HARD: Temper = Temper {
    reaction: 15,
    ideas: 7,
    whim: 110,
    alertness: 100,
    guard: 100,
    patience: (4, 9),
    step_frames: 1,
};

impl Level {
    /// Every level.
    pub const ALL: [Level; 4] = [Level::Easy, Level::Normal, Level::Hard, Level::Masher];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        match self {
            Level::Easy => "easy",
            Level::Normal => "normal",
            Level::Hard => "hard",
            Level::Masher => "masher",
        }
    }

    /// The masher does not think.
    pub(super) fn temper(self) -> Option<&'static Temper> {
        match self {
            Level::Easy => Some(&EASY),
            Level::Normal => Some(&NORMAL),
            Level::Hard => Some(&HARD),
            Level::Masher => None,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Level, String> {
        let found =
            Level::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| "the levels are easy, normal, hard and masher".to_owned())
    }
}

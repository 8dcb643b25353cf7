//! How well the CPU plays.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A CPU's strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Skill {
    /// For someone's first match: it seldom attacks, and hardly blocks.
    Beginner,
    /// Slow to react, and often careless.
    Easy,
    /// A casual player.
    Normal,
    /// Blocks, anti-airs, punishes, throws, combos, and spends its meter well.
    Hard,
    /// Random inputs, as fast as they can be pressed: the worst case for prediction.
    Masher,
}

/// Four of the [`Skill`]s. Other programs match on it, so it cannot gain a variant.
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

/// The numbers that set the levels apart.
#[derive(Debug)]
pub(super) struct Difficulty {
    /// How old the CPU's view of the match is.
    pub(super) reaction_frames: usize,
    /// How many of its attacks it simulates for one decision.
    pub(super) attacks_tried: usize,
    /// A random number below this is added to each plan's score, so that it makes mistakes.
    pub(super) noise: usize,
    /// How often it notices a chance to punish or to go on with a combo.
    pub(super) opening_percent: usize,
    /// How often it thinks of a cancel, a chain or a follow-up when it has one.
    pub(super) cancel_percent: usize,
    /// How often it thinks of its meter, its parry, its burst and its ways to get up.
    pub(super) system_percent: usize,
    /// How often, up close, it stakes everything on a guess that the opponent will attack.
    pub(super) read_percent: usize,
    /// How much of the time it waits for the opponent to move first.
    pub(super) patience_percent: usize,
    /// How often it blocks when it has nothing else to do.
    pub(super) block_percent: usize,
    /// How long it walks or waits before deciding again.
    pub(super) pause_frames: RangeInclusive<usize>,
    /// How long it holds each direction of a motion.
    pub(super) frames_per_direction: usize,
}

const BEGINNER: Difficulty = Difficulty {
    reaction_frames: 45,
    attacks_tried: 1,
    noise: 4000,
    opening_percent: 0,
    cancel_percent: 10,
    system_percent: 0,
    read_percent: 0,
    patience_percent: 20,
    block_percent: 8,
    pause_frames: 30..=64,
    frames_per_direction: 3,
};
const EASY: Difficulty = Difficulty {
    reaction_frames: 32,
    attacks_tried: 2,
    noise: 1500,
    opening_percent: 10,
    cancel_percent: 45,
    system_percent: 12,
    read_percent: 0,
    patience_percent: 30,
    block_percent: 30,
    pause_frames: 22..=48,
    frames_per_direction: 3,
};
const NORMAL: Difficulty = Difficulty {
    reaction_frames: 22,
    attacks_tried: 3,
    noise: 450,
    opening_percent: 45,
    cancel_percent: 85,
    system_percent: 45,
    read_percent: 2,
    patience_percent: 20,
    block_percent: 75,
    pause_frames: 16..=34,
    frames_per_direction: 2,
};
const HARD: Difficulty = Difficulty {
    reaction_frames: 15,
    attacks_tried: 7,
    noise: 110,
    opening_percent: 100,
    cancel_percent: 100,
    system_percent: 100,
    read_percent: 3,
    patience_percent: 45,
    block_percent: 100,
    pause_frames: 4..=9,
    frames_per_direction: 1,
};

impl Skill {
    /// Every skill: the weakest first, and then the masher.
    pub const ALL: &[Skill] =
        &[Skill::Beginner, Skill::Easy, Skill::Normal, Skill::Hard, Skill::Masher];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        match self {
            Skill::Beginner => "beginner",
            Skill::Easy => "easy",
            Skill::Normal => "normal",
            Skill::Hard => "hard",
            Skill::Masher => "masher",
        }
    }

    /// The masher has none, because it does not look ahead.
    pub(super) fn difficulty(self) -> Option<&'static Difficulty> {
        match self {
            Skill::Beginner => Some(&BEGINNER),
            Skill::Easy => Some(&EASY),
            Skill::Normal => Some(&NORMAL),
            Skill::Hard => Some(&HARD),
            Skill::Masher => None,
        }
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Skill {
    type Err = String;

    fn from_str(text: &str) -> Result<Skill, String> {
        let found = Skill::ALL.iter().find(|skill| skill.name().eq_ignore_ascii_case(text.trim()));
        found
            .copied()
            .ok_or_else(|| "the levels are beginner, easy, normal, hard and masher".into())
    }
}

impl From<Level> for Skill {
    fn from(level: Level) -> Skill {
        match level {
            Level::Easy => Skill::Easy,
            Level::Normal => Skill::Normal,
            Level::Hard => Skill::Hard,
            Level::Masher => Skill::Masher,
        }
    }
}

impl Level {
    /// Every level.
    pub const ALL: [Level; 4] = [Level::Easy, Level::Normal, Level::Hard, Level::Masher];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        Skill::from(self).name()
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
        Level::ALL
            .into_iter()
            .find(|level| level.name().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| "the levels are easy, normal, hard and masher".to_owned())
    }
}

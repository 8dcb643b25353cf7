//! How well the CPU plays.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::arcade::Habits;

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
#[derive(Clone, Debug)]
pub(crate) struct Difficulty {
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
    /// Which of the opponent's attacks it expects most.
    pub(super) habits: Habits,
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
    habits: Habits::NONE,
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
    habits: Habits::NONE,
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
    habits: Habits::NONE,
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
    habits: Habits::NONE,
};
/// No [`Skill`] plays this well. It is the last opponent of a hard ladder, and still needs a fifth
/// of a second to react, as a quick player does.
const BEYOND_HARD: Difficulty = Difficulty {
    reaction_frames: 12,
    attacks_tried: 14,
    noise: 0,
    opening_percent: 100,
    cancel_percent: 100,
    system_percent: 100,
    read_percent: 1,
    patience_percent: 75,
    block_percent: 100,
    pause_frames: 2..=5,
    frames_per_direction: 1,
    habits: Habits::NONE,
};

/// The scale that a [`Strength`] is on, from the weakest.
static SCALE: [Difficulty; 5] = [BEGINNER, EASY, NORMAL, HARD, BEYOND_HARD];
/// The skills at the first steps of that scale.
const GRADED_SKILLS: [Skill; 4] = [Skill::Beginner, Skill::Easy, Skill::Normal, Skill::Hard];
const TENTHS: usize = 10;

/// A place at a level or between two, in tenths of a level above the beginner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Strength(usize);

impl Strength {
    /// The masher has none, because it does not look ahead.
    pub(crate) fn of(skill: Skill) -> Option<Strength> {
        GRADED_SKILLS.iter().position(|&other| other == skill).map(|step| Strength(step * TENTHS))
    }

    /// Stronger by `tenths`, or weaker, as far as the scale goes.
    pub(crate) fn plus(self, tenths: i32) -> Strength {
        Strength(self.0.saturating_add_signed(tenths as isize).min((SCALE.len() - 1) * TENTHS))
    }

    /// This, if it is at a level, or else the level above.
    pub(crate) fn rounded_up(self) -> Strength {
        Strength(self.0.next_multiple_of(TENTHS))
    }

    pub(crate) fn nearest_level(self) -> Level {
        let step = ((self.0 + TENTHS / 2) / TENTHS).min(GRADED_SKILLS.len() - 1);
        GRADED_SKILLS[step].level().unwrap_or(Level::Easy)
    }
}

impl Difficulty {
    /// Each number is part of the way from one level's to the next's.
    pub(crate) fn at(strength: Strength) -> Difficulty {
        let below = &SCALE[strength.0 / TENTHS];
        let above = &SCALE[strength.0.div_ceil(TENTHS)];
        let share = strength.0 % TENTHS;
        let mix = |number: fn(&Difficulty) -> usize| {
            (number(below) * (TENTHS - share) + number(above) * share + TENTHS / 2) / TENTHS
        };
        Difficulty {
            reaction_frames: mix(|level| level.reaction_frames),
            attacks_tried: mix(|level| level.attacks_tried),
            noise: mix(|level| level.noise),
            opening_percent: mix(|level| level.opening_percent),
            cancel_percent: mix(|level| level.cancel_percent),
            system_percent: mix(|level| level.system_percent),
            read_percent: mix(|level| level.read_percent),
            patience_percent: mix(|level| level.patience_percent),
            block_percent: mix(|level| level.block_percent),
            pause_frames: mix(|level| *level.pause_frames.start())..=mix(|level| {
                *level.pause_frames.end()
            }),
            frames_per_direction: mix(|level| level.frames_per_direction),
            habits: Habits::NONE,
        }
    }

    /// It never leaves the first move to the opponent, pauses less, and blocks half as often.
    pub(crate) fn aggressive(self) -> Difficulty {
        let (shortest, longest) = self.pause_frames.clone().into_inner();
        Difficulty {
            patience_percent: 0,
            block_percent: self.block_percent / 2,
            pause_frames: shortest..=shortest.midpoint(longest),
            ..self
        }
    }

    /// It mostly waits, and forgets to block half as often.
    pub(crate) fn defensive(self) -> Difficulty {
        const PATIENCE_PERCENT: usize = 75;
        let block_percent = self.block_percent.midpoint(100);
        Difficulty { patience_percent: PATIENCE_PERCENT, block_percent, ..self }
    }

    /// When it guesses at an attack that it has not seen yet, it goes by `habits`. The more one
    /// attack stands out there, the more often it stakes everything on that guess.
    pub(crate) fn expecting(self, habits: Habits) -> Difficulty {
        /// Beyond this, its wrong guesses cost as much as its right ones gain.
        const MOST_EXTRA_READ_PERCENT: usize = 15;
        let extra = MOST_EXTRA_READ_PERCENT * habits.favourite_percent() / 100;
        Difficulty { read_percent: self.read_percent + extra, habits, ..self }
    }
}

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

    /// The same strength as a [`Level`], if there is one.
    pub fn level(self) -> Option<Level> {
        Level::ALL.into_iter().find(|&level| Skill::from(level) == self)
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

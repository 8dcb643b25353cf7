//! Arcade: a ladder of CPU opponents, and the score and time of one run up it.

mod habits;
mod ladder;
mod score;

pub(crate) use habits::Habits;
use hindsight_sim::data::{MoveId, Options};
use hindsight_sim::{Outcome, Side};
pub use ladder::{FightKind, Ladder, LadderFight};
pub use score::{Award, AwardKind};

use crate::cpu::Difficulty;
use crate::{Cpu, MatchStats};

/// The clock of a [`FightKind::ShortClock`], unless the player's own is shorter.
const SHORT_CLOCK_SECONDS: u16 = 30;

/// One run up a [`Ladder`]. The player is player 1.
#[derive(Clone, Debug)]
pub struct ArcadeRun {
    ladder: Ladder,
    score: u32,
    fight_frames: u32,
    habits: Habits,
}

impl ArcadeRun {
    /// A run from the bottom of `ladder`.
    pub fn new(ladder: Ladder) -> ArcadeRun {
        ArcadeRun { ladder, score: 0, fight_frames: 0, habits: Habits::default() }
    }

    /// The fights, and how far the player has come.
    pub fn ladder(&self) -> &Ladder {
        &self.ladder
    }

    /// The points of every fight won so far.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// The run's time: the frames of play in every match, won or lost.
    pub fn fight_frames(&self) -> u32 {
        self.fight_frames
    }

    /// The attack that the player has used most, and how often.
    pub fn favourite_attack(&self) -> Option<(MoveId, u32)> {
        self.habits.favourite()
    }

    /// The next fight's rounds and clock, for a player who usually plays with `usual`.
    pub fn options(&self, usual: Options) -> Options {
        match self.ladder.current_kind() {
            Some(FightKind::OneRound) => Options { rounds: 1, ..usual },
            Some(FightKind::ShortClock) => {
                Options { round_seconds: usual.round_seconds.min(SHORT_CLOCK_SECONDS), ..usual }
            }
            _ => usual,
        }
    }

    /// The next fight's opponent, as player 2. There is none once the ladder is cleared.
    pub fn opponent(&self, seed: u64) -> Option<Cpu> {
        let kind = self.ladder.current_kind()?;
        let difficulty = self.ladder.current_strength().map(|strength| {
            let plain = Difficulty::at(strength);
            match kind {
                FightKind::Aggressive => plain.aggressive(),
                FightKind::Defensive => plain.defensive(),
                FightKind::Double => plain.expecting(self.habits.clone()),
                _ => plain,
            }
        });
        Some(Cpu::with_difficulty(difficulty, Side::P2, seed))
    }

    /// Takes in a finished match. A win moves up the ladder, and returns the points that it earned.
    /// A loss or a draw repeats the fight.
    pub fn record(&mut self, outcome: Outcome, stats: &MatchStats) -> Option<Vec<Award>> {
        self.ladder.current()?;
        self.fight_frames = self.fight_frames.saturating_add(stats.fight_frames);
        self.habits.add(&stats.sides[Side::P1].attacks);
        let has_won = outcome == Outcome::Win(Side::P1);
        self.ladder.record(has_won);
        if !has_won {
            return None;
        }
        let awards = score::awards(&stats.sides[Side::P1], &self.ladder);
        self.score = awards.iter().fold(self.score, |sum, award| sum.saturating_add(award.points));
        Some(awards)
    }
}

//! The points for winning a fight of the ladder.
//!
//! Damage, health and time count only in the rounds that were won, so that losing a round on purpose
//! to play another gains nothing.

use super::Ladder;
use crate::{SideStats, WonRound};

/// What points are given for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AwardKind {
    /// Each unit of health taken.
    Damage,
    /// Each percent of health left at the end of a round.
    Health,
    /// Each second left on the clock.
    Time,
    /// Each hit of the match's longest combo.
    Combo,
    /// Each round in which no health was lost.
    Perfect,
    /// Each round that a super ended.
    SuperFinish,
    /// Each fight won so far, as long as none has been lost.
    NoContinues,
}

impl AwardKind {
    /// A plain round is worth about 20,000: half for its damage, and a quarter each for health and time.
    fn points_each(self) -> u32 {
        match self {
            AwardKind::Damage => 1,
            AwardKind::Health | AwardKind::Time => 100,
            AwardKind::Combo => 500,
            AwardKind::Perfect => 10_000,
            AwardKind::SuperFinish | AwardKind::NoContinues => 5_000,
        }
    }
}

/// One line of a fight's tally.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Award {
    /// What it is for.
    pub kind: AwardKind,
    /// How many of that there were. It may be 0.
    pub count: u32,
    /// What they are worth together.
    pub points: u32,
}

/// One award of each kind, for a win that `ladder` has already recorded.
pub(super) fn awards(stats: &SideStats, ladder: &Ladder) -> Vec<Award> {
    let sum = |of_round: fn(&WonRound) -> u32| stats.won_rounds.iter().map(of_round).sum();
    let unbeaten_wins = if ladder.continues() == 0 { ladder.wins() as u32 } else { 0 };
    let counts = [
        (AwardKind::Damage, sum(|round| round.damage)),
        (AwardKind::Health, sum(|round| round.health_percent)),
        (AwardKind::Time, sum(|round| round.seconds_left)),
        (AwardKind::Combo, stats.longest_combo),
        (AwardKind::Perfect, sum(|round| round.is_perfect.into())),
        (AwardKind::SuperFinish, sum(|round| round.is_super_finish.into())),
        (AwardKind::NoContinues, unbeaten_wins),
    ];
    counts.map(|(kind, count)| Award { kind, count, points: count * kind.points_each() }).into()
}

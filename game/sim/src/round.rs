//! The part of the state that belongs to the round: its phase, the clock and the score.

use core::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::data::Tables;
use crate::{FRAMES_PER_SECOND, Side};

/// Who won a round or a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outcome {
    /// This side won.
    Win(Side),
    /// Neither side won.
    Draw,
}

impl Outcome {
    /// The side with the greater score.
    pub(crate) fn by_score<T: Ord>([p1, p2]: [T; 2]) -> Outcome {
        match p1.cmp(&p2) {
            Ordering::Greater => Outcome::Win(Side::P1),
            Ordering::Less => Outcome::Win(Side::P2),
            Ordering::Equal => Outcome::Draw,
        }
    }
}

/// How a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RoundResult {
    /// Who won the round.
    pub outcome: Outcome,
    /// Whether it ended in a K.O. If not, time ran out.
    pub ko: bool,
    /// Whether the winner lost no health.
    pub perfect: bool,
}

/// The phases of a round, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum RoundPhase {
    /// The round is being announced.
    Intro,
    /// The players are in control.
    Fight,
    /// Play has stopped, and bodies are coming to rest.
    Settle(RoundResult),
    /// The round's result is on show.
    Result(RoundResult),
    /// The match is over. Further steps change nothing.
    Over(Outcome),
}

/// The round and the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// Which round this is, from 1.
    pub number: u8,
    /// How far the round has got.
    pub phase: RoundPhase,
    /// Frames since that phase began.
    pub phase_frame: u32,
    /// Frames of play left.
    pub clock: u32,
    /// Rounds won by each side. A draw counts for both, so that a match always ends.
    pub wins: [u8; 2],
}

impl Round {
    /// The clock as the HUD shows it.
    pub fn seconds_left(&self) -> u32 {
        self.clock.div_ceil(FRAMES_PER_SECOND)
    }

    pub(crate) fn new(data: &Tables, number: u8, wins: [u8; 2]) -> Round {
        let clock = u32::from(data.options.round_seconds) * FRAMES_PER_SECOND;
        Round { number, phase: RoundPhase::Intro, phase_frame: 0, clock, wins }
    }

    /// Whether the last round has ended, so that no input can change the result of a match that
    /// takes this many `rounds` to win. The match is over only when the bodies have come to rest and
    /// the result has been shown.
    pub fn is_decided(&self, rounds: u8) -> bool {
        let wins = match self.phase {
            RoundPhase::Intro | RoundPhase::Fight => return false,
            RoundPhase::Settle(result) => self.wins_after(result),
            RoundPhase::Result(_) => self.wins,
            RoundPhase::Over(_) => return true,
        };
        wins.iter().any(|&wins| wins >= rounds)
    }

    /// The score once `result` has been added to it.
    pub(crate) fn wins_after(&self, result: RoundResult) -> [u8; 2] {
        Side::BOTH.map(|side| {
            let scores = result.outcome == Outcome::Win(side) || result.outcome == Outcome::Draw;
            self.wins[side] + u8::from(scores)
        })
    }

    pub(crate) fn enter(&mut self, phase: RoundPhase) {
        self.phase = phase;
        self.phase_frame = 0;
    }
}

//! Measures balance by playing many matches between CPUs.

use std::num::NonZero;
use std::sync::atomic::{AtomicU32, Ordering};

use hindsight_data::Library;
use hindsight_play::{Cpu, Level};
use hindsight_sim::{Outcome, Side};

/// Who plays whom. With no fighter named, the matches go through every pair of the roster.
#[derive(Clone, Copy, Debug)]
pub struct Matchup {
    /// Each side's index in the roster.
    pub fighters: Option<[usize; 2]>,
    /// The CPU on each side.
    pub levels: [Level; 2],
}

/// How a matchup's matches went, for its first player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchupResult {
    /// Matches won.
    pub wins: u32,
    /// Matches lost.
    pub losses: u32,
    /// Matches drawn.
    pub draws: u32,
}

impl MatchupResult {
    /// The share of the matches won, with a draw as half, in percent.
    pub fn percent(&self) -> f64 {
        let played = self.wins + self.losses + self.draws;
        let points = f64::from(self.wins) + f64::from(self.draws) / 2.0;
        100.0 * points / f64::from(played.max(1))
    }
}

/// Plays `matches` matches on every core, calling `progress` after each. The result depends only
/// on the data and `seed`.
pub fn play_matchup(
    library: &Library,
    matchup: Matchup,
    matches: u32,
    seed: u64,
    progress: impl Fn() + Sync,
) -> MatchupResult {
    let next_number = AtomicU32::new(0);
    let play_until_done = || {
        let mut outcomes = Vec::new();
        loop {
            let number = next_number.fetch_add(1, Ordering::Relaxed);
            if number >= matches {
                return outcomes;
            }
            outcomes.push(play_match(library, matchup, number, seed));
            progress();
        }
    };
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let mut result = MatchupResult::default();
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(play_until_done)).collect();
        for worker in workers {
            for outcome in worker.join().expect("a match does not panic") {
                match outcome {
                    Outcome::Win(Side::P1) => result.wins += 1,
                    Outcome::Win(Side::P2) => result.losses += 1,
                    Outcome::Draw => result.draws += 1,
                }
            }
        }
    });
    result
}

/// Plays the matchup's match `number`, counted from 0.
fn play_match(library: &Library, matchup: Matchup, number: u32, seed: u64) -> Outcome {
    let roster = library.fighters();
    // Read as two digits in the base of the roster's size, the numbers go through every pair.
    let pair = [number as usize, number as usize / roster.len()].map(|digit| digit % roster.len());
    let ids = matchup.fighters.unwrap_or(pair).map(|index| roster[index].id.as_str());
    let data = library.match_data(ids, library.rules().options).expect("both are in the roster");

    // The run's seed goes in the high half, so that runs with small seeds share no matches.
    let seed = seed.rotate_left(u32::BITS) ^ u64::from(number);
    let mut state = data.start(seed);
    let mut cpus = Side::BOTH.map(|side| Cpu::new(matchup.levels[side], side, seed));
    loop {
        let inputs = cpus.each_mut().map(|cpu| cpu.next_input(&data, &state));
        data.step(&mut state, inputs);
        if let Some(outcome) = state.outcome() {
            return outcome;
        }
    }
}

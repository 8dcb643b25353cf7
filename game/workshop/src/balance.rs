//! Many CPU matches, to see who wins.

use std::num::NonZero;
use std::sync::atomic::{AtomicU32, Ordering};

use hindsight_data::Library;
use hindsight_play::{Cpu, Level};
use hindsight_sim::data::GameData;
use hindsight_sim::{Outcome, Side, State, step};

/// Who plays whom. With no fighter named, the matches go through every pair of the roster.
#[derive(Clone, Copy, Debug)]
pub struct Matchup {
    /// Places in the roster.
    pub fighters: Option<[usize; 2]>,
    /// The CPU on each side.
    pub levels: [Level; 2],
}

/// How a pairing's matches went, for its first player.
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
        f64::from(2 * self.wins + self.draws) * 50.0 / f64::from(played.max(1))
    }
}

/// Plays `matches` matches on every core, calling `progress` after each. The result depends only
/// on the data and `seed`.
pub fn play_matchup(
    library: &Library,
    pairing: Matchup,
    matches: u32,
    seed: u64,
    progress: impl Fn() + Sync,
) -> MatchupResult {
    let next = AtomicU32::new(0);
    let work = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let played = numbers.take_while(|&number| number < matches);
        played.map(|number| play(library, pairing, number, seed)).inspect(|_| progress()).collect()
    };
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let outcomes: Vec<Outcome> = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .flat_map(|worker| -> Vec<_> { worker.join().expect("a match ends") })
            .collect()
    });
    let count = |wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count() as u32;
    let [wins, losses] = Side::BOTH.map(|side| count(Outcome::Win(side)));
    MatchupResult { wins, losses, draws: count(Outcome::Draw) }
}

fn play(library: &Library, pairing: Matchup, number: u32, seed: u64) -> Outcome {
    let (roster, turn) = (library.fighters(), number as usize);
    let places =
        pairing.fighters.unwrap_or([turn % roster.len(), turn / roster.len() % roster.len()]);
    let rules = library.rules().clone();
    let fighters = places.map(|place| roster[place].clone());
    let data = GameData { options: rules.options, rules, fighters };
    let seed = seed.rotate_left(32) ^ u64::from(number);
    let mut state = State::new(&data, seed);
    let mut cpus = Side::BOTH.map(|side| Cpu::new(pairing.levels[side], side, seed));
    loop {
        let inputs = cpus.each_mut().map(|cpu| cpu.input(&data, &state));
        step(&data, &mut state, inputs);
        if let Some(outcome) = state.outcome() {
            return outcome;
        }
    }
}

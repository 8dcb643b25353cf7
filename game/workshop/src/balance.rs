//! Measures balance by playing many matches between CPUs.

use std::num::NonZero;
use std::sync::atomic::{AtomicU32, Ordering};

use hindsight_data::Library;
use hindsight_play::{Cpu, Level, Skill};
use hindsight_sim::data::{MatchData, MoveId};
use hindsight_sim::{Action, EventKind, Fighter, Outcome, Side};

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

    /// [`play_matchup`] for any two skills. After each match, `after_match` is told how often each
    /// side started each of its moves, in the order of the fighter's list.
    pub fn play(
        library: &Library,
        fighters: Option<[usize; 2]>,
        skills: [Skill; 2],
        matches: u32,
        seed: u64,
        after_match: impl Fn([Vec<u32>; 2]) + Sync,
    ) -> MatchupResult {
        let next_number = AtomicU32::new(0);
        let play_until_done = || {
            let mut outcomes = Vec::new();
            loop {
                let number = next_number.fetch_add(1, Ordering::Relaxed);
                if number >= matches {
                    return outcomes;
                }
                // The run's seed goes in the high half, so that runs with small seeds share no
                // matches.
                let seed = seed.rotate_left(u32::BITS) ^ u64::from(number);
                let (outcome, uses) =
                    play_match(&match_data(library, fighters, number), skills, seed);
                outcomes.push(outcome);
                after_match(uses);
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
    let skills = matchup.levels.map(Skill::from);
    MatchupResult::play(library, matchup.fighters, skills, matches, seed, |_| progress())
}

/// The data for a matchup's match `number`, counted from 0.
fn match_data(library: &Library, fighters: Option<[usize; 2]>, number: u32) -> MatchData {
    let roster = library.fighters();
    // Read as two digits in the base of the roster's size, the numbers go through every pair.
    let pair = [number as usize, number as usize / roster.len()].map(|digit| digit % roster.len());
    let ids = fighters.unwrap_or(pair).map(|index| roster[index].id.as_str());
    library.match_data(ids, library.rules().options).expect("both are in the roster")
}

/// Returns who won, and how often each side started each of its moves.
fn play_match(data: &MatchData, skills: [Skill; 2], seed: u64) -> (Outcome, [Vec<u32>; 2]) {
    let mut state = data.start(seed);
    let mut cpus = Side::BOTH.map(|side| Cpu::with_skill(skills[side], side, seed));
    let mut uses = Side::BOTH.map(|side| vec![0; data.fighters[side].moves.len()]);
    loop {
        let inputs = cpus.each_mut().map(|cpu| cpu.next_input(data, &state));
        let was_starting = Side::BOTH.map(|side| starting_move(state.fighter(side)));
        let events = data.step(&mut state, inputs);
        for event in events.iter().filter(|event| event.kind == EventKind::Projectile) {
            // Some moves are never started, and only lend their projectile to another.
            if let Some((side, id)) = event.by.zip(event.action)
                && data.move_tables[side].is_only_fired(id)
            {
                uses[side][usize::from(id.0)] += 1;
            }
        }
        for side in Side::BOTH {
            // A freeze holds a move on its first frame.
            let starting = starting_move(state.fighter(side));
            if let Some(id) = starting.filter(|_| starting != was_starting[side]) {
                uses[side][usize::from(id.0)] += 1;
            }
        }
        if let Some(outcome) = state.outcome() {
            return (outcome, uses);
        }
    }
}

fn starting_move(fighter: &Fighter) -> Option<MoveId> {
    match fighter.action {
        Action::Move(id) if fighter.frame == 1 => Some(id),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use hindsight_data::{Files, shipped};

    use super::*;

    #[test]
    fn a_move_with_a_freeze_is_counted_once() {
        let moves = "format = 2
            gauges.shot = { start = 1, resets = 'match' }
            moves.jab = { input = '5L', startup = 4, recovery = 8 }
            moves.once = { input = '5H', startup = 4, recovery = 8, freeze = 30, damage = 5000, spend = { shot = 1 } }";
        let added = Files::from_texts([("fighters/tester/moves.toml", moves)]);
        let library = Library::load(shipped().files().overlaid(&added)).unwrap();
        let data = library.match_data(["tester"; 2], library.rules().options).unwrap();
        let (_, uses) = play_match(&data, [Skill::Hard, Skill::Beginner], 1);
        let once = data.fighters[Side::P1].find_move("once").unwrap();
        assert_eq!(uses[Side::P1][usize::from(once.0)], 1);
    }
}

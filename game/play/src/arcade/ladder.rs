//! The fights of an arcade run: who they are against, how hard they are, and what sets each apart.

use hindsight_data::story::Stories;
use hindsight_data::{Library, Problems};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::cpu::Strength;
use crate::{Level, Skill};

/// Fights in a ladder: with six fighters, each of the others and then the double.
const LENGTH: usize = 6;
/// Fights in a ladder from [`Ladder::new`], which programs written for 0.1.0 may count on.
const SHORT_LENGTH: usize = 5;

/// How strong a ladder's opponents are, in tenths of a level from the one that was chosen. They rise
/// evenly from the first to the rival, and the double is a step beyond.
struct Ramp {
    first: i32,
    rival: i32,
    double: i32,
}

impl Ramp {
    /// A tenth counts for much more among the low levels, so their doubles are fewer tenths ahead.
    fn of(skill: Skill) -> Ramp {
        match skill {
            Skill::Beginner => Ramp { first: 0, rival: 2, double: 4 },
            Skill::Easy => Ramp { first: -6, rival: 0, double: 3 },
            Skill::Normal => Ramp { first: -6, rival: 0, double: 4 },
            Skill::Hard | Skill::Masher => Ramp { first: -6, rival: 2, double: 10 },
        }
    }
}

/// One fight of the ladder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LadderFight {
    /// The id of the opponent's fighter.
    pub opponent: String,
    /// How well it plays, as nearly as a [`Level`] can say.
    pub level: Level,
}

/// What sets a fight apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FightKind {
    /// Nothing does.
    Plain,
    /// The opponent never waits, and blocks less.
    Aggressive,
    /// The opponent waits for a mistake, and blocks more.
    Defensive,
    /// One round decides it.
    OneRound,
    /// Its rounds are short.
    ShortClock,
    /// It is against the rival that the fighter's story names.
    Rival,
    /// The last fight: against the player's own fighter, who expects their favourite attacks.
    Double,
}

/// The fights of one arcade run, and how far the player has come.
#[derive(Clone, Debug)]
pub struct Ladder {
    fights: Vec<LadderFight>,
    /// In the order of `fights`.
    kinds: Vec<FightKind>,
    /// In the order of `fights`. A masher has none.
    strengths: Vec<Option<Strength>>,
    wins: usize,
    continues: u32,
}

impl Ladder {
    /// As [`with_skill`](Ladder::with_skill), for a [`Level`], and with five fights.
    pub fn new(library: &Library, fighter: &str, level: Level, seed: u64) -> Ladder {
        Ladder::of_length(library, fighter, level.into(), seed, SHORT_LENGTH)
    }

    /// A ladder of six fights for `fighter`. It starts below `skill`, and ends above it. The seed
    /// alone decides the opponents, so they stay the same when only `skill` changes.
    pub fn with_skill(library: &Library, fighter: &str, skill: Skill, seed: u64) -> Ladder {
        Ladder::of_length(library, fighter, skill, seed, LENGTH)
    }

    fn of_length(library: &Library, fighter: &str, skill: Skill, seed: u64, length: usize) -> Self {
        let mut rng = Pcg32::seed_from_u64(seed);
        let stories = Stories::load(library.files(), &mut Problems::default());
        let named_rival = stories.of(fighter).rival.as_deref();
        let roster = library.fighters().iter().map(|other| other.id.as_str());
        let mut others: Vec<&str> = roster.filter(|&id| id != fighter).collect();
        shuffle(&mut others, &mut rng);
        let rival = others.iter().copied().find(|&id| Some(id) == named_rival);
        // The ladder is filled downward from the rival, who comes round again only in a small roster.
        others.sort_by_key(|&id| Some(id) != rival);
        // With nobody else in the roster, every fight is a mirror match.
        let mut opponents = vec![fighter; length];
        for (slot, other) in opponents[..length - 1].iter_mut().rev().zip(others.iter().cycle()) {
            *slot = other;
        }

        let strengths: Vec<_> = (0..length).map(|index| strength(skill, index, length)).collect();
        let mut fights = Vec::new();
        for (index, (opponent, strength)) in opponents.into_iter().zip(&strengths).enumerate() {
            // The double is always named as the level above, however little ahead it is.
            let is_double = index + 1 == length;
            let named = strength.map(|exact| if is_double { exact.rounded_up() } else { exact });
            let level = named.map_or(Level::Masher, Strength::nearest_level);
            fights.push(LadderFight { opponent: opponent.to_owned(), level });
        }
        let kinds = kinds(length, rival.is_some(), &mut rng);
        Ladder { fights, kinds, strengths, wins: 0, continues: 0 }
    }

    /// Every fight, from the first.
    pub fn fights(&self) -> &[LadderFight] {
        &self.fights
    }

    /// What sets each fight apart, from the first.
    pub fn kinds(&self) -> &[FightKind] {
        &self.kinds
    }

    /// How many fights have been won, which is also the index of the current one.
    pub fn wins(&self) -> usize {
        self.wins
    }

    /// How many times a fight has been lost or drawn, and so repeated.
    pub fn continues(&self) -> u32 {
        self.continues
    }

    /// The next fight, or none once all are won.
    pub fn current(&self) -> Option<&LadderFight> {
        self.fights.get(self.wins)
    }

    /// What sets the next fight apart.
    pub fn current_kind(&self) -> Option<FightKind> {
        self.kinds.get(self.wins).copied()
    }

    pub(super) fn current_strength(&self) -> Option<Strength> {
        *self.strengths.get(self.wins)?
    }

    /// Moves up after a win. A loss or a draw repeats the fight.
    pub fn record(&mut self, won: bool) {
        if won {
            self.wins = (self.wins + 1).min(self.fights.len());
        } else {
            self.continues = self.continues.saturating_add(1);
        }
    }
}

/// Sorting by a random key shuffles them.
fn shuffle<T>(items: &mut [T], rng: &mut Pcg32) {
    items.sort_by_cached_key(|_| rng.next_u32());
}

/// Every full ladder has one fight of a single round and one on a short clock, so that the scores
/// and times of two runs can be compared.
fn kinds(length: usize, has_rival: bool, rng: &mut Pcg32) -> Vec<FightKind> {
    let mut styles = [FightKind::Aggressive, FightKind::Defensive];
    shuffle(&mut styles, rng);
    let mut varied = [styles[0], FightKind::OneRound, FightKind::ShortClock];
    shuffle(&mut varied, rng);

    let last_two = [if has_rival { FightKind::Rival } else { styles[1] }, FightKind::Double];
    let mut kinds = vec![FightKind::Plain];
    kinds.extend(varied);
    kinds.truncate(length - last_two.len());
    kinds.extend(last_two);
    kinds
}

/// How strong the opponent of fight number `index` is, from 0.
fn strength(skill: Skill, index: usize, length: usize) -> Option<Strength> {
    let chosen = Strength::of(skill)?;
    let ramp = Ramp::of(skill);
    let rival_index = length - 2;
    if index > rival_index {
        return Some(chosen.plus(ramp.double));
    }
    let rise = (ramp.rival - ramp.first) * index as i32 / rival_index as i32;
    Some(chosen.plus(ramp.first + rise))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use hindsight_data::{Files, shipped};

    use super::*;

    fn opponents(ladder: &Ladder) -> Vec<&str> {
        ladder.fights().iter().map(|fight| fight.opponent.as_str()).collect()
    }

    /// The game's data, with only the fighters called `ids`.
    fn roster_of(ids: &[&str]) -> Library {
        let library = shipped();
        let is_kept = |path: &str| {
            !path.ends_with("/moves.toml") || ids.iter().any(|id| path == Library::moves_path(id))
        };
        let kept = library.files().iter().filter(|(path, _)| is_kept(path));
        Library::load(Files::from_texts(kept.map(|(path, file)| (path, file.text())))).unwrap()
    }

    #[test]
    fn the_ladder_of_0_1_0_has_five_fights_gets_harder_and_ends_in_a_mirror_match() {
        let mut ladder = Ladder::new(&shipped(), "gale", Level::Normal, 7);
        ladder.record(false);
        let mut met = Vec::new();
        while let Some(fight) = ladder.current().cloned() {
            met.push(fight.level);
            ladder.record(true);
        }
        assert_eq!(met, [Level::Easy, Level::Normal, Level::Normal, Level::Normal, Level::Hard]);
        assert_eq!((opponents(&ladder)[4], ladder.continues()), ("gale", 1));
    }

    #[test]
    fn each_fighter_is_met_once_with_the_rival_and_then_the_double_last() {
        for seed in 0..20 {
            let ladder = Ladder::with_skill(&shipped(), "gale", Skill::Easy, seed);
            assert_eq!(BTreeSet::from_iter(opponents(&ladder)).len(), LENGTH);
            assert_eq!(opponents(&ladder)[4..], ["basalt", "gale"]);
            assert_eq!(ladder.kinds()[4..], [FightKind::Rival, FightKind::Double]);
            for kind in [FightKind::OneRound, FightKind::ShortClock] {
                assert!(ladder.kinds().contains(&kind));
            }
        }
    }

    #[test]
    fn the_seed_decides_the_order_and_the_difficulty_does_not() {
        let order = |skill, seed| {
            let ladder = Ladder::with_skill(&shipped(), "ember", skill, seed);
            format!("{:?} {:?}", opponents(&ladder), ladder.kinds())
        };
        assert_eq!(order(Skill::Beginner, 3), order(Skill::Hard, 3));
        let orders: BTreeSet<_> = (0..20).map(|seed| order(Skill::Easy, seed)).collect();
        assert!(orders.len() >= 15, "{orders:#?}");
    }

    #[test]
    fn each_opponent_is_stronger_than_the_last_and_the_double_is_above_the_chosen_level() {
        for skill in [Skill::Easy, Skill::Normal, Skill::Hard] {
            let ladder = Ladder::with_skill(&shipped(), "gale", skill, 7);
            assert!(ladder.strengths.is_sorted_by(|a, b| a < b), "{:?}", ladder.strengths);
            assert!(ladder.strengths[0] < Strength::of(skill));
            assert!(ladder.strengths[LENGTH - 1] > Strength::of(skill));
        }
    }

    #[test]
    fn a_small_roster_repeats_its_fighters_and_a_missing_rival_is_passed_over() {
        let ladder = Ladder::with_skill(&roster_of(&["ember", "gale"]), "gale", Skill::Easy, 1);
        assert_eq!(opponents(&ladder), ["ember", "ember", "ember", "ember", "ember", "gale"]);
        assert!(!ladder.kinds().contains(&FightKind::Rival));

        let alone = Ladder::with_skill(&roster_of(&["gale"]), "gale", Skill::Easy, 1);
        assert_eq!(opponents(&alone), ["gale"; LENGTH]);
    }
}

//! The arcade ladder: a run of CPU opponents who get harder, ending in a mirror match.

use hindsight_data::Library;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::{Level, Skill};

/// Fights in a ladder.
const LENGTH: usize = 5;

/// One fight of the ladder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LadderFight {
    /// The id of the opponent's fighter.
    pub opponent: String,
    /// How well it plays, as nearly as a [`Level`] can say. [`Ladder::skills`] is exact.
    pub level: Level,
}

/// The fights of one arcade run, and how far the player has come.
#[derive(Clone, Debug)]
pub struct Ladder {
    fights: Vec<LadderFight>,
    skills: [Skill; LENGTH],
    wins: usize,
    continues: u32,
}

impl Ladder {
    /// [`with_skill`](Ladder::with_skill), for a [`Level`].
    pub fn new(library: &Library, fighter: &str, level: Level, seed: u64) -> Ladder {
        Ladder::with_skill(library, fighter, level.into(), seed)
    }

    /// A ladder for `fighter`. It starts a level below `skill`, and ends a level above.
    pub fn with_skill(library: &Library, fighter: &str, skill: Skill, seed: u64) -> Ladder {
        let mut rng = Pcg32::seed_from_u64(seed);
        let roster = library.fighters().iter().map(|other| other.id.as_str());
        let mut others: Vec<&str> = roster.filter(|&id| id != fighter).collect();
        // Sorting by a random key shuffles them.
        others.sort_by_cached_key(|_| rng.next_u32());

        let (easier, harder) = match skill {
            Skill::Beginner => (Skill::Beginner, Skill::Easy),
            Skill::Easy => (Skill::Beginner, Skill::Normal),
            Skill::Normal => (Skill::Easy, Skill::Hard),
            Skill::Hard => (Skill::Normal, Skill::Hard),
            Skill::Masher => (Skill::Masher, Skill::Masher),
        };
        let skills = [easier, skill, skill, skill, harder];

        // The last fight is a mirror match, and so is every fight if the roster has nobody else.
        let mut opponents = others.into_iter().cycle().take(LENGTH - 1);
        let mut fights = Vec::new();
        for skill in skills {
            let opponent = opponents.next().unwrap_or(fighter).to_owned();
            fights.push(LadderFight { opponent, level: nearest_level(skill) });
        }
        Ladder { fights, skills, wins: 0, continues: 0 }
    }

    /// Every fight, from the first.
    pub fn fights(&self) -> &[LadderFight] {
        &self.fights
    }

    /// How well each opponent plays, from the first.
    pub fn skills(&self) -> &[Skill] {
        &self.skills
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

    /// Moves up after a win. A loss or a draw repeats the fight.
    pub fn record(&mut self, won: bool) {
        if won {
            self.wins = (self.wins + 1).min(self.fights.len());
        } else {
            self.continues += 1;
        }
    }
}

fn nearest_level(skill: Skill) -> Level {
    Level::ALL.into_iter().find(|&level| Skill::from(level) == skill).unwrap_or(Level::Easy)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_ladder_meets_different_fighters_gets_harder_and_ends_in_a_mirror_match() {
        let mut ladder = Ladder::new(&hindsight_data::shipped(), "gale", Level::Normal, 7);
        ladder.record(false);
        let mut met = Vec::new();
        while let Some(fight) = ladder.current().cloned() {
            met.push(fight);
            ladder.record(true);
        }
        assert_eq!((met.len(), ladder.continues()), (5, 1));
        let fighters: BTreeSet<_> = met.iter().map(|fight| &fight.opponent).collect();
        assert_eq!(fighters.len(), hindsight_data::shipped().fighters().len().min(LENGTH));
        assert_eq!(met[0].level, Level::Easy);
        assert_eq!(met[4], LadderFight { opponent: "gale".into(), level: Level::Hard });
    }

    #[test]
    fn a_beginner_meets_beginners_until_the_final() {
        let ladder = Ladder::with_skill(&hindsight_data::shipped(), "gale", Skill::Beginner, 7);
        assert_eq!(ladder.skills()[..4], [Skill::Beginner; 4]);
        assert_eq!(ladder.skills()[4], Skill::Easy);
    }
}

//! The arcade ladder: a run of CPU opponents who get harder, ending in a mirror match.

use hindsight_data::Library;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::Level;

/// Fights in a ladder.
const LENGTH: usize = 5;

/// One fight of the ladder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LadderFight {
    /// The id of the opponent's fighter.
    pub opponent: String,
    /// How well it plays.
    pub level: Level,
}

/// The fights of one arcade run, and how far the player has come.
#[derive(Clone, Debug)]
pub struct Ladder {
    fights: Vec<LadderFight>,
    wins: usize,
    continues: u32,
}

impl Ladder {
    /// A ladder for `fighter`. It starts a level below `level`, and ends a level above.
    pub fn new(library: &Library, fighter: &str, level: Level, seed: u64) -> Ladder {
        let mut rng = Pcg32::seed_from_u64(seed);
        let roster = library.fighters().iter().map(|other| other.id.as_str());
        let mut others: Vec<&str> = roster.filter(|&id| id != fighter).collect();
        // Sorting by a random key shuffles them.
        others.sort_by_cached_key(|_| rng.next_u32());

        let (easier, harder) = match level {
            Level::Easy => (Level::Easy, Level::Normal),
            Level::Normal => (Level::Easy, Level::Hard),
            Level::Hard => (Level::Normal, Level::Hard),
            Level::Masher => (Level::Masher, Level::Masher),
        };
        let levels: [Level; LENGTH] = [easier, level, level, level, harder];

        // The last fight is a mirror match, and so is every fight if the roster has nobody else.
        let mut opponents = others.into_iter().cycle().take(LENGTH - 1);
        let mut fights = Vec::new();
        for level in levels {
            let opponent = opponents.next().unwrap_or(fighter).to_owned();
            fights.push(LadderFight { opponent, level });
        }
        Ladder { fights, wins: 0, continues: 0 }
    }

    /// Every fight, from the first.
    pub fn fights(&self) -> &[LadderFight] {
        &self.fights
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ladder_meets_everyone_gets_harder_and_ends_in_a_mirror_match() {
        let mut ladder = Ladder::new(&hindsight_data::shipped(), "gale", Level::Normal, 7);
        ladder.record(false);
        let mut met = Vec::new();
        while let Some(fight) = ladder.current().cloned() {
            met.push(fight);
            ladder.record(true);
        }
        assert_eq!((met.len(), ladder.continues()), (5, 1));
        assert!(["ember", "basalt"].iter().all(|id| met.iter().any(|fight| fight.opponent == *id)));
        assert_eq!(met[0].level, Level::Easy);
        assert_eq!(met[4], LadderFight { opponent: "gale".into(), level: Level::Hard });
    }
}

//! The player's best arcade runs, in `records.toml`.

use std::path::Path;

use hindsight_play::Skill;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{PlayerFile, PlayerFileError};

/// What two runs must have in common to be compared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Category {
    /// The id of the player's fighter.
    #[serde(deserialize_with = "read_fighter")]
    pub fighter: String,
    /// The level that the player chose.
    #[serde(deserialize_with = "read_difficulty")]
    pub difficulty: Skill,
    /// The rounds needed to win a fight.
    pub rounds: u8,
    /// The length of a round.
    pub round_seconds: u16,
}

/// An id that is not in the roster is kept: its data folder may come back.
fn read_fighter<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let id = String::deserialize(deserializer)?.trim().to_owned();
    if !hindsight_data::is_valid_id(&id) {
        return Err(D::Error::custom("expected a fighter's id, such as \"ember\""));
    }
    Ok(id)
}

/// A level in any letter case.
fn read_difficulty<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Skill, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
}

impl Category {
    /// The category of runs with these match options.
    pub fn new(fighter: &str, difficulty: Skill, options: hindsight_sim::data::Options) -> Self {
        let (rounds, round_seconds) = (options.rounds, options.round_seconds);
        Category { fighter: fighter.to_owned(), difficulty, rounds, round_seconds }
    }

    /// Whether they are the same but for the letter case of the fighter's id.
    fn matches(&self, other: &Category) -> bool {
        let folded = |category: &Category| Category {
            fighter: category.fighter.to_lowercase(),
            ..*category
        };
        folded(self) == folded(other)
    }
}

/// The best figures of some runs. Each may come from a different one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Record {
    /// The highest score, whether or not that run reached the end.
    pub score: u32,
    /// How many runs reached the end.
    pub clears: u32,
    /// The shortest time of those, in frames of play.
    pub frames: Option<u32>,
    /// The fewest continues of those.
    pub continues: Option<u32>,
}

impl Record {
    /// One run that was given up.
    pub fn unfinished(score: u32) -> Record {
        Record { score, ..Record::default() }
    }

    /// One run that reached the end.
    pub fn cleared(score: u32, frames: u32, continues: u32) -> Record {
        Record { score, clears: 1, frames: Some(frames), continues: Some(continues) }
    }

    fn merged(self, other: Record) -> Record {
        let least = |a: Option<u32>, b: Option<u32>| a.into_iter().chain(b).min();
        Record {
            score: self.score.max(other.score),
            clears: self.clears.saturating_add(other.clears),
            frames: least(self.frames, other.frames),
            continues: least(self.continues, other.continues),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    category: Category,
    best: Record,
}

/// What the records file holds.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Records {
    arcade: Vec<Entry>,
}

impl PlayerFile for Records {
    const NAME: &str = "records.toml";
    const FORMAT: u32 = 1;
    const CONTENTS: &str = "records";
}

impl Records {
    /// The best figures in `category`, if it has been played.
    pub fn get(&self, category: &Category) -> Option<Record> {
        // A file that was edited by hand may have a category twice.
        let entries = self.arcade.iter().filter(|entry| entry.category.matches(category));
        entries.map(|entry| entry.best).reduce(Record::merged)
    }

    /// Adds a `run` to the file at `path`. Returns the record as it was before.
    pub fn add(path: &Path, category: &Category, run: Record) -> Result<Record, PlayerFileError> {
        Records::update(path, |records| {
            let before = records.get(category).unwrap_or_default();
            records.arcade.retain(|entry| !entry.category.matches(category));
            records.arcade.push(Entry { category: category.clone(), best: before.merged(run) });
            before
        })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::TempDir;

    use super::*;

    fn category(fighter: &str, difficulty: Skill) -> Category {
        Category { fighter: fighter.into(), difficulty, rounds: 2, round_seconds: 99 }
    }

    #[test]
    fn each_figure_keeps_its_best_and_each_category_its_own() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("not yet made/records.toml");
        let (easy, hard) = (category("gale", Skill::Easy), category("gale", Skill::Hard));
        Records::add(&path, &easy, Record::cleared(500, 9000, 0)).unwrap();
        Records::add(&path, &hard, Record::unfinished(70)).unwrap();
        let before = Records::add(&path, &easy, Record::cleared(400, 8000, 3)).unwrap();
        assert_eq!(before, Record::cleared(500, 9000, 0));
        Records::add(&path, &easy, Record::unfinished(600)).unwrap();

        let records = Records::read(&path).unwrap();
        assert_eq!(records.get(&easy), Some(Record { clears: 2, ..Record::cleared(600, 8000, 0) }));
        assert_eq!(records.get(&hard), Some(Record::unfinished(70)));
        assert_eq!(records.get(&Category { rounds: 1, ..easy }), None);
    }

    #[test]
    fn a_file_of_format_1_is_read() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("records.toml");
        let text = "format = 1\n[[arcade]]\n\
            category = { fighter = 'gale', difficulty = 'easy', rounds = 2, round_seconds = 99 }\n\
            best = { score = 5, clears = 1, frames = 60, continues = 2 }";
        fs::write(&path, text).unwrap();
        let record = Records::read(&path).unwrap().get(&category("gale", Skill::Easy));
        assert_eq!(record, Some(Record::cleared(5, 60, 2)));
    }

    /// The text of a category that has been cleared once.
    fn entry(fighter: &str, difficulty: &str) -> String {
        format!(
            "[[arcade]]\nbest.clears = 1\ncategory = {{ fighter = '{fighter}', \
             difficulty = '{difficulty}', rounds = 2, round_seconds = 99 }}\n"
        )
    }

    #[test]
    fn letter_case_does_not_matter_and_two_spellings_are_one_record() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("records.toml");
        fs::write(&path, entry("GALE", "Easy") + &entry(" Gale ", "EASY")).unwrap();
        let category = category("gale", Skill::Easy);
        assert_eq!(Records::add(&path, &category, Record::cleared(1, 1, 0)).unwrap().clears, 2);
        assert_eq!(Records::read(&path).unwrap().get(&category).unwrap().clears, 3);
    }

    #[test]
    fn a_fighter_or_difficulty_that_cannot_be_read_is_reported_and_kept() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("records.toml");
        for (text, cause) in [
            (entry("", "easy"), "a fighter's id"),
            (entry("ga le", "easy"), "a fighter's id"),
            (entry("gale", ""), "the levels are"),
        ] {
            fs::write(&path, &text).unwrap();
            let added = Records::add(&path, &category("gale", Skill::Easy), Record::unfinished(1));
            let message = added.unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }

    #[test]
    fn a_damaged_or_newer_file_is_left_alone_and_the_message_says_why() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("records.toml");
        let files: [(&[u8], &str); 4] = [
            (b"format = 2", "from a newer Hindsight"),
            (b"format = 1\n[[arcade", "records.toml:2"),
            (b"format = 1\nsurvival = 3", "unknown key `survival`"),
            (b"format = 1\n\xff", "not UTF-8"),
        ];
        for (bytes, cause) in files {
            fs::write(&path, bytes).unwrap();
            let added = Records::add(&path, &category("gale", Skill::Easy), Record::unfinished(1));
            let message = added.unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
            assert_eq!(fs::read(&path).unwrap(), bytes);
        }
    }

    #[test]
    fn two_windows_that_save_at_once_lose_nothing() {
        const RUNS_EACH: u32 = 8;
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("records.toml");
        let category = category("gale", Skill::Easy);
        let window = || {
            let add = |_: &u32| Records::add(&path, &category, Record::cleared(1, 1, 0)).is_ok();
            (0..RUNS_EACH).filter(add).count()
        };
        let saved = std::thread::scope(|scope| {
            let other = scope.spawn(window);
            window() + other.join().unwrap()
        });
        // On a very slow disk a window may be told that it could not save, but never that it did.
        assert!(saved >= RUNS_EACH as usize);
        assert_eq!(Records::read(&path).unwrap().get(&category).unwrap().clears as usize, saved);
    }
}

//! Stories: each `fighters/<id>/story.toml`, with a fighter's home stage, rival and lines.
//!
//! The file is optional, and so is each of its keys. It is in no digest, so two players whose
//! stories differ can still play each other.

mod file;

use std::collections::BTreeMap;

pub use file::{ArcadeLines, Line, Quotes, Speech, Story};

use crate::{Files, Problems, Source, parse, suggest};

/// One win in this many gets the line for that opponent. More often would wear it out in a long set.
const PERSONAL_QUOTE_ODDS: u64 = 3;

/// Every fighter's story, checked.
#[derive(Clone, Debug, Default)]
pub struct Stories {
    by_fighter: BTreeMap<String, Story>,
    /// Stands in for a fighter who has no file.
    empty: Story,
}

impl Stories {
    /// The newest format of a story file that can be read.
    pub const FORMAT: u32 = 1;

    /// Reads and checks every story. What can be read of a file with errors is kept. A stage or a
    /// fighter that does not exist is only a warning, since it may be in another designer's folder.
    pub fn load(files: &Files, problems: &mut Problems) -> Stories {
        let mut stories = Stories::default();
        for (id, source) in files.matching("fighters/", "/story.toml") {
            if let Some(story) = parse(source, Stories::FORMAT, problems) {
                warn_of_unknown_ids(id, &story, source, files, problems);
                stories.by_fighter.insert(id.to_owned(), story);
            }
        }
        stories
    }

    /// The story of the fighter called `id`. It is empty if they have none. The stage and the
    /// fighters that it names may not exist.
    pub fn of(&self, id: &str) -> &Story {
        self.by_fighter.get(id).unwrap_or(&self.empty)
    }

    /// What `winner` says to `loser`. A match's `seed` picks the same line on every machine.
    pub fn win_quote(&self, winner: &str, loser: &str, seed: u64) -> Option<&str> {
        let quotes = &self.of(winner).quotes;
        let personal =
            if winner == loser { quotes.mirror.as_ref() } else { quotes.against.get(loser) };
        // The seeds of a set's matches may be consecutive, so they are hashed first.
        let roll = xxhash_rust::xxh3::xxh3_64(&seed.to_le_bytes());
        let general = (roll / PERSONAL_QUOTE_ODDS)
            .checked_rem(quotes.general.len() as u64)
            .map(|index| &quotes.general[index as usize]);
        let prefers_personal = roll.is_multiple_of(PERSONAL_QUOTE_ODDS);
        let line = if prefers_personal { personal.or(general) } else { general.or(personal) };
        line.map(|line| &**line)
    }
}

fn warn_of_unknown_ids(
    own_id: &str,
    story: &Story,
    source: &Source,
    files: &Files,
    problems: &mut Problems,
) {
    let stages: Vec<_> = files.matching("stages/", ".toml").map(|(id, _)| id).collect();
    let fighters = files.matching("fighters/", "/moves.toml").map(|(id, _)| id);
    let others: Vec<_> = fighters.filter(|&id| id != own_id).collect();
    let mut check = |keys: &[&str], id: &str, noun: &str, known: &[&str]| {
        if !known.contains(&id) && problems.has_room_for_warnings() {
            let problem = source.problem(keys, format!("there is no {noun} `{id}`"));
            problems.push(problem.hint(suggest(id, known.iter().copied())).warning());
        }
    };
    if let Some(stage) = &story.stage {
        check(&["stage"], stage, "stage", &stages);
    }
    if let Some(rival) = &story.rival {
        check(&["rival"], rival, "other fighter", &others);
    }
    for opponent in story.quotes.against.keys() {
        check(&["quotes", "against", opponent], opponent, "other fighter", &others);
    }
}

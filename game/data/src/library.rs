//! The rules and the roster, checked and ready to play.

use std::sync::Arc;

use hindsight_sim::data::{FighterData, GameData, Options, Rules};
use serde::Serialize;

use crate::look::Looks;
use crate::sound::Sounds;
use crate::stage::Stages;
use crate::{Files, Problem, Problems, moves, rules};

/// Everything that a match can be played with.
#[derive(Clone, Debug)]
pub struct Library {
    files: Files,
    rules: Arc<Rules>,
    fighters: Vec<Arc<FighterData>>,
}

impl Library {
    /// The path of the rules file.
    pub const RULES_PATH: &str = "rules.toml";
    /// The largest roster.
    pub(crate) const MAX_FIGHTERS: usize = 64;

    /// Reads and checks the rules and every fighter's moves.
    pub fn load(files: Files) -> Result<Library, Problems> {
        let mut problems = Problems::default();
        let Some(rules_source) = files.get(Library::RULES_PATH) else {
            return Err(Problem::in_file(Library::RULES_PATH, "is missing").into());
        };
        let rules = rules::load(rules_source, &mut problems);
        let sources: Vec<_> = files.matching("fighters/", "/moves.toml").collect();
        if !(1..=Library::MAX_FIGHTERS).contains(&sources.len()) {
            let message = format!("must hold from 1 to {} fighters", Library::MAX_FIGHTERS);
            return Err(Problem::in_file("fighters/", message).into());
        }
        let mut roster = Vec::new();
        for (id, source) in sources {
            roster.extend(moves::load(id, source, rules.as_ref(), &mut problems));
        }
        roster.sort_by_key(|entry| entry.order);
        match rules {
            Some(rules) if problems.error_count() == 0 => {
                let fighters = roster.into_iter().map(|entry| Arc::new(entry.fighter)).collect();
                Ok(Library { files, rules: Arc::new(rules), fighters })
            }
            _ => Err(problems),
        }
    }

    /// As [`Library::load`], and checks the looks, stages and sounds too. It does not keep them:
    /// drawing and sound read them from [`Library::files`].
    pub fn load_all(files: Files) -> Result<Library, Problems> {
        let loaded = Library::load(files.clone());
        let mut problems = loaded.as_ref().err().cloned().unwrap_or_default();
        if let Err(in_looks) = Looks::load(&files) {
            problems.extend(in_looks);
        }
        if let Err(in_stages) = Stages::load(&files) {
            problems.extend(in_stages);
        }
        Sounds::load(&files, &mut problems);
        if problems.error_count() == 0 { loaded } else { Err(problems) }
    }

    /// The path of a fighter's moves.
    pub fn moves_path(id: &str) -> String {
        format!("fighters/{id}/moves.toml")
    }

    /// The files that it was read from, with the looks, stages and sounds.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// The numbers that apply to every fighter.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The roster, in the order of character select. Never empty.
    pub fn fighters(&self) -> &[Arc<FighterData>] {
        &self.fighters
    }

    /// The fighter called `id`, in any letter case.
    pub fn fighter(&self, id: &str) -> Result<&Arc<FighterData>, UnknownFighter> {
        let wanted = id.trim().to_lowercase();
        self.fighters.iter().find(|fighter| fighter.id == wanted).ok_or_else(|| UnknownFighter {
            id: crate::printable(id),
            hint: crate::suggest(id, self.fighters.iter().map(|fighter| fighter.id.as_str())),
        })
    }

    /// The tables for a match between two fighters.
    pub fn game(&self, [p1, p2]: [&str; 2], options: Options) -> Result<GameData, UnknownFighter> {
        let fighters = [self.fighter(p1)?.clone(), self.fighter(p2)?.clone()];
        Ok(GameData { rules: self.rules.clone(), fighters, options })
    }

    /// A hash of what the rules file means. Comments, spacing and line ends do not change it.
    pub fn rules_digest(&self) -> u64 {
        digest(&*self.rules)
    }

    /// A hash of all that affects how `fighter` plays. Names and descriptions do not change it.
    pub fn fighter_digest(fighter: &FighterData) -> u64 {
        digest(fighter)
    }
}

fn digest(table: &impl Serialize) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&serde_json::to_vec(table).expect("tables are plain data"))
}

/// A fighter was asked for who is not in the roster.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no fighter `{id}`; {hint}")]
pub struct UnknownFighter {
    id: String,
    hint: String,
}

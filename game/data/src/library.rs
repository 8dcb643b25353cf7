//! The rules and the roster, checked and ready to play.

use std::sync::{Arc, OnceLock};

use hindsight_sim::data::{
    FighterData, GameData, MatchData, MoveTable, Options, Rules, SystemRules,
};
use serde::Serialize;

use crate::installed::InstalledFolder;
use crate::lesson::Lesson;
use crate::look::Looks;
use crate::sound::{self, FighterSounds, Sounds};
use crate::stage::Stages;
use crate::story::Stories;
use crate::{Files, Pack, Problem, Problems, moves, rules};

/// Everything that a match can be played with.
#[derive(Clone, Debug)]
pub struct Library {
    files: Files,
    rules: Arc<Rules>,
    system: Arc<SystemRules>,
    fighters: Vec<Arc<FighterData>>,
    /// In the order of `fighters`.
    move_tables: Vec<Arc<MoveTable>>,
    /// Each one's `order`, likewise.
    orders: Vec<i32>,
    shared_moves_digest: Option<u64>,
    /// They take milliseconds to work out, and a party asks for them at each turn.
    roster_digests: OnceLock<Vec<u64>>,
    pub(crate) warnings: Problems,
    pub(crate) installed: Option<InstalledFolder>,
}

impl Library {
    /// The path of the rules file.
    pub const RULES_PATH: &str = "rules.toml";
    /// The path of the moves that every fighter has.
    pub const SHARED_MOVES_PATH: &str = "shared-moves.toml";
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
            return Err(wrong_roster_size());
        }
        let has_shared_moves = rules.as_ref().is_some_and(|rules| !rules.system.is_format_1);
        let shared_source = files.get(Library::SHARED_MOVES_PATH).filter(|_| has_shared_moves);
        let shared = shared_source
            .and_then(|source| moves::load_shared(source, rules.as_ref(), &mut problems));
        let mut roster = Vec::new();
        for (id, source) in sources {
            roster.extend(moves::load(id, source, shared.as_ref(), rules.as_ref(), &mut problems));
        }
        roster.sort_by_key(|entry| entry.order);
        let Some(rules) = rules.filter(|_| problems.error_count() == 0) else {
            return Err(problems);
        };
        let orders = roster.iter().map(|entry| entry.order).collect();
        let (fighters, move_tables) = roster
            .into_iter()
            .map(|entry| (Arc::new(entry.fighter), Arc::new(entry.table)))
            .unzip();
        let shared_moves_digest = shared.map(|shared| digest(&shared.alone));
        Ok(Library {
            files,
            rules: Arc::new(rules.rules),
            system: Arc::new(rules.system),
            fighters,
            move_tables,
            orders,
            shared_moves_digest,
            roster_digests: OnceLock::new(),
            warnings: problems,
            installed: None,
        })
    }

    /// As [`Library::load`], and checks the looks, stages, sounds, stories and lessons too. It does
    /// not keep them: whoever needs them reads them from [`Library::files`].
    pub fn load_all(files: Files) -> Result<Library, Problems> {
        let mut problems = Problems::default();
        Stages::read(&files, &mut problems);
        Stories::load(&files, &mut problems);
        Library::load_with_looks_and_sounds(files, problems)
    }

    /// `in_others` is what was found in the stages and stories.
    fn load_with_looks_and_sounds(files: Files, in_others: Problems) -> Result<Library, Problems> {
        let loaded = Library::load(files.clone());
        let mut problems = loaded.as_ref().err().cloned().unwrap_or_default();
        if let Err(in_looks) = Looks::load(&files) {
            problems.extend(in_looks);
        }
        let sounds = Sounds::load(&files, &mut problems);
        FighterSounds::check_all(&files, &sounds, loaded.as_ref().ok(), &mut problems);
        Lesson::load_all(&files, &mut problems);
        problems.extend(in_others);
        if problems.error_count() > 0 {
            return Err(problems);
        }
        let mut library = loaded?;
        library.warnings.extend(problems);
        Ok(library)
    }

    /// This library with the whole of a fighter's folder replaced or added, or else with other rules
    /// and shared moves. The pack is checked as by [`Library::load_all`]. Only what it can affect is
    /// read again.
    pub fn with_pack(&self, pack: &Pack) -> Result<Library, Problems> {
        if let Some(id) = pack.fighter_id() {
            return self.with_fighter(id, pack.files(), None);
        }
        let others = self.files.filtered(|path| path != Library::SHARED_MOVES_PATH);
        Library::load(others.overlaid(pack.files()))
    }

    /// `own` holds all of the fighter's folder. An `order` takes the place of the one in its file.
    pub(crate) fn with_fighter(
        &self,
        id: &str,
        own: &Files,
        order: Option<i32>,
    ) -> Result<Library, Problems> {
        let mut library = self.clone();
        library.remove_fighter(id);
        library.files = library.files.overlaid(own);
        let alone = Library::load_alone(id, &library.files)?;
        if library.fighters.len() == Library::MAX_FIGHTERS {
            return Err(wrong_roster_size());
        }
        // `load` sorts by `order`, and then by path.
        let order = order.unwrap_or(alone.orders[0]);
        let place = (order, Library::moves_path(id));
        let index = (library.orders.iter().zip(&library.fighters))
            .take_while(|&(&order, other)| (order, Library::moves_path(&other.id)) < place)
            .count();
        library.fighters.insert(index, alone.fighters[0].clone());
        library.move_tables.insert(index, alone.move_tables[0].clone());
        library.orders.insert(index, order);
        library.warnings.extend(alone.warnings);
        Ok(library)
    }

    /// Takes out a fighter, its files and their warnings.
    pub(crate) fn remove_fighter(&mut self, id: &str) {
        if let Ok(index) = self.index_of(id) {
            self.fighters.remove(index);
            self.move_tables.remove(index);
            self.orders.remove(index);
        }
        let folder = Library::fighter_folder(id);
        let own = self.files.filtered(|path| path.starts_with(&folder));
        self.warnings = self.warnings.except_in(&own);
        self.files = self.files.filtered(|path| !path.starts_with(&folder));
        self.roster_digests = OnceLock::new();
    }

    /// Whether all of the fighter's files are in the binary. Any other has a folder in its name.
    pub(crate) fn is_built_in(&self, id: &str) -> bool {
        let folder = Library::fighter_folder(id);
        self.files.iter().all(|(path, file)| !path.starts_with(&folder) || file.name() == path)
    }

    /// A roster of one, checked with only those of `files` that its own files can refer to.
    fn load_alone(id: &str, files: &Files) -> Result<Library, Problems> {
        let folder = Library::fighter_folder(id);
        let story_path = format!("{folder}story.toml");
        let has = |name: &str| files.get(&format!("{folder}{name}")).is_some();
        let needed = files.filtered(|path| match path {
            Library::RULES_PATH | Library::SHARED_MOVES_PATH | Looks::GENERIC_PATH => true,
            sound::EFFECTS_PATH | sound::INSTRUMENTS_PATH => has("sounds.toml"),
            _ => path.starts_with(&folder),
        });
        // A story names other fighters and stages, which need only be there.
        let mut in_story = Problems::default();
        let others = |path: &str| path == story_path || !path.ends_with("/story.toml");
        Stories::load(&files.filtered(others), &mut in_story);
        Library::load_with_looks_and_sounds(needed, in_story)
    }

    /// What the path of each of a fighter's files starts with.
    pub(crate) fn fighter_folder(id: &str) -> String {
        format!("fighters/{id}/")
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

    /// The rest of those numbers.
    pub fn system(&self) -> &Arc<SystemRules> {
        &self.system
    }

    /// The keys that load, but can have no effect.
    pub fn warnings(&self) -> &Problems {
        &self.warnings
    }

    /// The roster, in the order of character select. Never empty.
    pub fn fighters(&self) -> &[Arc<FighterData>] {
        &self.fighters
    }

    /// The roster, with each fighter's move table.
    pub fn roster(&self) -> impl Iterator<Item = (&Arc<FighterData>, &Arc<MoveTable>)> {
        self.fighters.iter().zip(&self.move_tables)
    }

    /// The fighter called `id`, in any letter case.
    pub fn fighter(&self, id: &str) -> Result<&Arc<FighterData>, UnknownFighter> {
        Ok(&self.fighters[self.index_of(id)?])
    }

    /// The commands, gauges and move rules of the fighter called `id`.
    pub fn move_table(&self, id: &str) -> Result<&Arc<MoveTable>, UnknownFighter> {
        Ok(&self.move_tables[self.index_of(id)?])
    }

    fn index_of(&self, id: &str) -> Result<usize, UnknownFighter> {
        let wanted = id.trim().to_lowercase();
        self.fighters.iter().position(|fighter| fighter.id == wanted).ok_or_else(|| {
            UnknownFighter {
                id: crate::printable(id),
                hint: crate::suggest(id, self.fighters.iter().map(|fighter| fighter.id.as_str())),
            }
        })
    }

    /// The tables for a match between two fighters.
    pub fn match_data(
        &self,
        ids: [&str; 2],
        options: Options,
    ) -> Result<MatchData, UnknownFighter> {
        let indexes = [self.index_of(ids[0])?, self.index_of(ids[1])?];
        let fighters = indexes.map(|index| self.fighters[index].clone());
        let move_tables = indexes.map(|index| self.move_tables[index].clone());
        let game = GameData { rules: self.rules.clone(), fighters, options };
        Ok(MatchData::new(game, self.system.clone(), move_tables))
    }

    /// The closed part of [`match_data`](Library::match_data). For data in format 1 it is the whole
    /// match. For later data it is a playable subset, with no follow-ups, gauges or shared moves.
    pub fn game(&self, ids: [&str; 2], options: Options) -> Result<GameData, UnknownFighter> {
        Ok(self.match_data(ids, options)?.game_data())
    }

    /// A hash of what the rules and the shared moves mean. Comments, spacing and line ends do not change it.
    pub fn rules_digest(&self) -> u64 {
        digest(&(&*self.rules, &*self.system, self.shared_moves_digest))
    }

    /// Each fighter's id, and a hash of all that affects how it plays, the shared moves too. Names
    /// and descriptions do not change it.
    pub fn roster_digests(&self) -> impl Iterator<Item = (&str, u64)> {
        let digests = self.roster_digests.get_or_init(|| {
            self.roster().map(|(fighter, table)| digest(&(&**fighter, &**table))).collect()
        });
        self.fighters.iter().map(|fighter| fighter.id.as_str()).zip(digests.iter().copied())
    }

    /// A hash of `fighter` without its move table. See [`roster_digests`](Library::roster_digests).
    pub fn fighter_digest(fighter: &FighterData) -> u64 {
        digest(fighter)
    }
}

fn wrong_roster_size() -> Problems {
    let message = format!("must hold from 1 to {} fighters", Library::MAX_FIGHTERS);
    Problem::in_file("fighters/", message).into()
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

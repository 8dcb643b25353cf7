//! One version of a move as its file gives it: finds and changes a value through `like` and through
//! `{ L = …, M = …, H = … }`. Paths here begin at the move's own keys.

use std::rc::Rc;

use hindsight_data::Library;
use hindsight_sim::data::FighterData;

use crate::EditError;
use crate::document::{Document, Path, Step, Table, Value, joined, path};

const VERSIONS: [&str; 3] = ["L", "M", "H"];
/// `like` takes these tables key by key.
const MERGED_TABLES: [&str; 5] = ["projectile", "throw", "blast", "armor", "parry"];
/// Of the keys that can be edited, these are never inherited, and have no value for each version.
const WHOLE_MOVE_KEYS: [&str; 3] = ["cost", "after", "after_during"];
/// The loader has refused any longer chain of `like`.
const MAX_CHAIN: usize = 9;

#[derive(Clone, Debug)]
pub(crate) struct WrittenMove {
    /// The path of its file.
    pub(crate) file: String,
    pub(crate) document: Rc<Document>,
    /// Its id in the file, which all its versions share.
    pub(crate) key: String,
    /// The letter of this version.
    pub(super) version: Option<&'static str>,
    /// The letters of all its versions.
    pub(super) versions: Vec<&'static str>,
}

impl WrittenMove {
    /// The move or the version `id` of `fighter`, if it is written in this file.
    pub(super) fn find(
        file: &str,
        document: &Rc<Document>,
        fighter: &FighterData,
        id: &str,
    ) -> Option<WrittenMove> {
        let moves = document.get(&path!["moves"])?.as_table()?;
        let mut written = WrittenMove {
            file: file.into(),
            document: document.clone(),
            key: id.into(),
            version: None,
            versions: Vec::new(),
        };
        if !moves.contains_key(id) {
            let key =
                id.rsplit_once('_').map(|(key, _)| key).filter(|key| moves.contains_key(*key))?;
            let id_of = |letter: &str| format!("{key}_{}", letter.to_lowercase());
            let is_version = |letter: &&str| {
                fighter.find_move(&id_of(letter)).is_some() && !moves.contains_key(&id_of(letter))
            };
            written.key = key.into();
            written.version = Some(VERSIONS.into_iter().find(|letter| id_of(letter) == id)?);
            written.versions = VERSIONS.into_iter().filter(is_version).collect();
        }
        Some(written)
    }

    /// The path from the top of the file.
    pub(super) fn full(&self, path: &[Step]) -> Path {
        in_move(&self.key, path)
    }

    /// The move `key`, then the one that it is like, and so on.
    fn chain<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        let like = |key: &&'a str| self.document.get(&in_move(key, &path!["like"]))?.as_text();
        std::iter::successors(Some(key), like).take(MAX_CHAIN)
    }

    /// The move whose text gives the move `key` its value at `path`.
    fn owner<'a>(&'a self, key: &'a str, path: &[Step]) -> Option<&'a str> {
        let reach = if is_one_of(path, &WHOLE_MOVE_KEYS) { 1 } else { MAX_CHAIN };
        let gives = |other: &&str| self.document.get(&in_move(other, unit(path))).is_some();
        self.chain(key).take(reach).find(gives)
    }

    /// The other move that it takes the value at `path` from.
    fn lender(&self, path: &[Step]) -> Option<&str> {
        self.owner(&self.key, path).filter(|&owner| owner != self.key)
    }

    /// The move that would give it the key at `path`, if it had none of its own.
    pub(super) fn fallback(&self, path: &[Step]) -> Option<&str> {
        self.owner(self.chain(&self.key).nth(1)?, path)
    }

    /// The value for all versions.
    pub(super) fn whole(&self, path: &[Step]) -> Option<&Value> {
        self.document.get(&in_move(self.owner(&self.key, path)?, path))
    }

    /// The value for this version.
    pub(super) fn get(&self, path: &[Step]) -> Option<&Value> {
        let whole = self.whole(path)?;
        match by_version(whole) {
            Some(table) => table.get(self.own_letter(table)?),
            None => Some(whole),
        }
    }

    /// How many entries the list `key` has.
    pub(super) fn count(&self, key: &str) -> Option<usize> {
        Some(self.whole(&path![key])?.as_list()?.len())
    }

    /// The key of `table` that this version reads. A move with no versions reads the heaviest.
    fn own_letter<'a>(&self, table: &'a Table) -> Option<&'a str> {
        let find = |letter: &str| table.keys().find(|key| key.eq_ignore_ascii_case(letter));
        let found = match self.version {
            Some(letter) => find(letter),
            None => VERSIONS.into_iter().rev().find_map(find),
        };
        found.map(String::as_str)
    }

    /// Gives the move its own copy of what it inherits at `path`, so that a change to a part of that
    /// leaves the other move alone.
    pub(super) fn make_own(&self, document: &mut Document, path: &[Step]) -> Result<(), EditError> {
        let unit = unit(path);
        match self.whole(unit) {
            Some(inherited)
                if self.lender(unit).is_some() && document.get(&self.full(unit)).is_none() =>
            {
                document.set(&self.full(unit), self.copy(inherited))
            }
            _ => Ok(()),
        }
    }

    fn copy(&self, inherited: &Value) -> Value {
        if self.version.is_none()
            && let Some(table) = by_version(inherited)
            && let Some(letter) = self.own_letter(table)
        {
            return table[letter].clone();
        }
        match inherited {
            Value::List(list) => Value::List(list.iter().map(|entry| self.copy(entry)).collect()),
            Value::Table(table) => Value::Table(
                table.iter().map(|(key, value)| (key.clone(), self.copy(value))).collect(),
            ),
            _ => inherited.clone(),
        }
    }

    /// Sets this version's value. One that serves all versions changes for all, unless `splits`.
    /// `default_of` gives what the version with a letter has while nothing is written.
    pub(super) fn set(
        &self,
        document: &mut Document,
        path: &[Step],
        value: Value,
        splits: bool,
        default_of: impl Fn(&str) -> Option<Value>,
    ) -> Result<(), EditError> {
        self.make_own(document, path)?;
        let full = self.full(path);
        let old = document.get(&full).cloned();
        if let Some(table) = old.as_ref().and_then(by_version)
            && let Some(letter) = self.own_letter(table).or(self.version)
        {
            return document.set(&joined(&full, letter), value);
        }
        if !splits || self.version.is_none() || is_one_of(path, &WHOLE_MOVE_KEYS) {
            return document.set(&full, value);
        }
        let each = self.versions.iter().filter_map(|&letter| {
            let kept = || old.clone().or_else(|| default_of(letter));
            let value = if Some(letter) == self.version { value.clone() } else { kept()? };
            Some((letter.to_owned(), value))
        });
        document.set(&full, Value::Table(each.collect()))
    }

    /// What a designer should know before changing the value at `path`, in whole sentences.
    pub(super) fn notes(&self, path: &[Step], splits: bool) -> Vec<String> {
        let mut notes = Vec::new();
        let whole = self.whole(path);
        if self.file == Library::SHARED_MOVES_PATH {
            notes.push("Every fighter has this move: it changes for all of them.".into());
        }
        match self.lender(path) {
            Some(lender) => notes.push(format!("It is from {lender}, which stays as it is.")),
            None if whole.is_none() => {
                notes.push("It is not written yet, so a key is added.".into())
            }
            None => {}
        }
        if let Some(letter) = self.version {
            let can_split = splits && !is_one_of(path, &WHOLE_MOVE_KEYS);
            notes.push(if whole.and_then(by_version).is_some() || can_split {
                format!("Only version {letter} changes.")
            } else {
                format!("One value serves {}: all change.", self.versions.join(", "))
            });
        }
        let heirs = self.heirs(path);
        if !heirs.is_empty() {
            notes.push(format!("By `like`, it changes {} too.", heirs.join(", ")));
        }
        notes
    }

    /// The moves that would take a new value at `path` from this one.
    fn heirs(&self, path: &[Step]) -> Vec<&str> {
        // Of versions, they take only the heaviest.
        let is_lighter = self.version != self.versions.last().copied();
        if is_one_of(path, &WHOLE_MOVE_KEYS)
            || (is_lighter && self.whole(path).and_then(by_version).is_some())
        {
            return Vec::new();
        }
        let moves = self.document.get(&path!["moves"]).and_then(Value::as_table);
        let decides =
            |key: &&str| *key == self.key || self.document.get(&in_move(key, unit(path))).is_some();
        let keys = moves.into_iter().flat_map(Table::keys).map(String::as_str);
        keys.filter(|&key| key != self.key && self.chain(key).find(decides) == Some(&self.key))
            .collect()
    }
}

fn in_move(key: &str, path: &[Step]) -> Path {
    [&path!["moves", key], path].concat()
}

fn is_one_of(path: &[Step], keys: &[&str]) -> bool {
    matches!(path.first(), Some(Step::Key(key)) if keys.contains(&key.as_str()))
}

/// As much of `path` as `like` takes or leaves as a whole.
fn unit(path: &[Step]) -> &[Step] {
    let length = if is_one_of(path, &MERGED_TABLES) { 2 } else { 1 };
    &path[..length.min(path.len())]
}

/// The table, if `value` has one value for each version.
fn by_version(value: &Value) -> Option<&Table> {
    let is_letter = |key: &String| VERSIONS.iter().any(|letter| key.eq_ignore_ascii_case(letter));
    value.as_table().filter(|table| !table.is_empty() && table.keys().all(is_letter))
}

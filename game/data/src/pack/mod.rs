//! A pack: one fighter's folder, or the rules, as a single file that can be sent to a friend.
//!
//! A pack is only text under checked paths. What the text means is checked when it is added to a
//! library, by [`Library::with_pack`].

mod archive;
mod error;
mod paths;
mod rename;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use error::PackError;
pub use paths::is_reserved_on_windows;

use crate::id::MAX_ID_CHARS;
use crate::{FileKind, Files, Library, Source, clean_line, moves, standalone_rules};

/// One fighter's files, or else the rules and the shared moves. Packs with the same paths and text
/// are equal, wherever they came from.
///
/// ```
/// use hindsight_data::Pack;
///
/// # let library = hindsight_data::shipped();
/// let sent = Pack::of_fighter(library.files(), "ember")?.renamed("cinder")?.to_bytes();
///
/// let library = library.with_pack(&Pack::from_bytes(&sent)?)?;
/// assert_eq!(library.fighter("cinder")?.name, "Ember");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    /// `None` for the rules.
    fighter_id: Option<String>,
    files: Files,
}

impl Pack {
    /// What the name of a pack's file ends with.
    pub const EXTENSION: &str = "hsfighter";
    /// The largest pack: about four times the largest built-in fighter's. It must cross a network
    /// while two players wait.
    pub const MAX_BYTES: usize = 128 * 1024;
    /// The most text in a pack.
    pub const MAX_UNPACKED_BYTES: usize = 1024 * 1024;
    /// The most data files in a pack.
    pub const MAX_FILES: usize = 100;

    /// The fighter called `id`: each file in its folder that the game reads.
    pub fn of_fighter(files: &Files, id: &str) -> Result<Pack, PackError> {
        let folder = Library::fighter_folder(id);
        let own = files
            .iter()
            .filter(|(path, _)| path.starts_with(&folder) && FileKind::of(path).is_some())
            .map(|(path, source)| (path, source.text()));
        Pack::new(Some(id), own)?.within_packed_limit()
    }

    /// The rules, with every key written out, and the shared moves.
    pub fn of_rules(files: &Files) -> Result<Pack, PackError> {
        let rules = files.get(Library::RULES_PATH).map(standalone_rules);
        let rules = rules.as_deref().map(|text| (Library::RULES_PATH, text));
        let shared = files.get(Library::SHARED_MOVES_PATH);
        let shared = shared.map(|source| (Library::SHARED_MOVES_PATH, source.text()));
        Pack::new(None, rules.into_iter().chain(shared))?.within_packed_limit()
    }

    /// Reads a pack that anyone may have made.
    pub fn from_bytes(bytes: &[u8]) -> Result<Pack, PackError> {
        archive::read(bytes)
    }

    /// Reads a pack's file.
    pub fn read(path: &Path) -> Result<Pack, PackError> {
        let unreadable = |why: io::Error| PackError::Unreadable(why.to_string());
        // Opening a pipe would wait for ever.
        if !path.metadata().map_err(unreadable)?.is_file() {
            return Err(PackError::Unreadable("it is not a plain file".into()));
        }
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(Pack::MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(unreadable)?;
        Pack::from_bytes(&bytes)
    }

    /// Whether `path` ends in [`Pack::EXTENSION`], in any letter case.
    pub fn has_extension(path: &Path) -> bool {
        path.extension().is_some_and(|found| found.eq_ignore_ascii_case(Pack::EXTENSION))
    }

    /// A zip file. Equal packs give the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        archive::write(self)
    }

    /// The fighter's id, or `None` if it holds the rules.
    pub fn fighter_id(&self) -> Option<&str> {
        self.fighter_id.as_deref()
    }

    /// The fighter's name, safe to show, or "Rules".
    pub fn name(&self) -> String {
        let Some(id) = self.fighter_id() else { return "Rules".to_owned() };
        let written = self.files.get(&Library::moves_path(id)).and_then(|source| {
            let table: toml::Table = source.text().parse().ok()?;
            Some(clean_line(table.get("name")?.as_str()?, moves::MAX_NAME_LENGTH))
        });
        written.filter(|name| !name.is_empty()).unwrap_or_else(|| crate::printable(id))
    }

    /// Its files, by their paths within a data folder.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// The same fighter under another id, which its combos and lessons then use too.
    pub fn renamed(&self, new_id: &str) -> Result<Pack, PackError> {
        let old_id = self.expect_fighter()?;
        let old_folder = Library::fighter_folder(old_id);
        let mut texts = Vec::new();
        for (path, source) in self.files.iter() {
            let name = path.strip_prefix(&old_folder).unwrap_or(path);
            let text = rename::with_new_id(name, source.text(), old_id, new_id);
            texts.push((Library::fighter_folder(new_id) + name, text));
        }
        let texts = texts.iter().map(|(path, text)| (path.as_str(), text.as_str()));
        Pack::new(Some(new_id), texts)?.within_packed_limit()
    }

    /// The same fighter as `ember-2`, named "Ember 2", so that the two can be told apart.
    pub(crate) fn numbered(&self, number: u32) -> Result<Pack, PackError> {
        let with_suffix = |text: &str, suffix: String, max_chars: usize| {
            text.chars().take(max_chars - suffix.len()).chain(suffix.chars()).collect::<String>()
        };
        let id = with_suffix(self.expect_fighter()?, format!("-{number}"), MAX_ID_CHARS);
        let name = with_suffix(&self.name(), format!(" {number}"), moves::MAX_NAME_LENGTH);
        let mut pack = self.renamed(&id)?;
        let path = Library::moves_path(&id);
        let moves = pack.files.get(&path).expect("every fighter's pack has its moves");
        let named = Source::new(moves.name(), &rename::with_new_name(moves.text(), &name));
        pack.files.insert(&path, named);
        let texts = pack.files.iter().map(|(path, source)| (path, source.text()));
        Pack::new(Some(&id), texts)?.within_packed_limit()
    }

    pub(crate) fn expect_fighter(&self) -> Result<&str, PackError> {
        self.fighter_id().ok_or(PackError::NotAFighter)
    }

    /// Every pack is made here, so that whatever can be written can also be read.
    fn new<'a>(
        fighter_id: Option<&str>,
        texts: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Result<Pack, PackError> {
        if let Some(id) = fighter_id {
            paths::check_id(id)?;
        }
        let mut files = Files::default();
        let mut unpacked_bytes = 0;
        for (count, (path, text)) in texts.enumerate() {
            paths::check(path, fighter_id)?;
            unpacked_bytes += text.len();
            if count == Pack::MAX_FILES {
                return Err(PackError::TooManyFiles);
            }
            if unpacked_bytes > Pack::MAX_UNPACKED_BYTES {
                return Err(PackError::TooMuchText);
            }
            if files.get(path).is_some() {
                return Err(PackError::bad_path(path, "is there twice, in some letter case"));
            }
            // Only a built-in file is named by its path alone.
            files.insert(path, Source::new(&format!("pack/{path}"), text));
        }
        let required = fighter_id.map_or(Library::RULES_PATH.to_owned(), Library::moves_path);
        if files.get(&required).is_none() {
            return Err(PackError::Missing(required));
        }
        Ok(Pack { fighter_id: fighter_id.map(str::to_owned), files })
    }

    fn within_packed_limit(self) -> Result<Pack, PackError> {
        if self.to_bytes().len() > Pack::MAX_BYTES { Err(PackError::TooLarge) } else { Ok(self) }
    }
}

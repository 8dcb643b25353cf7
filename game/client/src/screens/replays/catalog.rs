//! The folder of replays as the browser knows it: searching it, and starring, renaming and deleting
//! its files. It is read once, and then changed in step with the disk. Another window can change
//! the folder meanwhile, so a file is renamed or deleted only if it is still as it was listed.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use hindsight_data::printable;
use hindsight_play::replay::{self, EXTENSION, Entry};
use hindsight_settings::{PlayerFile, PlayerFileError};

use super::file_name::{rename_without_replacing, safe_title, title_of};
use super::stars::Stars;
use crate::Home;

/// A file's length and when it was last written, or `None` if there is no such file.
type Stamp = Option<(u64, SystemTime)>;

fn stamp(path: &Path) -> Stamp {
    let file = fs::metadata(path).ok()?;
    Some((file.len(), file.modified().ok()?))
}

/// One file, with the text that would be slow to make for thousands of them at each key press.
pub(super) struct Listing {
    pub(super) entry: Entry,
    pub(super) is_starred: bool,
    /// What the player has named it.
    pub(super) title: Option<String>,
    /// Its title, or else who played.
    pub(super) label: String,
    pub(super) remark: String,
    /// All that a search can find it by, in lower case.
    keywords: String,
    stamp: Stamp,
}

impl Listing {
    fn new(entry: Entry, is_starred: bool) -> Listing {
        let title = title_of(&entry.path);
        let (label, remark, facts) = match &entry.summary {
            Ok(summary) => {
                let header = &summary.header;
                let [first, second] = &header.players;
                let date = header.date();
                let label = format!("{}  vs  {}", first.name, second.name);
                let facts = format!("{} {} {date}", first.fighter_name, second.fighter_name);
                (label, format!("{}     {date}", summary.result()), facts)
            }
            Err(_) => {
                let name = entry.path.file_name().unwrap_or_default().to_string_lossy();
                (printable(&name), "Cannot be read".into(), String::new())
            }
        };
        let keywords = format!("{} {label} {facts}", title.as_deref().unwrap_or("")).to_lowercase();
        Listing {
            label: title.clone().unwrap_or(label),
            title,
            remark,
            keywords,
            stamp: stamp(&entry.path),
            entry,
            is_starred,
        }
    }

    pub(super) fn path(&self) -> &Path {
        &self.entry.path
    }

    fn check_unchanged(&self) -> Result<(), ChangeError> {
        if stamp(self.path()) == self.stamp { Ok(()) } else { Err(ChangeError::Outdated) }
    }
}

/// Why a replay is as it was. Each is a sentence for the player.
#[derive(Debug, thiserror::Error)]
pub(super) enum ChangeError {
    #[error("A name needs at least one letter or digit.")]
    NoTitle,
    #[error("Another replay is already called \"{0}\". Choose another name.")]
    TitleTaken(String),
    #[error(
        "Its file has moved or changed since it was listed, or another window is still recording \
         it. The list will be read again."
    )]
    Outdated,
    #[error("{}: {why}.", printable(&path.to_string_lossy()))]
    File { path: PathBuf, why: io::Error },
    #[error(transparent)]
    Stars(#[from] PlayerFileError),
}

#[derive(Default)]
pub(super) struct Catalog {
    /// Newest first.
    listings: Vec<Listing>,
    stars_path: PathBuf,
    /// Why no replay has a star, if their file cannot be read.
    pub(super) stars_error: Option<PlayerFileError>,
}

impl Catalog {
    pub(super) fn read(home: &Home) -> io::Result<Catalog> {
        let stars_path = Stars::path(home);
        let (stars, stars_error) = match Stars::read(&stars_path) {
            Ok(stars) => (stars, None),
            Err(error) => (Stars::default(), Some(error)),
        };
        let listing = |entry: Entry| {
            let is_starred = stars.has(&entry.path);
            Listing::new(entry, is_starred)
        };
        let listings = replay::list(&home.replays)?.into_iter().map(listing).collect();
        Ok(Catalog { listings, stars_path, stars_error })
    }

    pub(super) fn listings(&self) -> &[Listing] {
        &self.listings
    }

    /// The index of each replay that has every word of `query`, whole or in part, in any case.
    pub(super) fn search(&self, query: &str, is_starred_only: bool) -> Vec<usize> {
        let query = query.to_lowercase();
        let words: Vec<&str> = query.split_whitespace().collect();
        let matches = |listing: &Listing| {
            (listing.is_starred || !is_starred_only)
                && words.iter().all(|word| listing.keywords.contains(word))
        };
        (0..self.listings.len()).filter(|&index| matches(&self.listings[index])).collect()
    }

    pub(super) fn toggle_star(&mut self, index: usize) -> Result<(), ChangeError> {
        let listing = &mut self.listings[index];
        Stars::update(&self.stars_path, |stars| stars.set(listing.path(), !listing.is_starred))?;
        listing.is_starred ^= true;
        Ok(())
    }

    /// Gives a replay as much of `typed` as a file's name can hold. It keeps its star.
    pub(super) fn rename(&mut self, index: usize, typed: &str) -> Result<(), ChangeError> {
        let title = safe_title(typed).ok_or(ChangeError::NoTitle)?;
        let listing = &self.listings[index];
        listing.check_unchanged()?;
        let old = listing.path().to_owned();
        let new = old.with_file_name(format!("{title}.{EXTENSION}"));
        if new == old {
            return Ok(());
        }
        rename_without_replacing(&old, &new).map_err(|why| match why.kind() {
            io::ErrorKind::AlreadyExists => ChangeError::TitleTaken(title),
            _ => ChangeError::File { path: old.clone(), why },
        })?;
        // Another window may have starred it, and a replay that has gone may have left its star
        // on the new name.
        let stars = Stars::read(&self.stars_path).ok();
        let is_starred = stars.as_ref().map_or(listing.is_starred, |stars| stars.has(&old));
        if is_starred || stars.is_some_and(|stars| stars.has(&new)) {
            let moved = Stars::update(&self.stars_path, |stars| {
                stars.set(&old, false);
                stars.set(&new, is_starred);
            });
            if let Err(error) = moved {
                // Under its new name it would have the wrong star.
                _ = rename_without_replacing(&new, &old);
                return Err(error.into());
            }
        }
        let mut entry = self.listings.remove(index).entry;
        entry.path = new;
        self.listings.insert(index, Listing::new(entry, is_starred));
        Ok(())
    }

    pub(super) fn delete(&mut self, index: usize) -> Result<(), ChangeError> {
        let listing = &self.listings[index];
        listing.check_unchanged()?;
        fs::remove_file(listing.path())
            .map_err(|why| ChangeError::File { path: listing.path().into(), why })?;
        let deleted = self.listings.remove(index);
        if deleted.is_starred {
            // The replay has gone either way, and a star for no file does no harm.
            _ = Stars::update(&self.stars_path, |stars| stars.set(deleted.path(), false));
        }
        Ok(())
    }
}

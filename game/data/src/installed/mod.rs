//! The fighters that a player has installed: a folder of packs, each added to the roster by itself,
//! so that a broken one costs only itself.

mod install;

use std::io;
use std::path::{Path, PathBuf};

pub use install::{InstallError, Installation, SameId, install};

use crate::{Files, Library, Pack, Problems, printable};

/// What a library knows of the folder of installed fighters.
#[derive(Clone, Debug)]
pub(crate) struct InstalledFolder {
    path: PathBuf,
    fighters: Vec<InstalledFighter>,
}

/// One pack in the folder of installed fighters.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct InstalledFighter {
    /// The fighter's id or, if the pack cannot be read, the name of its file. It is safe to show.
    pub id: String,
    /// The fighter's name, or else the same.
    pub name: String,
    /// Its file.
    pub path: PathBuf,
    /// Whether it is in the roster.
    pub status: InstalledStatus,
    pack: Option<Pack>,
}

/// Whether an installed fighter is in the roster.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InstalledStatus {
    /// It is loaded, and can be chosen.
    Ready,
    /// Another fighter has its id, such as one in the data folder.
    Hidden,
    /// It cannot be loaded, for this reason.
    Broken(String),
}

impl InstalledFighter {
    /// Deletes its file.
    pub fn remove(&self) -> io::Result<()> {
        std::fs::remove_file(&self.path)
    }

    /// A sentence on why it is not in the roster, if it is not.
    pub fn trouble(&self) -> Option<String> {
        match &self.status {
            InstalledStatus::Ready => None,
            InstalledStatus::Hidden => {
                Some(format!("another fighter has the id `{}`, and takes its place", self.id))
            }
            InstalledStatus::Broken(cause) => Some(cause.clone()),
        }
    }

    fn read(path: PathBuf) -> InstalledFighter {
        let read = Pack::read(&path).and_then(|pack| Ok((pack.expect_fighter()?.to_owned(), pack)));
        match read {
            Ok((id, pack)) => {
                let (name, status) = (pack.name(), InstalledStatus::Ready);
                InstalledFighter { id, name, path, status, pack: Some(pack) }
            }
            Err(error) => {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                let id = printable(&stem.to_lowercase());
                let status = InstalledStatus::Broken(error.to_string());
                InstalledFighter { name: id.clone(), id, path, status, pack: None }
            }
        }
    }
}

/// Each pack in `folder`, in order of path. A folder that is not there holds none.
fn read_folder(folder: &Path) -> Vec<InstalledFighter> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| Pack::has_extension(path));
    paths.sort();
    paths.into_iter().map(InstalledFighter::read).collect()
}

impl Library {
    /// This library with the fighters that are now installed in `folder`, in place of any that were
    /// before. It never fails: [`Library::installed`] says which were left out, and why.
    pub fn with_installed(&self, folder: &Path) -> Library {
        let mut library = self.without_installed();
        let warnings = library.warnings().clone();
        let mut fighters = read_folder(folder);
        for fighter in &mut fighters {
            let Some(pack) = &fighter.pack else { continue };
            if library.has_files_of(&fighter.id) {
                fighter.status = InstalledStatus::Hidden;
                continue;
            }
            // It goes last, because the first fighter is the one that menus and lessons start with.
            match library.with_fighter(&fighter.id, pack.files(), Some(i32::MAX)) {
                Ok(larger) => library = larger,
                Err(problems) => fighter.status = InstalledStatus::Broken(problems.summary()),
            }
        }
        // A pack's warnings are for its author. The player has no file to correct.
        library.warnings = warnings;
        library.installed = Some(InstalledFolder { path: folder.to_owned(), fighters });
        library
    }

    /// This library with only the built-in data and the data folder's.
    pub fn without_installed(&self) -> Library {
        let mut library = self.clone();
        for id in self.installed_packs().filter_map(Pack::fighter_id) {
            library.remove_fighter(id);
        }
        library.installed = None;
        library
    }

    /// The folder that was given to [`Library::with_installed`].
    pub fn installed_folder(&self) -> Option<&Path> {
        self.installed.as_ref().map(|folder| folder.path.as_path())
    }

    /// Every pack that was in that folder, whether or not it could be loaded.
    pub fn installed(&self) -> &[InstalledFighter] {
        self.installed.as_ref().map_or(&[], |folder| &folder.fighters)
    }

    /// `problems`, less those that are in the files of installed fighters.
    #[doc(hidden)]
    pub fn outside_installed(&self, problems: &Problems) -> Problems {
        let files =
            self.installed_packs().fold(Files::default(), |all, pack| all.overlaid(pack.files()));
        problems.except_in(&files)
    }

    fn installed_packs(&self) -> impl Iterator<Item = &Pack> {
        let ready = self.installed().iter().filter(|one| one.status == InstalledStatus::Ready);
        ready.filter_map(|fighter| fighter.pack.as_ref())
    }

    /// A data folder may hold a look for a fighter whose moves are not written yet. That is the
    /// designer's work too, and no pack takes its place.
    fn has_files_of(&self, id: &str) -> bool {
        let folder = Library::fighter_folder(id);
        self.files().iter().any(|(path, _)| path.starts_with(&folder))
    }
}

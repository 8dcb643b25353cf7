//! Puts a pack in the folder of installed fighters, under an id that costs the player nothing.

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use super::{InstalledFighter, read_folder};
use crate::{Library, Pack, PackError, Problems, printable, write_atomically};

/// Where the packs that were replaced are kept, within the folder of installed fighters.
const REPLACED_FOLDER: &str = "replaced";

/// What to do when an installed fighter has the pack's id, and differs from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SameId {
    /// Takes the pack for a new version. The old one's file is kept, outside the roster.
    Replace,
    /// Installs the pack under a free id.
    KeepBoth,
}

/// What [`install`] did. `Display` tells the player.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Installation {
    /// The id that the fighter now has.
    pub id: String,
    /// Its name.
    pub name: String,
    outcome: Outcome,
}

#[derive(Clone, Debug)]
enum Outcome {
    Added,
    /// Another fighter has this id, which was the pack's.
    AddedBeside(String),
    /// The old version is now in this file.
    Replaced(PathBuf),
    AlreadyInstalled,
    AlreadyBuiltIn,
}

/// Why a pack was not installed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InstallError {
    /// It is not a fighter's pack.
    #[error(transparent)]
    Pack(#[from] PackError),
    /// The loader refuses its files.
    #[error("the fighter cannot be loaded: {}", .0.summary())]
    Data(Problems),
    /// It could not be saved.
    #[error("cannot write {}: {why}", printable(&path.display().to_string()))]
    Write {
        /// Where it was to go.
        path: PathBuf,
        /// What the system said.
        why: io::Error,
    },
}

/// Checks `pack` against `library`, and saves it in `folder` for [`Library::with_installed`] to find.
///
/// It never takes the place of a built-in fighter or of one in the data folder, and no file is lost.
/// If `ember` is taken, the pack becomes `ember-2`, or `ember-3` if that is taken too.
pub fn install(
    pack: &Pack,
    library: &Library,
    folder: &Path,
    same_id: SameId,
) -> Result<Installation, InstallError> {
    let own_id = pack.expect_fighter()?;
    let others = library.without_installed();
    let installed = read_folder(folder);
    let mut candidate = pack.clone();
    for next_number in 2.. {
        let id = candidate.expect_fighter()?;
        let done = |outcome| Ok(Installation { id: id.into(), name: candidate.name(), outcome });
        let is_same = Pack::of_fighter(others.files(), id).is_ok_and(|known| known == candidate);
        if is_same && others.is_built_in(id) {
            return done(Outcome::AlreadyBuiltIn);
        }
        // A designer may install the very fighter that is in their folder, to have it without that.
        if is_same || !others.has_files_of(id) {
            let path = folder.join(format!("{id}.{}", Pack::EXTENSION));
            match installed.iter().find(|old| old.id == id) {
                Some(old) if old.pack.as_ref() == Some(&candidate) => {
                    return done(Outcome::AlreadyInstalled);
                }
                Some(old) if same_id == SameId::Replace && id == own_id => {
                    check(&candidate, library)?;
                    let kept = keep_copy(old, folder)?;
                    save(&candidate, &old.path)?;
                    return done(Outcome::Replaced(kept));
                }
                None if !path.exists() => {
                    check(&candidate, library)?;
                    save(&candidate, &path)?;
                    let beside = (id != own_id).then(|| Outcome::AddedBeside(own_id.into()));
                    return done(beside.unwrap_or(Outcome::Added));
                }
                _ => {}
            }
        }
        candidate = pack.numbered(next_number)?;
    }
    unreachable!("there are more numbers than fighters")
}

fn check(pack: &Pack, library: &Library) -> Result<(), InstallError> {
    library.with_pack(pack).map(drop).map_err(InstallError::Data)
}

fn save(pack: &Pack, path: &Path) -> Result<(), InstallError> {
    write_atomically(path, &pack.to_bytes())
        .map_err(|why| InstallError::Write { path: path.to_owned(), why })
}

/// Copies the file of a fighter that is about to be replaced, and returns where to.
fn keep_copy(old: &InstalledFighter, folder: &Path) -> Result<PathBuf, InstallError> {
    let folder = folder.join(REPLACED_FOLDER);
    let path = (1..)
        .map(|number: u32| folder.join(format!("{}-v{number}.{}", old.id, Pack::EXTENSION)))
        .find(|path| !path.exists())
        .expect("there are more numbers than files");
    match fs::create_dir_all(&folder).and_then(|()| fs::copy(&old.path, &path)) {
        Ok(_) => Ok(path),
        Err(why) => Err(InstallError::Write { path, why }),
    }
}

impl fmt::Display for Installation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Installation { id, name, outcome } = self;
        match outcome {
            Outcome::Added => write!(f, "Installed {name} as `{id}`."),
            Outcome::AddedBeside(taken) => {
                write!(f, "Installed {name} as `{id}`, because `{taken}` is another fighter.")
            }
            Outcome::Replaced(kept) => {
                let kept = printable(&kept.display().to_string());
                write!(
                    f,
                    "Installed {name} as `{id}`, in place of another version, which is now in {kept}."
                )
            }
            Outcome::AlreadyInstalled => write!(f, "{name} is already installed, as `{id}`."),
            Outcome::AlreadyBuiltIn => write!(f, "{name} is already built in, as `{id}`."),
        }
    }
}

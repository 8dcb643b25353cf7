//! A versioned TOML file that the game keeps for the player, such as their records or their progress.
//!
//! A file that cannot be understood in full is never written to, since it may be all that is left of
//! many evenings' play. Each change reads the file again under a lock, so two windows can share it.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use hindsight_data::{Problems, Source, parse, write_atomically};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Home;

/// Another window holds the lock only while it writes, so two seconds of trying is plenty.
const LOCK_ATTEMPTS: u32 = 200;
const LOCK_PAUSE: Duration = Duration::from_millis(10);

/// Why a [`PlayerFile`] cannot be read or changed. Each is a sentence for the player.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerFileError {
    /// The file is damaged, or from a newer release.
    #[error(
        "Your {contents} cannot be read: {why}. The file is left as it is, and nothing new is kept \
         until you mend it or move it away."
    )]
    Unreadable {
        /// The file's [`PlayerFile::CONTENTS`].
        contents: &'static str,
        /// What is wrong, and where.
        why: String,
    },
    /// The file could not be replaced.
    #[error("Your {contents} could not be saved to {}: {why}.", path.display())]
    Unwritable {
        /// The file's [`PlayerFile::CONTENTS`].
        contents: &'static str,
        /// The file.
        path: PathBuf,
        /// What went wrong.
        why: io::Error,
    },
}

/// What one such file holds. The type must refuse unknown keys, or a save would drop them.
pub trait PlayerFile: Default + Serialize + DeserializeOwned {
    /// The file's name, such as `records.toml`.
    const NAME: &str;
    /// The version that is written, and the newest that is read.
    const FORMAT: u32;
    /// What messages call it, after "Your".
    const CONTENTS: &str;

    /// Where the file is: beside the folder of replays.
    fn path(home: &Home) -> PathBuf {
        home.replays.with_file_name(Self::NAME)
    }

    /// What the file at `path` holds, or the default if it does not exist.
    fn read(path: &Path) -> Result<Self, PlayerFileError> {
        if path.try_exists().is_ok_and(|exists| !exists) {
            return Ok(Self::default());
        }
        let source = Source::read(path).map_err(|problem| unreadable::<Self>(problem.summary()))?;
        Self::from_source(&source)
    }

    /// What the text of such a file holds.
    fn from_source(source: &Source) -> Result<Self, PlayerFileError> {
        let mut problems = Problems::default();
        let parsed = parse(source, Self::FORMAT, &mut problems).filter(|_| problems.is_empty());
        parsed.ok_or_else(|| unreadable::<Self>(problems.summary()))
    }

    /// Reads the file at `path`, makes a `change`, and writes it. Returns what `change` does.
    fn update<T>(path: &Path, change: impl FnOnce(&mut Self) -> T) -> Result<T, PlayerFileError> {
        let contents = Self::CONTENTS;
        let unwritable = |why| PlayerFileError::Unwritable { contents, path: path.into(), why };
        let _lock = lock(path).map_err(unwritable)?;
        let mut file = Self::read(path)?;
        let answer = change(&mut file);
        let tables = toml::to_string(&file).map_err(|error| unwritable(io::Error::other(error)))?;
        let text = format!(
            "# Your {contents} in Hindsight. The game rewrites this file.\nformat = {}\n\n{tables}",
            Self::FORMAT
        );
        if text.len() > Source::MAX_BYTES {
            // It could not be read back.
            return Err(unwritable(io::Error::other("it has reached the limit of 1 MiB")));
        }
        write_atomically(path, text.as_bytes()).map_err(unwritable)?;
        Ok(answer)
    }
}

fn unreadable<F: PlayerFile>(why: String) -> PlayerFileError {
    PlayerFileError::Unreadable { contents: F::CONTENTS, why }
}

/// Keeps other windows from changing the file at `path` until the result is dropped. The lock is on a
/// file of its own, because each save puts a new file in place of the old.
fn lock(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let path = path.with_extension("lock");
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    for _ in 0..LOCK_ATTEMPTS {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
            // Some network drives have no locks. A rare lost change there is better than none kept.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
        }
    }
    Err(io::Error::other("another window is not letting go of it"))
}

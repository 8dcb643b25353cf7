//! Why a pack cannot be made or read.

use super::Pack;
use crate::clean_line;

/// The most characters of a pack's own words that a message repeats.
const MAX_QUOTED_CHARS: usize = 100;

/// Why a pack cannot be made or read. Its message is safe to show.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PackError {
    /// Its file cannot be read, for this reason.
    #[error("it cannot be read: {0}")]
    Unreadable(String),
    /// It is some other kind of file.
    #[error("it is not a Hindsight pack")]
    NotAPack,
    /// It has been cut short, or changed.
    #[error("the pack is damaged: {0}")]
    Damaged(String),
    /// It has this format, which is later than ours.
    #[error("the pack has format {0}, from a newer Hindsight; update the game")]
    NewerFormat(i64),
    /// It is over [`Pack::MAX_BYTES`].
    #[error("the pack is larger than the limit of {} KiB", Pack::MAX_BYTES / 1024)]
    TooLarge,
    /// It is over [`Pack::MAX_UNPACKED_BYTES`].
    #[error("the pack's files hold more than the limit of {} KiB", Pack::MAX_UNPACKED_BYTES / 1024)]
    TooMuchText,
    /// It is over [`Pack::MAX_FILES`].
    #[error("the pack has more than the limit of {} files", Pack::MAX_FILES)]
    TooManyFiles,
    /// It names a file that it may not hold.
    #[error("the pack names `{path}`, which {cause}")]
    BadPath {
        /// The path, made safe to show.
        path: String,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// Its fighter's id cannot name a folder everywhere.
    #[error(
        "`{0}` cannot be the id of a pack's fighter; use 1 to 32 small letters, digits, `_` or `-`, \
         and no name of a Windows device"
    )]
    BadId(String),
    /// It lacks the fighter's moves, or the rules.
    #[error("the pack has no {0}")]
    Missing(String),
    /// It holds the rules, where a fighter is needed.
    #[error("the pack holds rules, and not a fighter")]
    NotAFighter,
}

impl PackError {
    pub(super) fn bad_path(path: &str, cause: &'static str) -> PackError {
        PackError::BadPath { path: quoted(path), cause }
    }

    pub(super) fn bad_id(id: &str) -> PackError {
        PackError::BadId(quoted(id))
    }

    pub(super) fn damaged(cause: impl ToString) -> PackError {
        PackError::Damaged(clean_line(&cause.to_string(), 2 * MAX_QUOTED_CHARS))
    }
}

fn quoted(text: &str) -> String {
    crate::printable(text).chars().take(MAX_QUOTED_CHARS).collect()
}

//! What the move viewer does to a designer's files, with no window. It is for our own crates.
//!
//! An [`Editor`] holds the unsaved text of each file. A [`MoveSheet`] lists what can be changed in one
//! move. A [`Change`] to that replaces a few characters of the text, which then goes through the
//! game's own loader. Saving first takes in whatever a text editor has done to the file meanwhile.

mod disk;
mod document;
mod editor;
mod loading;
mod merge;
mod moves;
mod poses;
mod saving;

use std::path::PathBuf;

pub use disk::unused_folder;
pub use editor::{Change, Editor, Undone};
use hindsight_data::Problems;
pub use moves::{Area, MoveChange, MoveSheet, NewPart, Number, Part, PartView, Timing};
pub use poses::{KeyChange, PoseChange, PoseValue};

/// Why a change was not made, or not saved. Nothing has been lost.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The game would not load the changed file.
    #[error("{}", .0.summary())]
    Refused(#[from] Problems),
    /// The files have no way to say it.
    #[error("{0}")]
    Impossible(String),
    /// The files on disk have changed, and the unsaved edits cannot be laid over them.
    #[error("{cause}. Your edits are kept: mend the file, or undo them")]
    CannotMerge {
        /// What is wrong.
        cause: String,
    },
    /// Something happened to the files that the designer must know before they are saved.
    #[error("{0}")]
    ChangedOnDisk(String),
    /// The data is the built-in one. See [`Editor::use_folder`].
    #[error("there is no data folder to save in")]
    NoFolder,
    /// The system would not write a file.
    #[error("{} cannot be written: {cause}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
}

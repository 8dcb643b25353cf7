//! Replays: recording a match, and reading, checking, watching and taking over one.
//!
//! A replay that holds only inputs stops working with the next patch. These also hold their data
//! files and the scene of every frame, so any later release can show them.
//!
//! From the outside in, a file is a list of chunks (`chunk`): a `header`, the data files (`bundle`),
//! a `block` for each second, and the `result`. A block holds `scenes` as columns of numbers
//! (`table`, `codes`). `docs/replays.md` has the format in full.

mod block;
mod bundle;
mod chunk;
mod codes;
mod folder;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
mod header;
mod marks;
mod playback;
mod read;
mod record;
mod result;
mod scenes;
mod table;
mod take_over;
#[cfg(test)]
mod tests;
mod verify;

pub use folder::{EXTENSION, Entry, Summary, list};
pub use header::{Header, Mode, RecordedPlayer};
use hindsight_sim::{FRAMES_PER_SECOND, Frame};
pub use marks::{Mark, MarkKind};
pub use playback::Playback;
pub use read::{FileDefect, Replay};
pub use record::Recorder;
pub use result::RecordedResult;
pub use take_over::TakeOver;
pub use verify::VerifyError;

#[doc(hidden)]
pub use crate::compat::in_replay::*;

/// Changes only when an older release could no longer read the file.
const FORMAT_VERSION: u16 = 1;
/// Bounds the memory that opening a file can take. Three minutes of play need under 200 kB.
const MAX_FILE_BYTES: u64 = 32 << 20;
/// Five hours: longer than the most rounds on the longest clock.
const MAX_FRAMES: Frame = 5 * 60 * 60 * FRAMES_PER_SECOND;

/// A number of frames as minutes and seconds: `2:05`.
pub fn clock_time(frames: Frame) -> String {
    let seconds = frames / FRAMES_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Why a replay cannot be used. Each reads as the end of a sentence about its file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The system could not read it.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// It is some other kind of file.
    #[error("it is not a Hindsight replay")]
    NotAReplay,
    /// Its format is later than this release's.
    #[error(
        "it has replay format {0}, from a newer Hindsight; this one reads format {FORMAT_VERSION}"
    )]
    Newer(u16),
    /// It is past the limit on size.
    #[error("it is larger than a replay can be ({} MiB)", MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// Not even its first frame can be read.
    #[error("it is damaged or cut short before its first frame")]
    Unplayable,
    /// The data files inside it do not load.
    #[error("the data files inside it cannot be used: {0}")]
    Data(String),
    /// Simulating it does not give the frames that it shows.
    #[error("its inputs do not produce the frames that it shows")]
    Diverged,
    /// This release computes other frames from its inputs.
    #[error(
        "it was played by rules version {recorded} and this release has {current}, so it can only be watched"
    )]
    OtherRules {
        /// The replay's version.
        recorded: u16,
        /// This release's.
        current: u16,
    },
    /// This release computes the same frames from its inputs, but only up to one of them.
    #[error("it was played by other rules, which this release follows only up to frame {0} ({time})", time = clock_time(*.0))]
    OtherRulesAfter(Frame),
    /// A program asked for its closed tables, and they are not all of its match.
    #[error("its match needs more than a `GameData` holds; use `exact_match_data`")]
    NeedsMatchData,
}

//! Why a clip was not saved.

use std::io;
use std::path::PathBuf;

use hindsight_play::replay::{ReplayError, clock_time};
use hindsight_sim::Frame;

use crate::{ClipFormat, HEIGHTS};

/// Why a clip was not saved. After any of these, no part of it is left on the disk.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum ClipError {
    #[error("cannot read {}: {why}", path.display())]
    Replay { path: PathBuf, why: ReplayError },
    #[error("the replay's looks and stages cannot be drawn: {0}")]
    Art(String),
    #[error("cannot tell what kind of clip {} is: its name must end in .gif or .mp4", .0.display())]
    UnknownExtension(PathBuf),
    #[error("a clip is from {} to {} pixels tall, not {}", HEIGHTS.start(), HEIGHTS.end(), .0)]
    Height(u32),
    #[error("the clip would end on frame {to}, before it starts on frame {from}")]
    Backwards { from: Frame, to: Frame },
    #[error("the replay has no frame {frame}: its frames are 1 to {last}")]
    PastTheEnd { frame: Frame, last: Frame },
    #[error(
        "the clip would last {} ({frames} frames), and the longest {format} is {} ({} frames)",
        clock_time(*frames), clock_time(format.max_frames()), format.max_frames()
    )]
    TooLong { frames: Frame, format: ClipFormat },
    #[error("{} is the replay itself: give the clip another name", .0.display())]
    OntoTheReplay(PathBuf),
    #[error("cannot write {}: {why}", path.display())]
    Unwritable { path: PathBuf, why: io::Error },
    #[error("an MP4 needs ffmpeg, which was not found: install it on the PATH, or save a GIF")]
    NoFfmpeg,
    #[error("ffmpeg could not be run: {0}")]
    FfmpegNotRun(io::Error),
    #[error("ffmpeg failed: {0}")]
    FfmpegFailed(String),
    #[error("the clip was cancelled, and nothing was saved")]
    Cancelled,
}

/// Why an encoder stopped. It does not know the name that its file was to get.
#[derive(Debug, thiserror::Error)]
pub(crate) enum EncodeError {
    #[error(transparent)]
    Write(#[from] io::Error),
    #[error(transparent)]
    Other(#[from] ClipError),
}

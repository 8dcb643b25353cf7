//! What to save, and the limits on it.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use hindsight_art::BoxColors;
use hindsight_data::Files;
use hindsight_sim::{FRAMES_PER_SECOND, Frame};

use crate::ClipError;

/// How tall a clip may be, in pixels.
pub const HEIGHTS: RangeInclusive<u32> = 90..=1080;

/// The kind of file that a clip is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClipFormat {
    /// A silent loop, at 30 pictures a second.
    Gif,
    /// H.264 at 60 pictures a second, with sound. ffmpeg encodes it.
    Mp4,
}

impl ClipFormat {
    /// Every format.
    pub const ALL: [ClipFormat; 2] = [ClipFormat::Gif, ClipFormat::Mp4];

    /// What its files' names end in, after the dot.
    pub fn extension(self) -> &'static str {
        match self {
            ClipFormat::Gif => "gif",
            ClipFormat::Mp4 => "mp4",
        }
    }

    /// The length of the longest clip. A longer GIF is too large for anywhere that shows one, and
    /// an MP4 has room for a whole match.
    pub fn max_frames(self) -> Frame {
        match self {
            ClipFormat::Gif => 30 * FRAMES_PER_SECOND,
            ClipFormat::Mp4 => 10 * 60 * FRAMES_PER_SECOND,
        }
    }

    fn usual_height(self) -> u32 {
        match self {
            ClipFormat::Gif => 360,
            ClipFormat::Mp4 => 720,
        }
    }

    fn of_path(path: &Path) -> Option<ClipFormat> {
        let extension = path.extension()?;
        Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }
}

impl fmt::Display for ClipFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.extension().to_uppercase())
    }
}

/// A stretch of a replay, how to draw it, and where to save it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClipRequest {
    /// The replay's file.
    pub replay: PathBuf,
    /// The game's own files, for the sounds and whatever else the replay does not hold.
    pub installed: Files,
    /// The file to make or replace. Its extension chooses the format.
    pub out: PathBuf,
    /// The first frame. Frames count from 1, and 0 is taken as 1.
    pub from: Frame,
    /// The last frame, or `None` for the replay's last.
    pub to: Option<Frame>,
    /// The picture's height in pixels, or `None` for the usual one of the format.
    pub height: Option<u32>,
    /// Draws hit and hurt boxes, in these colours.
    pub boxes: Option<BoxColors>,
    /// Whether heavy blows shake the picture.
    pub shake: bool,
    /// Whether the picture and the fighters flash.
    pub flashes: bool,
    /// The program that encodes an MP4.
    pub ffmpeg: PathBuf,
}

impl ClipRequest {
    /// All of `replay`, as a new player would see it.
    pub fn new(replay: PathBuf, installed: Files, out: PathBuf) -> ClipRequest {
        ClipRequest {
            replay,
            installed,
            out,
            from: 1,
            to: None,
            height: None,
            boxes: None,
            shake: true,
            flashes: true,
            ffmpeg: "ffmpeg".into(),
        }
    }

    pub(crate) fn format(&self) -> Result<ClipFormat, ClipError> {
        ClipFormat::of_path(&self.out).ok_or_else(|| ClipError::UnknownExtension(self.out.clone()))
    }

    /// A link, or a replay with a clip's ending, could make the clip replace its own replay.
    pub(crate) fn check_spares_replay(&self) -> Result<(), ClipError> {
        match (self.out.canonicalize(), self.replay.canonicalize()) {
            (Ok(out), Ok(replay)) if out == replay => {
                Err(ClipError::OntoTheReplay(self.out.clone()))
            }
            _ => Ok(()),
        }
    }

    /// The width and height: 16 by 9, and both even, as H.264 needs.
    pub(crate) fn size(&self) -> Result<[u32; 2], ClipError> {
        let height = self.height.unwrap_or(self.format()?.usual_height());
        if !HEIGHTS.contains(&height) {
            return Err(ClipError::Height(height));
        }
        Ok([height * 16 / 9, height].map(|side| side.next_multiple_of(2)))
    }

    /// The frames to save, of a replay that ends on `last`.
    pub(crate) fn frames(&self, last: Frame) -> Result<RangeInclusive<Frame>, ClipError> {
        let from = self.from.max(1);
        let to = self.to.unwrap_or(last);
        if let Some(frame) = [from, to].into_iter().find(|&frame| frame > last) {
            return Err(ClipError::PastTheEnd { frame, last });
        }
        if to < from {
            return Err(ClipError::Backwards { from, to });
        }
        let format = self.format()?;
        let frames = to - from + 1;
        if frames > format.max_frames() {
            return Err(ClipError::TooLong { frames, format });
        }
        Ok(from..=to)
    }
}

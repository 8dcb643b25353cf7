//! A log or a replay, read as a list of frames.

use std::fmt;
use std::path::{Path, PathBuf};

use hindsight_data::clean_line;
use hindsight_play::replay::{Replay, ReplayError};
use hindsight_sim::{Frame, FullScene, Input};
use serde_json::Value;

use crate::desync_log::{LOG_FORMAT, LOG_KIND, LogFile};
use crate::lab::json::Format;
use crate::sharing::id_stem;

const LOG: Format = Format {
    kind: LOG_KIND,
    newest: LOG_FORMAT,
    // Several times the size of a real log.
    max_bytes: 8 << 20,
    mismatch: "it is neither a log nor a replay",
};
const MAX_HEADING_CHARS: usize = 400;

/// A file that cannot be compared.
#[derive(Debug, thiserror::Error)]
#[error("{} cannot be inspected: {why}.", path.display())]
pub struct TraceError {
    path: PathBuf,
    why: String,
}

/// One side's record of a match. It displays as a line that says what it is.
pub struct Trace(Source);

enum Source {
    Log(Box<LogFile<Value>>),
    Replay(Box<Replay>),
}

pub(super) struct Entry<'a> {
    pub(super) frame: Frame,
    pub(super) inputs: [Input; 2],
    /// What a log's owner first guessed the opponent held.
    pub(super) predicted: Option<Input>,
    pub(super) checksum: Option<u64>,
    /// A log holds whole states.
    pub(super) state: Option<&'a Value>,
    /// A replay holds what was on screen.
    pub(super) scene: Option<FullScene>,
}

impl Entry<'_> {
    /// Whether all that both hold is the same.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        fn same<T: PartialEq>(a: &Option<T>, b: &Option<T>) -> bool {
            a.is_none() || b.is_none() || a == b
        }
        self.inputs == other.inputs
            && same(&self.checksum, &other.checksum)
            && same(&self.state, &other.state)
            && same(&self.scene, &other.scene)
    }
}

impl Trace {
    /// Reads a log or a replay, whatever the file is called.
    pub fn open(path: &Path) -> Result<Self, TraceError> {
        let fail = |why: String| TraceError { path: path.to_owned(), why };
        let bytes = LOG.read(path).map_err(|error| fail(error.to_string()))?;
        match Replay::open(path) {
            Ok(replay) => Ok(Self(Source::Replay(Box::new(replay)))),
            Err(ReplayError::NotAReplay) => Self::of_log(&bytes).map_err(fail),
            Err(error) => Err(fail(error.to_string().trim_end_matches('.').to_owned())),
        }
    }

    /// Reads the contents of a log, or says why not.
    pub(crate) fn of_log(bytes: &[u8]) -> Result<Self, String> {
        let log: LogFile<Value> = LOG.parse(bytes)?;
        if !log.frames.is_sorted_by(|a, b| a.frame.checked_add(1) == Some(b.frame)) {
            return Err("its frames are not in order".into());
        }
        Ok(Self(Source::Log(Box::new(log))))
    }

    pub(super) fn entries(&self) -> Box<dyn Iterator<Item = Entry<'_>> + '_> {
        match &self.0 {
            Source::Log(log) => Box::new(log.frames.iter().map(|logged| Entry {
                frame: logged.frame,
                inputs: logged.inputs,
                predicted: Some(logged.predicted),
                checksum: u64::from_str_radix(&logged.checksum, 16).ok(),
                state: Some(&logged.state),
                scene: None,
            })),
            Source::Replay(replay) => {
                // A replay of other rules still has its inputs and its checksums to compare.
                let mut scenes =
                    replay.exact_match_data().ok().map(|data| replay.full_scenes(&data));
                Box::new((1..).zip(replay.inputs()).map(move |(frame, &inputs)| Entry {
                    frame,
                    inputs,
                    predicted: None,
                    checksum: replay.checksum(frame),
                    state: None,
                    scene: scenes.as_mut().and_then(Iterator::next),
                }))
            }
        }
    }

    pub(super) fn first_frame(&self) -> Frame {
        match &self.0 {
            Source::Log(log) => log.frames.first().map_or(0, |logged| logged.frame),
            Source::Replay(_) => 1,
        }
    }

    pub(super) fn is_same_match(&self, other: &Self) -> bool {
        // A fighter that was sent may have another id on the side that received it.
        let [own, other] = [self, other].map(|trace| {
            let (seed, fighters) = trace.identity();
            (seed, fighters.map(id_stem))
        });
        own == other
    }

    fn identity(&self) -> (String, [&str; 2]) {
        match &self.0 {
            Source::Log(log) => {
                (log.heading.seed.clone(), log.heading.fighters.each_ref().map(String::as_str))
            }
            Source::Replay(replay) => {
                let header = replay.header();
                (
                    format!("{:016x}", header.seed),
                    header.players.each_ref().map(|player| player.fighter.as_str()),
                )
            }
        }
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [p1, p2] = self.identity().1;
        let line = match &self.0 {
            Source::Log(log) => {
                let (heading, last) =
                    (&log.heading, log.frames.last().map_or(0, |logged| logged.frame));
                let (name, first) = (&heading.names[heading.side], self.first_frame());
                let (platform, reason) = (&heading.platform, &heading.reason);
                format!(
                    "{name}'s log of {p1} against {p2}, frames {first} to {last}, on {platform}. {reason}"
                )
            }
            Source::Replay(replay) => {
                format!("a replay of {p1} against {p2}, frames 1 to {}", replay.frames())
            }
        };
        f.write_str(&clean_line(&line, MAX_HEADING_CHARS))
    }
}

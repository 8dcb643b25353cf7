//! A run as a file: its settings, every change and every input, from which it repeats exactly.

use std::io::Read;
use std::path::Path;

use hindsight_sim::{Input, RULES_VERSION};
use serde::{Deserialize, Serialize};

use super::{Change, LabError, LabSettings};
use crate::online::text::printable;

const FORMAT: u32 = 1;
const KIND: &str = "hindsight lab run";
/// Days of play by hand.
const MAX_FILE_BYTES: u64 = 32 << 20;

/// A run that can be repeated with [`Lab::repeat`](super::Lab::repeat).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedRun {
    format: u32,
    kind: String,
    rules_version: u16,
    /// As they were at the start. The folders and `stop_at` are not saved, and may be set here.
    pub settings: LabSettings,
    /// How long it ran.
    pub(super) steps: u64,
    /// Each with the count of steps before it.
    pub(super) changes: Vec<(u64, Change)>,
    pub(super) inputs: [Tape; 2],
    /// Of both peers' states and traffic after the last step.
    pub(super) fingerprint: String,
}

/// Enough to know a file's kind and version, whatever else it holds.
#[derive(Deserialize)]
struct Label {
    format: u32,
    kind: String,
}

impl SavedRun {
    pub(super) fn new(settings: LabSettings) -> Self {
        Self {
            format: FORMAT,
            kind: KIND.into(),
            rules_version: RULES_VERSION,
            settings,
            steps: 0,
            changes: Vec::new(),
            inputs: Default::default(),
            fingerprint: String::new(),
        }
    }

    /// Reads a file written by [`Lab::save`](super::Lab::save).
    pub fn read(path: &Path) -> Result<Self, LabError> {
        let fail = |why: String| LabError::SavedRun { path: path.to_owned(), why };
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| fail(error.to_string()))?;
        Self::parse(&bytes).map_err(fail)
    }

    /// Reads the contents of such a file, or says why not.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(format!("it is larger than {} MB", MAX_FILE_BYTES >> 20));
        }
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let damaged = |error: serde_json::Error| {
            format!("it is damaged ({})", printable(&error.to_string(), 200))
        };
        match serde_json::from_slice(bytes) {
            Ok(Label { kind, format: ..=FORMAT }) if kind == KIND => {}
            Ok(Label { kind, format }) if kind == KIND => {
                return Err(format!(
                    "it is in format {format}, and this version reads up to {FORMAT}"
                ));
            }
            Err(error) if error.is_eof() && !bytes.is_empty() => return Err(damaged(error)),
            _ => return Err("it is not a saved lab run".into()),
        }
        let run: Self = serde_json::from_slice(bytes).map_err(damaged)?;
        if run.rules_version != RULES_VERSION {
            return Err(format!(
                "it was played under rules {}, and these are {RULES_VERSION}",
                run.rules_version
            ));
        }
        if !run.changes.is_sorted_by_key(|&(step, _)| step) {
            return Err("its changes are not in order".into());
        }
        Ok(run)
    }
}

/// What one person held, tick by tick, as inputs and how long each lasted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Tape(Vec<(Input, u32)>);

impl Tape {
    pub(super) fn push(&mut self, input: Input) {
        match self.0.last_mut() {
            Some((held, ticks)) if *held == input && *ticks < u32::MAX => *ticks += 1,
            _ => self.0.push((input, 1)),
        }
    }

    pub(super) fn play(self) -> impl Iterator<Item = Input> + Send {
        self.0.into_iter().flat_map(|(input, ticks)| std::iter::repeat_n(input, ticks as usize))
    }
}

/// What is left of a saved run that is being repeated.
pub(super) struct Script {
    pub(super) steps: u64,
    pub(super) fingerprint: String,
    pub(super) changes: std::iter::Peekable<std::vec::IntoIter<(u64, Change)>>,
    pub(super) inputs: [Box<dyn Iterator<Item = Input> + Send>; 2],
}

impl From<SavedRun> for Script {
    fn from(run: SavedRun) -> Self {
        Self {
            steps: run.steps,
            fingerprint: run.fingerprint,
            changes: run.changes.into_iter().peekable(),
            inputs: run.inputs.map(|tape| Box::new(tape.play()) as _),
        }
    }
}

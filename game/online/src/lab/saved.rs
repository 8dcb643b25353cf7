//! A run as a file: its settings, every change and every input, from which it repeats exactly.

use std::path::Path;

use hindsight_sim::{Input, RULES_VERSION};
use serde::{Deserialize, Serialize};

use super::json::Format;
use super::{Change, LabError, LabSettings};
use crate::measure::check_recording;

/// Raised whenever the same settings, changes and inputs could give another run.
const LAB_VERSION: u16 = 3;

const FILE: Format = Format {
    kind: "hindsight lab run",
    // Format 2 adds each side's own settings, and a recorded link.
    newest: 2,
    // Days of play by hand.
    max_bytes: 32 << 20,
    mismatch: "it is not a saved lab run",
};

/// A run that can be repeated with [`Lab::repeat`](super::Lab::repeat).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedRun {
    format: u32,
    kind: String,
    rules_version: u16,
    /// Left out, it is 0.
    #[serde(default)]
    lab_version: u16,
    /// The settings as they were at the start. The folders and `stop_at` are not saved, and may be set here.
    pub settings: LabSettings,
    /// How many steps it ran for.
    pub(super) steps: u64,
    /// Each change, with the count of steps before it.
    pub(super) changes: Vec<(u64, Change)>,
    pub(super) inputs: [InputRecording; 2],
    /// Sums up both peers' states and traffic after the last step.
    pub(super) fingerprint: String,
}

impl SavedRun {
    pub(super) fn new(settings: LabSettings) -> Self {
        Self {
            format: FILE.newest,
            kind: FILE.kind.into(),
            rules_version: RULES_VERSION,
            lab_version: LAB_VERSION,
            settings,
            steps: 0,
            changes: Vec::new(),
            inputs: Default::default(),
            fingerprint: String::new(),
        }
    }

    pub(super) fn is_from_older_version(&self) -> bool {
        self.lab_version < LAB_VERSION || self.rules_version < RULES_VERSION
    }

    /// Reads a file written by [`Lab::save`](super::Lab::save).
    pub fn read(path: &Path) -> Result<Self, LabError> {
        let fail = |why: String| LabError::SavedRun { path: path.to_owned(), why };
        let bytes = FILE.read(path).map_err(|error| fail(error.to_string()))?;
        Self::parse(&bytes).map_err(fail)
    }

    /// Reads the contents of such a file, or says why not.
    pub(super) fn parse(bytes: &[u8]) -> Result<Self, String> {
        let run: Self = FILE.parse(bytes)?;
        if run.rules_version > RULES_VERSION {
            return Err(format!(
                "it was played under newer rules, version {}, and these are {RULES_VERSION}",
                run.rules_version
            ));
        }
        if !run.changes.is_sorted_by_key(|&(step, _)| step) {
            return Err("its changes are not in order".into());
        }
        if let Some(recording) = &run.settings.recorded_link {
            check_recording(recording)?;
        }
        Ok(run)
    }
}

/// What one person held, tick by tick, as inputs and how long each lasted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct InputRecording(Vec<(Input, u32)>);

impl InputRecording {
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
            inputs: run.inputs.map(|recording| Box::new(recording.play()) as _),
        }
    }
}

//! The last seconds of a match, kept so that a desync can be explained afterwards.

use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use hindsight_netcode::SessionStats;
use hindsight_sim::{FRAMES_PER_SECOND, Frame, Input, Side, State};
use serde::{Deserialize, Serialize};

/// The version of the file.
pub(crate) const LOG_FORMAT: u32 = 1;
/// The value of a log's `kind`, which tells it from other JSON.
pub(crate) const LOG_KIND: &str = "hindsight log";
const KEPT_FRAMES: usize = 5 * FRAMES_PER_SECOND as usize;
const KEPT_EVENTS: usize = 2 * KEPT_FRAMES;
/// More than the frames that can be unconfirmed, so a prediction is kept until its frame is confirmed.
const KEPT_PREDICTIONS: usize = 32;
const _: () = assert!(KEPT_PREDICTIONS > hindsight_netcode::MAX_ROLLBACK as usize);
/// How many files may share one second's name before giving up.
const MAX_COPIES: u32 = 10_000;

/// A log file. `S` is a state: the real one to write, and plain JSON to read any version's.
#[derive(Serialize, Deserialize)]
pub(crate) struct LogFile<S> {
    pub(crate) format: u32,
    pub(crate) kind: String,
    #[serde(flatten)]
    pub(crate) heading: LogHeading,
    pub(crate) frames: Vec<LoggedFrame<S>>,
    pub(crate) network: Vec<NetworkEvent>,
}

/// Which match a log is of, and why it was written.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct LogHeading {
    pub(crate) reason: String,
    pub(crate) side: Side,
    pub(crate) names: [String; 2],
    pub(crate) fighters: [String; 2],
    /// In hex, like the checksums, because JSON's readers round large numbers.
    pub(crate) seed: String,
    pub(crate) rules_version: u16,
    pub(crate) platform: String,
    pub(crate) input_delay: u32,
    pub(crate) max_rollback: u32,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct LoggedFrame<S> {
    pub(crate) frame: Frame,
    pub(crate) inputs: [Input; 2],
    /// The opponent's input with which the frame first ran.
    pub(crate) predicted: Input,
    pub(crate) checksum: String,
    pub(crate) state: S,
}

/// One pass of the main loop in which something came or was corrected.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct NetworkEvent {
    pub(crate) ms: u64,
    /// The newest frame afterwards.
    pub(crate) frame: Frame,
    pub(crate) packets: u64,
    /// The opponent's inputs were then known up to this frame.
    pub(crate) inputs_to: Frame,
    pub(crate) rollback: u32,
}

/// Keeps the newest frames and network events in memory, until a file is wanted.
pub(crate) struct DesyncLog {
    remote: Side,
    frames: VecDeque<KeptFrame>,
    events: VecDeque<NetworkEvent>,
    /// A ring buffer, by frame.
    predictions: [Prediction; KEPT_PREDICTIONS],
}

struct KeptFrame {
    inputs: [Input; 2],
    predicted: Input,
    state: State,
}

/// The opponent's input with which a frame first ran.
#[derive(Clone, Copy)]
struct Prediction {
    frame: Frame,
    input: Input,
}

impl DesyncLog {
    pub(crate) fn new(remote: Side) -> Self {
        Self {
            remote,
            frames: VecDeque::with_capacity(KEPT_FRAMES),
            events: VecDeque::with_capacity(KEPT_EVENTS),
            predictions: [Prediction { frame: 0, input: Input::NEUTRAL }; KEPT_PREDICTIONS],
        }
    }

    pub(crate) fn record_simulated(&mut self, frame: Frame, inputs: [Input; 2]) {
        let prediction = &mut self.predictions[frame as usize % KEPT_PREDICTIONS];
        if prediction.frame != frame {
            *prediction = Prediction { frame, input: inputs[self.remote] };
        }
    }

    pub(crate) fn record_confirmed(&mut self, inputs: [Input; 2], state: &State) {
        if self.frames.len() == KEPT_FRAMES {
            self.frames.pop_front();
        }
        let predicted = self.predictions[state.frame() as usize % KEPT_PREDICTIONS].input;
        self.frames.push_back(KeptFrame { inputs, predicted, state: state.clone() });
    }

    pub(crate) fn record_network(&mut self, now: Duration, packets: u64, stats: &SessionStats) {
        if packets == 0 && stats.last_rollback_frames == 0 {
            return;
        }
        if self.events.len() == KEPT_EVENTS {
            self.events.pop_front();
        }
        self.events.push_back(NetworkEvent {
            ms: now.as_millis() as u64,
            frame: stats.simulated,
            packets,
            inputs_to: stats.received,
            rollback: stats.last_rollback_frames,
        });
    }

    /// Writes a new file in `folder`, and gives its path.
    pub(crate) fn write(&self, folder: &Path, heading: LogHeading) -> io::Result<PathBuf> {
        let stem = format!(
            "{}-p{}",
            jiff::Zoned::now().strftime("%Y-%m-%d-%H%M%S"),
            heading.side.index() + 1
        );
        let frames = self.frames.iter().map(|KeptFrame { inputs, predicted, state }| LoggedFrame {
            frame: state.frame(),
            inputs: *inputs,
            predicted: *predicted,
            checksum: format!("{:016x}", state.checksum()),
            state,
        });
        let json = serde_json::to_vec(&LogFile {
            format: LOG_FORMAT,
            kind: LOG_KIND.into(),
            heading,
            frames: frames.collect(),
            network: self.events.iter().copied().collect(),
        })?;
        let path = unused_path(folder, &stem, "json")?;
        hindsight_data::write_atomically(&path, &json)?;
        Ok(path)
    }
}

/// A path in `folder`, which is made if need be, that no file has yet.
pub(crate) fn unused_path(folder: &Path, stem: &str, extension: &str) -> io::Result<PathBuf> {
    std::fs::create_dir_all(folder)?;
    let name = |copy: u32| {
        if copy == 1 { format!("{stem}.{extension}") } else { format!("{stem}-{copy}.{extension}") }
    };
    let unused = (1..MAX_COPIES).map(|copy| folder.join(name(copy))).find(|path| !path.exists());
    std::path::absolute(unused.ok_or(io::ErrorKind::AlreadyExists)?)
}

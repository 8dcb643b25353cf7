//! Records a link's delays and losses while matches run, and keeps them as a file for the lab.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use hindsight_netcode::{LinkRecording, LinkStats};
use hindsight_sim::FRAMES_PER_SECOND;
use serde::{Deserialize, Serialize};

use crate::lab::LabError;
use crate::lab::json::Format;

/// A recording stops at this length, which is a file of about 2 MB.
const MAX_DURATION: Duration = Duration::from_secs(2 * 3600);
/// No round trip or run of losses is longer, or the match would not have gone on.
const MAX_MS: f32 = 86_400_000.0;
/// A packet is sent on each tick.
const MS_PER_PACKET: f32 = 1000.0 / FRAMES_PER_SECOND as f32;
/// In a longer run of losses the game stalls and sends less often, so its length is timed instead.
const OUTAGE_PACKETS: u64 = 15;

const FILE: Format = Format {
    kind: "hindsight link",
    newest: 1,
    max_bytes: 16 << 20,
    mismatch: "it is not a link that --save-link recorded",
};

#[derive(Serialize, Deserialize)]
struct LinkFile {
    format: u32,
    kind: String,
    link: LinkRecording,
}

/// A recording that is being made. Clones add to the same one.
#[derive(Clone, Debug, Default)]
pub struct LinkRecorder(Arc<Mutex<Progress>>);

#[derive(Debug, Default)]
struct Progress {
    recording: LinkRecording,
    duration: Duration,
    rtt_samples: u32,
    lost_packets: u64,
    received_packets: u64,
    /// When that count last rose.
    heard_at_ms: u32,
}

impl LinkRecorder {
    fn lock(&self) -> MutexGuard<'_, Progress> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Called on each update, with how long a match has been running since the last one. The lobby is
    /// left out, because its few packets say little.
    pub(crate) fn observe(&self, running_for: Option<Duration>, link: &LinkStats) {
        let progress = &mut *self.lock();
        let is_new_connection = link.rtt_samples < progress.rtt_samples;
        let has_new_sample = link.rtt_samples > progress.rtt_samples;
        let newly_lost = link.lost_packets.saturating_sub(progress.lost_packets);
        progress.rtt_samples = link.rtt_samples;
        // The count falls if a packet that was given up on comes after all.
        progress.lost_packets =
            if is_new_connection { 0 } else { progress.lost_packets + newly_lost };

        let Some(elapsed) = running_for.filter(|_| progress.duration < MAX_DURATION) else {
            return;
        };
        progress.duration = MAX_DURATION.min(progress.duration + elapsed);
        let recording = &mut progress.recording;
        let now_ms = progress.duration.as_millis() as u32;
        recording.duration_ms = now_ms;
        if has_new_sample {
            let rtt_ms = (link.latest_rtt_ms * 10.0).round() / 10.0;
            recording.round_trips.push((now_ms, rtt_ms as f32));
        }
        let silence_ms = (now_ms - progress.heard_at_ms) as f32;
        if std::mem::replace(&mut progress.received_packets, link.received_packets)
            != link.received_packets
        {
            progress.heard_at_ms = now_ms;
        }
        if newly_lost > 0 {
            // A loss shows only once it is over.
            let is_outage = newly_lost >= OUTAGE_PACKETS;
            let lasting_ms =
                if is_outage { silence_ms } else { 0.0 }.max(newly_lost as f32 * MS_PER_PACKET);
            let previous = recording.losses.last().map_or(0, |&(at_ms, _)| at_ms);
            let began = now_ms.saturating_sub(lasting_ms as u32).max(previous);
            recording.losses.push((began, lasting_ms));
        }
    }

    /// Writes what has been recorded, whole or not at all. With no match played, that is an error.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let link = self.lock().recording.clone();
        if link.round_trips.is_empty() {
            return Err(io::Error::other("no match was played, so there is nothing to save"));
        }
        let file = LinkFile { format: FILE.newest, kind: FILE.kind.into(), link };
        hindsight_data::write_atomically(path, (serde_json::to_string(&file)? + "\n").as_bytes())
    }
}

/// Reads a file that [`LinkRecorder::save`] wrote.
pub fn read_link(path: &Path) -> Result<LinkRecording, LabError> {
    let fail = |why: String| LabError::Link { path: path.to_owned(), why };
    let bytes = FILE.read(path).map_err(|error| fail(error.to_string()))?;
    parse_link(&bytes).map_err(fail)
}

/// Reads the contents of such a file, or says why not.
pub(crate) fn parse_link(bytes: &[u8]) -> Result<LinkRecording, String> {
    let LinkFile { link, .. } = FILE.parse(bytes)?;
    check_recording(&link)?;
    Ok(link)
}

/// The error is the end of a sentence about the file.
pub(crate) fn check_recording(recording: &LinkRecording) -> Result<(), String> {
    if recording.round_trips.is_empty() {
        return Err("its `round_trips` are empty".into());
    }
    for (key, entries) in [("round_trips", &recording.round_trips), ("losses", &recording.losses)] {
        if !entries.is_sorted_by_key(|&(at_ms, _)| at_ms) {
            return Err(format!("its `{key}` are not in order of time"));
        }
        if entries.last().is_some_and(|&(at_ms, _)| at_ms > recording.duration_ms) {
            return Err(format!("its `{key}` go on past its `duration_ms`"));
        }
        if let Some((at_ms, ms)) = entries.iter().find(|(_, ms)| !(0.0..=MAX_MS).contains(ms)) {
            return Err(format!(
                "the entry of its `{key}` at {at_ms} ms lasts {ms} ms, which is out of range"
            ));
        }
    }
    Ok(())
}

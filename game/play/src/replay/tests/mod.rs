//! Matches to record, and ways to take a replay apart, for the tests beside this file.

mod damage;
mod playing;
mod recording;

use std::io::{self, Write};
use std::sync::{Arc, LazyLock, Mutex};

use hindsight_data::{Library, shipped};
use hindsight_sim::data::{MatchData, Options};
use hindsight_sim::{Frame, FullScene, Input, State};
use proptest::test_runner::{Config, RngSeed};
use rand_core::Rng;
use rand_pcg::Pcg32;

use super::chunk::{ChunkKind, ChunkReader, ChunkWriter};
use super::{Header, Mode, Recorder, Replay};

pub(super) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() }
}

/// A disk in memory, which is full at `capacity` bytes.
#[derive(Clone)]
struct Disk {
    bytes: Arc<Mutex<Vec<u8>>>,
    capacity: usize,
}

impl Disk {
    fn with_capacity(capacity: usize) -> Disk {
        Disk { bytes: Arc::default(), capacity }
    }

    fn bytes(&self) -> Vec<u8> {
        self.bytes.lock().unwrap().clone()
    }
}

impl Write for Disk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut held = self.bytes.lock().unwrap();
        match bytes.len().min(self.capacity - held.len()) {
            0 => Err(io::ErrorKind::StorageFull.into()),
            fits => held.write(&bytes[..fits]),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A short match, played with random inputs.
struct TestMatch {
    data: MatchData,
    header: Header,
}

impl TestMatch {
    fn new(library: &Library, fighters: [&str; 2], seed: u64) -> TestMatch {
        let options = Options { rounds: 2, round_seconds: 20, shortcuts: true, practice: false };
        let data = library.match_data(fighters, options).unwrap();
        TestMatch { header: Header::of(Mode::Local, ["Ada", "Bo"], "training", seed, &data), data }
    }

    fn usual() -> TestMatch {
        TestMatch::new(&shipped(), ["ember", "basalt"], 1)
    }

    /// Plays random inputs until the match ends, or for `frames`.
    fn play(&self, frames: Frame, recorder: &mut Recorder) -> Vec<FullScene> {
        let mut rng = Pcg32::new(self.header.seed, 0);
        let mut state = self.data.start(self.header.seed);
        let mut inputs = [Input::NEUTRAL; 2];
        let mut scenes = Vec::new();
        while state.outcome().is_none() && state.frame() < frames {
            for input in &mut inputs {
                // Each player changes input about every sixth frame.
                if rng.next_u32().is_multiple_of(6) {
                    *input = Input::from_bits((rng.next_u32() & rng.next_u32()) as u8);
                }
            }
            let events = self.data.step(&mut state, inputs);
            let scene = self.data.scene(&state, events);
            recorder.record(inputs, &state, &scene);
            scenes.push(scene);
        }
        scenes
    }

    fn record(&self, library: &Library, frames: Frame) -> Recording {
        let disk = Disk::with_capacity(usize::MAX);
        let scenes =
            self.play(frames, &mut Recorder::to(disk.clone(), &self.header, library.files()));
        Recording { bytes: disk.bytes(), scenes }
    }
}

/// A replay's bytes, and the scenes that went into it.
struct Recording {
    bytes: Vec<u8>,
    scenes: Vec<FullScene>,
}

/// Played to its end.
static WHOLE: LazyLock<Recording> =
    LazyLock::new(|| TestMatch::usual().record(&shipped(), Frame::MAX));
/// Left after a little over four seconds.
static SHORT: LazyLock<Recording> = LazyLock::new(|| TestMatch::usual().record(&shipped(), 250));

impl Recording {
    fn replay(&self) -> Replay {
        Replay::from_bytes(&self.bytes).unwrap()
    }

    /// The replay with its chunks changed, and every checksum made right again.
    fn with_chunks(&self, change: impl FnOnce(&mut Vec<(ChunkKind, Vec<u8>)>)) -> Vec<u8> {
        let mut reader = ChunkReader::new(&self.bytes).unwrap();
        let mut chunks = std::iter::from_fn(|| reader.read().ok())
            .map(|chunk| (chunk.kind, chunk.content().unwrap()))
            .collect();
        change(&mut chunks);
        let mut writer = ChunkWriter::default();
        chunks.iter().flat_map(|(kind, content)| writer.encode(*kind, content)).collect()
    }

    fn with_header(&self, change: impl FnOnce(&mut Header)) -> Vec<u8> {
        let mut header = self.replay().header().clone();
        change(&mut header);
        self.with_chunks(|chunks| chunks[0].1 = header.encode())
    }
}

//! Feeds arbitrary bytes to the replay's decoders, past the checksums that would stop them.

use std::io::Read;
use std::sync::LazyLock;

use hindsight_data::{Files, shipped};
use hindsight_sim::Input;
use hindsight_sim::data::MatchData;

use super::chunk::{ChunkKind, ChunkReader, ChunkWriter};
use super::{Header, Mode, Recorder, Replay};

static DATA: LazyLock<MatchData> = LazyLock::new(|| {
    let library = shipped();
    let fighter = library.fighters()[0].id.as_str();
    library.match_data([fighter; 2], library.rules().options).expect("it is from the roster")
});

/// The chunks of a replay of a second and a half.
static CHUNKS: LazyLock<Vec<(ChunkKind, Vec<u8>)>> = LazyLock::new(|| {
    let (mut reader, writer) = std::io::pipe().expect("a pipe opens");
    let header = Header::of(Mode::Local, ["Ada", "Bo"], "training", 1, &DATA);
    let mut recorder = Recorder::to(writer, &header, &Files::default());
    let mut state = DATA.start_without_intro(1);
    for frame in 0..90u8 {
        // Arbitrary inputs, which each player holds for several frames.
        let inputs = [frame / 9, frame / 7].map(|held| Input::from_bits(held.wrapping_mul(37)));
        let events = DATA.step(&mut state, inputs);
        recorder.record(inputs, &state, &DATA.scene(&state, events));
    }
    drop(recorder);
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).expect("the pipe is read");
    let mut chunks = ChunkReader::new(&bytes).expect("it was just recorded");
    std::iter::from_fn(|| chunks.read().ok())
        .filter_map(|chunk| Some((chunk.kind, chunk.content()?)))
        .collect()
});

/// Reads `data` as a whole file, and then as changes to a real one: the first byte picks a chunk,
/// the second says how much to cut from its end, and the rest is XORed into it.
pub fn replay(data: &[u8]) {
    read(data);
    let Some((&[target, cut], changes)) = data.split_first_chunk() else { return };
    let mut chunks = CHUNKS.clone();
    let content = &mut chunks[usize::from(target) % CHUNKS.len()].1;
    content.resize(content.len().saturating_sub(cut.into()).max(changes.len()), 0);
    for (byte, change) in content.iter_mut().zip(changes) {
        *byte ^= change;
    }
    let mut writer = ChunkWriter::default();
    let mut file = Vec::new();
    for (kind, content) in &chunks {
        file.extend(writer.encode(*kind, content));
    }
    read(&file);
}

fn read(bytes: &[u8]) {
    let Ok(replay) = Replay::from_bytes(bytes) else { return };
    assert_eq!(replay.full_scenes(&DATA).count(), replay.inputs().len());
    // Whatever was read must also be printable without a panic.
    replay.header().date();
    if let Some(result) = replay.result() {
        result.describe(replay.header());
    }
}

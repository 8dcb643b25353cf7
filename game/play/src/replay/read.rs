//! Reads a replay, keeping all that comes before any damage.

use std::fmt;
use std::io::Read;
use std::path::Path;

use hindsight_data::Files;
use hindsight_sim::data::MatchData;
use hindsight_sim::{Frame, FullScene, Input, RULES_VERSION, Side};

use super::block::{self, Block};
use super::chunk::{ChunkError, ChunkKind, ChunkReader};
use super::marks::MarkFinder;
use super::scenes::MoveMap;
use super::{
    Header, MAX_FILE_BYTES, MAX_FRAMES, Mark, RecordedResult, ReplayError, bundle, clock_time,
    folder,
};

/// The most that all of a replay's blocks may inflate to. Real blocks come to little more than
/// their compressed size, so this only stops a file that was made to exhaust memory.
const MAX_INFLATED_BYTES: usize = 4 * MAX_FILE_BYTES as usize;

/// What is wrong with a replay that can still be played, up to its last frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileDefect {
    /// The file stops after this frame, with no result: the game was killed, or the disk was full.
    CutShort(Frame),
    /// What follows this frame is damaged.
    Damaged(Frame),
}

impl fmt::Display for FileDefect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, frame) = match *self {
            FileDefect::CutShort(frame) => ("was cut short", frame),
            FileDefect::Damaged(frame) => ("is damaged", frame),
        };
        write!(
            f,
            "the replay {what} after frame {frame} ({}), and plays up to there",
            clock_time(frame)
        )
    }
}

/// A recorded match. It has at least one frame, and frames count from 1.
pub struct Replay {
    header: Header,
    files: Files,
    /// Each block, inflated but not decoded, because its scenes would take far more memory.
    blocks: Vec<Vec<u8>>,
    /// The checksum at the end of each block.
    checksums: Vec<u64>,
    inputs: Vec<[Input; 2]>,
    marks: Vec<Mark>,
    result: Option<RecordedResult>,
    defect: Option<FileDefect>,
}

impl Replay {
    /// Reads a file. Damage after the first second is no error: see [`Replay::defect`].
    pub fn open(path: &Path) -> Result<Replay, ReplayError> {
        let mut bytes = Vec::new();
        // One byte past the limit is enough to tell that the file is too large.
        folder::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        Replay::from_bytes(&bytes)
    }

    /// Reads the bytes of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Replay, ReplayError> {
        let mut chunks = ChunkReader::new(bytes)?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(ReplayError::TooLarge);
        }
        let header = Header::read(&mut chunks)?;
        let files = chunks.read_content(ChunkKind::FILES).ok_or(ReplayError::Unplayable)?;
        let files = bundle::decode(&files).ok_or(ReplayError::Unplayable)?;

        let mut replay = Replay {
            header,
            files,
            blocks: Vec::new(),
            checksums: Vec::new(),
            inputs: Vec::new(),
            marks: Vec::new(),
            result: None,
            defect: None,
        };
        let mut mark_finder = MarkFinder::default();
        replay.defect = match replay.read_to_end(&mut chunks, &mut mark_finder) {
            Ok(()) => None,
            Err(ChunkError::EndOfFile) => Some(FileDefect::CutShort(replay.frames())),
            Err(ChunkError::Damaged) => Some(FileDefect::Damaged(replay.frames())),
        };
        replay.marks = mark_finder.finish();
        if replay.inputs.is_empty() { Err(ReplayError::Unplayable) } else { Ok(replay) }
    }

    /// Reads the blocks and then the result. All that comes before an error is kept.
    fn read_to_end(
        &mut self,
        chunks: &mut ChunkReader,
        mark_finder: &mut MarkFinder,
    ) -> Result<(), ChunkError> {
        let mut inflated_bytes = 0;
        loop {
            let chunk = chunks.read()?;
            match chunk.kind {
                ChunkKind::BLOCK => {
                    let bytes = chunk.content().ok_or(ChunkError::Damaged)?;
                    inflated_bytes += bytes.len();
                    if inflated_bytes > MAX_INFLATED_BYTES {
                        return Err(ChunkError::Damaged);
                    }
                    self.add_block(bytes, mark_finder)?;
                }
                ChunkKind::RESULT => {
                    self.set_result(chunk.body)?;
                    return if chunks.is_empty() { Ok(()) } else { Err(ChunkError::Damaged) };
                }
                kind if kind.is_optional() => {}
                _ => return Err(ChunkError::Damaged),
            }
        }
    }

    fn add_block(
        &mut self,
        mut bytes: Vec<u8>,
        mark_finder: &mut MarkFinder,
    ) -> Result<(), ChunkError> {
        // Only the last block may be short, so nothing can follow one that is.
        let follows_short_block = !self.inputs.len().is_multiple_of(block::FRAMES);
        if follows_short_block || self.frames() >= MAX_FRAMES {
            return Err(ChunkError::Damaged);
        }
        // Marks do not depend on which move is which, so no moves are mapped.
        let block = Block::decode(&bytes, self.blocks.len(), &MoveMap::default())
            .ok_or(ChunkError::Damaged)?;
        for scene in &block.scenes {
            mark_finder.push(scene);
        }
        bytes.shrink_to_fit();
        self.blocks.push(bytes);
        self.checksums.push(block.checksum);
        self.inputs.extend(block.inputs);
        Ok(())
    }

    fn set_result(&mut self, bytes: &[u8]) -> Result<(), ChunkError> {
        let result = RecordedResult::decode(bytes).ok_or(ChunkError::Damaged)?;
        if result.frames != self.frames() {
            return Err(ChunkError::Damaged);
        }
        self.result = Some(result);
        Ok(())
    }

    /// Who played, and when.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The files that it was played with.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// How it ended, unless the end is missing.
    pub fn result(&self) -> Option<RecordedResult> {
        self.result
    }

    /// What is wrong with the file, if anything.
    pub fn defect(&self) -> Option<FileDefect> {
        self.defect
    }

    /// The last frame that can be played.
    pub fn frames(&self) -> Frame {
        self.inputs.len() as Frame
    }

    /// The confirmed inputs. The first pair made frame 1.
    pub fn inputs(&self) -> &[[Input; 2]] {
        &self.inputs
    }

    /// The checksum of the state after `frame`, if it was recorded. One is recorded for every 60th
    /// frame, and for the last.
    pub fn checksum(&self, frame: Frame) -> Option<u64> {
        let ends_block = frame == self.frames() || (frame as usize).is_multiple_of(block::FRAMES);
        let is_recorded = ends_block && (1..=self.frames()).contains(&frame);
        is_recorded.then(|| self.checksums[block::index_of(frame)])
    }

    /// The rounds and big combos, in order.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// Whether it was played by this release's rules. One that was not has checksums of another
    /// state, and may still be [reproduced](Replay::exact_match_data).
    pub fn has_current_rules(&self) -> bool {
        self.header.rules_version == RULES_VERSION
    }

    /// The recorded scene of every frame in turn, naming moves as `data` does.
    pub fn full_scenes(&self, data: &MatchData) -> impl Iterator<Item = FullScene> + use<'_> {
        self.blocks(self.move_map(data)).flat_map(|block| block.scenes)
    }

    /// Moves are matched by id, so that they need not keep their order from one release to the next.
    pub(super) fn move_map(&self, data: &MatchData) -> MoveMap {
        Side::BOTH.map(|side| {
            let recorded_ids = &self.header.players[side].moves;
            recorded_ids.iter().map(|id| data.fighters[side].find_move(id)).collect()
        })
    }

    /// Decodes every block in turn.
    pub(super) fn blocks(&self, moves: MoveMap) -> impl Iterator<Item = Block> {
        (0..self.blocks.len()).map(move |index| self.block(index, &moves))
    }

    /// Decodes the block at `index`, which must be one of the replay's.
    pub(super) fn block(&self, index: usize, moves: &MoveMap) -> Block {
        Block::decode(&self.blocks[index], index, moves)
            .expect("each block was decoded once when the file was read")
    }
}

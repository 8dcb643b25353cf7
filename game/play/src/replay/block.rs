//! A block is one second of play: a checksum, the inputs and the scenes. It is the unit in which a
//! replay is written, and a seek decodes only one.

use hindsight_sim::{FRAMES_PER_SECOND, Frame, FullScene, Input};

use super::scenes::{self, MoveMap, SceneWriter};
use super::table::Table;

/// Every block but a replay's last has this many frames.
pub(super) const FRAMES: usize = FRAMES_PER_SECOND as usize;

/// The index of the block that holds `frame`. Frames count from 1, and blocks from 0.
pub(super) fn index_of(frame: Frame) -> usize {
    (frame as usize - 1) / FRAMES
}

/// The first frame of the block at `index`.
pub(super) fn first_frame(index: usize) -> Frame {
    (index * FRAMES) as Frame + 1
}

/// A block that is being recorded.
#[derive(Debug, Default)]
pub(super) struct BlockWriter {
    inputs: Table,
    scenes: SceneWriter,
}

impl BlockWriter {
    pub(super) fn push(&mut self, inputs: [Input; 2], scene: &FullScene) {
        self.inputs.push(|row| row.extend(inputs.map(|input| i32::from(input.bits()))));
        self.scenes.push(scene);
    }

    pub(super) fn frames(&self) -> usize {
        self.inputs.rows().len()
    }

    /// The block's bytes. `checksum` is that of the state after its last frame.
    pub(super) fn encode(&self, checksum: u64) -> Vec<u8> {
        let mut bytes = checksum.to_le_bytes().to_vec();
        self.inputs.encode(&mut bytes);
        self.scenes.encode(&mut bytes);
        bytes
    }
}

/// A block that has been read. It has at least one frame.
pub(super) struct Block {
    /// The checksum of the state after its last frame.
    pub checksum: u64,
    pub inputs: Vec<[Input; 2]>,
    pub scenes: Vec<FullScene>,
}

impl Block {
    /// Reads the block at `index`. Bytes after its tables are a later release's, and are ignored.
    pub(super) fn decode(bytes: &[u8], index: usize, moves: &MoveMap) -> Option<Block> {
        let (checksum, mut rest) = bytes.split_first_chunk()?;
        let mut inputs = Vec::new();
        for row in Table::decode(&mut rest, FRAMES)?.rows() {
            let pair: &[i32; 2] = row.first_chunk()?;
            inputs.push(pair.map(|bits| Input::from_bits(bits as u8)));
        }
        if inputs.is_empty() {
            return None;
        }
        let scenes = scenes::decode(&mut rest, first_frame(index), inputs.len(), moves)?;
        Some(Block { checksum: u64::from_le_bytes(*checksum), inputs, scenes })
    }
}

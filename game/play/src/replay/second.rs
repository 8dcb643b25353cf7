//! A second of play, the unit in which a replay is written and sought: a checksum, inputs and scenes.

use hindsight_sim::{FRAMES_PER_SECOND, Frame, Input, Scene};

use super::scenes::{MoveMap, Scenes};
use super::table::Table;

/// Every second but a replay's last has this many frames.
pub(super) const FRAMES: usize = FRAMES_PER_SECOND as usize;

/// A second that is being recorded.
#[derive(Debug, Default)]
pub(super) struct Draft {
    inputs: Table,
    scenes: Scenes,
}

impl Draft {
    pub(super) fn push(&mut self, inputs: [Input; 2], scene: &Scene) {
        self.inputs.push(|row| row.extend(inputs.map(|input| i32::from(input.bits()))));
        self.scenes.push(scene);
    }

    pub(super) fn frames(&self) -> usize {
        self.inputs.rows().len()
    }

    pub(super) fn encode(&self, checksum: u64) -> Vec<u8> {
        let mut bytes = checksum.to_le_bytes().to_vec();
        self.inputs.encode(&mut bytes);
        self.scenes.encode(&mut bytes);
        bytes
    }
}

/// A second that has been read. It has at least one frame.
pub(super) struct Second {
    /// Of the state after its last frame.
    pub checksum: u64,
    pub inputs: Vec<[Input; 2]>,
    pub scenes: Vec<Scene>,
}

impl Second {
    /// Reads a replay's second number `index`, from 0. Anything after its tables is a later release's addition.
    pub(super) fn decode(bytes: &[u8], index: usize, moves: &MoveMap) -> Option<Second> {
        let (checksum, mut rest) = bytes.split_first_chunk()?;
        let table = Table::decode(&mut rest, FRAMES).filter(|table| table.rows().len() > 0)?;
        let inputs = table
            .rows()
            .map(|row| Some(row.first_chunk()?.map(|bits| Input::from_bits(bits as u8))));
        let inputs: Vec<_> = inputs.collect::<Option<_>>()?;
        let scenes = Scenes::decode(&mut rest, (index * FRAMES) as Frame + 1, inputs.len(), moves)?;
        Some(Second { checksum: u64::from_le_bytes(*checksum), inputs, scenes })
    }
}

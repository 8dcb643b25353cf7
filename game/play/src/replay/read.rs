//! Reads a replay, keeping all that comes before any damage.

use std::fmt;
use std::io::Read;
use std::path::Path;

use hindsight_data::Files;
use hindsight_sim::data::{GameData, MoveId};
use hindsight_sim::{Frame, Input, RULES_VERSION, Scene, Side};

use super::chunk::{Chunk, Chunks, Kind, Stop};
use super::marks::Marker;
use super::scenes::MoveMap;
use super::second::{self, Second};
use super::{
    Header, MAX_FILE_BYTES, MAX_FRAMES, Mark, MatchResult, ReplayError, bundle, clock_time, folder,
};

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
    /// Each second, still delta-coded: a seek decodes just one.
    seconds: Vec<Vec<u8>>,
    checksums: Vec<u64>,
    inputs: Vec<[Input; 2]>,
    marks: Vec<Mark>,
    verdict: Option<MatchResult>,
    flaw: Option<FileDefect>,
}

impl Header {
    pub(super) fn read(chunks: &mut Chunks) -> Result<Header, ReplayError> {
        next_content(chunks, Kind::HEADER)
            .and_then(|bytes| Header::decode(&bytes))
            .ok_or(ReplayError::Unplayable)
    }
}

fn next_content(chunks: &mut Chunks, kind: Kind) -> Option<Vec<u8>> {
    chunks.read().ok().filter(|chunk| chunk.kind == kind)?.content()
}

impl Replay {
    /// Reads a file.
    pub fn open(path: &Path) -> Result<Replay, ReplayError> {
        let mut bytes = Vec::new();
        folder::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        Replay::from_bytes(&bytes)
    }

    /// Reads the bytes of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Replay, ReplayError> {
        let mut chunks = Chunks::of(bytes)?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(ReplayError::TooLarge);
        }
        let header = Header::read(&mut chunks)?;
        let files = next_content(&mut chunks, Kind::FILES).and_then(|bytes| bundle::decode(&bytes));
        let files = files.ok_or(ReplayError::Unplayable)?;

        let (seconds, checksums, inputs, marks) = Default::default();
        let mut replay =
            Replay { header, files, seconds, checksums, inputs, marks, verdict: None, flaw: None };
        let mut marker = Marker::default();
        replay.flaw = replay.read_play(&mut chunks, &mut marker).err().map(|stop| match stop {
            Stop::End => FileDefect::CutShort(replay.frames()),
            Stop::Damage => FileDefect::Damaged(replay.frames()),
        });
        replay.marks = marker.finish();
        if replay.inputs.is_empty() { Err(ReplayError::Unplayable) } else { Ok(replay) }
    }

    fn read_play(&mut self, chunks: &mut Chunks, marker: &mut Marker) -> Result<(), Stop> {
        // Uncompressed, real seconds come to little more than the file. This bounds what a made-up one can claim.
        let mut room = 4 * MAX_FILE_BYTES as usize;
        loop {
            let chunk = chunks.read()?;
            match chunk.kind {
                Kind::SECOND => self.read_second(chunk, marker, &mut room).ok_or(Stop::Damage)?,
                Kind::RESULT => {
                    self.verdict = MatchResult::decode(chunk.body)
                        .filter(|verdict| verdict.frames == self.frames());
                    return if self.verdict.is_some() && chunks.is_empty() {
                        Ok(())
                    } else {
                        Err(Stop::Damage)
                    };
                }
                kind if kind.is_optional() => {}
                _ => return Err(Stop::Damage),
            }
        }
    }

    fn read_second(&mut self, chunk: Chunk, marker: &mut Marker, room: &mut usize) -> Option<()> {
        if self.frames() >= MAX_FRAMES || !self.inputs.len().is_multiple_of(second::FRAMES) {
            return None;
        }
        let mut bytes = chunk.content()?;
        *room = room.checked_sub(bytes.len())?;
        let second = Second::decode(&bytes, self.seconds.len(), &MoveMap::default())?;
        second.scenes.iter().for_each(|scene| marker.see(scene));
        bytes.shrink_to_fit();
        self.seconds.push(bytes);
        self.checksums.push(second.checksum);
        self.inputs.extend(second.inputs);
        Some(())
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
    pub fn verdict(&self) -> Option<MatchResult> {
        self.verdict
    }

    /// What is wrong with the file, if anything.
    pub fn flaw(&self) -> Option<FileDefect> {
        self.flaw
    }

    /// The last frame that can be played.
    pub fn frames(&self) -> Frame {
        self.inputs.len() as Frame
    }

    /// The confirmed inputs. The first pair made frame 1.
    pub fn inputs(&self) -> &[[Input; 2]] {
        &self.inputs
    }

    /// The checksum of the state after `frame`, if it was recorded: one is for each 60th frame, and the last.
    pub fn checksum(&self, frame: Frame) -> Option<u64> {
        let index = frame.checked_sub(1).filter(|&index| index < self.frames())? as usize;
        let recorded = frame == self.frames() || (index + 1).is_multiple_of(second::FRAMES);
        recorded.then(|| self.checksums[index / second::FRAMES])
    }

    /// The rounds and big combos, in order.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// Whether it was played by this release's rules, and so can be verified and taken over.
    pub fn has_current_rules(&self) -> bool {
        self.header.rules_version == RULES_VERSION
    }

    /// The recorded scene of every frame in turn, naming moves as `data` does.
    pub fn scenes(&self, data: &GameData) -> impl Iterator<Item = Scene> + use<'_> {
        let moves = self.move_map(data);
        (1..=self.frames())
            .step_by(second::FRAMES)
            .flat_map(move |first| self.second_of(first, &moves).scenes)
    }

    /// Moves are matched by id, so that they need not keep their order from one release to the next.
    pub(super) fn move_map(&self, data: &GameData) -> MoveMap {
        Side::BOTH.map(|side| {
            let place =
                |id: &String| data.fighters[side].moves.iter().position(|own| own.id == *id);
            self.header.players[side]
                .moves
                .iter()
                .map(|id| place(id).map(|place| MoveId(place as u8)))
                .collect()
        })
    }

    /// The second that holds `frame`, which must be one of the replay's.
    pub(super) fn second_of(&self, frame: Frame, moves: &MoveMap) -> Second {
        let index = (frame as usize - 1) / second::FRAMES;
        Second::decode(&self.seconds[index], index, moves)
            .expect("each second was decoded once when the file was read")
    }
}

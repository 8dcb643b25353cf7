//! How a recorded match ended: the last chunk of a replay.

use hindsight_sim::{Frame, Outcome, State};

use super::Header;
use super::codes::Coded;

/// The stored outcome of a match that was left or broke off. No [`Outcome`] has this code.
const NO_CONTEST: u8 = 0;

/// How a recorded match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecordedResult {
    /// The last frame.
    pub frames: Frame,
    /// Who won. There is none if the match was left or broke off.
    pub outcome: Option<Outcome>,
    /// The rounds that each side took.
    pub wins: [u8; 2],
    /// The checksum of the last frame's state.
    pub checksum: u64,
}

impl RecordedResult {
    /// The encoded length: the last frame, the outcome, each side's rounds and the checksum.
    pub(super) const BYTES: usize = 4 + 1 + 2 + 8;

    /// The result of a match that stops at `state`.
    pub(super) fn of(state: &State) -> RecordedResult {
        RecordedResult {
            frames: state.frame(),
            outcome: state.outcome(),
            wins: state.round().wins,
            checksum: state.checksum(),
        }
    }

    /// The result in words: `Ada wins 2-1`, `draw 2-2` or `no contest`.
    pub fn describe(&self, header: &Header) -> String {
        match self.outcome {
            Some(Outcome::Win(side)) => {
                let winner = &header.players[side].name;
                format!("{winner} wins {}-{}", self.wins[side], self.wins[side.other()])
            }
            Some(Outcome::Draw) => format!("draw {}-{}", self.wins[0], self.wins[1]),
            None => "no contest".to_owned(),
        }
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let mut bytes = self.frames.to_le_bytes().to_vec();
        bytes.push(self.outcome.map_or(NO_CONTEST, |outcome| outcome.code() as u8));
        bytes.extend(self.wins);
        bytes.extend(self.checksum.to_le_bytes());
        bytes
    }

    pub(super) fn decode(bytes: &[u8]) -> Option<RecordedResult> {
        let (frames, rest) = bytes.split_first_chunk()?;
        let (&[outcome, p1, p2], checksum) = rest.split_first_chunk()?;
        Some(RecordedResult {
            frames: Frame::from_le_bytes(*frames),
            outcome: (outcome != NO_CONTEST).then(|| Outcome::from_code(outcome.into())),
            wins: [p1, p2],
            checksum: u64::from_le_bytes(checksum.try_into().ok()?),
        })
    }
}

//! What a replay says about its match: who played, and how it ended.

use std::fmt;

use hindsight_data::clean_name;
use hindsight_sim::data::{GameData, MoveSet, Options};
use hindsight_sim::{FRAMES_PER_SECOND, Frame, Outcome, RULES_VERSION, Side};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::codes::Coded;
use crate::MatchSetup;

/// The format's limit on any one text in a header, in characters.
const MAX_TEXT: usize = 64;

/// How a match was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// Two players at one machine.
    Local,
    /// Against the CPU.
    Cpu,
    /// Over a network.
    Online,
    /// Over the lab's simulated link.
    Lab,
    /// A way that this release does not know.
    #[serde(other)]
    Other,
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Mode::Local => "local",
            Mode::Cpu => "CPU",
            Mode::Online => "online",
            Mode::Lab => "lab",
            Mode::Other => "other",
        })
    }
}

/// One side of a recorded match. Its text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RecordedPlayer {
    /// The player's name.
    pub name: String,
    /// The id of their fighter.
    pub fighter: String,
    /// That fighter's name on screen.
    pub fighter_name: String,
    /// The ids of the fighter's moves, which scenes refer to by place.
    pub(super) moves: Vec<String>,
}

/// All that is known when a match begins. It is stored as JSON, and unknown keys are passed over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Header {
    /// The version of the rules that it was played by.
    pub rules_version: u16,
    /// The release that recorded it.
    pub game_version: String,
    /// When it began, in milliseconds since 1970.
    pub started_ms: i64,
    /// How it was played.
    pub mode: Mode,
    /// Who played.
    pub players: [RecordedPlayer; 2],
    /// The id of the stage.
    pub stage: String,
    /// What the fighters' luck started from.
    pub seed: u64,
    rounds: u8,
    round_seconds: u16,
    shortcuts: bool,
}

impl Header {
    /// The header of a match that begins now.
    pub fn new(mode: Mode, names: [&str; 2], stage: &str, seed: u64, data: &GameData) -> Header {
        let players = Side::BOTH.map(|side| {
            let fighter = &data.fighters[side];
            let moves = fighter.moves.iter().map(|own| own.id.clone()).collect();
            RecordedPlayer {
                name: clean_name(names[side]),
                fighter: fighter.id.clone(),
                fighter_name: printable(&fighter.name),
                moves,
            }
        });
        Header {
            rules_version: RULES_VERSION,
            game_version: env!("CARGO_PKG_VERSION").to_owned(),
            started_ms: Timestamp::now().as_millisecond(),
            mode,
            players,
            stage: stage.to_owned(),
            seed,
            rounds: data.options.rounds,
            round_seconds: data.options.round_seconds,
            shortcuts: data.options.shortcuts,
        }
    }

    /// The match that was recorded.
    pub fn setup(&self) -> MatchSetup {
        MatchSetup {
            mode: self.mode,
            fighters: self.players.each_ref().map(|player| player.fighter.clone()),
            stage: self.stage.clone(),
            options: self.options(),
            names: self.players.each_ref().map(|player| player.name.clone()),
            seed: self.seed,
        }
    }

    /// What the players chose.
    pub fn options(&self) -> Options {
        Options {
            rounds: self.rounds,
            round_seconds: self.round_seconds,
            shortcuts: self.shortcuts,
            practice: false,
        }
    }

    /// When the match began, by this machine's clock: `2026-03-14 21:05`.
    pub fn date(&self) -> String {
        self.local_time("%Y-%m-%d %H:%M")
    }

    /// When the match began, in RFC 3339 form.
    pub fn timestamp(&self) -> String {
        self.started().to_string()
    }

    pub(super) fn local_time(&self, format: &str) -> String {
        self.started().to_zoned(TimeZone::system()).strftime(format).to_string()
    }

    fn started(&self) -> Timestamp {
        Timestamp::from_millisecond(self.started_ms).unwrap_or_default()
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("a header holds only text and numbers")
    }

    pub(super) fn decode(bytes: &[u8]) -> Option<Header> {
        let mut header: Header = serde_json::from_slice(bytes).ok()?;
        let [p1, p2] = &mut header.players;
        let players = [p1, p2]
            .into_iter()
            .flat_map(|own| [&mut own.name, &mut own.fighter, &mut own.fighter_name]);
        for text in players.chain([&mut header.game_version, &mut header.stage]) {
            *text = printable(text);
        }
        let is_valid = header.options().is_playable()
            && header.players.iter().all(|player| player.moves.len() <= MoveSet::CAPACITY);
        is_valid.then_some(header)
    }
}

fn printable(text: &str) -> String {
    hindsight_data::printable(text).chars().take(MAX_TEXT).collect()
}

/// How a recorded match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchResult {
    /// The last frame.
    pub frames: Frame,
    /// Who won. There is none if the match was left or broke off.
    pub outcome: Option<Outcome>,
    /// The rounds that each side took.
    pub wins: [u8; 2],
    /// The checksum of the last frame's state.
    pub checksum: u64,
}

impl MatchResult {
    pub(super) const BYTES: usize = 15;

    /// The result in words: `Ada wins 2-1`, `draw 2-2` or `no contest`.
    pub fn describe(&self, header: &Header) -> String {
        match self.outcome {
            Some(Outcome::Win(side)) => {
                format!(
                    "{} wins {}-{}",
                    header.players[side].name,
                    self.wins[side],
                    self.wins[side.other()]
                )
            }
            Some(Outcome::Draw) => format!("draw {}-{}", self.wins[0], self.wins[1]),
            None => "no contest".to_owned(),
        }
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let outcome = self.outcome.map_or(0, Outcome::code) as u8;
        [&self.frames.to_le_bytes()[..], &[outcome], &self.wins, &self.checksum.to_le_bytes()]
            .concat()
    }

    pub(super) fn decode(bytes: &[u8]) -> Option<MatchResult> {
        let (frames, rest) = bytes.split_first_chunk()?;
        let (&[outcome, p1, p2], checksum) = rest.split_first_chunk()?;
        Some(MatchResult {
            frames: Frame::from_le_bytes(*frames),
            outcome: (outcome != 0).then(|| Outcome::from_code(outcome.into())),
            wins: [p1, p2],
            checksum: u64::from_le_bytes(checksum.try_into().ok()?),
        })
    }
}

/// A number of frames as minutes and seconds: `2:05`.
pub fn clock_time(frames: Frame) -> String {
    let seconds = frames / FRAMES_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

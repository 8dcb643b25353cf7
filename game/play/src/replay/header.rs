//! A replay's first chunk: who played, when, and with what settings.

use std::fmt;

use hindsight_data::clean_name;
use hindsight_sim::data::{InputStyle, MatchData, MoveSet, Options};
use hindsight_sim::{RULES_VERSION, Side};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::ReplayError;
use super::chunk::{ChunkKind, ChunkReader};
use crate::MatchSetup;

/// The format's limit on any one text in a header, in characters.
const MAX_TEXT_CHARS: usize = 64;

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
    /// A mode that this release does not know.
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
    /// The ids of the fighter's moves, which scenes refer to by index.
    pub(super) moves: Vec<String>,
}

/// All that is known when a match begins. It is stored as JSON, and unknown keys are ignored.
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
    /// The seed of the simulation's random numbers.
    pub seed: u64,
    rounds: u8,
    round_seconds: u16,
    shortcuts: bool,
    #[serde(default)]
    input_styles: [InputStyle; 2],
    #[serde(default)]
    pub(crate) palettes: [u8; 2],
    /// Whether it was played with no more than a [`GameData`](hindsight_sim::data::GameData),
    /// whatever else its files hold.
    #[serde(default)]
    pub(super) closed_tables: bool,
}

impl Header {
    /// The header of a match that begins now.
    pub fn of(mode: Mode, names: [&str; 2], stage: &str, seed: u64, data: &MatchData) -> Header {
        let players = Side::BOTH.map(|side| {
            let fighter = &data.fighters[side];
            let moves = fighter.moves.iter().map(|listed| listed.id.clone()).collect();
            RecordedPlayer {
                name: clean_name(names[side]),
                fighter: fighter.id.clone(),
                fighter_name: sanitised(&fighter.name),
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
            input_styles: data.input_styles,
            palettes: [0; 2],
            closed_tables: data.is_plain(),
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
            input_styles: self.input_styles,
            palettes: self.palettes,
        }
    }

    /// The rounds, the clock and whether shortcuts were allowed.
    pub fn options(&self) -> Options {
        Options {
            rounds: self.rounds,
            round_seconds: self.round_seconds,
            shortcuts: self.shortcuts,
            practice: false,
        }
    }

    /// When the match began, in this machine's time zone: `2026-03-14 21:05`.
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

    /// Reads the header, which must be the next chunk.
    pub(super) fn read(chunks: &mut ChunkReader) -> Result<Header, ReplayError> {
        let bytes = chunks.read_content(ChunkKind::HEADER).ok_or(ReplayError::Unplayable)?;
        Header::decode(&bytes).ok_or(ReplayError::Unplayable)
    }

    fn decode(bytes: &[u8]) -> Option<Header> {
        let mut header: Header = serde_json::from_slice(bytes).ok()?;
        header.game_version = sanitised(&header.game_version);
        header.stage = sanitised(&header.stage);
        for player in &mut header.players {
            player.name = sanitised(&player.name);
            player.fighter = sanitised(&player.fighter);
            player.fighter_name = sanitised(&player.fighter_name);
        }
        let is_valid = header.options().is_playable()
            && header.players.iter().all(|player| player.moves.len() <= MoveSet::CAPACITY);
        is_valid.then_some(header)
    }
}

/// Text that is safe to print, and within the format's limit.
fn sanitised(text: &str) -> String {
    hindsight_data::printable(text).chars().take(MAX_TEXT_CHARS).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// The palettes of a mirror match whose header has `palettes`, or lacks the key.
    fn worn(palettes: Option<Value>) -> Option<[u8; 2]> {
        let library = hindsight_data::shipped();
        let data = library.match_data(["ember"; 2], library.rules().options).unwrap();
        let header = Header::of(Mode::Local, ["Ada", "Bo"], "temple", 1, &data);
        let mut keys = serde_json::to_value(header).unwrap().as_object().unwrap().clone();
        keys.remove("palettes").unwrap();
        keys.extend(palettes.map(|value| ("palettes".to_owned(), value)));
        Some(Header::decode(&serde_json::to_vec(&keys).unwrap())?.setup().worn_palettes())
    }

    #[test]
    fn a_header_without_palettes_has_the_first_two_for_a_mirror_match() {
        assert_eq!(worn(None), Some([0, 1]));
    }

    #[test]
    fn a_palette_that_does_not_exist_becomes_the_first() {
        assert_eq!(worn(Some(json!([3, 2]))), Some([3, 2]));
        assert_eq!(worn(Some(json!([3, 200]))), Some([3, 0]));
    }
}

//! What a player chooses before hosting or joining.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use hindsight_netcode::MAX_INPUT_DELAY;
use hindsight_sim::data::Options;
use serde::{Deserialize, Serialize};

use super::Trouble;
use hindsight_play::Level;

/// The frames between a press and its effect. More of them mean shorter rollbacks for their owner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Delay {
    /// Chosen from the ping and the jitter as each match begins.
    #[default]
    Auto,
    /// Up to [`MAX_INPUT_DELAY`].
    Frames(u32),
}

impl std::str::FromStr for Delay {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(frames @ 0..=MAX_INPUT_DELAY) => Ok(Self::Frames(frames)),
            _ if text.eq_ignore_ascii_case("auto") => Ok(Self::Auto),
            _ => Err(format!("expected `auto` or a number from 0 to {MAX_INPUT_DELAY}")),
        }
    }
}

impl fmt::Display for Delay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Auto => f.write_str("auto"),
            Self::Frames(frames) => frames.fmt(f),
        }
    }
}

/// How a [`Peer`](super::Peer) plays. Start from the default and change fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PeerSettings {
    /// What the opponent sees. Empty gives "Player 1" or "Player 2".
    pub name: String,
    /// The first choice; with none, the first of the roster.
    pub fighter: Option<String>,
    /// The host's first choice; with none, the first stage.
    pub stage: Option<String>,
    /// The host's first choice; with none, those of the rules.
    pub options: Option<Options>,
    /// This side's input delay.
    pub delay: Delay,
    /// This side's rollback limit; 0 is delay-based play.
    pub max_rollback: u32,
    /// Both sides must give the same.
    pub password: String,
    /// Whether a host lets spectators in.
    pub allows_spectators: bool,
    /// How long to wait for a silent opponent.
    pub timeout: Duration,
    /// The CPU plays, readies up and accepts rematches.
    pub bot: Option<Level>,
    /// Seeds the bot and the link's faults; with none, they are random.
    pub seed: Option<u64>,
    /// Nobody is watching: ready up at once, with no pause on the result.
    pub headless: bool,
    /// Leave after this many matches.
    pub matches: Option<u32>,
    /// Where replays go; with none, nothing is recorded.
    pub replays: Option<PathBuf>,
    /// Where logs go; with none, none is written.
    pub logs: Option<PathBuf>,
    /// Faults for testing.
    pub trouble: Trouble,
}

impl Default for PeerSettings {
    fn default() -> Self {
        Self {
            name: String::new(),
            fighter: None,
            stage: None,
            options: None,
            delay: Delay::Auto,
            max_rollback: 8,
            password: String::new(),
            allows_spectators: true,
            timeout: Duration::from_secs(20),
            bot: None,
            seed: None,
            headless: false,
            matches: None,
            replays: None,
            logs: None,
            trouble: Trouble::default(),
        }
    }
}

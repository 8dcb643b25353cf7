//! What a player chooses before hosting or joining.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use hindsight_netcode::{EndpointConfig, MAX_INPUT_DELAY};
use hindsight_play::replay::Mode;
use hindsight_play::{Level, Skill};
use hindsight_sim::Side;
use hindsight_sim::data::{InputStyle, Options};
use serde::{Deserialize, Serialize};

use crate::seat_file::SeatFile;
use crate::sharing::Consent;
use crate::version::{GAME_NAME, GAME_VERSION};
use crate::{FaultPlan, LinkRecorder, ScreenSide, Trace};

/// The usual rollback limit, which is GGPO's too. It covers a round trip of about 270 ms.
pub const DEFAULT_MAX_ROLLBACK: u32 = 8;
/// How long a silent opponent is usually waited for: long enough for Wi-Fi to reconnect.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(20);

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

/// How a [`Peer`](crate::Peer) plays. Start from the default and change fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PeerSettings {
    /// The player's name, which the opponent sees. Empty gives "Player 1" or "Player 2".
    pub name: String,
    /// The id of the fighter to start with; with none, the first of the roster.
    pub fighter: Option<String>,
    /// The colours to start with, from 0.
    pub palette: u8,
    /// The id of the stage that this player asks for. If neither asks for one, it is the host's
    /// first that is not for training.
    pub stage: Option<String>,
    /// Where this player stands on their own screen; with none, a host on the left and a guest on
    /// the right.
    pub screen_side: Option<ScreenSide>,
    /// Whether a host starts with each player's fighter hidden from the other until both are ready.
    pub blind_pick: bool,
    /// The options that a host starts with; with none, those of `rules.toml`.
    pub options: Option<Options>,
    /// How this side's inputs are read. A bot's are always read in the default way.
    pub input_style: InputStyle,
    /// This side's input delay.
    pub delay: Delay,
    /// This side's rollback limit; 0 is delay-based play. One that is too low for the link adds to
    /// this side's input delay.
    pub max_rollback: u32,
    /// Both sides must give the same password. Empty is none.
    pub password: String,
    /// Whether a host lets spectators in.
    pub allows_spectators: bool,
    /// Whether a fighter that this side lacks, and the host's rules, are taken without asking.
    pub accepts_fighters: bool,
    /// Whether a player with no window prints what the others say.
    pub prints_chat: bool,
    /// Whether this player sits out on entering a party, its host included.
    pub sits_out: bool,
    /// How long to wait for a silent opponent.
    pub timeout: Duration,
    /// The CPU plays, readies up and accepts rematches.
    pub bot: Option<Level>,
    /// As `bot`, for any [`Skill`]. If both are given, this one counts.
    pub bot_skill: Option<Skill>,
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
    /// Where the secret goes that gets the player's seat back after a crash; with none, it cannot.
    pub seats: Option<PathBuf>,
    /// Takes a row for each tick.
    pub trace: Option<Trace>,
    /// Takes the link's delays and losses.
    pub link_recorder: Option<LinkRecorder>,
    /// Faults for testing.
    pub trouble: FaultPlan,
    /// Whether a correction fades over a few frames. Testers turn it off to see what it hides.
    pub smoothing: bool,
    /// Whether a hit's sound and sparks wait for its frame to be confirmed.
    pub deferral: bool,
    /// Ready up for each match without being asked, as a bot does.
    pub(crate) readies_itself: bool,
    /// How its replays say that they were played.
    pub(crate) replay_mode: Mode,
}

impl Default for PeerSettings {
    fn default() -> Self {
        Self {
            name: String::new(),
            fighter: None,
            palette: 0,
            stage: None,
            screen_side: None,
            blind_pick: false,
            options: None,
            input_style: InputStyle::default(),
            delay: Delay::Auto,
            max_rollback: DEFAULT_MAX_ROLLBACK,
            password: String::new(),
            allows_spectators: true,
            accepts_fighters: false,
            prints_chat: true,
            sits_out: false,
            timeout: DEFAULT_TIMEOUT,
            bot: None,
            bot_skill: None,
            seed: None,
            headless: false,
            matches: None,
            replays: None,
            logs: None,
            seats: None,
            trace: None,
            link_recorder: None,
            trouble: FaultPlan::default(),
            smoothing: true,
            deferral: true,
            readies_itself: false,
            replay_mode: Mode::Online,
        }
    }
}

impl PeerSettings {
    /// Whether this player has lately crashed as a guest, so that a game which is listed as taken may
    /// be keeping their seat.
    pub fn may_have_seat(&self) -> bool {
        self.seats.as_ref().is_some_and(|folder| SeatFile::is_left(folder, Side::P2, &self.name))
    }

    /// Takes all that a player can choose in a lobby, or during a match.
    pub(crate) fn take_choices_from(&mut self, other: &Self) {
        self.fighter.clone_from(&other.fighter);
        self.palette = other.palette;
        self.stage.clone_from(&other.stage);
        self.screen_side = other.screen_side;
        self.delay = other.delay;
        self.input_style = other.input_style;
    }

    pub(crate) fn endpoint_config(&self) -> EndpointConfig {
        let mut config = EndpointConfig::new(GAME_NAME, GAME_VERSION);
        // A password that is pasted often brings a space or a line end with it.
        config.password = self.password.trim().to_owned();
        config.timeout = self.timeout;
        config
    }

    /// The skill of the bot, if one plays.
    pub(crate) fn skill(&self) -> Option<Skill> {
        self.bot_skill.or(self.bot.map(Skill::from))
    }

    /// The style for whoever plays. The CPU plans its presses for the default one.
    pub(crate) fn style_in_force(&self) -> InputStyle {
        if self.skill().is_some() { InputStyle::default() } else { self.input_style }
    }

    pub(crate) fn consent(&self) -> Consent {
        if self.accepts_fighters {
            Consent::Always
        } else if self.is_unattended() {
            Consent::Never
        } else {
            Consent::Ask
        }
    }

    /// Whether there is nobody to ready up, or to choose another fighter.
    pub(crate) fn is_unattended(&self) -> bool {
        self.headless || self.skill().is_some() || self.readies_itself
    }
}

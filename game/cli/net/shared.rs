//! The groups of options that several of the online commands and the lab share.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use clap::builder::TypedValueParser;
use clap::{Args, value_parser};
use hindsight_client::Start;
use hindsight_data::Library;
use hindsight_online::{
    Conditions, DEFAULT_MAX_ROLLBACK, DEFAULT_TIMEOUT, Delay, MAX_ROLLBACK, Party, Peer,
    PeerSettings, Report, ScreenSide,
};
use hindsight_play::Skill;
use hindsight_settings::{Settings, Store};
use hindsight_sim::data::Options;
use hindsight_tools::net as tools;

use super::faults::{FaultArgs, MAX_SECONDS, number};
use super::measure::MeasureArgs;
use crate::cli::window::Window;
use crate::cli::{CommonArgs, home, values};

/// The stage and the rules, online or in the lab.
#[derive(Args)]
pub(super) struct MatchArgs {
    /// Where to fight
    #[arg(long, value_name = "ID")]
    pub(super) stage: Option<String>,
    /// Rounds needed to win
    #[arg(long, value_name = "N", value_parser = values::rounds())]
    pub(super) rounds: Option<u8>,
    /// The clock
    #[arg(long, value_name = "N", value_parser = values::round_seconds())]
    pub(super) round_seconds: Option<u16>,
}

/// What the host of an online game decides.
#[derive(Args)]
pub(super) struct HostedMatchArgs {
    #[command(flatten)]
    match_args: MatchArgs,
    /// Neither player sees the other's fighter until both are ready
    #[arg(long)]
    blind_pick: bool,
}

/// How a side plays, online or in the lab.
#[derive(Args)]
pub(super) struct PlayArgs {
    /// Your fighter
    #[arg(long, value_name = "ID")]
    pub(super) fighter: Option<String>,
    /// Input delay, 0 to 10 frames [default: auto]
    #[arg(long, value_name = "N|auto")]
    pub(super) delay: Option<Delay>,
    /// How many frames may be predicted; 0 is delay-based play. Too few for the link add to your delay
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_ROLLBACK, value_parser = rollback_limit())]
    pub(super) max_rollback: u32,
    /// The CPU plays (in the lab, both sides): beginner, easy, normal, hard or masher
    #[arg(long, value_name = "LEVEL")]
    pub(super) bot: Option<Skill>,
    /// Stop after this many matches
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub(super) matches: Option<u32>,
}

/// How a run is carried out.
#[derive(Args)]
pub(super) struct RunArgs {
    /// No window or sound
    #[arg(long)]
    pub(super) headless: bool,
    /// Seeds the bot and the link's faults, and in the lab everything [default: random]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Write a JSON report here on exit, however it ended
    #[arg(long, value_name = "FILE")]
    pub(super) report: Option<PathBuf>,
    #[command(flatten)]
    pub(super) window: Window,
}

/// What a player and a spectator both say about their connection.
#[derive(Args)]
pub(super) struct LinkArgs {
    /// Everyone must give the same as the host
    #[arg(long, value_name = "TEXT")]
    pub(super) password: Option<String>,
    /// Give up on the other side after this long a silence
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_TIMEOUT.as_secs_f64(), value_parser = number(0.25..=MAX_SECONDS))]
    pub(super) timeout: f64,
    /// Take a fighter that you lack, and the host's rules, without asking; for this connection only
    #[arg(long)]
    accept_fighters: bool,
}

#[derive(Args)]
pub(super) struct PlayerArgs {
    /// What your opponent sees
    #[arg(long, value_name = "TEXT")]
    pub(super) name: Option<String>,
    /// Where you stand on your own screen; you may both choose the same [default: the host is on the left]
    #[arg(long, value_name = "left|right")]
    side: Option<ScreenSide>,
    #[command(flatten)]
    pub(super) link: LinkArgs,
    #[command(flatten)]
    pub(super) play: PlayArgs,
    #[command(flatten)]
    pub(super) run: RunArgs,
    #[command(flatten)]
    pub(super) faults: FaultArgs,
    #[command(flatten)]
    measure: MeasureArgs,
}

/// What a player's command has opened.
pub(super) enum Game {
    /// A guest's may yet lead to a party.
    Peer(Box<Peer>),
    Party(Box<Party>),
}

impl From<Peer> for Game {
    fn from(peer: Peer) -> Self {
        Self::Peer(Box::new(peer))
    }
}

impl LinkArgs {
    pub(super) fn apply_to(&self, settings: &mut PeerSettings) {
        settings.password = self.password.clone().unwrap_or_default();
        settings.timeout = Duration::from_secs_f64(self.timeout);
        settings.accepts_fighters = self.accept_fighters;
    }
}

impl PlayerArgs {
    /// Plays the game that `open` makes, which is also given the STUN servers in the player's
    /// settings. With `hole_punch_timeout`, a headless peer asks for a friend's address.
    pub(super) fn run(
        self,
        common: &CommonArgs,
        hole_punch_timeout: Option<Duration>,
        open: impl FnOnce(Arc<Library>, PeerSettings, &str) -> anyhow::Result<Game>,
    ) -> anyhow::Result<ExitCode> {
        let (library, game, measurements) = self.run.prepare(|| {
            let library = common.library()?;
            let home = home(common)?;
            let saved = Store::peek(&home.settings);
            // A script gets the same bot on every machine, whatever its owner has chosen in the menus.
            let mut settings = if self.run.headless {
                Settings::default().peer_settings(&home)
            } else {
                saved.peer_settings(&home)
            };
            self.apply_to(&mut settings);
            let measurements = self.measure.open(&[&self.run.report])?;
            settings.trace = measurements.trace();
            settings.link_recorder = measurements.link_recorder();
            let game = open(library.clone(), settings, &saved.online.stun_servers)?;
            Ok((library, game, measurements))
        })?;
        let result = if self.run.headless {
            let report = self.run.report.as_deref();
            let played = match game {
                Game::Peer(peer) => {
                    tools::play(*peer, hole_punch_timeout, self.play.matches, report)
                }
                Game::Party(party) => tools::play_in_party(*party, report),
            };
            played.map(|()| ExitCode::SUCCESS)
        } else {
            let report = self.run.report;
            let start = match game {
                Game::Peer(peer) => Start::Online { peer, report },
                Game::Party(party) => Start::Party { party, report },
            };
            self.run.window.open(common, library, start)
        };
        measurements.finish(result)
    }

    fn apply_to(&self, settings: &mut PeerSettings) {
        self.link.apply_to(settings);
        if let Some(name) = &self.name {
            settings.name = name.clone();
        }
        if let Some(delay) = self.play.delay {
            settings.delay = delay;
        }
        settings.screen_side = self.side.or(settings.screen_side);
        settings.fighter = self.play.fighter.clone();
        settings.max_rollback = self.play.max_rollback;
        settings.bot_skill = self.play.bot;
        settings.matches = self.play.matches;
        settings.seed = self.run.seed;
        settings.headless = self.run.headless;
        settings.trouble = self.faults.plan(Conditions::default());
        settings.smoothing = !self.faults.no_smoothing;
        settings.deferral = !self.faults.no_deferral;
    }
}

impl RunArgs {
    /// Makes what the run needs. If that fails, the report says why.
    pub(super) fn prepare<T>(&self, make: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
        if self.headless {
            tools::catch_interrupts();
        }
        if let Some(report) = &self.report {
            check_writable(report)?;
        }
        make().inspect_err(|error| {
            let report = match error.downcast_ref::<tools::HostNotFound>() {
                Some(not_found) => Report::ended_early(&not_found.0),
                None => Report::failed(format!("{error:#}")),
            };
            // The first failure is the one to tell.
            let _ = tools::write_report(&report, self.report.as_deref());
        })
    }
}

pub(super) fn rollback_limit() -> impl TypedValueParser<Value = u32> {
    value_parser!(u32).range(..=i64::from(MAX_ROLLBACK))
}

/// Finds a mistyped path now, and not after an hour of play.
pub(super) fn check_writable(path: &Path) -> anyhow::Result<()> {
    anyhow::ensure!(!path.is_dir(), "{} is a folder, not a file", path.display());
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder).with_context(|| format!("{} cannot be written", path.display()))
}

impl HostedMatchArgs {
    pub(super) fn applied_to(self, mut settings: PeerSettings, library: &Library) -> PeerSettings {
        settings.options = self.match_args.options(library.rules().options);
        settings.stage = self.match_args.stage;
        settings.blind_pick = self.blind_pick;
        settings
    }
}

impl MatchArgs {
    /// `usual` with these options over it, if any was given.
    pub(super) fn options(&self, usual: Options) -> Option<Options> {
        (self.rounds.is_some() || self.round_seconds.is_some()).then_some(Options {
            rounds: self.rounds.unwrap_or(usual.rounds),
            round_seconds: self.round_seconds.unwrap_or(usual.round_seconds),
            ..usual
        })
    }
}

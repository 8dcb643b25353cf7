//! `host`, `join`, `lab` and `inspect`.

mod lab;
mod trouble;

use std::net::IpAddr;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use clap::{Args, Subcommand, value_parser};
use hindsight_client::Start;
use hindsight_data::Library;
use hindsight_sim::{Frame, data::Options};
use hindsight_tools::net as tools;
use hindsight_versus::Level;
use hindsight_versus::online::{
    Conditions, DEFAULT_PORT, Delay, MAX_ROLLBACK, OnlineError, Peer, PeerSettings, Report,
};

use self::trouble::{MAX_SECONDS, TroubleArgs, number};
use super::Common;

#[derive(Subcommand)]
pub(super) enum Command {
    /// Wait for a friend to join
    #[command(
        after_help = "Example:\n  hindsight host --name Ada --fighter gale --password \"open sesame\""
    )]
    Host(Host),
    /// Join a friend who is hosting
    #[command(after_help = "Example:\n  hindsight join 192.168.1.20 --name Bo")]
    Join(Join),
    /// Two real peers side by side, joined by a simulated link
    #[command(after_help = lab::EXAMPLES)]
    Lab(lab::LabArgs),
    /// Show where two desync logs or replays first differ; exits 1 if they do
    #[command(after_help = "Example:\n  hindsight inspect mine.json theirs.json --frame 410-412")]
    Inspect(Inspect),
}

#[derive(Args)]
pub(super) struct Host {
    /// The UDP port; 0 picks one
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    port: u16,
    /// Listen on this address alone [default: all, IPv4 and IPv6]
    #[arg(long, value_name = "IP", value_parser = ip)]
    bind: Option<IpAddr>,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    player: Player,
}

#[derive(Args)]
pub(super) struct Join {
    /// IPv4, IPv6 or a host name, with or without :PORT
    address: String,
    #[command(flatten)]
    player: Player,
}

#[derive(Args)]
pub(super) struct Inspect {
    /// A log or a replay
    a: PathBuf,
    /// Another of the same match
    b: PathBuf,
    /// Also show every field of these frames
    #[arg(long, value_name = "N[-N]", value_parser = frames)]
    frame: Vec<RangeInclusive<Frame>>,
}

/// What the host decides.
#[derive(Args)]
struct Terms {
    /// Where to fight
    #[arg(long, value_name = "ID")]
    stage: Option<String>,
    /// Rounds needed to win
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(Options::MAX_ROUNDS)))]
    rounds: Option<u8>,
    /// The clock
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=i64::from(Options::MAX_ROUND_SECONDS)))]
    round_seconds: Option<u16>,
}

/// How a side plays, online or in the lab.
#[derive(Args)]
struct Play {
    /// Your fighter
    #[arg(long, value_name = "ID")]
    fighter: Option<String>,
    /// Input delay, 0 to 10 frames [default: auto]
    #[arg(long, value_name = "N|auto")]
    delay: Option<Delay>,
    /// How many frames may be predicted; 0 is delay-based play
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(..=i64::from(MAX_ROLLBACK)))]
    max_rollback: u32,
    /// The CPU plays (in the lab, both sides): easy, normal, hard or masher
    #[arg(long, value_name = "LEVEL")]
    bot: Option<Level>,
    /// Stop after this many matches
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    matches: Option<u32>,
}

/// How a run is carried out.
#[derive(Args)]
struct Run {
    /// No window or sound
    #[arg(long)]
    headless: bool,
    /// Seeds the bot and the link's faults, and in the lab everything [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write a JSON report here on exit, however it ended
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    window: super::window::Window,
}

#[derive(Args)]
struct Player {
    /// What your opponent sees
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// Both must give the same
    #[arg(long, value_name = "TEXT")]
    password: Option<String>,
    /// Give up on a silent opponent after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 20.0, value_parser = number(0.25..=MAX_SECONDS))]
    timeout: f64,
    #[command(flatten)]
    play: Play,
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    trouble: TroubleArgs,
}

impl Command {
    pub(super) fn run(self, common: &Common) -> anyhow::Result<ExitCode> {
        match self {
            Command::Host(Host { port, bind, terms, player }) => {
                player.run(common, |library, mut settings| {
                    (settings.options, settings.stage) = (terms.options(&library), terms.stage);
                    Peer::host(library, settings, bind, port).inspect(tools::announce)
                })
            }
            Command::Join(Join { address, player }) => {
                player.run(common, |library, settings| Peer::join(library, settings, &address))
            }
            Command::Lab(lab) => lab.run(common),
            Command::Inspect(Inspect { a, b, frame }) => {
                tools::inspect([&a, &b], &frame).map(|()| ExitCode::SUCCESS)
            }
        }
    }
}

impl Player {
    fn run(
        self,
        common: &Common,
        open: impl FnOnce(Arc<Library>, PeerSettings) -> Result<Peer, OnlineError>,
    ) -> anyhow::Result<ExitCode> {
        let (library, mut peer) = self.run.prepare(|| {
            let library = common.library()?;
            Ok((library.clone(), open(library, self.settings(common)?)?))
        })?;
        peer.set_concealment(!self.trouble.no_smoothing, !self.trouble.no_deferral);
        if !self.run.headless {
            let start = Start::Online { peer: Box::new(peer), report: self.run.report };
            return self.run.window.open(common, library, start);
        }
        tools::play(peer, self.play.matches, self.run.report.as_deref()).map(|()| ExitCode::SUCCESS)
    }

    fn settings(&self, common: &Common) -> anyhow::Result<PeerSettings> {
        let (home, mut settings) = (common.home()?, PeerSettings::default());
        if !self.run.headless {
            (settings.name, settings.delay) = hindsight_client::remembered(&home);
        }
        settings.name = self.name.clone().unwrap_or(settings.name);
        settings.fighter = self.play.fighter.clone();
        settings.delay = self.play.delay.unwrap_or(settings.delay);
        settings.max_rollback = self.play.max_rollback;
        settings.password = self.password.clone().unwrap_or_default();
        settings.timeout = Duration::from_secs_f64(self.timeout);
        settings.bot = self.play.bot;
        settings.seed = self.run.seed;
        settings.headless = self.run.headless;
        settings.matches = self.play.matches;
        (settings.replays, settings.logs) = (Some(home.replays), Some(home.logs));
        settings.trouble = self.trouble.trouble(Conditions::default());
        Ok(settings)
    }
}

impl Run {
    /// Makes what the run needs. If that fails, the report says why.
    fn prepare<T>(&self, make: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
        if self.headless {
            tools::catch_interrupts();
        }
        self.report.as_deref().map_or(Ok(()), check_writable)?;
        make().inspect_err(|error| {
            // The first failure is the one to tell.
            let _ =
                tools::write_report(&Report::failed(format!("{error:#}")), self.report.as_deref());
        })
    }
}

/// Finds a mistyped path now, and not after an hour of play.
fn check_writable(path: &Path) -> anyhow::Result<()> {
    anyhow::ensure!(!path.is_dir(), "{} is a folder, not a file", path.display());
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder).with_context(|| format!("{} cannot be written", path.display()))
}

impl Terms {
    fn options(&self, library: &Library) -> Option<Options> {
        let usual = library.rules().options;
        (self.rounds.is_some() || self.round_seconds.is_some()).then_some(Options {
            rounds: self.rounds.unwrap_or(usual.rounds),
            round_seconds: self.round_seconds.unwrap_or(usual.round_seconds),
            ..usual
        })
    }
}

fn ip(text: &str) -> Result<IpAddr, &'static str> {
    text.trim()
        .trim_matches(['[', ']'])
        .parse()
        .map_err(|_| "expected an IP address of this computer, with no port")
}

fn frames(text: &str) -> Result<RangeInclusive<Frame>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse(), last.parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("expected a frame, such as 410, or a range, such as 410-412"),
    }
}

//! The commands for online play, the server and the lab.

mod lab;
mod place;
mod server;
mod trouble;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use clap::{Args, Subcommand, value_parser};
use hindsight_client::{Remembered, Start};
use hindsight_data::Library;
use hindsight_online::{
    Conditions, DEFAULT_PORT, Delay, MAX_ROLLBACK, Onlooker, Peer, PeerSettings, Report,
};
use hindsight_play::Level;
use hindsight_sim::{Frame, data::Options};
use hindsight_tools::net as tools;

use self::place::{Doors, Socket, Target};
use self::trouble::{MAX_SECONDS, TroubleArgs, number};
use super::Common;

#[derive(Subcommand)]
pub(super) enum Command {
    /// Wait for a friend to join
    #[command(
        after_help = "Example:\n  hindsight host --name Ada --fighter gale --password \"open sesame\"\n  hindsight host --lan --upnp\n  hindsight host --server play.example.org --referee"
    )]
    Host(Host),
    /// Join a friend who is hosting
    #[command(
        after_help = "Example:\n  hindsight join 192.168.1.20 --name Bo\n  hindsight join --server play.example.org --room K7QX2M"
    )]
    Join(Join),
    /// Reach a friend through both your routers: each of you gives the other's address
    #[command(after_help = "Example:\n  hindsight meet\n  hindsight meet 203.0.113.7:7474")]
    Meet(Meet),
    /// Watch someone else's matches
    #[command(
        after_help = "Example:\n  hindsight watch 192.168.1.20\n  hindsight watch --server play.example.org --room K7QX2M"
    )]
    Watch(Watch),
    /// List the games on the local network, or a server's public rooms
    #[command(
        after_help = "Example:\n  hindsight games\n  hindsight games --server play.example.org"
    )]
    Games(server::Games),
    /// Run a server with rooms, a relay and a referee
    #[command(after_help = "Example:\n  hindsight server --max-rooms 50")]
    Server(server::Server),
    /// Two real peers side by side, joined by a simulated link
    #[command(after_help = lab::EXAMPLES)]
    Lab(lab::LabArgs),
    /// Show where two desync logs or replays first differ; exits 1 if they do
    #[command(after_help = "Example:\n  hindsight inspect mine.json theirs.json --frame 410-412")]
    Inspect(Inspect),
}

#[derive(Args)]
pub(super) struct Host {
    #[command(flatten)]
    socket: Socket,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    doors: Doors,
    #[command(flatten)]
    player: Player,
}

#[derive(Args)]
pub(super) struct Join {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    player: Player,
}

#[derive(Args)]
pub(super) struct Meet {
    /// Your friend's internet address [default: you are shown your own, and then asked]
    address: Option<String>,
    /// The STUN servers that tell you your own address [default: those in your settings]
    #[arg(long, value_name = "ADDRESS,…")]
    stun: Option<String>,
    /// How long your friend has to enter your address
    #[arg(long, value_name = "SECONDS", default_value_t = 90.0, value_parser = number(0.25..=MAX_SECONDS))]
    wait: f64,
    #[command(flatten)]
    socket: Socket,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    player: Player,
}

#[derive(Args)]
pub(super) struct Watch {
    #[command(flatten)]
    target: Target,
    /// Stop after this many matches
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    matches: Option<u32>,
    #[command(flatten)]
    link: Link,
    #[command(flatten)]
    run: Run,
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

/// What a player and a spectator both say about their connection.
#[derive(Args)]
struct Link {
    /// Everyone must give the same as the host
    #[arg(long, value_name = "TEXT")]
    password: Option<String>,
    /// Give up on the other side after this long a silence
    #[arg(long, value_name = "SECONDS", default_value_t = 20.0, value_parser = number(0.25..=MAX_SECONDS))]
    timeout: f64,
}

#[derive(Args)]
struct Player {
    /// What your opponent sees
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    #[command(flatten)]
    link: Link,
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
            Command::Host(Host { socket, terms, doors, player }) => {
                player.run(common, None, |library, settings, usual_stun| {
                    let settings = terms.applied_to(settings, &library);
                    let mut peer = socket.host(library, settings, doors.usual_port())?;
                    doors.open(&mut peer, usual_stun)?;
                    tools::announce(&peer);
                    Ok(peer)
                })
            }
            Command::Join(Join { target, player }) => {
                player.run(common, None, |library, settings, _| {
                    let destination = target.find(true, settings.timeout)?;
                    Ok(Peer::join(library, settings, destination)?)
                })
            }
            Command::Meet(meet) => meet.run(common),
            Command::Watch(watch) => watch.run(common),
            Command::Games(games) => games.run(),
            Command::Server(server) => server.run(common),
            Command::Lab(lab) => lab.run(common),
            Command::Inspect(Inspect { a, b, frame }) => {
                tools::inspect([&a, &b], &frame).map(|()| ExitCode::SUCCESS)
            }
        }
    }
}

impl Meet {
    fn run(self, common: &Common) -> anyhow::Result<ExitCode> {
        let Meet { address, stun, wait, socket, terms, player } = self;
        let patience = Duration::from_secs_f64(wait);
        player.run(
            common,
            address.is_none().then_some(patience),
            |library, settings, usual_stun| {
                let settings = terms.applied_to(settings, &library);
                let mut peer = socket.host(library, settings, DEFAULT_PORT)?;
                peer.find_internet_address(stun.as_deref().unwrap_or(usual_stun))?;
                address.iter().try_for_each(|friend| peer.call(friend, patience))?;
                tools::announce(&peer);
                Ok(peer)
            },
        )
    }
}

impl Watch {
    fn run(self, common: &Common) -> anyhow::Result<ExitCode> {
        let (library, onlooker) = self.run.prepare(|| {
            let (library, settings) =
                (common.library()?, self.link.settings(common, self.matches)?);
            let destination = self.target.find(false, settings.timeout)?;
            Ok((library.clone(), Onlooker::watch(library, settings, destination)?))
        })?;
        if !self.run.headless {
            let start = Start::Watch { onlooker: Box::new(onlooker), report: self.run.report };
            return self.run.window.open(common, library, start);
        }
        tools::watch(onlooker, self.matches, self.run.report.as_deref()).map(|()| ExitCode::SUCCESS)
    }
}

impl Link {
    fn settings(&self, common: &Common, matches: Option<u32>) -> anyhow::Result<PeerSettings> {
        let (home, mut settings) = (common.home()?, PeerSettings::default());
        settings.password = self.password.clone().unwrap_or_default();
        settings.timeout = Duration::from_secs_f64(self.timeout);
        settings.matches = matches;
        (settings.replays, settings.logs) = (Some(home.replays), Some(home.logs));
        Ok(settings)
    }
}

impl Player {
    /// With `asks`, a headless peer reads a friend's address and calls it for that long. `open` is
    /// also given the STUN servers in the player's settings.
    fn run(
        self,
        common: &Common,
        asks: Option<Duration>,
        open: impl FnOnce(Arc<Library>, PeerSettings, &str) -> anyhow::Result<Peer>,
    ) -> anyhow::Result<ExitCode> {
        let (library, mut peer) = self.run.prepare(|| {
            let library = common.library()?;
            let usual = hindsight_client::remembered(&common.home()?);
            let settings = self.settings(common, &usual)?;
            Ok((library.clone(), open(library, settings, &usual.stun_servers)?))
        })?;
        peer.set_concealment(!self.trouble.no_smoothing, !self.trouble.no_deferral);
        if !self.run.headless {
            let start = Start::Online { peer: Box::new(peer), report: self.run.report };
            return self.run.window.open(common, library, start);
        }
        tools::play(peer, asks, self.play.matches, self.run.report.as_deref())
            .map(|()| ExitCode::SUCCESS)
    }

    fn settings(&self, common: &Common, usual: &Remembered) -> anyhow::Result<PeerSettings> {
        let mut settings = self.link.settings(common, self.play.matches)?;
        if !self.run.headless {
            (settings.name, settings.delay) = (usual.name.clone(), usual.delay);
            settings.allows_spectators = usual.allows_spectators;
        }
        settings.name = self.name.clone().unwrap_or(settings.name);
        settings.fighter = self.play.fighter.clone();
        settings.delay = self.play.delay.unwrap_or(settings.delay);
        settings.max_rollback = self.play.max_rollback;
        settings.bot = self.play.bot;
        settings.seed = self.run.seed;
        settings.headless = self.run.headless;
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
    fn applied_to(self, mut settings: PeerSettings, library: &Library) -> PeerSettings {
        (settings.options, settings.stage) = (self.options(library), self.stage);
        settings
    }

    fn options(&self, library: &Library) -> Option<Options> {
        let usual = library.rules().options;
        (self.rounds.is_some() || self.round_seconds.is_some()).then_some(Options {
            rounds: self.rounds.unwrap_or(usual.rounds),
            round_seconds: self.round_seconds.unwrap_or(usual.round_seconds),
            ..usual
        })
    }
}

fn frames(text: &str) -> Result<RangeInclusive<Frame>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse(), last.parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("expected a frame, such as 410, or a range, such as 410-412"),
    }
}

//! The commands for online play, the server and the lab.

mod addresses;
mod faults;
mod games;
mod lab;
mod measure;
mod party;
mod player;
mod quick;
mod shared;

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Args, Subcommand, value_parser};
use hindsight_client::Start;
use hindsight_online::{DEFAULT_PORT, EndKind, Peer, SpectatorClient};
use hindsight_server::ServerArgs;
use hindsight_settings::Settings;
use hindsight_sim::Frame;
use hindsight_tools::net as tools;

use self::addresses::{DestinationArgs, ReachabilityArgs, SocketArgs};
use self::party::PartyArgs;
use self::player::{Game, PlayerArgs};
use self::quick::QuickArgs;
use self::shared::{HostedMatchArgs, LinkArgs, RunArgs};
use super::values::{MAX_SECONDS, number};
use super::{CommonArgs, home, refuse};

#[derive(Subcommand)]
pub(super) enum Command {
    /// Wait for a friend to join, or for a party of up to eight
    #[command(
        after_help = "Example:\n  hindsight host --name Ada --fighter gale --password \"open sesame\"\n  hindsight host --lan --upnp\n  hindsight host --server play.example.org --referee\n  hindsight host --players 6 --rotation round-robin --first-to 2\n  hindsight host --players 8 --sit-out --headless"
    )]
    Host(Host),
    /// Join a friend who is hosting, for two or for a party
    #[command(
        after_help = "Example:\n  hindsight join HS+092QV-QJ812-GGVF1\n  hindsight join 192.168.1.20 --name Bo\n  hindsight join 192.168.1.20 --sit-out\n  hindsight join --server play.example.org --room K7QX2M\n  hindsight join --server play.example.org --quick"
    )]
    Join(Join),
    /// Reach a friend through both your routers: each of you gives the other's address
    #[command(after_help = "Example:\n  hindsight meet\n  hindsight meet 203.0.113.7:7474")]
    Meet(Meet),
    /// Watch someone else's matches
    #[command(
        after_help = "Example:\n  hindsight watch HS+092QV-QJ812-GGVF1\n  hindsight watch 192.168.1.20\n  hindsight watch --server play.example.org --room K7QX2M"
    )]
    Watch(Watch),
    /// List the games on the local network, or a server's public rooms
    #[command(
        after_help = "Example:\n  hindsight games\n  hindsight games --server play.example.org"
    )]
    Games(games::Games),
    /// Run a server with rooms, a relay and a referee
    #[command(after_help = "Example:\n  hindsight server --max-rooms 50")]
    Server(ServerArgs),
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
    socket: SocketArgs,
    #[command(flatten)]
    match_args: HostedMatchArgs,
    #[command(flatten)]
    reachability: ReachabilityArgs,
    #[command(flatten)]
    party: PartyArgs,
    #[command(flatten)]
    player: PlayerArgs,
}

#[derive(Args)]
pub(super) struct Join {
    #[command(flatten)]
    destination: DestinationArgs,
    #[command(flatten)]
    quick: QuickArgs,
    /// Where you would like to fight; if the host names another stage, the two take turns
    #[arg(long, value_name = "ID")]
    stage: Option<String>,
    /// In a party, watch and take no turn
    #[arg(long, conflicts_with = "quick")]
    sit_out: bool,
    #[command(flatten)]
    player: PlayerArgs,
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
    socket: SocketArgs,
    #[command(flatten)]
    match_args: HostedMatchArgs,
    #[command(flatten)]
    player: PlayerArgs,
}

#[derive(Args)]
pub(super) struct Watch {
    #[command(flatten)]
    destination: DestinationArgs,
    /// Stop after this many matches
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    matches: Option<u32>,
    #[command(flatten)]
    link: LinkArgs,
    #[command(flatten)]
    run: RunArgs,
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

impl Command {
    pub(super) fn run(self, common: &CommonArgs) -> anyhow::Result<ExitCode> {
        self.dispatch(common).or_else(|error| match error.downcast_ref::<tools::HostNotFound>() {
            // Ctrl+C is no failure, even before the host is found.
            Some(not_found) if not_found.0.kind == EndKind::Left => Ok(ExitCode::SUCCESS),
            _ => Err(error),
        })
    }

    fn dispatch(self, common: &CommonArgs) -> anyhow::Result<ExitCode> {
        match self {
            Command::Host(host) => host.run(common),
            Command::Join(join) => join.run(common),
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

impl Host {
    fn run(self, common: &CommonArgs) -> anyhow::Result<ExitCode> {
        let Host { socket, match_args, reachability, party, player } = self;
        let rules = party.rules().unwrap_or_else(|mistake| refuse(mistake));
        if rules.is_some() && reachability.referee {
            refuse("--referee is for two players: a party's host referees its matches itself");
        }
        player.run(common, None, |library, settings, usual_stun| {
            let mut settings = match_args.applied_to(settings, &library);
            let port = reachability.usual_port();
            let Some(mut rules) = rules else {
                let mut peer = socket.host(library, settings, port)?;
                reachability.open(&mut peer, usual_stun)?;
                tools::announce(&peer);
                return Ok(peer.into());
            };
            rules.blind_pick = settings.blind_pick;
            settings.sits_out = party.sit_out;
            let mut party = socket.host_party(library, settings, rules, port)?;
            reachability.open(&mut party, usual_stun)?;
            tools::announce(&party);
            Ok(Game::Party(Box::new(party)))
        })
    }
}

impl Join {
    fn run(self, common: &CommonArgs) -> anyhow::Result<ExitCode> {
        let Join { destination, quick, stage, sit_out, player } = self;
        player.run(common, None, |library, mut settings, _| {
            settings.stage = stage;
            if let Some(server) = destination.server().filter(|_| quick.is_wanted()) {
                return Ok(quick.search(library, settings, server)?.into());
            }
            settings.sits_out = sit_out;
            let destination = destination.find(!settings.may_have_seat(), &settings)?;
            Ok(Peer::join(library, settings, destination)?.into())
        })
    }
}

impl Meet {
    fn run(self, common: &CommonArgs) -> anyhow::Result<ExitCode> {
        let Meet { address, stun, wait, socket, match_args, player } = self;
        let timeout = Duration::from_secs_f64(wait);
        let prompt_timeout = address.is_none().then_some(timeout);
        player.run(common, prompt_timeout, |library, settings, usual_stun| {
            let settings = match_args.applied_to(settings, &library);
            let mut peer = socket.host(library, settings, DEFAULT_PORT)?;
            peer.find_internet_address(stun.as_deref().unwrap_or(usual_stun))?;
            if let Some(friend) = &address {
                peer.hole_punch(friend, timeout)?;
            }
            tools::announce(&peer);
            Ok(peer.into())
        })
    }
}

impl Watch {
    fn run(self, common: &CommonArgs) -> anyhow::Result<ExitCode> {
        let (library, spectator) = self.run.prepare(|| {
            let library = common.library()?;
            let mut settings = Settings::default().peer_settings(&home(common)?);
            self.link.apply_to(&mut settings);
            settings.matches = self.matches;
            settings.headless = self.run.headless;
            let destination = self.destination.find(false, &settings)?;
            Ok((library.clone(), SpectatorClient::watch(library, settings, destination)?))
        })?;
        if !self.run.headless {
            let start = Start::Watch { onlooker: Box::new(spectator), report: self.run.report };
            return self.run.window.open(common, library, start);
        }
        tools::watch(spectator, self.matches, self.run.report.as_deref())?;
        Ok(ExitCode::SUCCESS)
    }
}

fn frames(text: &str) -> Result<RangeInclusive<Frame>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse(), last.parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("expected a frame, such as 410, or a range, such as 410-412"),
    }
}

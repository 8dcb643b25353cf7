//! The groups of options that several of the online commands and the lab share.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use hindsight_data::Library;
use hindsight_online::{DEFAULT_MAX_ROLLBACK, DEFAULT_TIMEOUT, Delay, PeerSettings, Report};
use hindsight_play::Skill;
use hindsight_sim::data::Options;
use hindsight_tools::net as tools;

use crate::cli::files::check_writable;
use crate::cli::values::{self, MAX_SECONDS, number, rollback_limit};
use crate::cli::window::Window;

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

impl LinkArgs {
    pub(super) fn apply_to(&self, settings: &mut PeerSettings) {
        settings.password = self.password.clone().unwrap_or_default();
        settings.timeout = Duration::from_secs_f64(self.timeout);
        settings.accepts_fighters = self.accept_fighters;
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
            _ = tools::write_report(&report, self.report.as_deref());
        })
    }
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

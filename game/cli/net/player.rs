//! What `host`, `join` and `meet` have in common: a player's options, and playing the game that the
//! command opens, in a window or headless.

use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use hindsight_client::Start;
use hindsight_data::Library;
use hindsight_online::{Conditions, Party, Peer, PeerSettings, ScreenSide};
use hindsight_settings::{Settings, Store};
use hindsight_tools::net as tools;

use super::faults::FaultArgs;
use super::measure::MeasureArgs;
use super::shared::{LinkArgs, PlayArgs, RunArgs};
use crate::cli::{CommonArgs, home};

#[derive(Args)]
pub(super) struct PlayerArgs {
    /// What your opponent sees
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// Where you stand on your own screen; you may both choose the same [default: the host is on the left]
    #[arg(long, value_name = "left|right")]
    side: Option<ScreenSide>,
    #[command(flatten)]
    link: LinkArgs,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    faults: FaultArgs,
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

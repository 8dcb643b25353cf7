//! `join --quick`, which plays whoever else is waiting on a server.

use std::sync::Arc;

use clap::Args;
use hindsight_data::Library;
use hindsight_online::{OnlineError, Peer, PeerSettings, server_address};
use hindsight_sim::data::Options;

use crate::cli::values;

#[derive(Args)]
pub(super) struct QuickArgs {
    /// Play whoever else is waiting on the server
    #[arg(long, requires = "server", group = "place_on_server", conflicts_with_all = ["address", "lan", "password"])]
    quick: bool,
    /// With --quick: rounds needed to win, if you are the first to wait
    #[arg(long, value_name = "N", value_parser = values::rounds(), requires = "quick", conflicts_with_all = NOT_QUICK)]
    rounds: Option<u8>,
    /// With --quick: the clock, if you are the first to wait
    #[arg(long, value_name = "N", value_parser = values::round_seconds(), requires = "quick", conflicts_with_all = NOT_QUICK)]
    round_seconds: Option<u16>,
}

/// clap lets a required option be missing if it conflicts with one that is given, as these do.
const NOT_QUICK: [&str; 3] = ["address", "lan", "room"];

impl QuickArgs {
    pub(super) fn is_wanted(&self) -> bool {
        self.quick
    }

    pub(super) fn search(
        &self,
        library: Arc<Library>,
        mut settings: PeerSettings,
        server: &str,
    ) -> Result<Peer, OnlineError> {
        let standard = library.rules().options;
        settings.options = Some(Options {
            rounds: self.rounds.unwrap_or(standard.rounds),
            round_seconds: self.round_seconds.unwrap_or(standard.round_seconds),
            ..standard
        });
        settings.blind_pick = false;
        Peer::quick_match(library, settings, server_address(server)?)
    }
}

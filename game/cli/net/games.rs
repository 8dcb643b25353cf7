//! `games`, which lists what a server or the local network has.

use std::process::ExitCode;

use clap::Args;
use hindsight_online::{Search, server_address};
use hindsight_tools::net as tools;

#[derive(Args)]
pub(in crate::cli) struct Games {
    /// List this server's public rooms, and not the local network's games
    #[arg(long, value_name = "ADDRESS")]
    server: Option<String>,
}

impl Games {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let search =
            self.server.map_or_else(Search::lan, |server| Search::rooms(server_address(&server)?));
        tools::list_games(search?).map(|()| ExitCode::SUCCESS)
    }
}

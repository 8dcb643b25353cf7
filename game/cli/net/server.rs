//! `server`, and `games`, which lists what a server or the local network has.

use std::net::IpAddr;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Args, value_parser};
use hindsight_online::{DEFAULT_SERVER_PORT, Limits, RoomServer, Search, server_address};
use hindsight_tools::net as tools;

use super::Common;
use super::place::ip;

#[derive(Args)]
pub(in crate::cli) struct Server {
    /// The UDP port; 0 picks one
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SERVER_PORT)]
    port: u16,
    /// Listen on this address alone [default: all, IPv4 and IPv6]
    #[arg(long, value_name = "IP", value_parser = ip)]
    bind: Option<IpAddr>,
    /// With this many rooms, the server says that it is full
    #[arg(long, value_name = "N", default_value_t = Limits::default().rooms as u16, value_parser = value_parser!(u16).range(1..))]
    max_rooms: u16,
    /// The most rooms for one IPv4 address or IPv6 network
    #[arg(long, value_name = "N", default_value_t = Limits::default().rooms_per_address as u16, value_parser = value_parser!(u16).range(1..))]
    rooms_per_address: u16,
    /// Close a room that has had no opponent for this long
    #[arg(long, value_name = "SECONDS", default_value_t = Limits::default().idle.as_secs(), value_parser = value_parser!(u64).range(2..))]
    idle: u64,
}

impl Server {
    pub(super) fn run(self, common: &Common) -> anyhow::Result<ExitCode> {
        let mut limits = Limits::default();
        (limits.rooms, limits.rooms_per_address) =
            (self.max_rooms.into(), self.rooms_per_address.into());
        limits.idle = Duration::from_secs(self.idle);
        tools::serve(RoomServer::bind(common.library()?, self.bind, self.port, limits)?);
        Ok(ExitCode::SUCCESS)
    }
}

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

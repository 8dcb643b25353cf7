//! For Hindsight's own crates only; it offers other programs nothing stable.
//!
//! The options and the main loop that `hindsight-server` and `hindsight server` share.

// These macros panic when the reader has gone, as after `| head`.
#![deny(clippy::print_stdout, clippy::print_stderr)]

use std::net::IpAddr;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Args, value_parser};
use hindsight_online::interrupt::{self, SecondSignal};
use hindsight_online::{DEFAULT_SERVER_PORT, Limits, LogLine, RoomServer};
use hindsight_startup::{BackgroundPrinter, CommonArgs, parse_ip, print_result};

#[allow(missing_docs, reason = "clap would show a doc comment here as the command's summary")]
#[derive(Args)]
pub struct ServerArgs {
    /// The UDP port; 0 picks one
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SERVER_PORT)]
    port: u16,
    /// Listen on this address alone [default: all, IPv4 and IPv6]
    #[arg(long, value_name = "IP", value_parser = parse_ip)]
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

impl ServerArgs {
    /// Opens the port, and serves until Ctrl+C or SIGTERM.
    pub fn run(self, common: &CommonArgs) -> anyhow::Result<ExitCode> {
        let mut limits = Limits::default();
        limits.rooms = self.max_rooms.into();
        limits.rooms_per_address = self.rooms_per_address.into();
        limits.idle = Duration::from_secs(self.idle);
        serve(RoomServer::bind(common.library()?, self.bind, self.port, limits)?);
        Ok(ExitCode::SUCCESS)
    }
}

/// Serves until Ctrl+C or SIGTERM. Rulings go to standard output, and the rest to standard error.
pub fn serve(mut server: RoomServer) {
    interrupt::catch(SecondSignal::Ignore);
    print_result(format_args!("listening on {}", server.local_address()));
    let printer = BackgroundPrinter::start();
    while !interrupt::is_requested() {
        for line in server.serve() {
            match line {
                LogLine::Ruling(line) => printer.print_result(line),
                LogLine::Room(line) => printer.print_message(line),
            }
        }
    }
    printer.flush();
}

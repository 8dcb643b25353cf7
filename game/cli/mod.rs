//! The command line. Each family of commands has a file, with its options and its hand-over.

mod common;
mod data;
mod net;
mod replay;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use common::Common;

/// A two-player fighting game with rollback netcode. With no command, opens the title screen.
#[derive(Parser)]
#[command(name = "hindsight", version)]
#[command(after_help = "Example:\n  hindsight host\n  hindsight join 192.168.1.20")]
pub(crate) struct Cli {
    #[command(flatten)]
    common: Common,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Net(net::Command),
    /// Watch, describe or check a replay
    #[command(subcommand, after_help = "Example:\n  hindsight replay info match.hsreplay")]
    Replay(replay::Replay),
    #[command(flatten)]
    Data(data::Command),
}

impl Cli {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let common = &self.common;
        match self.command {
            None => common.library().and(common.home()).map(|_| ExitCode::SUCCESS),
            Some(Command::Net(command)) => command.run(common),
            Some(Command::Replay(command)) => command.run(common),
            Some(Command::Data(command)) => command.run(common),
        }
    }
}

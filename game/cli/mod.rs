//! The command line. Each family of commands has a file, with its options and its hand-over.

mod common;
mod data;
mod net;
mod replay;
mod window;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use hindsight_client::Start;

use common::Common;

/// A two-player fighting game with rollback netcode. With no command, opens the title screen.
#[derive(Parser)]
#[command(name = "hindsight", version)]
#[command(after_help = "Example:\n  hindsight host\n  hindsight join 192.168.1.20")]
pub(crate) struct Cli {
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    window: window::Window,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Net(Box<net::Command>),
    Versus(window::Versus),
    Training(window::Training),
    Demo(window::Demo),
    /// Watch, describe or check a replay
    #[command(subcommand, after_help = "Example:\n  hindsight replay info match.hsreplay")]
    Replay(replay::Replay),
    #[command(flatten)]
    Data(data::Command),
}

impl Cli {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let common = &self.common;
        if self.command.is_some() && self.window != window::Window::default() {
            let advice = "--window and --measure go after the command";
            Cli::command().error(clap::error::ErrorKind::ArgumentConflict, advice).exit();
        }
        match self.command {
            None => self.window.open(common, common.library()?, Start::Title),
            Some(Command::Versus(command)) => command.run(common),
            Some(Command::Training(command)) => command.run(common),
            Some(Command::Demo(command)) => command.run(common),
            Some(Command::Net(command)) => command.run(common),
            Some(Command::Replay(command)) => command.run(common),
            Some(Command::Data(command)) => command.run(common),
        }
    }
}

//! The command line. Each family of commands has a file, with its options and the call that carries it out.

mod clip;
mod data;
mod extras;
mod files;
mod net;
mod open;
mod packs;
mod replay;
mod sheets;
mod strip;
mod values;
mod window;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use hindsight_client::Start;
use hindsight_settings::{Home, find_home};
use hindsight_startup::{CommonArgs, alert};

/// A two-player fighting game with rollback netcode. With no command, opens the title screen.
/// With an invite, a replay or a fighter's pack in place of the command, opens that.
#[derive(Parser)]
#[command(name = "hindsight", version)]
#[command(after_help = "Example:\n  hindsight host\n  hindsight join HS+092QV-QJ812-GGVF1")]
pub(crate) struct Cli {
    #[command(flatten)]
    common: CommonArgs,
    #[command(flatten)]
    window: window::Window,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Net(Box<net::Command>),
    Open(open::Open),
    Versus(window::Versus),
    Training(window::Training),
    Demo(window::Demo),
    /// Watch, describe, review or check a replay, or save a clip of it
    #[command(subcommand, after_help = "Example:\n  hindsight replay info match.hsreplay")]
    Replay(replay::Replay),
    #[command(flatten)]
    Data(data::Command),
    Extras(extras::Extras),
}

impl Cli {
    /// Reads the command line, or exits with its help or with what is wrong.
    pub(crate) fn read() -> Cli {
        Cli::try_parse().or_else(open::parse_as_open).unwrap_or_else(|error| exit(&error))
    }

    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let common = &self.common;
        common.record_panics();
        common.start_logging();
        if self.command.is_some() && self.window != window::Window::default() {
            refuse("--window and --measure go after the command");
        }
        match self.command {
            None => self.window.open(common, common.library()?, Start::Title),
            Some(Command::Open(command)) => command.run(common),
            Some(Command::Versus(command)) => command.run(common),
            Some(Command::Training(command)) => command.run(common),
            Some(Command::Demo(command)) => command.run(common),
            Some(Command::Net(command)) => command.run(common),
            Some(Command::Replay(command)) => command.run(common),
            Some(Command::Data(command)) => command.run(common),
            Some(Command::Extras(command)) => command.run(),
        }
    }
}

/// Exits as for any other mistake in the command line, for one that clap's own rules cannot find.
fn refuse(advice: &str) -> ! {
    exit(&Cli::command().error(clap::error::ErrorKind::ArgumentConflict, advice))
}

/// Exits with the help, the version or a mistake.
fn exit(error: &clap::Error) -> ! {
    // A shortcut may have the mistake, and then there is no terminal to show it in.
    if cfg!(windows) && error.use_stderr() {
        alert(error.to_string().trim_end());
        std::process::exit(error.exit_code());
    }
    error.exit()
}

/// Where the player's own files go.
fn home(common: &CommonArgs) -> anyhow::Result<Home> {
    Ok(find_home(common.home_folder())?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_examples_parse(command: &clap::Command) {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let examples: Vec<_> =
            help.lines().filter(|line| line.starts_with("  hindsight")).collect();
        assert!(!examples.is_empty(), "`{}` has no example", command.get_name());
        for example in examples {
            // What stands between quotes is one word.
            let parts = example.split('"').enumerate();
            let words = parts.flat_map(|(index, part)| match index % 2 {
                0 => part.split_whitespace().collect(),
                _ => vec![part],
            });
            if let Err(error) = Cli::try_parse_from(words) {
                panic!("{example}: {error}");
            }
        }
        command.get_subcommands().for_each(assert_examples_parse);
    }

    #[test]
    fn every_command_has_an_example_that_it_accepts() {
        assert_examples_parse(&Cli::command());
    }
}

//! The `hindsight-server` command: the room server alone, with no sound, pad or graphics library.

use std::process::ExitCode;

use clap::Parser;
use hindsight_server::ServerArgs;
use hindsight_startup::{CommonArgs, catch_crash, exit_code};

/// Run a server with rooms, a relay and a referee
#[derive(Parser)]
#[command(name = "hindsight-server", version)]
#[command(after_help = "Example:\n  hindsight-server --max-rooms 50")]
struct Cli {
    #[command(flatten)]
    server: ServerArgs,
    #[command(flatten)]
    common: CommonArgs,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    cli.common.record_panics();
    cli.common.start_logging();
    catch_crash(|| exit_code(cli.server.run(&cli.common)))
}

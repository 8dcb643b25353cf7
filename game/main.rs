//! The `hindsight` command: reads the command line, and hands over to the client or the tools.

mod cli;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;
use hindsight_data::{Problems, printable};

fn main() -> ExitCode {
    cli::Cli::parse().run().unwrap_or_else(|error| {
        let cause = error.downcast_ref::<std::io::Error>().map(std::io::Error::kind);
        if cause == Some(ErrorKind::BrokenPipe) {
            // Whoever was reading, such as `head`, has had enough.
            return ExitCode::SUCCESS;
        }
        match error.downcast_ref::<Problems>() {
            Some(problems) => eprintln!("{problems}"),
            None => eprintln!("error: {}", printable(&format!("{error:#}"))),
        }
        ExitCode::FAILURE
    })
}

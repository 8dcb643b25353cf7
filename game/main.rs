//! The `hindsight` command: reads the command line, and hands over to the client or the tools.

// These macros panic when the reader has gone, as after `| head`.
#![deny(clippy::print_stdout, clippy::print_stderr)]
// A double click on Windows must not open a console.
#![cfg_attr(not(test), windows_subsystem = "windows")]

mod cli;

use std::process::ExitCode;

use hindsight_startup::{attach_terminal, catch_crash, exit_code};

fn main() -> ExitCode {
    attach_terminal();
    catch_crash(|| exit_code(cli::Cli::read().run()))
}

//! Results go to standard output, and messages and errors to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use hindsight_data::{Problems, printable};

use crate::alert;

/// Prints a line that scripts may read. A reader that has gone away must not end a match, so it
/// never fails.
pub fn print_result(line: impl Display) {
    let mut out = io::stdout().lock();
    _ = writeln!(out, "{line}").and_then(|()| out.flush());
}

/// Prints a message or progress.
pub fn print_message(line: impl Display) {
    // In one piece, or it could be split by what another thread prints to the same file.
    _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Finishes the log, shows a command's error if it has one, and gives the status to exit with.
pub fn exit_code(result: anyhow::Result<ExitCode>) -> ExitCode {
    log::logger().flush();
    let error = match result {
        Ok(code) => return code,
        Err(error) => error,
    };
    if error.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
    {
        // Whoever was reading, such as `head`, has had enough.
        return ExitCode::SUCCESS;
    }
    match error.downcast_ref::<Problems>() {
        Some(problems) => alert(problems),
        None => alert(format_args!("error: {}", printable(&format!("{error:#}")))),
    }
    ExitCode::FAILURE
}

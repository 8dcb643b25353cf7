//! Tells the player of a panic, and where its log is.

use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

use hindsight_settings::crash_log;

use crate::{alert, print_message};

/// What any Rust program exits with after a panic.
const CRASHED: u8 = 101;

/// Runs the whole program. By the time that a panic gets here, unwinding has told the opponent,
/// finished the replay and closed the window.
pub fn catch_crash(program: impl FnOnce() -> ExitCode) -> ExitCode {
    let result = panic::catch_unwind(AssertUnwindSafe(program));
    log::logger().flush();
    let whereabouts = crash_log::whereabouts();
    let Ok(code) = result else {
        let whereabouts = whereabouts.unwrap_or_default();
        let message = format!("Hindsight has crashed, through a bug of its own. {whereabouts}");
        if crash_log::is_seen() {
            print_message(message);
        } else {
            alert(message);
        }
        return ExitCode::from(CRASHED);
    };
    if let Some(whereabouts) = whereabouts {
        print_message(format_args!("warning: a part of Hindsight ran into a bug. {whereabouts}"));
    }
    code
}

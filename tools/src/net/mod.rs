//! Online play and the lab with no window, the comparison of their logs, and the server.

mod chat;
mod games;
mod headless;
mod hosting;
mod inspect;
mod invite;
mod lab;
mod party;
mod play;
mod sharing;
mod soak;
mod watch;

use std::path::Path;

use anyhow::Context;
pub use games::{find_nearby, list_games};
use hindsight_online::interrupt::{self, SecondSignal};
use hindsight_online::{DisconnectReason, Fault, MatchResult, NetReport, Report};
pub use hindsight_server::serve;
use hindsight_sim::Outcome;
use hindsight_startup::{print_message, print_result};
pub use hosting::{announce, print_invite};
use indicatif::{ProgressBar, ProgressStyle};
pub use inspect::inspect;
pub use invite::{HostNotFound, find_invited};
pub use lab::run_lab;
pub use party::play_in_party;
pub use play::play;
pub use soak::{soak, soak_requiring};
pub use watch::watch;

/// From now on Ctrl+C and SIGTERM ask the run to stop, so that it can say goodbye and write its report.
pub fn catch_interrupts() {
    interrupt::catch(SecondSignal::Ignore);
}

/// Writes the report, if a path was given.
pub fn write_report(report: &Report, path: Option<&Path>) -> anyhow::Result<()> {
    let Some(path) = path else { return Ok(()) };
    report
        .write(path)
        .with_context(|| format!("The report could not be written to {}", path.display()))
}

/// Why a run that went well fails all the same: it did not test what it was asked to.
fn describe_pending_fault(fault: Fault) -> String {
    format!("The {} that was asked for never came, as the run ended before it.", fault.name())
}

fn print_log_path(reason: &DisconnectReason) {
    if let Some(log) = &reason.log {
        print_message(format_args!("A log of the last seconds is in {}.", log.display()));
    }
}

fn describe_match(number: usize, result: &MatchResult) -> String {
    let winner = result.winner_name().unwrap_or_default();
    format!("match {number}: {}", describe_outcome(result, winner))
}

/// `winner` is what to call the winner, if there is one.
fn describe_outcome(result: &MatchResult, winner: &str) -> String {
    let outcome = match result.winner {
        None => "no contest".into(),
        Some(Outcome::Draw) => "a draw".into(),
        Some(Outcome::Win(_)) => format!("{winner} wins"),
    };
    format!("{outcome} after {} frames, checksum {:016x}", result.frames, result.checksum)
}

fn describe_net(net: &NetReport) -> String {
    let mut line = format!(
        "ping {:.0} ms, jitter {:.0} ms, loss {:.1}%, delay {}, {} rollbacks (mean {:.1}, deepest {}), {} stalled frames",
        net.rtt_ms,
        net.jitter_ms,
        net.loss_percent,
        net.input_delay,
        net.rollbacks,
        net.mean_rollback_frames,
        net.max_rollback_frames,
        net.stalled_frames,
    );
    // Otherwise there is nothing to say of it.
    if (net.speed_percent - 100.0).abs() >= 1.0 {
        line += &format!(", {:.0}% of full speed", net.speed_percent);
    }
    line
}

/// A bar on standard error, which shows only on a terminal.
fn progress_bar(length: u64, unit: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(&format!("{{wide_bar}} {{pos}}/{{len}} {unit} {{msg}}"));
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

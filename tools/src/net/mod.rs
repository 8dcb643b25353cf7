//! Online play and the lab with no window, the comparison of their logs, and the server.

mod games;
mod inspect;
mod lab;
mod play;
mod server;
mod soak;
mod watch;

use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, bail};
pub use games::{find_nearby, list_games};
use hindsight_online::{EndKind, Ending, MatchResult, NetReport, Report};
use indicatif::{ProgressBar, ProgressStyle};
pub use inspect::inspect;
pub use lab::run_lab;
pub use play::{announce, play};
pub use server::serve;
pub use soak::soak;
pub use watch::watch;

/// Between the passes of a run in real time. It is short beside a frame, so that waiting adds next to
/// nothing to the ping.
const PAUSE: Duration = Duration::from_millis(1);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl+C and SIGTERM ask the run to stop, so that it can say goodbye and write its report.
pub fn catch_interrupts() {
    // Without a handler the signal still ends the process, only less politely.
    let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
}

fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Writes the report, if a path was given.
pub fn write_report(report: &Report, path: Option<&Path>) -> anyhow::Result<()> {
    let Some(path) = path else { return Ok(()) };
    report
        .write(path)
        .with_context(|| format!("The report could not be written to {}", path.display()))
}

/// Writes the report, and fails unless the run ended between matches, with `wanted` of them played.
fn conclude(
    ending: &Ending,
    summary: &Report,
    wanted: Option<u32>,
    report: Option<&Path>,
) -> anyhow::Result<()> {
    tell_log(ending);
    let written = write_report(summary, report);
    let between_matches = summary.matches.last().is_some_and(|last| last.winner.is_some());
    match ending.kind {
        EndKind::Finished | EndKind::Left => {}
        EndKind::PeerLeft if wanted.is_none() && between_matches => tell(&ending.sentence),
        _ => {
            written.unwrap_or_else(|error| tell(format_args!("{error:#}")));
            bail!("{}", ending.sentence)
        }
    }
    written
}

/// Prints a result. A reader that has gone away must not end a match.
fn say(line: impl std::fmt::Display) {
    let mut out = std::io::stdout().lock();
    let _ = writeln!(out, "{line}").and_then(|()| out.flush());
}

/// Prints a message or progress.
fn tell(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

fn tell_log(ending: &Ending) {
    if let Some(log) = &ending.log {
        tell(format_args!("A log of the last seconds is in {}.", log.display()));
    }
}

fn describe_match(number: usize, result: &MatchResult) -> String {
    let outcome = match result.winner_name() {
        None => "no contest".into(),
        Some("draw") => "a draw".into(),
        Some(winner) => format!("{winner} wins"),
    };
    format!(
        "match {number}: {outcome} after {} frames, checksum {:016x}",
        result.frames, result.checksum
    )
}

fn describe_net(net: &NetReport) -> String {
    format!(
        "ping {:.0} ms, jitter {:.0} ms, loss {:.1}%, delay {}, {} rollbacks (mean {:.1}, deepest {}), {} stalled frames",
        net.rtt_ms,
        net.jitter_ms,
        net.loss_percent,
        net.input_delay,
        net.rollbacks,
        net.mean_rollback_frames,
        net.max_rollback_frames,
        net.stalled_frames,
    )
}

/// A bar on standard error, which shows only on a terminal.
fn progress_bar(length: u64, unit: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(&format!("{{wide_bar}} {{pos}}/{{len}} {unit} {{msg}}"));
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

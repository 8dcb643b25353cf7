//! `lab --soak`: many matches, each on its own random bad link, on every core.

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::bail;
use hindsight_data::Library;
use hindsight_online::lab::{Lab, LabSettings};
use hindsight_online::{EndKind, Report, Requirement, interrupt};
use hindsight_sim::Input;

use super::lab::{BATCH, apply_requirements};
use super::{print_message, print_result, progress_bar, write_report};

/// Plays `matches` matches with seeds from `first_seed` up, and stops at the first that fails.
///
/// `command_for` gives the command that repeats one seed. The report is that of the failure, or
/// else lists every match with the figures of the last.
pub fn soak(
    library: &Arc<Library>,
    first_seed: u64,
    matches: u32,
    logs: &Path,
    command_for: impl Fn(u64) -> String,
    report: Option<&Path>,
) -> anyhow::Result<()> {
    soak_requiring(library, first_seed, matches, logs, &[], command_for, report)
}

/// [`soak`], where a match also fails if its report does not meet `requirements`.
#[doc(hidden)]
pub fn soak_requiring(
    library: &Arc<Library>,
    first_seed: u64,
    matches: u32,
    logs: &Path,
    requirements: &[Requirement],
    command_for: impl Fn(u64) -> String,
    report: Option<&Path>,
) -> anyhow::Result<()> {
    let play = |seed| {
        let mut report = play_one(library, seed, logs);
        apply_requirements(&mut report, requirements);
        report
    };
    let mut runs = play_in_parallel(first_seed, matches, play);
    if let Some(failure) = runs.iter().find(|run| run.report.ended != EndKind::Finished) {
        write_report(&failure.report, report)?;
        print_message(format_args!("To repeat this: {}", command_for(failure.seed)));
        bail!(failure.report.error.clone().unwrap_or_default());
    }
    let results: Vec<_> = runs.iter().flat_map(|run| run.report.matches.clone()).collect();
    let frames: u64 = results.iter().map(|result| u64::from(result.frames)).sum();
    let rollbacks: u64 = runs.iter().map(|run| run.report.net.rollbacks).sum();
    print_result(format_args!(
        "{} matches from seed {first_seed}, {frames} frames, {rollbacks} rollbacks by p1: no \
         desync, hang or failed check",
        results.len()
    ));
    let mut summary = match runs.pop() {
        Some(last) => last.report,
        None => Report::failed("No match was played."),
    };
    if results.len() < matches as usize {
        summary.ended = EndKind::Left;
    }
    summary.matches = results;
    write_report(&summary, report)
}

struct Run {
    seed: u64,
    report: Report,
}

/// Gives the runs in the order of their seeds. No more are begun after a failure or Ctrl+C.
fn play_in_parallel(
    first_seed: u64,
    matches: u32,
    play: impl Fn(u64) -> Report + Sync,
) -> Vec<Run> {
    let next_index = AtomicU32::new(0);
    let has_failed = AtomicBool::new(false);
    let runs = Mutex::new(Vec::new());
    let bar = progress_bar(matches.into(), "matches");
    let work = || {
        while !has_failed.load(Ordering::Relaxed) && !interrupt::is_requested() {
            let index = next_index.fetch_add(1, Ordering::Relaxed);
            if index >= matches {
                return;
            }
            let seed = first_seed.wrapping_add(index.into());
            let report = play(seed);
            has_failed.fetch_or(report.ended != EndKind::Finished, Ordering::Relaxed);
            runs.lock().expect("no holder of the lock panics").push(Run { seed, report });
            bar.inc(1);
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(work);
        }
    });
    bar.finish_and_clear();
    let mut runs = runs.into_inner().expect("no holder of the lock panics");
    runs.sort_by_key(|run| run.seed.wrapping_sub(first_seed));
    runs
}

fn play_one(library: &Arc<Library>, seed: u64, logs: &Path) -> Report {
    let mut settings = LabSettings::random(library, seed);
    settings.logs = Some(logs.to_owned());
    let play = || match Lab::new(library.clone(), settings) {
        Ok(mut lab) => {
            while !lab.is_over() {
                lab.update(BATCH, |_| Input::NEUTRAL);
            }
            lab.report()
        }
        Err(error) => Report::failed(error.to_string()),
    };
    // A panic is one of the things that a soak looks for, and its seed must not be lost.
    panic::catch_unwind(AssertUnwindSafe(play))
        .unwrap_or_else(|_| Report::failed("The game panicked."))
}

//! `lab --soak`: many matches, each on its own random bad link, on every core.

use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::bail;
use hindsight_data::Library;
use hindsight_online::lab::{Lab, LabSettings};
use hindsight_online::{EndKind, Report};
use hindsight_sim::Input;

use hindsight_online::interrupt;

use super::{lab::BATCH, print_message, print_result, progress_bar, write_report};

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
    let (next, reports, bar) =
        (AtomicU32::new(0), Mutex::new(Vec::new()), progress_bar(matches.into(), "matches"));
    let take = || {
        next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |index| {
            (index < matches).then(|| index + 1)
        })
    };
    let work = || {
        while let Some(index) = take().ok().filter(|_| !interrupt::is_requested()) {
            let report = play_one(library, first_seed.wrapping_add(index.into()), logs);
            if report.ended != EndKind::Finished {
                next.store(matches, Ordering::Relaxed);
            }
            reports.lock().expect("no holder of the lock panics").push((index, report));
            bar.inc(1);
        }
    };
    std::thread::scope(|scope| {
        (0..std::thread::available_parallelism().map_or(1, usize::from))
            .for_each(|_| drop(scope.spawn(work)));
    });
    bar.finish_and_clear();

    let mut reports = reports.into_inner().expect("no holder of the lock panics");
    reports.sort_by_key(|&(index, _)| index);
    if let Some((index, failure)) =
        reports.iter().find(|(_, report)| report.ended != EndKind::Finished)
    {
        write_report(failure, report)?;
        print_message(format_args!(
            "To repeat this: {}",
            command_for(first_seed.wrapping_add((*index).into()))
        ));
        bail!(failure.error.clone().unwrap_or_default());
    }
    let results: Vec<_> = reports.iter().flat_map(|(_, report)| report.matches.clone()).collect();
    let frames: u64 = results.iter().map(|result| u64::from(result.frames)).sum();
    let rollbacks: u64 = reports.iter().map(|(_, report)| report.net.rollbacks).sum();
    print_result(format_args!(
        "{} matches from seed {first_seed}, {frames} frames, {rollbacks} rollbacks by p1: no desync, hang or failed check",
        results.len()
    ));
    let mut summary =
        reports.pop().map_or_else(|| Report::failed("No match was played."), |(_, report)| report);
    if results.len() < matches as usize {
        summary.ended = EndKind::Left;
    }
    summary.matches = results;
    write_report(&summary, report)
}

fn play_one(library: &Arc<Library>, seed: u64, logs: &Path) -> Report {
    let mut settings = LabSettings::random(library, seed);
    settings.logs = Some(logs.to_owned());
    let play = || {
        let mut lab = Lab::new(library.clone(), settings).map_err(|error| error.to_string())?;
        while !lab.is_over() {
            lab.update(BATCH, |_| Input::NEUTRAL);
        }
        Ok(lab.report())
    };
    // A panic is one of the things that a soak looks for, and its seed must not be lost.
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(play));
    outcome.unwrap_or_else(|_| Err("The game panicked.".to_owned())).unwrap_or_else(Report::failed)
}

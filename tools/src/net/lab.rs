//! `lab --headless`: both peers, as fast as they go.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::bail;
use hindsight_online::EndKind;
use hindsight_online::interrupt;
use hindsight_online::lab::Lab;
use hindsight_sim::{Input, Side};

use super::{
    describe_match, describe_net, print_message, print_result, progress_bar, write_report,
};

/// How much of the lab's time passes between looks at the progress bar and at Ctrl+C.
pub(super) const BATCH: Duration = Duration::from_millis(250);

/// Runs the lab until it ends or pauses. `command` is printed as the way to repeat a failure.
pub fn run_lab(
    mut lab: Lab,
    command: &str,
    save: Option<&Path>,
    report: Option<&Path>,
) -> anyhow::Result<()> {
    let stop_at = lab.settings().stop_at;
    let began = Instant::now();
    run(&mut lab);
    let stopped = stop_at.filter(|_| lab.settings().stop_at.is_none());
    if let Some(stop_at) = stopped {
        print_result(format_args!(
            "stopped at frame {} of match {}",
            stop_at.frame, stop_at.match_number
        ));
        lab.save_logs();
    }
    let summary = lab.report();
    for side in Side::BOTH {
        print_result(format_args!(
            "p{}: {}",
            side.index() + 1,
            describe_net(&lab.peer(side).net_report())
        ));
        if let Some(reason) = lab.peer(side).disconnect_reason() {
            super::print_log_path(reason);
        }
    }
    while let Some(notice) = lab.take_notice() {
        print_message(notice);
    }
    print_message(format_args!(
        "Played {:.0} s in {:.2} s.",
        lab.time().as_secs_f32(),
        began.elapsed().as_secs_f32()
    ));

    let saved = save.map_or(Ok(()), |path| lab.save_as(path));
    let reason = lab.disconnect_reason();
    let repeated_exactly = lab.repeated_exactly();
    // Dropping the lab waits for its replays to reach the disk.
    drop(lab);
    write_report(&summary, report)?;
    saved?;
    match repeated_exactly {
        Some(true) => print_result("the saved run repeated exactly"),
        Some(false) => bail!(
            "The run did not repeat exactly; it was saved with other frame data or another version."
        ),
        None => {}
    }
    if let Some(reason) = reason
        && !matches!(reason.kind, EndKind::Finished | EndKind::Left)
    {
        print_message(format_args!("To repeat this: {command}"));
        bail!(reason.sentence);
    }
    Ok(())
}

fn run(lab: &mut Lab) {
    let bar = match lab.repeat_progress() {
        Some(_) => progress_bar(100, "percent"),
        None => progress_bar(lab.settings().matches.unwrap_or(1).into(), "matches"),
    };
    let mut printed = 0;
    while !(lab.is_over() || lab.is_paused() || interrupt::is_requested()) {
        lab.update(BATCH, |_| Input::NEUTRAL);
        let peer = lab.peer(Side::P1);
        for result in &peer.results()[printed..] {
            printed += 1;
            bar.suspend(|| print_result(describe_match(printed, result)));
        }
        bar.set_position(
            lab.repeat_progress().map_or(printed as u64, |share| (share * 100.0) as u64),
        );
        bar.set_message(format!("frame {}", peer.session_stats().confirmed));
    }
    bar.finish_and_clear();
}

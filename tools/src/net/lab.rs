//! `lab --headless`: both peers, as fast as they go.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::bail;
use hindsight_online::interrupt;
use hindsight_online::lab::Lab;
use hindsight_online::{EndKind, Report, Requirement};
use hindsight_sim::{Input, Side};

use super::{
    describe_match, describe_net, describe_pending_fault, print_message, print_result,
    progress_bar, write_report,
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
    let mut summary = lab.report();
    if let Some(sentence) = unmet_request(&lab) {
        summary.ended = EndKind::Failed;
        summary.error = Some(sentence);
    }
    apply_requirements(&mut summary, &lab.settings().requirements);
    for side in Side::BOTH {
        let peer = lab.peer(side);
        // With no round trip timed, the figures would read as a perfect link.
        let figures = match peer.link().rtt_samples {
            0 => "the link was never measured".to_owned(),
            _ => describe_net(&peer.net_report()),
        };
        print_result(format_args!("p{}: {figures}", side.index() + 1));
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
    let repeated_exactly = lab.repeated_exactly();
    let repeats_older_version = lab.repeats_older_version();
    // Dropping the lab waits for its replays to reach the disk.
    drop(lab);
    write_report(&summary, report)?;
    saved?;
    match repeated_exactly {
        Some(true) => print_result("the saved run repeated exactly"),
        Some(false) if repeats_older_version => bail!(
            "The run did not repeat exactly. An older version of Hindsight saved it, whose lab \
             worked differently; other frame data would also change it."
        ),
        Some(false) => bail!(
            "The run did not repeat exactly; it was saved with other frame data or another version."
        ),
        None => {}
    }
    if let Some(sentence) = summary.error {
        print_message(format_args!("To repeat this: {command}"));
        bail!(sentence);
    }
    Ok(())
}

/// Fails a run that has otherwise gone well, if its figures are not as required.
pub(super) fn apply_requirements(report: &mut Report, requirements: &[Requirement]) {
    let failures: Vec<String> =
        requirements.iter().flat_map(|each| each.failures(report)).collect();
    if report.error.is_none() && !failures.is_empty() {
        report.ended = EndKind::Failed;
        report.error = Some(failures.join(" "));
    }
}

/// What was asked of a run that has otherwise gone well, and never happened.
fn unmet_request(lab: &Lab) -> Option<String> {
    let has_finished = lab.report().ended == EndKind::Finished;
    if let Some(stop_at) = lab.settings().stop_at
        && (has_finished || (lab.repeated_exactly().is_some() && lab.report().error.is_none()))
    {
        return Some(format!(
            "The run never reached frame {} of match {}, where it was to stop.",
            stop_at.frame, stop_at.match_number
        ));
    }
    let pending = lab.peer(Side::P1).pending_fault()?;
    (has_finished && lab.settings().requires_faults).then(|| describe_pending_fault(pending))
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

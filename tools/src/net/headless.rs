//! The main loop of a player, a party's member or a spectator with no window.

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::time::Instant;

use anyhow::bail;
use hindsight_online::{
    Activity, DisconnectReason, EndKind, Fault, MatchResult, Participant, Report, crash, interrupt,
};
use hindsight_sim::Input;

use super::sharing::SharingPrinter;
use super::{describe_pending_fault, print_log_path, print_message, print_result, write_report};

/// A run that has ended, with its replays on the disk.
pub(super) struct FinishedRun {
    reason: DisconnectReason,
    pub(super) report: Report,
}

/// Runs `participant` in real time until it ends, and prints each notice, and each result as `describe`
/// words it. `each_pass` does what only a player, a member or a spectator needs.
pub(super) fn run<P: Participant>(
    mut participant: P,
    describe: fn(usize, &MatchResult) -> String,
    each_pass: impl FnMut(&mut P),
) -> FinishedRun {
    let began = Instant::now();
    let follow = AssertUnwindSafe(|| follow(&mut participant, began, describe, each_pass));
    if let Err(panic) = panic::catch_unwind(follow) {
        crash::announce(&mut participant, began.elapsed());
        panic::resume_unwind(panic);
    }
    let reason = participant.disconnect_reason().expect("it has ended").clone();
    // Dropping the participant, on return, waits for the replays that the report names.
    FinishedRun { reason, report: participant.report() }
}

fn follow<P: Participant>(
    participant: &mut P,
    began: Instant,
    describe: fn(usize, &MatchResult) -> String,
    mut each_pass: impl FnMut(&mut P),
) {
    let waiter = participant.waiter();
    let mut printed_results = 0;
    let mut sharing = SharingPrinter::new(participant.sharing());
    while participant.activity() != Activity::Ended {
        participant.update(began.elapsed(), |_| Input::NEUTRAL);
        // With no window, a host does not wait for another guest.
        if interrupt::is_requested() || participant.disconnect_reason().is_some() {
            participant.leave();
        }
        // Nothing plays the cues, but the match keeps them until they are taken.
        participant.cues();
        for result in &participant.results()[printed_results..] {
            printed_results += 1;
            print_result(describe(printed_results, result));
        }
        while let Some(notice) = participant.take_notice() {
            print_message(notice);
        }
        each_pass(participant);
        sharing.print_changes(participant.sharing());
        waiter.wait(participant.poll_timeout().saturating_sub(began.elapsed()));
    }
}

impl FinishedRun {
    /// Fails a run that has finished before a fault that was asked for.
    pub(super) fn fail_if_pending(&mut self, fault: Option<Fault>) {
        if let Some(fault) = fault.filter(|_| self.report.ended == EndKind::Finished) {
            self.fail(describe_pending_fault(fault));
        }
    }

    pub(super) fn fail(&mut self, sentence: String) {
        self.report.ended = EndKind::Failed;
        self.report.error = Some(sentence.clone());
        self.reason = DisconnectReason::new(EndKind::Failed, sentence);
    }

    /// Writes the report, and fails unless the run ended between matches, with `wanted` of them played.
    pub(super) fn conclude(
        self,
        wanted: Option<u32>,
        report_path: Option<&Path>,
    ) -> anyhow::Result<()> {
        print_log_path(&self.reason);
        let written = write_report(&self.report, report_path);
        let is_between_matches =
            self.report.matches.last().is_some_and(|last| last.winner.is_some());
        match self.reason.kind {
            EndKind::Finished | EndKind::Left => {}
            EndKind::PeerLeft if wanted.is_none() && is_between_matches => {
                print_message(&self.reason.sentence);
            }
            _ => {
                if let Err(error) = written {
                    print_message(format_args!("{error:#}"));
                }
                bail!("{}", self.reason.sentence)
            }
        }
        written
    }
}

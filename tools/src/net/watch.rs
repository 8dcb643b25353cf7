//! `watch --headless`: one spectator, in real time.

use std::path::Path;

use hindsight_online::{Activity, SpectatorClient};

use super::{describe_match, headless, print_message};

/// Watches until the host leaves, or `wanted` matches have been seen to their end.
pub fn watch(
    spectator: SpectatorClient,
    wanted: Option<u32>,
    report: Option<&Path>,
) -> anyhow::Result<()> {
    let mut activity = spectator.activity();
    let run = headless::run(spectator, describe_match, |spectator| {
        if activity != spectator.activity() {
            activity = spectator.activity();
            print_activity(spectator);
        }
    });
    run.conclude(wanted, report)
}

fn print_activity(spectator: &SpectatorClient) {
    match (spectator.activity(), spectator.current_match()) {
        (Activity::Lobby, None) => print_message("Connected, and waiting for a match to begin."),
        (Activity::Playing, Some((_, _, [p1, p2]))) => {
            print_message(format_args!("Watching {p1} against {p2}."));
        }
        _ => {}
    }
}

//! `watch --headless`: one spectator, in real time.

use std::path::Path;
use std::time::Instant;

use hindsight_online::{Activity, Onlooker};

use super::{PAUSE, conclude, describe_match, is_interrupted, say, tell};

/// Watches until the host leaves, or `wanted` matches have been seen to their end.
pub fn watch(
    mut onlooker: Onlooker,
    wanted: Option<u32>,
    report: Option<&Path>,
) -> anyhow::Result<()> {
    let began = Instant::now();
    let (mut activity, mut results) = (onlooker.activity(), 0);
    while activity != Activity::Ended {
        if is_interrupted() {
            onlooker.leave();
        }
        onlooker.update(began.elapsed());
        onlooker.cues();
        onlooker.take_notice().into_iter().for_each(tell);
        for result in &onlooker.results()[results..] {
            results += 1;
            say(describe_match(results, result));
        }
        if std::mem::replace(&mut activity, onlooker.activity()) != activity {
            match (activity, onlooker.current_match()) {
                (Activity::Lobby, None) => tell("Connected, and waiting for a match to begin."),
                (Activity::Playing, Some((.., [p1, p2]))) => {
                    tell(format_args!("Watching {p1} against {p2}."))
                }
                _ => {}
            }
        }
        std::thread::sleep(PAUSE);
    }
    let (summary, ending) = (onlooker.report(), onlooker.ending().expect("it has ended").clone());
    // That waits for its replay to reach the disk.
    drop(onlooker);
    conclude(&ending, &summary, wanted, report)
}

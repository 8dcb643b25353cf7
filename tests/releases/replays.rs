//! Replays: of the lab, of an online match with a fighter and rules that were sent, and of a crash.

use hindsight_play::replay::Replay;
use serde_json::Value;

use crate::{assert_has_keys, assert_kept, assert_prints, read_json, releases_with, run};

#[test]
fn a_kept_replay_opens_whole_and_verifies() {
    for (replay, info) in [("match.hsreplay", "info.json"), ("online.hsreplay", "online-info.json")]
    {
        for release in releases_with(replay) {
            assert_prints(&release, &format!("replay info {replay} --json"), info);
            run(&release, &format!("replay verify {replay} --sync-test"), 0);
        }
    }
}

#[test]
fn a_kept_replay_still_has_the_fighter_and_the_rules_that_were_sent() {
    for release in releases_with("online.hsreplay") {
        let replay = Replay::open(&release.join("online.hsreplay")).unwrap();
        let (data, ..) = replay.simulated_part().unwrap();
        assert_eq!((data.fighters[0].id.as_str(), data.fighters[0].health), ("frost", 9500));
        assert_eq!(data.rules.combo.chip, 40);
    }
}

#[test]
fn a_kept_replay_that_a_crash_ended_has_all_its_frames() {
    for release in releases_with("crash/unfinished.hsreplay") {
        assert_prints(&release, "replay info crash/unfinished.hsreplay --json", "crash/info.json");
    }
}

#[test]
fn a_kept_replays_review_has_the_same_figures_and_keys() {
    for release in releases_with("review.json") {
        let mut then = read_json(&release.join("review.json"));
        let now: Value =
            run(&release, "replay review match.hsreplay --all --json", 0).parse().unwrap();
        let findings = then.as_object_mut().unwrap().remove("findings").unwrap();
        assert_has_keys(&findings[0], &now["findings"][0], "finding");
        assert_kept(&then, &now, "review");
    }
}

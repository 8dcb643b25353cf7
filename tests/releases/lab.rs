//! The lab's files: desync logs, saved runs with their reports and traces, and recorded links.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::{assert_kept, hindsight, read_json, releases_with};

/// The lines of `inspect`'s output that give the frame, and each field that differs with its values.
fn finding(output: &str) -> Vec<Vec<&str>> {
    let lines = output.lines().filter(|line| line.contains("diverged") || line.starts_with('*'));
    lines.map(|line| line.split_whitespace().collect()).collect()
}

#[test]
fn kept_desync_logs_show_the_same_frame_and_field() {
    for release in releases_with("inspect.txt") {
        let home = TempDir::new().unwrap();
        let mut inspect = hindsight(&release, "inspect desync-p1.json desync-p2.json", home.path());
        let done = inspect.assert().code(1);
        let now = String::from_utf8_lossy(&done.get_output().stdout);
        let then = fs::read_to_string(release.join("inspect.txt")).unwrap();
        assert!(finding(&then).concat().contains(&"state.fighters.p1.meter"));
        assert_eq!(finding(&now), finding(&then));
    }
}

/// Repeats `NAME-run.json`, and compares the report with `NAME-report.json`. Gives the trace, and
/// whether the run was the same as when it was saved.
fn repeat(release: &Path, name: &str) -> (String, bool) {
    let home = TempDir::new().unwrap();
    let [report, trace] = ["report.json", "trace.csv"].map(|name| home.path().join(name));
    let command = format!("lab --headless --repeat {name}-run.json --data data");
    let mut lab = hindsight(release, &command, home.path());
    let done = lab.arg("--report").arg(&report).arg("--trace").arg(&trace).output().unwrap();

    let [output, message] = [&done.stdout, &done.stderr].map(|text| String::from_utf8_lossy(text));
    let then = read_json(&release.join(format!("{name}-report.json")));
    let now = read_json(&report);
    if done.status.success() {
        // The lab says this only when its fingerprint equals the saved one.
        assert!(output.contains("the saved run repeated exactly"), "{output}");
        assert_kept(&then, &now, "report");
    } else {
        assert!(message.contains("An older version of Hindsight saved it"), "{message}");
        assert!(now["net"]["predicted_frames"].as_u64() > Some(0), "it ran: {now}");
        for key in then["net"].as_object().unwrap().keys() {
            assert!(now["net"][key].is_number(), "{key}");
        }
    }
    (fs::read_to_string(trace).unwrap(), done.status.success())
}

#[test]
fn a_kept_lab_run_repeats_exactly_or_says_that_it_is_older() {
    for release in releases_with("lab-run.json") {
        repeat(&release, "lab");
    }
}

#[test]
fn a_kept_run_over_a_recorded_link_repeats_and_its_trace_only_gains_columns() {
    for release in releases_with("link-run.json") {
        let (now, is_exact) = repeat(&release, "link");
        let then = fs::read_to_string(release.join("link-trace.csv")).unwrap();
        let mut rows = now.lines();
        for then in then.lines().take(if is_exact { usize::MAX } else { 1 }) {
            let now = rows.next().unwrap();
            assert!(format!("{now},").starts_with(&format!("{then},")), "{then} is now {now}");
        }
    }
}

#[test]
fn a_kept_link_opens_with_every_round_trip_and_loss() {
    for release in releases_with("link.json") {
        let path = release.join("link.json");
        let link = hindsight_online::read_link(&path).unwrap();
        assert!(!link.losses.is_empty());
        // By way of text, because an `f32` that is widened gains digits.
        let now: Value = serde_json::to_string(&link).unwrap().parse().unwrap();
        assert_kept(&read_json(&path)["link"], &now, "link");
    }
}

//! The testers' options of `lab`: each side's settings, traces, requirements and recorded links.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

const SHORT: &str = "lab --headless --rounds 1 --round-seconds 20 --seed 1 --bot masher";

/// Gives standard error.
#[track_caller]
fn run(home: &Path, arguments: &str, status: i32) -> String {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!();
    command.current_dir(home).args(arguments.split(' ')).args([
        "--home",
        ".",
        "--report",
        "report.json",
    ]);
    String::from_utf8_lossy(&command.assert().code(status).get_output().stderr).into()
}

fn report(home: &Path) -> Value {
    serde_json::from_slice(&fs::read(home.join("report.json")).unwrap()).unwrap()
}

#[test]
fn each_side_has_its_own_settings_and_a_saved_run_keeps_them() {
    let home = TempDir::new().unwrap();
    let sides = "--rtt 132 --delay 1 --delay-p2 0 --max-rollback-p2 0 --fps 30 --fps-p2 10";
    let told = run(home.path(), &format!("{SHORT} {sides} --save run.json"), 0);
    assert!(told.contains("Player 2: A rollback limit of 0 is too low"), "{told}");
    let first = report(home.path());
    let figures = |net: &Value| {
        ["input_delay", "forced_delay", "rollback_limit", "stalled_frames"]
            .map(|key| net[key].as_u64().unwrap())
    };
    assert_eq!([figures(&first["net"]), figures(&first["net_p2"])], [[1, 0, 8, 0], [5, 5, 0, 0]]);
    run(home.path(), "lab --headless --repeat run.json", 0);
    assert_eq!(report(home.path()), first);
}

#[test]
fn a_trace_has_a_row_for_each_tick_and_adds_up_to_the_report() {
    let home = TempDir::new().unwrap();
    run(home.path(), &format!("{SHORT} --blackout 5:1 --trace traces/run.csv"), 0);
    let trace = fs::read_to_string(home.path().join("traces/run.csv")).unwrap();
    let rows: Vec<Vec<&str>> = trace.lines().map(|line| line.split(',').collect()).collect();
    assert!(rows.iter().all(|row| row.len() == rows[0].len()));
    let report = report(home.path());
    for (side, net) in [("p1", &report["net"]), ("p2", &report["net_p2"])] {
        let column = |name: &str| -> Vec<u64> {
            let index = rows[0].iter().position(|&heading| heading == name).unwrap();
            rows.iter()
                .filter(|row| row[0] == side)
                .map(|row| row[index].parse().unwrap())
                .collect()
        };
        let ticks = column("tick");
        assert!(ticks.iter().copied().eq(1..=ticks.len() as u64));
        assert!(ticks.len() as u64 >= report["matches"][0]["frames"].as_u64().unwrap());
        for name in ["rollbacks", "rollback_frames", "stalled_frames"] {
            let total: u64 = column(name).iter().sum();
            assert!(total > 0 && total == net[name], "{name}: {total} against {net}");
        }
        let [p50, p95, p99, most] = [
            "rollback_frames_p50",
            "rollback_frames_p95",
            "rollback_frames_p99",
            "max_rollback_frames",
        ]
        .map(|key| net[key].as_u64().unwrap());
        assert!(1 <= p50 && [p50, p95, p99, most].is_sorted() && p50 < most, "{net}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_trace_that_cannot_be_written_fails_the_run_and_keeps_the_report() {
    let home = TempDir::new().unwrap();
    let told = run(home.path(), &format!("{SHORT} --trace /dev/full"), 1);
    assert!(told.contains("The trace could not be written to /dev/full"), "{told}");
    assert!(report(home.path())["matches"][0]["winner"].is_string());
}

#[test]
fn a_requirement_must_hold_for_both_sides() {
    let home = TempDir::new().unwrap();
    let uneven = format!("{SHORT} --delay 1 --delay-p2 3");
    run(home.path(), &format!("{uneven} --require input_delay<=3 --require speed_percent>=99"), 0);
    let told =
        run(home.path(), &format!("{uneven} --require input_delay<=2 --require rtt_ms>=50"), 1);
    let sentence = "Required input_delay<=2, but player 2 has 3.";
    assert!(told.contains(sentence), "{told}");
    assert_eq!(report(home.path())["error"], sentence);
    let told = run(home.path(), "lab --headless --soak 5 --seed 1 --require rollbacks<=0", 1);
    assert!(told.contains("Required rollbacks<=0") && told.contains("--random --seed"), "{told}");

    for (bad, cause) in [
        ("rollback<=1", "`rollbacks`"),
        ("rollbacks<1", "KEY<=N"),
        ("rollbacks<=NaN", "not a number"),
    ] {
        let told = run(home.path(), &format!("{SHORT} --require {bad}"), 2);
        assert!(told.contains(cause), "{told}");
    }
}

#[test]
fn a_recorded_link_is_played_over_and_kept_in_a_saved_run() {
    let home = TempDir::new().unwrap();
    run(home.path(), &format!("{SHORT} --rtt 180 --loss 5 --save-link link.json"), 0);
    let like_it = "--require rtt_ms>=178 --require rtt_ms<=182 --require loss_percent>=3 --require loss_percent<=7";
    run(home.path(), &format!("{SHORT} --link link.json {like_it} --save run.json"), 0);
    fs::remove_file(home.path().join("link.json")).unwrap();
    run(home.path(), &format!("lab --headless --repeat run.json {like_it}"), 0);
}

#[test]
fn a_bad_link_file_is_refused_with_its_cause() {
    let home = TempDir::new().unwrap();
    let file = |format, link| {
        format!(r#"{{"format": {format}, "kind": "hindsight link", "link": {link}}}"#)
    };
    for (text, cause) in [
        ("time,rtt".into(), "not a link that --save-link recorded"),
        (file(2, "null"), "newer"),
        (file(1, "[1,]"), "at line 1 column"),
        (file(1, r#"{"duration_ms": 9, "round_trips": [], "losses": []}"#), "are empty"),
        (
            file(1, r#"{"duration_ms": 9, "round_trips": [[2, 1], [1, 1]], "losses": []}"#),
            "in order",
        ),
        (file(1, r#"{"duration_ms": 9, "round_trips": [[10, 1]], "losses": []}"#), "past its"),
        (file(1, r#"{"duration_ms": 9, "round_trips": [[1, -1]], "losses": []}"#), "out of range"),
    ] {
        fs::write(home.path().join("link.json"), text).unwrap();
        let told = run(home.path(), &format!("{SHORT} --link link.json"), 1);
        assert!(told.contains("link.json cannot be played over") && told.contains(cause), "{told}");
    }
}

#[test]
fn a_trace_never_overwrites_another_file_of_the_run() {
    let home = TempDir::new().unwrap();
    run(home.path(), &format!("{SHORT} --save-link link.json"), 0);
    for options in ["--link link.json --trace ./link.json", "--trace a --save-link a"] {
        assert!(run(home.path(), &format!("{SHORT} {options}"), 1).contains("is given twice"));
    }
    run(home.path(), &format!("{SHORT} --link link.json"), 0);
}

//! `lab --headless` and `inspect`, from outside.

use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

const UNSEEDED: &str = "lab --headless --rounds 1 --round-seconds 10";
const SHORT: &str = "lab --headless --rounds 1 --round-seconds 10 --seed 1";

struct Output {
    code: i32,
    results: String,
    messages: String,
}

fn run(home: &Path, arguments: &str) -> Output {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!();
    let output = command
        .current_dir(home)
        .args(arguments.split(' '))
        .args(["--home", "."])
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output {
        code: output.status.code().unwrap(),
        results: text(output.stdout),
        messages: text(output.stderr),
    }
}

fn report(home: &Path, arguments: &str) -> Value {
    let output = run(home, &format!("{arguments} --report report.json"));
    assert_eq!(output.code, 0, "{}", output.messages);
    serde_json::from_slice(&std::fs::read(home.join("report.json")).unwrap()).unwrap()
}

fn files(folder: PathBuf) -> Vec<String> {
    let entries = std::fs::read_dir(folder).into_iter().flatten();
    let mut paths: Vec<_> =
        entries.map(|entry| entry.unwrap().path().display().to_string()).collect();
    paths.sort();
    paths
}

#[test]
fn a_seed_decides_the_whole_report_and_nothing_is_recorded_unasked() {
    let home = TempDir::new().unwrap();
    let with_seed = |seed| {
        report(
            home.path(),
            &format!("{UNSEEDED} --rtt 150 --jitter 20 --loss 10 --matches 2 --seed {seed}"),
        )
    };
    let first = with_seed(7);
    assert_eq!(first, with_seed(7));
    assert_ne!(first["matches"], with_seed(8)["matches"]);
    assert_eq!((&first["format"], &first["ended"]), (&1.into(), &"finished".into()));
    assert!(
        first["matches"][1]["replay"].is_null() && files(home.path().join("replays")).is_empty()
    );
    for net in [&first["net"], &first["net_p2"]] {
        assert!((net["rtt_ms"].as_f64().unwrap() - 150.0).abs() < 20.0, "{net}");
        assert!((net["loss_percent"].as_f64().unwrap() - 10.0).abs() < 3.0, "{net}");
        assert!(net["rollbacks"].as_u64() > Some(0));
    }
}

#[test]
fn a_rollback_limit_of_zero_plays_by_delay_alone() {
    let home = TempDir::new().unwrap();
    let net = |delay| {
        report(home.path(), &format!("{SHORT} --rtt 100 --max-rollback 0 --delay {delay}"))["net"]
            .clone()
    };
    assert_eq!((&net("auto")["rollbacks"], &net("auto")["stalled_frames"]), (&0.into(), &0.into()));
    let too_low = net("0");
    assert_eq!(
        [&too_low["rollbacks"], &too_low["input_delay"], &too_low["forced_delay"]],
        [0, 4, 4]
    );
}

#[test]
fn a_failure_prints_a_command_that_repeats_it() {
    let home = TempDir::new().unwrap();
    let failed =
        run(home.path(), &format!("{UNSEEDED} --preset bad-wifi --spike 1:2:200 --desync 5"));
    assert_eq!(failed.code, 1);
    let command = failed
        .messages
        .lines()
        .find_map(|line| line.strip_prefix("To repeat this: hindsight "))
        .unwrap();
    let repeated = run(home.path(), &command.replace(" --home .", ""));
    assert_eq!((repeated.code, &repeated.results), (1, &failed.results));

    let logs = files(home.path().join("logs"));
    let of = |side| logs.iter().find(|log| log.contains(side)).unwrap();
    let inspected =
        run(home.path(), &format!("inspect {} {} --frame 200-201", of("-p1"), of("-p2")));
    assert_eq!(inspected.code, 1);
    for expected in [
        "The simulation diverged",
        "* state.fighters.p1.meter",
        "frame 201",
        "state.fighters.p2.position.x",
    ] {
        assert!(inspected.results.contains(expected), "{}", inspected.results);
    }
    assert_eq!(run(home.path(), &format!("inspect {0} {0}", of("-p1"))).code, 0);
}

#[test]
fn a_saved_run_repeats_exactly_and_stops_where_it_is_told() {
    let home = TempDir::new().unwrap();
    let first = report(
        home.path(),
        &format!("{SHORT} --blackout 3 --drift -2 --mispredict 6 --save run.json"),
    );
    assert_eq!(report(home.path(), "lab --headless --repeat run.json"), first);
    let stopped = report(home.path(), "lab --headless --repeat run.json --stop-at 300");
    assert_eq!(stopped["ended"], "left");
    let log: Value =
        serde_json::from_slice(&std::fs::read(&files(home.path().join("logs"))[0]).unwrap())
            .unwrap();
    let last_logged = log["network"].as_array().unwrap().last().unwrap()["frame"].as_u64().unwrap();
    assert!((290..=300).contains(&last_logged), "{last_logged}");
}

#[test]
fn both_sides_replays_agree_and_another_match_does_not() {
    let home = TempDir::new().unwrap();
    let played = report(home.path(), &format!("{SHORT} --record --matches 2"));
    let replays = files(home.path().join("replays"));
    let first = played["matches"][0]["replay"].as_str().unwrap();
    let mut codes: Vec<_> = replays
        .iter()
        .map(|other| run(home.path(), &format!("inspect {first} {other}")).code)
        .collect();
    codes.sort();
    assert_eq!(codes, [0, 0, 1, 1]);
}

#[test]
fn a_share_of_the_soak_passes() {
    let home = TempDir::new().unwrap();
    let soaked = report(home.path(), "lab --headless --soak 100 --seed 1");
    assert_eq!(soaked["matches"].as_array().unwrap().len(), 100);
}

#[test]
fn bad_options_and_bad_files_are_named() {
    let home = TempDir::new().unwrap();
    for option in [
        "--loss 101",
        "--rtt -1",
        "--rtt NaN",
        "--delay 11",
        "--max-rollback 21",
        "--spike 1:2:3:4",
        "--rounds 0",
    ] {
        let output = run(home.path(), &format!("lab --headless {option}"));
        assert!(
            output.code == 2 && output.messages.contains(option.split(' ').next().unwrap()),
            "{}",
            output.messages
        );
    }
    std::fs::write(home.path().join("newer.json"), r#"{"format": 2, "kind": "hindsight log"}"#)
        .unwrap();
    std::fs::write(home.path().join("cut.json"), r#"{"format": 1, "kind": "hind"#).unwrap();
    for (arguments, cause) in [
        ("inspect missing.json newer.json", "missing.json"),
        ("inspect newer.json newer.json", "from a newer Hindsight"),
        ("inspect cut.json cut.json", "damaged"),
        ("lab --headless --repeat newer.json", "not a saved lab run"),
        ("lab --headless --opponent nobody", "nobody"),
        ("lab --headless --loss 100", "a link with 100% loss"),
    ] {
        let output = run(home.path(), arguments);
        assert!(
            output.code == 1 && output.messages.contains(cause),
            "{arguments}: {}",
            output.messages
        );
    }
}

#[test]
fn the_log_is_off_until_asked_for_and_then_gives_changes_of_state_and_reasons_for_drops() {
    let home = TempDir::new().unwrap();
    let [off, info, debug] = ["", " --log-level info", " --log-level debug"]
        .map(|level| run(home.path(), &format!("{SHORT} --corrupt 5{level}")));
    assert_eq!(off.messages.lines().count(), 1, "{}", off.messages);
    assert!(info.messages.contains("waiting -> connected") && !info.messages.contains("dropped"));
    assert!(info.messages.lines().count() < 40, "a state is flapping:\n{}", info.messages);
    let is_explained_drop = |line: &str| line.contains("dropped") && line.contains("MAC");
    assert!(debug.messages.lines().any(is_explained_drop), "{}", debug.messages);
    assert_eq!(off.results, debug.results);
}

#[test]
fn a_fault_or_a_stop_that_never_comes_fails_the_run_and_its_report() {
    let home = TempDir::new().unwrap();
    for (option, cause) in [
        ("--desync 5000", "The desync that was asked for never came"),
        ("--spike 1 --blackout 5000", "The blackout that was asked for never came"),
        ("--stop-at 999999", "never reached frame 999999 of match 1"),
        ("--stop-at 999999 --matches 2", "never reached frame 999999 of match 1"),
    ] {
        let output = run(home.path(), &format!("{SHORT} {option} --report report.json"));
        assert!(output.code == 1 && output.messages.contains(cause), "{}", output.messages);
        assert!(std::fs::read_to_string(home.path().join("report.json")).unwrap().contains(cause));
    }
}

#[test]
fn a_link_too_lossy_to_connect_over_is_blamed_and_not_reported_as_perfect() {
    let home = TempDir::new().unwrap();
    // The first times out in the handshake, and the second waits in the lobby.
    for seed in [1, 2] {
        let output = run(home.path(), &format!("lab --headless --loss 90 --seed {seed}"));
        assert!(output.code == 1 && output.messages.contains("90% loss"), "{}", output.messages);
        assert!(!output.results.contains("loss 0.0%"), "{}", output.results);
    }
}

#[test]
fn a_run_that_an_older_version_saved_is_told_so_if_it_differs() {
    let home = TempDir::new().unwrap();
    report(home.path(), &format!("{SHORT} --save run.json"));
    let path = home.path().join("run.json");
    let mut saved: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    saved["fingerprint"] = "another".into();
    for is_older in [false, true] {
        if is_older {
            saved.as_object_mut().unwrap().remove("lab_version");
        }
        std::fs::write(&path, saved.to_string()).unwrap();
        let output = run(home.path(), "lab --headless --repeat run.json");
        assert_eq!((output.code, output.messages.contains("An older version")), (1, is_older));
    }
}

#[cfg(unix)]
#[test]
fn a_report_to_a_redirected_stream_is_added_to_what_is_there() {
    for (path, redirection) in [("/dev/stdout", ">>"), ("/dev/stderr", "2>>"), ("/dev/fd/3", "3>>")]
    {
        let home = TempDir::new().unwrap();
        std::fs::write(home.path().join("ci.log"), "earlier\n").unwrap();
        let line = format!("\"$0\" {SHORT} --home . --report {path} {redirection} ci.log");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_hindsight")]).current_dir(&home);
        assert!(shell.output().unwrap().status.success());
        let log = std::fs::read_to_string(home.path().join("ci.log")).unwrap();
        assert!(log.starts_with("earlier\n") && log.contains("\"ended\": \"finished\""), "{log}");
    }
}

#[test]
fn no_command_panics_when_nobody_reads_its_output() {
    let home = TempDir::new().unwrap();
    run(home.path(), &format!("{SHORT} --desync 2"));
    let logs = files(home.path().join("logs"));
    std::fs::create_dir(home.path().join("broken")).unwrap();
    std::fs::write(home.path().join("broken/rules.toml"), "nonsense =").unwrap();
    let commands: [&[&str]; 7] = [
        &["inspect", &logs[0], &logs[1]],
        &["data", "export", "mine"],
        &["data", "new", "newcomer", "--from", "ember", "--data", "mine"],
        &["data", "check", "broken"],
        &["data", "table"],
        &["replay", "info", "missing"],
        &["lab", "--headless", "--rounds", "1", "--round-seconds", "1", "--log-level", "debug"],
    ];
    for arguments in commands {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_hindsight"));
        command.args(arguments).args(["--home", "."]).current_dir(&home);
        let status = command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert!(matches!(status.code(), Some(0 | 1)), "{arguments:?}: {status}");
    }
}

//! Files kept from each release, which every later one must open whole. Each folder beside this file
//! is named for the release that wrote it, and is never edited. The client's tests open its settings.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::TempDir;

fn releases() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/releases");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_dir()).collect()
}

/// Returns standard output after a success, and standard error after a failure.
#[track_caller]
fn run(folder: &Path, command: &str, status: i32) -> String {
    let mut hindsight = cargo_bin_cmd!("hindsight");
    let done = hindsight.current_dir(folder).args(command.split(' ')).assert().code(status);
    let output = done.get_output();
    String::from_utf8_lossy(if status == 0 { &output.stdout } else { &output.stderr }).into()
}

/// What the release printed for its own files.
fn printed_then(release: &Path, name: &str) -> Value {
    serde_json::from_slice(&fs::read(release.join(name)).unwrap()).unwrap()
}

/// Later releases may add keys, and may change none.
fn assert_kept(then: &Value, now: &Value, place: &str) {
    match (then, now) {
        (Value::Object(keys), _) => {
            keys.iter()
                .for_each(|(key, then)| assert_kept(then, &now[key], &format!("{place}.{key}")));
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            then.iter().zip(now).for_each(|(then, now)| assert_kept(then, now, place));
        }
        _ => assert_eq!(then, now, "{place}"),
    }
}

#[test]
fn this_release_has_left_its_files() {
    assert!(releases().iter().any(|release| release.ends_with(env!("CARGO_PKG_VERSION"))));
}

#[test]
fn a_kept_data_folder_has_no_errors_and_means_what_it_meant() {
    for release in releases() {
        assert!(run(&release, "data check data", 0).ends_with(" 0 warnings\n"));
        let table = serde_json::from_str(&run(&release, "data table data --json", 0)).unwrap();
        assert_kept(&printed_then(&release, "table.json"), &table, "table");
    }
}

#[test]
fn kept_fighters_measure_the_same_under_the_built_in_rules() {
    for release in releases() {
        let folder = TempDir::new().unwrap();
        let files = hindsight_data::Files::read(&release.join("data")).unwrap();
        for (path, file) in files.iter().filter(|(path, _)| *path != "rules.toml") {
            let copy = folder.path().join("data").join(path);
            hindsight_data::write_atomically(&copy, file.text().as_bytes()).unwrap();
        }
        assert!(run(folder.path(), "data check data", 0).ends_with(" 0 warnings\n"));
        let table = serde_json::from_str(&run(folder.path(), "data table data --json", 0)).unwrap();
        assert_kept(&printed_then(&release, "table.json"), &table, "table");
    }
}

#[test]
fn a_kept_replay_opens_whole_and_verifies() {
    for release in releases() {
        let info = serde_json::from_str(&run(&release, "replay info match.hsreplay --json", 0));
        assert_kept(&printed_then(&release, "info.json"), &info.unwrap(), "info");
        run(&release, "replay verify match.hsreplay --sync-test", 0);
    }
}

/// The lines of `inspect`'s output that give the frame, and each field that differs with its values.
fn finding(output: &str) -> Vec<Vec<&str>> {
    let lines = output.lines().filter(|line| line.contains("diverged") || line.starts_with('*'));
    lines.map(|line| line.split_whitespace().collect()).collect()
}

#[test]
fn kept_desync_logs_show_the_same_frame_and_field() {
    for release in releases() {
        let mut hindsight = cargo_bin_cmd!("hindsight");
        hindsight.current_dir(&release).args(["inspect", "desync-p1.json", "desync-p2.json"]);
        let done = hindsight.assert().code(1);
        let now = String::from_utf8_lossy(&done.get_output().stdout);
        let then = fs::read_to_string(release.join("inspect.txt")).unwrap();
        assert!(finding(&then).concat().contains(&"state.fighters.p1.meter"));
        assert_eq!(finding(&now), finding(&then));
    }
}

#[test]
fn a_kept_lab_run_repeats_exactly_or_says_that_it_is_older() {
    for release in releases() {
        let home = TempDir::new().unwrap();
        let report = home.path().join("report.json");
        let mut hindsight = cargo_bin_cmd!("hindsight");
        hindsight.current_dir(&release);
        hindsight.args(["lab", "--headless", "--repeat", "lab-run.json", "--data", "data"]);
        hindsight.arg("--home").arg(home.path()).arg("--report").arg(&report);

        let done = hindsight.output().unwrap();
        let [output, message] =
            [&done.stdout, &done.stderr].map(|text| String::from_utf8_lossy(text));
        let then = printed_then(&release, "lab-report.json");
        let now: Value = serde_json::from_slice(&fs::read(&report).unwrap()).unwrap();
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
    }
}

#[test]
fn a_file_from_a_newer_version_is_refused_and_left_untouched() {
    const REPLAY_VERSION_AT: usize = 14;
    let mut replay = fs::read(releases()[0].join("match.hsreplay")).unwrap();
    replay[REPLAY_VERSION_AT] = 200;
    let toml = b"format = 200\nnovelty = true\n";
    let [saved_run, log] = ["lab run", "log"]
        .map(|kind| format!(r#"{{"format": 200, "kind": "hindsight {kind}"}}"#).into_bytes());
    let cases: [(&str, &[u8], &str); 10] = [
        ("a.hsreplay", &replay, "replay info a.hsreplay"),
        ("a.hsreplay", &replay, "replay play a.hsreplay"),
        ("data/rules.toml", toml, "data check data"),
        ("data/fighters/ember/moves.toml", toml, "data check data"),
        ("data/fighters/ember/look.toml", toml, "data check data"),
        ("data/stages/temple.toml", toml, "data check data"),
        ("data/sounds/effects.toml", toml, "data check data"),
        ("scenario.toml", toml, "script scenario.toml"),
        ("run.json", &saved_run, "lab --headless --repeat run.json"),
        ("log.json", &log, "inspect log.json log.json"),
    ];
    for (name, bytes, command) in cases {
        let folder = TempDir::new().unwrap();
        hindsight_data::write_atomically(&folder.path().join(name), bytes).unwrap();
        let message = run(folder.path(), &format!("{command} --home home"), 1);
        assert!(message.contains("newer"), "{name}: {message}");
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), bytes);
    }
}

#[test]
fn every_released_command_and_option_is_still_there() {
    for release in releases() {
        let commands = fs::read_to_string(release.join("commands.txt")).unwrap();
        assert!(commands.lines().count() > 20);
        for line in commands.lines() {
            let (options, mut command): (Vec<_>, Vec<_>) =
                line.split(' ').partition(|word| word.starts_with("--"));
            command.push("--help");
            let help = run(&release, &command.join(" "), 0);
            let starts_line =
                |line: &str, option| line.split_whitespace().take(2).any(|word| word == option);
            for option in options {
                assert!(help.lines().any(|line| starts_line(line, option)), "{command:?} {option}");
            }
        }
    }
}

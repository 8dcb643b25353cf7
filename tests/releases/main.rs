//! Files kept from each release, which every later one must open whole. Each folder beside this file
//! is named for the release that wrote it, and is never edited.
//!
//! Some have private types, and so are opened by their own crate's tests: the player's settings,
//! records, progress, stars and training by the client's, and a seat by `seat_file`'s.

mod commands;
mod data;
mod lab;
mod newer;
mod online;
mod presentation;
mod replays;

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin_cmd;
use hindsight_data::{FILE_KINDS, FileKind, Files};
use serde_json::Value;
use tempfile::TempDir;

const RELEASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/releases");

/// What `tools/keep-release.sh` keeps, by the first release that had it.
const KEPT_SINCE: [(&str, &str); 2] = [
    (
        "0.1.0",
        "commands.txt data table.json match.hsreplay info.json desync-p1.json desync-p2.json \
         inspect.txt lab-run.json lab-report.json settings.toml",
    ),
    (
        "0.2.0",
        "audit.json data/fighters/boxer/combos/found.toml balance.json \
         scenario.toml scenario.json frost.hsfighter frost-table.json \
         installed/frost.hsfighter installed.json review.json link.json link-run.json \
         link-report.json link-trace.csv online.hsreplay online-info.json invite.json crash/logs \
         crash/seats crash/unfinished.hsreplay crash/info.json records.toml progress.toml \
         stars.toml training.toml",
    ),
];

fn this_release() -> PathBuf {
    Path::new(RELEASES).join(env!("CARGO_PKG_VERSION"))
}

/// The folders of the releases that have kept `name`.
fn releases_with(name: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(RELEASES).unwrap().map(|entry| entry.unwrap().path());
    let releases: Vec<_> = paths.filter(|path| path.join(name).exists()).collect();
    assert!(!releases.is_empty(), "no release has kept {name}");
    releases
}

fn hindsight(folder: &Path, command: &str, home: &Path) -> Command {
    let mut hindsight = cargo_bin_cmd!("hindsight");
    hindsight.current_dir(folder).args(command.split(' ')).arg("--home").arg(home);
    hindsight
}

/// Returns standard output after a success, and standard error after a failure.
#[track_caller]
fn run_at(home: &Path, folder: &Path, command: &str, status: i32) -> String {
    let done = hindsight(folder, command, home).assert().code(status);
    let output = done.get_output();
    String::from_utf8_lossy(if status == 0 { &output.stdout } else { &output.stderr }).into()
}

/// The same, with an empty home.
#[track_caller]
fn run(folder: &Path, command: &str, status: i32) -> String {
    run_at(TempDir::new().unwrap().path(), folder, command, status)
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// Asserts that `command` still prints what the release printed to its file `name`.
#[track_caller]
fn assert_prints(release: &Path, command: &str, name: &str) {
    let now = run(release, command, 0).parse().unwrap();
    assert_kept(&read_json(&release.join(name)), &now, name);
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
        // jq may write 2.0 as 2.
        (Value::Number(then), _) => assert_eq!(then.as_f64(), now.as_f64(), "{place}"),
        _ => assert_eq!(then, now, "{place}"),
    }
}

/// For figures that a better CPU or review would change: each key is still there.
fn assert_has_keys(then: &Value, now: &Value, place: &str) {
    for key in then.as_object().unwrap().keys() {
        assert!(now.get(key).is_some(), "{place}.{key}");
    }
}

#[test]
fn this_release_has_left_its_files() {
    for name in KEPT_SINCE.iter().flat_map(|(_, names)| names.split(' ')) {
        assert!(this_release().join(name).exists(), "{name} is missing: run tools/keep-release.sh");
    }
    let files = Files::read(&this_release().join("data")).unwrap();
    let kinds: Vec<_> = files.iter().map(|(path, _)| FileKind::of(path).unwrap().name).collect();
    for kind in FILE_KINDS {
        assert!(kinds.contains(&kind.name), "no {} file is kept", kind.name);
    }
}

#[test]
fn no_release_has_lost_a_file() {
    let numbers = |version: &str| -> Vec<u32> {
        version.split('.').map_while(|it| it.parse().ok()).collect()
    };
    for release in releases_with("commands.txt") {
        let version = numbers(release.file_name().unwrap().to_str().unwrap());
        let due = KEPT_SINCE.iter().filter(|(since, _)| numbers(since) <= version);
        for path in due.flat_map(|(_, names)| names.split(' ')).map(|name| release.join(name)) {
            assert!(path.exists(), "{} is missing", path.display());
        }
    }
}

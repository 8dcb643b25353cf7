//! `hindsight replay`, tried from outside.

use std::path::{Path, PathBuf};
use std::process::Output;

use assert_cmd::cargo::cargo_bin_cmd;
use hindsight_data::shipped;
use hindsight_sim::data::Options;
use hindsight_sim::{Input, Outcome, RULES_VERSION, Side, State};
use hindsight_versus::replay::{Header, Mode};
use hindsight_versus::{Cpu, Level, LocalMatch, Match};
use serde_json::{Value, json};

/// Records one round between CPUs, and returns the file and the last state.
fn record(folder: &Path, rules_version: u16) -> (PathBuf, State) {
    let library = shipped();
    let data =
        library.game(["ember", "gale"], Options { rounds: 1, ..library.rules().options }).unwrap();
    let mut header = Header::new(Mode::Cpu, ["Ada", "\x1b[31mBo"], "temple", 5, &data);
    header.rules_version = rules_version;
    let bout = Match::recorded(data, &header, library.files(), folder);
    let mut game = LocalMatch::new(bout, [Some(Cpu::new(Level::Normal, Side::P1, 5)), None]);
    while game.bout().outcome().is_none() {
        game.tick(|_| Input::NEUTRAL);
    }
    (game.bout().replay_path().unwrap().to_owned(), game.bout().state().clone())
}

fn replay(args: &[&str], file: &Path) -> Output {
    cargo_bin_cmd!("hindsight").arg("replay").args(args).arg(file).output().unwrap()
}

fn printed(args: &[&str], file: &Path) -> String {
    let output = replay(args, file);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn info(file: &Path) -> Value {
    serde_json::from_str(&printed(&["info", "--json"], file)).unwrap()
}

/// The one line with which a command failed.
fn refusal(args: &[&str], file: &Path) -> String {
    let output = replay(args, file);
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (output.status.code(), message.lines().count(), output.stdout.len()),
        (Some(1), 1, 0),
        "{message}"
    );
    message
}

#[test]
fn info_and_verify_agree_with_the_match_that_was_played() {
    let folder = tempfile::tempdir().unwrap();
    let (file, end) = record(folder.path(), RULES_VERSION);
    assert_eq!(end.outcome(), Some(Outcome::Win(Side::P1)));
    let checksum = format!("{:016x}", end.checksum());

    let info = info(&file);
    let told = ["frames", "checksum", "winner", "condition"].map(|key| info[key].clone());
    assert_eq!(told, [json!(end.frame()), json!(checksum), json!("p1"), json!("whole")]);
    assert_eq!(info["p1"], json!({ "name": "Ada", "fighter": "ember", "rounds_won": 1 }));

    let text = printed(&["info"], &file);
    assert!(
        text.contains("Ada wins 1-0") && text.contains("0:00  round 1") && !text.contains('\x1b'),
        "{text}"
    );
    assert!(printed(&["verify", "--sync-test"], &file).contains(&checksum));
}

#[test]
fn a_damaged_replay_is_described_and_fails_to_verify() {
    let folder = tempfile::tempdir().unwrap();
    let (file, _) = record(folder.path(), RULES_VERSION);
    let mut bytes = std::fs::read(&file).unwrap();
    let near_the_end = bytes.len() - 500;
    bytes[near_the_end] ^= 4;
    std::fs::write(&file, bytes).unwrap();
    assert_eq!(info(&file)["condition"], "damaged");
    assert!(refusal(&["verify"], &file).contains("the replay is damaged after frame"));
}

#[test]
fn another_rules_version_is_described_and_cannot_be_verified() {
    let folder = tempfile::tempdir().unwrap();
    let (file, _) = record(folder.path(), RULES_VERSION + 1);
    assert_eq!(info(&file)["verifiable"], false);
    assert!(refusal(&["verify"], &file).contains("it can only be watched"));
}

#[test]
fn what_is_not_a_replay_gets_one_sentence() {
    let folder = tempfile::tempdir().unwrap();
    let text = folder.path().join("notes.txt");
    std::fs::write(&text, "hello").unwrap();
    for command in ["info", "verify"] {
        assert!(refusal(&[command], &text).contains("notes.txt: it is not a Hindsight replay"));
        assert!(refusal(&[command], folder.path()).contains("it is not a Hindsight replay"));
        assert!(refusal(&[command], &folder.path().join("gone")).contains("cannot read"));
    }
}

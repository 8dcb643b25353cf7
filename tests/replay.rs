//! `hindsight replay`, tried from outside.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use assert_cmd::cargo::cargo_bin_cmd;
use hindsight_data::{Files, shipped};
use hindsight_play::replay::{self, Header, Mode, Playback, Replay};
use hindsight_play::{Cpu, Level, LocalMatch, Match};
use hindsight_sim::data::Options;
use hindsight_sim::{Input, Outcome, RULES_VERSION, Side, State};
use serde_json::{Value, json};

/// Records one round between CPUs, and returns the file and the last state.
fn record(folder: &Path, rules_version: u16) -> (PathBuf, State) {
    let library = shipped();
    let data = library
        .match_data(["ember", "gale"], Options { rounds: 1, ..library.rules().options })
        .unwrap();
    let mut header = Header::of(Mode::Cpu, ["Ada", "\x1b[31mBo"], "temple", 5, &data);
    header.rules_version = rules_version;
    let bout = Match::recording(data, &header, library.files(), folder);
    let mut game = LocalMatch::new(bout, [Some(Cpu::new(Level::Normal, Side::P1, 5)), None]);
    while game.game().outcome().is_none() {
        game.tick(|_| Input::NEUTRAL);
    }
    (game.game().replay_path().unwrap().to_owned(), game.game().state().clone())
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
fn another_rules_version_is_verified_by_its_scenes_or_says_where_it_differs() {
    let folder = tempfile::tempdir().unwrap();
    let (file, _) = record(folder.path(), RULES_VERSION + 1);
    assert_eq!(info(&file)["verifiable"], true);
    assert!(printed(&["verify"], &file).contains("by its scenes"));

    let older =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("game/play/src/replay/tests/format-1.hsreplay");
    assert_eq!(info(&older)["verifiable"], false);
    assert!(refusal(&["verify"], &older).contains("only up to frame 1686"));
}

fn review(args: &[&str], file: &Path) -> Value {
    serde_json::from_str(&printed(&[&["review", "--json"], args].concat(), file)).unwrap()
}

#[test]
fn a_script_can_play_a_reviews_inputs_from_their_frame() {
    let folder = tempfile::tempdir().unwrap();
    let (file, _) = record(folder.path(), RULES_VERSION);
    let replay = Replay::open(&file).unwrap();
    let data = replay.exact_match_data().unwrap();
    let all = review(&["--all", "--side", "p2"], &file);
    let mut attacks = all["findings"].as_array().unwrap().clone();
    attacks.retain(|finding| finding["damage"] != 0);
    assert!(!attacks.is_empty());
    for finding in attacks {
        assert_eq!(finding["by"], "p2");
        let mut state = data.start(replay.header().seed);
        let (before, after) =
            replay.inputs().split_at(finding["frame"].as_u64().unwrap() as usize - 1);
        before.iter().for_each(|&inputs| drop(data.step(&mut state, inputs)));
        let health = state.fighter(Side::P1).health;
        let toward = state.fighter(Side::P2).toward;
        let advised = hindsight_data::parse_inputs(finding["inputs"].as_str().unwrap()).unwrap();
        for (index, held) in advised.into_iter().enumerate() {
            let recorded = after.get(index).copied().unwrap_or_default();
            data.step(&mut state, [recorded[0], held.facing(toward)]);
        }
        assert_eq!(json!(health - state.fighter(Side::P1).health), finding["damage"], "{finding}");
    }

    let shown = review(&[], &file);
    assert!((1..=5).contains(&shown["findings"].as_array().unwrap().len()));
    assert_eq!(shown["statistics"]["p1"]["damage"], data.fighters[1].health);
    let text = printed(&["review"], &file);
    assert!(text.contains(shown["findings"][0]["text"].as_str().unwrap()), "{text}");
    assert!(!text.contains('\x1b'), "{text}");
    let figures = &shown["statistics"];
    let stocks =
        |key: &str| figures["p1"][key].as_f64().unwrap() / figures["stock"].as_f64().unwrap();
    let meter = format!("{:.1} of {:.1}", stocks("meter_spent"), stocks("meter_gained"));
    assert!(text.contains(&meter), "the meter is in stocks, as on screen: {text}");
}

#[test]
fn a_review_of_part_of_a_match_says_so() {
    let older =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("game/play/src/replay/tests/format-1.hsreplay");
    assert_eq!(review(&[], &older)["frames"], 1686);
    assert!(printed(&["review"], &older).contains("only the first 0:28 is reviewed"));
}

#[test]
fn what_is_not_a_replay_gets_one_sentence() {
    let folder = tempfile::tempdir().unwrap();
    let text = folder.path().join("notes.txt");
    std::fs::write(&text, "hello").unwrap();
    for command in ["info", "review", "verify"] {
        assert!(refusal(&[command], &text).contains("notes.txt: it is not a Hindsight replay"));
        assert!(refusal(&[command], folder.path()).contains("it is not a Hindsight replay"));
        assert!(refusal(&[command], &folder.path().join("gone")).contains("cannot read"));
    }
}

fn replays_in(home: &Path) -> Vec<PathBuf> {
    replay::list(&home.join("replays")).unwrap().into_iter().map(|entry| entry.path).collect()
}

fn hindsight(home: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hindsight"));
    command.current_dir(home).args(arguments.split(' ')).args(["--headless", "--home", "."]);
    command
}

#[test]
fn both_replays_of_a_lossy_match_verify_and_agree_with_the_data_folder_deleted() {
    let home = tempfile::tempdir().unwrap();
    let (library, path) = (shipped(), "fighters/ember/moves.toml");
    let edited = home.path().join("data/fighters/copy/moves.toml");
    std::fs::create_dir_all(edited.parent().unwrap()).unwrap();
    std::fs::write(edited, library.files().get(path).unwrap().text()).unwrap();
    let link = "--rtt 150 --jitter 20 --loss 10 --delay 1";
    let lab = format!(
        "lab {link} --bot masher --seed 3 --record --data data --fighter copy --report report.json"
    );
    assert!(hindsight(home.path(), &lab).output().unwrap().status.success());
    std::fs::remove_dir_all(home.path().join("data")).unwrap();

    let report: Value =
        serde_json::from_slice(&std::fs::read(home.path().join("report.json")).unwrap()).unwrap();
    assert!(report["net"]["rollbacks"].as_u64().unwrap() > 50);
    let [one, other] = &replays_in(home.path())[..] else { panic!("each side records one replay") };
    for file in [one, other] {
        printed(&["verify"], file);
        let info = info(file);
        assert_eq!(info["p1"]["fighter"], "copy");
        for key in ["frames", "winner", "checksum"] {
            assert_eq!(info[key], report["matches"][0][key]);
        }
    }
    cargo_bin_cmd!("hindsight").arg("inspect").args([one, other]).assert().success();
}

#[test]
fn a_folder_that_cannot_be_written_gets_a_message_and_the_match_finishes() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("replays"), "a file is in the way").unwrap();
    let output = hindsight(home.path(), "lab --record --rounds 1 --round-seconds 3 --seed 1")
        .output()
        .unwrap();
    let messages = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.success() && messages.contains("This match is not being recorded"),
        "{messages}"
    );
}

/// Dropping it kills the process, with no chance to tidy up.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn a_killed_process_leaves_a_replay_that_plays_up_to_that_point() {
    let homes = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let start = |home: &Path, arguments: &str| {
        Running(
            hindsight(home, arguments)
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        )
    };
    let mut host = start(homes[0].path(), "host --bind 127.0.0.1 --port 0 --bot masher");
    let mut line = String::new();
    BufReader::new(host.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    let address = line.strip_prefix("listening on ").unwrap().trim();
    let guest = start(homes[1].path(), &format!("join {address} --bot masher"));

    let (began, so_far) =
        (Instant::now(), || Replay::open(replays_in(homes[0].path()).first()?).ok());
    while so_far().is_none_or(|replay| replay.frames() < 180) {
        assert!(began.elapsed() < Duration::from_secs(120), "nothing is being recorded");
        std::thread::sleep(Duration::from_millis(100));
    }
    drop((host, guest));

    let file = &replays_in(homes[0].path())[0];
    assert_eq!(info(file)["condition"], "cut_short");
    assert!(refusal(&["verify"], file).contains("the replay was cut short after frame"));
    let mut playback = Playback::new(so_far().unwrap(), &Files::default()).unwrap();
    while !playback.is_at_end() {
        playback.update(Duration::from_millis(100));
    }
    let end = playback.state().unwrap();
    assert!(end.frame() >= 180);
    assert_eq!(playback.replay().checksum(end.frame()), Some(end.checksum()));
}

#[test]
fn a_clip_needs_no_window_and_a_refusal_is_one_line_that_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let (file, _) = record(folder.path(), RULES_VERSION);
    let clips = folder.path().join("clips");
    let [gif, video, other] =
        ["a.gif", "a.mp4", "a.png"].map(|name| clips.join(name).display().to_string());
    let clip = |from, to, out| ["clip", "--height", "90", "--from", from, "--to", to, "--out", out];

    assert_eq!(printed(&clip("0", "9", &gif), &file), format!("saved {gif}\n"));
    let saved = std::fs::read(&gif).unwrap();
    assert!(saved.starts_with(b"GIF89a"));

    assert!(refusal(&clip("9", "2", &gif), &file).contains("before it starts"));
    assert!(refusal(&clip("1", "9", &other), &file).contains(".gif or .mp4"));
    let mut command = cargo_bin_cmd!("hindsight");
    command.env("PATH", folder.path()).arg("replay").args(clip("1", "9", &video)).arg(&file);
    let output = command.assert().code(1).get_output().clone();
    assert!(String::from_utf8_lossy(&output.stderr).contains("needs ffmpeg"));
    assert_eq!(std::fs::read(&gif).unwrap(), saved);
    assert_eq!(std::fs::read_dir(clips).unwrap().count(), 1);
}

#[test]
fn a_clip_of_a_damaged_replay_says_why_it_stops_early() {
    let folder = tempfile::tempdir().unwrap();
    let (file, _) = record(folder.path(), RULES_VERSION);
    let bytes = std::fs::read(&file).unwrap();
    std::fs::write(&file, &bytes[..bytes.len() - 1]).unwrap();
    let from = Replay::open(&file).unwrap().frames().to_string();
    let mut command = cargo_bin_cmd!("hindsight");
    command.args(["replay", "clip", "--height", "90", "--from", &from, "--out"]);
    let done = command.arg(folder.path().join("a.gif")).arg(&file).assert().success();
    let message = String::from_utf8_lossy(&done.get_output().stderr);
    assert!(message.starts_with("warning: the replay"), "{message}");
}

#[cfg(unix)]
#[test]
fn a_clip_that_is_interrupted_again_and_again_leaves_no_file() {
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let (file, _) = record(folder.path(), RULES_VERSION);
    let clips = folder.path().join("clips");
    let files = || std::fs::read_dir(&clips).map_or(0, Iterator::count);
    let mut command = Command::new(env!("CARGO_BIN_EXE_hindsight"));
    command.args(["replay", "clip", "--to", "1200", "--out"]).arg(clips.join("a.gif")).arg(&file);
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    while files() == 0 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    // Two of one kind could arrive as one.
    let signals = format!("kill -TERM {0}; kill -HUP {0}", child.id());
    Command::new("sh").args(["-c", &signals]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cancelled"));
    assert_eq!((output.status.code(), files()), (Some(1), 0));
}

//! A panic with a window open: on the window's thread offline, and under the connection's lock online.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use hindsight_play::replay::{self, Replay};

use crate::display::{Process, TestDisplay};

const HINDSIGHT: &str = env!("CARGO_BIN_EXE_hindsight");
const CRASH_FRAME: u32 = 100;

/// Its presence has the next window tell of the crash.
const UNSEEN: &str = "logs/last-crash";

/// Runs the game until it panics, and ends it with `close` from the note that it then shows.
#[track_caller]
fn crash(display: &mut TestDisplay, arguments: &[&str], close: fn(&TestDisplay)) {
    let messages = display.home().join("messages");
    let mut game = Command::new(HINDSIGHT);
    game.args(arguments).args(["--window", "640x360", "--home"]).arg(display.home());
    game.env("HINDSIGHT_CRASH_AT", CRASH_FRAME.to_string());
    // It gets the keyboard only afterwards, because a change of focus pauses an offline match.
    display.launch(game.stderr(File::create(&messages).unwrap()));
    display.wait("the crash", |display| display.home().join(UNSEEN).exists().then_some(()));
    display.run("xdotool", &["windowfocus", "--sync", &display.find_window().unwrap()]);
    close(display);
    assert_eq!(display.wait("the end", TestDisplay::exit_status).code(), Some(101));

    let messages = fs::read_to_string(messages).unwrap();
    let (_, log) = messages.trim_end().rsplit_once("with this log: ").expect(&messages);
    assert_eq!(fs::read_to_string(log).unwrap().matches("panicked").count(), 1);
    let replays = replay::list(&display.home().join("replays")).unwrap();
    assert_eq!(Replay::open(&replays[0].path).unwrap().frames(), CRASH_FRAME - 1);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_offline_crash_keeps_the_replay_and_is_told_once() {
    let mut display = TestDisplay::new("");
    let arguments = ["versus", "--fighter", "ember", "--cpu", "easy"];
    crash(&mut display, &arguments, |display| display.press("Escape"));
    assert!(!display.home().join(UNSEEN).exists());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_online_crash_tells_the_opponent_and_the_next_window_takes_up_an_unread_note() {
    let home = tempfile::TempDir::new().unwrap();
    let mut host = Command::new(HINDSIGHT);
    host.args("host --headless --bind 127.0.0.1 --port 0 --timeout 15 --home".split(' '));
    host.arg(home.path()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut host = Process(host.spawn().unwrap());
    let mut output = BufReader::new(host.0.stdout.take().unwrap()).lines();
    let address = output.next().unwrap().unwrap().replace("listening on ", "");

    let mut display = TestDisplay::new("");
    let arguments = ["join", &address, "--name", "Bo", "--bot", "easy"];
    crash(&mut display, &arguments, TestDisplay::interrupt);
    let mut messages = BufReader::new(host.0.stderr.take().unwrap()).lines();
    assert!(messages.any(|line| line.unwrap().contains("Bo's game has crashed.")));

    assert!(display.home().join(UNSEEN).exists());
    display.start(&[]);
    assert!(!display.home().join(UNSEEN).exists());
}

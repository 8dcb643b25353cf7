//! Every press counts, once, in a window that draws ten frames a second.
//!
//! How long each press lasts depends on the machine's load, so the `latency` benchmark measures that.

use std::process::{Command, Stdio};
use std::time::Instant;

use hindsight_play::replay::{self, Replay};
use hindsight_sim::{FRAMES_PER_SECOND, Input};

use crate::display::{Process, TestDisplay};

const FRAME_LIMIT: u16 = 10;

/// The X11 code of a key, and what it does.
type Binding = (&'static str, Input);
const DOWN: Binding = ("39", Input::DOWN);
const LEFT: Binding = ("38", Input::LEFT);
const LIGHT: Binding = ("41", Input::LIGHT);
const MEDIUM: Binding = ("42", Input::MEDIUM);
const HEAVY: Binding = ("43", Input::HEAVY);
const PARRY: Binding = ("29", Input::from_bits(Input::MEDIUM.bits() | Input::HEAVY.bits()));
const REWIND: Binding = ("55", Input::from_bits(Input::LIGHT.bits() | PARRY.1.bits()));
/// Tapped last, to show that all before it has reached the replay.
const LAST: Binding = ("28", Input::SPECIAL);

/// Each tap, and the seconds for which it is held. Several fit in a frame, and one is long enough
/// for the X server to repeat it.
const TAPS: [(Binding, &str); 13] = [
    (LIGHT, "0"),
    (LIGHT, "0"),
    (MEDIUM, "0.03"),
    (LEFT, "0.06"),
    (HEAVY, "0"),
    (HEAVY, "0.12"),
    (DOWN, "1"),
    (LIGHT, "0.02"),
    (LEFT, "0"),
    (MEDIUM, "0.25"),
    (PARRY, "0"),
    (REWIND, "0.04"),
    (LAST, "0.05"),
];

/// A key is stuck if it is held for this much longer in the replay than it really was. A busy machine
/// only makes the real time longer.
const STUCK_SECONDS: f64 = 0.5;

/// A match that cannot end while a test runs.
const LONG_MATCH: [&str; 4] = ["--rounds", "5", "--round-seconds", "999"];

/// Player 1's inputs in the replay so far, each with the number of frames for which it was held.
fn recorded_holds(display: &TestDisplay) -> Option<Vec<(Input, usize)>> {
    let entries = replay::list(&display.home().join("replays")).ok()?;
    let replay = Replay::open(&entries.first()?.path).ok()?;
    let runs = replay.inputs().chunk_by(|a, b| a[0] == b[0]);
    Some(runs.map(|run| (run[0][0], run.len())).collect())
}

/// Waits until `last` has been pressed and released in the replay. Gives all that was pressed, and
/// for how many frames.
fn presses_until(display: &mut TestDisplay, last: Input) -> (Vec<Input>, Vec<usize>) {
    let holds = display.wait("a press and its release, in the replay", |display| {
        let holds = recorded_holds(display)?;
        let has_last = holds.iter().any(|(input, _)| input.holds(last));
        (has_last && holds.last()?.0 == Input::NEUTRAL).then_some(holds)
    });
    holds.into_iter().filter(|&(input, _)| input != Input::NEUTRAL).unzip()
}

fn assert_every_tap_counts_once(display: &mut TestDisplay) {
    let real_seconds = TAPS.map(|((code, _), seconds)| {
        let began = Instant::now();
        display.run("xdotool", &["keydown", code, "sleep", seconds, "keyup", code]);
        began.elapsed().as_secs_f64()
    });
    let (presses, frames) = presses_until(display, LAST.1);
    assert_eq!(presses, TAPS.map(|((_, input), _)| input));
    for (&held, real) in frames.iter().zip(real_seconds) {
        let seconds = held as f64 / f64::from(FRAMES_PER_SECOND);
        assert!(seconds < real + STUCK_SECONDS, "a key stuck: {frames:?}, {real_seconds:?}");
    }
    // With no thread to stamp them, the taps would all count too, but not at their own times.
    assert!(display.has_thread("keyboard"));
}

/// Hosts a match against a headless bot, which plays until the returned process is dropped.
fn start_online_match(display: &mut TestDisplay) -> Process {
    display.start(&[&["host", "--bind", "127.0.0.1", "--port", "0"][..], &LONG_MATCH].concat());
    let address = display.see("Hosting on port").replace("Hosting on port ", "127.0.0.1:");
    let mut bot = Command::new(env!("CARGO_BIN_EXE_hindsight"));
    bot.args(["join", &address, "--headless", "--bot", "easy", "--home"]);
    let bot = Process(bot.arg(display.home().join("bot")).stdout(Stdio::null()).spawn().unwrap());
    display.see("Lobby");
    display.press("Return");
    display.see("Online match 1");
    display.wait("the replay", |display| recorded_holds(display));
    bot
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn offline_every_tap_is_in_the_replay_once_on_a_french_keyboard_too() {
    for layout in ["us", "fr"] {
        let mut display = TestDisplay::with_frame_limit("", FRAME_LIMIT);
        display.run("setxkbmap", &[layout]);
        // The keyboard would otherwise follow the pointer, and the match pauses when that ends.
        display.unfocus();
        display.start(&[&["versus", "--fighter", "ember"][..], &LONG_MATCH].concat());
        display.see("Match");
        assert_every_tap_counts_once(&mut display);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn online_every_tap_is_in_the_replay_once() {
    let mut display = TestDisplay::with_frame_limit("", FRAME_LIMIT);
    let _bot = start_online_match(&mut display);
    assert_every_tap_counts_once(&mut display);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn online_keys_for_another_window_or_for_the_menu_do_not_reach_the_fighter() {
    let mut display = TestDisplay::with_frame_limit("", FRAME_LIMIT);
    let _bot = start_online_match(&mut display);
    display.run("xdotool", &["keydown", LEFT.0]);
    display.unfocus();
    display.run("xdotool", &["keyup", LEFT.0, "key", HEAVY.0]);
    display.focus();
    presses_until(&mut display, LEFT.1);

    // These come before the window has drawn the menu that they work.
    display.press(&format!("Escape {} {}", DOWN.0, LIGHT.0));
    display.see("Move list");
    display.press(&format!("{0} {0}", MEDIUM.0));
    display.see("Online match 1");
    display.press(LAST.0);
    assert_eq!(presses_until(&mut display, LAST.1).0, [LEFT.1, LAST.1]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_host_command_plays_with_the_saved_negative_edge() {
    let mut display = TestDisplay::new("[controls.player1]\nnegative_edge = true");
    let _bot = start_online_match(&mut display);
    let replay = display.wait("the replay", |display| {
        let entries = replay::list(&display.home().join("replays")).ok()?;
        Replay::open(&entries.first()?.path).ok()
    });
    let playback = replay::Playback::new(replay, hindsight_data::shipped().files()).unwrap();
    assert_eq!(playback.match_data().input_styles.map(|style| style.negative_edge), [true, false]);
}

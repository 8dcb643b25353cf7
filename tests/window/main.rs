//! The real game in real windows, worked from the keyboard as a player would.
//!
//! The ignored tests need Xvfb and xdotool; `tools/test.sh` installs them and runs everything.

#![cfg(target_os = "linux")]

mod crash;
mod display;
mod editor;
mod manual;
mod party;
mod taps;

use std::fs;

use display::TestDisplay;

#[test]
fn with_no_display_the_game_says_so_in_one_sentence() {
    let home = tempfile::TempDir::new().unwrap();
    for command in [&[][..], &["versus"]] {
        let mut game = assert_cmd::Command::new(env!("CARGO_BIN_EXE_hindsight"));
        let failure = game
            .args(command)
            .arg("--home")
            .arg(home.path())
            .env_remove("DISPLAY")
            .assert()
            .code(1);
        let message = String::from_utf8_lossy(&failure.get_output().stderr);
        assert!(message.contains("no display") && message.lines().count() == 1, "{message}");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_file_that_cannot_be_played_is_named() {
    let mut display = TestDisplay::new("");
    let [notes, messages] = ["notes.txt", "messages"].map(|name| display.home().join(name));
    fs::write(&notes, "milk, eggs").unwrap();
    for command in [&[][..], &["replay", "play"]] {
        let mut game = std::process::Command::new(env!("CARGO_BIN_EXE_hindsight"));
        game.args(command).arg(&notes).arg("--home").arg(display.home());
        display.launch(game.stderr(fs::File::create(&messages).unwrap()));
        assert_eq!(display.wait("the end", TestDisplay::exit_status).code(), Some(1));
        let said = fs::read_to_string(&messages).unwrap();
        assert!(said.contains("notes.txt: it is not a Hindsight replay"), "{said}");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn two_windows_meet_through_the_menus_play_a_match_and_take_a_rematch() {
    let mut host = TestDisplay::new(
        "name = \"Ada\"\n[play]\nfighter = \"ember\"\nrounds = 1\nround_seconds = 8\n[online]\nport = 0\nplayers = 2",
    );
    let mut guest = TestDisplay::new("name = \"Grace\"");
    for display in [&mut host, &mut guest] {
        display.start(&[]);
        display.see("Title");
        display.press("Return");
        display.see("Online");
    }
    host.press("Return");
    let address = host.see("Hosting on port").replace("Hosting on port ", "127.0.0.1:");
    guest.press("Down Return");
    guest.see("Join");
    guest.write("not an address");
    guest.press("Return");
    guest.see("Cannot join");
    guest.press("Return ctrl+a");
    guest.write(&address);
    guest.press("Return");
    for display in [&mut host, &mut guest] {
        display.see("Lobby");
        display.press("Return");
    }

    // Only the host attacks, with one-button fireballs.
    host.see("Online match 1");
    let result = host.wait("the result", |host| {
        host.press("t");
        Some(host.screen()).filter(|screen| screen.starts_with("Results"))
    });
    assert_eq!([result, guest.see("Results")], ["Results: 1 - 0"; 2]);

    host.wait("the rematch", |host| {
        host.press("Return");
        guest.press("Return");
        (host.screen() == "Online match 2").then_some(())
    });
    guest.see("Online match 2");
    // A match has a replay once its first frames are confirmed.
    for display in [&mut host, &mut guest] {
        display.wait("a replay of each match", |display| {
            (fs::read_dir(display.home().join("replays")).unwrap().count() == 2).then_some(())
        });
    }
    guest.press("Escape");
    guest.see("Match menu");
    guest.press("Up Return");
    guest.see("Leave the match?");
    guest.press("Down Return");
    host.see("Connection closed");
    guest.see("Join");

    assert!(fs::read_to_string(guest.home().join("settings.toml")).unwrap().contains(&address));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_interrupted_window_says_goodbye_and_writes_its_report() {
    let (mut host, mut guest) = (TestDisplay::new(""), TestDisplay::new(""));
    let report = guest.home().join("report.json");
    host.start(&["host", "--bind", "127.0.0.1", "--port", "0"]);
    let address = host.see("Hosting on port").replace("Hosting on port ", "127.0.0.1:");
    guest.start(&["join", &address, "--report", report.to_str().unwrap()]);
    guest.see("Lobby");
    guest.interrupt();
    assert!(guest.wait("the end", TestDisplay::exit_status).success());
    host.see("Connection closed");
    let report: serde_json::Value = serde_json::from_slice(&fs::read(report).unwrap()).unwrap();
    assert_eq!(report["ended"], "left");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn french_and_russian_keyboards_have_the_same_keys_in_the_same_places() {
    // X11's codes for the keys that a US keyboard calls W, F and semicolon.
    let (up, light, semicolon) = ("25", "41", "47");
    for layout in ["fr", "ru"] {
        let mut display = TestDisplay::new("");
        display.run("setxkbmap", &[layout]);
        display.start(&[]);
        display.see("Title");
        display.press(&[up, up, light].join(" "));
        display.see("Settings");
        display.press("Down Return");
        display.see("Controls");
        display.press("Down Down Return");
        display.see("Press a button for Up");
        display.press(semicolon);
        display.see("Controls");
        let settings = fs::read_to_string(display.home().join("settings.toml")).unwrap();
        assert!(settings.contains("up = [\"Semicolon\"]"), "{layout}: {settings}");

        display.press("Escape Escape Escape");
        display.see("Quit");
        display.press("Down Return");
        assert!(display.wait("the end", TestDisplay::exit_status).success());
    }
}

//! A party in real windows, which share a clipboard as a chat program would let them.

use std::process::Command;
use std::time::{Duration, Instant};

use crate::display::TestDisplay;

const GAME: &str = env!("CARGO_BIN_EXE_hindsight");
/// Three windows are drawn in software at once.
const FRAME_LIMIT: u16 = 10;
const PRESS_AGAIN_AFTER: Duration = Duration::from_secs(4);

/// The keyboard goes to one window at a time.
fn press(player: &TestDisplay, keys: &str) {
    player.focus();
    player.press(keys);
}

/// X11 loses a key that is pressed while the text is on its way from the host's window, and nothing
/// shows when it has come. So Enter may have to be pressed again.
fn paste_and_connect(guest: &mut TestDisplay) {
    press(guest, "ctrl+v Return");
    let mut pressed_at = Instant::now();
    guest.wait("the invite to be taken", |guest| {
        let is_still_there = guest.screen() == "Join";
        if is_still_there && pressed_at.elapsed() >= PRESS_AGAIN_AFTER {
            press(guest, "Return");
            pressed_at = Instant::now();
        }
        (!is_still_there).then_some(())
    });
}

fn ready_up(pair: [&mut TestDisplay; 2]) {
    for player in pair {
        player.see("Lobby");
        press(player, "Return");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and network namespaces"]
fn three_windows_go_from_the_title_to_a_rotation_with_one_pasted_invite() {
    let hosts_settings =
        "name = \"Ada\"\n[play]\nfighter = \"ember\"\nrounds = 1\nround_seconds = 8";
    let [mut ada, mut bo, mut cy] =
        TestDisplay::side_by_side([hosts_settings, "name = \"Bo\"", "name = \"Cy\""], FRAME_LIMIT);
    // An invite names every address of its host, so the three get a network with only themselves on it.
    let isolated = ["--net", "sh", "-c", "ip link set lo up && exec \"$@\"", "sh", GAME];
    ada.start_by(Command::new("unshare").args(isolated));
    let host = ada.process_id().to_string();
    for guest in [&mut bo, &mut cy] {
        guest.start_by(Command::new("nsenter").args(["--net", "--target", &host, GAME]));
    }
    for player in [&mut ada, &mut bo, &mut cy] {
        player.see("Title");
        press(player, "Return");
        player.see("Online");
    }

    press(&ada, "Return");
    ada.see("Hosting on port");
    // The first row copies the invite. Keys are handled in order, so the next screen shows that it has.
    press(&ada, "Return Down Return");
    ada.see("Ways to reach me");
    press(&ada, "Escape");
    ada.see("Hosting on port");
    for (guest, first_screen) in [(&mut bo, "Lobby"), (&mut cy, "Party of 3")] {
        press(guest, "Down Return");
        guest.see("Join");
        paste_and_connect(guest);
        guest.see(first_screen);
    }

    ready_up([&mut ada, &mut bo]);
    ada.see("Online match");
    // Only Ada attacks, with one-button fireballs.
    let mut has_cy_watched = false;
    ada.wait("the end of a match that Cy has watched", |ada| {
        press(ada, "t");
        has_cy_watched |= cy.screen() == "Watching Ada and Bo";
        (has_cy_watched && !ada.screen().starts_with("Online match")).then_some(())
    });

    // The winner stays, and the loser watches.
    ready_up([&mut cy, &mut ada]);
    cy.see("Online match");
    bo.see("Watching Ada and Cy");

    ada.interrupt();
    for guest in [&mut bo, &mut cy] {
        guest.see("The party is over");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_window_hosts_a_party_from_the_command_line_and_another_joins_it() {
    let (mut host, mut guest) = (TestDisplay::new(""), TestDisplay::new(""));
    let report = guest.home().join("report.json");
    host.start(&["host", "--bind", "127.0.0.1", "--port", "0", "--players", "3"]);
    let address = host.see("Hosting on port").replace("Hosting on port ", "127.0.0.1:");
    guest.start(&["join", &address, "--sit-out", "--report", report.to_str().unwrap()]);
    guest.see("Party of 2");
    host.see("Party of 2");
    guest.interrupt();
    assert!(guest.wait("the end", TestDisplay::exit_status).success());
    host.see("Hosting on port");
    let report: serde_json::Value =
        serde_json::from_slice(&std::fs::read(report).unwrap()).unwrap();
    assert_eq!(report["ended"], "left");
}

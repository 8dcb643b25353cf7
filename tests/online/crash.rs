//! A panic in the middle of a match leaves a log and the replay, and the opponent is told.

use std::process::Command;

use hindsight_play::replay::{self, Replay};

use crate::game::{Game, HINDSIGHT};

const CRASH_FRAME: u32 = 100;

fn doomed(arguments: &str) -> Game {
    let mut command = Command::new(HINDSIGHT);
    command.env("HINDSIGHT_CRASH_AT", CRASH_FRAME.to_string());
    Game::headless(command, arguments)
}

#[track_caller]
fn assert_left_a_note(game: &mut Game) {
    assert_eq!(game.exit_code(), Some(101));
    let messages = game.file("err");
    let (_, path) = messages.trim_end().rsplit_once("with this log: ").expect(&messages);
    let log = std::fs::read_to_string(path).unwrap();
    assert!(log.contains("asked for a crash on frame 100") && log.contains(".rs:"), "{log}");
    assert!(log.contains(env!("CARGO_PKG_VERSION")) && !log.contains("sesame"), "{log}");

    let replays = replay::list(&game.home.path().join("replays")).unwrap();
    assert_eq!(Replay::open(&replays[0].path).unwrap().frames(), CRASH_FRAME - 1);
}

#[test]
fn the_opponent_is_told_at_once_and_again_when_nobody_comes_back() {
    let (mut host, address) = Game::host("--bind 127.0.0.1 --password sesame --timeout 5");
    let mut guest = doomed(&format!("join {address} --name Bo --password sesame"));
    host.wait_for_message("Bo's game has crashed.");
    assert_left_a_note(&mut guest);
    host.end().assert_failed("timed_out", "Your opponent's game crashed");
}

#[test]
fn a_player_who_has_crashed_can_still_come_back() {
    let (mut host, address) = Game::host("--bind 127.0.0.1 --timeout 100");
    let join = format!("join {address} --name Bo");
    let mut guest = doomed(&join);
    assert_left_a_note(&mut guest);
    let mut guest = guest.restart(&join);
    guest.wait_for_message("You have your seat again");
    host.wait_for_message("Bo is back");
}

#[test]
fn a_partys_member_tells_the_opponent_too() {
    let (mut host, address) = Game::host("--bind 127.0.0.1 --players 3 --timeout 100");
    let mut member = doomed(&format!("join {address} --name Bo"));
    host.wait_for_message("Bo's game has crashed.");
    assert_left_a_note(&mut member);
}

//! `host` prints an invite, and `join` and `watch` take it.

use std::process::Command;

use crate::SHORT_MATCHES;
use crate::game::{Game, HINDSIGHT};

#[test]
fn a_guest_and_a_spectator_come_by_the_invite_that_the_host_prints() {
    let (mut host, _) =
        Game::host(&format!("--bind 127.0.0.1 --password sesame --matches 1 {SHORT_MATCHES}"));
    let invite = host.printed("invite ");
    Game::start(&format!("join {invite}")).end().assert_failed("refused", "needs a password");
    let cut_short = &invite[..invite.len() - 1];
    Game::start(&format!("join {cut_short}")).end().assert_failed("failed", "cut short");

    let mut spectator = Game::start(&format!("watch {invite} --password sesame --matches 1"));
    spectator.wait_for_message("waiting for a match");
    let pasted = format!("“{}”.", invite.to_lowercase().replace('-', "–\n"));
    let guest = Game::start(&format!("join {pasted} --password sesame --matches 1")).end();
    let host = host.end();
    assert_eq!(host.results().len(), 1);
    assert_eq!(host.results(), guest.results());
    assert_eq!(host.results(), spectator.end().results());
    Game::start(&format!("join {invite} --password sesame --timeout 0.3"))
        .end()
        .assert_failed("timed_out", "Nobody answered at 127.0.0.1");
}

#[test]
fn a_host_that_is_killed_and_started_again_has_the_same_invite_and_its_guest() {
    let hosting = "host --port 0 --bind 127.0.0.1 --name Ada";
    let mut host = Game::start(hosting);
    let invite = host.printed("invite ");
    let mut guest = Game::start(&format!("join {invite} --timeout 100"));
    guest.wait_for_message("Connected");
    host.wait_for_message("Connected");
    let mut host = host.restart(hosting);
    assert_eq!(host.printed("invite "), invite);
    guest.wait_for_message("Ada is back");
}

#[test]
fn the_invite_of_a_refereed_room_leads_through_the_server() {
    let (_server, server) =
        Game::run(Command::new(HINDSIGHT), "server --bind 127.0.0.1 --port 0").listening();
    let (mut host, _) = Game::host(&format!(
        "--bind 127.0.0.1 --server {server} --referee --matches 1 {SHORT_MATCHES}"
    ));
    let guest = Game::start(&format!("join {} --matches 1", host.printed("invite "))).end();
    assert!(guest.report["matches"][0]["referee"].is_string(), "{}", guest.report);
}

#[test]
fn an_invite_or_a_file_can_stand_in_place_of_a_command_and_a_mistyped_command_cannot() {
    let run = |word: &str| {
        let mut game = Game::run(Command::new(HINDSIGHT), &format!("--home . {word}"));
        (game.exit_code(), game.file("err"))
    };
    for (word, code, message) in [
        ("HS+092QV-QJ812-GGVF2", 1, "has a typo"),
        ("missing.hsreplay", 1, "missing.hsreplay"),
        ("missing.hsreplay --data data", 1, "missing.hsreplay"),
        ("missing.hsreplay --windw 640x360", 2, "'--window'"),
        ("hots", 2, "'host'"),
        ("replay missing.hsreplay", 2, "unrecognized subcommand"),
    ] {
        let (actual, messages) = run(word);
        assert!(actual == Some(code) && messages.contains(message), "{word}: {messages}");
    }
}

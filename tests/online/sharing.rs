//! Fighters and rules that only one process has.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;

use crate::SHORT_MATCHES;
use crate::bad_link::BadLink;
use crate::game::Game;
use crate::server::server;

/// A data folder in which one of the built-in files has one change.
fn folder_with(path: &str, from: &str, to: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let text = fs::read_to_string(format!("{}/assets/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    assert!(text.contains(from));
    let path = folder.path().join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text.replace(from, to)).unwrap();
    folder
}

#[test]
fn a_guest_with_no_mod_plays_a_modded_host_over_a_bad_link_and_can_verify_the_replay() {
    let data = folder_with("fighters/briar/moves.toml", "health = 9900", "health = 7000");
    let data = data.path().display();
    let host = format!("--bind 127.0.0.1 --name Ada --data {data} --fighter briar --bot masher");

    let (mut refused_host, address) = Game::host(&host);
    let cause = "Ada's version of Briar (fighters/briar/moves.toml); add --accept-fighters";
    Game::start(&format!("join {address}")).end().assert_failed("refused", cause);
    refused_host.end().assert_failed("refused", "did not accept your fighter");

    let (mut host, address) = Game::host(&format!("{host} --matches 1 {SHORT_MATCHES}"));
    let link = BadLink::to(address);
    let join = format!("join {} --matches 1 --accept-fighters", link.address);
    let guest = Game::start(&join).end();
    let host = host.end();
    assert_eq!(guest.results(), host.results());
    assert!(guest.messages.contains("Receiving Briar ("), "{}", guest.messages);
    assert!(guest.messages.contains("You have Ada's Briar for this connection, beside your own."));
    let replays = [&guest, &host].map(|it| it.report["matches"][0]["replay"].as_str().unwrap());
    cargo_bin_cmd!().args(["replay", "verify", replays[0]]).assert().success();
    cargo_bin_cmd!().arg("inspect").args(replays).assert().success();
}

#[test]
fn a_guest_a_spectator_and_the_referee_get_the_hosts_rules() {
    let data = folder_with("rules.toml", "chip = 25", "chip = 26");
    let (mut server, address) = server("--max-rooms 1");
    let room = format!("--server {address} --room dojo --matches 1");
    let (mut host, _) = Game::host(&format!(
        "{room} --referee --data {} --bot normal {SHORT_MATCHES}",
        data.path().display()
    ));
    host.printed("room ");
    let mut spectator = Game::start(&format!("watch {room} --accept-fighters"));
    spectator.wait_for_message("waiting for a match");
    let guest = Game::start(&format!("join {room} --accept-fighters")).end();
    let host = host.end();
    for other in [guest, spectator.end()] {
        assert_eq!(other.results(), host.results());
        assert!(other.messages.contains("chip"), "{}", other.messages);
    }
    let checksum = host.report["matches"][0]["checksum"].as_str().unwrap();
    assert!(server.printed("room DOJO, match 1").ends_with(checksum));
}

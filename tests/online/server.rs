//! `hindsight server` on loopback.

use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::process::Command;

use crate::SHORT_MATCHES;
use crate::game::{Game, HINDSIGHT};

pub(crate) fn hindsight(arguments: &str) -> Game {
    Game::run(Command::new(HINDSIGHT), arguments)
}

pub(crate) fn server(arguments: &str) -> (Game, SocketAddr) {
    hindsight(&format!("server --bind 127.0.0.1 --port 0 --home home {arguments}")).listening()
}

#[test]
fn a_public_room_is_listed_played_in_watched_and_refereed() {
    let (mut server, address) = server("--max-rooms 1");
    let play = format!("--server {address} --password sesame --matches 1");
    let (mut host, _) =
        Game::host(&format!("{play} --public --referee --name Ada --bot normal {SHORT_MATCHES}"));
    let code = host.printed("room ");
    let listed = hindsight(&format!("games --server {address}")).printed("Ada");
    assert!(listed.contains("waiting, password, referee") && listed.ends_with(&code), "{listed}");
    Game::start(&format!("host {play}")).end().assert_failed("refused", "The server is full");

    let others = ["watch", "join"]
        .map(|how| Game::start(&format!("{how} {play} --room {}", code.to_lowercase())));
    let host = host.end();
    for mut other in others {
        assert_eq!(other.end().results(), host.results());
    }
    assert_eq!(host.report["net"]["route"], "direct");
    let ruling =
        server.printed(&format!("room {code}, match 1, Ada as ember v Player 2 as ember: "));
    assert_eq!(host.report["matches"][0]["referee"], ruling);
    server.wait_for_message("closed: its host left");
    assert!(!server.home.path().join("home").exists());
    #[cfg(unix)]
    {
        server.signal("TERM");
        assert_eq!(server.exit_code(), Some(0));
    }
}

#[test]
fn what_keeps_a_room_from_being_used_is_one_sentence() {
    let (_server, address) = server("--idle 2");
    let mut idle = Game::start(&format!("host --server {address}"));
    let silent = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let nobody = silent.local_addr().unwrap();
    for (arguments, ended, cause) in [
        (format!("join --server {address} --room nope"), "refused", "There is no room NOPE"),
        (format!("watch --server {address} --room a!"), "failed", "is not a room's code"),
        (format!("host --server {nobody} --timeout 0.3"), "timed_out", "No server answered"),
        ("host --server 1.2.3.4.5".into(), "failed", "is not an address"),
    ] {
        Game::start(&arguments).end().assert_failed(ended, cause);
    }
    let mut second = hindsight(&format!("server --bind 127.0.0.1 --port {}", address.port()));
    second.wait_for_message("already in use");
    assert_eq!((second.exit_code(), hindsight("join --room dojo").exit_code()), (Some(1), Some(2)));
    idle.end().assert_failed("failed", "stood idle");
}

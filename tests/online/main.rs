//! Online play as real processes over real UDP, with no window.

mod bad_link;
mod chat;
mod choices;
mod crash;
mod game;
mod invite;
#[cfg(target_os = "linux")]
mod networks;
mod party;
mod quick_match;
mod server;
mod sharing;
mod tutorial;

use std::net::{Ipv4Addr, Ipv6Addr, UdpSocket};
use std::time::Duration;

use game::Game;

const SHORT_MATCHES: &str = "--rounds 1 --round-seconds 3";

#[test]
fn two_processes_and_a_spectator_finish_two_matches_through_bad_links() {
    let (mut host, address) =
        Game::host(&format!("--bind 127.0.0.1 --bot masher --matches 2 {SHORT_MATCHES}"));
    let [link, spectators_link] = [(); 2].map(|()| bad_link::BadLink::to(address));
    let mut spectator = Game::start(&format!("watch {} --matches 2", spectators_link.address));
    spectator.wait_for_message("waiting for a match");
    let guest =
        Game::start(&format!("join {} --bot masher --matches 2 --fighter gale", link.address))
            .end();
    let (host, spectator) = (host.end(), spectator.end());
    assert_eq!(host.results().len(), 2);
    assert_eq!(host.results(), spectator.results());
    assert_eq!(host.results(), guest.results());
    for side in [&host, &guest] {
        let net = &side.report["net"];
        assert!(
            net["rollbacks"].as_u64() > Some(10) && net["rtt_ms"].as_f64() > Some(120.0),
            "{net}"
        );
        let replay = side.report["matches"][1]["replay"].as_str().unwrap();
        assert_cmd::cargo::cargo_bin_cmd!().args(["replay", "verify", replay]).assert().success();
    }
    let replays =
        [&spectator, &guest].map(|side| side.report["matches"][0]["replay"].as_str().unwrap());
    assert_cmd::cargo::cargo_bin_cmd!().arg("inspect").args(replays).assert().success();
}

#[test]
fn a_guest_joins_by_ipv6_and_by_name_through_stray_datagrams() {
    let has_ipv6 = UdpSocket::bind((Ipv6Addr::LOCALHOST, 0)).is_ok();
    let names = ["localhost"].into_iter().chain(has_ipv6.then_some("[::1]"));
    let games: Vec<_> = names
        .map(|name| {
            let (host, address) = Game::host(&format!("--matches 1 {SHORT_MATCHES}"));
            (
                host,
                Game::start(&format!("join {name}:{} --matches 1", address.port())),
                address.port(),
            )
        })
        .collect();
    let stranger = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    for length in 0..300 {
        for (.., port) in &games {
            stranger
                .send_to(&vec![length as u8; length * 5], (Ipv4Addr::LOCALHOST, *port))
                .unwrap();
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    for (mut host, mut guest, _) in games {
        assert_eq!(host.end().results(), guest.end().results());
    }
}

#[test]
fn what_keeps_a_game_from_starting_is_one_sentence_and_a_report() {
    let silent = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let address = silent.local_addr().unwrap();
    Game::start("join 1.2.3.4.5").end().assert_failed("failed", "is not an address");
    Game::start(&format!("join {address} --timeout 0.3"))
        .end()
        .assert_failed("timed_out", "Nobody answered");
    Game::start(&format!("host --port {}", address.port()))
        .end()
        .assert_failed("failed", "already in use");
    Game::start("host --port 0 --fighter nobody").end().assert_failed("failed", "nobody");
}

#[test]
fn a_wrong_password_and_a_third_player_are_refused_and_a_killed_one_times_out() {
    let (mut host, address) = Game::host("--bind 127.0.0.1 --password sesame --timeout 3");
    Game::start(&format!("join {address} --password barley"))
        .end()
        .assert_failed("refused", "password");
    let mut guest = Game::start(&format!("join {address} --password sesame"));
    guest.wait_for_message("Connected");
    Game::start(&format!("join {address} --password sesame"))
        .end()
        .assert_failed("refused", "full");
    drop(guest);
    host.end().assert_failed("timed_out", "nothing came from your opponent");
}

#[cfg(unix)]
#[test]
fn a_signal_says_goodbye_and_still_writes_the_report() {
    for signal in ["INT", "TERM"] {
        let (mut host, address) = Game::host("--bind 127.0.0.1");
        let mut guest = Game::start(&format!("join {address}"));
        guest.wait_for_message("Connected");
        guest.signal(signal);
        let guest = guest.end();
        assert_eq!((guest.code, guest.report["ended"].as_str()), (Some(0), Some("left")));
        host.end().assert_failed("peer_left", "Your opponent left.");
    }
}

#[test]
fn a_desync_stops_both_and_their_logs_show_the_field() {
    let (mut host, address) = Game::host("--bind 127.0.0.1 --rtt 80 --loss 5 --desync 0.5");
    let sides = [Game::start(&format!("join {address}")).end(), host.end()];
    sides.iter().for_each(|side| side.assert_failed("desync", "no contest"));
    let logs = sides.each_ref().map(|side| side.report["log"].as_str().unwrap());
    let inspected = assert_cmd::cargo::cargo_bin_cmd!().arg("inspect").args(logs).assert().code(1);
    let shown = String::from_utf8_lossy(&inspected.get_output().stdout);
    assert!(
        shown.contains("The simulation diverged") && shown.contains("* state.fighters.p1.meter"),
        "{shown}"
    );
}

#[test]
fn a_guest_who_is_killed_and_started_again_has_the_seat_and_the_score() {
    let (mut host, address) = Game::host(&format!(
        "--bind 127.0.0.1 --bot hard --matches 2 --timeout 100 {SHORT_MATCHES}"
    ));
    let join =
        format!("join {address} --name Bo --matches 2 --trace trace.csv --save-link link.json");
    let mut guest = Game::start(&join);
    guest.printed("match 1");
    host.printed("match 1");
    let mut guest = guest.restart(&join);
    guest.wait_for_message("You have your seat again");
    host.wait_for_message("Bo is back");

    let (host, guest) = (host.end(), guest.end());
    assert_eq!(host.results().last(), guest.results().last());
    let standing =
        |messages: &str| messages.split("The set stands at").nth(1).unwrap()[..6].to_owned();
    assert_eq!(standing(&host.messages), standing(&guest.messages));
    let home = guest.home.path();
    assert_eq!(std::fs::read_dir(home.join("seats")).unwrap().count(), 0);
    assert!(std::fs::read_to_string(home.join("trace.csv")).unwrap().lines().count() > 400);
    let mut lab = assert_cmd::cargo::cargo_bin_cmd!();
    lab.current_dir(home)
        .args("lab --headless --link link.json --home .".split(' '))
        .assert()
        .success();
}

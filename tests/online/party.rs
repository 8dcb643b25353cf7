//! `host --players`, and the `join` that leads to it.

use std::process::Command;

use serde_json::Value;

use crate::SHORT_MATCHES;
use crate::game::{Ended, Game, HINDSIGHT, wait_for};

const LOSSY: &str = "--rtt 50 --jitter 10 --loss 5";

/// The names of each match's players.
pub(crate) fn players(game: &Ended) -> Vec<[&str; 2]> {
    let matches = game.report["matches"].as_array().unwrap();
    matches.iter().map(|it| [0, 1].map(|side| it["players"][side].as_str().unwrap())).collect()
}

fn winner(result: &Value) -> Option<&str> {
    let side = ["p1", "p2"].iter().position(|&side| result["winner"] == side)?;
    result["players"][side].as_str()
}

#[cfg(unix)]
#[test]
fn four_on_lossy_links_play_winner_stays_one_is_killed_and_returns_and_all_reports_agree() {
    const NAMES: [&str; 3] = ["Bo", "Cy", "Di"];
    let evening = format!("--matches 4 --timeout 100 {LOSSY}");
    let (mut host, _) = Game::host(&format!(
        "--bind 127.0.0.1 --players 4 --rotation winner-stays --name Ada --bot hard {SHORT_MATCHES} {evening}"
    ));
    let invite = host.printed("invite ");
    let join = |name| format!("join {invite} --name {name} --bot masher {evening}");
    // However slowly each of them starts, all are there for the first match.
    host.signal("STOP");
    let mut members = NAMES.map(|name| Game::start(&join(name)));
    members.iter_mut().for_each(|member| member.wait_for_message("Trying"));
    host.signal("CONT");

    let first_match = host.printed("match 1: ");
    let challenger = wait_for(|| {
        let is_challenger = |&index: &usize| {
            !first_match.contains(NAMES[index])
                && members[index].file("err").contains("Playing against")
        };
        (0..NAMES.len()).find(is_challenger).ok_or_else(|| host.file("err"))
    });
    let name = NAMES[challenger];
    members[challenger] = members[challenger].restart(&join(name));
    host.wait_for_message(&format!("* {name} is back."));

    let (members, host) = (members.each_mut().map(Game::end), host.end());
    for member in &members {
        assert_eq!(member.results(), host.results());
        assert_eq!(players(member), players(&host));
        assert_eq!(member.report["net"]["desyncs"], 0);
    }
    let matches = host.report["matches"].as_array().unwrap();
    assert_eq!(matches.iter().filter(|result| !result["winner"].is_null()).count(), 4);
    assert!(matches.iter().any(|result| winner(result).is_some()), "{matches:?}");
    for (result, next_pair) in matches.iter().zip(&players(&host)[1..]) {
        assert!(winner(result).is_none_or(|name| next_pair.contains(&name)), "{matches:?}");
    }
    let returned = &members[challenger];
    assert!(returned.report["net"]["rollbacks"].as_u64() > Some(0), "{}", returned.messages);
}

#[test]
fn those_who_sit_out_watch_and_report_the_match_of_the_others() {
    let (mut host, address) = Game::host(&format!(
        "--bind 127.0.0.1 --players 4 --sit-out --name Ada --matches 1 {SHORT_MATCHES}"
    ));
    let join = |arguments| {
        let mut member = Game::start(&format!("join {address} --matches 1 --name {arguments}"));
        member.wait_for_message("Connected to a party for 4: winner stays, first to 1.");
        member
    };
    let mut di = join("Di --sit-out");
    let mut bo = join("Bo --bot masher --trace trace.csv --save-link link.json");
    let mut cy = join("Cy --bot masher");
    let line = host.printed("match 1: Bo v Cy: ");
    for member in [&mut di, &mut bo, &mut cy] {
        assert_eq!(member.printed("match 1: Bo v Cy: "), line);
    }

    let [host, di, bo, cy] = [host, di, bo, cy].each_mut().map(Game::end);
    for member in [&di, &bo, &cy] {
        assert_eq!((member.results(), players(member)), (host.results(), vec![["Bo", "Cy"]]));
        assert!(member.messages.starts_with("Connected to a party"), "{}", member.messages);
    }
    assert!(
        di.messages.contains("* Cy joined.") && di.messages.contains("Watching Bo against Cy.")
    );
    assert!(bo.messages.contains("Playing against Cy.") && bo.messages.contains("Standings:"));
    assert!(bo.report["net"]["route"].is_string() && di.report["net"]["route"].is_null());
    let home = bo.home.path();
    assert!(std::fs::read_to_string(home.join("trace.csv")).unwrap().lines().count() > 200);
    let mut lab = assert_cmd::cargo::cargo_bin_cmd!();
    lab.current_dir(home).args("lab --headless --link link.json --home .".split(' '));
    lab.assert().success();
    for watcher in [&host, &di] {
        let replay = watcher.report["matches"][0]["replay"].as_str().unwrap();
        assert_cmd::cargo::cargo_bin_cmd!().args(["replay", "verify", replay]).assert().success();
    }
}

#[cfg(unix)]
#[test]
fn a_full_party_refuses_and_a_signal_says_goodbye_to_the_others() {
    let (mut host, address) = Game::host("--bind 127.0.0.1 --players 3 --sit-out");
    let [mut bo, mut cy] = ["Bo", "Cy"].map(|name| {
        let mut member = Game::start(&format!("join {address} --name {name} --sit-out"));
        member.wait_for_message("Connected");
        member
    });
    Game::start(&format!("join {address}")).end().assert_failed("refused", "it is for 3 players");
    for (leaver, news) in [(&mut bo, "* Bo left."), (&mut host, "The host left")] {
        leaver.signal("INT");
        let leaver = leaver.end();
        assert_eq!((leaver.code, leaver.report["ended"].as_str()), (Some(0), Some("left")));
        cy.wait_for_message(news);
    }
    cy.end().assert_failed("peer_left", "The host left, so the party is over.");
}

#[test]
fn a_member_who_asked_for_no_number_of_matches_ends_well_with_the_host() {
    let (mut host, address) =
        Game::host(&format!("--bind 127.0.0.1 --first-to 2 --matches 2 {SHORT_MATCHES}"));
    let member = Game::start(&format!("join {address}")).end();
    assert_eq!((member.code, member.report["ended"].as_str()), (Some(0), Some("peer_left")));
    assert_eq!((host.end().results().len(), players(&member).len()), (2, 2));
}

#[test]
fn a_blackout_cuts_a_member_off_from_the_host_and_a_fault_that_never_comes_fails_the_run() {
    let (mut host, address) = Game::host(&format!(
        "--bind 127.0.0.1 --players 3 --matches 1 --hitch 500 {SHORT_MATCHES}"
    ));
    let member = Game::start(&format!("join {address} --matches 1 --blackout 1:4")).end();
    assert_eq!(member.results().len(), 1);
    for message in ["s for the host.", "The host is back."] {
        assert!(member.messages.contains(message), "{}", member.messages);
    }
    host.end().assert_failed("failed", "never came");
}

#[test]
fn a_desync_is_no_contest_with_a_log_and_the_party_goes_on() {
    let (mut host, address) =
        Game::host(&format!("--bind 127.0.0.1 --players 3 --matches 1 {SHORT_MATCHES}"));
    let sides = [Game::start(&format!("join {address} --matches 1 --desync 1")).end(), host.end()];
    for side in &sides {
        let winners: Vec<_> = side.results().into_iter().map(|[_, winner, _]| winner).collect();
        assert_eq!(winners, [Value::Null, "draw".into()]);
    }
    // A game that is held up may have lost its turn before it notices, and then writes no log.
    let logs: Vec<_> = sides.iter().filter(|side| side.report["log"].is_string()).collect();
    assert!(!logs.is_empty());
    for side in logs {
        assert!(std::path::Path::new(side.report["log"].as_str().unwrap()).is_file());
        assert!(side.messages.contains("A log of the last seconds is in"), "{}", side.messages);
    }
}

#[test]
fn options_that_make_no_party_are_refused_with_the_reason() {
    for (options, reason) in [
        ("--players 9", "2..=8"),
        ("--first-to 0", "1..=20"),
        ("--rotation random", "`winner-stays` or `round-robin`"),
        ("--sit-out", "needs --players 3 or more"),
        ("--players 3 --server 127.0.0.1:9 --referee", "referees its matches itself"),
    ] {
        let arguments = format!("host --bind 127.0.0.1 --port 0 {options}");
        let mut game = Game::headless(Command::new(HINDSIGHT), &arguments);
        let (code, messages) = (game.exit_code(), game.file("err"));
        assert!(code == Some(2) && messages.contains(reason), "{options}: {messages}");
    }
}

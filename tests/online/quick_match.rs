//! `join --quick`, and what `games` says of a room, with a server on loopback.

use crate::SHORT_MATCHES;
use crate::game::{Game, wait_for};
use crate::server::{hindsight, server};

#[test]
fn two_who_search_play_each_other_and_a_third_goes_on_waiting() {
    let (_server, address) = server("--max-rooms 4");
    let search = |name: &str| {
        let play = format!("--name {name} --bot masher --matches 1 {SHORT_MATCHES}");
        Game::start(&format!("join --server {address} --quick {play}"))
    };
    let mut ada = search("Ada");
    ada.wait_for_message("Searching for an opponent");
    let mut bo = search("Bo");
    bo.wait_for_message("Connected to Ada");
    let mut cy = search("Cy");
    cy.wait_for_message("Searching for an opponent");

    let (ada, bo) = (ada.end(), bo.end());
    assert_eq!(ada.results(), bo.results());
    assert_eq!(bo.report["matches"][0]["players"], serde_json::json!(["Ada", "Bo"]));
    assert!(!cy.file("err").contains("Connected"));

    // Cy is killed and searches again, which leaves one who waits and not two.
    let mut cy = cy.restart(&format!("join --server {address} --quick --name Cy"));
    cy.wait_for_message("Searching for an opponent");
    search("Di").wait_for_message("Connected to Cy");
}

#[test]
fn quick_needs_a_server_and_goes_with_no_other_way_to_meet() {
    for arguments in [
        "join --quick",
        "join --server 127.0.0.1",
        "join --server 127.0.0.1 --quick --room DOJO",
        "join --server 127.0.0.1 --quick --password sesame",
        "join --server 127.0.0.1 --room DOJO --rounds 1",
        "join 127.0.0.1 --quick",
        "join 127.0.0.1 --rounds 1",
        "watch --server 127.0.0.1 --quick",
        "watch --server 127.0.0.1",
    ] {
        assert_eq!(Game::start(arguments).exit_code(), Some(2), "{arguments}");
    }
}

#[test]
fn the_list_gives_ping_rules_and_members_between_its_old_columns() {
    let (_server, address) = server("--max-rooms 4");
    let hosting = format!("--server {address} --public --room DOJO --name Ada --rounds 9");
    let (mut host, _) = Game::host(&hosting);
    host.printed("room ");
    let _guest = Game::start(&format!("join --server {address} --room DOJO --name Bo"));
    let row = wait_for(|| {
        let row = hindsight(&format!("games --server {address}")).printed("Ada");
        if row.contains("2/2 Bo") && row.contains(" ms") { Ok(row) } else { Err(row) }
    });
    let cells: Vec<&str> = row.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect();
    let way_there = format!("--server {address} --room DOJO");
    assert_eq!(cells[..2], ["playing", "watch"]);
    assert_eq!(cells[3..], ["9 rounds, 99 s", "2/2 Bo", &way_there]);
}

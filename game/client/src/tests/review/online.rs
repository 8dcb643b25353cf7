//! The review over a connection, which goes on under it.

use super::super::online::{in_a_match, run_all_until, run_frames};
use super::*;

/// The host, the guest and a spectator who came late, at the result of a match that the host won.
fn at_the_result() -> [Game; 3] {
    let [mut host, mut guest] = in_a_match();
    run_frames([&mut host, &mut guest], 60);
    let mut spectator = Game::title();
    let address = &guest.app.context.settings.online.recent_addresses[0];
    spectator.press("Enter Down Down Enter").type_text(address).press("Enter");
    let mut games = [host, guest, spectator];
    run_frames(games.each_mut(), 70);
    games[0].press("T");
    run_all_until(games.each_mut(), ["Results: 1 - 0"; 3]);
    run_frames(games.each_mut(), 60);
    games
}

#[test]
fn players_and_a_spectator_review_the_same_match_and_only_players_are_called_to_a_rematch() {
    let mut games = at_the_result();
    games[0].press("Tab").studied();
    games[1].press("Down Down Enter").studied();
    games[2].check_now("spectator-review-row").press("Enter").studied();
    // Longer than any timeout of a connection's.
    run_frames(games.each_mut(), 20 * 60);
    let numbers = |game: &mut Game| {
        let words = game.words();
        words[words.find("Damage").unwrap()..words.find(" Move ").unwrap()].to_owned()
    };
    let [host, guest, spectator] = games.each_mut().map(|game| numbers(game.assert_on("Review")));
    assert_eq!([&guest, &spectator], [&host; 2]);
    assert!(games[0].shows("You beat") && games[1].shows("You lost to"));
    assert!(!games[2].shows("You"));

    games[0].press("Escape Enter Tab").studied();
    run_frames(games.each_mut(), 60);
    assert!(games[0].assert_on("Review").shows("It begins as soon as"));
    assert!(games[1].check_now("review-online").shows("is waiting to play again"));
    games[1].press("Escape Up Up Enter");
    run_all_until(games.each_mut(), ["Online match 2", "Online match 2", "Review"]);
    run_frames(games.each_mut(), 90);
    assert!(games[2].assert_on("Review").shows("The next match has begun"));
    games[2].press("Escape").assert_on("Watching match 2");
}

#[test]
fn a_review_outlasts_the_connection_whose_end_is_told_when_it_closes() {
    let mut games = at_the_result();
    for game in &mut games[1..] {
        game.press("Tab").studied();
    }
    games[0].press("Up Enter");
    run_frames(games.each_mut(), 120);
    for game in &mut games[1..] {
        assert!(game.assert_on("Review").shows("DISCONNECTED"));
    }
    games[1].check_now("review-disconnected").press("Escape").assert_on("Connection closed");
    games[2].press("Escape").assert_on("Results").press("Escape").assert_on("Watch");
}

#[test]
fn a_match_that_the_opponent_leaves_can_still_be_reviewed() {
    let [mut host, mut guest] = in_a_match();
    run_frames([&mut host, &mut guest], 150);
    guest.press("Escape Up Enter Down Enter");
    run_all_until([&mut host, &mut guest], ["Connection closed", "Join"]);
    host.check("closed-with-review").press("Tab").studied().assert_on("Review");
    assert!(host.wait(0.8).shows("was not finished"));
    // The host is listening again meanwhile.
    run_all_until([&mut host, guest.press("Enter")], ["Lobby"; 2]);
}

#[test]
fn a_turning_point_can_be_tried_and_passed_while_connected() {
    let mut games = at_the_result();
    games[1].press("Tab").studied().press("Enter Left Enter").assert_on("Turning point 1: Try it");
    // The guest stood on the right and took a fireball.
    games[1].send(RawEvent::KeyDown(Key::D, Modifiers::default()));
    run_all_until(games.each_mut(), ["Results", "Turning point: menu", "Results"]);
    let words = games[1].words();
    assert!(words.contains("That's it") && words.contains("still connected"), "{words}");
}

#[test]
fn what_the_opponent_says_is_shown_over_the_review() {
    let mut games = at_the_result();
    games[1].press("Tab").studied();
    games[0].press("F3").type_text("one more?").press("Enter Escape");
    run_frames(games.each_mut(), 60);
    assert!(games[1].assert_on("Review").check_now("review-chat").shows(": one more?"));
}

#[test]
fn a_host_who_goes_silent_is_no_longer_said_to_be_there() {
    let mut games = at_the_result();
    games[0].press("Enter");
    run_frames(games.each_mut(), 30);
    for game in &mut games[1..] {
        game.press("Tab").studied().wait(4.0).assert_on("Review");
        assert!(game.shows("NO ANSWER") && !game.shows("waiting to play again"));
    }
}

#[test]
fn the_key_for_heavy_does_not_open_the_review() {
    for mut game in at_the_result() {
        game.press("H").assert_on("Results").press("Tab").studied();
    }
}

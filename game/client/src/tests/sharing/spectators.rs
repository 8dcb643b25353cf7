//! A spectator is asked as a player is, and holds nobody up.

use super::*;

#[test]
fn a_spectator_who_declines_can_change_their_mind_and_sees_the_next_match() {
    let ([host, guest], address) = accepted();
    let mut spectator = Game::title();
    spectator.press("Enter Down Down Enter").type_text(&address).press("Enter");
    let mut games = [host, guest, spectator];
    run_all_until(games.each_mut(), ["Lobby", "Lobby", "Waiting for a match"]);
    games[1].press("Enter");
    wait_for_screen(&mut games, 2, "A new fighter");
    assert!(!games[0].assert_on("Online match 1").shows("being asked"));
    games[2].check_now("share-spectator").press("Escape Enter");
    run_all_until(games.each_mut(), ["Results", "Results", "Waiting for a match"]);
    settle(&mut games);
    assert!(!games[0].shows("did not take"));

    games[2].check_now("share-spectator-declined").press("F4 Left Enter");
    run_until(&mut games, |games| games[2].has_notice("You have Ada's Frost"));
    games[..2].iter_mut().for_each(|game| _ = game.press("Enter"));
    run_all_until(games.each_mut(), ["Online match 2", "Online match 2", "Watching"]);
    settle(&mut games);
    assert!(games[2].shows_tunic());
    games[2].press("Escape Up Enter");
    run_all_until(games.each_mut(), ["", "", "Keep a fighter?"]);
}

//! One member has a fighter that the others lack.

use super::super::online::start_hosting;
use super::super::sharing::{run_until, settle, wait_for_screen, with_frost};
use super::*;

/// Ada plays Frost, Bo has accepted it and is in their match, and Cy is about to be asked.
fn with_frost_in_a_match(prepare_cy: impl FnOnce(&mut Game)) -> Evening {
    let settings = settings_of("Ada").replace("ember", "frost").replace("= 3", "= 9");
    let (host, address) = start_hosting(Game::with_library(with_frost(), &settings, Start::Title));
    let mut evening = Evening { games: vec![host], extras: Vec::new(), address };
    evening.join("Bo").until(&["Lobby"; 2]);
    evening.join("Cy").until(&["Lobby", "Lobby", "Party of 3"]).run(SETTLE_FRAMES);
    prepare_cy(&mut evening.games[CY]);
    let games = &mut evening.games;
    games[BO].press("Enter");
    games[ADA].press("Enter");
    wait_for_screen(games, BO, "A new fighter");
    games[ADA].check_now("party-share-waiting");
    games[BO].check_now("party-share-offer").press("Left Enter");
    run_until(games, |games| games[BO].screen().starts_with("Online match"));
    evening
}

#[test]
fn the_opponent_and_a_watcher_are_each_asked_and_then_see_the_fighter() {
    let mut evening = with_frost_in_a_match(|_| {});
    let games = &mut evening.games;
    wait_for_screen(games, CY, "A new fighter");
    games[CY].press("Left Enter");
    wait_for_screen(games, CY, "Watching Ada and Bo");
    assert!(games[BO].assert_on("Online match").shows_tunic());
    assert!(games[CY].check_now("party-share-watching").shows_tunic());
    assert!(games[CY].press("F4 Enter").has_notice("Installed Frost"));
}

#[test]
fn a_member_who_is_training_is_told_in_a_band_and_asked_on_coming_back() {
    let mut evening = with_frost_in_a_match(|cy| _ = cy.choose("TRAIN"));
    let games = &mut evening.games;
    run_until(games, |games| games[CY].shows("You will be asked about Ada's Frost"));
    settle(games);
    games[CY].assert_on("Character select").check_now("party-share-away");
    games[CY].press("Escape").assert_on("A new fighter");
}

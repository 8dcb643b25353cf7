//! Taking turns: playing, watching, waiting, sitting out and talking.

use super::super::no_dead_time::PICK_BOTH;
use super::*;

#[test]
fn the_winner_stays_and_the_one_who_watched_plays_next_with_the_fighter_that_they_chose() {
    let mut evening = Evening::of_three();
    assert!(evening.games[CY].move_to("Fighter").press("Right").shows("You are next"));
    let fighter = evening.games[CY].app.context.favourite().to_owned();
    assert_ne!(fighter, "ember");
    evening.start_match([ADA, BO]).until(&["", "", "Watching Ada and Bo"]);
    evening.win(BO).until(&["Party result: Bo wins"; 3]);
    let watcher = &mut evening.run(48).games[CY];
    assert!(watcher.shows("BO WINS"));
    assert!(watcher.shows("Bo takes the set") && watcher.shows("You are next"));
    evening.until(&["", "Challenger", "Challenger"]).until(&["Party of 3", "Lobby", "Lobby"]);
    evening.start_match([BO, CY]).until(&["Watching"]).win(BO);
    assert!(
        evening.until(&["Party result: Bo wins"; 3]).run(SETTLE_FRAMES).games[ADA]
            .shows("2 in a row")
    );
    assert!(evening.games[CY].replay().header().setup().fighters.contains(&fighter));
}

#[test]
fn a_set_to_two_offers_a_rematch_while_the_others_keep_its_result() {
    let mut evening = Evening::hosted_with(&format!("{}first_to = 2\n", settings_of("Ada")));
    evening.join("Bo").until(&["Lobby"; 2]).join("Cy").until(&["", "", "Party of 3"]);
    let between = ["Results: 1 - 0", "Results", "Party result: Ada wins"];
    evening.start_match([ADA, BO]).win(ADA).until(&between);
    assert!(evening.check(BO, "party-rematch").shows("You 0 - 1 Ada"));
    assert!(evening.run(6 * 60).is_on(&between));
    assert!(evening.games[CY].shows("The set goes on"));
    evening.start_match([ADA, BO]).win(ADA).until(&["Party result: Ada wins"; 3]);
}

#[test]
fn a_watcher_reaches_the_menu_with_one_key_and_returns_with_one() {
    let mut evening = Evening::of_three();
    evening.start_match([ADA, BO]).until(&["", "", "Watching"]).run(SETTLE_FRAMES);
    assert!(evening.games[CY].press("Escape").assert_on("Party of 3").shows("STANDINGS"));
    evening.games[CY].press("Escape").assert_on("Watching");
}

#[test]
fn a_line_of_chat_reaches_those_in_the_lobby_and_one_who_trains() {
    let mut evening = Evening::of_three();
    evening.games[CY].press("C").type_text("last one").press("Enter Escape");
    evening.run(SETTLE_FRAMES);
    assert!(evening.games.iter_mut().all(|game| game.shows("last one")));
    evening.games[CY].choose("TRAIN");
    evening.games[BO].press("C").type_text("never").press("Enter");
    assert!(evening.run(SETTLE_FRAMES).games[CY].assert_on("Character select").shows("never"));
}

#[test]
fn one_who_sits_out_is_passed_over_until_they_come_back() {
    let mut evening = Evening::of_three();
    evening.games[CY].choose("SIT OUT");
    evening.start_match([ADA, BO]).win(ADA).until(&["Results", "Results", "Party result"]);
    assert!(evening.until(&["Results", "Results", "Party of 3"]).games[CY].shows("SITTING OUT"));
    evening.games[CY].choose("COME BACK");
    evening.run(SETTLE_FRAMES).start_match([ADA, BO]).win(ADA);
    evening.until(&["Lobby", "Party of 3", "Lobby"]);
}

#[test]
fn training_goes_on_through_the_others_match_and_ends_when_the_turn_comes() {
    let mut evening = Evening::of_three();
    evening.games[CY].choose("TRAIN").press(PICK_BOTH);
    evening.until(&["", "", "Training room"]).start_match([ADA, BO]);
    assert!(evening.check(CY, "party-training").assert_on("Training room").shows("YOU ARE NEXT"));
    evening.win(ADA).until(&["Party result", "Party result", "Training room"]);
    evening.until(&["", "", "Challenger"]);
    assert!(evening.run(48).games[CY].shows("Ada"));
    evening.until(&["Lobby", "Party of 3", "Lobby"]);
}

#[test]
fn leaving_training_goes_back_to_the_match_that_has_begun_meanwhile() {
    let mut evening = Evening::of_three();
    evening.games[CY].choose("TRAIN").press(PICK_BOTH);
    evening.until(&["", "", "Training room"]).start_match([ADA, BO]).run(60);
    evening.games[CY].press("Escape Up Enter").assert_on("Watching Ada and Bo");
}

#[test]
fn a_player_who_never_readies_is_told_and_can_come_back() {
    let mut evening = Evening::of_three();
    evening.games[ADA].press("Enter");
    assert!(evening.games[BO].shows("READY UP IN"));
    evening.until(&["", "You are sitting out"]);
    assert!(evening.check(BO, "party-sat-out").shows("not ready in time, so your turn"));
    evening.games[BO].press("Down Enter");
    evening.until(&["Lobby", "Party of 3", "Lobby"]);
    assert!(evening.run(SETTLE_FRAMES).games[BO].shows("You are next"));
}

#[test]
fn the_menu_of_a_players_match_leads_to_the_party_and_not_out_of_it() {
    let mut evening = Evening::of_three();
    evening.start_match([ADA, BO]).games[BO].press("Escape Up Enter").assert_on("Party of 3");
    assert!(evening.check(BO, "party-over-own-match").shows("It goes on while this is open"));
    evening.games[BO].press("Enter").assert_on("Online match");
}

#[test]
fn a_round_robin_promises_nobody_the_next_turn() {
    let mut evening =
        Evening::hosted_with(&format!("{}rotation = \"round-robin\"\n", settings_of("Ada")));
    evening.join("Bo").until(&["Lobby"; 2]).join("Cy").until(&["", "", "Party of 3"]);
    let member = &mut evening.run(SETTLE_FRAMES).games[CY];
    assert!(member.shows("You are first in line") && !member.shows("NEXT"));
}

#[test]
fn a_pad_alone_sits_out_talks_and_leaves() {
    use PadButton::{Down, East, Select, South};
    let mut evening = Evening::of_three();
    evening.games[CY].plug(0).press_pad(0, &[Down, Down, Down, Down, South]);
    assert!(evening.run(SETTLE_FRAMES).games[CY].shows("COME BACK"));
    evening.games[CY].press_pad(0, &[Select]);
    evening.check(CY, "party-pad-chat").press_pad(0, &[South]);
    assert!(evening.run(SETTLE_FRAMES).games[BO].shows("Good game!"));
    evening.games[CY].press_pad(0, &[East, Down, South]);
    evening.until(&["Lobby", "Lobby", "Join"]);
}

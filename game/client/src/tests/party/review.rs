//! Reviewing a match while the party goes on.

use super::*;

#[test]
fn the_loser_reviews_through_the_next_match_while_the_others_are_called_to_it() {
    let mut evening = Evening::of_three();
    evening.start_match([ADA, BO]).win(ADA).until(&["Party result"; 3]).run(SETTLE_FRAMES);
    for game in &mut evening.games {
        game.press("Tab").studied().assert_on("Review");
    }
    evening.until(&["Lobby", "Review", "Lobby"]).start_match([ADA, CY]).run(60);
    let loser = evening.check(BO, "party-review").assert_on("Review");
    assert!(loser.shows("You lost to Ada") && loser.shows("YOU ARE NEXT"));
    loser.press("Escape").assert_on("Watching Ada and Cy");

    evening.win(CY).until(&["Party result"; 3]).run(SETTLE_FRAMES);
    evening.games[BO].press("Escape").choose("REVIEW THEIR MATCH").studied();
    assert!(evening.run(20).games[BO].shows("Cy beat Ada"));
    evening.games[BO].press("Escape");
    evening.run(30).games[BO].choose("REVIEW MY MATCH").studied();
    assert!(evening.run(20).games[BO].shows("You lost to Ada"));
    evening.until(&["", "Challenger", "Challenger"]);
}

#[test]
fn a_review_between_the_matches_of_a_set_shows_the_time_left_and_outlasts_the_party() {
    let mut evening = Evening::hosted_with(&format!("{}first_to = 2\n", settings_of("Ada")));
    evening.join("Bo").until(&["Lobby"; 2]).join("Cy").until(&["", "", "Party of 3"]);
    evening.start_match([ADA, BO]).win(ADA).until(&["Results"; 2]).run(SETTLE_FRAMES);
    evening.games[BO].press("Tab").studied();
    assert!(evening.run(SETTLE_FRAMES).games[BO].assert_on("Review").shows("READY UP IN"));

    evening.games[ADA].press("Up Enter Up Enter Down Enter");
    assert!(evening.run(120).games[BO].assert_on("Review").shows("PARTY OVER"));
    evening.games[BO].press("Escape");
    evening.until(&["", "The party is over"]).run(SETTLE_FRAMES);
    evening.games[BO].press("Tab").studied().assert_on("Review");
}

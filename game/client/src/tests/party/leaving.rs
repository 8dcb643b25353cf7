//! Leaving a party, being removed from it, and losing its host.

use super::*;

#[test]
fn a_member_is_asked_before_leaving_and_the_others_are_told() {
    let mut evening = Evening::of_three();
    evening.games[CY].press("Escape").assert_on("Leave the party?").press("Enter");
    evening.run(SETTLE_FRAMES).games[CY].assert_on("Party of 3").press("Escape Down Enter");
    evening.until(&["Lobby", "Lobby", "Join"]);
    assert!(evening.run(SETTLE_FRAMES).games[BO].shows("Cy left"));
}

#[test]
fn the_host_is_asked_before_removing_someone_who_is_then_told() {
    let mut evening = Evening::of_three();
    let host = evening.games[ADA].press("Escape").choose("REMOVE SOMEONE").choose("Cy");
    host.assert_on("Remove them?").press("Enter");
    assert!(evening.run(SETTLE_FRAMES).is_on(&["Remove someone", "Lobby", "Party of 3"]));
    evening.games[ADA].press("Enter Down Enter");
    evening.until(&["Party of 2", "Lobby", "You are out of the party"]);
    assert!(evening.check(CY, "party-removed").shows("removed you"));
    evening.games[CY].press("Enter").assert_on("Join");
}

#[test]
fn when_the_host_leaves_a_direct_match_is_played_to_its_result_before_the_final_standings() {
    let mut evening = Evening::with_the_host_out();
    evening.start_match([BO, CY]).until(&["Watching"]).run(SETTLE_FRAMES);
    evening.games[ADA].press("Escape").choose("END THE PARTY").assert_on("End the party?");
    assert!(evening.check(ADA, "party-end-question").shows("ends for everyone"));
    evening.games[ADA].press("Down Enter");
    evening.until(&["Online", "Online match", "Online match"]);
    assert!(evening.run(SETTLE_FRAMES).games[BO].has_notice("Your match goes on"));
    evening.win(CY).until(&["", "Party result: Cy wins", "Party result: Cy wins"]);
    evening.until(&["", "The party is over", "The party is over"]);
    let member = evening.check(BO, "party-over");
    assert!(member.shows("The host left") && member.shows("FINAL STANDINGS"));
}

#[test]
fn a_silent_host_is_counted_down_and_then_given_up() {
    let mut evening = Evening::of_three();
    let member = &mut evening.games[CY];
    assert!(member.wait(2.0).check_now("party-host-silent").shows("Waiting for the host"));
    assert!(member.until("Connection lost").check("party-host-lost").shows("the host"));
}

#[test]
fn the_final_standings_have_a_winner_who_went_home_early() {
    let mut evening = Evening::of_three();
    evening.start_match([ADA, BO]).win(BO).until(&["Party result"; 3]).run(SETTLE_FRAMES);
    evening.games[BO].press("Escape Up Enter Down Enter");
    evening.until(&["Lobby", "Join", "Lobby"]).games[ADA].press("Escape Up Enter Down Enter");
    evening.until(&["The party is over", "", "The party is over"]);
    let text = evening.check(CY, "party-over-with-departed").text();
    assert!(text.windows(4).any(|row| row == ["1", "Bo", "1", "1 - 0"]), "{text:?}");
}

//! A member's own side and the blind pick, in a party.

use super::*;

#[test]
fn a_turn_has_the_partys_blind_pick_and_the_members_own_side() {
    let mut evening = Evening::hosted_with(&(settings_of("Ada") + "blind_pick = true\n"));
    evening.join("Bo").until(&["Lobby"; 2]).run(SETTLE_FRAMES);
    evening.games[BO].press("Down Down Left");
    let lobby = evening.check(BO, "party-lobby-blind");
    assert!(lobby.shows("HIDDEN") && lobby.shows("blind pick") && lobby.shows("Direct"));
    assert!(!evening.check(ADA, "party-lobby-blind-host").text().contains(&"Rules".into()));
    evening.start_match([ADA, BO]).run(SETTLE_FRAMES);
    assert!(evening.games[ADA].has_in_order("Ada", "Bo"));
    assert!(evening.games[BO].has_in_order("Bo", "Ada"));
}

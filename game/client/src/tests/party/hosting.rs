//! How a party is opened, joined and ruled.

use hindsight_online::{Peer, Rotation};

use super::*;

#[test]
fn a_friend_joins_the_default_party_with_the_invite_that_one_press_copies() {
    let mut evening = Evening::hosted_with(&settings_of("Ada"));
    let host = evening.check(ADA, "party-alone");
    assert_eq!(host.text().iter().filter(|line| *line == "Free place").count(), 7);
    let invite = host.press("Enter").app.context.ui.copied.take().unwrap();
    assert!(invite.starts_with("HS"), "{invite}");
    host.choose("WAYS TO REACH ME").assert_on("Ways to reach me").check("party-ways");
    host.press("Escape").assert_on("Hosting on port");
    host.press("Escape").assert_on("Stop hosting?").press("Enter");
    evening.join("Bo").until(&["Challenger"; 2]);
    assert!(evening.check(ADA, "party-challenger").shows("Bo"));
    evening.until(&["Lobby"; 2]);
    assert_eq!(evening.games[BO].app.context.settings.online.recent_addresses.len(), 1);
}

#[test]
fn the_rules_chosen_before_hosting_are_kept_and_are_the_partys() {
    let mut game = Game::new(&settings_of("Ada"), Start::Title);
    game.press("Enter Up Up Up Up Enter").assert_on("Rules for hosting");
    game.press("Left Left Left Left Down Right Down Right Right").check("rules-for-hosting");
    game.press("Escape");
    let saved = fs::read_to_string(&game.app.context.home.settings).unwrap();
    let mut evening = Evening::hosted_with(&saved);
    let host = evening.check(ADA, "party-of-four-places");
    assert!(host.shows("Round robin  ·  first to 3"));
    assert_eq!(host.text().iter().filter(|line| *line == "Free place").count(), 3);
}

#[test]
fn swapping_addresses_is_in_the_online_menu_whatever_the_party_rules() {
    let mut game = Game::new(&settings_of("Ada"), Start::Title);
    game.press("Enter Down Down Down Down Enter").assert_on("Hosting on port");
    assert!(game.check("swapping").shows("public server"), "the cursor is on its row");
}

#[test]
fn the_hosts_new_rules_reach_every_member_and_only_the_host_has_them_in_the_menu() {
    let mut evening = Evening::of_three();
    assert!(!evening.games[CY].shows("RULES") && !evening.games[CY].shows("REMOVE"));
    evening.games[ADA].press("Escape").choose("RULES").assert_on("Party rules");
    evening.games[ADA].press("Down Right Down Right Down Down Right");
    assert!(evening.run(SETTLE_FRAMES).games[CY].shows("Round robin  ·  first to 2  ·  2 rounds"));
    assert_eq!(evening.games[ADA].app.context.settings.online.rotation, Rotation::RoundRobin);
}

#[test]
fn a_full_party_says_so() {
    let mut evening = Evening::hosted_with(&format!("{}players = 3\n", settings_of("Ada")));
    evening.join("Bo").join("Cy").run(120);
    evening.join("Di").until(&["", "", "", "Cannot join"]);
    assert!(evening.check(3, "party-full").shows("That party is full"));
}

#[test]
fn a_guest_who_turns_out_to_join_a_party_reports_on_the_party() {
    let mut evening = Evening::hosted_with(&settings_of("Ada"));
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("report.json");
    let destination = Destination::host(&evening.address).unwrap();
    let peer = Box::new(Peer::join(shipped(), PeerSettings::default(), destination).unwrap());
    evening.games.push(Game::new("", Start::Online { peer, report: Some(path.clone()) }));
    evening.until(&["Lobby"; 2]).start_match([ADA, BO]).win(ADA).until(&["Results"; 2]);
    assert!(!path.exists(), "the refusal that led to the party is not the run's end");
    evening.run(SETTLE_FRAMES).games[BO]
        .press("Up Enter")
        .choose("LEAVE THE PARTY")
        .press("Down Enter");
    evening.until(&["Hosting", "Title"]);
    let report = fs::read_to_string(path).unwrap();
    assert!(report.contains("\"left\"") && report.contains("\"Ada\""), "{report}");
}

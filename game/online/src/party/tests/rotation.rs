//! Who plays whom, and what everyone reports.

use super::*;

#[test]
fn the_winner_stays_and_everyone_reports_every_match() {
    let four = |settings| PeerSettings { matches: Some(4), ..settings };
    let players = [champion("Ada"), statue("Bo"), statue("Cy"), statue("Di")].map(four);
    let mut evening = Evening::of(PartyRules::default(), players);
    evening.run_to_end();
    assert_eq!(evening.results(), ["Ada > Bo", "Ada > Cy", "Ada > Di", "Ada > Bo"]);
    for game in &evening.games {
        let party = &game.party;
        assert_eq!(party.report().ended, EndKind::Finished);
        assert_eq!(party.results(), evening["Ada"].results());
        assert_eq!(party.results.agreements, 4, "each has run all four itself");
    }
}

#[test]
fn a_challenger_who_wins_stays_and_the_standings_follow() {
    let mut evening =
        Evening::of(PartyRules::default(), [statue("Ada"), champion("Bo"), statue("Cy")]);
    evening.play(3);
    assert_eq!(evening.results(), ["Bo > Ada", "Bo > Cy", "Bo > Ada"]);
    assert_eq!(evening.queue(), ["Bo", "Cy", "Ada"]);
    let standings: Vec<_> =
        evening.state().standings().iter().map(|it| (&*it.name, it.standing)).collect();
    let lost = |losses| Standing { losses, ..Standing::default() };
    let best = Standing { wins: 3, losses: 0, sets_won: 3, streak: 3 };
    assert_eq!(standings, [("Bo", best), ("Cy", lost(1)), ("Ada", lost(2))]);
}

#[test]
fn in_a_round_robin_the_winner_waits_too() {
    let players = [champion("Ada"), statue("Bo"), statue("Cy")];
    let mut evening = Evening::of(rules(Rotation::RoundRobin, 1), players);
    evening.play(3);
    assert_eq!(evening.results(), ["Ada > Bo", "Ada > Cy", "Bo = Cy"]);
}

#[test]
fn a_set_lasts_until_someone_has_its_wins_and_watchers_see_its_score() {
    let players = [champion("Ada"), statue("Bo"), statue("Cy")];
    let mut evening = Evening::of(rules(Rotation::WinnerStays, 2), players);
    evening.run_until(60.0, |evening| evening["Cy"].watched_match() == 2);
    assert_eq!([evening["Cy"].score(), evening["Bo"].score()], [[1, 0]; 2]);
    evening.play(3);
    assert_eq!(evening.results(), ["Ada > Bo", "Ada > Bo", "Ada > Cy"]);
}

#[test]
fn two_who_only_draw_give_up_their_turn() {
    let players = [statue("Ada"), statue("Bo"), statue("Cy"), statue("Di")];
    let mut evening = Evening::of(rules(Rotation::WinnerStays, 2), players);
    evening.play(4);
    assert_eq!(evening.results(), ["Ada = Bo", "Ada = Bo", "Ada = Bo", "Cy = Di"]);
}

#[test]
fn a_party_of_two_keeps_its_connection_from_set_to_set() {
    let mut evening = Evening::of(PartyRules::default(), [champion("Ada"), statue("Bo")]);
    evening.reach_match(["Ada", "Bo"]);
    let first = evening["Bo"].pairing();
    evening.play(2);
    let pause = evening.reach_match(["Ada", "Bo"]);
    assert!(pause < 3.0, "{pause}");
    assert_eq!((evening["Bo"].pairing(), evening["Bo"].score()), (first, [0, 0]));
}

#[test]
fn the_host_can_sit_out_and_comes_back_at_the_end_of_the_queue() {
    let mut evening = Evening::of(PartyRules::default(), [statue("Ada")]);
    evening["Ada"].set_sitting_out(true);
    for player in [champion("Bo"), statue("Cy"), statue("Di")] {
        evening.join_and_wait(player, evening.by_address());
    }
    evening.reach_match(["Bo", "Cy"]);
    evening["Ada"].set_sitting_out(false);
    evening.play(3);
    assert_eq!(evening.results(), ["Bo > Cy", "Bo > Di", "Bo > Ada"]);
}

#[test]
fn sitting_out_during_a_match_waits_for_its_result() {
    let players = [statue("Ada"), champion("Bo"), statue("Cy")];
    let mut evening = Evening::of(rules(Rotation::WinnerStays, 3), players);
    evening.reach_match(["Ada", "Bo"]);
    evening["Bo"].set_sitting_out(true);
    evening.play(2);
    assert_eq!(evening.results(), ["Bo > Ada", "Ada = Cy"]);
}

#[test]
fn a_member_who_never_readies_is_sat_out_only_if_someone_is_waiting() {
    let mut evening = Evening::of(PartyRules::default(), [champion("Ada"), person("Bo")]);
    evening.run(100.0);
    assert!(evening["Bo"].peer().is_some());
    evening.join_and_wait(statue("Cy"), evening.by_address());
    let waited = evening.reach_match(["Ada", "Cy"]);
    assert!((45.0..52.0).contains(&waited), "{waited}");
    assert!(evening.member("Bo").is_sitting_out);
    assert_eq!(evening.game("Bo").notices, ["You were not ready in time, so you are sitting out."]);
}

#[test]
fn the_hosts_options_hold_for_a_match_between_two_others_and_choices_are_kept() {
    let mut evening = Evening::of(PartyRules::default(), [statue("Ada")]);
    evening["Ada"].set_sitting_out(true);
    let options = Options { round_seconds: 2, ..evening.state().options };
    evening["Ada"].set_options(options);
    for player in [person("Bo"), statue("Cy")] {
        evening.join_and_wait(player, evening.by_address());
    }
    evening.run_until(5.0, |evening| evening["Bo"].peer().is_some());
    let peer = evening["Bo"].peer_mut().unwrap();
    peer.set_fighter("volt");
    peer.set_ready(true);
    evening.run_until(10.0, |evening| evening["Ada"].is_watching());
    let (_, setup) = evening["Ada"].latest_match().unwrap();
    assert_eq!((setup.options, &*setup.fighters[0]), (options, "volt"));

    evening["Bo"].set_sitting_out(true);
    evening.run_until(30.0, |evening| evening["Bo"].peer().is_none());
    assert_eq!(evening["Bo"].preferences().fighter.as_deref(), Some("volt"));
}

#[test]
fn a_spectator_who_is_no_member_follows_the_rotation() {
    let mut evening =
        Evening::of(PartyRules::default(), [statue("Ada"), champion("Bo"), statue("Cy")]);
    evening.add_spectator(evening.by_address());
    evening.play(2);
    evening.close();
    evening.run(3.0);
    assert_eq!(evening.spectators[0].results(), evening["Ada"].results());
}

#[test]
fn a_line_reaches_everyone_once_under_its_speakers_name() {
    let mut evening =
        Evening::of(PartyRules::default(), [person("Ada"), person("Bo"), person("Cy")]);
    evening["Cy"].say("last one").unwrap();
    evening.run(1.0);
    evening["Ada"].say("gg").unwrap();
    evening.run(1.0);
    for name in ["Ada", "Bo", "Cy"] {
        let chat = evening.chat_of(name);
        assert_eq!(chat[chat.len() - 3..], ["* Cy joined.", "<Cy> last one", "<Ada> gg"]);
    }
}

#[test]
fn a_challenger_who_hears_of_the_turn_first_waits_for_the_winner_to() {
    let players = [statue("Ada"), champion("Bo"), statue("Cy")];
    let mut evening = Evening::of(PartyRules::default(), players);
    evening.play(1);
    evening.run(3.5);
    // Bo still has the connection to Ada, and reads Cy's first datagrams before the host's news.
    evening.game("Bo").wakes_at = evening.now + seconds(2.0);
    evening.play(2);
    assert_eq!(evening.results(), ["Bo > Ada", "Bo > Cy"]);
    assert_eq!(evening.game("Cy").notices, [""; 0]);
}

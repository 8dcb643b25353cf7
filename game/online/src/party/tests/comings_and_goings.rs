//! Members who join, leave, crash, sleep and are removed, and a host who goes.

use super::*;

fn three() -> Evening {
    Evening::of(PartyRules::default(), [champion("Ada"), statue("Bo"), statue("Cy")])
}

/// Bo and Cy are playing, while Ada hosts and Di waits.
fn others_playing() -> Evening {
    let mut evening = Evening::of(PartyRules::default(), [statue("Ada")]);
    evening["Ada"].set_sitting_out(true);
    for player in [champion("Bo"), statue("Cy"), statue("Di")] {
        evening.join_and_wait(player, evening.by_address());
    }
    evening.reach_match(["Bo", "Cy"]);
    evening
}

#[test]
fn a_ninth_is_told_that_the_party_is_full_and_a_crashed_member_still_gets_in() {
    let mut evening = Evening::of(
        PartyRules::default(),
        ["A", "B", "C", "D", "E", "F", "G", "H", "I"].map(person),
    );
    assert_eq!(
        evening.ending_of("I"),
        (EndKind::Refused, "That party is full: it is for 8 players.")
    );
    let token = evening.crash("E");
    evening.join(person("E"), evening.by_address()).party.token = token;
    evening.run(2.0);
    assert_eq!(evening["E"].me(), Some(evening.member("E").id));
    assert_eq!(evening.queue(), ["C", "D", "E", "F", "G", "H"]);
}

#[test]
fn no_two_members_have_the_same_name() {
    let long = "W".repeat(hindsight_data::MAX_NAME_CHARS);
    let evening =
        Evening::of(PartyRules::default(), ["Ada", "ada", "", "", &long, &long].map(person));
    let names: Vec<_> = evening.state().members.iter().map(|it| it.name.clone()).collect();
    assert_eq!(
        names,
        ["Ada", "ada 2", "Player 1", "Player 2", &long, &format!("{} 2", &long[2..])]
    );
}

#[test]
fn a_player_who_leaves_in_a_match_holds_nobody_up() {
    let mut evening = others_playing();
    evening["Cy"].leave();
    let waited = evening.reach_match(["Bo", "Di"]);
    assert!(waited < 6.0, "{waited}");
    assert_eq!(evening.results(), ["Bo x Cy"]);
    assert_eq!(evening["Cy"].activity(), Activity::Ended);
    assert_eq!(evening["Cy"].results(), evening["Ada"].results());
    assert!(evening.chat_of("Di").contains(&"* Cy left.".into()));
}

#[test]
fn a_loser_who_leaves_during_the_win_pose_has_still_lost() {
    let mut evening = others_playing();
    evening.run_until(30.0, |evening| evening["Cy"].latest_match().unwrap().0.is_decided());
    evening["Cy"].leave();
    evening.reach_match(["Bo", "Di"]);
    assert_eq!(evening.results(), ["Bo > Cy"]);
    for name in ["Bo", "Cy", "Di"] {
        assert_eq!(evening[name].results(), evening["Ada"].results(), "{name}");
    }
}

#[test]
fn a_player_who_crashes_holds_the_rest_up_for_about_ten_seconds() {
    let mut evening = others_playing();
    evening.crash("Cy");
    let waited = evening.reach_match(["Bo", "Di"]);
    assert!((10.0..17.0).contains(&waited), "{waited}");
    evening.run(10.0);
    assert!(evening.chat_of("Di").contains(&"* Cy lost the connection.".into()));
}

#[test]
fn a_member_who_crashes_gets_their_standing_and_every_result_back() {
    for away_seconds in [0.5, 40.0] {
        let mut evening = three();
        evening.play(2);
        evening.reach_match(["Ada", "Bo"]);
        let token = evening.crash("Bo");
        evening.run(away_seconds);
        evening.join(statue("Bo"), evening.by_address()).party.token = token;
        evening.run(2.0);
        assert_eq!(evening.member("Bo").standing.losses, 1);
        let played = evening.results().len();
        evening.play(played + 2);
        evening.close();
        assert_eq!(evening.results()[2], "Ada x Bo");
        assert_eq!(evening["Bo"].results(), evening["Ada"].results());
    }
}

#[test]
fn a_latecomer_catches_up_with_the_match_under_way_and_reports_from_there() {
    let mut evening = three();
    evening.play(1);
    evening.reach_match(["Ada", "Cy"]);
    evening.run(3.0);
    evening.join_and_wait(statue("Di"), evening.by_address());
    evening.play(2);
    evening.close();
    assert_eq!(evening["Di"].results(), &evening["Ada"].results()[1..]);
    assert_eq!(evening["Di"].results.agreements, 1);
}

#[test]
fn a_member_whose_computer_slept_joins_again_by_itself() {
    let mut evening = three();
    evening.play(2);
    evening.game("Cy").wakes_at = evening.now + seconds(60.0);
    evening.run(65.0);
    assert_eq!(evening.member("Cy").standing.losses, 1);
    assert!(evening.game("Cy").notices.concat().contains("You were away for 60 seconds"));
    evening.reach_match(["Ada", "Cy"]);
    evening.close();
    assert_eq!(evening["Cy"].results(), evening["Ada"].results());
}

#[test]
fn a_removed_player_is_told_and_cannot_come_back() {
    let mut evening = others_playing();
    let id = evening.member("Cy").id;
    evening["Ada"].remove(id);
    evening.reach_match(["Bo", "Di"]);
    let removed = (EndKind::Refused, "The host has removed you from the party.");
    assert_eq!(evening.ending_of("Cy"), removed);
    let token = evening.crash("Cy");
    evening.join(statue("Cy"), evening.by_address()).party.token = token;
    evening.run(3.0);
    assert_eq!(evening.ending_of("Cy"), removed);
}

#[test]
fn when_the_host_leaves_everyone_is_told_and_a_direct_match_is_finished() {
    let mut evening = others_playing();
    evening.close();
    for name in ["Bo", "Cy", "Di"] {
        assert_eq!(
            evening.ending_of(name),
            (EndKind::PeerLeft, "The host left, so the party is over.")
        );
    }
    assert_eq!(evening["Bo"].results(), evening["Cy"].results());
    assert_eq!(evening["Bo"].results()[0].winner_name(), Some("p1"));
    assert!(evening.game("Cy").notices[0].ends_with("Your match goes on to its end."));
}

#[test]
fn when_the_host_crashes_a_direct_match_is_finished_too() {
    let mut evening = others_playing();
    evening.crash("Ada");
    evening.run_to_end();
    assert_eq!(evening["Bo"].results(), evening["Cy"].results());
    assert_eq!(evening["Bo"].results()[0].winner_name(), Some("p1"));
    let (kind, sentence) = evening.ending_of("Di");
    assert!(kind == EndKind::TimedOut && sentence.contains("nothing came from the host"));
}

#[test]
fn a_host_who_leaves_its_own_match_ends_it_alike_for_everyone() {
    let mut evening = three();
    evening.reach_match(["Ada", "Bo"]);
    evening.close();
    assert_eq!(evening.results(), ["Ada x Bo"]);
    assert_eq!([evening["Bo"].results(), evening["Cy"].results()], [evening["Ada"].results(); 2]);
}

#[test]
fn other_rules_a_wrong_password_and_a_fighter_that_the_host_lacks_are_each_named() {
    let mut evening = Evening::of(PartyRules::default(), [statue("Ada")]);
    evening
        .join_and_wait(PeerSettings { password: "x".into(), ..statue("Bo") }, evening.by_address());
    assert!(evening.ending_of("Bo").1.contains("password"));
    assert_eq!(evening.game("Ada").notices, ["Someone tried to join with a wrong password."]);

    evening.library =
        crate::tests::library_with(&[("shared-moves.toml", "recovery = ", "recovery = 1")]);
    evening.join_and_wait(statue("Cy"), evening.by_address());
    evening.run(2.0);
    assert!(evening.ending_of("Cy").1.contains("rules.toml"));

    evening.library = crate::tests::library_with(&[(
        "fighters/ember/moves.toml",
        "health = 10000",
        "health = 9000",
    )]);
    let modded = PeerSettings { fighter: Some("ember".into()), ..statue("Di") };
    evening.join_and_wait(modded, evening.by_address());
    evening.run(5.0);
    assert!(evening.ending_of("Di").1.contains("fighters/ember/moves.toml"));
}

#[test]
fn a_host_who_crashes_and_hosts_again_gets_everyone_back() {
    let mut evening = others_playing();
    evening.restart_host(2.0);
    evening.run_until(30.0, |evening| evening.state().members.len() == 4);
    evening.play(1);
    evening.close();
    let [finished_alone, ruled, ..] = evening["Cy"].results() else { panic!() };
    assert_eq!((finished_alone.winner_name(), ruled), (Some("p1"), &evening["Ada"].results()[0]));
    assert_eq!(evening["Di"].results(), evening["Ada"].results());
    assert!(evening.chat_of("Di")[0].contains("started again"));
}

#[test]
fn an_outage_that_ends_costs_a_member_neither_its_link_nor_its_turn() {
    let mut evening = Evening::of(PartyRules::default(), [statue("Ada"), person("Bo")]);
    evening.run(2.0);
    let pairing = evening["Bo"].pairing();
    evening.restrict("Bo", &[]);
    evening.run(6.0);
    evening.game("Bo").router.lock().unwrap().only = None;
    evening.run(15.0);
    assert!(pairing.is_some() && evening["Bo"].pairing() == pairing);
    assert_eq!(evening.chat_of("Ada"), ["* Bo joined."]);
}

#[test]
fn a_bot_that_lacks_the_hosts_fighter_leaves_and_says_which_file() {
    for blind_pick in [false, true] {
        let host = PeerSettings { fighter: Some("ember".into()), ..statue("Ada") };
        let mut evening = Evening::of(PartyRules { blind_pick, ..PartyRules::default() }, [host]);
        let other_ember = ("fighters/ember/moves.toml", "health = 10000", "health = 9000");
        evening.library = crate::tests::library_with(&[other_ember]);
        let member = PeerSettings { fighter: Some("gale".into()), ..statue("Bo") };
        evening.join_and_wait(member, evening.by_address());
        evening.run(6.0);
        assert!(evening.ending_of("Bo").1.contains("fighters/ember/moves.toml"));
        assert_eq!(evening["Ada"].activity(), Activity::Listening);
    }
}

#[test]
fn everyone_has_the_same_final_standings_with_those_who_went_home() {
    let mut evening = three();
    evening.play(1);
    evening["Bo"].leave();
    evening.run(2.0);
    evening.join_and_wait(statue("Di"), evening.by_address());
    evening.close();
    for name in ["Ada", "Cy", "Di"] {
        let ranked = evening[name].state().unwrap().final_standings();
        let names: Vec<_> = ranked.iter().map(|member| &member.name).collect();
        assert_eq!(names, ["Ada", "Cy", "Di", "Bo"]);
    }
}

#[test]
fn a_pick_that_cannot_be_played_is_shown_and_explained_to_both() {
    let mut evening = Evening::of(PartyRules::default(), [person("Ada")]);
    let other_ember = ("fighters/ember/moves.toml", "health = 10000", "health = 9000");
    evening.library = crate::tests::library_with(&[other_ember]);
    // A blind pick that is saved in a member's settings is not the party's rule.
    let modded = PeerSettings { fighter: Some("ember".into()), blind_pick: true, ..person("Bo") };
    evening.join_and_wait(modded, evening.by_address());
    evening.run(3.0);
    for name in ["Ada", "Bo"] {
        let peer = evening[name].peer().unwrap();
        assert_eq!(peer.player(peer.side().other()).unwrap().fighter, "ember");
        assert!(peer.data_mismatch().unwrap().contains("fighters/ember/moves.toml"));
    }
}

#[test]
fn a_host_who_crashes_in_its_own_match_gets_its_opponent_back_too() {
    let mut evening = three();
    evening.reach_match(["Ada", "Bo"]);
    evening.restart_host(2.0);
    evening.run_until(8.0, |evening| evening.state().members.len() == 3);
    evening.run(1.0);
    assert_eq!(evening["Bo"].results()[0].winner, None);
}

//! How a pair's packets travel.

use super::*;

/// Bo and Cy join by `destination`, behind routers that let through only what `only` gives.
fn pair_behind(
    in_room: [bool; 2],
    only: impl Fn(&Evening) -> Option<Vec<std::net::SocketAddr>>,
) -> Evening {
    let long = |it: PeerSettings| PeerSettings {
        options: it.options.map(|it| Options { round_seconds: 30, ..it }),
        ..it
    };
    let mut evening = Evening::of(PartyRules::default(), [long(statue("Ada"))]);
    evening.open_room();
    evening["Ada"].set_sitting_out(true);
    for (name, is_in_room) in ["Bo", "Cy"].into_iter().zip(in_room) {
        let destination = if is_in_room { evening.by_room() } else { evening.by_address() };
        let only = only(&evening);
        evening.join(bot(name), destination).router.lock().unwrap().only = only;
    }
    evening.reach_match(["Bo", "Cy"]);
    evening
}

fn strict(evening: &Evening) -> Option<Vec<std::net::SocketAddr>> {
    Some(vec![evening.host_address, evening.server_address()])
}

#[track_caller]
fn plays_by(mut evening: Evening, route: PartyRoute) {
    evening.run(3.0);
    assert_eq!(evening.state().set.as_ref().unwrap().route, Some(route));
    evening.play(1);
    let result = &evening["Ada"].results()[0];
    assert!(result.winner.is_some());
    for name in ["Bo", "Cy"] {
        assert_eq!(evening[name].peer().unwrap().party_route(), Some(route));
        let net = evening[name].net_report();
        assert!(net.speed_percent > 98.0 && net.loss_percent < 16.0, "{net:?}");
    }
}

#[test]
fn two_members_play_directly_where_that_works() {
    for in_room in [[false, false], [true, true], [true, false]] {
        plays_by(pair_behind(in_room, |_| None), PartyRoute::Direct);
    }
}

#[test]
fn behind_strict_routers_they_play_through_the_host() {
    for in_room in [[false, false], [true, false]] {
        plays_by(pair_behind(in_room, strict), PartyRoute::Host);
    }
}

#[test]
fn in_a_room_they_play_through_the_server_and_not_the_host() {
    plays_by(pair_behind([true, true], strict), PartyRoute::Server);
}

#[test]
fn the_host_and_a_member_in_its_room_take_the_server_only_if_they_must() {
    for (is_strict, route) in [(false, PartyRoute::Direct), (true, PartyRoute::Server)] {
        let mut evening = Evening::of(PartyRules::default(), [bot("Ada")]);
        evening.open_room();
        let only = is_strict.then(|| vec![evening.server_address()]);
        evening.join(bot("Bo"), evening.by_room()).router.lock().unwrap().only = only;
        evening.reach_match(["Ada", "Bo"]);
        assert_eq!(
            ["Ada", "Bo"].map(|it| evening[it].peer().unwrap().party_route()),
            [Some(route); 2]
        );
    }
}

#[test]
fn when_the_direct_route_fails_in_a_match_the_host_takes_over() {
    let mut evening = pair_behind([false, false], |_| None);
    evening.restrict("Bo", &[evening.host_address]);
    evening.play(1);
    assert!(evening["Ada"].results()[0].winner.is_some());
    assert_eq!(evening["Cy"].peer().unwrap().party_route(), Some(PartyRoute::Host));
}

#[test]
fn a_relayed_match_ends_with_its_host() {
    let mut evening = pair_behind([false, false], strict);
    evening["Ada"].leave();
    let took = evening.run_until(30.0, |it| it["Bo"].activity() == Activity::Ended);
    assert!(took < 5.0, "{took}");
    evening.run_to_end();
    assert_eq!(evening["Bo"].results(), evening["Ada"].results());
    assert_eq!(evening["Bo"].results()[0].winner, None);
}

#[test]
fn when_the_server_dies_the_party_goes_on_without_it() {
    let mut evening = pair_behind([true, true], |_| None);
    evening.server = None;
    evening.play(2);
    evening.close();
    assert!(evening["Ada"].results()[..2].iter().all(|result| result.winner.is_some()));
    assert_eq!(evening["Bo"].results(), evening["Ada"].results());
    assert!(evening.game("Ada").notices.concat().contains("The server has stopped answering"));
}

#[test]
fn a_member_with_no_way_round_a_dead_server_is_told_that_it_was_the_server() {
    let mut evening = pair_behind([true, true], |evening| Some(vec![evening.server_address()]));
    evening.server = None;
    evening.run(30.0);
    assert!(evening.ending_of("Bo").1.contains("server"));
}

#[test]
fn an_outage_that_moves_a_link_leaves_a_match_through_the_server_running() {
    let mut evening = pair_behind([true, true], strict);
    evening.restrict("Bo", &[evening.host_address]);
    evening.run(2.5);
    evening.restrict("Bo", &strict(&evening).unwrap());
    evening.play(1);
    assert!(evening["Ada"].results()[0].winner.is_some());
}

#[test]
fn a_link_that_has_moved_off_the_server_can_go_back_to_it() {
    let mut evening = pair_behind([true, true], |_| None);
    evening.restrict("Bo", &[evening.host_address]);
    evening.run(2.5);
    evening.game("Bo").router.lock().unwrap().only = None;
    evening.run(45.0);
    evening.restrict("Bo", &[evening.server_address()]);
    evening.run(25.0);
    assert!(evening["Bo"].is_joined() && !evening.member("Bo").is_silent);
}

#[test]
fn a_rooms_players_come_back_to_a_restarted_host_after_a_match_that_outlasts_their_seats() {
    let mut evening = Evening::of(PartyRules::default(), [statue("Ada")]);
    evening.open_room();
    evening["Ada"].set_sitting_out(true);
    let options = Options { round_seconds: 50, ..evening.state().options };
    evening["Ada"].set_options(options);
    for name in ["Bo", "Cy"] {
        evening.join_and_wait(statue(name), evening.by_room());
    }
    evening.reach_match(["Bo", "Cy"]);
    evening.restart_host(5.0);
    evening.reopen_room();
    evening.run_until(70.0, |evening| evening.state().members.len() == 3);
    evening.run(1.0);
    assert_eq!(evening["Bo"].results()[0].winner_name(), Some("draw"));
}

#[test]
fn members_come_back_to_a_restarted_host_with_the_server_dead_and_keep_a_late_choice() {
    let mut evening = pair_behind([true, true], |_| None);
    evening.server = None;
    evening.run(30.0);
    evening.restart_host(1.0);
    evening["Bo"].set_sitting_out(true);
    evening.run_until(60.0, |evening| evening.state().members.len() == 3);
    assert!(evening.member("Bo").is_sitting_out && !evening.member("Cy").is_sitting_out);
}

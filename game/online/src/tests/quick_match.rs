//! Quick match: strangers who wait on a server are paired, whoever comes, goes or dies meanwhile.

use super::world::{World, outcomes};
use super::*;

fn good_link() -> Conditions {
    Conditions::new(40.0, 0.0, 0.0)
}

fn search(world: &mut World, name: &str, settings: PeerSettings) {
    let server = world.server_address();
    world.add_peer(PeerSettings { name: name.into(), ..settings }, None).search(server);
}

/// A world in which Ada waits.
fn ada_waiting(settings: PeerSettings) -> World {
    let mut world = World::new(1, good_link());
    search(&mut world, "Ada", settings);
    world.run(1.0);
    world
}

fn activities(world: &World) -> Vec<Activity> {
    world.peers.iter().map(Peer::activity).collect()
}

#[track_caller]
fn run_until_all_meet(world: &mut World, within_seconds: f64) {
    world.run_until(within_seconds, |world| {
        world.peers.iter().all(|peer| peer.activity() == Activity::Lobby)
    });
}

#[test]
fn the_first_to_wait_is_the_host_and_its_options_count() {
    let mut world = ada_waiting(PeerSettings { options: Some(short_match(4)), ..bot(1) });
    assert!(world.peers[0].is_searching());
    assert_eq!(activities(&world), [Activity::Listening]);
    search(&mut world, "Bo", bot(1));
    assert_eq!(world.end_kinds(), [EndKind::Finished; 2]);
    assert_eq!(outcomes(world.peers[0].results()), outcomes(world.peers[1].results()));
    assert_eq!(world.peers[1].names(), ["Ada", "Bo"]);
    assert_eq!(world.peers[1].options(), short_match(4));
}

#[test]
fn those_who_ask_at_one_instant_on_a_bad_link_all_meet_but_one() {
    for seed in 0..12 {
        let count = 2 + seed as usize % 6;
        let mut world = World::new(seed, bad_link());
        for index in 0..count {
            search(&mut world, &index.to_string(), person());
        }
        world.run(30.0);
        let searching = world.peers.iter().filter(|peer| peer.is_searching()).count();
        assert_eq!(searching, count % 2, "seed {seed}");
        for peer in world.peers.iter().filter(|peer| !peer.is_searching()) {
            assert_eq!(peer.activity(), Activity::Lobby, "seed {seed}");
            let opponent: usize = peer.names()[peer.side().other()].parse().unwrap();
            assert_eq!(world.peers[opponent].names(), peer.names(), "seed {seed}");
        }
    }
}

#[test]
fn players_with_other_rules_are_not_paired() {
    let mut world = ada_waiting(person());
    world.library = library_with(&[("rules.toml", "chip = 25", "chip = 26")]);
    search(&mut world, "Bo", person());
    world.run(10.0);
    assert_eq!(activities(&world), [Activity::Listening; 2]);
    search(&mut world, "Cy", person());
    world.run(2.0);
    assert_eq!(activities(&world), [Activity::Listening, Activity::Lobby, Activity::Lobby]);
}

#[test]
fn one_who_has_stopped_searching_holds_up_nobody() {
    let mut world = ada_waiting(person());
    world.peers[0].leave();
    assert_eq!(world.end_kinds(), [EndKind::Left]);
    assert!(!world.peers.remove(0).can_listen_again());
    search(&mut world, "Bo", person());
    search(&mut world, "Cy", person());
    run_until_all_meet(&mut world, 1.0);
}

#[test]
fn one_who_died_a_while_ago_holds_up_nobody() {
    let mut world = ada_waiting(person());
    world.crash(0);
    world.run(3.0);
    search(&mut world, "Bo", person());
    search(&mut world, "Cy", person());
    run_until_all_meet(&mut world, 1.0);
}

#[test]
fn a_newcomer_who_is_sent_to_a_dead_host_searches_on_and_sees_nothing_of_it() {
    let mut world = ada_waiting(person());
    world.crash(0);
    search(&mut world, "Bo", person());
    world.run(1.0);
    assert!(world.peers[0].destination().is_some(), "Bo is the dead host's guest");
    search(&mut world, "Cy", person());
    world.run_until(6.0, |world| {
        let bo = world.peers[0].activity();
        assert!(matches!(bo, Activity::Listening | Activity::Lobby), "{bo:?}");
        activities(world) == [Activity::Lobby; 2]
    });
    assert_eq!(notices(&mut world.peers[0]), "");
}

#[test]
fn a_host_whose_newcomer_dies_on_the_way_meets_the_next() {
    let mut world = ada_waiting(person());
    search(&mut world, "Bo", person());
    world.run_until(1.0, |world| world.peers[1].room().is_some());
    world.crash(1);
    search(&mut world, "Cy", person());
    run_until_all_meet(&mut world, 7.0);
}

#[test]
fn a_player_who_crashes_and_searches_again_is_not_sent_to_their_own_old_room() {
    let home = tempfile::tempdir().unwrap();
    let ada = || PeerSettings { seats: Some(home.path().into()), ..person() };
    let mut world = ada_waiting(ada());
    world.crash(0);
    search(&mut world, "Ada", ada());
    world.run(0.5);
    assert_eq!(world.peers[0].destination(), None);
    assert_eq!(world.server.as_ref().unwrap().rooms(), 1);
    search(&mut world, "Bo", ada());
    run_until_all_meet(&mut world, 1.0);
}

#[test]
fn either_player_can_search_again_once_the_other_has_left() {
    for leaver in 0..2 {
        let mut world = ada_waiting(person());
        search(&mut world, "Bo", person());
        run_until_all_meet(&mut world, 1.0);
        world.peers[leaver].leave();
        assert_eq!(world.end_kinds()[1 - leaver], EndKind::PeerLeft);
        world.crash(leaver);
        world.run(5.0);
        world.peers[0].listen_again();
        assert_eq!(activities(&world), [Activity::Listening]);
        world.run(1.0);
        search(&mut world, "Cy", person());
        run_until_all_meet(&mut world, 1.0);
        assert_eq!(world.peers[1].names(), [["Bo", "Ada"][leaver], "Cy"]);
        for peer in &mut world.peers {
            peer.set_ready(true);
        }
        world.reach_frame(60);
    }
}

#[test]
fn a_search_ends_with_a_reason_when_its_server_stops() {
    let mut world = ada_waiting(person());
    world.server = None;
    assert_eq!(world.end_kinds(), [EndKind::TimedOut]);
    let sentence = &world.peers[0].disconnect_reason().unwrap().sentence;
    assert!(sentence.starts_with("The server stopped answering"), "{sentence}");
    assert!(!world.peers[0].can_listen_again());
}

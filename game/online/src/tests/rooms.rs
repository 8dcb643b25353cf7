//! Getting through routers: by hole punching, and through a server with its relay and referee.

use super::world::{World, idler, outcomes, with_password};
use super::*;

fn named(name: &str, settings: PeerSettings) -> PeerSettings {
    PeerSettings { name: name.into(), ..settings }
}

/// Ada hosts the refereed room DOJO and Bo joins each, each behind a router.
fn room_of(seed: u64, link: Conditions, settings: PeerSettings, is_strict: bool) -> World {
    let mut world = World::new(seed, link);
    world.open_room(named("Ada", settings.clone()), true);
    world.add_peer(named("Bo", settings), Some(world.room("dojo")));
    for peer in 0..2 {
        let mut router = world.router(peer);
        (router.is_closed, router.is_strict) = (true, is_strict);
    }
    world
}

fn routes(world: &World) -> [Route; 2] {
    [0, 1].map(|peer| world.peers[peer].routes().unwrap().chosen)
}

fn sentence(world: &World, peer: usize) -> &str {
    &world.peers[peer].disconnect_reason().unwrap().sentence
}

fn hole_punchers(seed: u64, is_strict: bool) -> World {
    let mut world = World::new(seed, bad_link());
    let addresses = [(); 2].map(|()| world.add_peer(bot(1), None).local_address().to_string());
    for peer in 0..2 {
        world.router(peer).is_closed = true;
        world.router(peer).is_strict = is_strict;
    }
    for peer in 0..2 {
        world.peers[peer].hole_punch(&addresses[1 - peer], seconds(30.0)).unwrap();
        world.run((seed % 3) as f64 * 5.0);
    }
    world
}

#[test]
fn two_hosts_who_hole_punch_to_each_other_get_through_and_either_may_be_the_guest() {
    let hosts = (0..8).map(|seed| {
        let mut world = hole_punchers(seed, false);
        assert_eq!(world.end_kinds(), [EndKind::Finished; 2]);
        assert_eq!(world.peers[0].results(), world.peers[1].results());
        assert_eq!(world.peers[0].names(), ["Player 1", "Player 2"]);
        world.peers[0].side()
    });
    let hosts: Vec<_> = hosts.collect();
    assert!(hosts.contains(&Side::P1) && hosts.contains(&Side::P2));
}

#[test]
fn a_hole_punch_that_cannot_get_through_says_that_it_takes_a_server() {
    let mut world = hole_punchers(0, true);
    assert_eq!(world.end_kinds(), [EndKind::TimedOut; 2]);
    assert!(sentence(&world, 0).contains("you need a server"));
    world.peers[0].listen_again();
    assert_eq!(
        (world.peers[0].activity(), world.peers[0].hole_punch_target()),
        (Activity::Listening, None)
    );
}

#[test]
fn players_and_a_spectator_finish_in_a_room_by_either_route_and_the_referee_agrees() {
    for (seed, route) in
        [(1, Route::Direct), (2, Route::Direct), (3, Route::Relay), (4, Route::Relay)]
    {
        let mut world =
            room_of(seed, bad_link(), with_password("open sesame", bot(2)), route == Route::Relay);
        world.reach_frame(100);
        assert_eq!(routes(&world), [route; 2]);
        world.add_spectator(with_password("open sesame", bot(2)), world.room("DOJO"));
        assert_eq!(world.end_kinds(), [EndKind::Finished; 3]);
        let results = world.peers[0].results();
        assert_eq!(
            (results, outcomes(results)),
            (world.peers[1].results(), outcomes(world.spectators[0].results()))
        );
        assert_eq!(world.rulings.len(), 2);
        for (result, line) in results.iter().zip(&world.rulings) {
            let words = result.referee.as_ref().unwrap();
            assert!(line.starts_with("room DOJO, match ") && line.ends_with(words), "{line}");
            assert!(words.contains(result.winner_name().unwrap()));
            assert!(words.ends_with(&format!(
                "{} frames, checksum {:016x}",
                result.frames, result.checksum
            )));
        }
        assert!(!world.router(0).told_server.windows(6).any(|bytes| bytes == b"sesame"));
        world.run(4.0);
        assert_eq!(world.server.unwrap().rooms(), 0);
    }
}

#[test]
fn the_relay_is_taken_when_it_is_quicker_and_stands_in_when_the_direct_route_fails() {
    let mut world = room_of(1, Conditions::new(30.0, 2.0, 1.0), idler(60), false);
    world.router(0).detour = Duration::from_millis(100);
    world.reach_frame(1);
    let measured = world.peers[0].routes().unwrap();
    assert!(measured.direct_ms > Some(125.0) && measured.relay_ms.unwrap() < 80.0, "{measured:?}");
    assert_eq!(routes(&world), [Route::Relay; 2]);
    world.router(0).detour = Duration::ZERO;
    world.run(15.0);
    assert_eq!(routes(&world), [Route::Direct; 2]);
    world.router(0).is_strict = true;
    world.run(3.0);
    assert_eq!(routes(&world), [Route::Relay; 2]);
    assert_eq!(world.end_kinds(), [EndKind::Finished; 2]);
}

#[test]
fn when_the_server_dies_a_direct_match_goes_on_and_a_relayed_one_blames_it() {
    for (is_strict, kind) in [(false, EndKind::Finished), (true, EndKind::TimedOut)] {
        let mut world = room_of(1, Conditions::new(60.0, 0.0, 0.0), idler(40), is_strict);
        world.add_spectator(person(), world.room("DOJO"));
        world.reach_frame(100);
        world.server = None;
        assert_eq!(world.end_kinds(), [kind, kind, EndKind::TimedOut]);
        assert!(
            world.spectators[0]
                .disconnect_reason()
                .unwrap()
                .sentence
                .contains("server stopped answering")
        );
        assert_eq!(sentence(&world, 1).contains("server stopped answering"), is_strict);
        assert_eq!(world.peers[0].net_report().stalled_frames == 0, !is_strict);
    }
}

#[test]
fn a_relayed_match_outlives_a_long_blackout_and_a_guest_may_be_a_moment_early() {
    let mut world = World::new(1, Conditions::new(60.0, 0.0, 0.0));
    world.add_peer(idler(40), Some(world.room("DOJO")));
    world.router(0).is_strict = true;
    world.run(0.5);
    world.open_room(idler(40), true);
    world.reach_frame(100);
    world.network.control().blackout(seconds(18.0));
    assert_eq!(world.end_kinds(), [EndKind::Finished; 2]);
    assert!(world.rulings[0].contains("a draw after"));
}

#[test]
fn the_referee_names_the_player_who_diverged() {
    for (damaged, culprit) in [(0, "p1 (Ada)"), (1, "p2 (Bo)")] {
        let mut world = room_of(1, bad_link(), idler(30), damaged == 0);
        world.reach_frame(200);
        let frame = world.peers[damaged].session_stats().simulated + 1;
        world.peers[damaged].inject_fault(Fault::Desync);
        assert_eq!(world.end_kinds(), [EndKind::Desync; 2]);
        let words = format!("{culprit} diverged on frame {frame}");
        assert_eq!(
            world.rulings,
            [format!("room DOJO, match 1, Ada as ember v Bo as ember: {words}")]
        );
        assert!(sentence(&world, 0).contains(&words) && sentence(&world, 1).contains(&words));
    }
}

#[test]
fn a_refereed_room_holds_little_memory_however_long_its_match() {
    let held = |server| -allocation_counter::measure(|| drop(server)).bytes_current;
    let mut world = room_of(1, bad_link(), idler(600), true);
    world.reach_frame(18_000);
    let room = held(world.server.take()) - held(Some(World::server_with(library())));
    println!("a room holds {room} bytes");
    assert!((1..10_000).contains(&room), "{room} bytes");
}

#[test]
fn a_room_outlasts_a_guest_who_walks_out_and_the_next_is_refereed_afresh() {
    let mut world = room_of(1, bad_link(), bot(1), false);
    world.reach_frame(200);
    world.peers[1].leave();
    assert_eq!(world.end_kinds(), [EndKind::PeerLeft, EndKind::Left]);
    world.peers[0].listen_again();
    world.add_peer(named("Cy\u{1b}[2J", bot(1)), Some(world.room("DOJO")));
    assert_eq!(world.end_kinds()[2], EndKind::Finished);
    assert!(world.rulings[0].contains("Bo as ember: no contest, as it stopped after"));
    assert!(world.rulings[1].contains("v Cy[2J as ember") && world.rulings[1].contains("checksum"));
    assert!(
        world.peers[0].results()[0]
            .referee
            .as_ref()
            .is_some_and(|each| world.rulings[1].ends_with(each))
    );
}

#[test]
fn each_way_of_not_getting_into_a_room_has_its_sentence() {
    let mut world = room_of(1, bad_link(), with_password("sesame", person()), false);
    world.run(5.0);
    world.open_room(person(), false);
    for (password, code) in [("", "DOJO"), ("sesame", "DOJO"), ("", "NOPE")] {
        world.add_peer(with_password(password, person()), Some(world.room(code)));
    }
    world.run(5.0);
    world.server = None;
    world.add_peer(person(), Some(world.room("DOJO")));
    world.run(22.0);
    let causes = ["room DOJO already", "password", "full", "no room NOPE", "No server answered"];
    for (peer, cause) in (2..).zip(causes) {
        assert!(sentence(&world, peer).contains(cause), "{}", sentence(&world, peer));
        assert!(
            world.peers[peer].activity() == Activity::Ended
                && !world.peers[peer].can_listen_again()
        );
    }
}

#[test]
fn nobody_is_contacted_until_the_player_asks() {
    let mut world = World::new(1, Conditions::default());
    world.add_peer(person(), None);
    world.run(60.0);
    assert_eq!((world.router(0).sent_bytes, world.peers[0].is_announced()), (0, false));
    assert_eq!(
        [world.peers[0].opened_port(), world.peers[0].internet_address()],
        [&LookupStatus::NotAsked; 2]
    );
}

#[test]
fn any_fighter_that_the_loader_accepts_is_played_watched_and_refereed() {
    let ember = library().files().get("fighters/ember/moves.toml").unwrap().text().to_owned();
    for id in ["अग्नि", &"𝄞".repeat(32), &"炎".repeat(32), "left\u{202e}right"] {
        let own = Files::from_texts([(Library::moves_path(id).as_str(), ember.as_str())]);
        let mut world = World::new(1, bad_link());
        world.library = Arc::new(Library::load(library().files().overlaid(&own)).unwrap());
        world.server = Some(World::server_with(world.library.clone()));
        let settings = PeerSettings { fighter: Some(id.into()), name: "𝄞".repeat(24), ..bot(1) };
        world.open_room(settings.clone(), true);
        world.add_spectator(bot(1), world.room("DOJO"));
        world.add_peer(settings, Some(world.room("DOJO")));
        assert_eq!(world.end_kinds(), [EndKind::Finished; 3], "{id}");
        assert_eq!(outcomes(world.spectators[0].results()), outcomes(world.peers[1].results()));
        let ruling = &world.rulings[0];
        assert!(ruling.contains(&hindsight_data::printable(id)) && ruling.contains("checksum"));
        assert!(!ruling.contains('\u{202e}'));
    }
}

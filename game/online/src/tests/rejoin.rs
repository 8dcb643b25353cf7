//! A player who crashes and comes back has their seat and their score again, and nobody else does.

use tempfile::TempDir;

use super::world::World;
use super::*;

fn player(name: &str, home: &TempDir) -> PeerSettings {
    PeerSettings { name: name.into(), seats: Some(home.path().into()), ..bot(3) }
}

/// Plays until the second match is under way, and gives the score.
fn reach_second_match(world: &mut World) -> [u32; 2] {
    world.run_until(60.0, |world| world.peers[0].match_number() == 2);
    world.reach_frame(150);
    assert_eq!(world.peers[0].score().iter().sum::<u32>(), 1);
    world.peers[0].score()
}

/// `peers[0]` has stayed, and `peers[1]` is coming back.
#[track_caller]
fn assert_set_goes_on(world: &mut World, score: [u32; 2], returning: &str) {
    world.run_until(8.0, |world| world.peers.iter().all(|peer| peer.match_number() == 3));
    assert_eq!([world.peers[0].score(), world.peers[1].score()], [score; 2]);
    assert!(notices(&mut world.peers[0]).contains(&format!("{returning} is back")));
    assert!(notices(&mut world.peers[1]).contains("You have your seat again"));
    assert_eq!(world.end_kinds()[..2], [EndKind::Finished; 2]);
    assert_eq!(world.peers[0].score(), world.peers[1].score());
    let decided: Vec<_> =
        world.peers[0].results().iter().map(|each| each.winner.is_some()).collect();
    assert_eq!(decided, [true, false, true, true]);
    assert_eq!(world.peers[0].results()[2..], *world.peers[1].results());
}

fn direct_match(seed: u64, home: &TempDir) -> (World, [u32; 2]) {
    let mut world = World::new(seed, bad_link());
    world.add_peer(player("Ada", home), None);
    world.add_peer(player("Bo", home), Some(world.host()));
    let score = reach_second_match(&mut world);
    (world, score)
}

#[test]
fn a_guest_comes_back_at_once_or_just_before_the_timeout() {
    for (seed, away) in [(1, 0.0), (2, 3.0), (3, 17.0)] {
        let home = TempDir::new().unwrap();
        let (mut world, score) = direct_match(seed, &home);
        world.add_spectator(bot(9), world.host());
        world.run(2.0);
        world.crash(1);
        world.run(away);
        world.add_peer(player("Bo", &home), Some(world.host()));
        assert_set_goes_on(&mut world, score, "Bo");
        assert_eq!(world.spectators[0].score(), world.peers[0].score());
    }
}

#[test]
fn a_host_comes_back_on_its_port() {
    for (seed, away) in [(1, 0.0), (2, 17.0)] {
        let home = TempDir::new().unwrap();
        let (mut world, score) = direct_match(seed, &home);
        let socket = world.crash(0);
        world.run(away);
        world.add_peer_on(socket, player("Ada", &home), None);
        assert_set_goes_on(&mut world, score, "Ada");
    }
}

#[test]
fn the_seat_is_kept_from_anyone_else() {
    let [home, other_home] = [(); 2].map(|()| TempDir::new().unwrap());
    let (mut world, _) = direct_match(1, &home);
    // The same player in a second window, while the first still runs.
    world.add_peer(player("Bo", &home), Some(world.host()));
    world.run(3.0);
    world.crash(1);
    world.add_peer(player("Bo", &other_home), Some(world.host()));
    world.add_peer(player("Cy", &home), Some(world.host()));
    world.run(5.0);
    for refused in &world.peers[1..] {
        assert!(refused.disconnect_reason().unwrap().sentence.contains("That game is full"));
    }
    assert_eq!(world.peers[0].activity(), Activity::Playing);
}

#[test]
fn another_host_on_the_same_port_does_not_inherit_the_score() {
    let home = TempDir::new().unwrap();
    let (mut world, _) = direct_match(1, &home);
    let socket = world.crash(0);
    world.add_peer_on(socket, player("Cy", &home), None);
    world.run_until(8.0, |world| world.peers.iter().all(|peer| peer.match_number() == 1));
    assert_eq!([world.peers[0].score(), world.peers[1].score()], [[0; 2]; 2]);
    assert!(notices(&mut world.peers[0]).contains("to Cy, for a new set"));
}

#[test]
fn a_blackout_is_not_taken_for_a_crash_even_after_one() {
    let home = TempDir::new().unwrap();
    let (mut world, _) = direct_match(1, &home);
    world.crash(1);
    world.add_peer(player("Bo", &home), Some(world.host()));
    world.run_until(8.0, |world| world.peers[0].match_number() == 3);
    world.reach_frame(100);
    world.network.control().lag_switch(seconds(3.0));
    world.run(3.0);
    world.network.control().blackout(seconds(5.0));
    assert_eq!(world.end_kinds(), [EndKind::Finished; 2]);
    assert!(world.peers[1].results().iter().all(|result| result.winner.is_some()));
}

#[test]
fn either_player_of_a_room_comes_back_and_the_referee_goes_on() {
    for seed in 0..12 {
        let (crashes, code) =
            [(Side::P1, None), (Side::P1, Some("DOJO")), (Side::P2, None)][seed as usize % 3];
        let home = TempDir::new().unwrap();
        let mut world = World::new(seed, Conditions::new(60.0, 10.0, 5.0));
        let host = |world: &mut World| {
            let (server, code) = (world.server_address(), code.map(|code| code.parse().unwrap()));
            world.add_peer(player("Ada", &home), None).open_room(server, code, false, true);
            world.run_until(3.0, |world| world.peers.last().unwrap().room().is_some());
            world.peers.last().unwrap().room().unwrap().code
        };
        let first_code = host(&mut world);
        let room = world.room(first_code.as_str());
        world.add_peer(player("Bo", &home), Some(room.clone()));
        let score = reach_second_match(&mut world);
        world.crash(crashes.index());
        if crashes == Side::P1 {
            assert_eq!(host(&mut world), first_code);
        } else {
            world.add_peer(player("Bo", &home), Some(room));
        }
        assert_set_goes_on(&mut world, score, ["Ada", "Bo"][crashes]);
        for result in world.peers[1].results() {
            let ruling = result.referee.as_ref().unwrap();
            assert!(
                ruling.ends_with(&format!("{:016x}", result.checksum)),
                "{seed}: {ruling}; {:#?}",
                world.rulings
            );
        }
    }
}

#[test]
fn a_rooms_code_is_kept_from_another_host() {
    let [home, other_home] = [(); 2].map(|()| TempDir::new().unwrap());
    let mut world = World::new(1, Conditions::default());
    world.open_room(player("Ada", &home), false);
    world.crash(0);
    world.open_room(player("Ada", &other_home), false);
    assert!(world.peers[0].disconnect_reason().is_some());
    world.open_room(player("Ada", &home), false);
    assert_eq!(world.peers[1].room().unwrap().code.as_str(), "DOJO");
}

#[test]
fn a_try_with_a_mistyped_password_does_not_lose_the_seat() {
    let home = TempDir::new().unwrap();
    let (mut world, score) = direct_match(1, &home);
    world.crash(1);
    world.add_peer(
        PeerSettings { password: "oops".into(), ..player("Bo", &home) },
        Some(world.host()),
    );
    world.run_until(3.0, |world| world.peers[1].activity() == Activity::Ended);
    world.peers.pop();
    world.add_peer(player("Bo", &home), Some(world.host()));
    assert_set_goes_on(&mut world, score, "Bo");
}

#[test]
fn a_guest_who_crashes_again_while_coming_back_still_has_the_seat() {
    for after_ms in (0..900).step_by(100) {
        let home = TempDir::new().unwrap();
        let (mut world, score) = direct_match(1, &home);
        world.crash(1);
        world.add_peer(
            PeerSettings { headless: false, bot: None, ..player("Bo", &home) },
            Some(world.host()),
        );
        world.run(f64::from(after_ms) / 1000.0);
        world.crash(1);
        world.add_peer(player("Bo", &home), Some(world.host()));
        assert_set_goes_on(&mut world, score, "Bo");
    }
}

#[test]
fn a_spectator_finds_a_host_who_has_come_back() {
    let home = TempDir::new().unwrap();
    let (mut world, score) = direct_match(1, &home);
    world.add_spectator(person(), world.host());
    world.run(1.0);
    let socket = world.crash(0);
    world.add_peer_on(socket, player("Ada", &home), None);
    assert_set_goes_on(&mut world, score, "Ada");
    assert_eq!(world.spectators[0].results().last(), world.peers[0].results().last());
    assert_eq!(world.spectators[0].score(), world.peers[0].score());
}

#[test]
fn a_trace_goes_on_into_a_new_set() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("trace.csv");
    let trace = Trace::create(&path).unwrap();
    let mut world = World::new(1, bad_link());
    world.add_peer(player("Ada", &home), None);
    world.add_peer(
        PeerSettings { trace: Some(trace.clone()), ..player("Bo", &home) },
        Some(world.host()),
    );
    world.reach_frame(300);
    let socket = world.crash(0);
    world.add_peer_on(socket, player("Cy", &home), None);
    world.run(8.0);
    trace.finish().unwrap();
    let rows = std::fs::read_to_string(path).unwrap();
    assert_eq!(rows.lines().filter(|row| row.starts_with("p2,1,1,")).count(), 2);
}

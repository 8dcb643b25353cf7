//! Watching: arriving at any time, keeping up, and never mattering to the players.

use super::world::{World, idler, outcomes, with_password};
use super::*;

fn match_of(link: Conditions, settings: PeerSettings) -> World {
    let mut world = World::new(1, link);
    world.add_peer(settings.clone(), None);
    world.add_peer(settings, Some(world.host()));
    world
}

fn shown(spectator: &SpectatorClient) -> u32 {
    spectator.current_match().map_or(0, |(game, ..)| game.state().frame())
}

fn sentence(spectator: &SpectatorClient) -> &str {
    &spectator.disconnect_reason().unwrap().sentence
}

#[test]
fn a_spectator_who_comes_before_the_second_player_waits_then_follows_every_match() {
    let mut world = World::new(1, bad_link());
    world.add_peer(bot(3), None);
    world.add_spectator(person(), world.host());
    world.run(60.0);
    assert_eq!((world.spectators[0].activity(), world.peers[0].spectators()), (Activity::Lobby, 1));
    world.add_peer(bot(3), Some(world.host()));
    assert_eq!(world.end_kinds(), [EndKind::Finished, EndKind::Finished, EndKind::PeerLeft]);
    assert_eq!(world.spectators[0].results(), world.peers[0].results());
    assert_eq!(
        (world.spectators[0].results().len(), world.spectators[0].score()),
        (3, world.peers[0].score())
    );
}

#[test]
fn eight_spectators_catch_up_at_once_and_a_ninth_is_refused() {
    let mut world = match_of(Conditions::new(100.0, 10.0, 5.0), idler(70));
    world.reach_frame(3600);
    (0..9).for_each(|_| world.add_spectator(bot(1), world.host()));
    let is_live =
        |spectator: &&SpectatorClient| shown(spectator) > 3600 && !spectator.is_catching_up();
    world.run_until(4.5, |world| world.spectators.iter().filter(is_live).count() == 8);
    assert_eq!(world.end_kinds().iter().filter(|&&kind| kind == EndKind::Finished).count(), 10);
    let (refused, served): (Vec<_>, Vec<_>) =
        world.spectators.iter().partition(|each| each.results().is_empty());
    assert!(sentence(refused[0]).contains("8 spectators already"));
    assert!(served.iter().all(|spectator| spectator.results() == world.peers[0].results()));
}

#[test]
fn a_spectator_sees_only_confirmed_frames_evenly_from_a_buffer_that_suits_its_link() {
    let mut world = match_of(Conditions::new(40.0, 0.0, 0.0), idler(600));
    world.add_spectator(person(), world.host());
    // After a while to adapt: the buffer's depth, and in how many tenths of a second the picture stood.
    let mut watch = |link| {
        world.network.control().set_conditions(link);
        world.run(100.0);
        let freezes = (0..200).filter(|_| {
            let before = shown(&world.spectators[0]);
            world.run(0.1);
            assert!(shown(&world.spectators[0]) <= world.peers[0].session_stats().confirmed);
            shown(&world.spectators[0]) - before < 4
        });
        let freezes = freezes.count();
        (world.spectators[0].buffer_frames(), freezes)
    };
    let calm = Conditions::new(40.0, 0.0, 0.0);
    let [before, rough, after] = [calm, Conditions::new(90.0, 40.0, 10.0), calm].map(&mut watch);
    assert!(before.0 <= 5 && before.1 == 0 && after == before, "{before:?} {after:?}");
    assert!(rough.0 >= 10 && rough.1 <= 2, "{rough:?}");
}

#[test]
fn a_spectator_who_stops_answering_is_dropped_and_the_players_notice_nothing() {
    let play = |spectators| {
        let mut world = match_of(
            Conditions::new(100.0, 0.0, 0.0),
            PeerSettings { options: Some(short_match(60)), ..bot(1) },
        );
        world.reach_frame(300);
        (0..spectators).for_each(|_| world.add_spectator(person(), world.host()));
        world.run_until(1.0, |world| world.peers[0].spectators() == spectators);
        world.spectators.clear();
        world.run(10.1);
        assert_eq!(
            (world.peers[0].spectators(), world.peers[0].activity()),
            (0, Activity::Playing)
        );
        world.end_kinds();
        world.peers.iter().map(Peer::report).collect::<Vec<_>>()
    };
    assert_eq!(play(8), play(0));
}

#[test]
fn catching_up_takes_a_bounded_share_of_the_hosts_uplink() {
    let mut world = match_of(Conditions::new(20.0, 0.0, 0.0), idler(600));
    world.reach_frame(12_000);
    (0..8).for_each(|_| world.add_spectator(person(), world.host()));
    let before = world.router(0).sent_bytes;
    world.run(2.0);
    let per_second = (world.router(0).sent_bytes - before) / 2;
    assert!((40_000..70_000).contains(&per_second), "{per_second}");
}

#[test]
fn a_host_that_quits_gives_spectators_a_few_seconds_to_get_the_end() {
    let mut world = match_of(Conditions::new(60.0, 0.0, 0.0), bot(1));
    (0..2).for_each(|_| world.add_spectator(bot(1), world.host()));
    world.reach_frame(200);
    let mut slow = world.spectators.pop().unwrap();
    world.spectators.clear();
    world.run_until(9.0, |world| world.peers[0].disconnect_reason().is_some());
    world.run(1.5);
    assert_eq!(world.peers[0].activity(), Activity::Leaving);
    slow.update(world.now);
    world.spectators.push(slow);
    // The one that has gone for good holds the host no longer than that.
    world.run_until(1.6, |world| world.peers[0].activity() == Activity::Ended);
    assert_eq!(world.end_kinds(), [EndKind::Finished; 3]);
    assert_eq!(world.spectators[0].results(), world.peers[0].results());
}

#[test]
fn spectators_stay_for_the_next_opponent_and_see_a_broken_match_as_no_contest() {
    let mut world = match_of(bad_link(), bot(1));
    world.add_spectator(bot(1), world.host());
    world.reach_frame(200);
    world.peers[1].leave();
    world.run_until(5.0, |world| world.peers[0].activity() == Activity::Ended);
    let broken = outcomes(world.peers[0].results());
    world.peers[0].listen_again();
    world.add_peer(bot(1), Some(world.host()));
    world.end_kinds();
    assert_eq!(broken[0].1, None);
    assert_eq!(
        outcomes(world.spectators[0].results()),
        [broken, outcomes(world.peers[0].results())].concat()
    );
}

#[test]
fn a_wrong_password_and_a_host_who_refuses_each_get_their_sentence() {
    let mut world = match_of(bad_link(), with_password("sesame", person()));
    world.add_spectator(person(), world.host());
    world.add_spectator(with_password("sesame", person()), world.host());
    world.run(3.0);
    assert_eq!(world.peers[0].spectators(), 1);
    world.peers[0].set_allows_spectators(false);
    world.add_spectator(with_password("sesame", person()), world.host());
    world.run(4.0);
    assert_eq!(world.peers[0].spectators(), 0);
    for (spectator, cause) in world.spectators.iter().zip(["password", "not allow", "not allow"]) {
        assert!(
            sentence(spectator).contains(cause) && spectator.report().ended == EndKind::Refused
        );
    }
}

#[test]
fn a_spectator_with_other_data_is_told_the_file_and_one_who_diverges_is_told_so() {
    let mut world = match_of(bad_link(), bot(1));
    let edited = library_with(&[super::lobby::JAB]);
    let socket = Socket::simulated(&world.network, world.network.socket(), 5);
    world.spectators.push(SpectatorClient::open(edited, bot(1), socket, world.host()));
    world.add_spectator(person(), world.host());
    world.reach_frame(200);
    world.peers[0].inject_fault(Fault::Desync);
    assert_eq!(world.end_kinds()[2..], [EndKind::Refused, EndKind::Desync]);
    assert!(sentence(&world.spectators[0]).contains("fighters/ember/moves.toml"));
}

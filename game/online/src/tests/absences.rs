//! Whoever was away is told so, and spectators are told who has left.

use tempfile::TempDir;

use super::world::{World, idler, outcomes};
use super::*;

fn watched_match(settings: PeerSettings, spectator: PeerSettings) -> World {
    let mut world = World::new(1, Conditions::new(60.0, 5.0, 2.0));
    world.add_peer(settings.clone(), None);
    world.add_peer(PeerSettings { name: "Bo".into(), ..settings }, Some(world.host()));
    world.add_spectator(spectator, world.host());
    world.reach_frame(200);
    world
}

fn spectator_sleeps(world: &mut World, for_seconds: f64) {
    let sleeper = world.spectators.remove(0);
    world.run(for_seconds);
    world.spectators.push(sleeper);
}

#[test]
fn a_player_who_slept_past_the_opponents_timeout_is_told_so() {
    for (sleeper, own_timeout, hears_goodbye) in
        [(0, 20, true), (1, 20, true), (1, 20, false), (1, 90, true)]
    {
        let mut settings = [idler(60), idler(60)];
        settings[sleeper].timeout = Duration::from_secs(own_timeout);
        let mut pair = Pair::new(1, Conditions::new(60.0, 0.0, 0.0), settings);
        pair.run(3.0);
        if !hears_goodbye {
            pair.network.control().blackout(seconds(25.0));
        }
        pair.peers[sleeper].inject_fault(Fault::Hitch { lasting_ms: 25_000 });
        pair.run(29.0);
        assert_eq!(pair.activities(), [Activity::Ended; 2]);
        assert_eq!(pair.end_kinds(), [EndKind::TimedOut; 2]);
        assert!(pair.sentence(Side::BOTH[sleeper]).starts_with("You were away for 25 seconds"));
        assert!(pair.sentence(Side::BOTH[1 - sleeper]).contains("nothing came from your opponent"));
    }
}

#[test]
fn a_short_sleep_is_not_blamed_for_what_comes_after() {
    let mut pair = Pair::new(1, Conditions::new(60.0, 0.0, 0.0), [idler(60), idler(60)]);
    pair.run(3.0);
    pair.peers[0].inject_fault(Fault::Hitch { lasting_ms: 5000 });
    pair.run(6.0);
    pair.peers[1].leave();
    pair.end_kinds();
    assert_eq!(pair.sentence(Side::P1), "Your opponent left.");
}

#[test]
fn a_player_whose_packets_stop_getting_through_is_not_told_that_the_opponent_left() {
    let mut pair = Pair::new(1, Conditions::new(60.0, 0.0, 0.0), [idler(60), idler(60)]);
    pair.run(3.0);
    pair.network.control().lag_switch(seconds(60.0));
    assert_eq!(pair.end_kinds(), [EndKind::TimedOut; 2]);
    assert!(pair.sentence(Side::P1).contains("heard nothing from yours"));
}

#[test]
fn a_spectator_who_slept_is_told_and_sees_the_match_once() {
    for asleep in [6.0, 12.0, 25.0] {
        let replays = TempDir::new().unwrap();
        let spectator = PeerSettings { replays: Some(replays.path().into()), ..bot(1) };
        let mut world = watched_match(idler(40), spectator);
        spectator_sleeps(&mut world, asleep);
        assert_eq!(world.end_kinds(), [EndKind::Finished; 3]);
        assert!(
            notices(&mut world.spectators[0])
                .contains(&format!("You were away for {asleep} seconds"))
        );
        assert_eq!(outcomes(world.spectators[0].results()), outcomes(world.peers[0].results()));
        assert_eq!(std::fs::read_dir(replays.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_spectator_who_slept_through_a_match_watches_the_next() {
    let mut world = watched_match(PeerSettings { matches: Some(2), ..idler(20) }, person());
    spectator_sleeps(&mut world, 25.0);
    world.end_kinds();
    let [seen, played] = [world.spectators[0].results(), world.peers[0].results()].map(outcomes);
    assert_eq!(seen, played[1..]);
}

#[test]
fn a_spectator_who_cannot_join_again_is_told_that_they_were_away() {
    let mut world = watched_match(idler(60), person());
    spectator_sleeps(&mut world, 25.0);
    world.peers.clear();
    world.end_kinds();
    let sentence = &world.spectators[0].disconnect_reason().unwrap().sentence;
    assert!(
        sentence.starts_with("You were away for 25 seconds")
            && sentence.contains("Nobody answered")
    );
}

#[test]
fn a_spectator_is_told_who_left() {
    for (leaver, told) in [(0, "The host left."), (1, "The guest, Bo, left.")] {
        let mut world = watched_match(idler(60), person());
        world.peers[leaver].leave();
        // A host with no window leaves as soon as it has no guest.
        world.run_until(1.0, |world| world.peers[0].disconnect_reason().is_some());
        world.peers[0].leave();
        world.end_kinds();
        assert_eq!(world.spectators[0].disconnect_reason().unwrap().sentence, told);
    }
}

#[test]
fn a_spectator_who_stays_for_the_next_guest_is_told_what_became_of_the_last() {
    let mut world = watched_match(idler(60), person());
    world.crash(1);
    world.run(22.0);
    assert_eq!(
        notices(&mut world.spectators[0]),
        "The guest, Bo, lost the connection to the host."
    );
    world.peers[0].listen_again();
    world.add_peer(idler(60), Some(world.host()));
    world.reach_frame(100);
    world.peers[0].leave();
    world.end_kinds();
    assert_eq!(world.spectators[0].disconnect_reason().unwrap().sentence, "The host left.");
}

#[test]
fn a_spectator_who_slept_until_the_server_forgot_it_gets_another_seat() {
    let mut world = World::new(1, Conditions::new(60.0, 5.0, 2.0));
    world.open_room(idler(60), false);
    world.add_peer(idler(60), Some(world.room("DOJO")));
    world.add_spectator(bot(1), world.room("DOJO"));
    world.reach_frame(200);
    spectator_sleeps(&mut world, 40.0);
    assert_eq!(world.end_kinds(), [EndKind::Finished; 3]);
    assert_eq!(world.spectators[0].results(), world.peers[0].results());
}

#[test]
fn a_spectator_outlasts_any_blackout_that_the_players_do() {
    let mut world = watched_match(idler(10), bot(1));
    world.network.control().blackout(seconds(15.0));
    world.run(14.0);
    assert!(world.spectators[0].countdown().is_some_and(|left| left < seconds(7.0)));
    assert_eq!(world.end_kinds(), [EndKind::Finished; 3]);
    assert_eq!(world.spectators[0].results(), world.peers[0].results());
}

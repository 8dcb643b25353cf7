//! A match that is decided stays decided, whoever leaves during the win pose.

use hindsight_play::replay::Replay;
use hindsight_sim::Outcome;
use tempfile::TempDir;

use super::world::{World, outcomes};
use super::*;

fn is_decided(peer: &Peer) -> bool {
    peer.current_match().is_some_and(hindsight_play::Match::is_decided)
}

/// A refereed match with a spectator, `after` seconds after its last round has ended.
fn decided_match(seed: u64, after: f64, replays: &TempDir) -> World {
    let settings = PeerSettings { replays: Some(replays.path().into()), matches: None, ..bot(1) };
    let mut world = World::new(seed, Conditions::new(60.0, 10.0, 5.0));
    world.open_room(settings.clone(), true);
    world.add_peer(settings.clone(), Some(world.room("DOJO")));
    world.add_spectator(settings, world.room("DOJO"));
    world.run_until(30.0, |world| world.peers.iter().all(is_decided));
    world.run(after);
    assert!(world.peers.iter().all(|peer| peer.results().is_empty()));
    world
}

/// Closes everyone's replays, and checks that each holds its owner's result and runs again to it.
#[track_caller]
fn assert_replays_hold(world: World) {
    let players = world.peers.iter().map(|peer| peer.results()[0].clone());
    let results: Vec<_> =
        players.chain(world.spectators.iter().map(|each| each.results()[0].clone())).collect();
    drop(world);
    for result in results {
        let replay = Replay::open(result.replay.as_ref().unwrap()).unwrap();
        let recorded = replay.result().unwrap();
        assert_eq!((recorded.outcome, recorded.checksum), (result.winner, result.checksum));
        replay.verify(false).unwrap();
    }
}

fn ruling_of(result: &MatchResult) -> String {
    format!("after {} frames, checksum {:016x}", result.frames, result.checksum)
}

#[test]
fn the_result_stands_for_everyone_when_either_player_quits() {
    for (seed, after) in [(1, 0.5), (2, 1.5), (3, 3.0)] {
        for quitter in [0, 1] {
            let replays = TempDir::new().unwrap();
            let mut world = decided_match(seed, after, &replays);
            world.peers[quitter].leave();
            world.run(1.0);
            world.peers[1 - quitter].leave();
            world.end_kinds();
            let expected = outcomes(world.peers[0].results());
            assert!(expected[0].1.is_some());
            assert_eq!(outcomes(world.peers[1].results()), expected);
            assert_eq!(outcomes(world.spectators[0].results()), expected);
            assert!(
                world.rulings[0].ends_with(&ruling_of(&world.peers[0].results()[0])),
                "{:?}",
                world.rulings
            );
            assert_replays_hold(world);
        }
    }
}

#[test]
fn the_result_stands_when_either_player_is_killed() {
    for killed in [0, 1] {
        let replays = TempDir::new().unwrap();
        let mut world = decided_match(1, 1.0, &replays);
        world.crash(killed);
        world.run_until(30.0, |world| world.peers[0].activity() == Activity::Ended);
        world.peers[0].leave();
        world.end_kinds();
        let result = &world.peers[0].results()[0];
        assert!(result.winner.is_some());
        assert!(result.referee.as_ref().unwrap().ends_with(&ruling_of(result)));
        assert_eq!(outcomes(world.spectators[0].results()), outcomes(world.peers[0].results()));
        assert_replays_hold(world);
    }
}

#[test]
fn a_round_that_is_not_the_last_decides_nothing() {
    let two_rounds =
        PeerSettings { options: Some(Options { rounds: 2, ..short_match(5) }), ..bot(1) };
    let mut pair = Pair::new(1, bad_link(), [two_rounds.clone(), two_rounds]);
    pair.run_until(30.0, |pair| {
        pair.peers[0]
            .current_match()
            .is_some_and(|game| game.confirmed_state().round().wins != [0; 2])
    });
    pair.peers[1].leave();
    pair.end_kinds();
    assert_eq!(pair.peers.each_ref().map(|peer| peer.results()[0].winner), [None; 2]);
}

#[test]
fn a_set_is_finished_even_if_the_last_checksum_never_comes() {
    let mut pair = Pair::new(1, Conditions::new(100.0, 0.0, 0.0), [bot(1), bot(1)]);
    // The match ends on frame 620. The guest goes on being heard, and never gets that far.
    pair.run_until(30.0, |pair| pair.peers[0].session_stats().simulated >= 615);
    pair.network.control().lag_switch(seconds(60.0));
    pair.run(19.0);
    pair.network.control().blackout(seconds(60.0));
    assert_eq!(pair.end_kinds(), [EndKind::Finished; 2]);
    assert_eq!(pair.peers[0].results(), pair.peers[1].results());
}

#[test]
fn both_sides_agree_whenever_a_lag_switch_ends_the_match() {
    // Time is up on frame 400. The switch is thrown on each frame around that.
    let winners = (385..415).map(|frame| {
        let mut pair = Pair::new(1, Conditions::new(100.0, 0.0, 0.0), [bot(1), bot(1)]);
        pair.run_until(30.0, |pair| pair.peers[0].session_stats().simulated >= frame);
        pair.network.control().lag_switch(seconds(60.0));
        pair.end_kinds();
        let [host, guest] = pair.peers.each_ref().map(|peer| peer.results()[0].winner);
        assert_eq!(host, guest, "on frame {frame}");
        host
    });
    let winners: Vec<Option<Outcome>> = winners.collect();
    assert!(winners[0].is_none() && winners.last().unwrap().is_some());
}

#[test]
fn everyone_agrees_on_whichever_frame_a_player_quits() {
    for (frame, quitter) in (390..410).flat_map(|frame| [(frame, 0), (frame, 1)]) {
        let mut world = World::new(1, Conditions::new(150.0, 0.0, 0.0));
        world.open_room(bot(1), true);
        world.add_peer(bot(1), Some(world.room("DOJO")));
        world.add_spectator(bot(1), world.room("DOJO"));
        world.run_until(30.0, |world| world.peers[quitter].session_stats().simulated >= frame);
        world.peers[quitter].leave();
        world.run(1.0);
        world.peers[0].leave();
        world.end_kinds();
        let expected = outcomes(world.peers[0].results());
        assert_eq!(outcomes(world.peers[1].results()), expected, "{frame} {quitter}");
        assert_eq!(outcomes(world.spectators[0].results()), expected, "{frame} {quitter}");
        assert_eq!(
            world.rulings[0].contains("no contest"),
            expected[0].1.is_none(),
            "{frame} {quitter}"
        );
    }
}

#[test]
fn a_lag_switch_followed_by_quitting_wins_nothing() {
    for frame in 385..415 {
        let mut pair = Pair::new(1, Conditions::new(100.0, 0.0, 0.0), [bot(1), bot(1)]);
        pair.run_until(30.0, |pair| pair.peers[0].session_stats().simulated >= frame);
        pair.network.control().lag_switch(seconds(60.0));
        pair.run(0.15);
        pair.peers[0].leave();
        pair.end_kinds();
        let [host, guest] = pair.peers.each_ref().map(|peer| peer.results()[0].winner);
        assert_eq!(host, guest, "on frame {frame}");
    }
}

#[test]
fn both_stop_on_the_same_frame_even_if_the_goodbye_comes_with_a_tick() {
    for steps in 500..520 {
        let mut pair = Pair::new(1, Conditions::default(), [bot(1), bot(1)]);
        for _ in 0..steps {
            pair.step();
        }
        pair.peers[1].leave();
        pair.end_kinds();
        assert_eq!(pair.peers[0].results(), pair.peers[1].results());
    }
}

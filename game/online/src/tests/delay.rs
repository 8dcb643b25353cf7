//! The input delay: how it is chosen, when it changes, and what a low rollback limit does to it.

use super::world::{World, idler};
use super::*;

fn delays(pair: &Pair) -> [u32; 2] {
    pair.peers.each_ref().map(Peer::input_delay)
}

#[test]
fn a_stop_just_after_connecting_does_not_raise_the_automatic_delay() {
    for (stopped, after_ms, lasting_ms) in stops() {
        let mut world = World::new(1, Conditions::new(60.0, 0.0, 0.0));
        world.add_peer(bot(1), None);
        world.add_peer(bot(1), Some(world.host()));
        world.run_until(1.0, |world| world.peers[0].activity() == Activity::Lobby);
        world.run(f64::from(after_ms) / 1000.0);
        world.peers[stopped].inject_fault(Fault::Hitch { lasting_ms });
        world.reach_frame(60);
        let delays = [0, 1].map(|side| world.peers[side].input_delay());
        assert_eq!(delays, [1; 2], "{stopped} stopped after {after_ms} ms for {lasting_ms}");
    }
}

/// Who stops, how long after connecting, and for how long.
fn stops() -> Vec<(usize, u32, u32)> {
    let mut cases = Vec::new();
    for after_ms in (0..500).step_by(50) {
        cases.extend([
            (0, after_ms, 400),
            (1, after_ms, 400),
            (0, after_ms, 1000),
            (1, after_ms, 1000),
        ]);
    }
    cases
}

#[test]
fn automatic_plays_at_the_delay_that_the_lobby_suggests() {
    // The suggestion goes from 2 to 3 at about 160 ms.
    for rtt_ms in [135.0, 155.0, 160.0, 165.0] {
        let mut pair = Pair::new(1, Conditions::new(rtt_ms, 4.0, 0.0), [person(), person()]);
        pair.run(6.0);
        pair.ready_up();
        pair.run_until(1.0, |pair| pair.peers[0].activity() == Activity::Playing);
        let suggested = pair.peers.each_ref().map(Peer::suggested_delay);
        pair.reach(Activity::Playing);
        assert_eq!(delays(&pair), suggested);
    }
}

#[test]
fn a_change_of_delay_waits_for_the_round_to_end() {
    let settings =
        PeerSettings { options: Some(Options { rounds: 3, ..short_match(5) }), ..idler(5) };
    let mut pair = Pair::new(1, Conditions::new(60.0, 0.0, 0.0), [settings.clone(), settings]);
    let reach = |pair: &mut Pair, frame| {
        pair.run_until(30.0, |pair| pair.peers[0].session_stats().simulated >= frame);
    };
    reach(&mut pair, 150);
    pair.peers[0].set_delay(Delay::Frames(6));
    // The first round is fought from frame 100 to frame 400.
    reach(&mut pair, 399);
    assert_eq!(delays(&pair), [1, 1]);
    reach(&mut pair, 410);
    assert_eq!(delays(&pair), [6, 1]);
    pair.peers[0].set_delay(Delay::Auto);
    pair.step();
    assert_eq!(delays(&pair), [1, 1]);
    assert_eq!(pair.end_kinds(), [EndKind::Finished; 2]);
}

#[test]
fn a_limit_too_low_for_the_link_costs_its_owner_delay_and_they_are_told() {
    for (rtt_ms, forced) in [(132.0, 5), (400.0, 13)] {
        let host = PeerSettings { delay: Delay::Frames(1), max_rollback: 20, ..bot(1) };
        let guest = PeerSettings { delay: Delay::Frames(0), max_rollback: 0, ..bot(1) };
        let mut pair = Pair::new(1, Conditions::new(rtt_ms, 0.0, 0.0), [host, guest]);
        pair.end_kinds();
        let figures = pair.peers.each_ref().map(Peer::net_report);
        let [host, guest] =
            figures.map(|net| (net.input_delay, net.forced_delay, net.stalled_frames));
        assert_eq!([host, guest], [(1, 0, 0), (forced, forced, 0)]);
        assert_eq!(notices(&mut pair.peers[0]), "");
        assert_eq!(
            notices(&mut pair.peers[1]),
            format!(
                "A rollback limit of 0 is too low for this connection, so your input delay is {forced}, not 0."
            )
        );
    }
}

#[test]
fn a_spike_adds_no_delay_but_a_link_that_stays_long_does_until_it_recovers() {
    let mut pair = Pair::new(1, Conditions::new(60.0, 5.0, 0.0), [idler(99), idler(99)]);
    pair.run(10.0);
    pair.peers[0].inject_fault(Fault::SPIKE);
    for _ in 0..100 {
        pair.run(0.1);
        assert_eq!(delays(&pair), [1, 1]);
    }
    pair.network.control().set_conditions(Conditions::new(380.0, 5.0, 0.0));
    pair.run(20.0);
    assert!(delays(&pair).iter().all(|delay| (4..=6).contains(delay)), "{:?}", delays(&pair));
    pair.network.control().set_conditions(Conditions::new(60.0, 5.0, 0.0));
    pair.run(15.0);
    assert_eq!(delays(&pair), [1, 1]);
}

#[test]
fn jitter_that_the_limit_can_cover_adds_no_delay() {
    for (rtt_ms, jitter_ms) in [(150.0, 70.0), (200.0, 100.0)] {
        let settings = PeerSettings { delay: Delay::Frames(1), ..idler(20) };
        let mut pair =
            Pair::new(1, Conditions::new(rtt_ms, jitter_ms, 0.0), [settings.clone(), settings]);
        pair.end_kinds();
        for net in pair.peers.each_ref().map(Peer::net_report) {
            assert!(net.input_delay == 1 && net.stalled_frames < 10, "{net:?}");
        }
    }
}

//! Playing, playing again, and every way of stopping.

use super::*;
use crate::lab::inspect::{Finding, Trace, tables};
use crate::match_set::MatchSet;

fn frame_reached(frame: u32) -> impl Fn(&Pair) -> bool {
    move |pair| pair.peers[0].session_stats().simulated >= frame
}

#[test]
fn two_matches_over_a_bad_link_give_both_the_same_results() {
    let mut pair = Pair::new(1, bad_link(), [bot(2), bot(2)]);
    assert_eq!(pair.end_kinds(), [EndKind::Finished; 2]);
    let [host, guest] = pair.peers.each_ref().map(Peer::report);
    assert_eq!(host.matches, guest.matches);
    assert_eq!(host.matches.len(), 2);
    assert_ne!(host.matches[0].checksum, host.matches[1].checksum);
    assert!(host.net.rollbacks > 20 && guest.net.rollbacks > 20);
}

#[test]
fn a_rematch_waits_for_both_keeps_the_score_and_may_change_fighters() {
    let mut pair =
        Pair::new(1, bad_link(), [person(), PeerSettings { bot: Some(Level::Hard), ..person() }]);
    for (number, fighter) in [(1, "ember"), (2, "gale")] {
        pair.peers[0].set_fighter(fighter);
        pair.peers[0].set_ready(true);
        pair.reach(Activity::Playing);
        assert_eq!(pair.peers[1].latest_match().unwrap().1.fighters[0], fighter);
        pair.reach(Activity::Lobby);
        pair.run(5.0);
        assert_eq!(pair.activities(), [Activity::Lobby; 2]);
        assert_eq!(pair.peers.each_ref().map(Peer::score), [[0, number]; 2]);
    }
}

#[test]
fn the_automatic_delay_is_fixed_for_a_match_and_each_may_set_their_own() {
    let own = PeerSettings { delay: Delay::Frames(5), ..bot(2) };
    let mut pair = Pair::new(1, Conditions::new(20.0, 0.0, 0.0), [bot(2), own]);
    pair.reach(Activity::Playing);
    pair.network.control().set_conditions(Conditions::new(200.0, 0.0, 0.0));
    pair.run(5.0);
    assert_eq!(pair.peers.each_ref().map(Peer::input_delay), [1, 5]);
    pair.run_until(30.0, |pair| pair.peers.iter().all(|peer| peer.match_number() == 2));
    assert_eq!(pair.peers.each_ref().map(Peer::input_delay), [3, 5]);
}

#[test]
fn losing_the_packets_around_the_last_frame_brings_both_to_the_result() {
    let play = || Pair::new(1, Conditions::new(100.0, 0.0, 0.0), [bot(1), bot(1)]);
    let mut undisturbed = play();
    undisturbed.end_kinds();
    for frames_before in 0..10 {
        let mut pair = play();
        pair.run_until(
            60.0,
            frame_reached(undisturbed.peers[0].results()[0].frames - frames_before),
        );
        pair.peers[0].inject_fault(if frames_before % 2 == 0 {
            Fault::BLACKOUT
        } else {
            Fault::LAG_SWITCH
        });
        assert_eq!(pair.end_kinds(), [EndKind::Finished; 2]);
        assert_eq!(pair.peers[0].results(), pair.peers[1].results());
    }
}

#[test]
fn leaving_on_any_frame_tells_the_opponent() {
    for (frame, leaver) in [(0, Side::P1), (0, Side::P2), (1, Side::P2), (200, Side::P1)] {
        for link in [Conditions::default(), bad_link()] {
            let mut pair = Pair::new(1, link, [bot(1), bot(1)]);
            pair.reach(Activity::Playing);
            pair.run_until(10.0, frame_reached(frame));
            pair.peers[leaver].leave();
            assert_eq!(pair.end_kinds()[leaver], EndKind::Left);
            assert_eq!(pair.sentence(leaver.other()), "Your opponent left.");
            assert!(pair.peers.iter().all(|peer| peer.results()[0].winner.is_none()));
        }
    }
}

#[test]
fn a_host_can_host_again_without_restarting() {
    let mut pair = Pair::new(1, bad_link(), [PeerSettings { matches: None, ..bot(0) }, bot(2)]);
    assert_eq!(pair.end_kinds(), [EndKind::PeerLeft, EndKind::Finished]);
    pair.peers[0].listen_again();
    assert_eq!((pair.peers[0].activity(), pair.peers[0].score()), (Activity::Listening, [0, 0]));
    pair.peers[1] = pair.newcomer(bot(1));
    pair.end_kinds();
    assert_eq!(pair.peers[0].results()[0], pair.peers[1].results()[0]);
}

#[test]
fn a_silent_link_counts_down_and_resumes_from_a_new_address() {
    let mut pair = Pair::new(1, bad_link(), [bot(1), bot(1)]);
    pair.run_until(10.0, frame_reached(100));
    assert_eq!(pair.peers[0].countdown(), None);
    pair.network.control().blackout(seconds(12.0));
    pair.run(10.0);
    assert!(
        pair.peers
            .iter()
            .all(|peer| peer.countdown().unwrap().abs_diff(seconds(10.0)) < seconds(0.2))
    );
    pair.sockets[1].rebind();
    assert_eq!(pair.end_kinds(), [EndKind::Finished; 2]);
}

#[test]
fn a_link_that_stays_silent_times_out_and_leaves_a_log() {
    let folder = tempfile::tempdir().unwrap();
    let settings = PeerSettings { logs: Some(folder.path().into()), ..bot(1) };
    let mut pair = Pair::new(1, bad_link(), [settings.clone(), settings]);
    pair.run_until(10.0, frame_reached(100));
    pair.network.control().blackout(seconds(60.0));
    assert_eq!(pair.end_kinds(), [EndKind::TimedOut; 2]);
    let [a, b] = pair
        .peers
        .each_ref()
        .map(|peer| Trace::open(peer.disconnect_reason().unwrap().log.as_ref().unwrap()).unwrap());
    assert!(
        matches!(Finding::of(&a, &b), Finding::Agree(frames) if *frames.start() == 1 && *frames.end() > 80)
    );
}

#[test]
fn an_opponent_who_stays_connected_but_stops_playing_is_given_up() {
    let mut pair = Pair::new(1, bad_link(), [bot(1), bot(1)]);
    pair.run_until(10.0, frame_reached(100));
    pair.peers[1].set = MatchSet::new();
    pair.peers[1].settings = person();
    assert_eq!(pair.end_kinds()[0], EndKind::TimedOut);
    assert!(pair.sentence(Side::P1).contains("stood still"));
}

#[test]
fn a_window_that_updates_once_a_second_keeps_the_connection() {
    let mut pair = Pair::new(1, bad_link(), [bot(1), bot(1)]);
    while pair.activities() != [Activity::Ended; 2] {
        pair.peers[1].inject_fault(Fault::Hitch { lasting_ms: 990 });
        pair.run(1.0);
        assert!(pair.now < seconds(600.0));
    }
    assert_eq!(pair.end_kinds(), [EndKind::Finished; 2]);
}

#[test]
fn a_damaged_state_is_a_desync_for_both_and_their_logs_name_the_field() {
    for damaged in Side::BOTH {
        let folder = tempfile::tempdir().unwrap();
        let settings = PeerSettings { logs: Some(folder.path().into()), ..bot(1) };
        let mut pair = Pair::new(1, bad_link(), [settings.clone(), settings]);
        pair.run_until(10.0, frame_reached(330));
        let frame = pair.peers[damaged].session_stats().simulated + 1;
        pair.peers[damaged].inject_fault(Fault::Desync);
        pair.run_until(1.0, |pair| {
            pair.peers.iter().all(|peer| peer.disconnect_reason().is_some())
        });
        assert_eq!(pair.end_kinds(), [EndKind::Desync; 2]);
        let [a, b] = pair.peers.each_ref().map(|peer| {
            let report = peer.report();
            assert_eq!((report.net.desyncs, report.matches[0].winner), (1, None));
            Trace::open(&report.log.unwrap()).unwrap()
        });
        assert_eq!(Finding::of(&a, &b), Finding::Simulation(frame));
        let table = tables(&a, &b, frame..=frame).next().unwrap().differences().to_string();
        let marked: Vec<_> =
            table.lines().filter_map(|line| line.strip_prefix("* ")?.split(' ').next()).collect();
        assert_eq!(marked[..2], ["checksum", "state.fighters.p1.meter"]);
        // A move that starts on that frame keeps a copy of the meter.
        assert!(marked[2..].iter().all(|field| field.ends_with(".meter")), "{marked:?}");
    }
}

#[test]
fn logging_drawing_and_switches_on_one_side_cause_no_desync() {
    let folder = tempfile::tempdir().unwrap();
    let mut pair = Pair::new(
        1,
        bad_link(),
        [PeerSettings { logs: Some(folder.path().into()), ..bot(1) }, bot(1)],
    );
    pair.run_until(10.0, frame_reached(200));
    pair.peers[0].set_smoothing(false);
    pair.peers[0].set_deferral(false);
    pair.peers[0].inject_fault(Fault::Mispredict(true));
    let saved = [pair.peers[0].save_log().unwrap(), pair.peers[0].save_log().unwrap()];
    assert_ne!(saved[0], saved[1]);
    while pair.peers[0].activity() == Activity::Playing {
        pair.step();
        pair.peers[0].render_frame();
    }
    assert_eq!(pair.end_kinds(), [EndKind::Finished; 2]);
}

#[test]
fn an_hour_long_match_holds_no_more_memory_than_a_short_one_but_for_its_inputs() {
    let settings = PeerSettings { headless: true, options: Some(short_match(3600)), ..person() };
    let mut pair = Pair::new(1, bad_link(), [settings.clone(), settings]);
    let mut play = |minutes: u32| {
        for frame in 0..minutes * 3600 {
            pair.now += Duration::from_nanos(16_666_667);
            pair.network.set_time(pair.now);
            // Directions only, so that the round lasts.
            let held = Input::from_bits(((frame / 10).wrapping_mul(0x9e37_79b9) >> 28) as u8);
            pair.peers.iter_mut().for_each(|peer| peer.update(pair.now, || held));
        }
    };
    play(1);
    let grown = allocation_counter::measure(|| play(59)).bytes_current;
    assert!(
        pair.peers[0].session_stats().agreed > 210_000
            && pair.activities() == [Activity::Playing; 2],
        "{:?}",
        pair.peers[0].net_report()
    );
    // Each peer keeps both inputs of every frame for the review, in a list that doubles as it fills.
    let inputs = |minutes: u64| (2 * 2 * (minutes * 3600).next_power_of_two()) as i64;
    let unexplained = grown - (inputs(60) - inputs(1));
    assert!(unexplained.abs() < 4096, "{unexplained} bytes more");
}

#[test]
fn a_fault_in_a_players_plain_link_begins_when_it_is_asked_for_and_lasts_its_time() {
    let mut pair = Pair::new(1, Conditions::default(), [bot(1), bot(1)]);
    let socket = Socket::over(pair.sockets[1].clone(), pair.sockets[1].address(), &bot(1)).unwrap();
    pair.peers[1] = Peer::open(library(), bot(1), socket, Some(at(&pair.sockets[0]))).unwrap();
    pair.run(4.0);
    pair.peers[1].inject_fault(Fault::BLACKOUT);
    pair.run(2.9);
    assert!(pair.peers.iter().all(|peer| peer.countdown().is_some()));
    pair.run(0.4);
    assert!(pair.peers.iter().all(|peer| peer.countdown().is_none()));
    assert_eq!(pair.end_kinds(), [EndKind::Finished; 2]);
}

//! Getting through routers: by calling each other, and through a server with its relay and referee.

use super::crowd::{Crowd, idler, outcomes, with_password};
use super::*;

fn named(name: &str, settings: PeerSettings) -> PeerSettings {
    PeerSettings { name: name.into(), ..settings }
}

/// Ada hosts the refereed room DOJO and Bo joins it, each behind a router.
fn room_of(seed: u64, link: Conditions, settings: PeerSettings, is_strict: bool) -> Crowd {
    let mut crowd = Crowd::new(seed, link);
    crowd.open_room(named("Ada", settings.clone()), true);
    crowd.add_peer(named("Bo", settings), Some(crowd.room("dojo")));
    for peer in 0..2 {
        let mut router = crowd.router(peer);
        (router.is_closed, router.is_strict) = (true, is_strict);
    }
    crowd
}

fn routes(crowd: &Crowd) -> [Route; 2] {
    [0, 1].map(|peer| crowd.peers[peer].routes().unwrap().chosen)
}

fn sentence(crowd: &Crowd, peer: usize) -> &str {
    &crowd.peers[peer].ending().unwrap().sentence
}

fn callers(seed: u64, is_strict: bool) -> Crowd {
    let mut crowd = Crowd::new(seed, bad_link());
    let addresses = [(); 2].map(|()| crowd.add_peer(bot(1), None).local_address().to_string());
    for peer in 0..2 {
        crowd.router(peer).is_closed = true;
        crowd.router(peer).is_strict = is_strict;
    }
    for peer in 0..2 {
        crowd.peers[peer].call(&addresses[1 - peer], seconds(30.0)).unwrap();
        crowd.run((seed % 3) as f64 * 5.0);
    }
    crowd
}

#[test]
fn two_hosts_who_call_each_other_get_through_and_either_may_be_the_guest() {
    let hosts = (0..8).map(|seed| {
        let mut crowd = callers(seed, false);
        assert_eq!(crowd.endings(), [EndKind::Finished; 2]);
        assert_eq!(crowd.peers[0].results(), crowd.peers[1].results());
        assert_eq!(crowd.peers[0].names(), ["Player 1", "Player 2"]);
        crowd.peers[0].side()
    });
    let hosts: Vec<_> = hosts.collect();
    assert!(hosts.contains(&Side::P1) && hosts.contains(&Side::P2));
}

#[test]
fn a_call_that_cannot_get_through_says_that_it_takes_a_server() {
    let mut crowd = callers(0, true);
    assert_eq!(crowd.endings(), [EndKind::TimedOut; 2]);
    assert!(sentence(&crowd, 0).contains("you need a server"));
    crowd.peers[0].listen_again();
    assert_eq!((crowd.peers[0].activity(), crowd.peers[0].calling()), (Activity::Listening, None));
}

#[test]
fn players_and_a_spectator_finish_in_a_room_by_either_route_and_the_referee_agrees() {
    for (seed, route) in
        [(1, Route::Direct), (2, Route::Direct), (3, Route::Relay), (4, Route::Relay)]
    {
        let mut crowd =
            room_of(seed, bad_link(), with_password("open sesame", bot(2)), route == Route::Relay);
        crowd.reach_frame(100);
        assert_eq!(routes(&crowd), [route; 2]);
        crowd.add_onlooker(with_password("open sesame", bot(2)), crowd.room("DOJO"));
        assert_eq!(crowd.endings(), [EndKind::Finished; 3]);
        let results = crowd.peers[0].results();
        assert_eq!(
            (results, outcomes(results)),
            (crowd.peers[1].results(), outcomes(crowd.onlookers[0].results()))
        );
        assert_eq!(crowd.rulings.len(), 2);
        for (result, line) in results.iter().zip(&crowd.rulings) {
            let words = result.referee.as_ref().unwrap();
            assert!(line.starts_with("room DOJO, match ") && line.ends_with(words), "{line}");
            assert!(words.contains(result.winner_name().unwrap()));
            assert!(words.ends_with(&format!(
                "{} frames, checksum {:016x}",
                result.frames, result.checksum
            )));
        }
        assert!(!crowd.router(0).told_server.windows(6).any(|bytes| bytes == b"sesame"));
        crowd.run(4.0);
        assert_eq!(crowd.server.unwrap().rooms(), 0);
    }
}

#[test]
fn the_relay_is_taken_when_it_is_quicker_and_stands_in_when_the_direct_route_fails() {
    let mut crowd = room_of(1, Conditions::new(30.0, 2.0, 1.0), idler(60), false);
    crowd.router(0).detour = Duration::from_millis(100);
    crowd.reach_frame(1);
    let measured = crowd.peers[0].routes().unwrap();
    assert!(measured.direct_ms > Some(125.0) && measured.relay_ms.unwrap() < 80.0, "{measured:?}");
    assert_eq!(routes(&crowd), [Route::Relay; 2]);
    crowd.router(0).detour = Duration::ZERO;
    crowd.run(15.0);
    assert_eq!(routes(&crowd), [Route::Direct; 2]);
    crowd.router(0).is_strict = true;
    crowd.run(3.0);
    assert_eq!(routes(&crowd), [Route::Relay; 2]);
    assert_eq!(crowd.endings(), [EndKind::Finished; 2]);
}

#[test]
fn when_the_server_dies_a_direct_match_goes_on_and_a_relayed_one_blames_it() {
    for (is_strict, kind) in [(false, EndKind::Finished), (true, EndKind::TimedOut)] {
        let mut crowd = room_of(1, Conditions::new(60.0, 0.0, 0.0), idler(40), is_strict);
        crowd.add_onlooker(person(), crowd.room("DOJO"));
        crowd.reach_frame(100);
        crowd.server = None;
        assert_eq!(crowd.endings(), [kind, kind, EndKind::TimedOut]);
        assert!(crowd.onlookers[0].ending().unwrap().sentence.contains("server stopped answering"));
        assert_eq!(sentence(&crowd, 1).contains("server stopped answering"), is_strict);
        assert_eq!(crowd.peers[0].net_report().stalled_frames == 0, !is_strict);
    }
}

#[test]
fn a_relayed_match_outlives_a_long_blackout_and_a_guest_may_be_a_moment_early() {
    let mut crowd = Crowd::new(1, Conditions::new(60.0, 0.0, 0.0));
    crowd.add_peer(idler(40), Some(crowd.room("DOJO")));
    crowd.router(0).is_strict = true;
    crowd.run(0.5);
    crowd.open_room(idler(40), true);
    crowd.reach_frame(100);
    crowd.network.control().blackout(seconds(18.0));
    assert_eq!(crowd.endings(), [EndKind::Finished; 2]);
    assert!(crowd.rulings[0].contains("a draw after"));
}

#[test]
fn the_referee_names_the_player_who_diverged() {
    for (damaged, culprit) in [(0, "p1 (Ada)"), (1, "p2 (Bo)")] {
        let mut crowd = room_of(1, bad_link(), idler(30), damaged == 0);
        crowd.reach_frame(200);
        let frame = crowd.peers[damaged].session_stats().simulated + 1;
        crowd.peers[damaged].cause(Fault::Desync);
        assert_eq!(crowd.endings(), [EndKind::Desync; 2]);
        let words = format!("{culprit} diverged on frame {frame}");
        assert_eq!(
            crowd.rulings,
            [format!("room DOJO, match 1, Ada as ember v Bo as ember: {words}")]
        );
        assert!(sentence(&crowd, 0).contains(&words) && sentence(&crowd, 1).contains(&words));
    }
}

#[test]
fn a_refereed_room_holds_little_memory_however_long_its_match() {
    let held = |server| -allocation_counter::measure(|| drop(server)).bytes_current;
    let mut crowd = room_of(1, bad_link(), idler(600), true);
    crowd.reach_frame(18_000);
    let room = held(crowd.server.take()) - held(Some(Crowd::server_with(library())));
    assert!((1..10_000).contains(&room), "{room} bytes");
}

#[test]
fn a_referee_that_lacks_the_data_says_so_and_the_match_goes_on() {
    let mut crowd = Crowd::new(1, bad_link());
    crowd.server = Some(Crowd::server_with(library_with(&[super::lobby::JAB])));
    crowd.open_room(bot(1), true);
    crowd.add_peer(bot(1), Some(crowd.room("DOJO")));
    crowd.reach_frame(200);
    let words = "not refereed, as the server lacks the players' fighters/ember/moves.toml";
    assert!(crowd.rulings[0].ends_with(words));
    assert!(crowd.peers.iter_mut().all(|peer| peer.take_notice().unwrap().contains(words)));
    assert_eq!(crowd.endings(), [EndKind::Finished; 2]);
}

#[test]
fn a_room_outlasts_a_guest_who_walks_out_and_the_next_is_refereed_afresh() {
    let mut crowd = room_of(1, bad_link(), bot(1), false);
    crowd.reach_frame(200);
    crowd.peers[1].leave();
    assert_eq!(crowd.endings(), [EndKind::PeerLeft, EndKind::Left]);
    crowd.peers[0].listen_again();
    crowd.add_peer(named("Cy\u{1b}[2J", bot(1)), Some(crowd.room("DOJO")));
    assert_eq!(crowd.endings()[2], EndKind::Finished);
    assert!(crowd.rulings[0].contains("Bo as ember: no contest, as it stopped after"));
    assert!(crowd.rulings[1].contains("v Cy[2J as ember") && crowd.rulings[1].contains("checksum"));
    assert!(
        crowd.peers[0].results()[0]
            .referee
            .as_ref()
            .is_some_and(|it| crowd.rulings[1].ends_with(it))
    );
}

#[test]
fn each_way_of_not_getting_into_a_room_has_its_sentence() {
    let mut crowd = room_of(1, bad_link(), with_password("sesame", person()), false);
    crowd.run(5.0);
    crowd.open_room(person(), false);
    for (password, code) in [("", "DOJO"), ("sesame", "DOJO"), ("", "NOPE")] {
        crowd.add_peer(with_password(password, person()), Some(crowd.room(code)));
    }
    crowd.run(5.0);
    crowd.server = None;
    crowd.add_peer(person(), Some(crowd.room("DOJO")));
    crowd.run(22.0);
    let causes = ["room DOJO already", "password", "full", "no room NOPE", "No server answered"];
    for (peer, cause) in (2..).zip(causes) {
        assert!(sentence(&crowd, peer).contains(cause), "{}", sentence(&crowd, peer));
        assert!(
            crowd.peers[peer].activity() == Activity::Ended
                && !crowd.peers[peer].can_listen_again()
        );
    }
}

#[test]
fn nobody_is_contacted_until_the_player_asks() {
    let mut crowd = Crowd::new(1, Conditions::default());
    crowd.add_peer(person(), None);
    crowd.run(60.0);
    assert_eq!((crowd.router(0).sent_bytes, crowd.peers[0].is_announced()), (0, false));
    assert_eq!(
        [crowd.peers[0].opened_port(), crowd.peers[0].internet_address()],
        [&Errand::NotAsked; 2]
    );
}

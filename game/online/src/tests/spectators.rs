//! Watching: arriving at any time, keeping up, and never mattering to the players.

use super::crowd::{Crowd, idler, outcomes, with_password};
use super::*;

fn match_of(link: Conditions, settings: PeerSettings) -> Crowd {
    let mut crowd = Crowd::new(1, link);
    crowd.add_peer(settings.clone(), None);
    crowd.add_peer(settings, Some(crowd.host()));
    crowd
}

fn shown(onlooker: &Onlooker) -> u32 {
    onlooker.current_match().map_or(0, |(game, ..)| game.state().frame())
}

fn sentence(onlooker: &Onlooker) -> &str {
    &onlooker.ending().unwrap().sentence
}

#[test]
fn a_spectator_who_comes_before_the_second_player_waits_then_follows_every_match() {
    let mut crowd = Crowd::new(1, bad_link());
    crowd.add_peer(bot(3), None);
    crowd.add_onlooker(person(), crowd.host());
    crowd.run(60.0);
    assert_eq!((crowd.onlookers[0].activity(), crowd.peers[0].spectators()), (Activity::Lobby, 1));
    crowd.add_peer(bot(3), Some(crowd.host()));
    assert_eq!(crowd.endings(), [EndKind::Finished, EndKind::Finished, EndKind::PeerLeft]);
    assert_eq!(crowd.onlookers[0].results(), crowd.peers[0].results());
    assert_eq!(
        (crowd.onlookers[0].results().len(), crowd.onlookers[0].score()),
        (3, crowd.peers[0].score())
    );
}

#[test]
fn eight_spectators_catch_up_at_once_and_a_ninth_is_refused() {
    let mut crowd = match_of(Conditions::new(100.0, 10.0, 5.0), idler(70));
    crowd.reach_frame(3600);
    (0..9).for_each(|_| crowd.add_onlooker(bot(1), crowd.host()));
    let is_live = |onlooker: &&Onlooker| shown(onlooker) > 3600 && !onlooker.is_catching_up();
    crowd.run_until(4.5, |crowd| crowd.onlookers.iter().filter(is_live).count() == 8);
    assert_eq!(crowd.endings().iter().filter(|&&kind| kind == EndKind::Finished).count(), 10);
    let (refused, served): (Vec<_>, Vec<_>) =
        crowd.onlookers.iter().partition(|it| it.results().is_empty());
    assert!(sentence(refused[0]).contains("8 spectators already"));
    assert!(served.iter().all(|onlooker| onlooker.results() == crowd.peers[0].results()));
}

#[test]
fn a_spectator_sees_only_confirmed_frames_evenly_from_a_buffer_that_suits_its_link() {
    let mut crowd = match_of(Conditions::new(40.0, 0.0, 0.0), idler(600));
    crowd.add_onlooker(person(), crowd.host());
    // After a while to adapt: the buffer's depth, and in how many tenths of a second the picture stood.
    let mut watch = |link| {
        crowd.network.control().set_conditions(link);
        crowd.run(100.0);
        let freezes = (0..200).filter(|_| {
            let before = shown(&crowd.onlookers[0]);
            crowd.run(0.1);
            assert!(shown(&crowd.onlookers[0]) <= crowd.peers[0].session_stats().confirmed);
            shown(&crowd.onlookers[0]) - before < 4
        });
        let freezes = freezes.count();
        (crowd.onlookers[0].buffer_frames(), freezes)
    };
    let calm = Conditions::new(40.0, 0.0, 0.0);
    let [before, rough, after] = [calm, Conditions::new(90.0, 40.0, 10.0), calm].map(&mut watch);
    assert!(before.0 <= 5 && before.1 == 0 && after == before, "{before:?} {after:?}");
    assert!(rough.0 >= 10 && rough.1 <= 2, "{rough:?}");
}

#[test]
fn a_spectator_who_stops_answering_is_dropped_and_the_players_notice_nothing() {
    let play = |spectators| {
        let mut crowd = match_of(
            Conditions::new(100.0, 0.0, 0.0),
            PeerSettings { options: Some(short_match(60)), ..bot(1) },
        );
        crowd.reach_frame(300);
        (0..spectators).for_each(|_| crowd.add_onlooker(person(), crowd.host()));
        crowd.run_until(1.0, |crowd| crowd.peers[0].spectators() == spectators);
        crowd.onlookers.clear();
        crowd.run(10.1);
        assert_eq!(
            (crowd.peers[0].spectators(), crowd.peers[0].activity()),
            (0, Activity::Playing)
        );
        crowd.endings();
        crowd.peers.iter().map(Peer::report).collect::<Vec<_>>()
    };
    assert_eq!(play(8), play(0));
}

#[test]
fn catching_up_takes_a_bounded_share_of_the_hosts_line() {
    let mut crowd = match_of(Conditions::new(20.0, 0.0, 0.0), idler(600));
    crowd.reach_frame(12_000);
    (0..8).for_each(|_| crowd.add_onlooker(person(), crowd.host()));
    let before = crowd.router(0).sent_bytes;
    crowd.run(2.0);
    let per_second = (crowd.router(0).sent_bytes - before) / 2;
    assert!((40_000..70_000).contains(&per_second), "{per_second}");
}

#[test]
fn a_host_that_quits_gives_spectators_a_few_seconds_to_get_the_end() {
    let mut crowd = match_of(Conditions::new(60.0, 0.0, 0.0), bot(1));
    (0..2).for_each(|_| crowd.add_onlooker(bot(1), crowd.host()));
    crowd.reach_frame(200);
    let mut slow = crowd.onlookers.pop().unwrap();
    crowd.onlookers.clear();
    crowd.run_until(9.0, |crowd| crowd.peers[0].ending().is_some());
    crowd.run(1.5);
    assert_eq!(crowd.peers[0].activity(), Activity::Leaving);
    slow.update(crowd.now);
    crowd.onlookers.push(slow);
    // The one that has gone for good holds the host no longer than that.
    crowd.run_until(1.6, |crowd| crowd.peers[0].activity() == Activity::Ended);
    assert_eq!(crowd.endings(), [EndKind::Finished; 3]);
    assert_eq!(crowd.onlookers[0].results(), crowd.peers[0].results());
}

#[test]
fn spectators_stay_for_the_next_opponent_and_see_a_broken_match_as_no_contest() {
    let mut crowd = match_of(bad_link(), bot(1));
    crowd.add_onlooker(bot(1), crowd.host());
    crowd.reach_frame(200);
    crowd.peers[1].leave();
    crowd.run_until(5.0, |crowd| crowd.peers[0].activity() == Activity::Ended);
    let broken = outcomes(crowd.peers[0].results());
    crowd.peers[0].listen_again();
    crowd.add_peer(bot(1), Some(crowd.host()));
    crowd.endings();
    assert_eq!(broken[0].1, None);
    assert_eq!(
        outcomes(crowd.onlookers[0].results()),
        [broken, outcomes(crowd.peers[0].results())].concat()
    );
}

#[test]
fn a_wrong_password_and_a_host_who_refuses_each_get_their_sentence() {
    let mut crowd = match_of(bad_link(), with_password("sesame", person()));
    crowd.add_onlooker(person(), crowd.host());
    crowd.add_onlooker(with_password("sesame", person()), crowd.host());
    crowd.run(3.0);
    assert_eq!(crowd.peers[0].spectators(), 1);
    crowd.peers[0].set_allows_spectators(false);
    crowd.add_onlooker(with_password("sesame", person()), crowd.host());
    crowd.run(4.0);
    assert_eq!(crowd.peers[0].spectators(), 0);
    for (onlooker, cause) in crowd.onlookers.iter().zip(["password", "not allow", "not allow"]) {
        assert!(sentence(onlooker).contains(cause) && onlooker.report().ended == EndKind::Refused);
    }
}

#[test]
fn a_spectator_with_other_data_is_told_the_file_and_one_who_diverges_is_told_so() {
    let mut crowd = match_of(bad_link(), bot(1));
    let edited = library_with(&[super::lobby::JAB]);
    let line = Line::simulated(&crowd.network, crowd.network.socket(), 5);
    crowd.onlookers.push(Onlooker::open(edited, person(), line, crowd.host()));
    crowd.add_onlooker(person(), crowd.host());
    crowd.reach_frame(200);
    crowd.peers[0].cause(Fault::Desync);
    assert_eq!(crowd.endings()[2..], [EndKind::Refused, EndKind::Desync]);
    assert!(sentence(&crowd.onlookers[0]).contains("fighters/ember/moves.toml"));
}

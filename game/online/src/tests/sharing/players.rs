//! Two players.

use std::sync::LazyLock;

use tempfile::TempDir;

use super::*;

static THORN: LazyLock<Arc<Library>> = LazyLock::new(|| modded(&library(), "thorn"));

/// Two people who are ready. The host has picked a fighter that the guest is being asked about.
fn at_the_question(is_blind: bool) -> Pair {
    let host = PeerSettings { name: "Ada".into(), blind_pick: is_blind, ..person() };
    let settings = [playing("thorn", host), person()];
    let mut pair = Pair::with_data(1, bad_link(), settings, [THORN.clone(), library()]);
    pair.ready_up();
    pair.run_until(5.0, |pair| is_asked(&pair.peers[1]));
    pair
}

#[test]
fn a_guest_with_no_mod_is_playing_within_five_seconds_at_150_ms_and_10_percent_loss() {
    let mut times = Vec::new();
    for seed in 0..40 {
        let settings = [playing("thorn", bot(1)), accepting(bot(1))];
        let link = Conditions::new(150.0, 10.0, 10.0);
        let mut pair = Pair::with_data(seed, link, settings, [THORN.clone(), library()]);
        pair.run_until(5.0, |pair| pair.peers.iter().all(|it| it.session_stats().confirmed > 0));
        times.push(pair.now);
    }
    times.sort();
    println!("first frame: median {:?}, worst {:?}", times[times.len() / 2], times.last());
}

#[test]
fn a_fighter_is_sent_once_for_a_whole_set_whoever_has_it_and_whatever_the_pick() {
    for (modder, blind_pick) in [(0, false), (0, true), (1, false), (1, true)] {
        let mut data = [library(), library()];
        let mut settings = [(); 2].map(|()| PeerSettings { blind_pick, ..accepting(bot(3)) });
        data[modder] = THORN.clone();
        settings[modder].fighter = Some("thorn".into());
        let mut pair = Pair::with_data(2, bad_link(), settings, data);
        pair.reach(Activity::Playing);
        pair.run_until(120.0, |pair| {
            assert_eq!(state(&pair.peers[1 - modder]), None);
            pair.activities() == [Activity::Ended; 2]
        });
        assert_eq!(pair.end_kinds(), [EndKind::Finished; 2]);
        assert_eq!(outcomes(pair.peers[0].results()), outcomes(pair.peers[1].results()));
        let [received] = pair.peers[1 - modder].sharing().received() else { panic!() };
        assert_eq!(*received.pack, Pack::of_fighter(THORN.files(), "thorn").unwrap());
    }
}

#[test]
fn nothing_is_asked_about_a_fighter_that_is_only_looked_at() {
    let settings = [playing("thorn", person()), accepting(person())];
    let mut pair = Pair::with_data(1, bad_link(), settings, [THORN.clone(), library()]);
    pair.run(4.0);
    assert!(state(&pair.peers[1]).is_none() && pair.peers[1].sharing().received().is_empty());
}

#[test]
fn the_question_says_whose_and_how_large_and_both_see_the_progress() {
    let mut pair = at_the_question(false);
    pair.run(3.0);
    let offer = pair.peers[1].sharing().incoming().unwrap();
    assert_eq!((&*offer.who, &*offer.name, offer.is_another_version), ("Ada", "Briar", false));
    assert!(offer.bytes_total > 20_000 && offer.bytes_done == 0);
    assert_eq!(offer.seconds_to_answer, Some(27));
    answer(&mut pair.peers[1], true);
    pair.run_until(3.0, |pair| is_partway(&pair.peers[1]));
    pair.run_until(3.0, |pair| pair.peers[0].sharing().outgoing().any(|it| it.bytes_done > 0));
    pair.reach(Activity::Playing);
    pair.run(1.0);
    assert_eq!(pair.peers[0].sharing().outgoing().count(), 0);
}

#[test]
fn each_plays_their_own_version_of_one_fighter_and_the_replays_need_neither() {
    for blind_pick in [false, true] {
        let homes = [(); 2].map(|()| TempDir::new().unwrap());
        let settings = homes.each_ref().map(|home| PeerSettings {
            blind_pick,
            replays: Some(home.path().into()),
            ..playing("ember", accepting(bot(1)))
        });
        let data = [9000, 8000].map(ember_with_health);
        let mut pair = Pair::with_data(3, bad_link(), settings, data);
        assert_eq!(pair.end_kinds(), [EndKind::Finished; 2]);
        assert_eq!(pair.peers.each_ref().map(healths), [[9000, 8000]; 2]);
        let own = pair.peers[1].sharing().library().fighter("ember").unwrap();
        assert_eq!(own.health, 8000);

        let paths = pair.peers.map(|peer| peer.results()[0].replay.clone().unwrap());
        for path in paths {
            let replay = Replay::open(&path).unwrap();
            replay.verify(false).unwrap();
            let setup = replay.header().setup();
            assert_ne!(setup.worn_palettes()[0], setup.worn_palettes()[1]);
            for id in setup.fighters {
                assert!(replay.files().get(&format!("fighters/{id}/look.toml")).is_some());
            }
        }
    }
}

#[test]
fn changed_rules_and_two_different_mods_all_get_across() {
    for blind_pick in [false, true] {
        let data = [modded(&library_with(&[OTHER_RULES]), "thorn"), modded(&library(), "rose")];
        let settings = ["thorn", "rose"]
            .map(|id| PeerSettings { blind_pick, ..playing(id, accepting(bot(2))) });
        let mut pair = Pair::with_data(4, bad_link(), settings, data.clone());
        assert_eq!(pair.end_kinds(), [EndKind::Finished; 2]);
        assert_eq!(pair.peers[1].sharing().library().rules_digest(), data[0].rules_digest());
    }
}

#[test]
fn rules_can_be_compared_before_the_answer_and_a_no_tells_both() {
    for accepts in [true, false] {
        let data = [library_with(&[OTHER_RULES]), library()];
        let mut pair = Pair::with_data(1, bad_link(), [person(), person()], data.clone());
        pair.ready_up();
        pair.run(60.0);
        let sharing = pair.peers[1].sharing();
        let offered = sharing.incoming().unwrap().offered_rules.as_ref().unwrap();
        assert_eq!(offered.rules_digest(), data[0].rules_digest());
        assert_eq!(sharing.library().rules_digest(), data[1].rules_digest());
        answer(&mut pair.peers[1], accepts);
        if accepts {
            pair.reach(Activity::Playing);
        } else {
            assert_eq!(pair.end_kinds(), [EndKind::Refused; 2]);
            assert!(Side::BOTH.iter().all(|&it| pair.sentence(it).contains("did not accept")));
        }
    }
}

#[test]
fn a_no_or_no_answer_tells_both_and_another_pick_plays() {
    for (is_blind, answers) in [(false, true), (false, false), (true, true), (true, false)] {
        let mut pair = at_the_question(is_blind);
        if answers {
            answer(&mut pair.peers[1], false);
        }
        pair.run(if answers { 2.0 } else { 32.0 });
        assert_eq!(state(&pair.peers[1]), Some(TransferState::Declined));
        assert!(notices(&mut pair.peers[0]).contains("did not take your fighter"));
        assert!(!pair.peers[0].player(Side::P1).unwrap().ready);
        assert!(pair.peers.iter().all(|it| it.data_mismatch().unwrap().contains("did not accept")));
        pair.peers[0].set_fighter("gale");
        pair.ready_up();
        pair.reach(Activity::Playing);
        assert!(pair.peers[1].sharing().received().is_empty());
    }
}

#[test]
fn a_transfer_that_was_stopped_can_still_be_accepted() {
    for is_blind in [false, true] {
        let mut pair = at_the_question(is_blind);
        answer(&mut pair.peers[1], true);
        pair.run_until(3.0, |pair| is_partway(&pair.peers[1]));
        answer(&mut pair.peers[1], false);
        pair.run(3.0);
        assert!(pair.peers[1].sharing().received().is_empty());
        answer(&mut pair.peers[1], true);
        pair.ready_up();
        pair.reach(Activity::Playing);
    }
}

#[test]
fn a_blind_pick_stands_through_a_slow_answer() {
    let mut pair = at_the_question(true);
    pair.peers[1].set_fighter("volt");
    pair.run(28.0);
    assert!(pair.peers.iter().all(|peer| peer.countdown().is_none()));
    answer(&mut pair.peers[1], true);
    pair.reach(Activity::Playing);
    assert_eq!(pair.peers[0].latest_match().unwrap().1.fighters, ["thorn", "ember"]);
}

#[test]
fn a_change_of_fighter_during_a_transfer_sends_the_new_one() {
    let settings = [playing("thorn", person()), accepting(person())];
    let mut pair = Pair::with_data(1, bad_link(), settings, [modded(&THORN, "rose"), library()]);
    pair.ready_up();
    pair.run_until(5.0, |pair| is_partway(&pair.peers[1]));
    pair.peers[0].set_fighter("rose");
    pair.reach(Activity::Playing);
    assert_eq!(pair.peers[1].latest_match().unwrap().1.fighters[0], "rose");
}

#[test]
fn a_sender_who_dies_during_a_transfer_is_timed_out() {
    let mut world = World::new(1, bad_link());
    let players = [(THORN.clone(), playing("thorn", bot(1))), (library(), accepting(bot(1)))];
    add_players(&mut world, players, false);
    world.run_until(5.0, |world| is_partway(&world.peers[1]));
    world.crash(0);
    assert_eq!(world.end_kinds(), [EndKind::TimedOut]);
    assert_eq!(state(&world.peers[0]), None);
}

#[test]
fn whoever_crashes_and_comes_back_is_sent_the_fighter_again() {
    for crashed in [0, 1] {
        let (home, mut world) = (TempDir::new().unwrap(), World::new(1, bad_link()));
        let players = [(THORN.clone(), "thorn"), (modded(&library(), "rose"), "rose")];
        let players = players.map(|(data, id)| {
            let seats = Some(home.path().into());
            (data, PeerSettings { name: id.into(), seats, ..playing(id, accepting(bot(2))) })
        });
        add_players(&mut world, players.clone(), false);
        world.run_until(60.0, |world| world.peers[0].match_number() == 2);
        world.reach_frame(60);
        let destination = (crashed == 1).then(|| world.host());
        let socket = world.crash(crashed);
        world.library = players[crashed].0.clone();
        world.add_peer_on(socket, players[crashed].1.clone(), destination);
        world.run_until(15.0, |world| world.peers.iter().all(|peer| peer.match_number() == 3));
        assert!(notices(&mut world.peers[1]).contains("You have your seat again"));
        assert!(world.peers.iter().all(|peer| peer.sharing().received().len() == 1));
    }
}

#[test]
fn the_next_guest_finds_a_host_with_only_its_own_fighters() {
    let settings = [accepting(person()), playing("thorn", bot(1))];
    let mut pair = Pair::with_data(1, bad_link(), settings, [library(), THORN.clone()]);
    pair.run_until(5.0, |pair| !pair.peers[0].sharing().received().is_empty());
    pair.peers[0].set_fighter("thorn");
    assert_eq!(pair.peers[0].player(Side::P1).unwrap().fighter, "ember");
    pair.peers[1].leave();
    pair.reach(Activity::Ended);
    assert_eq!(pair.peers[0].sharing().received().len(), 1, "it can still be kept");
    pair.peers[0].listen_again();
    assert!(pair.peers[0].sharing().library().fighter("thorn").is_err());
}

#[test]
fn a_fighter_too_large_to_send_is_explained_to_both() {
    use rand_core::Rng;
    let mut rng = rand_pcg::Pcg32::new(1, 1);
    let noise: String = (0..20_000).map(|_| format!("# {:016x}\n", rng.next_u64())).collect();
    let huge = library_with(&[(JAB.0, "health = 10000", &format!("{noise}health = 9000"))]);
    let settings = [playing("ember", bot(1)), playing("gale", accepting(bot(1)))];
    let mut pair = Pair::with_data(1, bad_link(), settings, [huge, library()]);
    assert_eq!(pair.end_kinds(), [EndKind::Refused; 2]);
    assert!(Side::BOTH.iter().all(|&side| pair.sentence(side).contains("limit of 128 KiB")));
}

//! A player's side of the screen, the blind pick, each player's say in the stage, and the rematch.

use super::lobby::JAB;
use super::*;

fn playing(fighter: &str) -> PeerSettings {
    PeerSettings { fighter: Some(fighter.into()), ..person() }
}

fn blind(settings: PeerSettings) -> PeerSettings {
    PeerSettings { blind_pick: true, ..settings }
}

fn asking_for(stage: Option<&str>, settings: PeerSettings) -> PeerSettings {
    PeerSettings { stage: stage.map(str::to_owned), options: Some(short_match(1)), ..settings }
}

/// Two people at the result of their first match.
fn at_the_result(host: PeerSettings) -> Pair {
    let mut pair = Pair::new(1, bad_link(), [asking_for(None, host), person()]);
    pair.ready_up();
    pair.reach(Activity::Playing);
    pair.reach(Activity::Lobby);
    pair
}

/// The stage of each match that two bots play, on which both must agree.
fn stages_played(mut pair: Pair, matches: u32) -> Vec<String> {
    let stage_of = |number| {
        pair.run_until(60.0, |pair| pair.peers.iter().all(|peer| peer.match_number() == number));
        let [host, guest] = pair.peers.each_ref().map(|peer| peer.latest_match().unwrap().1);
        assert_eq!(host.stage, guest.stage);
        host.stage.clone()
    };
    (1..=matches).map(stage_of).collect()
}

#[test]
fn a_bots_match_is_the_same_on_whichever_side_it_stands() {
    let checksum = |screen_side| {
        let settings = PeerSettings { screen_side, ..bot(1) };
        let mut pair = Pair::new(1, bad_link(), [settings.clone(), settings]);
        assert_eq!(pair.end_kinds(), [EndKind::Finished; 2]);
        pair.peers[0].results()[0].checksum
    };
    assert_eq!(
        [Some(ScreenSide::Left), Some(ScreenSide::Right)].map(checksum),
        [checksum(None); 2]
    );
}

#[test]
fn a_change_of_side_waits_for_the_match_to_end() {
    let mut pair = Pair::new(1, bad_link(), [bot(1), bot(1)]);
    pair.reach(Activity::Playing);
    pair.peers[1].set_screen_side(Some(ScreenSide::Left));
    assert!(!pair.peers[1].is_mirrored());
    pair.reach(Activity::Ended);
    assert!(pair.peers[1].is_mirrored());
}

#[test]
fn the_current_settings_have_what_was_chosen_in_the_lobby() {
    let [_, mut guest] = Pair::new(1, bad_link(), [person(), person()]).peers;
    guest.set_fighter("gale");
    guest.set_palette(2);
    guest.set_stage("summit");
    guest.set_screen_side(Some(ScreenSide::Left));
    let next = &Pair::new(1, bad_link(), [person(), guest.current_settings()]).peers[1];
    let player = next.player(Side::P2).unwrap();
    assert_eq!((player.fighter, player.palette, player.stage), ("gale", 2, Some("summit")));
    assert!(next.is_mirrored());
}

#[test]
fn a_blind_pick_hides_both_fighters_until_the_match_starts() {
    let mut pair = Pair::new(1, bad_link(), [blind(playing("ember")), playing("gale")]);
    pair.peers[1].set_palette(3);
    pair.peers[1].set_ready(true);
    pair.run(3.0);
    for side in Side::BOTH {
        let opponent = pair.peers[side].player(side.other()).unwrap();
        assert_eq!((opponent.is_hidden, opponent.fighter, opponent.palette), (true, "", 0));
    }
    assert!(pair.peers[0].player(Side::P2).unwrap().ready);
    pair.peers[0].set_ready(true);
    pair.reach(Activity::Playing);
    for peer in &pair.peers {
        let setup = peer.latest_match().unwrap().1;
        assert_eq!((&setup.fighters, setup.palettes), (&["ember".into(), "gale".into()], [0, 3]));
    }
}

#[test]
fn bots_play_a_set_of_blind_picks_on_a_lossy_link() {
    for seed in 0..5 {
        let settings = [blind(asking_for(None, bot(3))), bot(3)];
        let mut pair = Pair::new(seed, Conditions::new(150.0, 70.0, 30.0), settings);
        assert_eq!(pair.end_kinds(), [EndKind::Finished; 2]);
    }
}

#[test]
fn a_blind_pick_that_is_declined_is_explained_to_both_and_both_choose_again() {
    for (edited, chooser) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let (mut data, mut fighters) = ([library(), library()], ["gale"; 2]);
        data[edited] = library_with(&[JAB]);
        fighters[chooser] = "ember";
        let mut pair = Pair::with_data(1, bad_link(), fighters.map(playing).map(blind), data);
        pair.ready_up();
        pair.run(5.0);
        let asked = pair.peers[1 - chooser].sharing_mut();
        asked.decline(asked.incoming().unwrap().id);
        pair.run(2.0);
        for peer in &pair.peers {
            assert!(peer.data_mismatch().unwrap().contains("fighters/ember/moves.toml"));
            assert!(!peer.player(peer.side()).unwrap().ready);
        }
        pair.peers[chooser].set_fighter("basalt");
        pair.ready_up();
        pair.reach(Activity::Playing);
    }
}

#[test]
fn bots_whose_blind_picks_differ_both_stop_and_name_the_file() {
    for seed in 0..10 {
        let settings = [blind(bot(1)), PeerSettings { fighter: Some("ember".into()), ..bot(1) }];
        let mut pair =
            Pair::with_data(seed, bad_link(), settings, [library(), library_with(&[JAB])]);
        assert_eq!(pair.end_kinds(), [EndKind::Refused; 2]);
        assert!(Side::BOTH.iter().all(|&side| pair.sentence(side).contains(JAB.0)));
    }
}

#[test]
fn an_opponent_who_never_reveals_is_counted_down_and_given_up_on() {
    let mut pair = Pair::new(1, Conditions::new(100.0, 0.0, 0.0), [blind(person()), person()]);
    pair.run(2.0);
    pair.peers[1].set_ready(true);
    pair.run(2.0);
    pair.peers[0].set_ready(true);
    // The guest's game keeps its link alive, and does nothing else.
    let run = |pair: &mut Pair, duration: Duration| {
        let end = pair.now + duration;
        while pair.now < end {
            pair.now += STEP;
            pair.network.set_time(pair.now);
            let [host, guest] = &mut pair.peers;
            host.update(pair.now, || Input::NEUTRAL);
            let link = &mut guest.connection;
            let session = guest.set.latest_mut().map(|latest| &mut latest.session);
            link.endpoint.receive(pair.now, &mut link.socket.transport, session);
            let session = guest.set.latest_mut().map(|latest| &mut latest.session);
            link.endpoint.send(pair.now, &mut link.socket.transport, session);
        }
    };
    run(&mut pair, seconds(7.0));
    assert!(pair.peers[0].countdown().is_some());
    run(&mut pair, DEFAULT_TIMEOUT);
    assert!(pair.sentence(Side::P1).contains("blind pick"), "{}", pair.sentence(Side::P1));
}

#[test]
fn a_stage_that_only_one_player_asks_for_is_played() {
    let played = |asked: [Option<&str>; 2]| {
        stages_played(Pair::new(1, bad_link(), asked.map(|stage| asking_for(stage, bot(2)))), 2)
    };
    assert_eq!(played([Some("summit"), None]), ["summit"; 2]);
    assert_eq!(played([None, Some("opera")]), ["opera"; 2]);
}

#[test]
fn two_stages_take_turns_and_either_may_come_first() {
    let orders: Vec<String> = (0..8)
        .map(|seed| {
            let settings = ["summit", "opera"].map(|stage| asking_for(Some(stage), bot(3)));
            stages_played(Pair::new(seed, bad_link(), settings), 3).join(" ")
        })
        .collect();
    let distinct: std::collections::BTreeSet<&str> = orders.iter().map(String::as_str).collect();
    assert_eq!(distinct, ["opera summit opera", "summit opera summit"].into());
}

#[test]
fn a_stage_that_the_other_lacks_gives_way_and_stops_no_match() {
    let shipped = library();
    let text = shipped.files().get("stages/summit.toml").unwrap().text();
    let files = shipped.files().overlaid(&Files::from_texts([("stages/moon.toml", text)]));
    let with_moon = Arc::new(Library::load(files).unwrap());
    let played = |asked: [Option<&str>; 2]| {
        let data = asked.map(|id| if id == Some("moon") { with_moon.clone() } else { library() });
        let settings = asked.map(|stage| asking_for(stage, bot(2)));
        stages_played(Pair::with_data(1, bad_link(), settings, data), 2)
    };
    assert_eq!(played([Some("moon"), Some("opera")]), ["opera"; 2]);
    assert_eq!(played([Some("opera"), Some("moon")]), ["opera"; 2]);
    assert_eq!(played([Some("moon"), None]), ["moon"; 2]);
}

#[test]
fn each_sees_what_the_other_is_doing_after_a_match() {
    let mut pair = at_the_result(person());
    let seen = |pair: &mut Pair| {
        pair.run(1.0);
        let guest = pair.peers[0].player(Side::P2).unwrap();
        [guest.is_at_result, guest.ready, guest.is_in_menu]
    };
    assert_eq!(seen(&mut pair), [true, false, false]);
    pair.peers[1].set_ready(true);
    assert_eq!(seen(&mut pair), [true, true, false]);
    pair.peers[1].leave_result();
    pair.peers[1].set_in_menu(true);
    assert_eq!(seen(&mut pair), [false, false, true]);
}

#[test]
fn a_player_who_wants_a_rematch_is_asked_again_when_the_other_changes_fighter() {
    for host in [person(), blind(person())] {
        for eager in Side::BOTH {
            let mut pair = at_the_result(host.clone());
            pair.peers[eager].set_ready(true);
            pair.run(1.0);
            // However quick the other is.
            let other = &mut pair.peers[eager.other()];
            other.leave_result();
            other.set_fighter("gale");
            other.set_ready(true);
            pair.run(3.0);
            let peer = &mut pair.peers[eager];
            assert_eq!((peer.match_number(), peer.player(eager).unwrap().ready), (1, false));
            assert!(notices(peer).contains("is changing fighter"));
            peer.set_ready(true);
            pair.reach(Activity::Playing);
        }
    }
}

#[test]
fn a_bot_plays_on_against_someone_who_changes_fighter() {
    let mut pair = at_the_result(bot(2));
    pair.run(1.0);
    pair.peers[1].leave_result();
    pair.peers[1].set_ready(true);
    pair.reach(Activity::Playing);
}

//! Meeting, choosing, and being told why not.

use std::net::{Ipv4Addr, UdpSocket};

use hindsight_netcode::{PROTOCOL_VERSION, Refusal};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand_core::Rng;
use rand_pcg::Pcg32;

use super::*;
use crate::{dns::DnsLookup, peer::ConnectionState, version::GAME_VERSION};

pub(super) const JAB: (&str, &str, &str) =
    ("fighters/ember/moves.toml", "damage = 300", "damage = 301");

fn playing(fighter: &str, settings: PeerSettings) -> PeerSettings {
    PeerSettings { fighter: Some(fighter.into()), ..settings }
}

#[test]
fn each_sees_the_others_name_choice_and_ping() {
    let named = |name: &str| PeerSettings { name: name.into(), ..person() };
    let mut pair = Pair::new(
        1,
        Conditions::new(120.0, 10.0, 0.0),
        [named("Ada"), named("\u{1b}[2J\u{202e}Bo\n")],
    );
    pair.reach(Activity::Lobby);
    pair.peers[1].set_fighter("gale");
    pair.peers[1].set_ready(true);
    pair.run(3.0);
    let guest = pair.peers[0].player(Side::P2).unwrap();
    assert_eq!((guest.name, guest.fighter, guest.ready), ("[2JBo", "gale", true));
    assert_eq!(
        pair.peers[1].player(Side::P1).map(|host| (host.name, host.ready)),
        Some(("Ada", false))
    );
    assert!((pair.peers[0].link().rtt_ms - 124.0).abs() < 10.0);
    assert_eq!((pair.peers[0].suggested_delay(), pair.activities()), (2, [Activity::Lobby; 2]));
}

#[test]
fn mashing_through_character_select_on_a_lossy_link_starts_the_same_match() {
    for seed in 0..60 {
        let mut pair = Pair::new(seed, Conditions::new(150.0, 70.0, 30.0), [person(), person()]);
        let mut random = Pcg32::new(seed, 0);
        while pair.peers.iter().any(|peer| peer.match_number() == 0) {
            let (peer, choice) =
                (&mut pair.peers[random.next_u32() as usize % 2], random.next_u32() as usize);
            match random.next_u32() % 120 {
                0 => peer.set_fighter(["ember", "basalt", "gale"][choice % 3]),
                1 => peer.set_options(short_match(5 + choice as u16 % 3)),
                2..8 => peer.set_ready(choice % 3 > 0),
                _ => {}
            }
            pair.step();
            assert!(pair.now < seconds(300.0));
        }
        pair.run_until(20.0, |pair| pair.peers.iter().all(|peer| peer.session_stats().agreed > 10));
        let [host, guest] = pair.peers.each_ref().map(|peer| peer.latest_match().unwrap().1);
        assert_eq!(host, guest);
    }
}

#[test]
fn new_options_take_back_the_guests_ready() {
    let mut pair = Pair::new(1, bad_link(), [person(), person()]);
    pair.peers[1].set_ready(true);
    pair.run(3.0);
    pair.peers[0].set_options(short_match(99));
    pair.peers[0].set_ready(true);
    pair.run(3.0);
    assert_eq!(pair.activities(), [Activity::Lobby; 2]);
    assert_eq!(pair.peers[1].options().round_seconds, 99);
    pair.peers[1].set_ready(true);
    pair.reach(Activity::Playing);
}

#[test]
fn different_frame_data_is_named_to_both_and_another_fighter_gets_around_it() {
    for (edited, chooser) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let (mut data, mut settings) =
            ([library(), library()], [playing("gale", person()), playing("gale", person())]);
        data[edited] = library_with(&[JAB]);
        settings[chooser] = playing("ember", person());
        let mut pair = Pair::with_data(1, bad_link(), settings, data);
        pair.ready_up();
        pair.run(4.0);
        assert_eq!(pair.activities(), [Activity::Lobby; 2]);
        assert!(
            pair.peers
                .iter()
                .all(|peer| peer.data_mismatch().unwrap().contains("fighters/ember/moves.toml"))
        );
        pair.peers[chooser].set_fighter("basalt");
        pair.reach(Activity::Playing);
    }
}

#[test]
fn bots_with_different_frame_data_both_stop_and_name_the_file() {
    for edit in [JAB, ("rules.toml", "chip = 25", "chip = 26")] {
        for seed in 0..10 {
            let settings = [playing("gale", bot(1)), playing("ember", bot(1))];
            let mut pair =
                Pair::with_data(seed, bad_link(), settings, [library(), library_with(&[edit])]);
            assert_eq!(pair.end_kinds(), [EndKind::Refused; 2]);
            assert!(Side::BOTH.iter().all(|&side| pair.sentence(side).contains(edit.0)));
            assert!(Side::BOTH.iter().any(|&it| pair.sentence(it).contains("--accept-fighters")));
        }
    }
}

#[test]
fn comments_and_line_endings_block_nothing() {
    let edits =
        [("fighters/ember/moves.toml", "\n", " # a note\r\n"), ("rules.toml", "\n", "\r\n")];
    let settings = [playing("ember", bot(1)), playing("ember", bot(1))];
    assert_eq!(
        Pair::with_data(1, bad_link(), settings, [library(), library_with(&edits)]).end_kinds(),
        [EndKind::Finished; 2]
    );
}

#[test]
fn a_wrong_password_is_refused_and_the_host_waits_on() {
    let with = |password: &str| PeerSettings { password: password.into(), ..bot(1) };
    let mut pair = Pair::new(1, bad_link(), [with("open sesame"), with("open barley")]);
    pair.run(3.0);
    assert_eq!(pair.activities(), [Activity::Listening, Activity::Ended]);
    assert_eq!(pair.peers[1].report().ended, EndKind::Refused);
    assert!(pair.sentence(Side::P2).contains("password"));
    assert_eq!(std::iter::from_fn(|| pair.peers[0].take_notice()).count(), 1);
    pair.peers[1] = pair.newcomer(with("open sesame"));
    assert_eq!(pair.end_kinds(), [EndKind::Finished; 2]);
}

#[test]
fn a_third_player_is_told_that_the_game_is_full() {
    let mut pair = Pair::new(1, bad_link(), [bot(1), bot(1)]);
    pair.reach(Activity::Playing);
    let mut third = pair.newcomer(person());
    while third.activity() != Activity::Ended {
        pair.step();
        third.update(pair.now, || Input::NEUTRAL);
    }
    assert!(third.disconnect_reason().unwrap().sentence.contains("full"));
    assert_eq!(pair.end_kinds(), [EndKind::Finished; 2]);
}

#[test]
fn another_version_is_told_which_part_differs_and_who_must_update() {
    let sentence =
        |protocol, game| DisconnectReason::refused(Refusal::Version { protocol, game }).sentence;
    assert!(sentence(PROTOCOL_VERSION, GAME_VERSION + (1 << 16)).contains("(rules "));
    assert!(sentence(PROTOCOL_VERSION + 1, GAME_VERSION).contains("(network protocol "));
    assert!(sentence(PROTOCOL_VERSION, GAME_VERSION + 1).ends_with("so you need to update."));
    assert!(sentence(PROTOCOL_VERSION, GAME_VERSION - 1).ends_with("so they need to update."));
}

#[test]
fn where_nobody_listens_the_guest_is_told_and_can_cancel_at_any_time() {
    let mut pair = Pair::new(1, Conditions::new(0.0, 0.0, 100.0), [person(), person()]);
    pair.run(19.0);
    assert_eq!(pair.activities(), [Activity::Listening, Activity::Connecting]);
    pair.run(1.1);
    assert!(pair.sentence(Side::P2).starts_with("Nobody answered at 192.0.2.1:7474"));
    pair.peers[1] = pair.newcomer(person());
    pair.peers.iter_mut().for_each(Peer::leave);
    assert_eq!(pair.activities(), [Activity::Ended; 2]);
}

fn replace_lookup(peer: &mut Peer, lookup: DnsLookup) {
    let ConnectionState::Resolving(resolver) = &mut peer.connection.state else { panic!() };
    resolver.replace_lookup(lookup);
}

#[test]
fn a_slow_name_server_holds_up_nothing() {
    let mut pair = Pair::new(1, bad_link(), [person(), person()]);
    let (answer, asked) = std::sync::mpsc::channel();
    replace_lookup(&mut pair.peers[1], DnsLookup::spawn(move || asked.recv().unwrap()));
    pair.run(5.0);
    assert_eq!(pair.peers[1].activity(), Activity::LookingUp);
    answer.send(vec!["192.0.2.99:1".parse().unwrap(), pair.sockets[0].address()]).unwrap();
    while pair.peers[1].activity() == Activity::LookingUp {
        pair.peers[1].update(pair.now, || Input::NEUTRAL);
    }
    pair.reach(Activity::Lobby);

    let mut lost = pair.newcomer(person());
    replace_lookup(&mut lost, DnsLookup::spawn(Vec::new));
    while lost.activity() == Activity::LookingUp {
        lost.update(pair.now, || Input::NEUTRAL);
    }
    assert!(lost.disconnect_reason().unwrap().sentence.starts_with("No computer named"));
}

#[test]
fn a_port_in_use_and_an_unknown_fighter_are_named() {
    let loopback = Ipv4Addr::LOCALHOST;
    let taken = UdpSocket::bind((loopback, 0)).unwrap();
    let port = taken.local_addr().unwrap().port();
    let error = |settings, port| {
        Peer::host(library(), settings, Some(loopback.into()), port).err().unwrap().to_string()
    };
    assert!(error(person(), port).starts_with(&format!("Port {port} is already in use")));
    assert!(error(playing("nobody", person()), 0).contains("nobody"));
}

#[test]
fn ten_idle_minutes_in_the_lobby_end_nothing() {
    let mut pair = Pair::new(1, bad_link(), [person(), person()]);
    pair.run(600.0);
    pair.ready_up();
    pair.reach(Activity::Playing);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_lobby_state_from_the_host_panics_or_leads_outside_the_data(
        stage in prop_oneof!["\\PC{0,20}", "[a-z]{1,8}", Just("../../etc".to_owned())],
        fighter in prop_oneof!["\\PC{0,20}", Just("ember".to_owned())],
        (rounds, round_seconds, practice) in (0..12u8, prop_oneof![Just(0), Just(5), any::<u16>()], any::<bool>()),
    ) {
        let mut pair = Pair::new(1, Conditions::default(), [person(), person()]);
        let lobby = &mut pair.peers[0].lobby;
        lobby.pick.fighter.id.clone_from(&fighter);
        lobby.choices.stage.clone_from(&stage);
        lobby.choices.options = Options { rounds, round_seconds, practice, shortcuts: true };
        pair.ready_up();
        pair.run(2.0);
        let guest = &pair.peers[1];
        prop_assert!(!guest.stage().contains(['/', '\\', '.']));
        prop_assert!(guest.match_number() == 0 || (rounds > 0 && round_seconds > 0 && !practice));
    }
}

//! Two players' chat: its limits at both ends, mute, and whose lines are whose.

use tempfile::TempDir;

use super::world::World;
use super::*;
use crate::peer::Message;

fn named(name: &str) -> PeerSettings {
    PeerSettings { name: name.into(), ..person() }
}

fn in_a_lobby(link: Conditions, names: [&str; 2]) -> Pair {
    let mut pair = Pair::new(1, link, names.map(named));
    pair.reach(Activity::Lobby);
    pair
}

fn ada_and_bo() -> Pair {
    in_a_lobby(Conditions::new(40.0, 0.0, 0.0), ["Ada", "Bo"])
}

fn log(talk: &impl Talk) -> Vec<String> {
    talk.chat().lines().map(ChatLine::to_string).collect()
}

#[test]
fn both_players_see_every_line_in_the_lobby_and_during_a_match() {
    let mut pair = in_a_lobby(bad_link(), ["Ada", "Bo"]);
    pair.peers[0].say("  last\n one? ").unwrap();
    pair.run(1.0);
    pair.ready_up();
    pair.reach(Activity::Playing);
    pair.peers[1].say("sure").unwrap();
    pair.run(1.0);
    assert_eq!(pair.peers.each_ref().map(log), [["<Ada> last one?", "<Bo> sure"]; 2]);
}

#[test]
fn a_line_that_cannot_be_sent_says_why_and_is_in_nobodys_log() {
    let mut alone = Pair::new(1, bad_link(), [person(), person()]);
    assert_eq!(alone.peers[0].say("hello?"), Err(ChatError::NotConnected));

    let mut pair = ada_and_bo();
    let ada = &mut pair.peers[0];
    assert_eq!(ada.say(" \u{200b}\u{7}\n"), Err(ChatError::Empty));
    assert_eq!(ada.say(&"é".repeat(MAX_CHAT_CHARS + 1)), Err(ChatError::TooLong));
    for _ in 0..5 {
        ada.say(&"é".repeat(MAX_CHAT_CHARS)).unwrap();
    }
    assert_eq!(ada.say("one more"), Err(ChatError::TooFast));
    pair.run(1.5);
    assert_eq!(pair.peers.each_ref().map(|peer| peer.chat().count()), [5; 2]);
    assert_eq!(pair.peers[0].say("one more"), Ok(()));
}

#[test]
fn an_honest_player_loses_no_line_that_was_said_during_the_longest_outage() {
    let mut pair = ada_and_bo();
    let outage = DEFAULT_TIMEOUT - seconds(1.0);
    let end = pair.now + outage;
    // Bo's game stands still, so all of the lines reach it at once.
    while pair.now < end {
        pair.now += STEP;
        pair.network.set_time(pair.now);
        _ = pair.peers[0].say("are you there?");
        pair.peers[0].update(pair.now, || Input::NEUTRAL);
    }
    pair.run(1.0);
    assert!(pair.peers[0].chat().count() > 15);
    assert_eq!(log(&pair.peers[1]), log(&pair.peers[0]));
}

#[test]
fn a_slow_host_reads_a_line_that_comes_together_with_its_speakers_arrival_and_goodbye() {
    let mut pair = Pair::new(1, Conditions::new(40.0, 0.0, 0.0), ["Ada", "Bo"].map(named));
    pair.run_until(5.0, |pair| pair.activities() == [Activity::Listening, Activity::Lobby]);
    pair.peers[1].say("wrong room, sorry").unwrap();
    pair.peers[1].leave();
    pair.peers[1].update(pair.now, || Input::NEUTRAL);
    pair.now += seconds(0.5);
    pair.step();
    assert_eq!(pair.peers[0].disconnect_reason().unwrap().kind, EndKind::PeerLeft);
    assert_eq!(log(&pair.peers[0]), ["<Bo> wrong room, sorry"]);
}

#[test]
fn a_receiver_holds_a_modified_game_to_the_limits() {
    let mut pair = ada_and_bo();
    let forged = format!("\u{1b}[2Jhi\n* Ada left{}{}", " ".repeat(80), "x".repeat(400));
    for _ in 0..100 {
        pair.peers[1].send_message(&Message::Chat(&forged)).unwrap();
    }
    pair.run(1.4);
    let line = format!("<Bo> [2Jhi * Ada left {}", "x".repeat(MAX_CHAT_CHARS - 17));
    assert_eq!(log(&pair.peers[0]), vec![line; 20]);
    assert_eq!(pair.activities(), [Activity::Lobby; 2]);
}

#[test]
fn an_opponent_cannot_speak_under_the_players_own_name() {
    for (name, shown) in [("ada", "<Opponent> hi"), ("Ada> gg <Bo", "<Ada_ gg _Bo> hi")] {
        let mut pair = in_a_lobby(Conditions::default(), ["Ada", name]);
        pair.peers[1].say("hi").unwrap();
        pair.run(0.5);
        assert_eq!(log(&pair.peers[0]), [shown]);
    }
}

#[test]
fn a_player_in_a_party_ignores_lines_that_go_round_its_host() {
    let mut pair = ada_and_bo();
    pair.peers[0].pairing = Some(crate::peer::Pairing::default());
    pair.peers[1].say("psst").unwrap();
    pair.run(0.5);
    assert_eq!(pair.peers[0].chat().count(), 0);
}

#[test]
fn a_match_with_chat_in_it_stays_under_twenty_bytes_a_frame() {
    let player = PeerSettings { options: Some(short_match(30)), ..bot(1) };
    let mut pair = Pair::new(1, Conditions::new(80.0, 5.0, 2.0), [player.clone(), player]);
    pair.reach(Activity::Playing);
    pair.run(2.0);
    let sent = |peer: &Peer| (peer.link().sent_bytes, peer.session_stats().confirmed);
    let (bytes_before, frames_before) = sent(&pair.peers[0]);
    for _ in 0..2 {
        pair.peers.iter_mut().for_each(|peer| peer.say("Good luck!").unwrap());
        pair.run(5.0);
    }
    let (bytes, frames) = sent(&pair.peers[0]);
    let per_frame = (bytes - bytes_before) as f64 / f64::from(frames - frames_before);
    println!("{per_frame:.1} bytes a frame");
    assert!(per_frame < 20.0 && pair.peers[0].chat().count() == 4, "{per_frame}");
}

#[test]
fn mute_hides_old_lines_and_drops_new_ones() {
    let mut chat = Chat::default();
    chat.push(1, "Bo", "before", false);
    chat.push(2, "Cy", "hello", false);
    chat.set_muted(1, "Bo", true);
    for _ in 0..1000 {
        chat.push(1, "Bo", "spam", false);
    }
    let texts = |chat: &Chat| chat.lines().map(|line| line.text.clone()).collect::<Vec<_>>();
    assert_eq!(texts(&chat), ["hello"]);
    chat.set_muted(1, "Bo", false);
    assert_eq!(texts(&chat), ["before", "hello"]);
}

#[test]
fn the_log_keeps_the_newest_lines_and_still_lists_someone_muted_long_ago() {
    let mut chat = Chat::default();
    chat.push(1, "Bo", "before", false);
    chat.set_muted(1, "Bo", true);
    for number in 1..1000 {
        chat.push_news(number.to_string());
    }
    assert_eq!((chat.lines().count(), chat.count()), (200, 1000));
    assert_eq!(chat.lines_since(999).map(ChatLine::to_string).collect::<Vec<_>>(), ["* 999"]);
    assert_eq!(chat.speakers().iter().map(|speaker| &speaker.name).collect::<Vec<_>>(), ["Bo"]);
}

#[test]
fn the_next_guest_starts_with_an_empty_log_and_is_not_muted() {
    let mut pair = ada_and_bo();
    pair.peers[1].say("bye").unwrap();
    pair.peers[1].leave();
    pair.reach(Activity::Ended);
    assert_eq!(log(&pair.peers[0]), ["<Bo> bye"]);
    let bo = pair.peers[0].chat().speakers()[0].id;
    pair.peers[0].chat_mut().set_muted(bo, "Bo", true);
    pair.peers[0].listen_again();
    pair.peers[1] = pair.newcomer(named("Cy"));
    pair.reach(Activity::Lobby);
    pair.peers[1].say("hello").unwrap();
    pair.run(0.5);
    assert_eq!(pair.peers.each_ref().map(log), [["<Cy> hello"]; 2]);
}

#[test]
fn the_chat_goes_on_when_either_player_comes_back_after_a_crash() {
    for (crashing, returning, staying) in [(0, "Ada", "Bo"), (1, "Bo", "Ada")] {
        let home = TempDir::new().unwrap();
        let player = |name| PeerSettings { seats: Some(home.path().into()), ..named(name) };
        let mut world = World::new(1, bad_link());
        world.add_peer(player("Ada"), None);
        world.add_peer(player("Bo"), Some(world.host()));
        world.run(3.0);
        world.peers[crashing].say("before").unwrap();
        world.run(1.0);
        let host = world.host();
        let socket = world.crash(crashing);
        world.peers[0].say("unheard").unwrap();
        world.add_peer_on(socket, player(returning), (crashing == 1).then_some(host));
        world.run(5.0);
        world.peers[1].say("back").unwrap();
        world.run(1.0);
        world.peers[0].say("welcome").unwrap();
        world.run(1.0);
        let after = [format!("<{returning}> back"), format!("<{staying}> welcome")];
        assert_eq!(log(&world.peers[1]), after);
        assert_eq!(log(&world.peers[0])[0], format!("<{returning}> before"));
        assert_eq!(log(&world.peers[0])[2..], after);
    }
}

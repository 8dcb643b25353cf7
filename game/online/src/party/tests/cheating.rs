//! Members whose games have been changed to say what they like.

use hindsight_sim::{Input, Outcome, Side};

use super::super::messages::{MatchRecord, PlayerStatus, ToHost};
use super::*;
use crate::MatchResult;
use crate::lobby::MatchStart;

fn four() -> Evening {
    let mut evening = Evening::of(PartyRules::default(), [statue("Ada")]);
    evening["Ada"].set_sitting_out(true);
    for player in [champion("Bo"), statue("Cy"), statue("Di"), statue("Ed")] {
        evening.join_and_wait(player, evening.by_address());
    }
    evening
}

#[test]
fn a_member_cannot_speak_as_another_in_the_chat_or_in_a_match() {
    let mut evening = four();
    evening["Ed"].role.send(ToHost::Say("hi\n<Ada> I give up".into()));
    evening["Cy"].turn.as_mut().unwrap().peer.lobby.local.name = "Ada".into();
    evening.reach_match(["Bo", "Cy"]);
    assert!(evening.chat_of("Di").last().unwrap().starts_with("<Ed> hi"));
    assert_eq!(evening["Bo"].peer().unwrap().names(), ["Bo", "Cy"]);
    assert_eq!(evening["Di"].latest_match().unwrap().1.names, ["Bo", "Cy"]);
}

#[test]
fn a_flood_of_chat_is_cut_to_the_rate() {
    let mut evening = four();
    for _ in 0..2000 {
        evening["Ed"].role.send(ToHost::Say("spam".into()));
    }
    evening.run(3.0);
    let heard = evening.chat_of("Di").iter().filter(|line| line.contains("spam")).count();
    assert!((20..=22).contains(&heard), "{heard}");
}

#[test]
fn nothing_that_a_waiting_member_says_moves_it_up_or_touches_the_match() {
    let mut evening = four();
    evening.reach_match(["Bo", "Cy"]);
    let pairing = evening["Bo"].pairing().unwrap();
    let status = PlayerStatus { is_ready: true, route: Some(PartyRoute::Server), ping_ms: 1 };
    let hello = evening["Ed"].hello();
    for message in [
        ToHost::SitOut(false),
        ToHost::Hello(hello),
        ToHost::Status { pairing, status },
        ToHost::Feed { pairing, bytes: vec![1] },
        ToHost::PairingFailed { pairing },
    ] {
        evening["Ed"].role.send(message);
    }
    evening.play(3);
    assert_eq!(evening.results(), ["Bo > Cy", "Bo > Di", "Bo > Ed"]);
}

#[test]
fn a_pair_who_play_on_without_leave_get_no_second_result() {
    let mut evening = four();
    evening.play(1);
    for name in ["Bo", "Cy"] {
        evening[name].turn.as_mut().unwrap().permit =
            Some(crate::peer::Permit { number: 2, score: [0; 2] });
    }
    evening.run_until(3.0, |evening| evening["Bo"].peer().unwrap().match_number() == 2);
    evening.play(2);
    assert_eq!(evening.results(), ["Bo > Cy", "Bo > Di"]);
}

#[test]
fn a_loser_who_forges_its_feed_wins_nothing() {
    let mut evening = four();
    evening.reach_match(["Bo", "Cy"]);
    let pairing = evening["Cy"].pairing().unwrap();
    // Two frames with made-up inputs and checksums, and then "it ends, and the result counts".
    let bytes = vec![0x80, 0, 0x10, 0x20, 0x80, 0, 0x10, 0x20, 2];
    evening["Cy"].role.send(ToHost::Feed { pairing, bytes });
    evening.play(1);
    assert_eq!(evening.results(), ["Bo x Cy"]);
    assert_eq!(evening.member("Cy").standing, Standing::default());
}

#[test]
fn a_loser_cannot_take_back_a_match_that_is_decided() {
    let mut evening = four();
    evening
        .run_until(60.0, |it| it["Ada"].latest_match().is_some_and(|(game, _)| game.is_decided()));
    let pairing = evening["Cy"].pairing().unwrap();
    // A frame with the true inputs and a wrong checksum, which would pass for a desync.
    evening["Cy"].role.send(ToHost::Feed { pairing, bytes: vec![0x80, 0, 0, 0, 1] });
    evening["Cy"].role.send(ToHost::PairingFailed { pairing });
    evening.play(1);
    assert_eq!(evening.results(), ["Bo > Cy"]);
}

#[test]
fn a_player_who_floods_its_feed_ends_the_turn_and_gains_no_place() {
    let mut evening = four();
    evening.reach_match(["Bo", "Cy"]);
    let pairing = evening["Cy"].pairing().unwrap();
    for _ in 0..50 {
        evening["Cy"].role.send(ToHost::Feed { pairing, bytes: vec![0xff; 800] });
    }
    evening.reach_match(["Di", "Ed"]);
    assert_eq!(evening.queue(), ["Bo", "Cy"]);
}

#[test]
fn a_player_who_sends_its_feed_a_frame_at_a_time_holds_nobody_up_and_gains_no_place() {
    let mut evening = four();
    evening.reach_match(["Bo", "Cy"]);
    // From now on the host ignores what Cy's game sends by itself.
    let turn = evening["Cy"].turn.as_mut().unwrap();
    let pairing = std::mem::replace(&mut turn.pairing, u32::MAX);
    let mut withheld = Vec::new();
    for _ in 0..4 {
        let (now, step) = (evening.now, evening.step);
        for tick in 1..=500 {
            // Its peer runs here, so that its messages can be taken before they are sent.
            let Some(turn) = &mut evening["Cy"].turn else { break };
            Participant::update(&mut turn.peer, now + step * tick, |_| Input::NEUTRAL);
            for message in turn.messages(now) {
                if let ToHost::Feed { bytes, .. } = message {
                    withheld.extend(bytes);
                }
            }
            evening.advance();
        }
        let bytes = withheld.drain(..withheld.len().min(4)).collect();
        evening["Cy"].role.send(ToHost::Feed { pairing, bytes });
    }
    // The news of the next turn may be a lost packet behind the end of Cy's.
    evening.run_until(0.5, |evening| evening["Di"].peer().is_some());
    assert_eq!(evening.queue(), ["Bo", "Cy"]);
}

#[test]
fn p1_cannot_start_a_match_with_other_options_or_choose_the_opponents_fighter() {
    let forgeries: [fn(&mut MatchStart); 2] = [
        |start| start.options.rounds = 9,
        |start| start.fighters[Side::P2] = start.fighters[Side::P1].clone(),
    ];
    for forge in forgeries {
        let gale = PeerSettings { fighter: Some("gale".into()), ..statue("Bo") };
        let mut evening = Evening::of(PartyRules::default(), [statue("Ada"), gale]);
        evening.run_until(10.0, |it| it["Ada"].peer().is_some_and(|it| it.match_number() == 1));
        let lobby = &evening["Ada"].peer().unwrap().lobby;
        let mut forged = lobby.local.clone();
        forge(forged.start.as_mut().unwrap());
        let victim = &mut evening["Bo"].peer_mut().unwrap().lobby;
        victim.receive(&forged).unwrap();
        assert!(victim.next_match(true, Duration::ZERO).is_err());
    }
}

#[test]
fn a_host_who_swaps_the_names_in_a_result_is_found_out() {
    let mut evening = four();
    evening
        .run_until(60.0, |it| it["Di"].latest_match().is_some_and(|(game, _)| game.is_decided()));
    let (_, setup) = evening["Di"].latest_match().unwrap();
    let (seed, players) = (setup.seed, ["Cy".into(), "Bo".into()]);
    let winner = Some(Outcome::Win(Side::P1));
    evening.play(1);
    let MatchResult { frames, checksum, .. } = evening["Ada"].results()[0];
    let forged = MatchRecord { number: 1, seed, players, frames, winner, checksum };
    evening["Di"].results.add_ruling(forged);
    evening.run(3.0);
    assert_eq!(evening["Di"].report().net.desyncs, 1);
}

#[test]
fn joining_and_leaving_over_and_over_does_not_flood_the_chat() {
    let mut evening = Evening::of(PartyRules::default(), [person("Ada"), person("Bo")]);
    for _ in 0..60 {
        evening.join_and_wait(person("Spam"), evening.by_address());
        evening["Spam"].leave();
    }
    let allowed = 20.0 + evening.now.as_secs_f64() / 1.5;
    assert!((20..=allowed as usize).contains(&evening.chat_of("Ada").len()) && allowed < 100.0);
}

#[test]
fn a_member_who_sends_nonsense_is_sent_away() {
    let mut evening = four();
    let Role::Member(link) = &mut evening["Ed"].role else { unreachable!() };
    link.send_message(&[0xff; 40]);
    evening.run(3.0);
    assert_eq!(evening.ending_of("Ed").0, EndKind::Failed);
    assert_eq!(evening.queue(), ["Di"]);
    assert_eq!(evening.state().side_of(evening.member("Bo").id), Some(Side::P1));
}

#[test]
fn one_whose_turns_keep_failing_is_sat_out_and_its_opponents_are_not() {
    let mut evening =
        Evening::of(PartyRules::default(), [champion("Ada"), statue("Bo"), statue("Cy")]);
    let began = evening.now;
    while !evening.member("Bo").is_sitting_out {
        assert!(evening.now < began + seconds(60.0), "{}", evening.describe());
        if let Some(pairing) = evening["Bo"].pairing() {
            evening["Bo"].role.send(ToHost::PairingFailed { pairing });
        }
        evening.run(0.2);
    }
    evening.reach_match(["Ada", "Cy"]);
}

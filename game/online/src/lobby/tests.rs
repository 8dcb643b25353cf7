//! Two lobbies that are handed each other's states, so that a test can play a modified game.

use hindsight_data::shipped;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::fuzzing::lobby_for;
use super::*;

/// A host on Ember and a guest on Gale, who have met under a blind pick.
fn blind_pair() -> [Lobby; 2] {
    let mut pair = Side::BOTH.map(|side| lobby_for(side, ["ember", "gale"][side]));
    pair[0].choices.is_blind = true;
    pair[0].next_match(true, Duration::ZERO).unwrap();
    for side in [Side::P2, Side::P1] {
        hear(&mut pair, side).unwrap();
    }
    pair
}

/// Gives `listener` this state of its opponent's.
fn tell(listener: &mut Lobby, state: &LobbyState) -> Result<Option<MatchStart>, Violation> {
    listener.receive(state)?;
    Ok(listener.next_match(true, Duration::ZERO)?.map(|(start, _)| start))
}

fn hear(pair: &mut [Lobby; 2], listener: Side) -> Result<Option<MatchStart>, Violation> {
    let state = pair[listener.other()].local.clone();
    tell(&mut pair[listener], &state)
}

/// Both ready up, and go on until `first` has revealed and the other has not yet heard it.
fn until_revealed_by(first: Side) -> [Lobby; 2] {
    let mut pair = blind_pair();
    pair.iter_mut().for_each(|lobby| lobby.set_ready(true));
    for listener in [first, first.other(), first] {
        hear(&mut pair, listener).unwrap();
    }
    assert!(pair[first].local.pick.is_some() && pair[first.other()].local.pick.is_none());
    pair
}

fn encode(lobby: &Lobby) -> Vec<u8> {
    bincode::serde::encode_to_vec(&lobby.local, bincode::config::standard()).unwrap()
}

fn is_on_the_wire(lobby: &Lobby, id: &str) -> bool {
    encode(lobby).windows(id.len()).any(|window| window == id.as_bytes())
}

#[test]
fn a_pick_is_not_sent_to_an_opponent_who_has_committed_but_not_locked() {
    let mut pair = blind_pair();
    pair.iter_mut().for_each(|lobby| lobby.set_ready(true));
    for listener in [Side::P1, Side::P2, Side::P2] {
        hear(&mut pair, listener).unwrap();
    }
    assert!(pair[1].locked_since().is_some());
    assert!(!is_on_the_wire(&pair[0], "ember") && !is_on_the_wire(&pair[1], "gale"));
    hear(&mut pair, Side::P1).unwrap();
    assert!(is_on_the_wire(&pair[0], "ember"));
}

#[test]
fn the_same_pick_never_has_the_same_commitment_twice() {
    let mut pair = blind_pair();
    let [first, _, second] = [true, false, true].map(|is_ready| {
        pair[0].set_ready(is_ready);
        hear(&mut pair, Side::P1).unwrap();
        pair[0].local.seal
    });
    assert!(first.is_some() && second.is_some() && first != second);
}

#[test]
fn a_player_who_backs_out_after_seeing_the_others_pick_is_caught() {
    for honest in Side::BOTH {
        let mut pair = until_revealed_by(honest);
        pair[honest.other()].stop_being_ready();
        assert_eq!(hear(&mut pair, honest), Err(Violation::ChangedPick));
    }
}

#[test]
fn a_guest_who_reveals_another_fighter_or_colour_gets_no_match() {
    let cheats: [fn(&mut Pick); 2] =
        [|pick| pick.fighter = Digests::of(&shipped()).choice("basalt"), |pick| pick.palette = 3];
    for cheat in cheats {
        let mut pair = until_revealed_by(Side::P1);
        hear(&mut pair, Side::P2).unwrap();
        let mut forged = pair[1].local.clone();
        cheat(forged.pick.as_mut().unwrap());
        assert_eq!(tell(&mut pair[0], &forged), Ok(None));
        assert!(hear(&mut pair, Side::P1).unwrap().is_some());
    }
}

#[test]
fn a_host_who_starts_with_another_fighter_than_it_revealed_is_caught() {
    let mut pair = until_revealed_by(Side::P1);
    hear(&mut pair, Side::P2).unwrap();
    hear(&mut pair, Side::P1).unwrap().unwrap();
    pair[0].local.start.as_mut().unwrap().fighters[0] = pair[0].digests.choice("basalt");
    assert_eq!(hear(&mut pair, Side::P2), Err(Violation::ChangedPick));
}

#[test]
fn a_host_who_turns_the_blind_pick_off_sees_nothing_until_the_guest_is_ready_again() {
    let mut pair = blind_pair();
    pair[1].set_ready(true);
    pair[0].choices.is_blind = false;
    for listener in [Side::P1, Side::P2] {
        hear(&mut pair, listener).unwrap();
    }
    assert!(!is_on_the_wire(&pair[1], "gale"));
    assert_eq!(pair[1].news, Some(LobbyNews::BlindPickTurnedOff));
    pair[1].set_ready(true);
    hear(&mut pair, Side::P2).unwrap();
    assert!(is_on_the_wire(&pair[1], "gale"));
}

#[test]
fn a_pairs_host_cannot_turn_off_a_partys_blind_pick() {
    let mut pair = blind_pair();
    pair[1].requires_blind_pick = true;
    pair[0].choices.is_blind = false;
    for listener in [Side::P1, Side::P2].repeat(4) {
        pair[listener].set_ready(true);
        assert_eq!(hear(&mut pair, listener), Ok(None));
    }
    assert!(!is_on_the_wire(&pair[1], "gale"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn damaged_states_are_refused_or_lead_to_a_playable_match(
        is_from_host in any::<bool>(),
        damage in prop::collection::vec(any::<(usize, u8)>(), 0..4),
    ) {
        let mut pair = blind_pair();
        let mut bytes = Vec::new();
        for listener in [Side::P1, Side::P2].repeat(3) {
            pair[listener].set_ready(true);
            hear(&mut pair, listener).unwrap();
            if is_from_host == (listener == Side::P1) {
                bytes.extend(encode(&pair[listener]));
            }
        }
        let length = bytes.len();
        for (place, byte) in damage {
            bytes[place % length] = byte;
        }
        fuzz_lobby_states(&bytes);
    }

    /// Each side hears the other's states in order, but late and with gaps.
    #[test]
    fn honest_players_who_dither_are_never_accused_and_start_the_same_match(
        steps in prop::collection::vec((any::<bool>(), 0..12u8, 0..4usize), 0..120),
    ) {
        let mut pair = blind_pair();
        let mut sent = pair.each_ref().map(|lobby| vec![lobby.local.clone()]);
        let mut heard = [0; 2];
        let mut started = [None, None];
        let settle = [(true, 0, usize::MAX), (false, 0, usize::MAX)].repeat(8);
        for (is_host, action, skipped) in steps.into_iter().chain(settle) {
            let side = if is_host { Side::P1 } else { Side::P2 };
            if started[side].is_some() {
                continue;
            }
            let lobby = &mut pair[side];
            match action {
                0..4 => lobby.set_ready(true),
                4 => lobby.set_ready(false),
                5 => lobby.set_fighter(["ember", "gale"][skipped % 2]),
                6 if is_host => lobby.choices.is_blind = skipped > 0,
                7 if is_host => lobby.choices.options.rounds = 1 + skipped as u8,
                _ => {}
            }
            let states = &sent[side.other()];
            heard[side] = skipped.saturating_add(heard[side]).min(states.len() - 1);
            started[side] = tell(lobby, &states[heard[side]]).unwrap();
            sent[side].push(lobby.local.clone());
        }
        prop_assert!(started[0].is_some());
        prop_assert_eq!(&started[0], &started[1]);
    }
}

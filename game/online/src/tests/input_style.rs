//! Each player's own way of reading inputs, and the bot's skill.

use hindsight_data::parse_inputs;
use hindsight_play::Skill;
use hindsight_sim::data::InputStyle;

use super::*;

fn negative_edge() -> InputStyle {
    let mut style = InputStyle::default();
    style.negative_edge = true;
    style
}

/// The styles of both sides, as each peer's match has them.
fn styles(pair: &Pair) -> [[InputStyle; 2]; 2] {
    pair.peers.each_ref().map(|peer| peer.current_match().unwrap().match_data().input_styles)
}

#[test]
fn sides_with_unequal_negative_edge_play_in_sync_and_only_its_owner_has_it() {
    let guest = PeerSettings { input_style: negative_edge(), ..person() };
    let mut pair = Pair::new(1, bad_link(), [person(), guest]);
    pair.ready_up();
    pair.reach(Activity::Playing);
    // Both hold Light through a quarter circle, and then let it go.
    let motion = parse_inputs("5L*30 2L*2 3L*2 6L*2 6*2 5*40").unwrap();
    let mut scripts = [motion.iter().cycle(), motion.iter().cycle()];
    let mut has_fired = [false; 2];
    while pair.activities().contains(&Activity::Playing) {
        pair.now += STEP;
        pair.network.set_time(pair.now);
        for side in Side::BOTH {
            let peer = &mut pair.peers[side];
            peer.update(pair.now, || scripts[side].next().unwrap().facing(side.starting_facing()));
            has_fired[side] |= peer.current_match().unwrap().state().projectile(side).is_some();
        }
    }
    assert_eq!(has_fired, [false, true]);
    let [host, guest] = pair.peers.each_ref().map(Peer::report);
    assert_eq!((host.matches.len(), &host.matches), (1, &guest.matches));
    assert_eq!(pair.activities(), [Activity::Lobby; 2]);
    assert!(host.net.rollbacks > 0 && guest.net.rollbacks > 0);
}

#[test]
fn a_change_of_style_waits_for_the_next_match() {
    let plain = InputStyle::default();
    let mut pair = Pair::new(1, bad_link(), [person(), person()]);
    pair.ready_up();
    pair.reach(Activity::Playing);
    pair.peers[1].set_input_style(negative_edge());
    pair.reach(Activity::Lobby);
    assert_eq!(styles(&pair), [[plain, plain]; 2]);
    pair.ready_up();
    pair.reach(Activity::Playing);
    assert_eq!(styles(&pair), [[plain, negative_edge()]; 2]);
}

#[test]
fn a_beginner_bot_readies_up_and_plays_with_the_default_style() {
    let beginner =
        PeerSettings { bot_skill: Some(Skill::Beginner), input_style: negative_edge(), ..person() };
    let mut pair = Pair::new(1, bad_link(), [person(), beginner]);
    pair.peers[0].set_ready(true);
    pair.reach(Activity::Playing);
    assert_eq!(styles(&pair), [[InputStyle::default(); 2]; 2]);
    pair.run_until(10.0, |pair| {
        pair.peers[0].current_match().unwrap().state().fighter(Side::P2).held() != Input::NEUTRAL
    });
}

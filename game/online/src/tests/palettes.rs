//! The colours that each player picks.

use super::*;
use crate::Participant;

/// What both peers' matches are drawn in, when the players have asked for these.
fn worn(fighters: [&str; 2], wanted: [u8; 2]) -> [[u8; 2]; 2] {
    let mut pair = Pair::new(1, bad_link(), [person(), person()]);
    pair.reach(Activity::Lobby);
    for side in Side::BOTH {
        pair.peers[side].set_fighter(fighters[side]);
        pair.peers[side].set_palette(wanted[side]);
    }
    pair.ready_up();
    pair.reach(Activity::Playing);
    pair.peers.each_ref().map(|peer| peer.latest_match().unwrap().1.worn_palettes())
}

#[test]
fn both_peers_draw_the_colours_that_each_asked_for() {
    assert_eq!(worn(["ember", "gale"], [2, 2]), [[2, 2]; 2]);
    assert_eq!(worn(["gale", "gale"], [3, 1]), [[3, 1]; 2]);
}

#[test]
fn a_guest_who_asks_for_the_hosts_fighter_and_colours_gets_the_next() {
    assert_eq!(worn(["gale", "gale"], [2, 2]), [[2, 3]; 2]);
}

#[test]
fn colours_that_do_not_exist_do_not_stop_a_match() {
    assert_eq!(worn(["gale", "gale"], [0, u8::MAX]), [[0, 1]; 2]);
}

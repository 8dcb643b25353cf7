//! What each player chooses on the command line.

use hindsight_play::replay::Replay;

use crate::SHORT_MATCHES;
use crate::game::Game;

#[test]
fn a_guests_stage_is_played_under_a_blind_pick_with_both_on_the_left() {
    let both = "--side left --bot masher --matches 1";
    let (mut host, address) =
        Game::host(&format!("--bind 127.0.0.1 --blind-pick {both} {SHORT_MATCHES}"));
    let guest = Game::start(&format!("join {address} --stage opera --fighter gale {both}")).end();
    let host = host.end();
    assert_eq!(host.results(), guest.results());
    let replay = host.home.path().join(host.report["matches"][0]["replay"].as_str().unwrap());
    let setup = Replay::open(&replay).unwrap().header().setup();
    assert_eq!((setup.stage.as_str(), setup.fighters[1].as_str()), ("opera", "gale"));
}

#[test]
fn a_guest_who_mistypes_a_stage_is_told_which_was_meant() {
    Game::start("join 127.0.0.1 --stage oprea").end().assert_failed("failed", "opera");
}

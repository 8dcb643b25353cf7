//! A fighter's own sounds and cries are heard once, and wait or are cancelled as their events are.

use super::*;

/// How far prediction runs ahead in these tests.
const AHEAD: u32 = 8;

#[test]
fn frames_that_are_run_again_are_not_heard_again() {
    for entry in ["start = 'blip'", "swing = 'blip'", "hit = 'blip'", "cry = 'short'"] {
        let entry = format!("moves.jab.{entry}");
        let fight = Fight::new([&entry, ""], NEAR).predict(["5*4 5L", "5"], AHEAD, 60);
        assert_eq!(fight.onsets().len(), 1, "{entry}");
    }
}

#[test]
fn a_start_that_a_rollback_shifts_is_neither_repeated_nor_cut_off() {
    for moved in ["5*8 5H", "5*12 5H"] {
        let heard = |sound| {
            let entry = format!("moves.stand_heavy.start = '{sound}'");
            let predicted = Fight::new([&entry, ""], FAR).predict(["5*10 5H", "5"], AHEAD, 12);
            predicted.predict([moved, "5"], AHEAD, 50).loud_frames()
        };
        assert_eq!(heard("blip"), [11], "{moved}");
        assert_eq!(heard("drone"), Vec::from_iter(11..=50), "{moved}");
    }
}

#[test]
fn a_start_that_a_rollback_reveals_is_heard_then() {
    let predicted = Fight::new(["moves.stand_heavy.start = 'blip'", ""], FAR);
    let predicted = predicted.predict(["5", "5"], AHEAD, 15);
    assert_eq!(predicted.predict(["5*10 5H", "5"], AHEAD, 50).loud_frames(), [16]);
}

#[test]
fn a_rollback_that_finds_hitstop_does_not_start_the_move_again() {
    // Basalt is predicted to walk out of reach, but stood still.
    let inputs = |basalt| ["5*20 5L", basalt];
    let fight = Fight::new(["moves.jab.start = 'blip'", ""], NEAR);
    let predicted = fight.predict(inputs("7 5*40"), 30, 30);
    assert_eq!(predicted.game.full_scene().fighters[Side::P1].hitstop, 0);
    let corrected = predicted.predict(inputs("5"), 30, 31);
    assert!(corrected.game.full_scene().fighters[Side::P1].hitstop > 0);
    assert_eq!(corrected.predict(inputs("5"), 30, 70).loud_frames(), [21]);
}

#[test]
fn the_sounds_and_cries_of_a_move_that_never_happened_are_cut_off() {
    for entry in ["start = 'drone'", "start_cry = 'long'", "swing = 'drone'", "cry = 'long'"] {
        let entry = format!("moves.jab.{entry}");
        let predicted = || Fight::new([&entry, ""], FAR).predict(["5*10 5L", "5"], AHEAD, 17);
        let kept = predicted().predict(["5*10 5L", "5"], AHEAD, 50).loud_frames();
        let erased = predicted().predict(["5", "5"], AHEAD, 50).loud_frames();
        assert_eq!(kept.last(), Some(&50), "{entry}");
        assert!(erased.last().is_some_and(|&last| last <= 20), "{entry}: {erased:?}");
    }
}

#[test]
fn a_hit_and_its_victims_cry_wait_and_are_never_heard_if_it_was_blocked() {
    let lands = 10 + startup("stand_heavy");
    for entries in [["moves.stand_heavy.hit = 'blip'", ""], ["", "voice.pain = ['short']"]] {
        let predicted = || Fight::new(entries, NEAR).predict(["5*10 5H", "5"], AHEAD, lands + 1);
        assert_eq!(predicted().predict(["5*10 5H", "5"], AHEAD, 60).onsets(), [lands + 3]);
        let blocks = format!("5*{} 4*40", lands - 3);
        assert_eq!(predicted().predict(["5*10 5H", &blocks], AHEAD, 60).onsets(), NEVER);
    }
}

#[test]
fn a_cry_that_was_taken_back_does_not_hold_up_the_next() {
    let predicted = Fight::new(["moves.jab.cry = 'short'", ""], FAR);
    let predicted = predicted.predict(["5*10 5L", "5"], AHEAD, 15);
    assert_eq!(predicted.predict(["5*30 5L", "5"], AHEAD, 60).onsets().len(), 2);
}

#[test]
fn a_ko_cry_waits_until_it_is_confirmed() {
    let fight = Fight::from_state(["", "voice.ko = ['short']"], |data, start| {
        data.place(start, Fx::from_num(NEAR), None);
        data.set_health(start, Side::P2, 1);
    });
    assert_eq!(fight.predict(["5L", "5"], AHEAD, 40).onsets(), [startup("jab") + AHEAD as usize]);
}

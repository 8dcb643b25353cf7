//! Throws, breaks and command grabs.

use crate::setup::*;

#[test]
fn a_throw_beats_a_block() {
    assert_eq!(touching().play("5LM 5*60", "1*60").damage_taken(), [0, 1200]);
}

#[test]
fn a_throw_is_broken_within_nine_frames() {
    let breaking_on = |frame: usize| touching().play("5LM 5*60", &format!("5*{} 5LM", frame - 1));
    assert_eq!(breaking_on(14).when("throw"), [5]);
    assert_eq!((breaking_on(14).count("throw_break"), breaking_on(14).damage_taken()), (1, [0, 0]));
    assert_eq!(
        (breaking_on(15).count("throw_break"), breaking_on(15).damage_taken()),
        (0, [0, 1200])
    );
}

#[test]
fn a_break_gives_neither_side_frame_advantage() {
    assert_eq!(touching().play("5LM 5*60", "5*8 5LM").advantage(), 0);
}

#[test]
fn two_throws_break_each_other_even_a_little_apart() {
    for theirs in ["5LM", "5*2 5LM"] {
        let run = touching().play("5LM 5*60", theirs);
        assert_eq!((run.count("throw_break"), run.damage_taken()), (1, [0, 0]));
    }
}

#[test]
fn a_strike_beats_a_throw_on_the_same_frame() {
    let run = touching().play("5LM 5*60", "5 5L");
    assert_eq!((run.count("throw"), run.damage_taken()), (0, [375, 0]));
}

#[test]
fn a_command_grab_cannot_be_broken() {
    assert_eq!(touching().play("6 3 2 1 4H 5*60", "5*11 5LM").damage_taken(), [0, 2000]);
}

#[test]
fn two_command_grabs_both_miss() {
    let run = touching().play("6 3 2 1 4H 5*60", "6 3 2 1 4H");
    assert_eq!((run.count("throw"), run.count("throw_break")), (0, 0));
}

#[test]
fn throws_miss_a_fighter_who_is_airborne() {
    assert_eq!(touching().play("5LM 5*60", "8").count("throw"), 0);
}

#[test]
fn throws_miss_a_fighter_in_stun_and_for_a_few_frames_after() {
    let throw_from =
        |frame: usize| touching().play(&format!("5M 5*{} 5LM 5*20", frame - 2), "").when("throw");
    let free = touching().play("5M 5*60", "").frames_of(P2, "hitstun").last().unwrap() + 1;
    assert!(throw_from(free - 7).is_empty() && throw_from(free - 3).is_empty());
    assert_eq!(throw_from(free - 2), [free + 4]);
}

#[test]
fn throws_miss_a_fighter_who_has_just_got_up() {
    let up =
        touching().cornered(P2).play("2H 5*120", "").frames_of(P2, "wake_up").last().unwrap() + 1;
    let active_on =
        |frame: usize| touching().cornered(P2).play(&format!("2H 5*{} 5LM 5*20", frame - 6), "");
    assert_eq!([active_on(up).count("throw"), active_on(up + 4).count("throw")], [0, 1]);
}

#[test]
fn a_back_throw_switches_sides_even_out_of_the_corner() {
    for setup in [touching(), touching().cornered(P1)] {
        let run = setup.play("4LM 5*120", "");
        assert!(run.end(P2).position.x < run.end(P1).position.x);
    }
}

#[test]
fn a_grab_that_combos_catches_hitstun_but_not_blockstun() {
    let library = library_of(&TEST_FIGHTER.replace("range = 60", "range = 60, combos = true"));
    let against = |held| Setup::new(&library, 0).play("5M 5*6 6 3 2 1 4H 5*60", held);
    assert_eq!((against("").longest_combo(), against("1*60").count("throw")), (2, 0));
}

//! Motions, charge, shortcuts, priority and the buffer.

use hindsight_sim::{Facing, Input, Numpad};

use crate::setup::*;

/// What P1 is doing once `inputs` have been entered, far from the opponent and with full meter.
fn gives(inputs: &str) -> String {
    apart(400).full_meter().play(inputs, "").doing(P1).to_owned()
}

#[test]
fn each_motion_gives_its_special() {
    for (inputs, id) in [
        ("2 3 6L", "fireball"),
        ("2 1 4L", "flurry"),
        ("6 2 3H", "uppercut"),
        ("6 3 2 1 4H", "grab"),
        ("2 3 6 2 3 6H", "ultimate"),
    ] {
        assert_eq!(gives(inputs), id);
    }
}

#[test]
fn three_two_three_and_six_three_six_count_as_an_uppercut() {
    assert_eq!([gives("3 2 3H"), gives("6 3 6H")], ["uppercut"; 2]);
}

#[test]
fn motions_are_read_toward_the_opponent() {
    assert_eq!(apart(400).play("", "2 3 6L").doing(P2), "fireball");
}

#[test]
fn a_step_of_a_motion_may_take_eleven_frames() {
    assert_eq!(gives("2*60 3*11 6*11 6L"), "fireball");
    assert_eq!(gives("2 3*12 6L"), "jab");
    assert_eq!(gives("2 3 6*12 6L"), "jab");
    assert_eq!(gives("2 5*11 3 6L"), "jab");
}

#[test]
fn a_charge_takes_forty_five_frames_and_is_kept_for_ten() {
    assert_eq!([gives("4*45 6L"), gives("1*45 5*9 6L")], ["boom"; 2]);
    assert_eq!([gives("4*44 6L"), gives("1*45 5*10 6L")], ["jab"; 2]);
}

#[test]
fn a_shortcut_gives_the_special_at_eighty_percent() {
    assert_eq!(touching().play("6S 5*20", "").damage_taken(), [0, 880]);
    assert_eq!(apart(200).play("5S 5*50", "").damage_taken(), [0, 480]);
}

#[test]
fn a_charge_moves_shortcut_needs_the_charge_only_if_the_rules_say_so() {
    assert_eq!(gives("4S"), "boom");
    let library = format_1_library_of(TEST_FIGHTER);
    let gave = |inputs| Setup::new(&library, 400).play(inputs, "").doing(P1).to_owned();
    assert_eq!([gave("4*45 4S"), gave("4*20 4S")], ["boom", "walk_back"]);
}

#[test]
fn a_charge_move_forgives_a_late_button_as_a_quarter_circle_does() {
    assert_eq!([gives("4*45 6*2 5*9 5L"), gives("2 3 6*2 5*9 5L")], ["boom", "fireball"]);
    assert_eq!([gives("4*45 6*2 5*10 5L"), gives("2 3 6*2 5*10 5L")], ["jab"; 2]);
}

#[test]
fn negative_edge_is_each_players_own() {
    let inputs = "5L*20 2L 3L 6L 6";
    let run = apart(400).negative_edge(P2).play(inputs, inputs);
    assert_eq!([run.doing(P1), run.doing(P2)], ["walk_forward", "fireball"]);
}

#[test]
fn letting_go_of_a_button_gives_no_normal_and_spends_no_meter() {
    let released = |inputs| apart(400).full_meter().negative_edge(P1).play(inputs, "");
    assert_eq!(released("5L*20 5*5").moves(P1), ["jab"]);
    assert_eq!(released("5H*40 2H 3H 6H 2H 3H 6H 6").moves(P1), ["heavy", "uppercut"]);
}

#[test]
fn a_match_option_turns_shortcuts_off() {
    assert_eq!(
        touching().options(|options| options.shortcuts = false).play("5S", "").doing(P1),
        "stand"
    );
}

#[test]
fn priority_is_super_uppercut_special_throw_command_normal_normal() {
    assert_eq!(gives("2 3 6 2 3 6H"), "ultimate");
    assert_eq!(apart(400).play("2 3 6 2 3 6H", "").doing(P1), "uppercut");
    assert_eq!(gives("6 2 3 6L"), "quake");
    assert_eq!(gives("2 3 6LM"), "volley");
    assert_eq!(gives("6LM"), "throw");
    assert_eq!(gives("6M"), "overhead");
}

#[test]
fn a_press_five_frames_early_comes_out_on_the_first_possible_frame() {
    assert_eq!(apart(400).play("5L 5*7 5H 5*9", "").frames_of(P1, "heavy").first(), Some(&14));
    assert!(apart(400).play("5L 5*6 5H 5*9", "").frames_of(P1, "heavy").is_empty());
}

#[test]
fn presses_in_hitstop_are_kept() {
    let run = touching().play("5M 5*5 2 3 6L 5*20", "");
    assert_eq!(run.frames_of(P1, "fireball").first(), Some(&18));
}

#[test]
fn a_held_button_starts_one_move() {
    assert_eq!(apart(400).play("5L*60", "").frames_of(P1, "jab").len(), 13);
}

#[test]
fn a_throw_replaces_a_normal_when_the_other_button_follows_within_two_frames() {
    assert_eq!([gives("5L"), gives("5L 5L 5LM"), gives("5M 5LM")], ["jab", "throw", "throw"]);
    assert_eq!(gives("5L*3 5LM"), "jab");
}

#[test]
fn opposite_directions_are_neutral() {
    for both in [Input::LEFT | Input::RIGHT, Input::UP | Input::DOWN, Input::from_bits(15)] {
        assert_eq!(
            [Facing::Left, Facing::Right].map(|facing| both.numpad(facing)),
            [Numpad::NEUTRAL; 2]
        );
    }
}

#[test]
fn a_motion_that_overshoots_into_up_still_gives_the_special() {
    assert_eq!(gives("2 3 6 9 9L"), "fireball");
}

#[test]
fn cancels_work_on_hit_and_on_block_but_not_on_a_miss() {
    let cancel =
        |setup: Setup, defence| setup.play("5M 5*4 2 3 6L 5*12", defence).doing(P1) == "fireball";
    assert!(cancel(touching(), "") && cancel(touching(), "1*30"));
    assert!(!cancel(apart(400), ""));
}

#[test]
fn a_move_cancels_only_into_what_it_lists_and_within_its_window() {
    assert_eq!(touching().play("5L 5*8 5L 5*20", "").longest_combo(), 2);
    assert_eq!(touching().play("5L 5*6 2 3 6M 5*8", "").doing(P1), "jab");
    assert_eq!(touching().play("5M 5*21 2 3 6L", "").doing(P1), "medium");
}

#[test]
fn a_super_costs_meter_and_freezes_the_opponent_and_the_clock() {
    let run = apart(400).full_meter().play("2 3 6 2 3 6H 5*50", "6*56");
    assert_eq!(run.at(0, P1).meter - run.end(P1).meter, 1000);
    assert_eq!(run.at(6, P2).position, run.at(46, P2).position);
    assert_eq!(run.states[6].round().clock, run.states[46].round().clock);
    assert_ne!(run.at(46, P2).position, run.at(47, P2).position);
}

#[test]
fn a_chord_beats_one_of_its_own_buttons_in_the_same_class() {
    let library = library_of(
        "format = 2
        moves.stance = { input = '5H', startup = 2, active = 30, recovery = 5, hits = [] }
        moves.blow = { input = 'M', after = ['stance'], class = 'special', startup = 8, recovery = 5 }
        moves.grab = { input = 'LM', after = ['stance'], class = 'special', startup = 8, recovery = 5 }",
    );
    let gives = |inputs| Setup::new(&library, 300).play(inputs, "").doing(P1).to_owned();
    assert_eq!([gives("5H 5*6 5LM"), gives("5H 5*6 5M")], ["grab", "blow"]);
}

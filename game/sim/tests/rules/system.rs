//! The shared moves: parry, push block, rewind, burst and the ways to get up.

use std::sync::LazyLock;

use hindsight_data::Library;

use crate::setup::*;

const ENHANCED: &str = r#"
big_fireball = { like = "fireball", input = "236LM/LH/MH", shortcut = "5SH", class = "special", cost = 500 }
big_boom = { like = "boom", input = "[4]6LM/MH", class = "special", cost = 500 }
"#;

fn fighters(distance: i32) -> Setup {
    static LIBRARY: LazyLock<Library> =
        LazyLock::new(|| library_with_system(&format!("{TEST_FIGHTER}{ENHANCED}")));
    Setup::new(&LIBRARY, distance)
}

/// What P1 ends up doing, and how much meter that has cost it.
fn spends(inputs: &str) -> (String, i32) {
    let run = fighters(400).full_meter().play(inputs, "");
    (run.doing(P1).to_owned(), run.at(0, P1).meter - run.end(P1).meter)
}

#[test]
fn an_enhanced_special_takes_any_two_buttons_up_to_two_frames_apart() {
    for inputs in [
        "2 3 6LM",
        "2 3 6MH",
        "2 3 6L 6LM",
        "2 3 6M 6M 6LM",
        "2 3 6H 5LH",
        "5SH",
        "5S 5SH",
        "5H 5SH",
    ] {
        assert_eq!(spends(inputs), ("big_fireball".into(), 500), "{inputs}");
    }
}

#[test]
fn with_no_stock_an_enhanced_special_gives_the_plain_one() {
    for inputs in ["2 3 6LH", "2 3 6L 6LH", "5SH", "5H 5SH"] {
        assert_eq!(fighters(400).play(inputs, "").doing(P1), "fireball", "{inputs}");
    }
}

#[test]
fn a_motion_made_by_rising_from_a_crouch_spends_no_stock() {
    assert_eq!(spends("2*30 3 6LM"), ("throw".into(), 0));
    assert_eq!(spends("2*30 3 6MH"), ("parry".into(), 0));
    assert_eq!(spends("2*30 1 4LM"), ("back_throw".into(), 0));
    for inputs in ["2*30 3 6M 6LM", "2*10 3*3 6LM", "2*4 3*10 6*3 6LM", "2 3 6*8 6LM"] {
        assert_eq!(spends(inputs), ("throw".into(), 0), "{inputs}");
    }
}

#[test]
fn walking_in_to_throw_after_a_long_block_spends_no_stock() {
    assert_eq!(spends("4*50 6*2 6LM"), ("big_boom".into(), 500));
    assert_eq!(
        [spends("4*50 6*8 6LM"), spends("4*50 6*2 5*6 5LM")],
        [(); 2].map(|()| ("throw".into(), 0))
    );
    assert_eq!(spends("4*50 6*2 5*4 5MH"), ("parry".into(), 0));
}

#[test]
fn a_motion_and_a_chord_in_blockstun_is_a_reversal_and_no_push_block() {
    let run = fighters(0).full_meter().play("5H 5*70", "1*38 2 3 6MH");
    assert_eq!(run.moves(P2), ["big_fireball"]);
}

#[test]
fn a_fighter_who_is_thrown_out_of_a_parry_cannot_break_the_throw() {
    assert_eq!(fighters(0).play("5LM 5*60", "5MH 5*5 5LM").damage_taken(), [0, 1200]);
    assert_eq!(fighters(0).play("5*20 5LM 5*60", "5MH 5*25 5LM").damage_taken(), [0, 1200]);
}

#[test]
fn a_parry_stops_answering_a_moves_hits_once_its_fighter_does_something_else() {
    let library = library_with_system(
        "moves.two = { input = '5H', startup = 6, active = 70, recovery = 9, hits = [{ during = '6' }, { during = '70' }] }
        moves.wave = { input = '5L', startup = 6, recovery = 9, hits = [] }",
    );
    let parries = |then| {
        Setup::new(&library, 0).play("5H 5*120", &format!("5*2 5MH 5*20 {then}")).count("parried")
    };
    assert_eq!([parries("5"), parries("5L")], [2, 1]);
}

#[test]
fn buttons_that_are_mashed_in_a_supers_freeze_do_not_rewind_it() {
    let run = fighters(400).full_meter().play("2 3 6 2 3 6LMH 5*36 5LMH 5*20", "");
    assert_eq!(run.moves(P1), ["ultimate"]);
}

#[test]
fn a_burst_is_not_spent_after_a_throw() {
    assert_eq!(fighters(0).play("5LM 5*80", "5*40 5LMH 5*9 5LMH").gauge(P2, "burst"), 1);
}

#[test]
fn an_effect_is_not_lost_to_a_trade_or_a_catch_nor_had_for_free_by_a_late_chord() {
    let library = library_with_system(
        "gauges.count.max = 9
        moves.jab = { input = '5H', startup = 4, recovery = 9, effects = [{ on = ['hit'], gain.count = 1 }] }
        moves.grab = { input = 'LM', startup = 4, recovery = 9, throw.range = 30, effects = [{ at = 'recovery', gain.count = 2 }] }
        moves.tick = { input = '5L', startup = 4, recovery = 9, effects = [{ at = '1', gain.count = 4 }] }",
    );
    let play = |p1, p2| Setup::new(&library, 0).play(p1, p2);
    assert_eq!(play("5H 5*30", "5H").gauge(P1, "count"), 1);
    assert_eq!(play("5LM 5*70", "").gauge(P1, "count"), 2);
    assert_eq!(play("5L 5LM 5", "").moves(P1), ["tick"]);
}

#[test]
fn a_parry_takes_no_damage_and_leaves_its_fighter_ahead() {
    let run = fighters(0).play("5*2 5MH 5*60", "5M");
    assert_eq!((run.count("parried"), run.damage_taken()), (1, [0, 0]));
    assert_eq!(run.advantage(), 18);
}

#[test]
fn a_parry_stops_a_projectile_and_every_hit_of_one_move() {
    assert_eq!(fighters(0).play("5*14 5MH 5*60", "2 3 6L").damage_taken(), [0, 0]);
    let flurry = fighters(0).play("5*4 5MH 5*90", "2 1 4L");
    assert_eq!((flurry.count("parried"), flurry.damage_taken()), (3, [0, 0]));
}

#[test]
fn a_throw_beats_a_parry_and_a_missed_one_is_punished() {
    assert_eq!(fighters(0).play("5MH 5*60", "5LM").damage_taken(), [1200, 0]);
    assert_eq!(fighters(0).play("5MH 5*60", "5*12 5H").damage_taken(), [800, 0]);
}

#[test]
fn a_push_block_costs_a_stock_and_makes_room() {
    let blocked = |meter, defence| fighters(0).meter([0, meter]).play("5H 5*70", defence);
    let pushed = blocked(500, "1*14 1MH 1*50");
    assert!(pushed.last().distance() > 240 && pushed.end(P2).meter == 0);
    assert!(blocked(499, "1*14 1MH 1*50").moves(P2).is_empty());
}

#[test]
fn a_parry_that_is_pressed_too_late_does_not_become_a_push_block() {
    assert!(fighters(0).full_meter().play("5H 5*70", "1*9 1MH 1*50").count("push_block") == 0);
}

#[test]
fn a_rewind_frees_its_fighter_where_the_move_began() {
    let run = fighters(400).full_meter().play("6 2 3M 5*10 5LMH 5*20", "");
    assert_eq!((run.moves(P1), run.doing(P1)), (vec!["ghost", "rewind"], "stand"));
    assert!(run.at(13, P1).position.x > run.at(3, P1).position.x + hindsight_sim::Fx::from_num(90));
    assert_eq!(run.end(P1).position, run.at(2, P1).position);
    assert_eq!(run.end(P1).meter, 1000);
}

#[test]
fn what_a_rewound_move_hit_stays_hit() {
    let inputs = "5H 5*14 5LMH 5*20 5H 5*30";
    assert_eq!(fighters(0).full_meter().play(inputs, "").longest_combo(), 2);
    assert_eq!(fighters(0).play(inputs, "").longest_combo(), 1);
}

#[test]
fn a_rewind_in_the_air_goes_on_with_the_jump() {
    let rewound = fighters(400).full_meter().play("9 5*10 5M 5*6 5LMH 5*70", "");
    assert_eq!(rewound.count("rewind"), 1);
    assert!((rewound.moved(P1) - fighters(400).play("9 5*70", "").moved(P1)).abs() < 0.01);
}

#[test]
fn a_rewind_needs_all_three_presses_after_the_move_began() {
    for inputs in ["5LMH 5*5", "5L 5LM 5LMH 5*5", "5H*10 5LMH 5*5", "2 3 6L 6LM 6LMH 5*5"] {
        assert_eq!(fighters(400).full_meter().play(inputs, "").count("rewind"), 0, "{inputs}");
    }
    assert_eq!(fighters(400).full_meter().play("5H 5*5 5L 5LM 5LMH", "").count("rewind"), 1);
}

#[test]
fn a_rewind_cannot_take_back_a_parry_or_a_burst() {
    assert_eq!(fighters(400).full_meter().play("5MH 5*12 5LMH 5*9", "").moves(P1), ["parry"]);
    let run = fighters(0).full_meter().play("5H 5*70", "5*14 5LMH 5*15 5LMH 5*30");
    assert_eq!(run.moves(P2), ["burst"]);
}

#[test]
fn a_burst_ends_the_combo_once_a_match() {
    let run = fighters(0).play("5H 5*60", "5*14 5LMH");
    assert_eq!((run.doing(P1), run.end(P2).combo.hits, run.gauge(P2, "burst")), ("air_hit", 0, 0));

    let next_round = "5H 5*130 6*60 5H 5*430 6*60 5H 5*30";
    let run = fighters(0).health([10_000, 900]).play(next_round, "5*14 5LMH 5*682 5LMH");
    assert_eq!((run.last().round().number, run.doing(P2), run.count("burst")), (2, "hitstun", 1));
}

#[test]
fn a_burst_can_be_blocked_and_punished() {
    let run = fighters(0).play("5L 5*8 1*45 5M 5*30", "5*8 5LMH");
    assert_eq!((run.count("block"), run.hits()), (1, vec![300, 600]));
}

#[test]
fn a_burst_works_in_the_air() {
    assert_eq!(fighters(0).play("3H 5*90", "5*30 5LMH").moves(P2), ["burst"]);
}

#[test]
fn back_rolls_and_down_rises_late_and_down_back_does_neither() {
    let swept = |held: &str| fighters(0).play("2H 5*130", &format!("5*15 {held}*30"));
    let [plain, rolled, late, blocking] = ["5", "4", "2", "1"].map(swept);
    assert!(rolled.moved(P2) > plain.moved(P2) + 100.0);
    assert_eq!(late.advantage() - plain.advantage(), 14);
    assert_eq!((blocking.moved(P2), blocking.advantage()), (plain.moved(P2), plain.advantage()));
}

#[test]
fn a_throw_allows_no_choice_of_how_to_get_up() {
    assert!(fighters(0).play("5LM 5*130", "5*20 4*100").moves(P2).is_empty());
}

#[test]
fn a_fighters_own_move_replaces_a_shared_one_with_its_id_or_its_input() {
    let own = r#"
        moves.parry = { input = "5S", startup = 3, recovery = 3 }
        moves.pause = { input = "LMH", while = ["move"], startup = 3, recovery = 3 }
    "#;
    let run =
        Setup::new(&library_with_system(own), 400).full_meter().play("5MH 5*9 5S 5*2 5LMH", "");
    assert_eq!(run.moves(P1), ["parry", "pause"]);
    assert_eq!(run.frames_of(P1, "parry")[0], 11);
}

#[test]
fn a_throw_that_slams_after_time_is_up_gives_no_damage_and_no_meter() {
    let run = fighters(0).options(|options| options.round_seconds = 1).play("5*50 5LM 5*80", "");
    assert!(run.when("slam")[0] > run.when("time_up")[0]);
    assert_eq!((run.damage_taken(), run.end(P1).meter, run.end(P2).meter), ([0, 0], 0, 0));
}

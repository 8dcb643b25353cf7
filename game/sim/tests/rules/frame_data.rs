//! Startup, totals, advantage, links and punishes, by the conventions of the genre.

use proptest::prelude::*;

use crate::setup::*;

#[test]
fn startup_counts_the_first_active_frame() {
    assert_eq!(touching().play("5L 5*30", "").when("hit"), [4]);
}

#[test]
fn ryus_moves_last_as_long_as_their_numbers_say() {
    let rows = [
        ("5L", "jab", 13),
        ("5M", "medium", 20),
        ("5H", "heavy", 32),
        ("2M", "low", 29),
        ("2H", "sweep", 34),
        ("6 2 3H", "uppercut", 47),
        ("5LM", "throw", 30),
        ("2 3 6L", "fireball", 47),
        ("2 3 6 2 3 6H", "ultimate", 87 + 40),
    ];
    for (input, id, total) in rows {
        let run = apart(500).full_meter().play(&format!("{input} 5*140"), "");
        assert_eq!(run.frames_of(P1, id).len(), total, "{id}");
    }
}

#[test]
fn ryus_moves_have_his_advantage_and_damage_on_hit() {
    for (input, advantage, damage) in
        [("5L", 4, 300), ("5M", 7, 600), ("5H", 4, 800), ("2M", 1, 500)]
    {
        let run = touching().play(&format!("{input} 5*90"), "");
        assert_eq!((run.advantage(), run.damage_taken()), (advantage, [0, damage]), "{input}");
    }
}

#[test]
fn ryus_moves_have_his_advantage_on_block() {
    for (input, advantage) in
        [("5L", -1), ("5M", -1), ("5H", -2), ("2M", -6), ("2H", -12), ("6 2 3H", -23)]
    {
        let run = touching().play(&format!("{input} 5*90"), "1*90");
        assert_eq!((run.count("block"), run.advantage()), (1, advantage), "{input}");
    }
}

#[test]
fn ryus_sweep_uppercut_throw_and_super_knock_down() {
    for (input, damage) in [("2H", 800), ("6 2 3H", 1100), ("5LM", 1200), ("2 3 6 2 3 6H", 4000)] {
        let run = touching().full_meter().play(&format!("{input} 5*150"), "");
        assert_eq!((run.count("knockdown"), run.damage_taken()), (1, [0, damage]), "{input}");
    }
}

#[test]
fn plus_four_links_into_a_four_frame_move_and_not_a_five() {
    assert_eq!(touching().play("5H 5*44 5L 5*20", "").longest_combo(), 2);
    let late = touching().play("5H 5*44 2L 5*20", "5*20 1*50");
    assert_eq!((late.longest_combo(), late.count("block")), (1, 1));
}

#[test]
fn minus_four_is_punished_by_a_four_frame_move_and_not_a_five() {
    assert_eq!(touching().play("2L 1*60", "1*19 5L 5*20").damage_taken(), [300, 0]);
    assert_eq!(touching().play("2L 1*60", "1*19 2L 5*20").damage_taken(), [0, 0]);
}

#[test]
fn each_later_active_frame_adds_one_to_the_advantage() {
    // The opponent walks into the third active frame.
    let run = apart(148).play("5L 5*60", "5*3 6*3");
    assert_eq!((run.when("hit"), run.advantage()), (vec![6], 6));
}

#[test]
fn hitstop_freezes_both() {
    let run = touching().play("5L 5*30", "");
    for side in [P1, P2] {
        let picture = |frame| (run.at(frame, side).frame, run.at(frame, side).position);
        assert_eq!(picture(4), picture(13));
        assert_ne!(picture(13), picture(14));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_timings_give_the_advantage_of_the_formula(
        startup in 1..40, active in 1..20, recovery in 0..60,
        hitstun in 1..70, blockstun in 1..70, hitstop in 0..20,
    ) {
        let library = library_of(&format!(
            "[moves.poke]\ninput = '5M'\nstartup = {startup}\nactive = {active}\nrecovery = {recovery}\n\
            hitstun = {hitstun}\nblockstun = {blockstun}\nhitstop = {hitstop}"
        ));
        let play = |defence| Setup::new(&library, 0).play("5M 5*200", defence);
        prop_assert_eq!(play("").when("hit"), [startup as usize]);
        prop_assert_eq!(play("").advantage(), hitstun - (active + recovery));
        prop_assert_eq!(play("1*200").advantage(), blockstun - (active + recovery));
    }
}

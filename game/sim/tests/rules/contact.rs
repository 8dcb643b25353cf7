//! Strikes: blocking, trades, counter hits, scaling, juggles, armour and waking up.

use hindsight_sim::{CounterState, EventKind};

use crate::setup::*;

#[test]
fn lows_must_be_blocked_crouching() {
    let against = |held| touching().play("2M 5*20", held).count("block");
    assert_eq!([against("1*20"), against("4*20"), against("2*20")], [1, 0, 0]);
}

#[test]
fn overheads_must_be_blocked_standing() {
    let against = |held| touching().play("6M 5*30", held).count("block");
    assert_eq!([against("4*30"), against("1*30")], [1, 0]);
}

#[test]
fn jump_ins_must_be_blocked_standing() {
    let against = |held| apart(200).cornered(P2).play("9 5*27 5M 5*20", held).count("block");
    assert_eq!([against("4*50"), against("1*50")], [1, 0]);
}

#[test]
fn crossing_over_reverses_the_block_direction() {
    let against = |held| {
        let run = apart(100).play("9 5*27 5M 5*20", held);
        (run.count("block"), run.count("hit"))
    };
    assert_eq!([against("5*30 6*20"), against("5*30 4*20")], [(1, 0), (0, 1)]);
}

#[test]
fn a_string_with_no_gap_stays_blocked() {
    let run = touching().play("5L 5*8 5L 5*30", "4*5");
    assert_eq!((run.count("block"), run.count("hit")), (2, 0));
}

#[test]
fn high_and_low_still_count_within_a_string() {
    let library = library_of(
        &TEST_FIGHTER.replace(r#"cancel = ["special", "super"]"#, r#"cancel = ["low"]"#),
    );
    let against = |held| Setup::new(&library, 0).play("5M 5*8 2M 5*30", held).count("hit");
    assert_eq!([against("4*40"), against("4*8 2*32")], [1, 0]);
}

#[test]
fn nobody_blocks_in_the_air() {
    assert_eq!(touching().play("5*2 5L 5*9", "8*4 4*9").count("hit"), 1);
}

#[test]
fn specials_chip_a_quarter_and_normals_do_not() {
    assert_eq!(touching().play("6 2 3H 5*20", "1*23").damage_taken(), [0, 275]);
    assert_eq!(touching().play("5H 5*20", "1*21").damage_taken(), [0, 0]);
}

#[test]
fn a_hit_connects_once_and_a_multi_hit_move_once_for_each() {
    assert_eq!(touching().play("5H 5*60", "").hits(), [800]);
    assert_eq!(touching().play("2 1 4L 5*80", "").hits(), [100; 3]);
}

#[test]
fn an_outstretched_limb_can_be_hit() {
    assert_eq!(apart(220).play("2M 5*30", "").damage_taken(), [0, 0]);
    assert_eq!(apart(220).play("2M 5*30", "5*3 2M").damage_taken()[P1], 0);
    assert_eq!(apart(220).play("2M 5*30", "5*5 2M").damage_taken(), [500, 0]);
}

#[test]
fn jabs_on_the_same_frame_trade() {
    assert_eq!(touching().play("5L 5*20", "5L 5*20").damage_taken(), [375, 375]);
}

#[test]
fn a_counter_hit_does_a_quarter_more_and_stuns_two_frames_longer() {
    let run = touching().play("5L 5*60", "5H");
    assert_eq!((run.damage_taken(), run.advantage()), ([0, 375], 6));
}

#[test]
fn a_hit_on_a_recovering_move_is_a_punish_and_not_a_counter() {
    let run = touching().play("1*40 5L 5*9", "2H");
    let hit = run.events.iter().rfind(|event| event.kind.name() == "hit").unwrap();
    assert_eq!(hit.kind, EventKind::Hit { damage: 300, timing: CounterState::Punish });
}

#[test]
fn damage_scales_by_move_within_a_combo() {
    let library = library_of(&TEST_FIGHTER.replacen("pushback = 10", "pushback = 0", 1));
    let run = Setup::new(&library, 0).play(&"5L 5*12 ".repeat(11), "");
    assert_eq!(run.hits(), [300, 300, 240, 210, 180, 150, 120, 90, 60, 30, 30]);
}

#[test]
fn scaling_starts_again_once_the_victim_recovers() {
    assert_eq!(touching().play(&"5L 5*40 ".repeat(3), "").hits(), [300; 3]);
}

#[test]
fn juggle_points_end_an_air_combo() {
    let after_launch = |follow_up: &str| {
        touching().cornered(P2).play(&format!("3H 5*{follow_up} 5*60"), "").longest_combo()
    };
    assert_eq!(after_launch("44 5L"), 1);
    assert_eq!(after_launch("42 5M"), 2);
    assert_eq!(after_launch("42 5M 5*8 6 2 3H"), 3);
    assert_eq!(after_launch("42 5M 5*8 2 1 4L"), 2);
}

#[test]
fn pushback_that_the_wall_stops_goes_to_the_attacker() {
    let (open, cornered) =
        (touching().play("2M 5*60", ""), touching().cornered(P2).play("2M 5*60", ""));
    assert_eq!([open.moved(P1), open.moved(P2)], [0.0, 34.0]);
    assert_eq!([cornered.moved(P1), cornered.moved(P2)], [-34.0, 0.0]);
}

#[test]
fn an_invulnerable_move_beats_strikes_and_throws() {
    for attack in ["5*2 5L", "5*2 5LM"] {
        assert_eq!(touching().play("6 2 3H 5*40", attack).damage_taken(), [0, 1375]);
    }
}

#[test]
fn air_invulnerability_stops_only_strikes_from_the_air() {
    assert_eq!(apart(200).play("5*25 4H 5*20", "9 5*27 5M").damage_taken(), [0, 0]);
    assert_eq!(touching().play("4H 5*20", "5L").damage_taken(), [375, 0]);
}

#[test]
fn armour_takes_one_hit_at_half_damage_without_flinching() {
    let one = touching().play("2 1 4M 5*20", "5*3 5L");
    assert_eq!((one.damage_taken(), one.doing(P1)), ([150, 0], "wall"));
    let two = touching().play("2 1 4M 5*20", "5*3 5L 5*8 5L");
    assert_eq!((two.count("armor"), two.doing(P1)), (1, "hitstun"));
}

#[test]
fn throws_and_supers_go_through_armour() {
    assert_eq!(touching().play("2 1 4M 5*20", "5*3 5LM").count("throw"), 1);
    assert_eq!(touching().full_meter().play("2 1 4M 5*60", "2 3 6 2 3 6H").count("hit"), 1);
}

fn first_frame_up() -> usize {
    touching().cornered(P2).play("2H 5*120", "").frames_of(P2, "wake_up").last().unwrap() + 1
}

#[test]
fn a_fighter_who_is_down_cannot_be_hit_until_the_first_frame_up() {
    let meaty = |hits_on: usize| {
        touching().cornered(P2).play(&format!("2H 5*{} 2L 5*20", hits_on - 6), "").when("hit")
    };
    let up = first_frame_up();
    assert_eq!([meaty(up - 2), meaty(up - 1), meaty(up)], [vec![9], vec![9, up], vec![9, up]]);
}

#[test]
fn a_reversal_comes_out_on_the_first_frame_and_beats_a_meaty() {
    let up = first_frame_up();
    let run = touching()
        .cornered(P2)
        .play(&format!("2H 5*{} 5H 5*30", up - 11), &format!("5*{} 6 2 3H", up - 6));
    assert_eq!((run.when("reversal"), run.damage_taken()[P1]), (vec![up], 1375));
}

#[test]
fn meter_builds_by_attacking_and_by_being_hit() {
    let run = touching().play("5H 5*20", "");
    assert_eq!([run.end(P1).meter, run.end(P2).meter], [64, 40]);
}

//! Projectiles and blasts.

use crate::setup::*;

#[test]
fn a_projectile_flies_and_hits_once() {
    let run = apart(400).play("2 3 6L 5*90", "");
    assert_eq!((run.hits(), run.last().projectile(P1)), (vec![600], None));
}

#[test]
fn each_fighter_has_one_projectile_at_a_time() {
    let run = apart(550).play("2 3 6L 5*48 2 3 6L", "");
    assert_eq!((run.count("projectile"), run.doing(P1)), (1, "jab"));
}

#[test]
fn projectiles_cancel_each_other() {
    let run = apart(400).play("2 3 6L 5*90", "2 3 6L");
    assert_eq!((run.count("clash"), run.damage_taken()), (2, [0, 0]));
}

#[test]
fn a_projectile_of_many_hits_loses_one_to_another() {
    assert_eq!(apart(400).play("2 3 6M 5*140", "").hits(), [200; 3]);
    assert_eq!(apart(400).play("2 3 6M 5*140", "2 3 6L").hits(), [200; 2]);
}

#[test]
fn a_projectiles_pushback_does_not_come_back_from_the_wall() {
    let run = apart(200).cornered(P2).play("5S 5*90", "");
    assert_eq!((run.count("hit"), run.moved(P1)), (1, 0.0));
}

#[test]
fn a_move_can_pass_through_projectiles() {
    assert_eq!(apart(400).play("5*35 6 2 3M 5*60", "2 3 6L").damage_taken(), [0, 0]);
}

#[test]
fn a_blast_pushes_what_is_near_and_not_what_is_far() {
    assert_eq!(apart(190).play("6 2 3L 5*60", "").moved(P2), 80.0);
    assert_eq!(apart(260).play("6 2 3L 5*60", "").moved(P2), 0.0);
}

#[test]
fn a_blast_clears_projectiles() {
    let run = apart(400).play("5*38 6 2 3L 5*60", "2 3 6M");
    assert_eq!((run.count("clash"), run.damage_taken()), (1, [0, 0]));
}

#[test]
fn a_random_speed_varies_between_projectiles_but_is_the_same_for_both_sides() {
    let twice = "1*45 6L 1*150 6L 5*15";
    let run = apart(550).play(twice, twice);
    let speed = |frame: usize, side| {
        (run.states[frame + 1].projectile(side).unwrap().x
            - run.states[frame].projectile(side).unwrap().x)
            .abs()
    };
    let [first, _, second, _] = run.when("projectile")[..] else {
        panic!("{:?}", run.when("projectile"))
    };
    assert_eq!([speed(first, P1), speed(second, P1)], [speed(first, P2), speed(second, P2)]);
    assert_ne!(speed(first, P1), speed(second, P1));
}

//! Walking, dashing, jumping, walls and bodies.

use hindsight_sim::Facing;

use crate::setup::*;

#[test]
fn walking_forward_is_faster_than_walking_back() {
    let run = apart(400).play("6*10", "4*10");
    assert_eq!([run.moved(P1).round(), run.moved(P2).round()], [36.0, 27.0]);
}

#[test]
fn a_double_tap_dashes() {
    let run = apart(400).play("6 5 6 5*30", "4 5 4 5*30");
    assert_eq!(
        [run.frames_of(P1, "dash_forward").len(), run.frames_of(P2, "dash_back").len()],
        [19, 23]
    );
    assert_eq!(run.moved(P1).round(), 114.0);
}

#[test]
fn a_step_of_a_dash_may_take_eight_frames() {
    let gives = |inputs| apart(400).play(inputs, "").doing(P1).to_owned();
    assert_eq!(gives("6*8 5*8 6"), "dash_forward");
    assert_eq!([gives("6*9 5 6"), gives("6 5*9 6")], ["walk_forward"; 2]);
}

#[test]
fn a_jump_takes_four_and_thirty_eight_and_three_frames() {
    let run = apart(400).play("8 5*60", "");
    assert_eq!(
        ["jump_squat", "jump", "land"].map(|part| run.frames_of(P1, part).len()),
        [4, 38, 3]
    );
    let top = run.states.iter().map(|state| state.fighter(P1).position.y).max().unwrap();
    assert_eq!(top.round(), 165);
}

#[test]
fn jumping_over_swaps_sides_and_both_turn() {
    let run = touching().play("9 5*60", "");
    assert_eq!([run.end(P1).facing, run.end(P2).facing], [Facing::Left, Facing::Right]);
}

#[test]
fn bodies_push_each_other_and_never_overlap() {
    let run = touching().play("6*30", "");
    assert!(run.moved(P2) > 50.0);
    assert_eq!((run.end(P2).position.x - run.end(P1).position.x).round(), 60);
}

#[test]
fn neither_can_land_behind_a_cornered_fighter_and_the_two_runs_are_mirror_images() {
    let right = touching().cornered(P2).play("9 5*60", "");
    let left = touching().cornered(P1).play("", "9 5*60");
    assert_eq!([right.end(P1).position.x, right.end(P2).position.x], [500, 560]);
    for frame in 0..=61 {
        for side in [P1, P2] {
            assert_eq!(right.at(frame, side).position.x, -left.at(frame, side.other()).position.x);
        }
    }
}

#[test]
fn at_equal_x_each_keeps_the_side_they_had() {
    let run = touching().cornered(P2).play("9 5*60", "");
    let level =
        (0..=61).find(|&frame| run.at(frame, P1).position.x == run.at(frame, P2).position.x);
    assert_eq!(run.at(level.unwrap(), P1).toward, Facing::Right);
}

#[test]
fn a_move_can_pass_through_a_body_but_not_into_a_corner() {
    let run = touching().play("6 2 3M 5*40", "");
    assert!(run.end(P1).position.x > run.end(P2).position.x);
    let run = touching().cornered(P2).play("6 2 3M 5*40", "");
    assert_eq!([run.end(P1).position.x, run.end(P2).position.x], [500, 560]);
}

#[test]
fn fighters_cannot_walk_further_apart_than_the_screen_is_wide() {
    let run = apart(500).play("4*100", "");
    assert_eq!([run.moved(P1), run.moved(P2)], [-60.0, 0.0]);
}

#[test]
fn a_jumper_slides_off_a_body_rather_than_being_thrown_aside() {
    let run = touching().cornered(P2).play("9 5*60", "");
    let steps = (1..=61)
        .map(|frame| (run.at(frame, P1).position.x - run.at(frame - 1, P1).position.x).abs());
    assert!(steps.max().unwrap() < 16);
}

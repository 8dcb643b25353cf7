//! Knock-outs, time-outs, draws and the score.

use hindsight_sim::{Outcome, RoundPhase, RoundResult};

use crate::setup::*;

/// How the first round ended.
fn round_result(run: &Run) -> RoundResult {
    for state in &run.states {
        if let RoundPhase::Settle(result) = state.round().phase {
            return result;
        }
    }
    panic!("no round ended");
}

fn one_second(setup: Setup) -> Setup {
    setup.options(|options| options.round_seconds = 1)
}

#[test]
fn a_knock_out_takes_the_round_and_the_next_resets_all_but_meter() {
    let run = touching().health([10_000, 300]).play("5L 5*330", "");
    assert_eq!(
        round_result(&run),
        RoundResult { outcome: Outcome::Win(P1), ko: true, perfect: true }
    );
    let round = run.last().round();
    assert_eq!((round.number, round.wins, round.seconds_left()), (2, [1, 0], 99));
    assert_eq!((run.end(P2).health, run.end(P2).position.x.to_num::<i32>()), (10_000, 110));
    assert_eq!([run.end(P1).meter, run.end(P2).meter], [24, 15]);
}

#[test]
fn chip_damage_can_knock_out() {
    assert_eq!(touching().health([100, 100]).play("6 2 3H 5*20", "1*20").count("ko"), 1);
}

#[test]
fn a_double_knock_out_is_a_draw_with_no_winners_pose() {
    let run = touching().health([1, 1]).play("5L 5*300", "5L");
    assert_eq!(
        (round_result(&run).outcome, run.count("ko"), run.count("round_end")),
        (Outcome::Draw, 2, 1)
    );
    assert!(run.frames_of(P1, "win").is_empty() && run.frames_of(P2, "win").is_empty());
}

#[test]
fn at_time_out_the_higher_share_of_health_wins() {
    let run = one_second(touching()).full_health_of(P2, 5000).health([6000, 4000]).play("5*70", "");
    assert_eq!((run.when("time_up"), round_result(&run).outcome), (vec![60], Outcome::Win(P2)));
}

#[test]
fn an_even_time_out_is_a_draw() {
    assert_eq!(round_result(&one_second(touching()).play("5*70", "")).outcome, Outcome::Draw);
}

#[test]
fn a_knock_out_on_the_last_frame_is_a_knock_out() {
    let run = one_second(touching()).health([1, 300]).play("5*56 5L 5*9", "");
    assert_eq!((run.when("ko"), run.count("time_up")), (vec![60], 0));
}

#[test]
fn nothing_hurts_once_the_round_is_decided() {
    for late in ["5*57 5L 5*60", "5*50 5LM 5*60"] {
        assert_eq!(one_second(touching()).play(late, "").damage_taken(), [0, 0]);
    }
}

#[test]
fn a_match_of_draws_still_ends_and_then_stands_still() {
    let run = one_second(touching()).play("5*800", "");
    assert_eq!((run.last().outcome(), run.count("match_end")), (Some(Outcome::Draw), 1));
    assert_eq!(run.last(), &run.states[790]);
}

#[test]
fn the_first_to_the_needed_rounds_takes_the_match() {
    let run = touching().options(|options| options.rounds = 1).health([1, 1]).play("5*400", "5L");
    assert_eq!(run.last().outcome(), Some(Outcome::Win(P2)));
}

#[test]
fn nobody_moves_until_the_round_begins() {
    let run = one_second(touching()).play("6*380", "");
    let intro = run.frames_of(P1, "intro");
    assert_eq!(intro.len(), 100);
    assert!(intro.iter().all(|&frame| run.at(frame, P1).position.x == -110));
}

#[test]
fn in_practice_nobody_is_knocked_out_and_the_clock_stands_still() {
    let run =
        touching().options(|options| options.practice = true).health([1, 100]).play("5L 5*90", "");
    assert_eq!((run.end(P2).health, run.last().round().seconds_left()), (1, 99));
}

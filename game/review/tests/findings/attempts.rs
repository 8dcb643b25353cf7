//! What a player is told when they try a finding for themselves.

use hindsight_review::{Attempt, Finding, MatchRecord, Verdict};
use hindsight_sim::{Input, Side};

use crate::planted::{of_p1, planted};

fn first_finding(distance: i32, p1: &str, p2: &str) -> (MatchRecord, Finding) {
    let record = planted(distance, p1, p2);
    let finding = of_p1(&record).remove(0);
    (record, finding)
}

fn blocked_uppercut() -> (MatchRecord, Finding) {
    first_finding(0, "1*120", "6 2 3H")
}

/// P1 holds `inputs` from the finding's frame on, and nothing before or after.
fn verdict(record: &MatchRecord, finding: &Finding, inputs: &[Input]) -> Verdict {
    let mut attempt = Attempt::new(record, finding);
    loop {
        let index = (attempt.state().frame() + 1).checked_sub(finding.frame);
        attempt
            .step(index.and_then(|index| inputs.get(index as usize)).copied().unwrap_or_default());
        if let Some(verdict) = attempt.verdict() {
            return verdict;
        }
    }
}

/// The finding's inputs up to its move at `index`, which is pressed `frames` later.
fn mistimed(finding: &Finding, index: usize, frames: i32) -> Vec<Input> {
    let press = (finding.moves[index].press - finding.frame) as usize;
    let mut inputs = finding.inputs[..press].to_vec();
    inputs.resize(press.strict_add_signed(frames as isize), Input::NEUTRAL);
    inputs.push(finding.inputs[press]);
    inputs
}

#[test]
fn the_findings_own_inputs_pass_and_no_input_fails() {
    let (record, finding) = blocked_uppercut();
    assert_eq!(verdict(&record, &finding, &finding.inputs), Verdict::Hit(finding.damage));
    assert_eq!(verdict(&record, &finding, &[]), Verdict::NotPressed(finding.moves[0].name.clone()));
}

#[test]
fn a_mistimed_press_is_told_by_exactly_how_much() {
    let (record, finding) = blocked_uppercut();
    for index in 0..finding.moves.len() {
        let name = &finding.moves[index].name;
        let told = |frames| verdict(&record, &finding, &mistimed(&finding, index, frames));
        let is_on_time = |frames: &i32| !matches!(told(*frames), Verdict::TooLate(..));
        let latest = (0..60).take_while(is_on_time).last().unwrap();
        assert!(
            matches!(told(latest), Verdict::NotPressed(_) | Verdict::Hit(_)),
            "{}",
            told(latest)
        );
        assert_eq!(told(latest + 1), Verdict::TooLate(name.clone(), 1));
        assert_eq!(told(latest + 4), Verdict::TooLate(name.clone(), 4));
    }
}

#[test]
fn an_anti_air_that_is_too_early_is_told_so() {
    let (record, finding) = first_finding(220, "5", "9*4 5*24 5H");
    let mut attempt = Attempt::new(&record, &finding);
    while attempt.frames_until_control() > 0 {
        attempt.step(Input::HEAVY);
    }
    assert!(attempt.state().fighter(Side::P1).action.is_free(), "the run-up takes no input");
    attempt.step(finding.inputs[(finding.moves[0].press - finding.frame) as usize]);
    while attempt.verdict().is_none() {
        attempt.step(Input::NEUTRAL);
    }
    assert!(matches!(attempt.verdict(), Some(Verdict::TooEarly(..))), "{:?}", attempt.verdict());
}

#[test]
fn another_move_is_named_and_a_weak_punish_is_not_enough() {
    let (record, finding) = blocked_uppercut();
    let wanted = finding.moves[0].name.clone();
    let pressing = |at: usize, button| {
        let mut inputs = vec![Input::NEUTRAL; at];
        inputs.push(button);
        verdict(&record, &finding, &inputs)
    };
    assert_eq!(pressing(50, Input::LIGHT), Verdict::WrongMove { got: "Jab".into(), wanted });
    let weak = pressing(38, Input::LIGHT);
    assert_eq!(weak, Verdict::TooLittle { damage: 300, possible: finding.damage });
}

#[test]
fn a_block_is_passed_by_blocking_at_either_height_that_works() {
    let (record, finding) = first_finding(400, "5", "2 3 6L");
    assert_eq!(verdict(&record, &finding, &[Input::LEFT | Input::DOWN; 90]), Verdict::Blocked);
    assert_eq!(verdict(&record, &finding, &[]), Verdict::NotBlocked { is_low: false });
}

#[test]
fn the_two_showings_are_the_same_moment_with_different_ends() {
    let (record, finding) = blocked_uppercut();
    let [happened, better] = [finding.what_happened(&record), finding.what_would_work(&record)];
    assert_eq!(happened.start, better.start);
    let health =
        |shown: &MatchRecord| shown.state_after(shown.last_frame()).fighter(Side::P2).health;
    assert_eq!(health(&happened) - health(&better), finding.damage);
}

#[test]
fn a_player_who_backs_away_at_once_passes_though_nothing_reaches_them() {
    for (distance, attack) in [(200, "2 3 6L"), (240, "2 1 4H")] {
        let (record, finding) = first_finding(distance, "5", attack);
        let mut attempt = Attempt::new(&record, &finding);
        while attempt.verdict().is_none() {
            attempt.step(Input::LEFT);
        }
        assert_eq!(attempt.verdict(), Some(Verdict::Blocked));
    }
}

#[test]
fn a_walk_that_the_advice_rests_on_is_done_for_the_player() {
    let (record, finding) = first_finding(220, "6*22", "9*4 5*24 5H");
    assert!(verdict(&record, &finding, &finding.inputs).is_pass());
}

#[test]
fn a_late_throw_break_is_told_by_how_much() {
    let (record, finding) = first_finding(0, "1*500", &"6*60 5LM 5*120 ".repeat(3));
    let told = |frames| verdict(&record, &finding, &mistimed(&finding, 0, frames));
    let latest = (0..30).take_while(|&frames| told(frames) == Verdict::NotThrown).last().unwrap();
    assert_eq!(told(latest + 2), Verdict::TooLate("Throw break".into(), 2));
}

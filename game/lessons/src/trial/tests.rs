//! Every trial can be passed, none passes by itself, and a planted mistake gets the right word.

use hindsight_data::{Files, parse_inputs, shipped};
use hindsight_sim::Fx;
use hindsight_sim::data::InputStyle;

use super::*;

/// Long enough for any attempt to reach its verdict after its last press.
const REST: [Input; 400] = [Input::NEUTRAL; 400];

fn every_trial() -> Vec<(String, Arc<Trial>)> {
    let library = shipped();
    let of_fighter = |fighter: &str| {
        let named = |listed: ListedTrial| {
            let name = format!("{fighter}/{}", listed.id);
            let trial = listed.trial.unwrap_or_else(|cause| panic!("{name}: {cause}"));
            (name, trial)
        };
        trials(&library, fighter).into_iter().map(named).collect::<Vec<_>>()
    };
    let all: Vec<_> =
        library.fighters().iter().flat_map(|fighter| of_fighter(&fighter.id)).collect();
    assert!(all.len() > 60);
    all
}

fn trial(name: &str) -> Arc<Trial> {
    let (fighter, id) = name.split_once('/').unwrap();
    trials(&shipped(), fighter).into_iter().find(|listed| listed.id == id).unwrap().trial.unwrap()
}

/// Ember's trial from one more file.
fn modded(text: &str) -> Result<Arc<Trial>, String> {
    let files = [("fighters/ember/combos/mod.toml", text)];
    let library = Library::load(shipped().files().overlaid(&Files::from_texts(files))).unwrap();
    trials(&library, "ember").into_iter().find(|listed| listed.id == "mod").unwrap().trial
}

fn combo_file(p1: &str, p2: &str) -> String {
    format!("distance = 'touching'\n[p1]\nfighter = 'ember'\n{p1}\n[p2]\nfighter = 'ember'\n{p2}")
}

fn run(mut attempt: TrialAttempt, inputs: impl IntoIterator<Item = Input>) -> TrialAttempt {
    for held in inputs.into_iter().chain(REST) {
        attempt.step(held);
    }
    attempt
}

fn attempt(trial: &Arc<Trial>) -> TrialAttempt {
    TrialAttempt::new(trial.clone(), InputStyle::default())
}

fn words(attempt: TrialAttempt, inputs: &str) -> String {
    match run(attempt, parse_inputs(inputs).unwrap()).verdict() {
        Some(TrialVerdict::Failed(mistake)) => mistake.to_string(),
        Some(TrialVerdict::Passed) => "passed".into(),
        None => "no verdict".into(),
    }
}

#[test]
fn every_trial_is_passed_by_its_demonstration_in_either_input_style() {
    for (name, trial) in every_trial() {
        for negative_edge in [false, true] {
            let mut style = InputStyle::default();
            style.negative_edge = negative_edge;
            let end = run(TrialAttempt::new(trial.clone(), style), trial.demonstration());
            assert_eq!(end.verdict(), Some(&TrialVerdict::Passed), "{name} {negative_edge}");
        }
    }
}

#[test]
fn no_trial_is_passed_with_no_input_or_without_its_last_step() {
    for (name, trial) in every_trial() {
        // No file is longer than this, so nothing new can happen afterwards.
        let idle = run(attempt(&trial), [Input::NEUTRAL; MAX_FRAMES]);
        // It fails if the dummy attacks, and otherwise is still waiting for its first step.
        match idle.verdict() {
            Some(TrialVerdict::Failed(_)) => assert!(trial.has_countdown(), "{name}"),
            Some(TrialVerdict::Passed) => panic!("{name} passes by itself"),
            None => assert!(!trial.has_countdown(), "{name}"),
        }
        assert!(!idle.has_begun(), "{name}");

        let last = trial.steps.len() - 1;
        let inputs = trial.demonstration().take(trial.steps[last].press as usize - 1);
        let end = run(attempt(&trial), inputs);
        let Some(TrialVerdict::Failed(mistake)) = end.verdict() else { panic!("{name}") };
        assert_eq!((mistake.step, &mistake.kind), (last, &MistakeKind::LeftOut), "{name}");
    }
}

#[test]
fn steps_are_the_moves_and_movement_of_the_file() {
    let steps = |name| {
        let trial = trial(name);
        let words = |step: &TrialStep| {
            format!("{}{} {:?}", step.name, if step.is_held { " held" } else { "" }, step.timing())
        };
        trial.steps().iter().map(words).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(
        steps("ember/03-jump-in"),
        "Jump forward Free, Flying Kick Free, Straight Link, Low Kick Link, Wildfire Kick M Cancel"
    );
    assert!(steps("volt/03-run").starts_with("Run held Free, Request Stop FollowUp, Cross Link"));
    assert!(steps("basalt/10-crumple").starts_with("Full Haymaker held Free, Headbutt Link"));
    assert!(steps("briar/04-counter").starts_with("Open Invitation Free, Jump forward Free, "));
}

#[test]
fn steps_are_ticked_off_as_they_hit() {
    use StepStatus::{Begun, Done, Waiting};
    let trial = trial("ember/02-fireball");
    let mut attempt = attempt(&trial);
    let mut seen = vec![attempt.statuses()];
    for held in trial.demonstration() {
        attempt.step(held);
        seen.push(attempt.statuses());
    }
    seen.dedup();
    let expected = [[Waiting; 2], [Begun, Waiting], [Done, Waiting], [Done, Begun], [Done; 2]];
    assert_eq!(seen, expected);
}

#[test]
fn each_fighters_trials_go_from_easy_to_hard() {
    let library = shipped();
    for fighter in library.fighters() {
        let listed = trials(&library, &fighter.id);
        assert_eq!(listed.len(), trial_ids(&library, &fighter.id).len());
        let levels: Vec<_> =
            listed.into_iter().map(|one| one.trial.unwrap().difficulty()).collect();
        assert!(levels.is_sorted());
        assert_eq!([levels[0], levels[levels.len() - 1]], [Difficulty::Easy, Difficulty::Hard]);
    }
}

#[test]
fn a_player_may_wait_move_about_and_use_human_fingers() {
    for (name, inputs) in [
        ("ember/02-fireball", "5*2000 8 5*70 4*10 6*40 2*5 2M*5 2*4 3*3 6*2 6H*6"),
        // Another version, and the easy input.
        ("ember/05-chain", "5L 5*7 5M 5*14 5H 5*18 2 1 4L"),
        ("ember/05-chain", "5L 5*7 5M 5*14 5H 5*20 4S"),
        // A chord whose buttons land a frame apart.
        ("ember/08-rewind", "5H 5*14 5L 5LM 5LMH*3 5*18 5M 5*12 5H 5*18 2 1 4M"),
        ("ember/06-enhanced", "2 1 4L 4LM 5*64 6 2 3H"),
        // From the other side, after a jump over the dummy.
        ("ember/02-fireball", "9 5*70 4*40 2M 2*9 1 4H"),
    ] {
        assert_eq!(words(attempt(&trial(name)), inputs), "passed", "{name}: {inputs}");
    }
}

#[test]
fn negative_edge_is_the_players_own_choice() {
    let trial = trial("ember/09-flashpoint");
    let released = "5M*10 6M 3M 2M 1M 4M 4";
    let mut style = InputStyle::default();
    style.negative_edge = true;
    assert_eq!(words(TrialAttempt::new(trial.clone(), style), released), "passed");
    assert_eq!(words(attempt(&trial), released), "Left out: Flashpoint L never came.");
}

#[test]
fn a_planted_mistake_gets_the_right_word() {
    for (name, inputs, expected) in [
        ("ember/04-super", "5M 5*20 2M", "Too early by 5 frames: do Low Kick later."),
        ("ember/04-super", "5M 5*36 2M", "Too late by 6 frames: do Low Kick sooner."),
        ("ember/04-super", "5*5000 5M 5*36 2M", "Too late by 6 frames: do Low Kick sooner."),
        ("ember/05-chain", "5L 5*7 5H", "Wrong move: Roundhouse came out, not Straight."),
        ("ember/05-chain", "2L", "Wrong move: "),
        ("ember/02-fireball", "2M 2*9 5 5H", "Wrong move: Roundhouse came out, not Cinder Shot H."),
        ("ember/07-follow-up", "5M 5*10 6 2 3H", "Left out: Falling Star never came."),
        ("ember/02-fireball", "4*60 2M", "Too far for Low Kick: begin closer."),
        ("ember/03-jump-in", "4*60 9 5*29 5H", "Too far for Flying Kick: begin closer."),
        ("ember/03-jump-in", "5H", "Left out: Jump forward never came."),
        ("indigo/03-super", "6*60 5M", "Too close for Long Stroke: begin further away."),
        ("gale/02-charge", "1M 1*10 6H", "Not charged: hold back or down-back for 45 frames"),
        ("basalt/10-crumple", "5H", "Let go too soon: Haymaker came out."),
        // The same button gives another move once the follow-up's time is over.
        ("basalt/07-follow-up", "6M 5*43 5M", "Too late by 15 frames: do Second Knock sooner."),
        ("briar/04-counter", "5*128 4SH", "Too late by 3 frames: do Open Invitation sooner."),
        ("briar/04-counter", "5*60 4SH", "Too early by … frames: do Open Invitation"),
        ("briar/04-counter", "5", "The dummy hit you before Open Invitation landed."),
        ("gale/09-air", "4H 5*43 9 5*12 5M", "Too late by … frames: do Jump forward"),
        // A press takes the place of the one before, which was still waiting to come out.
        ("gale/05-chain", "5L*3 5*2 5M*3 5*4 5H", "Too early by … do Heel Turn later."),
        ("basalt/02-low", "2L 5*4 5L*3 5*3 2*2 3*2 6L", "Too early by … do Avalanche L later."),
        ("volt/01-easy", "2M 2*9 5S 5*2 5S 5*14 5S", "Too early by … later."),
        ("gale/11-downburst", "4H 5*7 9 5*8 2 3 6 2 3 6H", "Too early by … do Downburst later."),
        ("briar/04-counter", "5*120 4SH 5*12 9*4 5*26 5M", "keep up held until Jump forward"),
        // The whole motion was given, but in the air, where only its last direction counts.
        (
            "briar/09-wall-bounce",
            "2H 5*16 9*14 5M 5*14 5H 5*20 6 5 6 5*28 6 2 3H",
            "Too early by … do Pirouette H later.",
        ),
        ("ember/09-flashpoint", "5M 5*13 5L", "The button was in time, but not with all"),
    ] {
        let said = words(attempt(&trial(name)), inputs);
        assert!(expected.split('…').all(|part| said.contains(part)), "{name}: {inputs}: {said}");
    }
}

#[test]
fn a_lack_of_meter_or_of_a_gauge_is_named() {
    let lacking = |name, change: fn(&MatchData, &mut State)| {
        let trial = trial(name);
        let mut attempt = attempt(&trial);
        attempt.change_start(change);
        let demonstration: Vec<Input> = trial.demonstration().collect();
        words(attempt, &hindsight_data::format_inputs(&demonstration))
    };
    assert_eq!(
        lacking("ember/04-super", |data, state| data.set_meter(state, PLAYER, 0)),
        "No meter: there was too little for Inferno."
    );
    let no_roses = |data: &MatchData, state: &mut State| {
        let roses = data.move_tables[PLAYER].gauges().iter().position(|gauge| gauge.id == "roses");
        data.set_gauge(state, PLAYER, roses.unwrap(), 0);
    };
    assert_eq!(lacking("briar/10-bloom", no_roses), "Not enough Roses for Bloom.");
}

#[test]
fn a_dummy_that_guards_keeps_guarding_and_a_blocked_step_is_called_blocked() {
    // It stands at the wall and blocks high, so only a low hits it.
    let file = format!("corner = 'p2'\n{}", combo_file("inputs = '2M 5*40'", "inputs = '4*60'"));
    let trial = modded(&file).unwrap();
    assert_eq!(words(attempt(&trial), "5*500 2M"), "passed");

    // This one crouches soon after the low has hit in the file, which is too soon from further off.
    let p2 = "inputs = '5*24 1*90'";
    let trial = modded(&combo_file("inputs = '2 3 6L 5*60'", p2)).unwrap();
    let mut far = attempt(&trial);
    far.change_start(|data, state| data.place(state, Fx::from_num(300), None));
    let end = run(far, trial.demonstration());
    let Some(TrialVerdict::Failed(mistake)) = end.verdict() else { panic!() };
    assert_eq!(mistake.kind, MistakeKind::Blocked);
}

/// The demonstration, with one step and all that follows it `by` frames later.
fn shifted(trial: &Trial, step: usize, by: i32) -> Option<Vec<Input>> {
    let mut inputs: Vec<Input> = trial.demonstration().collect();
    let motion = trial.steps[step].press as usize - trial.steps[step].inputs().len();
    let moved = motion.checked_add_signed(by as isize)?;
    // Any closer to the press before, and the two would make a chord.
    if moved < trial.steps[step - 1].press as usize + 3 {
        return None;
    }
    let wait = inputs[motion - 1].directions();
    let rest = inputs.split_off(motion);
    inputs.resize(moved, wait);
    inputs.extend(rest);
    Some(inputs)
}

#[test]
fn doing_as_a_word_on_timing_says_lands_the_step_and_one_frame_less_does_not() {
    let mut checked = 0;
    for (name, trial) in every_trial() {
        let moves = (1..trial.steps.len()).filter(|&step| trial.steps[step].shown.hit.is_some());
        for (step, by) in moves.flat_map(|step| [-14, -7, 7, 20].map(|by| (step, by))) {
            let end = |by| Some(run(attempt(&trial), shifted(&trial, step, by)?));
            let Some(first) = end(by) else { continue };
            let advice = match first.verdict() {
                Some(TrialVerdict::Failed(mistake)) if mistake.step == step => match mistake.kind {
                    MistakeKind::TooEarly(frames) => frames as i32,
                    MistakeKind::TooLate(frames) => -(frames as i32),
                    _ => continue,
                },
                _ => continue,
            };
            // A hit that trades with the dummy's own has not landed as it should.
            let is_trade = |fault: judge::Fault| fault.symptom == judge::Symptom::Interrupted;
            let lands = |by| {
                end(by).is_some_and(|end| {
                    end.judge().is_done(&trial, step) && !end.judge().fault.is_some_and(is_trade)
                })
            };
            // A step may also be blamed for a later one, which its own tick does not show.
            if first.judge().is_done(&trial, step) {
                continue;
            }
            assert_eq!(advice.signum(), -by.signum(), "{name}: step {step} by {by}");
            assert!(lands(by + advice), "{name}: step {step} by {by}, told {advice}");
            assert!(!lands(by + advice - advice.signum()), "{name}: step {step} by {by}");
            checked += 1;
        }
    }
    assert!(checked > 200, "{checked}");
}

#[test]
fn any_inputs_reach_a_verdict_or_wait_and_never_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    for (name, trial) in every_trial() {
        for _ in 0..12 {
            let mut inputs: Vec<Input> = trial.demonstration().collect();
            let from = random.u32(..trial.steps[trial.steps.len() - 1].press) as usize;
            let noise = Input::from_bits(random.u8(..));
            inputs.splice(from..from, vec![noise; random.usize(1..12)]);
            let end = run(attempt(&trial), inputs);
            assert!(end.verdict().is_some() || !end.has_begun(), "{name}");
        }
    }
}

#[test]
fn a_file_that_makes_no_trial_is_listed_with_the_cause() {
    let jabs = "inputs = '5L 5*40'";
    for (text, cause) in [
        ("name = ".to_owned(), "mod.toml:1"),
        (combo_file("inputs = '5X'", ""), "the buttons are L, M, H and S"),
        (combo_file(jabs, "").replace("[p2]\nfighter = 'ember'", "[p2]\nfighter = 'embr'"), "embr"),
        (combo_file(jabs, "").replacen("ember", "gale", 1), "its p1 is gale"),
        (combo_file("", ""), "hit nothing"),
        (combo_file("inputs = '5L 5*2000 5L'", ""), "limit of 1800 frames"),
        (
            format!(
                "corner = 'p2'\n{}",
                combo_file(&format!("inputs = '{}'", "6*8 5L 5*20 ".repeat(45)), "")
            ),
            "limit of 40 steps",
        ),
        (
            format!("expect = {{ hits = 3, damage = 9 }}\n{}", combo_file(jabs, "")),
            "a 1-hit combo, where the file expects 3",
        ),
    ] {
        let said = modded(&text).err().unwrap_or_default();
        assert!(said.contains(cause), "{text}: {said}");
    }
}

#[test]
fn a_combo_whose_damage_has_changed_is_still_a_trial() {
    let file = combo_file("inputs = '5L 5*7 5M 5*9000'", "");
    let trial = modded(&format!("expect = {{ hits = 2, damage = 1 }}\n{file}")).unwrap();
    assert_eq!(words(attempt(&trial), "5L 5*7 5M"), "passed");
}

#[test]
fn a_file_with_no_expect_may_end_on_its_last_press() {
    let trial = modded(&combo_file("inputs = '5L 5*7 5M'", "")).unwrap();
    assert_eq!(words(attempt(&trial), "5L"), "Left out: Straight never came.");
    assert_eq!(words(attempt(&trial), "5L 5*7 5M"), "passed");
}

#[test]
fn the_right_moves_do_not_pass_unless_they_make_a_combo() {
    for (name, trial) in every_trial() {
        let continues =
            |&step: &usize| trial.steps[step].shown.hit.is_some_and(|hit| hit.continues_combo);
        for step in (1..trial.steps.len()).filter(continues) {
            let Some(late) = shifted(&trial, step, 240) else { continue };
            let end = run(attempt(&trial), late);
            assert!(matches!(end.verdict(), Some(TrialVerdict::Failed(_))), "{name}: {step}");
        }
    }
}

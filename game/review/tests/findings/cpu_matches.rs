//! Whole matches between CPUs, of every fighter and every level.

use std::collections::HashMap;

use hindsight_data::shipped;
use hindsight_play::replay::Mode;
use hindsight_play::{Cpu, Level, LocalMatch, MatchSetup};
use hindsight_review::{Attempt, Finding, FindingKind, MatchRecord, findings, turning_points};
use hindsight_sim::{Input, Side};

use crate::check::check_all;

const LEVELS: [Level; 4] = [Level::Easy, Level::Masher, Level::Normal, Level::Hard];

/// The seeds go through every pair of fighters, and every pair of levels.
fn cpu_match(seed: usize) -> MatchRecord {
    let library = shipped();
    let roster = library.fighters();
    let fighters = [seed, seed / roster.len()].map(|n| roster[n % roster.len()].id.clone());
    let levels = [seed / 5, seed / 20].map(|n| LEVELS[n % LEVELS.len()]);
    let mut setup = MatchSetup::new(Mode::Cpu, fighters, "".into(), library.rules().options);
    setup.seed = seed as u64;
    let cpus = Side::BOTH.map(|side| Some(Cpu::new(levels[side], side, setup.seed)));
    let mut local = LocalMatch::new(setup.start(&library, None).unwrap(), cpus);
    while local.game().outcome().is_none() {
        local.tick(|_| Input::NEUTRAL);
    }
    let (start, inputs) = local.game().confirmed_inputs();
    MatchRecord::new(local.game().match_data().clone(), start.clone(), inputs.to_vec())
}

/// Whether a try passes in which the player holds nothing, and then `held` from the finding's frame on.
fn passes(record: &MatchRecord, finding: &Finding, held: &[Input]) -> bool {
    let mut attempt = Attempt::new(record, finding);
    loop {
        let frame = attempt.state().frame() + 1;
        attempt.step(match frame.checked_sub(finding.frame) {
            Some(index) => {
                held.get(index as usize).copied().unwrap_or_default().facing(finding.facing)
            }
            None => Input::NEUTRAL,
        });
        if let Some(verdict) = attempt.verdict() {
            return verdict.is_pass();
        }
    }
}

fn check_matches(seeds: std::ops::Range<usize>) {
    let mut counts: HashMap<FindingKind, usize> = HashMap::new();
    for seed in seeds {
        println!("match {seed}");
        let record = cpu_match(seed);
        let found = findings(&record, &|| true);
        check_all(&record, &found);
        for finding in &found {
            *counts.entry(finding.kind).or_default() += 1;
        }
        for finding in turning_points(&found, None) {
            assert!(passes(&record, &finding, &finding.inputs), "{finding:?}");
            assert!(!passes(&record, &finding, &[]), "{finding:?}");
        }
    }
    println!("{counts:?}");
    assert_eq!(counts.len(), 12, "some kind was never found: {counts:?}");
}

// Two tests, so that two cores share them.
#[test]
fn every_finding_of_a_hundred_matches_does_what_it_says() {
    check_matches(0..100);
}

#[test]
fn every_finding_of_another_hundred_matches_does_what_it_says() {
    check_matches(100..200);
}

#[test]
fn the_turning_points_are_five_of_the_costliest_and_repeats_are_counted() {
    let record = cpu_match(5);
    let found = findings(&record, &|| true);
    for side in Side::BOTH {
        let own: Vec<&Finding> = found.iter().filter(|finding| finding.by == side).collect();
        let shown = turning_points(&found, Some(side));
        assert!(own.len() > 5);
        assert_eq!(shown.len(), 5);
        assert!(shown[0].stake >= own[0].stake);
        assert!(shown.is_sorted_by(|a, b| a.stake >= b.stake));
        assert!(shown.iter().all(|finding| finding.by == side));
    }
    let punish = found.iter().find(|finding| finding.kind != FindingKind::MissedFinish).unwrap();
    let [twice] = &turning_points(&[punish.clone(), punish.clone()], None)[..] else { panic!() };
    assert_eq!((twice.times, twice.stake), (2, 2 * punish.stake));
}

#[test]
fn a_review_that_is_called_off_stops() {
    assert_eq!(findings(&cpu_match(5), &|| false), []);
}

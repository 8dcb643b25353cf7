//! Orders findings by what was at stake, and picks the few that a player is shown.

use std::cmp::Reverse;

use hindsight_sim::{EventKind, Side};

use crate::timeline::Timeline;
use crate::{Finding, FindingKind};

/// How many findings a player is shown.
const TURNING_POINTS: usize = 5;
/// While there are others to show, no more than this many are of one kind.
const MAX_OF_ONE_KIND: usize = 2;
/// Fewer cases than this are no habit.
const MIN_CASES_OF_HABIT: usize = 3;
/// The kinds that make up each of the two habits.
const NOT_BLOCKING: [FindingKind; 2] = [FindingKind::CounterHit, FindingKind::OpenGuard];
const NOT_BREAKING: [FindingKind; 1] = [FindingKind::MissedThrowBreak];

fn sort_by_stake(findings: &mut [Finding]) {
    findings.sort_by_key(|finding| (Reverse(finding.stake), finding.frame));
}

/// One finding for each moment, with the highest stake first.
pub(crate) fn ranked(mut found: Vec<Finding>, timeline: &Timeline) -> Vec<Finding> {
    sort_by_stake(&mut found);
    // A guess gives way to anything that could be seen, and a habit, which may yet be dropped, to all.
    found.sort_by_key(|Finding { kind, .. }| {
        (kind.is_guess(), NOT_BLOCKING.contains(kind) || NOT_BREAKING.contains(kind))
    });
    let mut kept: Vec<Finding> = Vec::new();
    for finding in found {
        let overlaps = |other: &Finding| {
            other.by == finding.by
                && other.frame < finding.opportunity.ended
                && finding.frame < other.opportunity.ended
        };
        if !kept.iter().any(overlaps) {
            kept.push(finding);
        }
    }
    for side in Side::BOTH {
        let moves = timeline.contacts[side.other()].chunk_by(|a, b| a.began == b.began);
        let blocked = moves.filter(|hits| matches!(hits[0].kind, EventKind::Block { .. })).count();
        drop_unless_habit(&mut kept, side, &NOT_BLOCKING, blocked);
        drop_unless_habit(&mut kept, side, &NOT_BREAKING, timeline.throw_breaks[side]);
    }
    sort_by_stake(&mut kept);
    kept
}

/// Keeps `side`'s findings of `kinds` only if they outnumber the times that it got that right.
fn drop_unless_habit(found: &mut Vec<Finding>, side: Side, kinds: &[FindingKind], right: usize) {
    let is_lapse = |finding: &Finding| finding.by == side && kinds.contains(&finding.kind);
    let lapses = found.iter().filter(|finding| is_lapse(finding)).count();
    if lapses < MIN_CASES_OF_HABIT || lapses <= right {
        found.retain(|finding| !is_lapse(finding));
    }
}

/// The five of `findings` that matter most to `side`, or to either, with the highest stake first.
/// A mistake that was made again and again is there once: its costliest case, with the stake of all.
pub fn turning_points(findings: &[Finding], side: Option<Side>) -> Vec<Finding> {
    let mut cases = findings.to_vec();
    cases.retain(|finding| side.is_none_or(|side| finding.by == side));
    sort_by_stake(&mut cases);

    let mut mistakes: Vec<Finding> = Vec::new();
    for case in cases {
        let is_same = |kept: &&mut Finding| {
            kept.by == case.by && kept.kind == case.kind && kept.topic == case.topic
        };
        let Some(mistake) = mistakes.iter_mut().find(is_same) else {
            mistakes.push(case);
            continue;
        };
        mistake.times += case.times;
        // A round can be won only once.
        if case.kind != FindingKind::MissedFinish {
            mistake.stake = mistake.stake.saturating_add(case.stake);
        }
    }
    sort_by_stake(&mut mistakes);

    let mut chosen: Vec<Finding> = Vec::new();
    let mut spare = Vec::new();
    for mistake in mistakes {
        let is_alike = |kept: &&Finding| kept.kind == mistake.kind && kept.by == mistake.by;
        if chosen.iter().filter(is_alike).count() < MAX_OF_ONE_KIND {
            chosen.push(mistake);
        } else {
            spare.push(mistake);
        }
    }
    chosen.append(&mut spare);
    chosen.truncate(TURNING_POINTS);
    sort_by_stake(&mut chosen);
    chosen
}

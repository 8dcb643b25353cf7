//! Puts each of a match's opportunities to the search, and ranks what it proves.

use std::cmp::Reverse;

use hindsight_sim::{Side, State};

use crate::opportunity::{Opportunity, Situation, opportunities};
use crate::play_out::PlayOut;
use crate::repertoire::Repertoire;
use crate::route::{Opponent, Press};
use crate::search::{Search, Solution};
use crate::timeline::Timeline;
use crate::{Finding, FindingKind, MatchRecord, RouteMove};

/// How many findings a player is shown.
const TURNING_POINTS: usize = 5;
/// While there are others to show, no more than this many are of one kind.
const MAX_OF_ONE_KIND: usize = 2;
/// A finding must be worth this many percent of a fighter's full health.
const MIN_STAKE_PERCENT: i64 = 3;
/// A chance that was taken is searched again for a K.O. only below this many percent of health.
const FINISHABLE_PERCENT: i64 = 50;

/// All that either side could have done better, with the highest stake first.
///
/// It stops early, with what it has, once `keep_going` says no.
pub fn findings(record: &MatchRecord, keep_going: &dyn Fn() -> bool) -> Vec<Finding> {
    let timeline = Timeline::of(record);
    let repertoires = Side::BOTH.map(|side| Repertoire::of(record, &timeline, side));
    let mut found = Vec::new();
    let mut state = record.start.clone();
    for opportunity in opportunities(record, &timeline) {
        if !keep_going() {
            break;
        }
        while state.frame() < opportunity.arose {
            let inputs = record.inputs_on(state.frame() + 1);
            record.data.step(&mut state, inputs);
        }
        let repertoire = &repertoires[opportunity.by];
        found.extend(examine(record, &timeline, repertoire, opportunity, &state));
    }
    without_overlaps(found)
}

/// The five of `findings` that matter most to `side`, or to either, with the highest stake first.
/// A chance that was missed again and again is there once, as its costliest case.
pub fn turning_points(findings: &[Finding], side: Option<Side>) -> Vec<Finding> {
    let mut ranked: Vec<&Finding> =
        findings.iter().filter(|finding| side.is_none_or(|side| finding.by == side)).collect();
    ranked.sort_by_key(|finding| (Reverse(finding.stake), finding.frame));

    let mut distinct: Vec<Finding> = Vec::new();
    for finding in ranked {
        match distinct.iter_mut().find(|kept| is_same_chance(kept, finding)) {
            Some(kept) => kept.times += finding.times,
            None => distinct.push(finding.clone()),
        }
    }

    let mut chosen: Vec<Finding> = Vec::new();
    let mut spare = Vec::new();
    for finding in distinct {
        let is_alike = |kept: &&Finding| kept.kind == finding.kind && kept.by == finding.by;
        let has_room = chosen.iter().filter(is_alike).count() < MAX_OF_ONE_KIND;
        if has_room { chosen.push(finding) } else { spare.push(finding) }
    }
    chosen.append(&mut spare);
    chosen.truncate(TURNING_POINTS);
    chosen.sort_by_key(|finding| (Reverse(finding.stake), finding.frame));
    chosen
}

fn is_same_chance(a: &Finding, b: &Finding) -> bool {
    let is_same_situation = match a.kind {
        FindingKind::MissedFinish => a.round == b.round,
        _ => a.opportunity.situation == b.opportunity.situation,
    };
    a.by == b.by && a.kind == b.kind && is_same_situation
}

/// The match just before an opportunity's first frame. `state` is the one in which it arose.
pub(crate) fn play_up_to(record: &MatchRecord, opportunity: Opportunity, state: &State) -> PlayOut {
    let mut play_out = PlayOut::new(opportunity, state.clone());
    while play_out.next_frame() < opportunity.frame && !play_out.is_over() {
        play_out.step(&record.data, record.inputs_on(play_out.next_frame()));
    }
    play_out
}

fn examine(
    record: &MatchRecord,
    timeline: &Timeline,
    repertoire: &Repertoire,
    opportunity: Opportunity,
    state: &State,
) -> Option<Finding> {
    let by = opportunity.by;
    let round = state.round().number;
    let full_health = i64::from(record.data.fighters[by.other()].health);
    let is_finishable =
        i64::from(state.fighter(by.other()).health) * 100 <= full_health * FINISHABLE_PERCENT;
    let is_round_lost = timeline.failed_to_win(by, round);
    let wants_ko = is_round_lost && is_finishable;
    if opportunity.was_taken && !wants_ko {
        return None;
    }
    let start = play_up_to(record, opportunity, state);
    // A move that the player had begun by then is no part of the advice, and must not be its hit.
    if start.is_over() || start.moves_hit > 0 {
        return None;
    }
    let solution = Search::new(record, repertoire, &start, wants_ko).best()?;

    let gain = solution.end.damage - opportunity.dealt;
    let (kind, stake) = if is_round_lost && solution.end.is_ko() {
        // The round would have ended there, so all the health that was lost later was at stake.
        let round_end = timeline.next(by, opportunity.frame, |_, _| false);
        let lost = start.state.fighter(by).health - timeline.at(round_end).fighters[by].health;
        (FindingKind::MissedFinish, gain + lost)
    } else {
        let chip = start.state.fighter(by).health - solution.end.state.fighter(by).health;
        let stake = gain + opportunity.taken - chip;
        if opportunity.was_taken || i64::from(stake) * 100 < full_health * MIN_STAKE_PERCENT {
            return None;
        }
        (kind_of(opportunity.situation), stake)
    };
    write_up(record, &start, solution, kind, stake)
}

fn kind_of(situation: Situation) -> FindingKind {
    match situation {
        Situation::Blocked(_) => FindingKind::MissedPunish,
        Situation::Whiffed(_) => FindingKind::MissedWhiffPunish,
        Situation::Gap { .. } => FindingKind::MissedGap,
        Situation::Jump => FindingKind::MissedAntiAir,
        Situation::Hit(_) => FindingKind::DroppedCombo,
        Situation::Incoming(_) => FindingKind::MissedBlock,
    }
}

fn write_up(
    record: &MatchRecord,
    start: &PlayOut,
    Solution { route, end }: Solution,
    kind: FindingKind,
    stake: i32,
) -> Option<Finding> {
    let opportunity = start.opportunity;
    let by = opportunity.by;
    let facing = start.state.fighter(by).toward;
    let mut play_out = start.clone();
    let mut inputs = Vec::new();
    while !play_out.is_over() {
        inputs.push(route.step(record, &mut play_out, Opponent::Recorded).facing(facing));
    }
    // A block follows the opponent from side to side, which nobody can do to the frame.
    if route.presses.is_empty() && inputs.iter().any(|&held| held != route.before) {
        return None;
    }
    let route_move = |press: &Press| {
        let command = press.gesture.command;
        let listed = &record.data.fighters[by][command.starts];
        let shortcut = listed.shortcut.as_ref().filter(|_| command.shortcut);
        RouteMove {
            id: command.starts,
            name: listed.name.clone(),
            command: shortcut.unwrap_or(&listed.input).clone(),
            press: press.frame,
        }
    };
    let mut finding = Finding {
        kind,
        by,
        frame: opportunity.frame,
        round: start.state.round().number,
        stake,
        damage: end.damage,
        times: 1,
        moves: route.presses.iter().map(route_move).collect(),
        inputs,
        facing,
        opportunity,
        route,
        predicate: String::new(),
    };
    finding.predicate = finding.describe(&record.data);
    Some(finding)
}

/// Keeps one finding for each moment. A gap is a guess, so it gives way to anything certain.
fn without_overlaps(mut found: Vec<Finding>) -> Vec<Finding> {
    found.sort_by_key(|finding| {
        (finding.kind == FindingKind::MissedGap, Reverse(finding.stake), finding.frame)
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
    kept.sort_by_key(|finding| (Reverse(finding.stake), finding.frame));
    kept
}

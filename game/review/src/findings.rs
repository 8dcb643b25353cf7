//! Puts each of a match's opportunities to the search, and makes findings of what it proves.

use hindsight_sim::data::{MatchData, MoveId};
use hindsight_sim::{Side, State};

use crate::opportunity::{Lapse, Opportunity, Situation};
use crate::play_out::PlayOut;
use crate::repertoire::Repertoire;
use crate::route::{Opponent, Press};
use crate::scan::opportunities;
use crate::search::{Search, Solution};
use crate::timeline::Timeline;
use crate::{Finding, FindingKind, MatchRecord, RouteMove, ranking, sentence};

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
    ranking::ranked(found, &timeline)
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
    if opportunity.was_taken && !wants_ko && !opportunity.situation.is_punish() {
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
        let is_weak_punish = opportunity.situation.is_punish() && gain >= opportunity.dealt;
        if (opportunity.was_taken && !is_weak_punish)
            || i64::from(stake) * 100 < full_health * MIN_STAKE_PERCENT
        {
            return None;
        }
        (kind_of(opportunity), stake)
    };
    write_up(record, &start, solution, kind, stake)
}

fn kind_of(opportunity: Opportunity) -> FindingKind {
    match opportunity.situation {
        _ if opportunity.was_taken => FindingKind::WeakPunish,
        Situation::Blocked(_) | Situation::Parried(_) => FindingKind::MissedPunish,
        Situation::Whiffed(_) => FindingKind::MissedWhiffPunish,
        Situation::Gap { .. } => FindingKind::MissedGap,
        Situation::Jump => FindingKind::MissedAntiAir,
        Situation::Hit(_) => FindingKind::DroppedCombo,
        Situation::Incoming(_, Lapse::TooSlow) => FindingKind::MissedBlock,
        Situation::Incoming(_, Lapse::Punished(_)) => FindingKind::UnsafeMove,
        Situation::Incoming(_, Lapse::CounterHit(_)) => FindingKind::CounterHit,
        Situation::Incoming(_, Lapse::OffGuard) => FindingKind::OpenGuard,
        Situation::Thrown(..) => FindingKind::MissedThrowBreak,
    }
}

/// The move that a mistake is about, whatever its strength, or the round of a missed finish.
fn topic(finding: &Finding, data: &MatchData) -> String {
    let family = |side: Side, id: MoveId| data.fighters[side][id].unversioned_id().to_owned();
    let by = finding.by;
    match finding.opportunity.situation {
        _ if finding.kind == FindingKind::MissedFinish => finding.round.to_string(),
        Situation::Blocked(id)
        | Situation::Parried(id)
        | Situation::Whiffed(id)
        | Situation::Gap { after: id, .. }
        | Situation::Incoming(id, Lapse::TooSlow) => family(by.other(), id),
        Situation::Hit(id) | Situation::Incoming(_, Lapse::Punished(id)) => family(by, id),
        Situation::Jump | Situation::Incoming(..) | Situation::Thrown(..) => String::new(),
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
    let is_break = kind == FindingKind::MissedThrowBreak;
    let route_move = |press: &Press| {
        let command = press.gesture.command;
        let listed = &record.data.fighters[by][command.starts];
        let shortcut = listed.shortcut.as_ref().filter(|_| command.shortcut);
        RouteMove {
            id: command.starts,
            name: if is_break { "Throw break".to_owned() } else { listed.name.clone() },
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
        topic: String::new(),
    };
    finding.predicate = sentence::predicate(&finding, &record.data);
    finding.topic = topic(&finding, &record.data);
    Some(finding)
}

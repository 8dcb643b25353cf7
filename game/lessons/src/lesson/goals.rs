//! What each kind of goal means in the sim: which moves it allows, and which events reach it.

use hindsight_data::lesson::{Goal, GoalKind};
use hindsight_sim::data::{MatchData, Move, MoveId, Stance};
use hindsight_sim::{Action, CounterState, Event, EventDetail, EventKind, State};

use super::{OPPONENT, PLAYER};

/// A walk or a crouch counts once it has lasted this long, so that a stray tap does not.
const HELD_FRAMES: u16 = 20;

/// Whether `name` is the id of `candidate`, or of the special that it is a version of.
pub(super) fn is_named(candidate: &Move, name: &str) -> bool {
    [&candidate.id, &candidate.family].iter().any(|id| id.eq_ignore_ascii_case(name.trim()))
}

/// Whether the goal is reached with the directions alone.
pub(super) fn is_movement(kind: GoalKind) -> bool {
    use GoalKind::*;
    matches!(kind, WalkForward | WalkBack | Crouch | Dash | Jump | JumpOver)
}

/// Whether the goal is reached by an attack that hurts the opponent.
pub(super) fn needs_hit(kind: GoalKind) -> bool {
    use GoalKind::*;
    matches!(kind, Hit | Combo | AntiAir | CounterHit | Punish | Throw)
}

/// Whether the goal is reached by a move that the player starts of their own accord.
pub(super) fn needs_move(kind: GoalKind) -> bool {
    needs_hit(kind) || matches!(kind, GoalKind::Start | GoalKind::GetBlocked)
}

/// Whether the player's move `id` can reach `goal`.
pub(super) fn allows(goal: &Goal, id: MoveId, data: &MatchData) -> bool {
    let candidate = &data.fighters[PLAYER][id];
    if !goal.with.is_empty() {
        return goal.with.iter().any(|name| is_named(candidate, name));
    }
    match goal.kind {
        GoalKind::Throw | GoalKind::BreakThrow => candidate.throw.is_some(),
        GoalKind::Parry => data.move_tables[PLAYER][id].parry.is_some(),
        kind => needs_move(kind),
    }
}

/// Whether the way that the player is moving in `now` reaches the goal, in a try that began at `start`.
pub(super) fn is_reached_by_movement(kind: GoalKind, start: &State, now: &State) -> bool {
    let player = now.fighter(PLAYER);
    let has_held = |action| player.action == action && player.frame >= HELD_FRAMES;
    match kind {
        GoalKind::WalkForward => has_held(Action::WalkForward),
        GoalKind::WalkBack => has_held(Action::WalkBack),
        GoalKind::Crouch => has_held(Action::Crouch),
        GoalKind::JumpOver => {
            !player.is_airborne() && player.toward != start.fighter(PLAYER).toward
        }
        _ => false,
    }
}

/// Whether `event`, which happened between `before` and `after`, reaches `goal`.
pub(super) fn is_reached_by_event(
    goal: &Goal,
    event: &Event,
    [before, after]: [&State; 2],
    data: &MatchData,
) -> bool {
    if event.by != Some(PLAYER) {
        return matches!(
            (goal.kind, event.kind),
            (GoalKind::Block, EventKind::Block { .. }) | (GoalKind::GetHit, EventKind::Hit { .. })
        ) || (goal.kind == GoalKind::BreakThrow && is_clash_of_throws(event));
    }
    let own_move = event.action.filter(|&id| allows(goal, id, data));
    let own_move = own_move.map(|id| &data.fighters[PLAYER][id]);
    match (goal.kind, event.kind, own_move) {
        (GoalKind::Dash, EventKind::Dash, _)
        | (GoalKind::Jump, EventKind::Jump, _)
        | (GoalKind::BreakThrow, EventKind::ThrowBreak, _)
        | (GoalKind::Hit, EventKind::Hit { .. } | EventKind::Slam { .. }, Some(_))
        | (GoalKind::Throw, EventKind::Throw, Some(_))
        | (GoalKind::GetBlocked, EventKind::Block { .. }, Some(_)) => true,
        (GoalKind::Parry, ..) => event.detail() == Some(EventDetail::Parried),
        (GoalKind::Combo, EventKind::Hit { .. } | EventKind::Slam { .. }, Some(_)) => {
            after.fighter(OPPONENT).combo.hits > 1
        }
        // An uppercut may have left the floor by the time that it hits.
        (GoalKind::AntiAir, EventKind::Hit { .. }, Some(attack)) => {
            before.fighter(OPPONENT).is_airborne() && attack.stance != Stance::Air
        }
        (GoalKind::CounterHit, EventKind::Hit { timing, .. }, Some(_)) => {
            timing == CounterState::Counter
        }
        (GoalKind::Punish, EventKind::Hit { timing, .. }, Some(_)) => {
            timing == CounterState::Punish
        }
        _ => false,
    }
}

/// Two throws that meet break each other, and the event names neither side.
fn is_clash_of_throws(event: &Event) -> bool {
    event.kind == EventKind::ThrowBreak && event.by.is_none()
}

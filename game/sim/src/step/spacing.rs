//! Keeps the fighters inside the walls, out of each other and on one screen, and decides who is on
//! which side.

use crate::data::{FighterData, GameData, StageRules};
use crate::{Action, Facing, Fighter, Fx, Side, State};

/// `before` is where each origin was before this frame's movement.
pub(super) fn enforce(data: &GameData, state: &mut State, before: [Fx; 2]) {
    let stage = &data.rules.stage;
    for fighter in &mut state.fighters {
        fighter.position.x = fighter.position.x.clamp(-stage.limit(), stage.limit());
    }
    let left_side = if state.fighters[0].toward == Facing::Right { Side::P1 } else { Side::P2 };
    let right_side = left_side.other();
    let (left_data, right_data) = (&*data.fighters[left_side], &*data.fighters[right_side]);
    let (left, right) = state.pair_mut(left_side);

    if are_solid((left, left_data), (right, right_data)) {
        // Solid bodies keep their sides, however fast they met.
        let width = left_data.body.half_width() + right_data.body.half_width();
        separate(stage, left, right, width);
    } else if left.position.x > right.position.x {
        cross(stage, left, right);
    }
    tether(stage, state, before);
}

/// Whether the bodies are level with each other, and neither is passing through.
fn are_solid(a: (&Fighter, &FighterData), b: (&Fighter, &FighterData)) -> bool {
    let passes = |(fighter, data): (&Fighter, &FighterData)| {
        let window = fighter.current_move(data).and_then(|current| current.passes);
        fighter.action == Action::Thrown || window.is_some_and(|open| open.contains(fighter.frame))
    };
    let (a_box, b_box) = (a.0.push_box(a.1), b.0.push_box(b.1));
    a_box.bottom < b_box.top && b_box.bottom < a_box.top && !passes(a) && !passes(b)
}

/// Pushes both back equally until they only touch; a wall gives its share to the other.
fn separate(stage: &StageRules, left: &mut Fighter, right: &mut Fighter, width: Fx) {
    let overlap = width - (right.position.x - left.position.x);
    if overlap <= 0 {
        return;
    }
    let each = (overlap + Fx::DELTA) / 2;
    let limit = stage.limit();
    left.position.x = (left.position.x - each).clamp(-limit, limit - width);
    right.position.x = (right.position.x + each).clamp(width - limit, limit);
}

/// `left` has gone past `right`: they swap sides, unless that puts one behind a cornered fighter.
fn cross(stage: &StageRules, left: &mut Fighter, right: &mut Fighter) {
    let carried = left.action == Action::Thrown || right.action == Action::Thrown;
    let cornered = |fighter: &Fighter| {
        let behind = fighter.toward.apply(-fighter.position.x);
        !carried && !fighter.is_airborne() && behind >= stage.limit() - stage.corner
    };
    if cornered(right) {
        left.position.x = right.position.x;
    } else if cornered(left) {
        right.position.x = left.position.x;
    } else {
        (left.toward, right.toward) = (Facing::Left, Facing::Right);
    }
}

/// The edge of the screen stops whoever is moving away, and drags nobody along.
fn tether(stage: &StageRules, state: &mut State, before: [Fx; 2]) {
    let gap = (state.fighters[0].position.x - state.fighters[1].position.x).abs();
    let excess = gap - stage.max_distance;
    if excess <= 0 {
        return;
    }
    let retreats = Side::BOTH.map(|side| {
        let fighter = &state.fighters[side];
        fighter.toward.apply(before[side] - fighter.position.x).max(Fx::ZERO)
    });
    let half = (excess + Fx::DELTA) / 2;
    for side in Side::BOTH {
        let share = half.max(excess - retreats[side.other()]).min(retreats[side]);
        let fighter = &mut state.fighters[side];
        fighter.position.x += fighter.toward.apply(share);
    }
}

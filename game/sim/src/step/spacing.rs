//! Keeps the fighters inside the walls, out of each other and on one screen, and decides who is on
//! which side.

use crate::data::{GameData, StageRules};
use crate::{Action, Facing, Fighter, Fx, Side, State};

/// A falling body slides off the other over this height, rather than being thrown aside at once.
const SHOULDERS: Fx = Fx::lit("40");

/// `before` is where each origin was before this frame's movement.
pub(super) fn enforce(data: &GameData, state: &mut State, before: [Fx; 2]) {
    let stage = &data.rules.stage;
    for fighter in &mut state.fighters {
        fighter.position.x = fighter.position.x.clamp(-stage.limit(), stage.limit());
    }
    let headroom = headroom(data, state);
    // Solid bodies that are level keep their sides, however fast they met.
    if headroom.is_none_or(|room| room >= 0) {
        let (left, right) = left_and_right(state);
        if left.position.x > right.position.x {
            cross(stage, left, right);
        }
    }
    let width = data.fighters[0].body.half_width() + data.fighters[1].body.half_width();
    let (left, right) = left_and_right(state);
    let is_falling = left.velocity.y < 0 || right.velocity.y < 0;
    match headroom {
        Some(room) if room < 0 => separate(stage, left, right, width),
        Some(room) if room < SHOULDERS && is_falling => {
            separate(stage, left, right, width * (Fx::ONE - room / SHOULDERS));
        }
        _ => {}
    }
    tether(stage, state, before);
}

fn left_and_right(state: &mut State) -> (&mut Fighter, &mut Fighter) {
    state.pair_mut(if state.fighters[0].toward == Facing::Right { Side::P1 } else { Side::P2 })
}

/// The height between one push box and the other, which is negative when they are level. None
/// while a fighter is passing through.
fn headroom(data: &GameData, state: &State) -> Option<Fx> {
    let [a, b] = Side::BOTH.map(|side| {
        let (fighter, own) = (&state.fighters[side], &*data.fighters[side]);
        let window = fighter.current_move(own).and_then(|current| current.passes);
        let passes = window.is_some_and(|open| open.contains(fighter.frame));
        (!passes && fighter.action != Action::Thrown).then(|| fighter.push_box(own))
    });
    Some((a?.bottom - b?.top).max(b?.bottom - a?.top))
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

//! Keeps the fighters inside the walls, out of each other and on one screen, and decides who is on
//! which side.

use crate::data::{StageRules, Tables};
use crate::{Action, Events, Facing, Fighter, Fx, Side, State};

/// A fighter who falls onto the other is pushed aside gradually over this height, not all at once.
const SLIDE_OFF_HEIGHT: Fx = Fx::lit("40");

/// `previous_x` is where each origin was before this frame's movement.
pub(super) fn enforce(data: &Tables, state: &mut State, previous_x: [Fx; 2]) {
    let stage = &data.rules.stage;
    for fighter in &mut state.fighters {
        fighter.position.x = fighter.position.x.clamp(-stage.limit(), stage.limit());
    }
    // Solid fighters at the same height keep their sides, however fast they met.
    let gap = vertical_gap(data, state);
    if gap.is_none_or(|gap| gap >= 0) {
        update_sides(stage, state);
    }
    let previous_distance = state.fighters[0].toward.apply(previous_x[1] - previous_x[0]);
    keep_apart(data, state, gap, previous_distance);
    finish(stage, state, previous_x);
}

/// A hit may have ended a move that was passing through the opponent, and left them overlapping.
pub(super) fn after_contacts(data: &Tables, state: &mut State, events: &Events) {
    // Every contact emits an event. Bodies that slide apart do so on the next frame.
    if !events.is_empty() && data.system.slide_out == 0 {
        let current_x = state.fighters.each_ref().map(|fighter| fighter.position.x);
        enforce(data, state, current_x);
    }
}

/// [`enforce`], after a teleport, which may go through the opponent.
pub(super) fn after_teleport(data: &Tables, state: &mut State, previous_x: [Fx; 2]) {
    update_sides(&data.rules.stage, state);
    keep_apart(data, state, vertical_gap(data, state), state.distance());
    finish(&data.rules.stage, state, previous_x);
}

fn update_sides(stage: &StageRules, state: &mut State) {
    let (left, right) = left_and_right(state);
    if left.position.x > right.position.x {
        cross(stage, left, right);
    }
}

/// Pushes solid bodies out of each other. Any that overlapped before this frame slide apart.
fn keep_apart(data: &Tables, state: &mut State, gap: Option<Fx>, previous_distance: Fx) {
    let Some(gap) = gap else { return };
    let touching = data.touching_distance();
    let (left, right) = left_and_right(state);
    let is_falling = left.velocity.y < 0 || right.velocity.y < 0;
    let mut distance = if gap < 0 {
        touching
    } else if gap < SLIDE_OFF_HEIGHT && is_falling {
        touching * (Fx::ONE - gap / SLIDE_OFF_HEIGHT)
    } else {
        return;
    };
    if data.system.slide_out > 0 {
        distance = distance.min(previous_distance.max(Fx::ZERO) + data.system.slide_out);
    }
    separate(&data.rules.stage, left, right, distance);
}

fn finish(stage: &StageRules, state: &mut State, previous_x: [Fx; 2]) {
    limit_distance(stage, state, previous_x);
    debug_assert!(
        state.fighters.iter().all(|fighter| fighter.position.x.abs() <= stage.limit()),
        "spacing has left a fighter outside the stage"
    );
}

/// The fighter who counts as being on the left, then the other. This goes by `toward` and not by
/// position, so that fighters at the same x keep their sides.
fn left_and_right(state: &mut State) -> (&mut Fighter, &mut Fighter) {
    let [p1, p2] = &state.fighters;
    debug_assert_ne!(p1.toward, p2.toward, "the fighters are on opposite sides of each other");
    let left = if p1.toward == Facing::Right { Side::P1 } else { Side::P2 };
    state.pair_mut(left)
}

/// The height between the push boxes, which is negative when they overlap vertically. There is none
/// while either fighter can pass through the other.
fn vertical_gap(data: &Tables, state: &State) -> Option<Fx> {
    let solid_push_box = |side: Side| {
        let fighter = &state.fighters[side];
        let fighter_data = data.fighters[side];
        let passes = fighter.current_move(fighter_data).and_then(|current| current.passes);
        let is_passing = passes.is_some_and(|window| window.contains(fighter.frame));
        let is_solid = !is_passing && fighter.action != Action::Thrown;
        is_solid.then(|| fighter.push_box(fighter_data))
    };
    let p1 = solid_push_box(Side::P1)?;
    let p2 = solid_push_box(Side::P2)?;
    Some((p1.bottom - p2.top).max(p2.bottom - p1.top))
}

/// Pushes both back equally until they are `distance` apart. If a wall stops one, the other moves
/// further.
fn separate(stage: &StageRules, left: &mut Fighter, right: &mut Fighter, distance: Fx) {
    let overlap = distance - (right.position.x - left.position.x);
    if overlap <= 0 {
        return;
    }
    let each = half_rounded_up(overlap);
    let limit = stage.limit();
    left.position.x = (left.position.x - each).clamp(-limit, limit - distance);
    right.position.x = (right.position.x + each).clamp(distance - limit, limit);
}

/// `left` has gone past `right`: they swap sides, unless that puts one behind a cornered fighter.
fn cross(stage: &StageRules, left: &mut Fighter, right: &mut Fighter) {
    // A back throw switches sides even in the corner.
    let in_throw = left.action == Action::Thrown || right.action == Action::Thrown;
    let is_cornered = |fighter: &Fighter| {
        let behind_mid_stage = fighter.toward.apply(-fighter.position.x);
        !in_throw && !fighter.is_airborne() && behind_mid_stage >= stage.limit() - stage.corner
    };
    if is_cornered(right) {
        left.position.x = right.position.x;
    } else if is_cornered(left) {
        right.position.x = left.position.x;
    } else {
        left.toward = Facing::Left;
        right.toward = Facing::Right;
    }
}

/// Keeps the fighters within `max_distance` by undoing some of this frame's retreat. So the edge of
/// the screen stops whoever is moving away, and does not drag the other along.
fn limit_distance(stage: &StageRules, state: &mut State, previous_x: [Fx; 2]) {
    let excess = state.distance() - stage.max_distance;
    if excess <= 0 {
        return;
    }
    let retreats = Side::BOTH.map(|side| {
        let fighter = &state.fighters[side];
        fighter.toward.apply(previous_x[side] - fighter.position.x).max(Fx::ZERO)
    });
    for side in Side::BOTH {
        // Each gives back half of the excess, or more if the other did not retreat that far.
        let needed = half_rounded_up(excess).max(excess - retreats[side.other()]);
        let fighter = &mut state.fighters[side];
        fighter.position.x += fighter.toward.apply(needed.min(retreats[side]));
    }
}

/// Rounding up makes two equal halves cover the whole distance.
fn half_rounded_up(distance: Fx) -> Fx {
    (distance + Fx::DELTA) / 2
}

//! Fires projectiles, moves them, and removes them.

use rand_core::Rng;
use rand_pcg::Pcg32;

use crate::data::{Anchor, FighterData, MoveId, MoveSet, Projectile, Tables};
use crate::state::ProjectileState;
use crate::{Action, Event, EventKind, Events, Frame, Fx, Rect, Side, State, Vec2};

/// No projectile accelerates past the greatest speed that a file can give one.
const MAX_SPEED: Fx = Fx::lit("60");

/// What becomes of a projectile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Flies,
    /// It has run its course, and whatever follows it starts.
    Ends,
    /// It has left the stage or been destroyed, and nothing follows.
    Lost,
}

pub(super) fn advance(data: &Tables, state: &mut State, moving: [bool; 2], events: &mut Events) {
    for side in Side::BOTH {
        if !state.projectiles[side].is_empty() {
            update(data, state, side, events, |_, projectile| fly(data, side, projectile));
        }
        let fighter = &state.fighters[side];
        if let Action::Move(id) = fighter.action
            && moving[side]
            && fighter.frame == data.fighters[side][id].startup
        {
            let opponent_x = state.fighters[side.other()].position.x;
            fire(data, state, side, id, opponent_x, events);
        }
    }
}

/// Calls `change` with each of `owner`'s projectiles and its index, and removes those that it ends.
pub(super) fn update(
    data: &Tables,
    state: &mut State,
    owner: Side,
    events: &mut Events,
    mut change: impl FnMut(usize, &mut ProjectileState) -> Fate,
) {
    let rng = &mut state.fighters[owner].rng;
    let mut index = 0;
    state.projectiles[owner].retain(|projectile| {
        let fate = change(index, projectile);
        index += 1;
        let then = data.move_tables[owner][projectile.source].projectile.then;
        if let (Fate::Ends, Some(source)) = (fate, then) {
            // It may have ended by reaching the floor.
            let position = Vec2 { y: projectile.position.y.max(Fx::ZERO), ..projectile.position };
            *projectile = ProjectileState { source, position, ..*projectile };
            launch(data.fighters[owner], projectile, rng);
            announce(data.fighters[owner], owner, state.frame, projectile, events);
            return true;
        }
        fate == Fate::Flies
    });
}

/// The projectile's data, from the move that fired it.
pub(super) fn definition<'a>(
    owner: &'a FighterData,
    projectile: &ProjectileState,
) -> &'a Projectile {
    let source = &owner[projectile.source];
    source.projectile.as_ref().expect("only a move with a projectile fires one")
}

/// The projectile's box, in world space.
pub(crate) fn hit_box(owner: &FighterData, projectile: &ProjectileState) -> Rect {
    definition(owner, projectile).area.placed(projectile.position, projectile.facing)
}

/// Whether it can touch anything yet.
pub(super) fn is_live(data: &Tables, owner: Side, projectile: &ProjectileState) -> bool {
    let rules = &data.move_tables[owner][projectile.source].projectile;
    !rules.harmless && projectile.age >= rules.delay
}

/// Uses up one of the projectile's hits, and makes it wait out `hitstop` before the next. Returns
/// whether it has any left.
pub(super) fn use_hit(owner: &FighterData, projectile: &mut ProjectileState, hitstop: u8) -> bool {
    let hits = definition(owner, projectile).hits;
    debug_assert!(projectile.hits_used < hits, "a projectile is removed by its last hit");
    projectile.hits_used += 1;
    projectile.hitstop = hitstop;
    projectile.hits_used < hits
}

/// An event of `side`'s projectile. It belongs to the move that fired it, which may have ended.
pub(super) fn event(
    kind: EventKind,
    owner: &FighterData,
    side: Side,
    frame: Frame,
    projectile: &ProjectileState,
) -> Event {
    let source = &owner[projectile.source];
    Event {
        kind,
        by: Some(projectile.attacker(side)),
        // An event's move is one of its actor's, and a reflected projectile's is not.
        action: (!projectile.is_reflected).then_some(projectile.source),
        // A projectile's hits are numbered after the move's own, so that no two share a number.
        hit: source.hits.len() as u8 + projectile.hits_used,
        began: projectile.began,
        frame,
        at: projectile.position,
        facing: projectile.facing,
        weight: source.weight,
    }
}

fn fly(data: &Tables, owner: Side, projectile: &mut ProjectileState) -> Fate {
    if projectile.hitstop > 0 {
        projectile.hitstop -= 1;
        return Fate::Flies;
    }
    let definition = definition(data.fighters[owner], projectile);
    let rules = &data.move_tables[owner][projectile.source].projectile;
    projectile.age += 1;
    if projectile.age > rules.delay {
        projectile.position = projectile.position + projectile.velocity;
        projectile.velocity.y -= definition.gravity;
        let speed = projectile.velocity.x + projectile.facing.apply(rules.acceleration);
        projectile.velocity.x = speed.clamp(-MAX_SPEED, MAX_SPEED);
    }

    // A projectile may rise as high as the stage is wide, which keeps its height from overflowing.
    let wall = data.rules.stage.wall;
    if projectile.position.x.abs() > wall || projectile.position.y > wall * 2 {
        Fate::Lost
    } else if projectile.position.y < 0 || projectile.age > rules.delay + definition.life {
        Fate::Ends
    } else {
        Fate::Flies
    }
}

/// The index of the projectile that must go before the move `source` can fire another: the oldest
/// of its group if that is at its limit, or the oldest of all if there is no room.
pub(super) fn to_replace(
    data: &Tables,
    state: &State,
    side: Side,
    source: MoveId,
) -> Option<usize> {
    let rules_of = |id: MoveId| &data.move_tables[side][id].projectile;
    let out = &state.projectiles[side];
    let is_in_group =
        |other: &ProjectileState| rules_of(other.source).group == rules_of(source).group;
    if out.iter().filter(|other| is_in_group(other)).count() >= usize::from(rules_of(source).limit)
    {
        out.iter().position(is_in_group)
    } else {
        out.is_full().then_some(0)
    }
}

/// Fires the projectile of the move `source`, if it has one.
pub(super) fn fire(
    data: &Tables,
    state: &mut State,
    side: Side,
    source: MoveId,
    opponent_x: Fx,
    events: &mut Events,
) {
    let owner = data.fighters[side];
    if owner[source].projectile.is_none() {
        return;
    }
    if let Some(index) = to_replace(data, state, side, source) {
        state.projectiles[side].remove(index);
    }
    let fighter = &mut state.fighters[side];
    let position = match data.move_tables[side][source].projectile.anchor {
        Anchor::Opponent => Vec2 { x: opponent_x, y: Fx::ZERO },
        Anchor::Fighter | Anchor::MoveStart => fighter.position,
    };
    let mut projectile = ProjectileState {
        source,
        began: fighter.move_state.began,
        shortcut: fighter.move_state.shortcut,
        position,
        velocity: Vec2::ZERO,
        facing: fighter.facing,
        age: 0,
        hits_used: 0,
        hitstop: 0,
        is_reflected: false,
    };
    launch(owner, &mut projectile, &mut fighter.rng);
    announce(owner, side, state.frame, &projectile, events);
    state.projectiles[side].push(projectile);
}

/// Ends `side`'s projectiles that came from any of `sources`.
pub(super) fn detonate(
    data: &Tables,
    state: &mut State,
    side: Side,
    sources: MoveSet,
    events: &mut Events,
) {
    update(data, state, side, events, |_, projectile| {
        if sources.contains(projectile.source) { Fate::Ends } else { Fate::Flies }
    });
}

/// Sends a projectile off afresh, from the place that its `from` is measured from.
fn launch(owner: &FighterData, projectile: &mut ProjectileState, rng: &mut Pcg32) {
    let definition = definition(owner, projectile);
    let mut speed = definition.speed;
    if definition.spread > 0 {
        speed.x += definition.spread * random_fraction(rng);
    }
    *projectile = ProjectileState {
        position: projectile.position + definition.from.facing(projectile.facing),
        velocity: speed.facing(projectile.facing),
        age: 0,
        hits_used: 0,
        hitstop: 0,
        ..*projectile
    };
}

/// Several that start on one frame are one event, which bounds the events of a step.
fn announce(
    owner: &FighterData,
    side: Side,
    frame: Frame,
    projectile: &ProjectileState,
    events: &mut Events,
) {
    let is_announced =
        |event: &Event| event.kind == EventKind::Projectile && event.by == Some(side);
    if !projectile.is_reflected && !events.iter().any(is_announced) {
        events.push(event(EventKind::Projectile, owner, side, frame, projectile));
    }
}

/// A number that is at least 0 and less than 1.
fn random_fraction(rng: &mut Pcg32) -> Fx {
    let fractional_bits = rng.next_u32() >> (u32::BITS - Fx::FRAC_NBITS);
    Fx::from_bits(fractional_bits as i32)
}

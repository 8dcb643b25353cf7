//! Fires projectiles, moves them, and removes them.

use rand_core::Rng;
use rand_pcg::Pcg32;

use crate::data::{FighterData, GameData, Projectile};
use crate::state::ProjectileState;
use crate::{Action, Event, EventKind, Events, Frame, Fx, Rect, Side, State};

pub(super) fn advance(data: &GameData, state: &mut State, moving: [bool; 2], events: &mut Events) {
    for side in Side::BOTH {
        let owner = &*data.fighters[side];
        if let Some(projectile) = state.projectiles[side] {
            state.projectiles[side] = fly(data, owner, projectile);
        }
        if moving[side] {
            fire(owner, state, side, events);
        }
    }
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

/// Uses up one of the projectile's hits. Returns the projectile if it has any left, with `hitstop`
/// to wait out before the next.
pub(super) fn use_hit(
    owner: &FighterData,
    projectile: ProjectileState,
    hitstop: u8,
) -> Option<ProjectileState> {
    let hits = definition(owner, &projectile).hits;
    debug_assert!(projectile.hits_used < hits, "a projectile is removed by its last hit");
    let hits_used = projectile.hits_used + 1;
    (hits_used < hits).then_some(ProjectileState { hits_used, hitstop, ..projectile })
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
        by: Some(side),
        action: Some(projectile.source),
        // A projectile's hits are numbered after the move's own, so that no two share a number.
        hit: source.hits.len() as u8 + projectile.hits_used,
        began: projectile.began,
        frame,
        at: projectile.position,
        facing: projectile.facing,
        weight: source.weight,
    }
}

/// The projectile one frame later, unless it has left the stage or grown too old.
fn fly(
    data: &GameData,
    owner: &FighterData,
    mut projectile: ProjectileState,
) -> Option<ProjectileState> {
    if projectile.hitstop > 0 {
        projectile.hitstop -= 1;
        return Some(projectile);
    }
    let definition = definition(owner, &projectile);
    projectile.age += 1;
    projectile.position = projectile.position + projectile.velocity;
    projectile.velocity.y -= definition.gravity;

    // A projectile may rise as high as the stage is wide, which keeps its height from overflowing.
    let wall = data.rules.stage.wall;
    let ceiling = wall * 2;
    let on_stage = projectile.position.x.abs() <= wall
        && (Fx::ZERO..=ceiling).contains(&projectile.position.y);
    (on_stage && projectile.age <= definition.life).then_some(projectile)
}

/// Fires the projectile of `side`'s move, if it has one and this is its first active frame.
fn fire(owner: &FighterData, state: &mut State, side: Side, events: &mut Events) {
    let fighter = &mut state.fighters[side];
    let Action::Move(source) = fighter.action else { return };
    let Some(definition) = &owner[source].projectile else { return };
    if fighter.frame != owner[source].startup {
        return;
    }
    let mut speed = definition.speed;
    if definition.spread > 0 {
        speed.x += definition.spread * random_fraction(&mut fighter.rng);
    }
    let projectile = ProjectileState {
        source,
        began: fighter.move_state.began,
        shortcut: fighter.move_state.shortcut,
        position: fighter.position + definition.from.facing(fighter.facing),
        velocity: speed.facing(fighter.facing),
        facing: fighter.facing,
        age: 0,
        hits_used: 0,
        hitstop: 0,
    };
    state.projectiles[side] = Some(projectile);
    events.push(event(EventKind::Projectile, owner, side, state.frame, &projectile));
}

/// A number that is at least 0 and less than 1.
fn random_fraction(rng: &mut Pcg32) -> Fx {
    let fractional_bits = rng.next_u32() >> (u32::BITS - Fx::FRAC_NBITS);
    Fx::from_bits(fractional_bits as i32)
}

//! Lets projectiles loose, flies them, and ends them.

use rand_core::Rng;

use crate::data::{FighterData, GameData, Projectile};
use crate::state::Shot;
use crate::{Action, Event, EventKind, Events, Fx, Rect, Side, State};

pub(super) fn advance(data: &GameData, state: &mut State, moving: [bool; 2], events: &mut Events) {
    for side in Side::BOTH {
        let own = &*data.fighters[side];
        state.shots[side] = state.shots[side].and_then(|shot| fly(data, own, shot));
        if moving[side] {
            launch(own, state, side, events);
        }
    }
}

/// What the move that sent `shot` says about it.
pub(super) fn design<'a>(own: &'a FighterData, shot: &Shot) -> &'a Projectile {
    own[shot.source].projectile.as_ref().expect("only a move with a projectile sends one")
}

pub(crate) fn area(own: &FighterData, shot: &Shot) -> Rect {
    design(own, shot).area.placed(shot.position, shot.facing)
}

/// Uses up one of the hits of `side`'s projectile, which waits out `pause` before the next.
pub(super) fn spend(own: &FighterData, state: &mut State, side: Side, pause: u8) {
    state.shots[side] = state.shots[side]
        .map(|shot| Shot { hits_used: shot.hits_used + 1, pause, ..shot })
        .filter(|shot| shot.hits_used < design(own, shot).hits);
}

/// An event of `side`'s projectile, which keeps the identity of the move that sent it.
pub(super) fn event(own: &FighterData, state: &State, side: Side, shot: &Shot) -> Event {
    Event {
        kind: EventKind::Projectile,
        by: Some(side),
        action: Some(shot.source),
        hit: own[shot.source].hits.len() as u8 + shot.hits_used,
        began: shot.began,
        frame: state.frame,
        at: shot.position,
        facing: shot.facing,
        weight: own[shot.source].weight,
    }
}

fn fly(data: &GameData, own: &FighterData, mut shot: Shot) -> Option<Shot> {
    if shot.pause > 0 {
        shot.pause -= 1;
        return Some(shot);
    }
    let (design, wall) = (design(own, &shot), data.rules.stage.wall);
    shot.age += 1;
    shot.position = shot.position + shot.velocity;
    shot.velocity.y -= design.gravity;
    let in_play = shot.position.x.abs() <= wall && (Fx::ZERO..=wall * 2).contains(&shot.position.y);
    (in_play && shot.age <= design.life).then_some(shot)
}

fn launch(own: &FighterData, state: &mut State, side: Side, events: &mut Events) {
    let fighter = &mut state.fighters[side];
    let Action::Move(source) = fighter.action else { return };
    let Some(design) = &own[source].projectile else { return };
    if fighter.frame != own[source].startup {
        return;
    }
    let mut speed = design.speed;
    if design.spread > 0 {
        let fraction = Fx::from_bits((fighter.luck.next_u32() >> 16) as i32);
        speed.x += design.spread * fraction;
    }
    let shot = Shot {
        source,
        began: fighter.attempt.began,
        shortcut: fighter.attempt.shortcut,
        position: fighter.position + design.from.facing(fighter.facing),
        velocity: speed.facing(fighter.facing),
        facing: fighter.facing,
        age: 0,
        hits_used: 0,
        pause: 0,
    };
    state.shots[side] = Some(shot);
    events.push(event(own, state, side, &shot));
}

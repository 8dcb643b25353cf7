//! Moves the bodies: their own speed, gravity, pushback and landing.

use super::spacing;
use crate::data::{Dash, FighterData, GameData, Stance};
use crate::{Action, Combo, EventKind, Events, Fighter, Fx, Side, State};

/// No body rises higher, whatever its data says, which keeps heights far from overflow.
const CEILING: Fx = Fx::lit("1500");

/// Pushback ends at this speed, or it would only ever approach its distance.
const SLOWEST_SLIDE: Fx = Fx::lit("0.5");

pub(super) fn advance(data: &GameData, state: &mut State, moving: [bool; 2], events: &mut Events) {
    let before = state.fighters.each_ref().map(|fighter| fighter.position.x);
    let mut rebounds = [Fx::ZERO; 2];
    for side in Side::BOTH {
        let fighter = &mut state.fighters[side];
        if !moving[side] || fighter.action == Action::Thrown {
            continue;
        }
        let own = &*data.fighters[side];
        if let Some(kind) = travel(data, own, fighter) {
            events.push(fighter.event(kind, side, state.frame));
        }
        rebounds[side.other()] = slide(data, fighter);
    }
    for (fighter, rebound) in state.fighters.iter_mut().zip(rebounds) {
        if !fighter.is_airborne() {
            fighter.position.x += rebound;
        }
    }
    spacing::enforce(data, state, before);
}

/// Moves a fighter by its own speed. Returns the kind of landing, if it came down.
fn travel(data: &GameData, own: &FighterData, fighter: &mut Fighter) -> Option<EventKind> {
    let was_airborne = fighter.is_airborne();
    let motion = fighter.current_move(own).and_then(|current| {
        current.motion.iter().find(|timed| timed.window.contains(fighter.frame))
    });
    if let Some(motion) = motion {
        fighter.velocity = motion.value.facing(fighter.facing);
    } else if fighter.action == Action::JumpSquat {
        // Its speed is the jump's, waiting for take-off.
        return None;
    } else if !was_airborne {
        fighter.velocity.x = fighter.facing.apply(ground_speed(own, fighter));
    }

    fighter.position = fighter.position + fighter.velocity;
    if fighter.position.y > CEILING {
        fighter.position.y = CEILING;
        fighter.velocity.y = Fx::ZERO;
    }
    if fighter.position.y > 0 {
        let was_hit = matches!(fighter.action, Action::AirHit { .. });
        fighter.velocity.y -= if was_hit { data.rules.stun.gravity } else { own.jump.gravity };
        return None;
    }
    fighter.position.y = Fx::ZERO;
    fighter.velocity.y = Fx::ZERO;
    was_airborne.then(|| land(data, own, fighter))
}

fn ground_speed(own: &FighterData, fighter: &Fighter) -> Fx {
    match fighter.action {
        Action::WalkForward => own.walk_forward,
        Action::WalkBack => -own.walk_back,
        Action::DashForward => dash_speed(own.dash_forward, fighter.frame),
        Action::DashBack => -dash_speed(own.dash_back, fighter.frame),
        _ => Fx::ZERO,
    }
}

/// Shares the distance out as n, n - 1, … 1 parts.
fn dash_speed(dash: Dash, frame: u16) -> Fx {
    let frames = i32::from(dash.frames);
    let parts = frames * (frames + 1) / 2;
    dash.distance / parts * (frames + 1 - i32::from(frame)).max(0)
}

fn land(data: &GameData, own: &FighterData, fighter: &mut Fighter) -> EventKind {
    fighter.velocity.x = Fx::ZERO;
    let (can_block, frames) = match fighter.action {
        Action::AirHit { knockdown: true } => {
            if fighter.health == 0 {
                fighter.begin(Action::Defeated, 0);
            } else {
                fighter.begin(Action::Knockdown, data.rules.stun.knockdown);
            }
            return EventKind::Knockdown;
        }
        Action::AirHit { knockdown: false } => {
            fighter.combo = Combo::default();
            fighter.throw_immunity = data.rules.throw.immunity;
            (true, own.jump.landing)
        }
        // A move that leapt from the floor plays out its own recovery.
        Action::Move(id) if own[id].stance != Stance::Air => return EventKind::Land,
        Action::Move(id) => (false, own[id].landing),
        Action::Fall => (false, fighter.attempt.landing),
        _ => (true, own.jump.landing),
    };
    fighter.begin(Action::Land { can_block }, frames.max(1));
    EventKind::Land
}

/// Covers some of the pushback. Returns how far the wall turns it back on the opponent.
fn slide(data: &GameData, fighter: &mut Fighter) -> Fx {
    let slide = &mut fighter.slide;
    if slide.distance == 0 {
        return Fx::ZERO;
    }
    let wanted = (slide.distance * data.rules.stun.slide).max(SLOWEST_SLIDE).min(slide.distance);
    let room = data.rules.stage.limit() - slide.direction.apply(fighter.position.x);
    let covered = wanted.min(room.max(Fx::ZERO));
    fighter.position.x += slide.direction.apply(covered);
    let rebound = if slide.rebounds { slide.direction.apply(covered - wanted) } else { Fx::ZERO };
    slide.distance -= wanted;
    if slide.distance == 0 {
        *slide = crate::fighter::Slide::NONE;
    }
    rebound
}

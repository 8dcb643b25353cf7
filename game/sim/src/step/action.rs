//! Each fighter's state machine: what ends on this frame, and what begins.

use super::command;
use crate::data::{FighterData, GameData};
use crate::{Action, Combo, Event, EventKind, Events, Fighter, Fx, RoundPhase, Side, State, Vec2};

/// Frames between footfalls in a walk.
const STRIDE: u16 = 18;

/// Moves each fighter on by a frame. Returns who did move, and was not in hitstop.
pub(super) fn advance(data: &GameData, state: &mut State, events: &mut Events) -> [bool; 2] {
    Side::BOTH.map(|side| {
        let fighter = &mut state.fighters[side];
        if fighter.hitstop > 0 {
            fighter.hitstop -= 1;
            return false;
        }
        fighter.frame = fighter.frame.saturating_add(1);
        fighter.throw_immunity = fighter.throw_immunity.saturating_sub(1);
        let (was, own) = (fighter.action, &*data.fighters[side]);
        if fighter.length > 0 && fighter.frame > fighter.length {
            finish(data, own, fighter);
        }
        if state.round.phase == RoundPhase::Fight {
            if !command::start_move(data, state, side, was.is_stunned(), events) {
                steer(own, &mut state.fighters[side]);
            }
        } else if was.is_free() && was != Action::Stand {
            fighter.begin(Action::Stand, 0);
        }
        report(own, state, side, events);
        true
    })
}

/// Follows an action whose time is up with the next.
fn finish(data: &GameData, own: &FighterData, fighter: &mut Fighter) {
    match fighter.action {
        Action::JumpSquat => {
            let x = fighter.velocity.x;
            fighter.begin(Action::Jump, 0);
            fighter.velocity = Vec2 { x, y: own.jump.speed };
        }
        Action::Knockdown => fighter.begin(Action::WakeUp, data.rules.stun.wake_up),
        Action::Move(id) if fighter.is_airborne() => {
            fighter.begin(Action::Fall, 0);
            fighter.attempt.landing = own[id].landing;
        }
        ended => {
            if ended.is_stunned() {
                fighter.throw_immunity = data.rules.throw.immunity;
                fighter.combo = Combo::default();
            }
            fighter.begin(Action::Stand, 0);
        }
    }
}

/// Does what the stick asks for, when no button has started a move.
fn steer(own: &FighterData, fighter: &mut Fighter) {
    let direction = fighter.direction();
    if fighter.action.is_free() {
        fighter.facing = fighter.toward;
        let (next, length) = match fighter.controls.take_dash() {
            Some(way) if way == fighter.facing => (Action::DashForward, own.dash_forward.frames),
            Some(_) => (Action::DashBack, own.dash_back.frames),
            None if direction.is_up() => (Action::JumpSquat, own.jump.startup),
            None if direction.is_down() => (Action::Crouch, 0),
            None if direction.is_forward() => (Action::WalkForward, 0),
            None if direction.is_back() => (Action::WalkBack, 0),
            None => (Action::Stand, 0),
        };
        if next != fighter.action {
            fighter.begin(next, length);
        }
    }
    match &mut fighter.action {
        // The last upward direction before take-off counts, as two keys rarely land together.
        Action::JumpSquat if direction.is_up() => {
            let forward = match direction.digit() {
                9 => own.jump.forward,
                7 => -own.jump.back,
                _ => Fx::ZERO,
            };
            fighter.velocity.x = fighter.toward.apply(forward);
        }
        Action::Blockstun { crouching } => *crouching = direction.is_down(),
        _ => {}
    }
}

/// Reports the sounds of the fighter's own movement.
fn report(own: &FighterData, state: &State, side: Side, events: &mut Events) {
    let fighter = &state.fighters[side];
    let event = |kind| fighter.move_event(kind, own, side, state.frame);
    match (fighter.action, fighter.frame) {
        (Action::Jump, 1) => events.push(event(EventKind::Jump)),
        (Action::DashForward | Action::DashBack, 1) => events.push(event(EventKind::Dash)),
        (Action::WalkForward | Action::WalkBack, frame) if frame % STRIDE == STRIDE / 2 => {
            events.push(event(EventKind::Step));
        }
        (Action::Move(id), frame) => {
            let current = &own[id];
            let hit = current.hits.iter().position(|hit| hit.window.first == frame);
            let is_silent = current.hits.is_empty() && current.projectile.is_none();
            if hit.is_some() || (is_silent && frame == current.startup) {
                events.push(Event { hit: hit.unwrap_or(0) as u8, ..event(EventKind::Swing) });
            }
        }
        _ => {}
    }
}

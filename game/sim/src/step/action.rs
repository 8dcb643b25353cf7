//! Each fighter's state machine: what ends on this frame, and what begins.

use super::command;
use crate::data::{FighterData, GameData, Move};
use crate::{Action, Combo, Event, EventKind, Events, Fighter, Fx, RoundPhase, Side, State};

/// Frames between footsteps in a walk.
const FOOTSTEP_INTERVAL: u16 = 18;

/// Advances each fighter's action by a frame. Returns who is moving: those not in hitstop.
pub(super) fn advance(data: &GameData, state: &mut State, events: &mut Events) -> [bool; 2] {
    let mut moving = [false; 2];
    for side in Side::BOTH {
        let fighter = &mut state.fighters[side];
        if let Action::Move(id) | Action::Throwing(id) = fighter.action {
            debug_assert!(
                usize::from(id.0) < data.fighters[side].moves.len(),
                "{side:?} has no move {id:?}; a state needs `State::adapt` when its data changes"
            );
        }
        if fighter.hitstop > 0 {
            fighter.hitstop -= 1;
        } else {
            moving[side] = true;
            advance_fighter(data, state, side, events);
        }
    }
    moving
}

fn advance_fighter(data: &GameData, state: &mut State, side: Side, events: &mut Events) {
    let fighter_data = &*data.fighters[side];
    let fighter = &mut state.fighters[side];
    let previous = fighter.action;
    fighter.frame = fighter.frame.saturating_add(1);
    fighter.throw_immunity = fighter.throw_immunity.saturating_sub(1);
    if fighter.is_action_over() {
        finish_action(data, fighter_data, fighter);
    }
    if state.round.phase == RoundPhase::Fight {
        let started_move =
            command::try_start_move(data, state, side, previous.is_stunned(), events);
        if !started_move {
            follow_stick(fighter_data, &mut state.fighters[side]);
        }
    } else if previous.is_free() && previous != Action::Stand {
        // The player no longer has control, so a walk or a crouch ends.
        fighter.begin_untimed(Action::Stand);
    }
    emit_event(fighter_data, state, side, events);
}

/// Follows an action whose time is up with the next.
fn finish_action(data: &GameData, fighter_data: &FighterData, fighter: &mut Fighter) {
    match fighter.action {
        Action::JumpSquat => {
            fighter.begin_untimed(Action::Jump);
            fighter.velocity.y = fighter_data.jump.speed;
        }
        Action::Knockdown => fighter.begin(Action::WakeUp, data.rules.stun.wake_up),
        Action::Move(id) if fighter.is_airborne() => {
            fighter.begin_untimed(Action::Fall);
            fighter.move_state.landing = fighter_data[id].landing;
        }
        ended => {
            if ended.is_stunned() {
                fighter.throw_immunity = data.rules.throw.immunity;
                fighter.combo = Combo::default();
            }
            fighter.begin_untimed(Action::Stand);
        }
    }
}

/// Does what the stick asks for, when no button has started a move.
fn follow_stick(fighter_data: &FighterData, fighter: &mut Fighter) {
    if fighter.action.is_free() {
        fighter.facing = fighter.toward;
        choose_movement(fighter_data, fighter);
    }
    let direction = fighter.direction();
    match &mut fighter.action {
        // The last upward direction before take-off counts, because two keys are rarely pressed on
        // the same frame.
        Action::JumpSquat if direction.is_up() => {
            let forward_speed = if direction.is_forward() {
                fighter_data.jump.forward
            } else if direction.is_back() {
                -fighter_data.jump.back
            } else {
                Fx::ZERO
            };
            fighter.velocity.x = fighter.toward.apply(forward_speed);
        }
        Action::Blockstun { crouching } => *crouching = direction.is_down(),
        _ => {}
    }
}

/// Makes a free fighter dash, jump, crouch, walk or stand, in that order of priority.
fn choose_movement(fighter_data: &FighterData, fighter: &mut Fighter) {
    let direction = fighter.direction();
    if let Some(dash_direction) = fighter.input_buffer.take_dash() {
        if dash_direction == fighter.facing {
            fighter.begin(Action::DashForward, fighter_data.dash_forward.frames);
        } else {
            fighter.begin(Action::DashBack, fighter_data.dash_back.frames);
        }
    } else if direction.is_up() {
        fighter.begin(Action::JumpSquat, fighter_data.jump.startup);
    } else {
        let next = if direction.is_down() {
            Action::Crouch
        } else if direction.is_forward() {
            Action::WalkForward
        } else if direction.is_back() {
            Action::WalkBack
        } else {
            Action::Stand
        };
        if next != fighter.action {
            fighter.begin_untimed(next);
        }
    }
}

/// Emits the jump, dash, footstep or swing that this frame of the action has, if any.
fn emit_event(fighter_data: &FighterData, state: &State, side: Side, events: &mut Events) {
    let fighter = &state.fighters[side];
    let event = |kind| fighter.move_event(kind, fighter_data, side, state.frame);
    let is_first_frame = fighter.frame == 1;
    let is_footstep = fighter.frame % FOOTSTEP_INTERVAL == FOOTSTEP_INTERVAL / 2;
    match fighter.action {
        Action::Jump if is_first_frame => events.push(event(EventKind::Jump)),
        Action::DashForward | Action::DashBack if is_first_frame => {
            events.push(event(EventKind::Dash));
        }
        Action::WalkForward | Action::WalkBack if is_footstep => {
            events.push(event(EventKind::Step));
        }
        Action::Move(id) => {
            if let Some(hit) = swing_on(&fighter_data[id], fighter.frame) {
                events.push(Event { hit, ..event(EventKind::Swing) });
            }
        }
        _ => {}
    }
}

/// The index of the hit that becomes active on `frame`. A move with no hits and no projectile, such
/// as a throw, swings once on its first active frame, so that it is still heard.
fn swing_on(current: &Move, frame: u16) -> Option<u8> {
    if current.hits.is_empty() && current.projectile.is_none() {
        return (frame == current.startup).then_some(0);
    }
    let index = current.hits.iter().position(|hit| hit.window.first == frame)?;
    Some(index as u8)
}

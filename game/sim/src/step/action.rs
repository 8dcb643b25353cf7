//! Each fighter's state machine: what ends on this frame, and what begins.

use super::{command, start};
use crate::data::{FighterData, GaugeReset, Move, MoveTable, Tables};
use crate::move_state::MoveState;
use crate::{
    Action, Event, EventKind, Events, Fighter, Fx, Input, Numpad, RoundPhase, Side, State,
};

/// Frames between footsteps in a walk.
const FOOTSTEP_INTERVAL: u16 = 18;

/// Advances each fighter's action by a frame. Returns who is moving: those not in hitstop.
pub(super) fn advance(data: &Tables, state: &mut State, events: &mut Events) -> [bool; 2] {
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

fn advance_fighter(data: &Tables, state: &mut State, side: Side, events: &mut Events) {
    let is_in_control = state.round.phase == RoundPhase::Fight;
    let fighter = &mut state.fighters[side];
    let previous = fighter.action;
    fighter.frame = fighter.frame.saturating_add(1);
    fighter.throw_immunity = fighter.throw_immunity.saturating_sub(1);
    if is_in_control {
        advance_gauges(data.move_tables[side], fighter);
    }

    if !(is_in_control && start::try_branch(data, state, side, events)) {
        let fighter = &mut state.fighters[side];
        fighter.move_state.has_landed = false;
        let has_parried = matches!(previous, Action::Move(_)) && fighter.move_state.has_parried;
        if fighter.is_action_over() || has_parried {
            let kind = finish_action(data, side, fighter);
            events.extend(kind.map(|kind| fighter.event(kind, side, state.frame)));
        }
        if !is_in_control {
            // A walk or a crouch ends with the round.
            if previous.is_free() && previous != Action::Stand {
                fighter.begin_untimed(Action::Stand);
            }
        } else if !command::try_start_move(data, state, side, previous.is_stunned(), events) {
            follow_stick(data, side, &mut state.fighters[side]);
        }
    }
    let fighter = &mut state.fighters[side];
    let is_in_parry = matches!(fighter.action, Action::Move(_)) && fighter.move_state.has_parried;
    if !fighter.action.is_free() && !is_in_parry {
        fighter.parried = None;
    }
    emit_event(data, state, side, events);
}

fn advance_gauges(table: &MoveTable, fighter: &mut Fighter) {
    let is_on_floor = !fighter.is_airborne();
    for (gauge, value) in table.gauges().iter().zip(&mut fighter.gauges) {
        if gauge.resets == GaugeReset::Landing && is_on_floor {
            *value = gauge.start;
        } else {
            *value = gauge.add(*value, gauge.per_frame.into());
        }
    }
}

/// Follows an action whose time is up with the next. Returns the event of a fall to the floor.
fn finish_action(data: &Tables, side: Side, fighter: &mut Fighter) -> Option<EventKind> {
    let fighter_data = data.fighters[side];
    match fighter.action {
        Action::JumpSquat => {
            fighter.begin_untimed(Action::Jump);
            fighter.velocity.y = fighter_data.jump.speed;
            // The taps that began this jump must not also start a move in the air.
            fighter.input_buffer.clear_tap();
        }
        Action::Knockdown => fighter.begin(Action::WakeUp, data.rules.stun.wake_up),
        Action::Hitstun(_) if fighter.combo.is_crumpling => {
            fighter.combo.is_crumpling = false;
            fighter.begin(Action::Knockdown, data.rules.stun.knockdown);
            return Some(EventKind::Knockdown);
        }
        Action::Move(id) | Action::Throwing(id) if fighter.is_airborne() => {
            if data.move_tables[side][id].free_in_air || fighter.move_state.has_parried {
                fighter.begin_untimed(Action::Jump);
                // The first frame of a jump is its take-off, which is heard.
                fighter.frame += 1;
            } else {
                fighter.begin_untimed(Action::Fall);
                fighter.move_state.landing = fighter_data[id].landing;
            }
        }
        Action::ThrowBreak if fighter.is_airborne() => {
            fighter.begin_untimed(Action::Fall);
            fighter.move_state = MoveState::default();
        }
        ended => {
            let interrupted = fighter.move_state.interrupted.map(|situation| situation.action);
            let has_got_up =
                matches!(ended, Action::Move(_)) && interrupted == Some(Action::Knockdown);
            if ended.is_stunned() || has_got_up {
                fighter.recover(data);
            }
            fighter.begin_untimed(Action::Stand);
        }
    }
    None
}

/// Does what the stick asks for, when no button has started a move.
fn follow_stick(data: &Tables, side: Side, fighter: &mut Fighter) {
    let fighter_data = data.fighters[side];
    if fighter.action.is_free() {
        fighter.facing = fighter.toward;
        choose_movement(fighter_data, fighter);
    } else {
        cancel_into_movement(data, side, fighter);
    }
    let direction = fighter.direction();
    match &mut fighter.action {
        // The last upward direction before take-off counts, because two keys are rarely pressed on
        // the same frame.
        Action::JumpSquat if direction.is_up() => aim_jump(fighter_data, fighter, direction),
        Action::Blockstun { crouching } => *crouching = direction.is_down(),
        _ => {}
    }
}

fn aim_jump(fighter_data: &FighterData, fighter: &mut Fighter, direction: Numpad) {
    let forward_speed = if direction.is_forward() {
        fighter_data.jump.forward
    } else if direction.is_back() {
        -fighter_data.jump.back
    } else {
        Fx::ZERO
    };
    fighter.velocity.x = fighter.toward.apply(forward_speed);
}

/// Starts a buffered dash. Returns whether there was one.
fn try_dash(fighter_data: &FighterData, fighter: &mut Fighter) -> bool {
    let Some(direction) = fighter.input_buffer.take_dash() else { return false };
    fighter.facing = fighter.toward;
    if direction == fighter.facing {
        fighter.begin(Action::DashForward, fighter_data.dash_forward.frames);
    } else {
        fighter.begin(Action::DashBack, fighter_data.dash_back.frames);
    }
    true
}

/// Cuts a move short with a dash or a jump, if it allows one now and the player asks for it.
fn cancel_into_movement(data: &Tables, side: Side, fighter: &mut Fighter) {
    let Action::Move(id) = fighter.action else { return };
    let fighter_data = data.fighters[side];
    for rule in &data.move_tables[side][id].cancels {
        if fighter.is_airborne() || !rule.is_open(fighter.frame, fighter.move_state.contact) {
            continue;
        }
        if rule.dash && try_dash(fighter_data, fighter) {
            return;
        }
        if rule.jump {
            // Up may have been tapped during hitstop, and let go since.
            let tapped = fighter.input_buffer.press_of(Input::NEUTRAL).map(|tap| tap.direction);
            let directions = [Some(fighter.direction()), tapped];
            if let Some(up) = directions.into_iter().flatten().find(|held| held.is_up()) {
                fighter.facing = fighter.toward;
                fighter.begin(Action::JumpSquat, fighter_data.jump.startup);
                aim_jump(fighter_data, fighter, up);
                return;
            }
        }
    }
}

/// Makes a free fighter dash, jump, crouch, walk or stand, in that order of priority.
fn choose_movement(fighter_data: &FighterData, fighter: &mut Fighter) {
    let direction = fighter.direction();
    if try_dash(fighter_data, fighter) {
        return;
    }
    if direction.is_up() {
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
fn emit_event(data: &Tables, state: &State, side: Side, events: &mut Events) {
    let fighter_data = data.fighters[side];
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
            let current = &fighter_data[id];
            // A move that only is a mechanic was heard as it started.
            let is_silent = || {
                data.move_tables[side][id].mechanic.is_some() && current.attacks().next().is_none()
            };
            if let Some(hit) = swing_on(current, fighter.frame).filter(|_| !is_silent()) {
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

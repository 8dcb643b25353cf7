//! Records the players' inputs, and starts the move whose command they match.

use crate::data::{Binding, Class, GameData, Motion, MoveId, Stance};
use crate::fighter::MoveState;
use crate::{Action, ContactResult, EventKind, Events, Freeze, Input, Side, State};

pub(super) fn record_inputs(data: &GameData, state: &mut State, inputs: [Input; 2]) {
    let frozen = state.is_frozen();
    for (fighter, input) in state.fighters.iter_mut().zip(inputs) {
        // Presses do not expire during hitstop or a super freeze, so a cancel can be entered then.
        if !frozen && fighter.hitstop == 0 {
            fighter.input_buffer.age(&data.rules.input);
        }
        // A fighter does not turn around in a jump, so motions there follow the way that it faces.
        let forward = if fighter.action == Action::Jump { fighter.facing } else { fighter.toward };
        fighter.input_buffer.record(&data.rules.input, input, forward);
    }
}

/// Starts the buffered move of the highest priority that `side` can do now. Returns whether there
/// was one. `was_stunned` is whether the fighter was in stun on the frame before.
pub(super) fn try_start_move(
    data: &GameData,
    state: &mut State,
    side: Side,
    was_stunned: bool,
    events: &mut Events,
) -> bool {
    if !state.fighters[side].input_buffer.has_presses() {
        return false;
    }
    let fighter_data = &data.fighters[side];
    let mut bindings = fighter_data.bindings.iter();
    let Some(binding) = bindings.find(|binding| can_start(data, state, side, binding)) else {
        return false;
    };
    start_move(data, state, side, binding);

    let class = fighter_data[binding.starts].class;
    let event = |kind| state.fighters[side].move_event(kind, fighter_data, side, state.frame);
    if was_stunned && class.is_special() {
        events.push(event(EventKind::Reversal));
    }
    if class == Class::Super {
        events.push(event(EventKind::Super));
    }
    true
}

fn can_start(data: &GameData, state: &State, side: Side, binding: &Binding) -> bool {
    let fighter = &state.fighters[side];
    if !fighter.input_buffer.matches(&binding.command) {
        return false;
    }
    let wanted = &data.fighters[side][binding.starts];
    // A fighter has one projectile at a time. Only a super's may replace the one in flight.
    let must_wait_for_projectile = wanted.projectile.is_some()
        && wanted.class != Class::Super
        && state.projectiles[side].is_some();
    binding.command.airborne == fighter.is_airborne()
        && (data.options.shortcuts || !binding.shortcut)
        && fighter.meter >= wanted.cost
        && !must_wait_for_projectile
        && can_interrupt(data, state, side, binding.starts)
}

/// Whether the move `wanted` may replace what the fighter is doing.
fn can_interrupt(data: &GameData, state: &State, side: Side, wanted: MoveId) -> bool {
    let fighter = &state.fighters[side];
    let fighter_data = &data.fighters[side];
    let wanted_class = fighter_data[wanted].class;
    match fighter.action {
        Action::Jump => true,
        // A motion that overshoots into up still gives its special.
        Action::JumpSquat => wanted_class.is_special(),
        // L and M are rarely pressed on the same frame, so a throw replaces the normal that the
        // first of them started.
        Action::Move(current) if fighter.move_state.contact == ContactResult::None => {
            wanted_class == Class::Throw
                && fighter_data[current].class.is_normal()
                && fighter.frame <= 1 + u16::from(data.rules.input.throw_gap)
        }
        Action::Move(current) => fighter_data[current]
            .cancels
            .iter()
            .any(|cancel| cancel.window.contains(fighter.frame) && cancel.into.contains(wanted)),
        action => action.is_free(),
    }
}

fn start_move(data: &GameData, state: &mut State, side: Side, binding: &Binding) {
    let started = &data.fighters[side][binding.starts];
    let fighter = &mut state.fighters[side];
    debug_assert!(started.total() > 0, "a move with no length would never end");
    fighter.begin(Action::Move(binding.starts), started.total());
    fighter.move_state =
        MoveState { began: state.frame, shortcut: binding.shortcut, ..MoveState::default() };
    fighter.input_buffer.clear();
    if binding.command.motion.is_some_and(Motion::is_charge) {
        fighter.input_buffer.clear_charge();
    }
    if started.stance != Stance::Air {
        fighter.facing = fighter.toward;
    }

    let meter = &data.rules.meter;
    debug_assert!(
        (started.cost..=meter.max).contains(&fighter.meter),
        "a meter of {} must cover the move's cost, and be no more than full",
        fighter.meter
    );
    let gain = if started.class == Class::Special { meter.on_special } else { 0 };
    fighter.gain_meter(gain - started.cost, meter.max);

    if started.freeze > 0 {
        start_freeze(state, side, started.freeze);
    }
}

/// If both sides start a freeze on the same frame, they share the longer one.
fn start_freeze(state: &mut State, side: Side, frames: u16) {
    if !state.is_frozen() {
        state.freeze = Freeze::default();
    }
    state.freeze.left = state.freeze.left.max(frames);
    state.freeze.length = state.freeze.left;
    state.freeze.by[side] = true;
}

//! Reads the players' inputs, and starts the move that they spell.

use crate::data::{Binding, Class, GameData, Motion, Move, MoveId, Stance};
use crate::fighter::Attempt;
use crate::{Action, ContactResult, Event, EventKind, Events, Freeze, Input, Side, State};

pub(super) fn record(data: &GameData, state: &mut State, inputs: [Input; 2]) {
    let frozen = state.is_frozen();
    for (fighter, input) in state.fighters.iter_mut().zip(inputs) {
        if !frozen && fighter.hitstop == 0 {
            fighter.controls.age(&data.rules.input);
        }
        // A jump does not turn around, so motions in the air follow the body.
        let jumping = matches!(fighter.action, Action::Jump);
        let forward = if jumping { fighter.facing } else { fighter.toward };
        fighter.controls.record(&data.rules.input, input, forward);
    }
}

/// Starts the buffered move of the highest priority that `side` can do now. Says whether it did.
pub(super) fn start_move(
    data: &GameData,
    state: &mut State,
    side: Side,
    recovering: bool,
    events: &mut Events,
) -> bool {
    if !state.fighters[side].controls.has_presses() {
        return false;
    }
    let mut bindings = data.fighters[side].bindings.iter();
    let Some(binding) = bindings.find(|binding| can_start(data, state, side, binding)) else {
        return false;
    };
    begin(data, state, side, binding);

    let own = &data.fighters[side];
    let started = &own[binding.starts];
    let event = |kind| -> Event { state.fighters[side].move_event(kind, own, side, state.frame) };
    if recovering && started.class.is_special() {
        events.push(event(EventKind::Reversal));
    }
    if started.class == Class::Super {
        events.push(event(EventKind::Super));
    }
    true
}

fn can_start(data: &GameData, state: &State, side: Side, binding: &Binding) -> bool {
    let fighter = &state.fighters[side];
    if !fighter.controls.spells(&binding.command) {
        return false;
    }
    let wanted = &data.fighters[side][binding.starts];
    // A super's projectile takes the place of one in flight.
    let waits_for_shot = wanted.projectile.is_some() && wanted.class != Class::Super;
    binding.command.airborne == fighter.is_airborne()
        && (data.options.shortcuts || !binding.shortcut)
        && fighter.meter >= wanted.cost
        && !(waits_for_shot && state.shots[side].is_some())
        && may_interrupt(data, state, side, binding.starts, wanted)
}

/// Whether what the fighter is doing gives way to `wanted`.
fn may_interrupt(data: &GameData, state: &State, side: Side, id: MoveId, wanted: &Move) -> bool {
    let fighter = &state.fighters[side];
    match fighter.action {
        Action::Jump => true,
        // A motion that overshoots into up still gives its special.
        Action::JumpSquat => wanted.class.is_special(),
        Action::Move(current) => {
            let current = &data.fighters[side][current];
            if fighter.attempt.connection == ContactResult::None {
                // Two fingers rarely land on one frame, so a throw replaces the normal of the first.
                wanted.class == Class::Throw
                    && current.class > Class::Throw
                    && fighter.frame <= 1 + u16::from(data.rules.input.throw_gap)
            } else {
                let mut cancels = current.cancels.iter();
                cancels
                    .any(|cancel| cancel.window.contains(fighter.frame) && cancel.into.contains(id))
            }
        }
        action => action.is_free(),
    }
}

fn begin(data: &GameData, state: &mut State, side: Side, binding: &Binding) {
    let started = &data.fighters[side][binding.starts];
    let fighter = &mut state.fighters[side];
    fighter.begin(Action::Move(binding.starts), started.total());
    fighter.attempt =
        Attempt { began: state.frame, shortcut: binding.shortcut, ..Attempt::default() };
    fighter.controls.consume();
    if binding.command.motion.is_some_and(Motion::is_charge) {
        fighter.controls.spend_charge();
    }
    if started.stance != Stance::Air {
        fighter.facing = fighter.toward;
    }
    let meter = &data.rules.meter;
    let gain = if started.class == Class::Special { meter.on_special } else { 0 };
    fighter.gain_meter(gain - started.cost, meter.max);

    if started.freeze > 0 {
        if !state.is_frozen() {
            state.freeze = Freeze::default();
        }
        state.freeze.left = state.freeze.left.max(started.freeze);
        state.freeze.length = state.freeze.left;
        state.freeze.by[side] = true;
    }
}

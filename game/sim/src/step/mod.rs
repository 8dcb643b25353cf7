//! One frame of the match, as a list of phases.
//!
//! Each phase runs for both fighters before the next begins, and contacts are all found before any
//! is applied, so neither side is favoured by going first.

mod action;
mod collision;
mod combat;
mod command;
pub(crate) mod conditions;
mod damage;
mod effects;
mod physics;
pub(crate) mod projectile;
mod reaction;
pub(crate) mod round;
mod spacing;
mod start;
mod throw;
mod victim;

use crate::data::Tables;
use crate::{Events, Input, RoundPhase, State, event};

/// `events` starts empty. It is the caller's because it is large, and returning it would copy it.
pub(crate) fn run(data: &Tables, state: &mut State, inputs: [Input; 2], events: &mut Events) {
    if state.outcome().is_some() {
        return;
    }
    state.frame += 1;
    state.round.phase_frame += 1;
    command::record_inputs(data, state, inputs);
    if state.is_frozen() {
        state.freeze.left -= 1;
        return;
    }
    if round::fighters_move(data, &state.round) {
        let moving = action::advance(data, state, events);
        throw::advance(data, state, events);
        physics::advance(data, state, moving, events);
        projectile::advance(data, state, moving, events);
        let under_way = effects::moves_under_way(state, moving);
        if state.round.phase == RoundPhase::Fight {
            if collision::is_anything_active(data, state, moving) {
                let contacts = collision::find(data, state, moving);
                combat::resolve(data, state, &contacts, events);
            }
            spacing::after_contacts(data, state, events);
        }
        effects::advance(data, state, under_way, events);
    }
    round::advance(data, state, events);
    debug_assert!(event::within_bounds(events), "`Events` is sized for fewer events: {events:?}");
}

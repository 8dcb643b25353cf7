//! One frame of the match, as a list of phases.
//!
//! Each phase runs for both fighters before the next begins, and contacts are all found before any
//! is applied, so neither side is favoured by going first.

mod action;
mod collision;
mod combat;
mod command;
mod damage;
mod physics;
pub(crate) mod projectile;
pub(crate) mod round;
mod spacing;
mod throw;

use crate::data::GameData;
use crate::{Events, Input, RoundPhase, State, event};

/// Advances the match by one frame, and returns what happened on it. Once the match is over, does
/// nothing.
///
/// `inputs` is what P1 and P2 hold on this frame. The same data, state and inputs always give the
/// same result, and nothing is allocated.
///
/// ```
/// use hindsight_sim::{EventKind, Input, Outcome, State, step};
///
/// # let library = hindsight_data::shipped();
/// # let data = library.game(["ember", "gale"], library.rules().options).unwrap();
/// let mut state = State::new(&data, 0);
/// let events = step(&data, &mut state, [Input::NEUTRAL; 2]);
/// assert_eq!(events[0].kind, EventKind::RoundStart { number: 1 });
/// assert_eq!(state.frame(), 1);
///
/// // If nobody presses anything, every round times out and the match is a draw.
/// while state.outcome().is_none() {
///     step(&data, &mut state, [Input::NEUTRAL; 2]);
/// }
/// assert_eq!(state.outcome(), Some(Outcome::Draw));
/// ```
///
/// # Panics
///
/// It may panic if `state` was made for other data and has not been through [`State::adapt`], or
/// if `data` is outside the bounds that the loader checks.
pub fn step(data: &GameData, state: &mut State, inputs: [Input; 2]) -> Events {
    let mut events = Events::new();
    if state.outcome().is_some() {
        return events;
    }
    state.frame += 1;
    state.round.phase_frame += 1;
    command::record_inputs(data, state, inputs);
    if state.is_frozen() {
        state.freeze.left -= 1;
        return events;
    }
    if round::fighters_move(data, &state.round) {
        let moving = action::advance(data, state, &mut events);
        throw::advance(data, state, &mut events);
        physics::advance(data, state, moving, &mut events);
        projectile::advance(data, state, moving, &mut events);
        if state.round.phase == RoundPhase::Fight {
            let contacts = collision::find(data, state, moving);
            combat::resolve(data, state, &contacts, &mut events);
        }
    }
    round::advance(data, state, &mut events);
    debug_assert!(event::within_bounds(&events), "`Events` is sized for fewer events: {events:?}");
    events
}

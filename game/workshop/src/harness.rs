//! Sets up an experiment in the simulation: an attacker performs moves, and a defender either blocks
//! them or stands still.

use std::sync::Arc;

use hindsight_data::{Library, charge_for, inputs_for};
use hindsight_sim::data::{Binding, FighterData, GameData, Guard, MoveId, Options};
use hindsight_sim::{Action, Fx, Input, Side, State};

pub(crate) const ATTACKER: Side = Side::P1;
pub(crate) const DEFENDER: Side = Side::P2;

/// The data for a practice match, with the attacker first in `fighters`.
pub(crate) fn game_data(library: &Library, fighters: [&Arc<FighterData>; 2]) -> GameData {
    let rules = library.rules().clone();
    let options = Options { practice: true, ..rules.options };
    GameData { rules, fighters: fighters.map(Arc::clone), options }
}

/// The fighters `distance` apart (zero is touching), the attacker with a full meter.
pub(crate) fn start_state(data: &GameData, distance: Fx, corner: Option<Side>) -> State {
    let mut state = State::without_intro(data, 0);
    state.place(data, distance, corner);
    state.set_meter(data, ATTACKER, i32::MAX);
    state
}

/// The full command of a move, rather than its shortcut.
pub(crate) fn full_binding(fighter: &FighterData, id: MoveId) -> &Binding {
    fighter
        .bindings
        .iter()
        .find(|binding| binding.starts == id && !binding.shortcut)
        .expect("every move has an input")
}

/// The inputs of a move from a standstill, with its charge if it needs one.
pub(crate) fn move_inputs(data: &GameData, binding: &Binding) -> Vec<Input> {
    let mut inputs = match charge_for(&binding.command) {
        Some(held) => vec![held; data.rules.input.charge.into()],
        None => Vec::new(),
    };
    inputs.extend(inputs_for(&binding.command));
    inputs
}

/// What the defender holds to block the attacker's move `id`, in screen directions. It crouches, so
/// as not to walk away, until the exact frame of a hit that has to be blocked standing.
pub(crate) fn perfect_block(data: &GameData, state: &State, id: MoveId) -> Input {
    let attacker = state.fighter(ATTACKER);
    let performed = &data.fighters[ATTACKER][id];
    let next_frame = if attacker.action == Action::Move(id) { attacker.frame + 1 } else { 1 };

    let is_high_hit_due = performed
        .hits
        .iter()
        .any(|hit| hit.window.contains(next_frame) && hit.attack.guard == Guard::High);
    let has_fired = next_frame >= performed.startup || state.projectile(ATTACKER).is_some();
    let is_high_projectile_out = has_fired
        && performed.projectile.is_some_and(|projectile| projectile.attack.guard == Guard::High);

    let must_stand = is_high_hit_due || is_high_projectile_out;
    let held = if must_stand { Input::LEFT } else { Input::LEFT | Input::DOWN };
    held.facing(state.fighter(DEFENDER).toward)
}

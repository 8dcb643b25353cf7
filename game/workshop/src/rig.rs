//! A test bench: one fighter performs moves on another, who does as told.

use std::iter::repeat_n;
use std::sync::Arc;

use hindsight_data::{Library, charge_for, spell};
use hindsight_sim::data::{Binding, FighterData, GameData, Guard, MoveId, Options};
use hindsight_sim::{Action, Fx, Input, Side, State};

/// The attacker is always P1.
pub(crate) fn game(library: &Library, fighters: [&Arc<FighterData>; 2]) -> GameData {
    let rules = library.rules().clone();
    let options = Options { practice: true, ..rules.options };
    GameData { rules, fighters: fighters.map(Arc::clone), options }
}

/// The fighters `distance` apart (zero is touching), the attacker with a full meter.
pub(crate) fn start(data: &GameData, distance: Fx, corner: Option<Side>) -> State {
    let mut state = State::live(data, 0);
    state.place(data, distance, corner);
    state.set_meter(data, Side::P1, i32::MAX);
    state
}

/// The full command of a move, rather than its shortcut.
pub(crate) fn binding(fighter: &FighterData, id: MoveId) -> &Binding {
    let mut own = fighter.bindings.iter().filter(|binding| binding.starts == id);
    own.find(|binding| !binding.shortcut).expect("every move has an input")
}

/// The inputs of a move from a standstill, with its charge if it needs one.
pub(crate) fn inputs(data: &GameData, binding: &Binding) -> Vec<Input> {
    let frames = usize::from(data.rules.input.charge);
    let charge = charge_for(&binding.command).into_iter().flat_map(|held| repeat_n(held, frames));
    charge.chain(spell(&binding.command)).collect()
}

/// What P2 holds to block P1's move `id`, in screen directions. It crouches, so as not to walk
/// away, until the very frame of a blow that has to be blocked standing.
pub(crate) fn perfect_guard(data: &GameData, state: &State, id: MoveId) -> Input {
    let (attacker, performed) = (state.fighter(Side::P1), &data.fighters[0][id]);
    let next_frame = if attacker.action == Action::Move(id) { attacker.frame + 1 } else { 1 };
    let due = performed.hits.iter().filter(|hit| hit.window.contains(next_frame));
    let flying = next_frame >= performed.startup || state.projectile(Side::P1).is_some();
    let shot = performed.projectile.filter(|_| flying).map(|shot| shot.attack);
    let is_high = due.map(|hit| hit.attack).chain(shot).any(|attack| attack.guard == Guard::High);
    let held = if is_high { Input::LEFT } else { Input::LEFT | Input::DOWN };
    held.facing(state.fighter(Side::P2).toward)
}

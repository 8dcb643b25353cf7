//! A test bench: one fighter performs moves on another, who does as told.

use std::iter::repeat_n;
use std::sync::Arc;

use hindsight_data::{Library, charge_for, spell};
use hindsight_sim::data::{Binding, FighterData, GameData, Guard, MoveId, Options, Phase};
use hindsight_sim::{Fx, Input, Side, State};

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

/// What `side` holds to block whatever comes next, in screen directions. It is never a walk,
/// until the last moment before a blow that has to be blocked standing.
pub(crate) fn perfect_guard(data: &GameData, state: &State, side: Side) -> Input {
    let (attacker, theirs) = (state.fighter(side.other()), &data.fighters[side.other()]);
    let from_body = attacker.current_move(theirs).is_some_and(|current| {
        let mut due = current.hits.iter().filter(|hit| hit.window.contains(attacker.frame + 1));
        let shot =
            current.projectile.filter(|_| current.phase(attacker.frame + 1) != Phase::Startup);
        due.any(|hit| hit.attack.guard == Guard::High)
            || shot.is_some_and(|shot| shot.attack.guard == Guard::High)
    });
    let held = if from_body { Input::LEFT } else { Input::LEFT | Input::DOWN };
    held.facing(state.fighter(side).toward)
}

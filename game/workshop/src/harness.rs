//! Sets up an experiment in the simulation: an attacker performs moves, and a defender either blocks
//! them or stands still.

use std::sync::Arc;

use hindsight_data::Library;
use hindsight_sim::data::{
    Conditions, FighterData, GameData, Guard, MatchData, MoveCommand, MoveId, MoveTable, Options,
};
use hindsight_sim::{Action, Fx, Input, Side, State};

pub(crate) const ATTACKER: Side = Side::P1;
pub(crate) const DEFENDER: Side = Side::P2;
pub(crate) const PRESS: Input = Input::SPECIAL;

/// The data for a practice match, with the attacker first in `fighters`.
pub(crate) fn match_data(library: &Library, fighters: [&Arc<FighterData>; 2]) -> MatchData {
    let rules = library.rules().clone();
    let options = Options { practice: true, ..rules.options };
    let game = GameData { rules, fighters: fighters.map(Arc::clone), options };
    let move_tables = fighters.map(|fighter| move_table(library, fighter));
    MatchData::new(game, library.system().clone(), move_tables)
}

/// A practice match with the rules of `data`, in which the fighter of `side` attacks a copy of itself.
pub(crate) fn mirror_match(data: &MatchData, side: Side) -> MatchData {
    let options = Options { practice: true, ..data.rules.options };
    let fighters = Side::BOTH.map(|_| data.fighters[side].clone());
    let game = GameData { rules: data.rules.clone(), fighters, options };
    MatchData::new(game, data.system.clone(), Side::BOTH.map(|_| data.move_tables[side].clone()))
}

/// `data`, changed so that [`PRESS`] starts the attacker's move `id`, with no condition, and nothing
/// starts any other. So a follow-up can be tried as any move is.
pub(crate) fn with_only_command(mut data: MatchData, id: MoveId) -> MatchData {
    set_commands(&mut data, ATTACKER, &[(PRESS, id, Conditions::default())]);
    data
}

/// Leaves `side` no commands but `only`: each a button, its move, and all that the move then needs.
pub(crate) fn set_commands(data: &mut MatchData, side: Side, only: &[(Input, MoveId, Conditions)]) {
    let table = &data.move_tables[side];
    let moves = data.fighters[side].each_move();
    let mut rules: Vec<_> = moves.map(|(id, _)| table[id].clone()).collect();
    let mut commands = Vec::new();
    for (button, id, conditions) in only {
        rules[usize::from(id.0)].conditions = conditions.clone();
        let mut command = MoveCommand::new(*id, *button);
        command.airborne = None;
        commands.push(command);
    }
    data.move_tables[side] = Arc::new(MoveTable::new(commands, rules, table.gauges().to_vec()));
}

/// A program may pass a fighter that it has changed. The library's table may not fit that one, so it
/// gets a table that adds nothing.
fn move_table(library: &Library, fighter: &Arc<FighterData>) -> Arc<MoveTable> {
    match library.roster().find(|(known, _)| Arc::ptr_eq(known, fighter)) {
        Some((_, table)) => table.clone(),
        None => Arc::new(MoveTable::plain(fighter)),
    }
}

/// The fighters `distance` apart (zero is touching), the attacker with a full meter.
pub(crate) fn start_state(data: &MatchData, distance: Fx, corner: Option<Side>) -> State {
    let mut state = data.start_without_intro(0);
    data.place(&mut state, distance, corner);
    data.set_meter(&mut state, ATTACKER, i32::MAX);
    state
}

/// What the defender holds to block the attacker's move `id`, in screen directions. It crouches, so
/// as not to walk away, until the exact frame of a hit that has to be blocked standing.
pub(crate) fn perfect_block(data: &MatchData, state: &State, id: MoveId) -> Input {
    let attacker = state.fighter(ATTACKER);
    let id = match attacker.action {
        Action::Move(current) if has_branch(data, id, current) => current,
        _ => id,
    };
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

fn has_branch(data: &MatchData, from: MoveId, to: MoveId) -> bool {
    data.move_tables[ATTACKER][from].branches.iter().any(|branch| branch.to == to)
}

//! The attacker's commands, each with the inputs that give it.

use hindsight_data::command_inputs;
use hindsight_sim::data::{BranchOn, MoveCommand, StartStates};
use hindsight_sim::{Input, Numpad};

use super::space::{DOWN_BACK, Space};

pub(super) struct Entry {
    pub(super) command: MoveCommand,
    pub(super) states: StartStates,
    /// Ways to enter it, each ending with the press. The first that works is used.
    pub(super) spellings: Vec<Vec<Input>>,
    /// Whether it matters for how long its button is held.
    pub(super) can_be_held: bool,
}

/// The commands that `space` allows. Each move's full command comes before its shortcut.
pub(super) fn entries(space: &Space) -> Vec<Entry> {
    let table = space.graph().table;
    let mut entries = Vec::new();
    for &command in table.commands() {
        if !space.moves.contains(command.starts)
            || (command.shortcut && !space.data.options.shortcuts)
        {
            continue;
        }
        let rules = &table[command.starts];
        let mut branches = rules.branches.iter();
        entries.push(Entry {
            command,
            states: rules.conditions.states,
            spellings: spellings(&command, space.idle),
            can_be_held: branches
                .any(|branch| matches!(branch.on, BranchOn::Hold | BranchOn::Release)),
        });
    }
    entries.sort_by_key(|entry| (entry.command.starts, entry.command.shortcut));
    entries
}

/// The ways to enter `command`. Another move may take one direction and leave the rest, so a plain
/// press is tried with each that it allows. Those that keep a charge come first.
fn spellings(command: &MoveCommand, idle: Input) -> Vec<Vec<Input>> {
    let shortest = command_inputs(command);
    if shortest.len() > 1 || command.motion.is_some() {
        return vec![shortest];
    }
    let order =
        if idle == DOWN_BACK { [1, 4, 2, 5, 6, 3, 7, 8, 9] } else { [5, 2, 6, 4, 3, 1, 9, 8, 7] };
    let directions = order.into_iter().filter_map(Numpad::new);
    let allowed = directions.filter(|&direction| command.directions.contains(direction));
    let mut spellings: Vec<_> = allowed.map(|held| vec![held.input() | command.buttons]).collect();
    // A tap counts only if the stick comes from somewhere else.
    if command.buttons == Input::NEUTRAL {
        spellings.extend(spellings.clone().iter().map(|tap| vec![Input::NEUTRAL, tap[0]]));
    }
    spellings
}

//! Shows a move that means nothing by itself after a move that calls for it: a parry needs an attack,
//! a roll a knockdown, and a rewind a move to take back.

use std::cmp::Reverse;

use hindsight_sim::data::{Class, Conditions, MatchData, MoveId, Stance, StartStates};
use hindsight_sim::{Action, EventDetail, Fx, Input, Side, State};

use super::{Demonstration, Spacing, best_of, perform};
use crate::harness::{self, ATTACKER, DEFENDER, PRESS};

/// Starts the move that comes first.
pub(super) const FIRST_PRESS: Input = Input::LIGHT;
/// The answer is tried for this long after it, which covers a launch and the fall from it.
pub(super) const ANSWER_FRAMES: usize = 100;

/// `None` if the move `id` needs no other, or none of the fighter's gives it its chance.
pub(super) fn after_its_occasion(
    data: &MatchData,
    id: MoveId,
    spacing: Spacing,
) -> Option<Demonstration> {
    let side = first_mover(data, id)?;
    let real = &data.move_tables[ATTACKER][id].conditions;
    let mut conditions = Conditions::default();
    conditions.states = real.states;
    conditions.projectile = real.projectile;
    let answer = (PRESS, id, conditions);

    first_moves(data, id).into_iter().find_map(|first| {
        let first = (FIRST_PRESS, first, Conditions::default());
        let mut data = data.clone();
        if side == ATTACKER {
            harness::set_commands(&mut data, ATTACKER, &[first, answer.clone()]);
        } else {
            harness::set_commands(&mut data, DEFENDER, &[first]);
            harness::set_commands(&mut data, ATTACKER, std::slice::from_ref(&answer));
        }
        best_of(&data, spacing, |distance| answer_at(&data, id, side, distance))
    })
}

/// Who must do a move before the move `id` means anything.
fn first_mover(data: &MatchData, id: MoveId) -> Option<Side> {
    let rules = &data.move_tables[ATTACKER][id];
    let states = rules.conditions.states;
    if rules.conditions.projectile.is_some() {
        Some(ATTACKER)
    } else if states.contains(StartStates::NEUTRAL) {
        let only_parries =
            rules.parry.is_some() && data.fighters[ATTACKER][id].attacks().next().is_none();
        only_parries.then_some(DEFENDER)
    } else if states.contains(StartStates::MOVE) {
        Some(ATTACKER)
    } else {
        let attacked = [StartStates::BLOCKSTUN, StartStates::HITSTUN, StartStates::KNOCKDOWN];
        attacked.into_iter().any(|state| states.contains(state)).then_some(DEFENDER)
    }
}

/// The moves that may come first. The slowest normals lead, since they are the easiest to see.
fn first_moves(data: &MatchData, answer: MoveId) -> Vec<MoveId> {
    let table = &data.move_tables[ATTACKER];
    let mut moves: Vec<_> = data.fighters[ATTACKER]
        .each_move()
        .filter(|&(id, listed)| {
            id != answer
                && table.command_of(id).is_some()
                && table[id].conditions.states.contains(StartStates::NEUTRAL)
                && listed.stance != Stance::Air
                && listed.cost == 0
                && listed.attacks().next().is_some()
        })
        .collect();
    moves.sort_by_key(|(_, listed)| (listed.class != Class::Normal, Reverse(listed.startup)));
    moves.into_iter().map(|(id, _)| id).collect()
}

/// `side` does the first move, and the answer comes in the middle of the frames on which it works.
fn answer_at(data: &MatchData, id: MoveId, side: Side, distance: Fx) -> Option<Demonstration> {
    let start = harness::start_state(data, distance, None);
    let blocks = data.move_tables[ATTACKER][id].conditions.states.contains(StartStates::BLOCKSTUN);
    let guard = if blocks { Input::LEFT | Input::DOWN } else { Input::NEUTRAL };
    let mut inputs = vec![[guard, Input::NEUTRAL]; ANSWER_FRAMES];
    inputs[0][side] = FIRST_PRESS;

    let mut state = start.clone();
    let mut chances = Vec::new();
    for (frame, &held) in inputs.iter().enumerate() {
        data.step(&mut state, held);
        if works_from(data, state.clone(), id) {
            chances.push((frame + 1, state.clone()));
        }
    }
    let (frames, state) = chances.get(chances.len() / 2)?;
    let answer = perform(data, state.clone());
    inputs.truncate(*frames);
    inputs.extend(&answer.inputs);
    Some(Demonstration { start, inputs, ..answer })
}

/// Whether the move `id` starts if it is pressed now, and, if it is a parry, catches something.
fn works_from(data: &MatchData, mut state: State, id: MoveId) -> bool {
    let must_parry = data.move_tables[ATTACKER][id].parry.is_some();
    let mut press = PRESS;
    for _ in 0..ANSWER_FRAMES {
        let events = data.step(&mut state, [std::mem::take(&mut press), Input::NEUTRAL]);
        if events.iter().any(|event| event.detail() == Some(EventDetail::Parried)) {
            return true;
        }
        let is_out = state.fighter(ATTACKER).action == Action::Move(id);
        if !is_out || !must_parry {
            return is_out;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use hindsight_data::shipped;

    use super::*;

    #[test]
    fn every_shipped_move_is_shown_starting_from_a_state_that_allows_it() {
        let library = shipped();
        let mut answers = 0;
        for (fighter, table) in library.roster() {
            let data = harness::match_data(&library, [fighter; 2]);
            for (id, listed) in fighter.each_move().filter(|&(id, _)| !table.is_only_fired(id)) {
                let name = format!("{} {}", fighter.id, listed.id);
                let shown = Demonstration::in_match(&data, ATTACKER, id, Spacing::InRange);
                let mut state = shown.start.clone();
                let (mut began_from, mut has_parried) = (None, false);
                for &inputs in &shown.inputs {
                    let before = state.fighter(ATTACKER).action;
                    let events = shown.data.step(&mut state, inputs);
                    has_parried |=
                        events.iter().any(|event| event.detail() == Some(EventDetail::Parried));
                    if state.fighter(ATTACKER).action == Action::Move(id) {
                        began_from.get_or_insert(before);
                    }
                }
                let began_from = began_from.unwrap_or_else(|| panic!("{name} never starts"));
                let is_shown = match listed.id.as_str() {
                    "push_block" | "burst" => began_from.is_stunned(),
                    "back_roll" | "late_rise" => began_from == Action::Knockdown,
                    "rewind" => matches!(began_from, Action::Move(_)),
                    "stamp" => shown.damage > 0,
                    id if id == "parry" || id.starts_with("riposte_stance") => has_parried,
                    _ => continue,
                };
                assert!(is_shown, "{name}");
                answers += 1;
            }
        }
        assert!(answers > 6 * library.fighters().len());
    }
}

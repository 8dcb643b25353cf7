//! The dummy's blocks and parries. It finds each by running the next frames on a copy of the state.

use hindsight_data::command_inputs;
use hindsight_sim::data::MatchData;
use hindsight_sim::{EventDetail, EventKind, Facing, Input, State};

use super::DUMMY;
use super::reversal_timing::command_from_neutral;

/// `wanted`, unless that would be hit on this step and some block would not. Simulating the step
/// gets highs, lows, cross-ups and projectiles right, and never walks the dummy out of range.
pub(super) fn block_if_needed(
    data: &MatchData,
    state: &State,
    player: Input,
    wanted: Input,
) -> Input {
    let is_hit = |held: Input| {
        let events = data.step(&mut state.clone(), DUMMY.pair(held, player));
        events
            .iter()
            .any(|event| event.by != Some(DUMMY) && matches!(event.kind, EventKind::Hit { .. }))
    };
    // An attack that loses is not swapped for a block.
    let is_attacking = wanted.buttons() != Input::NEUTRAL;
    if is_attacking || !is_hit(wanted) {
        return wanted;
    }
    // The dummy keeps its stance if it can.
    let stances = if wanted.holds(Input::DOWN) {
        [Input::DOWN, Input::NEUTRAL]
    } else {
        [Input::NEUTRAL, Input::DOWN]
    };
    let back = Input::LEFT.facing(state.fighter(DUMMY).toward);
    let against_cross_up = back.facing(Facing::Left);
    for direction in [back, against_cross_up] {
        for stance in stances {
            if !is_hit(direction | stance) {
                return direction | stance;
            }
        }
    }
    wanted
}

/// What to press now to parry an attack on the parry's first frame, if one is about to land.
pub(super) fn parry_if_due(data: &MatchData, state: &State, player: Input) -> Option<Input> {
    let (press, startup) = quickest_parry(data)?;
    let press = press.facing(state.fighter(DUMMY).toward);
    let parries = |first: Input| {
        let mut ahead = state.clone();
        (0..startup).any(|frame| {
            let held = if frame == 0 { first } else { Input::NEUTRAL };
            let events = data.step(&mut ahead, DUMMY.pair(held, player));
            events.iter().any(|event| {
                event.by == Some(DUMMY) && event.detail() == Some(EventDetail::Parried)
            })
        })
    };
    // One parry answers all of a move's hits, and a second press would spoil that.
    (parries(press) && !parries(Input::NEUTRAL)).then_some(press)
}

/// The press and the startup of the dummy's quickest parry that needs no motion.
fn quickest_parry(data: &MatchData) -> Option<(Input, u16)> {
    let parries = data.fighters[DUMMY].each_move().filter_map(|(id, _)| {
        let parry = data.move_tables[DUMMY][id].parry?;
        let command = command_from_neutral(data, id).filter(|command| command.motion.is_none())?;
        Some((command_inputs(command).pop()?, parry.window.first))
    });
    parries.min_by_key(|&(_, startup)| startup)
}

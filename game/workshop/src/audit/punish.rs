//! What a defender can land after blocking a move.

use hindsight_data::command_inputs;
use hindsight_sim::data::{MoveId, Stance};
use hindsight_sim::{EventKind, Input, State};

use super::move_string::MoveString;
use super::search_space::{SearchSpace, StunFrame};
use crate::harness::{ATTACKER, DEFENDER};

/// Any move has hit within this many frames of its press, a super's freeze included.
const MAX_PUNISH_FRAMES: usize = 400;

/// A defender's move that lands before the attacker can block.
pub(super) struct Punish {
    pub(super) move_id: MoveId,
    /// The whole exchange, in screen directions.
    pub(super) inputs: Vec<[Input; 2]>,
}

/// Tries each of the defender's grounded moves on the first frame after `blocked`'s stun.
pub(super) fn punishes(space: &SearchSpace, blocked: &MoveString) -> Vec<Punish> {
    let stun = space.remaining_stun(blocked);
    space
        .defender()
        .each_move()
        .filter(|(_, listed)| listed.stance != Stance::Air && listed.attacks().next().is_some())
        .filter_map(|(id, _)| try_punish(space, blocked, &stun, id))
        .collect()
}

fn try_punish(
    space: &SearchSpace,
    blocked: &MoveString,
    stun: &[StunFrame],
    move_id: MoveId,
) -> Option<Punish> {
    // The motion is entered during the last frames of blockstun, and the press comes just after.
    let command = command_inputs(space.data.move_tables[DEFENDER].command_of(move_id)?);
    let blocking_frames = stun.len().saturating_sub(command.len() - 1);

    let mut state = blocked.state.clone();
    space.data.set_meter(&mut state, DEFENDER, i32::MAX);
    let mut inputs = blocked.inputs.clone();
    let mut blocking = stun[..blocking_frames].iter();
    let mut attacking = command.iter().copied();
    for _ in 0..blocking_frames + command.len() + MAX_PUNISH_FRAMES {
        if can_attacker_block(&state) {
            return None;
        }
        let held = match blocking.next() {
            Some(frame) => frame.inputs[DEFENDER],
            None => attacking.next().unwrap_or_default().facing(state.fighter(DEFENDER).toward),
        };
        let pair = DEFENDER.pair(held, Input::NEUTRAL);
        inputs.push(pair);
        for event in space.data.step(&mut state, pair) {
            if matches!(event.kind, EventKind::Hit { .. } | EventKind::Throw) {
                let is_the_punish = event.by == Some(DEFENDER) && event.action == Some(move_id);
                return is_the_punish.then_some(Punish { move_id, inputs });
            }
        }
    }
    None
}

/// Whether the attacker will have recovered on the next step.
fn can_attacker_block(state: &State) -> bool {
    let attacker = state.fighter(ATTACKER);
    let is_move_ending =
        attacker.hitstop == 0 && !state.is_frozen() && attacker.frame == attacker.length;
    attacker.action.is_free() || (is_move_ending && !attacker.is_airborne())
}

//! What a defender can land after blocking a move.

use hindsight_data::spell;
use hindsight_sim::data::{MoveId, Stance};
use hindsight_sim::{EventKind, Input, Side, step};

use super::string::{Bench, Chain};
use crate::rig;

/// Frames in which any move has hit, a super's freeze included.
const LONGEST_PUNISH: usize = 400;

/// A defender's move that lands before the attacker can block.
pub(super) struct Punish {
    pub(super) with: MoveId,
    /// The whole exchange, in screen directions.
    pub(super) inputs: Vec<[Input; 2]>,
}

/// Tries each of the defender's moves on the first frame after `blocked`'s stun.
pub(super) fn punishes(bench: &Bench, blocked: &Chain) -> Vec<Punish> {
    let stun: Vec<[Input; 2]> =
        bench.follow(blocked).into_iter().map(|(_, inputs)| inputs).collect();
    let defender = &bench.data.fighters[Side::P2];
    let try_move = |with: MoveId| {
        let command = spell(&rig::binding(defender, with).command);
        let waiting = stun.len().saturating_sub(command.len() - 1);
        let mut state = blocked.state.clone();
        state.set_meter(bench.data, Side::P2, i32::MAX);
        let mut inputs = blocked.inputs.clone();
        for frame in 0..waiting + command.len() + LONGEST_PUNISH {
            let blocking = stun.get(frame).filter(|_| frame < waiting);
            let held = blocking.map(|inputs| inputs[Side::P2]).unwrap_or_else(|| {
                let held = command.get(frame - waiting).copied().unwrap_or_default();
                held.facing(state.fighter(Side::P2).toward)
            });
            let attacker = state.fighter(Side::P1);
            let recovers =
                attacker.hitstop == 0 && !state.is_frozen() && attacker.frame == attacker.length;
            if attacker.action.is_free() || recovers && !attacker.is_airborne() {
                return None;
            }
            inputs.push([Input::NEUTRAL, held]);
            for event in step(bench.data, &mut state, [Input::NEUTRAL, held]) {
                if matches!(event.kind, EventKind::Hit { .. } | EventKind::Throw) {
                    let as_wanted = event.by == Some(Side::P2) && event.action == Some(with);
                    return as_wanted.then_some(Punish { with, inputs });
                }
            }
        }
        None
    };
    let grounded = defender.each_move().filter(|(_, each)| each.stance != Stance::Air);
    grounded.filter_map(|(id, _)| try_move(id)).collect()
}

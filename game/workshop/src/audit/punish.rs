//! What a defender can land after blocking a move.

use hindsight_data::command_inputs;
use hindsight_sim::data::{MoveId, Stance};
use hindsight_sim::{EventKind, Input, State};

use super::choices::Choices;
use super::finding::{Finding, FindingKind};
use super::play::Play;
use super::space::Space;
use crate::harness::{ATTACKER, DEFENDER};

/// Any move has hit within this many frames of its press, a super's freeze included.
const MAX_PUNISH_FRAMES: usize = 400;

/// A defender's move that lands before the attacker can block.
struct Punish {
    move_id: MoveId,
    /// The whole exchange, in screen directions.
    inputs: Vec<[Input; 2]>,
}

/// A finding that names every punish of one blocked move, and whose scenario shows the fastest.
pub(super) fn finding(space: &Space, blocked: &Play) -> Option<Finding> {
    let defender = &space.data.fighters[DEFENDER];
    let mut punishes = punishes(space, blocked);
    punishes.sort_by_key(|punish| defender[punish.move_id].startup);
    let fastest = punishes.first()?;

    // The versions of a special are named once.
    let mut families: Vec<&str> = Vec::new();
    for punish in &punishes {
        let family = defender[punish.move_id].family.as_str();
        if !families.contains(&family) {
            families.push(family);
        }
    }
    let unsafe_move = &space.data.fighters[ATTACKER][*blocked.moves_since(0).first()?].id;
    let mut scenario = blocked.scenario_with(space.data, &fastest.inputs);
    scenario.name =
        format!("{unsafe_move} is punished by {}'s {}", defender.id, families.join(", "));
    scenario.parts[DEFENDER].meter = space.data.rules.meter.max;
    Some(Finding { kind: FindingKind::Punish, scenario })
}

/// Tries each of the defender's grounded moves on the first frame after `blocked`'s stun.
fn punishes(space: &Space, blocked: &Play) -> Vec<Punish> {
    let recovered = Choices::new(space).run_out(blocked);
    let stun = recovered.since(blocked.frame());
    space.data.fighters[DEFENDER]
        .each_move()
        .filter(|(_, listed)| listed.stance != Stance::Air && listed.attacks().next().is_some())
        .filter_map(|(id, _)| try_punish(space, blocked, &stun, id))
        .collect()
}

fn try_punish(space: &Space, blocked: &Play, stun: &[&Play], move_id: MoveId) -> Option<Punish> {
    // The motion is entered during the last frames of blockstun, and the press comes just after.
    let command = command_inputs(space.data.move_tables[DEFENDER].command_of(move_id)?);
    let blocking_frames = stun.len().saturating_sub(command.len() - 1);

    let mut state = blocked.state.clone();
    space.data.set_meter(&mut state, DEFENDER, i32::MAX);
    let mut inputs: Vec<_> = blocked.since(0).iter().map(|play| play.inputs).collect();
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

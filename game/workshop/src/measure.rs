//! Frame data as the simulation shows it, rather than as a formula predicts it.

use std::sync::Arc;

use hindsight_data::Library;
use hindsight_sim::data::{FighterData, GameData, MoveId, Stance};
use hindsight_sim::{EventKind, Fx, Input, Side, step};

use crate::rig;

/// Longer than the longest move, its projectile and its stun together.
const PATIENCE: u32 = 4000;

/// What one move did against a copy of its own fighter, standing next to it at mid-stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Measured {
    /// How many frames it lasts when it meets nothing.
    pub total: u32,
    /// The attacker's frame advantage after a hit. None for a knockdown, a move done in a jump
    /// (whose advantage depends on its height), or one that never hits.
    pub on_hit: Option<i32>,
    /// The same after a block.
    pub on_block: Option<i32>,
    /// If it knocks down, how long before the victim is up that the attacker can act.
    pub on_knockdown: Option<i32>,
    /// The damage of all its hits together.
    pub damage: Option<i32>,
}

/// Runs a move on hit, on block and into thin air.
pub fn measure(library: &Library, fighter: &Arc<FighterData>, id: MoveId) -> Measured {
    let data = rig::game(library, [fighter; 2]);
    let performed = &fighter[id];
    if performed.stance == Stance::Air {
        let damage = performed.attacks().map(|attack| attack.damage).reduce(|sum, next| sum + next);
        return Measured { total: performed.total().into(), damage, ..Measured::default() };
    }
    let (hit, block) = (trial(&data, id, Fx::ZERO, false), trial(&data, id, Fx::ZERO, true));
    let whiff = trial(&data, id, Fx::MAX, false);
    let landed = hit.advantage.filter(|_| hit.damage.is_some());
    Measured {
        total: whiff.frames,
        on_hit: landed.filter(|_| !hit.knocked_down),
        on_block: block.advantage.filter(|_| block.blocked && block.damage.is_none()),
        on_knockdown: landed.filter(|_| hit.knocked_down),
        damage: hit.damage,
    }
}

#[derive(Default)]
struct Trial {
    /// For which the attacker was busy, apart from hitstop and a super's flash.
    frames: u32,
    advantage: Option<i32>,
    damage: Option<i32>,
    blocked: bool,
    knocked_down: bool,
}

fn trial(data: &GameData, id: MoveId, distance: Fx, blocks: bool) -> Trial {
    let mut state = rig::start(data, distance, None);
    let inputs = rig::inputs(data, rig::binding(&data.fighters[0], id));
    let mut trial = Trial::default();
    // The last frame on which each side could not act.
    let mut busy_until = [0; 2];
    for frame in 0..PATIENCE {
        let own = inputs.get(frame as usize).copied();
        if frame as usize + 1 == inputs.len() {
            // A motion takes a step or two on the way, which is not part of the move.
            state.place(data, distance, None);
        }
        let theirs = if blocks { rig::perfect_guard(data, &state, id) } else { Input::NEUTRAL };
        let stands_still = state.is_frozen() || state.fighter(Side::P1).hitstop > 0;
        for event in step(data, &mut state, [own.unwrap_or_default(), theirs]) {
            match event.kind {
                EventKind::Hit { damage, .. } | EventKind::Slam { damage } => {
                    *trial.damage.get_or_insert(0) += damage;
                }
                EventKind::Block { .. } => trial.blocked = true,
                EventKind::Knockdown => trial.knocked_down = true,
                _ => {}
            }
        }
        let busy = Side::BOTH.map(|side| !state.fighter(side).action.is_free());
        for side in Side::BOTH.into_iter().filter(|&side| busy[side]) {
            busy_until[side] = frame as i32;
        }
        trial.frames += u32::from(busy[Side::P1] && !stands_still);
        if own.is_none() && busy == [false; 2] && state.projectile(Side::P1).is_none() {
            trial.advantage = Some(busy_until[Side::P2] - busy_until[Side::P1]);
            break;
        }
    }
    trial
}

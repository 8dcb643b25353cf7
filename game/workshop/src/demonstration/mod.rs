//! Sets up a match in which one move is shown at its best, whatever it needs in order to start.

mod dummy;
mod occasion;

use std::sync::Arc;

pub use dummy::Outcome;
use hindsight_data::Library;
use hindsight_sim::data::{FighterData, MatchData, MoveId, Stance};
use hindsight_sim::{Action, EventKind, Fx, Input, Side, State};

use crate::harness::{self, ATTACKER, DEFENDER, PRESS};

/// Longer than any super. A trap that is never set off is not waited for.
const MAX_FRAMES: usize = 600;
/// How long the demonstration goes on once the attacker is free, if a projectile is still out.
const PROJECTILE_FRAMES: usize = 70;
/// The gaps between the fighters that are tried: this many, this far apart.
const GAPS: i32 = 16;
const GAP_STEP: i32 = 15;
/// The frames of a jump on which an air move is tried, latest first, as a jump-in is done.
const AIR_PRESS_FRAMES: [usize; 7] = [28, 24, 32, 20, 16, 12, 8];

/// A hitbox that begins this high may pass over an opponent who stands.
const ANTI_AIR_HEIGHT: Fx = Fx::lit("140");

/// How far apart the fighters start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spacing {
    /// With their bodies touching.
    Touching,
    /// Near the furthest distance at which the move does all of its damage.
    InRange,
    /// As far apart as they can be.
    OutOfRange,
}

/// One move, done by player 1 to an opponent who does not block.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Demonstration {
    /// The match's tables, in which no other move can be started.
    pub data: MatchData,
    /// The state just before the first press. For an air move, the jump is under way.
    pub start: State,
    /// What both hold on each frame, until the move is over.
    pub inputs: Vec<[Input; 2]>,
    /// The damage that it does.
    pub damage: i32,
}

impl Demonstration {
    /// The move `id` of the first of `fighters`, against the second.
    pub fn of(
        library: &Library,
        fighters: [&Arc<FighterData>; 2],
        id: MoveId,
        spacing: Spacing,
    ) -> Demonstration {
        Demonstration::of_attacker(harness::match_data(library, fighters), id, spacing)
    }

    /// The move `id` of the fighter of `side` against a copy of itself, with the data of a match.
    /// One that answers another move, as a parry or a rewind does, is shown after such a move.
    pub fn in_match(data: &MatchData, side: Side, id: MoveId, spacing: Spacing) -> Demonstration {
        let data = harness::mirror_match(data, side);
        occasion::after_its_occasion(&data, id, spacing)
            .unwrap_or_else(|| Demonstration::of_attacker(data, id, spacing))
    }

    pub(crate) fn of_attacker(data: MatchData, id: MoveId, spacing: Spacing) -> Demonstration {
        let data = harness::with_only_command(data, id);
        best_of(&data, spacing, |distance| Some(best_at(&data, id, distance)))
            .expect("every spacing has a distance")
    }
}

/// The best of what `try_at` gives at each distance that `spacing` allows.
fn best_of(
    data: &MatchData,
    spacing: Spacing,
    try_at: impl Fn(Fx) -> Option<Demonstration>,
) -> Option<Demonstration> {
    let touching = harness::start_state(data, Fx::ZERO, None).distance();
    let distances: Vec<Fx> = match spacing {
        Spacing::Touching => vec![touching],
        Spacing::InRange => (0..GAPS).map(|gap| touching + Fx::from_num(gap * GAP_STEP)).collect(),
        Spacing::OutOfRange => vec![Fx::MAX],
    };
    let mut tries: Vec<_> = distances.into_iter().filter_map(try_at).collect();
    let most = tries.iter().map(|tried| tried.damage).max()?;
    tries.retain(|tried| tried.damage == most);
    Some(tries.swap_remove((tries.len() - 1) * 2 / 3))
}

/// The best try from one distance. The opponent jumps only into what cannot hit it on the floor.
fn best_at(data: &MatchData, id: MoveId, distance: Fx) -> Demonstration {
    let start = harness::start_state(data, distance, None);
    let is_air_move = data.fighters[ATTACKER][id].stance == Stance::Air;
    let own_jump = if is_air_move { Input::UP | Input::RIGHT } else { Input::NEUTRAL };
    let on_floor = if is_air_move {
        best_after(data, &start, [own_jump, Input::NEUTRAL])
    } else {
        perform(data, start.clone())
    };
    let performed = &data.fighters[ATTACKER][id];
    let is_anti_air = match performed.throw {
        Some(_) => data.move_tables[ATTACKER][id].throw.catches_airborne,
        None => performed.hits.iter().any(|hit| hit.area.bottom >= ANTI_AIR_HEIGHT),
    };
    if on_floor.damage > 0 || !is_anti_air {
        return on_floor;
    }
    let in_air = best_after(data, &start, [own_jump, Input::UP]);
    if in_air.damage > 0 { in_air } else { on_floor }
}

/// Tries the move at several moments while the fighters hold `jumps`.
fn best_after(data: &MatchData, start: &State, jumps: [Input; 2]) -> Demonstration {
    let tries = AIR_PRESS_FRAMES.map(|press_frame| {
        let mut state = start.clone();
        for _ in 0..press_frame {
            data.step(&mut state, jumps);
        }
        perform(data, state)
    });
    // Of equals, `max_by_key` takes the last.
    tries.into_iter().rev().max_by_key(|tried| tried.damage).expect("the list is not empty")
}

fn perform(data: &MatchData, start: State) -> Demonstration {
    let mut state = start.clone();
    let mut shown = Demonstration { data: data.clone(), start, inputs: Vec::new(), damage: 0 };
    let mut frames_free = 0;
    while shown.inputs.len() < MAX_FRAMES {
        let press = if shown.inputs.is_empty() { PRESS } else { Input::NEUTRAL };
        shown.inputs.push([press, Input::NEUTRAL]);
        for event in data.step(&mut state, [press, Input::NEUTRAL]) {
            if let EventKind::Hit { damage, .. } | EventKind::Slam { damage } = event.kind {
                shown.damage += damage;
            }
        }
        if matches!(state.fighter(ATTACKER).action, Action::Move(_) | Action::Throwing(_)) {
            continue;
        }
        frames_free += 1;
        let is_flying = matches!(state.fighter(DEFENDER).action, Action::AirHit { .. });
        let is_projectile_out =
            state.projectile(ATTACKER).is_some() && frames_free < PROJECTILE_FRAMES;
        if !is_flying && !is_projectile_out {
            break;
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use hindsight_data::shipped;

    use super::*;

    #[test]
    fn every_shipped_throw_and_super_lands_on_every_fighter() {
        let library = shipped();
        for fighter in library.fighters() {
            for (id, listed) in fighter.each_move() {
                let is_attacking_super =
                    listed.freeze > 0 && listed.cost > 0 && listed.attacks().next().is_some();
                if listed.throw.is_none() && !is_attacking_super {
                    continue;
                }
                for opponent in library.fighters() {
                    let damage = |spacing| {
                        Demonstration::of(&library, [fighter, opponent], id, spacing).damage
                    };
                    assert!(damage(Spacing::InRange) > 0, "{} on {}", listed.id, opponent.id);
                    if listed.throw.is_some() {
                        assert_eq!(damage(Spacing::OutOfRange), 0, "{}", listed.id);
                    }
                }
            }
        }
    }
}

//! Questions that the CPU asks about a state, answered from the frame data without simulating.

use hindsight_sim::data::{Guard, MatchData, Phase};
use hindsight_sim::{Action, ContactResult, Facing, Fighter, Fx, Input, Side, State};

use super::moveset::Moveset;
use super::plan::BACK;

/// A fighter who is this near to the wall behind has no room to back away.
const CORNER_DEPTH: Fx = Fx::lit("90");
/// A launch is followed for no longer than this, however weak the data makes gravity.
const MAX_FLIGHT_FRAMES: usize = 60;
/// What an effect sets off is given this long to land.
const EFFECT_MARGIN_FRAMES: u16 = 8;

/// The horizontal distance between the fighters' origins.
pub(super) fn distance(state: &State) -> i32 {
    state.distance().to_num()
}

/// The distance from `side`'s origin to the near edge of the opponent's body.
pub(super) fn gap_to_opponent(data: &MatchData, state: &State, side: Side) -> i32 {
    (state.distance() - data.fighters[side.other()].body.half_width()).to_num()
}

pub(super) fn is_cornered(data: &MatchData, fighter: &Fighter) -> bool {
    data.rules.stage.limit() + fighter.toward.apply(fighter.position.x) <= CORNER_DEPTH
}

/// Which way the fighter's commands are read. It does not turn around in a jump.
pub(super) fn forward(fighter: &Fighter) -> Facing {
    if fighter.action == Action::Jump { fighter.facing } else { fighter.toward }
}

/// Whether the fighter is stunned by a hit, and has not yet been knocked down.
pub(super) fn is_being_hit(fighter: &Fighter) -> bool {
    matches!(fighter.action, Action::Hitstun(_) | Action::AirHit { .. })
}

/// The block that `side` needs against what the opponent is doing, for a fighter who faces right.
pub(super) fn block_input(data: &MatchData, state: &State, side: Side) -> Input {
    let opponent = state.fighter(side.other());
    let is_overhead = opponent.current_move(&data.fighters[side.other()]).is_some_and(|current| {
        current.phase(opponent.frame) != Phase::Recovery
            && current.hits.iter().any(|hit| hit.attack.guard == Guard::High)
    });
    if is_overhead || opponent.is_airborne() { BACK } else { BACK | Input::DOWN }
}

/// Frames until `side` can act, or `None` if no timer tells, as when it has to land first.
pub(super) fn frames_until_free(data: &MatchData, state: &State, side: Side) -> Option<usize> {
    let fighter = state.fighter(side);
    let paused = usize::from(fighter.hitstop);
    if fighter.action.is_free() || fighter.action == Action::Jump {
        return Some(paused);
    }
    let left = paused + usize::from(fighter.length.saturating_sub(fighter.frame));
    match fighter.action {
        Action::Knockdown => Some(left + usize::from(data.rules.stun.wake_up)),
        Action::JumpSquat | Action::Thrown => None,
        Action::Move(id) if data.move_tables[side][id].free_in_air => Some(left),
        _ => {
            let has_timer = !fighter.is_airborne() && fighter.length > 0;
            has_timer.then_some(left)
        }
    }
}

/// Frames until a fighter who has been launched comes down.
pub(super) fn frames_until_landing(data: &MatchData, fighter: &Fighter) -> usize {
    let mut height = fighter.position.y;
    let mut speed = fighter.velocity.y;
    let mut frames = 0;
    while (height > 0 || speed > 0) && frames < MAX_FLIGHT_FRAMES {
        height = height.saturating_add(speed);
        speed = speed.saturating_sub(data.rules.stun.gravity);
        frames += 1;
    }
    frames + usize::from(fighter.hitstop)
}

/// Whether `side`'s move has yet to do all that it can: a hit, an effect, or a branch.
pub(super) fn is_move_unfinished(data: &MatchData, state: &State, side: Side) -> bool {
    let fighter = state.fighter(side);
    let Action::Move(id) = fighter.action else { return false };
    let own = Moveset::of(data, side);
    let current = &own.fighter[id];
    let rules = &own.table[id];
    let has_hits_left = fighter.contact_result() == ContactResult::None || current.hits.len() > 1;
    let mut effects = rules.effects.iter();
    let mut branches = rules.branches.iter();
    (fighter.frame < current.startup + current.active && has_hits_left)
        || effects.any(|effect| fighter.frame < effect.window.first + EFFECT_MARGIN_FRAMES)
        || branches.any(|branch| branch.window.is_none_or(|window| fighter.frame < window.last))
}

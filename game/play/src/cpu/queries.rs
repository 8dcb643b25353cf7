//! Questions that the CPU asks about a state, answered from the frame data without simulating.

use hindsight_sim::data::{FighterData, Guard, MatchData, Move, MoveCommand, Phase};
use hindsight_sim::{Action, ContactResult, Fighter, Fx, Input, Side, State};

use super::plan::BACK;

/// How far the opponent may come while a move starts, which is added to its reach.
const APPROACH_MARGIN: Fx = Fx::lit("45");
/// A projectile is taken to reach from anywhere.
const PROJECTILE_REACH: Fx = Fx::lit("1000");
/// The most that one stretch of a move's own travel adds to its reach.
const MAX_TRAVEL: Fx = Fx::lit("200");

/// The moves that `side` could start, and that might reach.
pub(super) fn usable_attacks<'a>(
    data: &'a MatchData,
    state: &State,
    side: Side,
) -> Vec<&'a MoveCommand> {
    let fighter = state.fighter(side);
    let own = &*data.fighters[side];
    let gap = gap_to_opponent(data, state, side);
    let is_jumping = fighter.action == Action::Jump;
    let to_cancel = fighter.current_move(own).filter(|_| can_cancel(fighter, own));
    let is_usable = |binding: &&MoveCommand| {
        let attack = &own[binding.starts];
        let can_follow = to_cancel.is_none_or(|current| {
            current.cancels.iter().any(|cancel| cancel.into.contains(binding.starts))
        });
        !binding.shortcut
            && binding.airborne == Some(is_jumping)
            && attack.cost <= fighter.meter
            && (is_jumping || gap <= reach(attack) + APPROACH_MARGIN)
            && can_follow
    };
    let mut usable: Vec<&MoveCommand> =
        data.move_tables[side].commands().iter().filter(is_usable).collect();
    usable.dedup_by_key(|binding| binding.starts);
    usable
}

/// Whether the fighter is in the hitstop of a move that can be cancelled.
pub(super) fn can_cancel(fighter: &Fighter, own: &FighterData) -> bool {
    fighter.contact_result() != ContactResult::None
        && fighter.hitstop > 0
        && fighter.current_move(own).is_some_and(|current| !current.cancels.is_empty())
}

/// How far from the fighter's origin a move can touch, counting its own travel.
fn reach(attack: &Move) -> Fx {
    if attack.projectile.is_some() {
        return PROJECTILE_REACH;
    }
    let hitboxes = attack.hits.iter().map(|hit| hit.area);
    let throw_box = attack.throw.map(|throw| throw.area);
    let furthest_edge = hitboxes.chain(throw_box).map(|area| area.right).max();

    let mut travel = Fx::ZERO;
    for motion in &attack.motion {
        let frames = (motion.window.last + 1).saturating_sub(motion.window.first);
        let forward_speed = motion.value.x.max(Fx::ZERO);
        travel += (forward_speed * i32::from(frames)).min(MAX_TRAVEL);
    }
    furthest_edge.unwrap_or(Fx::ZERO) + travel
}

/// The horizontal distance between the fighters' origins.
pub(super) fn distance(state: &State) -> Fx {
    (state.fighter(Side::P1).position.x - state.fighter(Side::P2).position.x).abs()
}

/// The distance from `side`'s origin to the near edge of the opponent's body.
pub(super) fn gap_to_opponent(data: &MatchData, state: &State, side: Side) -> Fx {
    distance(state) - data.fighters[side.other()].body.half_width()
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

/// Frames until the fighter can act, or `None` if no timer tells, as when it has to land first.
pub(super) fn frames_until_free(data: &MatchData, fighter: &Fighter) -> Option<usize> {
    if fighter.action.is_free() || fighter.action == Action::Jump {
        return Some(0);
    }
    let left =
        usize::from(fighter.length.saturating_sub(fighter.frame)) + usize::from(fighter.hitstop);
    match fighter.action {
        Action::Knockdown => Some(left + usize::from(data.rules.stun.wake_up)),
        Action::JumpSquat | Action::Thrown => None,
        _ => {
            let has_timer = !fighter.is_airborne() && fighter.length > 0;
            has_timer.then_some(left)
        }
    }
}

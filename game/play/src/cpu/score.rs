//! The CPU's evaluation function: what an event or a position is worth to it.
//!
//! The weights are a matter of tuning. `hindsight data balance` shows what a change does.

use hindsight_sim::data::{MatchData, Move};
use hindsight_sim::{Action, ContactResult, Event, EventKind, RoundPhase, Side, State};

use super::queries;

/// A value in points of health, so that a hit for 600 damage scores 600.
pub(super) type Score = i32;

/// The bound on a plan's score, so that weighting it cannot overflow whatever the data says.
pub(super) const MAX: Score = 100_000;

/// A K.O. outweighs the damage of any ordinary exchange.
const KO: Score = 5000;
/// A projectile on its way limits what the opponent can do, even if it never hits.
const PROJECTILE: Score = 70;
/// Making the opponent block keeps the initiative. It counts once for each move.
const BLOCKED_MOVE: Score = 35;
/// The damage that is expected from the combo after a normal that can be cancelled.
const COMBO_BONUS: Score = 450;

/// What each frame of advantage is worth.
const PER_FRAME_OF_ADVANTAGE: Score = 3;
/// More advantage than this is worth no more, unless it allows a punish.
const MAX_COUNTED_ADVANTAGE: i32 = 16;
/// How long a fighter is taken to be busy when no timer tells, as in a fall.
const UNKNOWN_BUSY_FRAMES: usize = 40;

/// The damage that a fighter can expect from being close enough, with enough frame advantage.
struct Punish {
    max_distance: i32,
    min_advantage: i32,
    damage: Score,
}

/// The first that applies is counted.
const PUNISHES: [Punish; 3] = [
    // There is time for a full combo.
    Punish { max_distance: 130, min_advantage: 20, damage: 1100 },
    // There is time for a fast normal.
    Punish { max_distance: 130, min_advantage: 6, damage: 450 },
    // Only a slow, long move reaches.
    Punish { max_distance: 200, min_advantage: 22, damage: 300 },
];

/// Spending meter costs one and a half points for each unit, for the damage that it could do later.
pub(super) fn meter_spent(attack: &Move) -> Score {
    attack.cost * 3 / 2
}

/// What a hit with this move is worth beyond its own damage.
pub(super) fn combo_bonus(attack: &Move) -> Score {
    let starts_combo = !attack.cancels.is_empty() && !attack.class.is_special();
    if starts_combo { COMBO_BONUS } else { 0 }
}

/// A hit that the CPU takes counts one and a half times, for the combo that may follow.
fn hit_taken(damage: i32) -> Score {
    damage * 3 / 2
}

/// What `event` is worth to `side`. Anything that `side` did not cause counts against it.
pub(super) fn of_event(event: &Event, side: Side) -> Score {
    let is_own = event.by == Some(side);
    let size = match event.kind {
        EventKind::Hit { damage, .. } if !is_own => hit_taken(damage),
        EventKind::Block { damage } if event.hit == 0 => damage + BLOCKED_MOVE,
        EventKind::Projectile => PROJECTILE,
        EventKind::Ko => KO,
        kind => kind.damage().unwrap_or(0),
    };
    if is_own { size } else { -size }
}

/// What the position is worth to `side`, if simulating further would show no more.
///
/// That is so once a throw has caught someone, the round is decided, or the plan is done and no
/// attack is still to land.
pub(super) fn if_settled(
    data: &MatchData,
    state: &State,
    side: Side,
    is_plan_done: bool,
) -> Option<Score> {
    for thrower in [side, side.other()] {
        if let Action::Throwing(id) = state.fighter(thrower).action
            && state.fighter(thrower.other()).action == Action::Thrown
        {
            let damage = data.fighters[thrower][id].attacks().last()?.damage;
            return Some(if thrower == side { damage } else { -damage });
        }
    }
    let is_round_over = state.round().phase != RoundPhase::Fight;
    let is_settled = is_round_over || (is_plan_done && is_quiet(data, state, side));
    is_settled.then(|| of_position(data, state, side))
}

/// Whether nothing is under way that could still change the score.
fn is_quiet(data: &MatchData, state: &State, side: Side) -> bool {
    let opponent = state.fighter(side.other());
    let projectile_may_combo = state.projectile(side).is_some() && opponent.action.is_stunned();
    !Side::BOTH.into_iter().any(|attacker| can_still_hit(data, state, attacker))
        && opponent.action != Action::Jump
        && !projectile_may_combo
        && !state.is_frozen()
}

fn can_still_hit(data: &MatchData, state: &State, side: Side) -> bool {
    let fighter = state.fighter(side);
    let Some(current) = fighter.current_move(&data.fighters[side]) else {
        return false;
    };
    let has_hits_left = fighter.contact_result() == ContactResult::None || current.hits.len() > 1;
    fighter.frame < current.startup + current.active && has_hits_left
}

/// What `side`'s frame advantage is worth, with the punish that it allows either fighter.
pub(super) fn of_position(data: &MatchData, state: &State, side: Side) -> Score {
    let me = state.fighter(side);
    let opponent = state.fighter(side.other());
    let busy_frames =
        |fighter| queries::frames_until_free(data, fighter).unwrap_or(UNKNOWN_BUSY_FRAMES) as i32;
    let advantage = busy_frames(opponent) - busy_frames(me);

    let slower = if advantage > 0 { opponent } else { me };
    let is_punishable =
        matches!(slower.action, Action::Move(_) | Action::Fall | Action::Hitstun(_));
    let punish = if is_punishable { punish_damage(state, advantage.abs()) } else { 0 };

    let counted = advantage.clamp(-MAX_COUNTED_ADVANTAGE, MAX_COUNTED_ADVANTAGE);
    counted * PER_FRAME_OF_ADVANTAGE + advantage.signum() * punish
}

fn punish_damage(state: &State, advantage: i32) -> Score {
    let distance: i32 = queries::distance(state).to_num();
    PUNISHES
        .iter()
        .find(|punish| distance <= punish.max_distance && advantage >= punish.min_advantage)
        .map_or(0, |punish| punish.damage)
}

//! The CPU's evaluation function: what an event or a position is worth to it.
//!
//! The weights are a matter of tuning. `hindsight data balance` shows what a change does.

use hindsight_sim::data::{Class, MatchData};
use hindsight_sim::{Action, Event, EventDetail, EventKind, Fighter, RoundPhase, Side, State};

use super::moveset::{Moveset, Sequel};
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
/// A parry leaves the fighter where it stood, which a block does not.
const PARRY: Score = 120;
/// The damage that is expected from a juggle.
const JUGGLE: Score = 550;
/// A juggle needs the opponent to be this near, and in the air for this long after the CPU is free.
const JUGGLE_DISTANCE: i32 = 150;
const JUGGLE_FRAMES: i32 = 10;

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

/// The damage that a hit on `victim` is expected to lead to, beyond its own.
pub(super) fn combo_bonus(data: &MatchData, sequel: Sequel, victim: &Fighter) -> Score {
    let unscaled = match sequel {
        Sequel::Nothing => 0,
        Sequel::FollowUp => 250,
        Sequel::Special => 550,
        Sequel::LongCombo => 800,
    };
    let scaling = &data.rules.combo.scaling;
    let next_but_one = usize::from(victim.combo.moves) + 1;
    let percent = scaling.get(next_but_one).or(scaling.last()).map_or(0, |&percent| percent.into());
    // Few cancels still connect on a victim in the air.
    let divisor = if victim.is_airborne() { 3 } else { 1 };
    unscaled * percent / 100 / divisor
}

/// A hit that the CPU takes counts twice, for the combo that may follow.
fn hit_taken(damage: i32) -> Score {
    damage * 2
}

/// What `event` is worth to `side`. Anything that `side` did not cause counts against it.
pub(super) fn of_event(event: &Event, side: Side) -> Score {
    let is_own = event.by == Some(side);
    let size = match event.kind {
        EventKind::Hit { damage, .. } if !is_own => hit_taken(damage),
        EventKind::Block { damage } if event.hit == 0 => damage + BLOCKED_MOVE,
        EventKind::Projectile => PROJECTILE,
        EventKind::Clash if event.detail() == Some(EventDetail::Parried) => PARRY,
        EventKind::Ko => KO,
        kind => kind.damage().unwrap_or(0),
    };
    if is_own { size } else { -size }
}

/// Whether a throw has caught someone or the round is over, so that no input matters for now.
pub(super) fn is_decided(state: &State) -> bool {
    state.round().phase != RoundPhase::Fight
        || Side::BOTH.into_iter().any(|side| state.fighter(side).action == Action::Thrown)
}

/// Whether nothing is under way that could still change the score.
pub(super) fn is_quiet(data: &MatchData, state: &State, side: Side) -> bool {
    let opponent = state.fighter(side.other());
    let projectile_may_combo = state.projectile(side).is_some() && opponent.action.is_stunned();
    !Side::BOTH.into_iter().any(|attacker| queries::is_move_unfinished(data, state, attacker))
        && opponent.action != Action::Jump
        && !projectile_may_combo
}

/// What the position is worth to `side`: a throw or a super under way, or else the frame advantage, with the
/// punish or the juggle that it allows.
pub(super) fn of_position(data: &MatchData, state: &State, side: Side) -> Score {
    if let Some(damage) = throw_damage(data, state, side) {
        return damage;
    }
    if let Some(damage) = throw_damage(data, state, side.other()) {
        return -damage;
    }
    if let Some(damage) = super_damage(data, state, side) {
        return damage;
    }
    if let Some(damage) = super_damage(data, state, side.other()) {
        return -damage;
    }
    let busy_frames =
        |side| queries::frames_until_free(data, state, side).unwrap_or(UNKNOWN_BUSY_FRAMES) as i32;
    let advantage = busy_frames(side.other()) - busy_frames(side);

    let slower = state.fighter(if advantage > 0 { side.other() } else { side });
    let is_punishable =
        matches!(slower.action, Action::Move(_) | Action::Fall | Action::Hitstun(_));
    let punish = if is_punishable { punish_damage(state, advantage.abs()) } else { 0 };
    let juggle = if can_juggle(data, state, side) { JUGGLE } else { 0 };

    let counted = advantage.clamp(-MAX_COUNTED_ADVANTAGE, MAX_COUNTED_ADVANTAGE);
    counted * PER_FRAME_OF_ADVANTAGE + advantage.signum() * punish + juggle
}

/// The damage to come, if `thrower` has caught the opponent.
fn throw_damage(data: &MatchData, state: &State, thrower: Side) -> Option<Score> {
    let Action::Throwing(id) = state.fighter(thrower).action else { return None };
    let victim = state.fighter(thrower.other());
    let damage = data.fighters[thrower][id].throw?.attack.damage;
    let ko = if damage >= victim.health { KO } else { 0 };
    (victim.action == Action::Thrown).then_some(damage + ko)
}

/// The damage to come, if a super of `attacker`'s has hit and has further to run than a plan is
/// simulated.
fn super_damage(data: &MatchData, state: &State, attacker: Side) -> Option<Score> {
    let fighter = state.fighter(attacker);
    let Action::Move(id) = fighter.action else { return None };
    let victim = state.fighter(attacker.other());
    let current = &data.fighters[attacker][id];
    if current.class != Class::Super || !queries::is_being_hit(victim) {
        return None;
    }
    let scaling = &data.rules.combo.scaling;
    let percent = scaling.get(usize::from(victim.combo.moves)).or(scaling.last());
    let percent = percent.map_or(100, |&percent| percent.max(current.min_scaling).into());
    let unscaled = Moveset::of(data, attacker).damage_to_come(id, fighter.frame);
    let damage = unscaled.min(MAX) * percent / 100;
    let ko = if damage >= victim.health { KO } else { 0 };
    (damage > 0).then_some(damage + ko)
}

/// Whether `side`'s move will be over in time to hit the opponent out of the air.
pub(super) fn can_juggle(data: &MatchData, state: &State, side: Side) -> bool {
    let me = state.fighter(side);
    let opponent = state.fighter(side.other());
    // A fighter who is already free shows what it can do by doing it, or it would wait for ever.
    if !matches!((me.action, opponent.action), (Action::Move(_), Action::AirHit { .. })) {
        return false;
    }
    let Some(busy_frames) = queries::frames_until_free(data, state, side) else { return false };
    let frames_ahead = busy_frames as i32 + JUGGLE_FRAMES;
    let drift = opponent.velocity.x.saturating_mul_int(frames_ahead);
    let offset: i32 = (opponent.position.x - me.position.x).saturating_add(drift).to_num();
    queries::frames_until_landing(data, opponent) as i32 >= frames_ahead
        && offset.abs() <= JUGGLE_DISTANCE
        && Moveset::of(data, side).can_juggle(opponent.combo.juggle)
}

fn punish_damage(state: &State, advantage: i32) -> Score {
    let distance = queries::distance(state);
    PUNISHES
        .iter()
        .find(|punish| distance <= punish.max_distance && advantage >= punish.min_advantage)
        .map_or(0, |punish| punish.damage)
}

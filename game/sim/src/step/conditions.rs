//! Whether a fighter has what a move needs: the meter, the gauges, the place and the room for its
//! projectile.

use super::projectile;
use crate::data::{Class, Heading, MoveId, Tables};
use crate::move_state::Situation;
use crate::{Fighter, Side, State};

pub(crate) fn hold(
    data: &Tables,
    state: &State,
    side: Side,
    situation: &Situation,
    id: MoveId,
) -> bool {
    let wanted = &data.fighters[side][id];
    let conditions = &data.move_tables[side][id].conditions;
    let fighter = &state.fighters[side];

    // Only a super's projectile may replace one in flight.
    let must_wait_for_projectile = wanted.projectile.is_some()
        && wanted.class != Class::Super
        && projectile::to_replace(data, state, side, id).is_some();
    let has_projectile = conditions.projectile.is_none_or(|sources| {
        state.projectiles[side].iter().any(|projectile| sources.contains(projectile.source))
    });
    let has_gauges = conditions.gauges.iter().all(|need| {
        let value = situation.gauges[usize::from(need.gauge)];
        value >= need.min.max(need.spend) && need.max.is_none_or(|max| value <= max)
    });
    let gap = state.distance() - data.touching_distance();
    let to_wall = data.rules.stage.limit() - fighter.position.x.abs();
    let full_health = data.fighters[side].health;

    situation.meter >= wanted.cost
        && !must_wait_for_projectile
        && has_projectile
        && has_gauges
        && conditions.closer_than.is_none_or(|limit| gap < limit)
        && conditions.further_than.is_none_or(|limit| gap >= limit)
        && conditions.higher_than.is_none_or(|limit| fighter.position.y >= limit)
        && conditions.moving.is_none_or(|wanted| wanted == heading(fighter))
        && conditions.wall_within.is_none_or(|limit| to_wall <= limit)
        && conditions
            .health_at_most
            .is_none_or(|percent| fighter.health * 100 <= full_health * i32::from(percent))
}

fn heading(fighter: &Fighter) -> Heading {
    match fighter.facing.apply(fighter.velocity.x) {
        speed if speed > 0 => Heading::Forward,
        speed if speed < 0 => Heading::Back,
        _ => Heading::Neither,
    }
}

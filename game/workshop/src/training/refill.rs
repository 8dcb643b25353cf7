//! Gives both fighters back what they have lost or spent.

use hindsight_sim::data::{EffectKind, GaugeReset, MatchData};
use hindsight_sim::{Side, State};

use super::RefillLevels;

pub(super) fn refill(data: &MatchData, state: &mut State, levels: &[RefillLevels; 2]) {
    for side in Side::BOTH {
        let RefillLevels { health_percent, meter, gauges } = &levels[side];
        let health = i64::from(data.fighters[side].health) * i64::from(*health_percent) / 100;
        data.set_health(state, side, health.try_into().unwrap_or(i32::MAX));
        data.set_meter(state, side, meter.unwrap_or(i32::MAX));
        for (index, gauge) in data.move_tables[side].gauges().iter().enumerate() {
            if let Some(&value) = gauges.get(&gauge.id) {
                data.set_gauge(state, side, index, value);
                continue;
            }
            // Filling a timer, or a gauge that no move spends, would force an install on for good.
            let is_supply = gauge.per_frame >= 0 && is_spent(data, side, index);
            match gauge.resets {
                GaugeReset::Match => data.set_gauge(state, side, index, gauge.start),
                GaugeReset::Round if is_supply => data.set_gauge(state, side, index, gauge.max),
                // One that resets on landing would give more air dashes in the same jump.
                _ => {}
            }
        }
    }
}

/// Whether any of `side`'s moves takes from the gauge at `index`.
fn is_spent(data: &MatchData, side: Side, index: usize) -> bool {
    data.fighters[side].each_move().any(|(id, _)| {
        let rules = &data.move_tables[side][id];
        let mut needs = rules.conditions.gauges.iter();
        let mut effects = rules.effects.iter();
        needs.any(|need| usize::from(need.gauge) == index && need.spend > 0)
            || effects.any(|effect| {
                matches!(effect.kind, EffectKind::Gauge(gauge, ..0) if usize::from(gauge) == index)
            })
    })
}

//! Gives both fighters back what they have lost or spent.

use hindsight_sim::data::{EffectKind, GaugeReset, MatchData};
use hindsight_sim::{Side, State};

pub(super) fn refill(data: &MatchData, state: &mut State) {
    for side in Side::BOTH {
        data.set_health(state, side, i32::MAX);
        data.set_meter(state, side, i32::MAX);
        for (index, gauge) in data.move_tables[side].gauges().iter().enumerate() {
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

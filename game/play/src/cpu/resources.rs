//! What meter and gauges are worth to the CPU, in points of health.

use hindsight_sim::data::{Class, Gauge, GaugeReset, MatchData};
use hindsight_sim::{Side, State};

use super::moveset::Moveset;
use super::score::{self, Score};

// What 100 meter costs to spend, for the damage that it could do later. A super is dearer than
// single stocks, or the CPU would throw it out on a guess.
const STOCK_PRICE: Score = 60;
const SAVED_STOCK_PRICE: Score = 220;
const SUPER_PRICE: Score = 115;
/// What 100 meter is worth to gain.
const METER_GAIN: Score = 50;
/// With this percentage of its health or less, it may not live to spend what it saves.
const LAST_STAND_HEALTH_PERCENT: i32 = 20;

/// What filling a whole gauge is worth, if a move needs it.
const GAUGE_GAIN: Score = 1000;
/// What emptying one costs. It is less, since a gauge is filled in order to be spent.
const GAUGE_PRICE: Score = 200;
/// The same for a gauge that has to last the whole match, as the burst's does.
pub(super) const MATCH_GAUGE_PRICE: Score = 1200;

/// The prices for one decision.
pub(super) struct Prices<'a> {
    own: Moveset<'a>,
    side: Side,
    stock_price: Score,
    /// The cost of the fighter's cheapest super.
    super_cost: Option<i32>,
}

impl<'a> Prices<'a> {
    pub(super) fn new(data: &'a MatchData, state: &State, side: Side, is_saving: bool) -> Self {
        let own = Moveset::of(data, side);
        let me = state.fighter(side);
        let supers = own.fighter.moves.iter().filter(|listed| listed.class == Class::Super);
        let super_cost = supers.map(|listed| listed.cost).filter(|&cost| cost > 0).min();
        let is_last_stand = me.health * 100 <= own.fighter.health * LAST_STAND_HEALTH_PERCENT;
        let stock_price = if me.meter >= data.rules.meter.max || is_last_stand {
            STOCK_PRICE / 2
        } else if is_saving && super_cost.is_some() {
            SAVED_STOCK_PRICE
        } else {
            STOCK_PRICE
        };
        Prices { own, side, stock_price, super_cost }
    }

    /// What it is worth to have gone from `before` to `after`, having spent `meter_spent` between.
    pub(super) fn of_change(&self, before: &State, after: &State, meter_spent: i32) -> Score {
        let frames = (after.frame() - before.frame()) as i32;
        let before = before.fighter(self.side);
        let after = after.fighter(self.side);
        // A fighter may refill its meter and spend it over and over. This keeps the sums in range.
        let meter_spent = meter_spent.min(score::MAX);
        let is_super = self.super_cost.is_some_and(|cost| meter_spent >= cost);
        let price = if is_super { SUPER_PRICE } else { self.stock_price };
        let meter_gained = after.meter - before.meter + meter_spent;
        let mut worth = meter_gained * METER_GAIN / 100 - meter_spent * price / 100;

        for (index, gauge) in self.own.table.gauges().iter().enumerate() {
            // What a gauge gains or loses by itself is no plan's doing.
            let drift = i32::from(gauge.per_frame) * frames;
            let change = i32::from(after.gauges()[index]) - i32::from(before.gauges()[index]);
            let gained = (change - drift.max(0)).max(0);
            let spent = (drift.min(0) - change).max(0);
            if gained + spent > 0 && self.is_needed(index) {
                worth += gauge_worth(gauge, gained, spent);
            }
        }
        worth
    }

    /// Whether a move needs the gauge to hold something. One that only holds moves back is no gain.
    fn is_needed(&self, index: usize) -> bool {
        let moves = self.own.fighter.each_move();
        let mut needs = moves.flat_map(|(id, _)| &self.own.table[id].conditions.gauges);
        needs.any(|need| usize::from(need.gauge) == index && need.min.max(need.spend) > 0)
    }
}

fn gauge_worth(gauge: &Gauge, gained: i32, spent: i32) -> Score {
    let price = match gauge.resets {
        GaugeReset::Landing => return 0,
        GaugeReset::Match => MATCH_GAUGE_PRICE,
        _ => GAUGE_PRICE,
    };
    (gained * GAUGE_GAIN - spent * price) / i32::from(gauge.max.max(1))
}

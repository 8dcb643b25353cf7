//! The page that sets each fighter's health, meter and gauges.

use hindsight_sim::Side;
use hindsight_sim::data::{Gauge, GaugeReset, MatchData};
use hindsight_workshop::Training;

use super::{Change, Id, TrainingCommand, button, slider};
use crate::ui::{Row, cycle};

const HEALTH_NOTCH_PERCENT: i32 = 5;
/// A long gauge, such as a timer, is set in this many steps.
const GAUGE_NOTCHES: u16 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum LevelRow {
    Refills,
    Health(Side),
    Meter(Side),
    /// With the gauge's index.
    Gauge(Side, usize),
}

pub(super) fn rows(training: &Training) -> Vec<Row<Id>> {
    let data = training.match_data();
    let mut rows = vec![
        Row::switch(Id::Level(LevelRow::Refills), "Refill by itself", training.drill.refills)
            .help("Health, meter and gauges go back to these levels once both are at rest."),
        button(TrainingCommand::Refill, "Refill now"),
    ];
    for (side, whose) in Side::BOTH.into_iter().zip(["Your", "Dummy's"]) {
        let levels = &training.drill.levels[side];
        let health = Id::Level(LevelRow::Health(side));
        rows.push(
            slider(health, &format!("{whose} health"), levels.health_percent, 100, "%")
                .help("Nobody is knocked out in training."),
        );
        let (meter, max) = (meter(training, side), data.rules.meter.max);
        let stocks = format!("{:.1}", meter as f32 / stock(data) as f32);
        let share = meter as f32 / max.max(1) as f32;
        rows.push(
            Row::slider(Id::Level(LevelRow::Meter(side)), format!("{whose} meter"), share, stocks)
                .help("In stocks."),
        );
        let gauges = data.move_tables[side].gauges().iter().enumerate();
        // One that resets on landing would not keep its level for a frame.
        let settable = gauges
            .filter(|(_, gauge)| !gauge.name.is_empty() && gauge.resets != GaugeReset::Landing);
        rows.extend(settable.map(|(index, gauge)| {
            let value = match levels.gauges.get(&gauge.id) {
                Some(&value) => format!("{} of {}", value.min(gauge.max), gauge.max),
                None => "Automatic".into(),
            };
            let label = format!("{whose} {}", gauge.name);
            Row::choice(Id::Level(LevelRow::Gauge(side, index)), label, value)
                .help("\"Automatic\" gives back what moves spend, and lets a timer run down.")
        }));
    }
    rows
}

/// Returns the command that shows a new level at once.
pub(super) fn change(
    row: LevelRow,
    change: Change,
    training: &mut Training,
) -> Option<TrainingCommand> {
    let data = training.match_data();
    match row {
        LevelRow::Refills => {
            training.drill.refills ^= true;
            return None;
        }
        LevelRow::Health(side) => {
            let percent = &mut training.drill.levels[side].health_percent;
            *percent = change.number(*percent, 1..=100, HEALTH_NOTCH_PERCENT) as u8;
        }
        LevelRow::Meter(side) => {
            let (max, half_stock) = (data.rules.meter.max, (stock(data) / 2).max(1));
            let meter = change.number(meter(training, side), 0..=max, half_stock);
            // A full meter stays full if a patch makes it longer.
            training.drill.levels[side].meter = (meter < max).then_some(meter);
        }
        LevelRow::Gauge(side, index) => {
            let gauge = data.move_tables[side].gauges()[index].clone();
            let levels = &mut training.drill.levels[side].gauges;
            let current = levels.remove(&gauge.id);
            if let Some(value) = cycle(&gauge_levels(&gauge), &current, change.step()) {
                levels.insert(gauge.id, value);
            }
        }
    }
    Some(TrainingCommand::Refill)
}

/// Rules with no stocks have one bar.
fn stock(data: &MatchData) -> i32 {
    if data.system.stock > 0 { data.system.stock } else { data.rules.meter.max.max(1) }
}

fn meter(training: &Training, side: Side) -> i32 {
    let max = training.match_data().rules.meter.max;
    training.drill.levels[side].meter.map_or(max, |meter| meter.clamp(0, max))
}

/// Automatic, and then from empty to full.
fn gauge_levels(gauge: &Gauge) -> Vec<Option<u16>> {
    let notch = gauge.max.div_ceil(GAUGE_NOTCHES).max(1);
    let values = (0..gauge.max).step_by(notch.into()).chain([gauge.max]);
    [None].into_iter().chain(values.map(Some)).collect()
}

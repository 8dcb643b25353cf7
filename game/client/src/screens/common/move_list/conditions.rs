//! Puts into words when a move may start, and what it does to the fighter's gauges.

use hindsight_sim::data::{EffectKind, Gauge, GaugeNeed, GaugeReset, Heading, StartStates};

use super::entry::Entry;

const STATES: [(StartStates, &str); 5] = [
    (StartStates::MOVE, "during your own move"),
    (StartStates::DASH, "while dashing"),
    (StartStates::BLOCKSTUN, "while blocking"),
    (StartStates::HITSTUN, "while being hit"),
    (StartStates::KNOCKDOWN, "as you land from a knockdown"),
];

/// A short sentence for each condition of `entry`, which is one of `entries`.
pub(super) fn sentences(entry: &Entry, entries: &[Entry]) -> Vec<String> {
    let conditions = &entry.rules().conditions;
    let mut phrases: Vec<String> = Vec::from_iter(states(conditions.states));
    let places = [
        (conditions.closer_than.is_some() && conditions.further_than.is_none(), "up close"),
        (conditions.closer_than.is_some() && conditions.further_than.is_some(), "at mid range"),
        (conditions.closer_than.is_none() && conditions.further_than.is_some(), "from afar"),
        (conditions.higher_than.is_some(), "high enough in the air"),
        (conditions.wall_within.is_some(), "beside a wall"),
        (conditions.moving == Some(Heading::Forward), "moving forward"),
        (conditions.moving == Some(Heading::Back), "moving back"),
        (conditions.moving == Some(Heading::Neither), "moving neither way"),
    ];
    phrases
        .extend(places.into_iter().filter(|&(applies, _)| applies).map(|(_, words)| words.into()));
    phrases
        .extend(conditions.health_at_most.map(|percent| format!("at {percent}% health or less")));
    if let Some(sources) = conditions.projectile {
        let is_source = |other: &&Entry| other.versions.iter().any(|&id| sources.contains(id));
        let names: Vec<&str> = entries.iter().filter(is_source).map(Entry::name).collect();
        phrases.push(match names[..] {
            [first, _, _, ..] => format!("while {first} or the like is out"),
            _ => format!("while {} is out", names.join(" or ")),
        });
    }
    let gauges = entry.table.gauges();
    for need in &conditions.gauges {
        phrases.extend(gauge_needs(&gauges[usize::from(need.gauge)], need));
    }
    for effect in &entry.rules().effects {
        if let EffectKind::Gauge(index, amount @ 1..) = effect.kind {
            phrases.extend(gauge_gain(&gauges[usize::from(index)], amount));
        }
    }
    phrases.dedup();
    // A move's own description often says the same.
    let about = entry.first().about.to_lowercase();
    phrases.retain(|phrase| !about.contains(&phrase.to_lowercase()));
    phrases
        .iter()
        .map(|phrase| format!("{}{}.", phrase[..1].to_uppercase(), &phrase[1..]))
        .collect()
}

fn states(states: StartStates) -> Option<String> {
    let given = STATES.into_iter().filter(|&(state, _)| states.contains(state));
    let words: Vec<&str> = given.map(|(_, words)| words).collect();
    let also = if states.contains(StartStates::NEUTRAL) { "also " } else { "" };
    (!words.is_empty()).then(|| format!("{also}{}", words.join(", or ")))
}

/// A gauge that runs down by itself, as an install's does.
fn is_timer(gauge: &Gauge) -> bool {
    gauge.per_frame < 0
}

fn gauge_needs(gauge: &Gauge, need: &GaugeNeed) -> Vec<String> {
    let name = if gauge.name.is_empty() { gauge.id.replace('_', " ") } else { gauge.name.clone() };
    let mut phrases = Vec::new();
    if need.min > need.spend {
        phrases.push(match need.min {
            1 if is_timer(gauge) => format!("during {name}"),
            1 => format!("needs {name}"),
            min if min == gauge.max => format!("needs full {name}"),
            min => format!("needs {min} {name}"),
        });
    }
    phrases.extend(need.max.map(|max| match max {
        0 if is_timer(gauge) => format!("not during {name}"),
        0 => format!("with no {name}"),
        max => format!("with at most {max} {name}"),
    }));
    let is_one_use = need.spend == gauge.max && gauge.start == gauge.max && gauge.per_frame == 0;
    phrases.extend(match (need.spend, gauge.resets) {
        (0, _) => None,
        (_, GaugeReset::Match) if is_one_use => Some("once a match".into()),
        (_, GaugeReset::Landing) if is_one_use => Some("once a jump".into()),
        (spend, _) => Some(format!("uses {spend} {name}")),
    });
    phrases
}

/// A gauge with no name is not shown, so a gain of it is not news to a player.
fn gauge_gain(gauge: &Gauge, amount: i32) -> Option<String> {
    match &gauge.name {
        name if name.is_empty() => None,
        name if is_timer(gauge) => Some(format!("starts {name}")),
        name if amount >= i32::from(gauge.max) => Some(format!("fills {name}")),
        // The name may be a plural, such as "Roses".
        name if amount == 1 => Some(format!("adds 1 to {name}")),
        name => Some(format!("gains {amount} {name}")),
    }
}

//! What the tables alone say about the attacker's moves, which lets a search skip hopeless tries.

use hindsight_sim::ContactResult;
use hindsight_sim::data::{
    Anchor, Class, EffectKind, FighterData, Gauge, HitResults, MatchData, Move, MoveId, MoveRules,
    MoveTable, Stance, StartStates,
};

use super::start::Resources;
use crate::harness::ATTACKER;

/// One move's limits. Each errs on the side of trying the move.
#[derive(Clone, Copy)]
pub(super) struct MoveFacts {
    /// Whether it does anything but strike or throw: fires, has effects, or leads on after a miss.
    pub(super) is_utility: bool,
    /// Whether it may be worth doing even if it touches nothing.
    pub(super) is_useful_on_miss: bool,
    /// Whether it earns meter as it starts.
    pub(super) earns_meter: bool,
    /// The last frame on which its strike or throw can make contact.
    pub(super) last_contact_frame: u16,
    /// The first frame on which it can make contact, or give way to something that can.
    pub(super) first_useful_frame: u16,
    /// The most juggle points that a victim can have and still be hit by it.
    pub(super) juggle: u8,
    /// Whether it draws its victim nearer.
    pub(super) pulls: bool,
    /// Whether it takes the fighter back to where the move that it interrupts began.
    pub(super) rewinds: bool,
}

impl MoveFacts {
    pub(super) fn of(listed: &Move, rules: &MoveRules) -> MoveFacts {
        let miss_cancels =
            || rules.cancels.iter().filter(|rule| rule.on.contains(ContactResult::None));
        let is_utility = listed.attacks().next().is_none()
            || listed.projectile.is_some()
            || listed.blast.is_some()
            || rules.parry.is_some()
            || !rules.effects.is_empty()
            || !rules.branches.is_empty()
            || miss_cancels().next().is_some();
        let earns_meter = listed.class == Class::Special && listed.cost == 0;

        let hits = || listed.hits.iter().map(|hit| hit.window);
        let last_active_frame = listed.startup + listed.active - 1;
        let acts_at_startup = listed.throw.is_some() || listed.projectile.is_some();
        let useful_frames = (hits().map(|window| window.first))
            .chain(acts_at_startup.then_some(listed.startup))
            .chain(miss_cancels().map(|rule| rule.window.first))
            .chain(rules.effects.iter().map(|effect| effect.window.first))
            .chain(rules.branches.iter().map(|_| 1))
            // Landing cuts an air move short.
            .chain((listed.stance == Stance::Air && is_utility).then_some(1));

        let results = rules.hits.iter().chain([&rules.projectile.results, &rules.throw.results]);
        let juggles = listed.attacks().map(|attack| attack.juggle);
        MoveFacts {
            is_utility,
            earns_meter,
            pulls: listed.attacks().any(|attack| attack.pushback < 0)
                || results.clone().any(has_pull),
            rewinds: (rules.effects.iter())
                .any(|effect| matches!(effect.kind, EffectKind::Teleport(Anchor::MoveStart, _))),
            is_useful_on_miss: is_utility || earns_meter || !listed.motion.is_empty(),
            last_contact_frame: hits().map(|window| window.last).fold(last_active_frame, u16::max),
            first_useful_frame: useful_frames.fold(listed.total(), u16::min),
            juggle: juggles.chain(results.filter_map(juggle_in_air)).max().unwrap_or(0),
        }
    }
}

fn has_pull(results: &HitResults) -> bool {
    let cases = [results.always, results.on_counter, results.on_punish];
    cases.iter().any(|result| result.pushback.is_some_and(|distance| distance < 0))
}

fn juggle_in_air(results: &HitResults) -> Option<u8> {
    results.on_air.or(results.always).juggle
}

/// The attacker's tables, and the questions that are asked of all of its moves together.
#[derive(Clone, Copy)]
pub(super) struct MoveGraph<'a> {
    pub(super) fighter: &'a FighterData,
    pub(super) table: &'a MoveTable,
    max_meter: i32,
}

impl<'a> MoveGraph<'a> {
    pub(super) fn of(data: &'a MatchData) -> MoveGraph<'a> {
        let max_meter = data.rules.meter.max;
        MoveGraph {
            fighter: &data.fighters[ATTACKER],
            table: &data.move_tables[ATTACKER],
            max_meter,
        }
    }

    pub(super) fn ids(self) -> impl Iterator<Item = MoveId> + 'a {
        self.fighter.each_move().map(|(id, _)| id)
    }

    pub(super) fn has_command(self, id: MoveId) -> bool {
        self.table.commands().iter().any(|command| command.starts == id)
    }

    /// Whether it needs the opponent to attack: it parries, or starts while the fighter is stunned.
    pub(super) fn answers_an_attack(self, id: MoveId) -> bool {
        let stunned = StartStates::BLOCKSTUN | StartStates::HITSTUN | StartStates::KNOCKDOWN;
        self.table[id].parry.is_some() || self.table[id].conditions.states.contains(stunned)
    }

    /// Whether `from` is cancelled into `to`, turns into it, or fires its projectile.
    pub(super) fn leads_to(self, from: MoveId, to: MoveId) -> bool {
        let rules = &self.table[from];
        let cancels = self.fighter[from].cancels.iter().map(|cancel| cancel.into);
        let mut cancels = cancels.chain(rules.cancels.iter().map(|rule| rule.into));
        (self.has_command(to) && cancels.any(|into| into.contains(to)))
            || rules.branches.iter().any(|branch| branch.to == to)
            || rules.effects.iter().any(|effect| effect.kind == EffectKind::Fire(to))
            || rules.projectile.then == Some(to)
    }

    /// `moves`, with all that must come before any of them can start, or be set off.
    pub(super) fn with_prerequisites(self, moves: &[MoveId]) -> Vec<MoveId> {
        let mut found = moves.to_vec();
        let mut next = 0;
        while let Some(&id) = found.get(next) {
            next += 1;
            let conditions = &self.table[id].conditions;
            let starts_alone =
                self.has_command(id) && conditions.states.contains(StartStates::NEUTRAL);
            for other in self.ids() {
                let is_needed = (!starts_alone && self.leads_to(other, id))
                    || conditions.projectile.is_some_and(|sources| sources.contains(other))
                    || self.detonates(other, id);
                if is_needed && !found.contains(&other) {
                    found.push(other);
                }
            }
        }
        found
    }

    fn detonates(self, detonator: MoveId, source: MoveId) -> bool {
        self.table[detonator].effects.iter().any(
            |effect| matches!(effect.kind, EffectKind::Detonate(sources) if sources.contains(source)),
        )
    }

    /// What a round starts with.
    pub(super) fn no_resources(self) -> Resources {
        let mut gauges = [0; Gauge::MAX_COUNT];
        for (value, gauge) in gauges.iter_mut().zip(self.table.gauges()) {
            *value = gauge.start;
        }
        Resources { meter: 0, gauges, health: None }
    }

    /// A full meter, every gauge as high as play can bring it, and little health if a move needs that.
    pub(super) fn full_resources(self) -> Resources {
        let mut resources = Resources { meter: self.max_meter, ..self.no_resources() };
        for index in 0..self.table.gauges().len() {
            resources.gauges[index] = *self.gauge_range(index).end();
        }
        if self.ids().any(|id| self.table[id].conditions.health_at_most.is_some()) {
            resources.health = Some(1);
        }
        resources
    }

    /// The values that the gauge at `index` can take, going by whether anything raises or lowers it.
    pub(super) fn gauge_range(self, index: usize) -> std::ops::RangeInclusive<u16> {
        let gauge = &self.table.gauges()[index];
        let mut changes = vec![i32::from(gauge.per_frame)];
        for id in self.ids() {
            for effect in &self.table[id].effects {
                if let EffectKind::Gauge(changed, amount) = effect.kind
                    && usize::from(changed) == index
                {
                    changes.push(amount);
                }
            }
            let needs = self.table[id].conditions.gauges.iter();
            let needs = needs.filter(|need| usize::from(need.gauge) == index);
            changes.extend(needs.map(|need| -i32::from(need.spend)));
        }
        let least = if changes.iter().any(|&change| change < 0) { 0 } else { gauge.start };
        let most = if changes.iter().any(|&change| change > 0) { gauge.max } else { gauge.start };
        least..=most
    }
}

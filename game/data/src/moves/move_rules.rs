//! Builds what stands beside a move's body: its conditions, branches, effects and results.

use hindsight_sim::Fx;
use hindsight_sim::data::{
    Anchor, Branch, BranchOn, Class, Conditions, ContactSet, Effect, EffectKind, GaugeNeed, Guard,
    Heading, HitResults, Immunity, Mechanic, Move, MoveId, MoveRules, Parry, Phase, Stance,
    StartStates, StickMotion, Window,
};

use super::format::{
    BranchFile, BranchOnFile, CatchFile, ContactFile, EffectFile, GuardFile, HeadingFile, HitFile,
    MechanicFile, OriginFile, ParriedFile, ParryFile, ProjectileFile, StateFile,
};
use super::names::Names;
use super::version::MoveVersion;
use crate::number::{Int, Num, vec2};

impl MoveVersion<'_> {
    /// The rules of the move whose body is `built`. It has no cancels yet.
    pub(super) fn rules(&self, built: &Move, names: &Names) -> MoveRules {
        let file = self.file;
        let mut rules = MoveRules::default();
        rules.conditions = self.conditions(names);
        rules.hurt_boxes = file.hurtbox.iter().filter_map(|area| self.timed_box(area)).collect();
        rules.miss_recovery = self.optional(&file.miss_recovery).map_or(0, Int::u16);
        rules.free_in_air = file.free_in_air;
        rules.mechanic = self.mechanic();
        let is_own_move =
            matches!(rules.mechanic, None | Some(Mechanic::Enhanced | Mechanic::PowerUp));
        rules.committed = file.committed.unwrap_or(!is_own_move || file.parry.is_some());

        let whole_move = self.results(&HitFile::default());
        rules.hits = match &file.hits {
            Some(hits) => hits.iter().take(built.hits.len()).map(|hit| self.results(hit)).collect(),
            None => vec![whole_move; built.hits.len()],
        };
        if rules.hits.iter().all(|results| *results == HitResults::default()) {
            rules.hits.clear();
        }
        if let Some(projectile) = &file.projectile {
            rules.projectile.results = whole_move;
            self.add_projectile(&mut rules, projectile, names);
        }
        if let Some(throw) = &file.throw {
            let default =
                if built.stance == Stance::Air { CatchFile::Air } else { CatchFile::Ground };
            let catches = self
                .non_empty("throw", "catches", &throw.catches)
                .unwrap_or(std::slice::from_ref(&default));
            rules.throw.catches_grounded = catches.contains(&CatchFile::Ground);
            rules.throw.catches_airborne = catches.contains(&CatchFile::Air);
            rules.throw.results = whole_move;
        }
        if let Some(parry) = &file.parry {
            rules.parry = self.parry(parry);
            let then = parry.then.as_ref().and_then(|name| names.one(self, "parry", name));
            rules.branches.extend(then.map(|to| Branch::new(None, BranchOn::Parry, to)));
        }
        rules.branches.extend(file.branch.iter().filter_map(|branch| self.branch(branch, names)));
        rules.effects =
            file.effects.iter().flat_map(|effect| self.effects(effect, names)).collect();
        rules
    }

    /// The list `name`, within the move's `key`. An empty one would switch its move off unseen.
    fn non_empty<'a, T>(
        &self,
        key: &'static str,
        name: &str,
        list: &'a Option<Vec<T>>,
    ) -> Option<&'a [T]> {
        if list.as_ref().is_some_and(Vec::is_empty) {
            self.error(key, format!("`{name}` is empty; give it a value, or leave it out"));
        }
        list.as_deref().filter(|list| !list.is_empty())
    }

    /// The list `name` of ways in which a move can have gone, within the move's `key`.
    pub(super) fn contacts(
        &self,
        key: &'static str,
        name: &str,
        list: &Option<Vec<ContactFile>>,
    ) -> Option<ContactSet> {
        let sets = self.non_empty(key, name, list)?.iter().map(|contact| match contact {
            ContactFile::Hit => ContactSet::HIT,
            ContactFile::Block => ContactSet::BLOCK,
            ContactFile::Miss => ContactSet::MISS,
        });
        sets.reduce(|all, set| all | set)
    }

    fn mechanic(&self) -> Option<Mechanic> {
        let is_enhanced = self.class() == Class::Special && self.file.cost.is_some();
        let attacks = self.file.hitbox.is_some()
            || self.file.projectile.is_some()
            || self.file.throw.is_some();
        Some(match self.file.mechanic {
            Some(MechanicFile::Enhanced) => Mechanic::Enhanced,
            Some(MechanicFile::Parry) => Mechanic::Parry,
            Some(MechanicFile::PushBlock) => Mechanic::PushBlock,
            Some(MechanicFile::Rewind) => Mechanic::Rewind,
            Some(MechanicFile::Burst) => Mechanic::Burst,
            Some(MechanicFile::Roll) => Mechanic::Roll,
            Some(MechanicFile::LateRise) => Mechanic::LateRise,
            Some(MechanicFile::PowerUp) => Mechanic::PowerUp,
            None if is_enhanced => Mechanic::Enhanced,
            None if self.file.parry.is_some() && !attacks => Mechanic::Parry,
            None => return None,
        })
    }

    /// What the fighter may be doing as it starts.
    pub(super) fn states(&self) -> StartStates {
        let Some(input) = &self.file.input else { return StartStates::NONE };
        if let Some(written) = self.non_empty("while", "while", &self.file.states) {
            return written.iter().fold(StartStates::NONE, |all, &state| all | start_state(state));
        }
        if !self.file.after.is_empty() {
            StartStates::NONE
        } else if input.motion() == Some(StickMotion::ForwardForward) && input.has_button() {
            // The double tap has begun a dash by the time that the button comes.
            StartStates::NEUTRAL | StartStates::DASH
        } else {
            StartStates::NEUTRAL
        }
    }

    fn conditions(&self, names: &Names) -> Conditions {
        let when = &self.file.when;
        let mut conditions = Conditions::default();
        conditions.states = self.states();
        conditions.closer_than = when.closer_than.map(Num::fx);
        conditions.further_than = when.further_than.map(Num::fx);
        conditions.higher_than = when.higher_than.map(Num::fx);
        conditions.wall_within = when.wall_within.map(Num::fx);
        conditions.moving = when.moving.map(|heading| match heading {
            HeadingFile::Forward => Heading::Forward,
            HeadingFile::Back => Heading::Back,
            HeadingFile::Neither => Heading::Neither,
        });
        conditions.health_at_most = when.health_at_most.map(Int::u16);
        conditions.projectile = self
            .non_empty("when", "projectile", &when.projectile)
            .map(|ids| names.set(self, "when", ids));
        if conditions
            .closer_than
            .is_some_and(|limit| limit <= conditions.further_than.unwrap_or(-Fx::ONE))
        {
            self.error("when", "it can never start; make `closer_than` more than `further_than`");
        }

        let needed = when.at_least.keys().chain(when.at_most.keys()).map(|name| ("when", name));
        for (key, name) in needed.chain(self.file.spend.keys().map(|name| ("spend", name))) {
            let Some(index) = names.gauge(self, key, name) else { continue };
            let mut need = GaugeNeed::default();
            need.gauge = index;
            need.min = when.at_least.get(name).map_or(0, |amount| amount.u16());
            need.max = when.at_most.get(name).map(|amount| amount.u16());
            need.spend = self.file.spend.get(name).map_or(0, |amount| amount.u16());
            let most = names.gauges[usize::from(index)].max.min(need.max.unwrap_or(u16::MAX));
            if need.min.max(need.spend) > most {
                self.error(key, format!("it can never start; `{name}` may hold at most {most}"));
            }
            if !conditions.gauges.contains(&need) {
                conditions.gauges.push(need);
            }
        }
        conditions
    }

    fn add_projectile(&self, rules: &mut MoveRules, written: &ProjectileFile, names: &Names) {
        let projectile = &mut rules.projectile;
        projectile.limit = written.limit.map_or(projectile.limit, Int::u8);
        projectile.anchor = written.origin.map_or(Anchor::Fighter, anchor);
        projectile.delay = self.optional(&written.delay).map_or(0, Int::u16);
        projectile.acceleration = self.optional(&written.acceleration).map_or(Fx::ZERO, Num::fx);
        projectile.harmless = written.harmless;
        projectile.stun_includes_hitstop = written.stun_includes_hitstop;
        projectile.then =
            written.then.as_ref().and_then(|name| self.shooter("projectile", name, names));
        if projectile.anchor == Anchor::MoveStart {
            self.error(
                "projectile",
                "only a teleport has that `origin`; use `fighter` or `opponent`",
            );
        }
        if written.group.is_some() {
            // A group's number is one more than the index of its first move.
            let in_group = |other: &MoveVersion| {
                other.file.projectile.as_ref().is_some_and(|other| other.group == written.group)
            };
            projectile.group =
                names.versions.iter().position(in_group).map_or(0, |index| index as u8 + 1);
        }
    }

    /// The move called `name`, which must have a projectile.
    fn shooter(&self, key: &'static str, name: &str, names: &Names) -> Option<MoveId> {
        let id = names.one(self, key, name)?;
        if names.moves[usize::from(id.0)].projectile.is_none() {
            self.error(key, format!("`{name}` has no `projectile` to fire"));
        }
        Some(id)
    }

    fn parry(&self, written: &ParryFile) -> Option<Parry> {
        let mut parry = Parry::new(self.window(&written.during)?);
        parry.reflects = written.reflects;
        if let Some(kinds) = self.non_empty("parry", "against", &written.against) {
            parry.against = kinds.iter().fold(Immunity::NONE, |all, kind| match kind {
                ParriedFile::Strike => all | Immunity::STRIKE,
                ParriedFile::Projectile => all | Immunity::PROJECTILE,
                ParriedFile::Air => all | Immunity::AIR,
            });
        }
        if let Some(guards) = self.non_empty("parry", "guards", &written.guards) {
            parry.guards = [false; 3];
            for guard in guards {
                let guard = match guard {
                    GuardFile::Mid => Guard::Mid,
                    GuardFile::Low => Guard::Low,
                    GuardFile::High => Guard::High,
                };
                parry.guards[guard as usize] = true;
            }
        }
        Some(parry)
    }

    pub(super) fn branch(&self, written: &BranchFile, names: &Names) -> Option<Branch> {
        let frames = self.frame_data();
        let whole_move = Some(frames.phases(Phase::Startup, Phase::Recovery));
        let to_first_active = Window { first: 1, last: frames.startup };
        let (on, default_window) = match written.on {
            None => (BranchOn::Contact(ContactSet::ANY), None),
            Some(BranchOnFile::Hit) => (BranchOn::Contact(ContactSet::HIT), whole_move),
            Some(BranchOnFile::Block) => (BranchOn::Contact(ContactSet::BLOCK), whole_move),
            Some(BranchOnFile::Contact) => (BranchOn::Contact(ContactSet::CONTACT), whole_move),
            Some(BranchOnFile::Miss) => (BranchOn::Contact(ContactSet::MISS), None),
            Some(BranchOnFile::Hold) => {
                (BranchOn::Hold, Some(Window { first: frames.startup, ..to_first_active }))
            }
            Some(BranchOnFile::Release) => (BranchOn::Release, Some(to_first_active)),
            Some(BranchOnFile::Landing) => (BranchOn::Landing, None),
        };
        let window = match &written.during {
            Some(during) => Some(self.window(during)?),
            None => default_window,
        };
        // A move has always begun before it can branch.
        if window.is_some_and(|window| window.last < window.first.max(2)) {
            self.error("branch", "it can never branch; `during` must reach frame 2 of the move");
        }
        Some(Branch::new(window, on, names.one(self, "branch", &written.to)?))
    }

    /// One entry of `effects` may do several things.
    fn effects(&self, written: &EffectFile, names: &Names) -> Vec<Effect> {
        let on = self.contacts("effects", "on", &written.on).unwrap_or(ContactSet::ANY);
        let first_phase = if on == ContactSet::MISS { Phase::Recovery } else { Phase::Active };
        let window = match &written.at {
            Some(at) => self.window(at),
            None => Some(self.frame_data().phases(first_phase, Phase::Recovery)),
        };
        let Some(window) = window else { return Vec::new() };
        if window.first > window.last {
            self.error("effects", "an effect never happens; its `at` is outside the move");
        }

        let mut kinds = Vec::new();
        for (name, amount) in &written.gain {
            let gauge = names.gauge(self, "effects", name);
            kinds.extend(gauge.map(|gauge| EffectKind::Gauge(gauge, amount.0)));
        }
        kinds.extend(self.optional(&written.meter).map(|amount| EffectKind::Meter(amount.0)));
        let from = written.origin.map_or(Anchor::Fighter, anchor);
        kinds.extend(
            self.optional(&written.teleport).map(|to| EffectKind::Teleport(from, vec2(to))),
        );
        kinds.extend(written.turn.then_some(EffectKind::Turn));
        let fired = written.fire.as_ref().and_then(|name| self.shooter("effects", name, names));
        kinds.extend(fired.map(EffectKind::Fire));
        let detonated = self.non_empty("effects", "detonate", &written.detonate);
        kinds.extend(detonated.map(|ids| EffectKind::Detonate(names.set(self, "effects", ids))));

        let does_something = !written.gain.is_empty()
            || written.meter.is_some()
            || written.teleport.is_some()
            || written.turn
            || written.fire.is_some()
            || written.detonate.is_some();
        if !does_something {
            let hint = "give it `gain`, `meter`, `teleport`, `turn`, `fire` or `detonate`";
            self.error("effects", format!("an effect does nothing; {hint}"));
        }
        kinds.into_iter().map(|kind| Effect::new(window, on, kind)).collect()
    }
}

fn start_state(state: StateFile) -> StartStates {
    match state {
        StateFile::Neutral => StartStates::NEUTRAL,
        StateFile::Move => StartStates::MOVE,
        StateFile::Dash => StartStates::DASH,
        StateFile::Blockstun => StartStates::BLOCKSTUN,
        StateFile::Hitstun => StartStates::HITSTUN,
        StateFile::Knockdown => StartStates::KNOCKDOWN,
    }
}

fn anchor(origin: OriginFile) -> Anchor {
    match origin {
        OriginFile::Fighter => Anchor::Fighter,
        OriginFile::Opponent => Anchor::Opponent,
        OriginFile::MoveStart => Anchor::MoveStart,
    }
}

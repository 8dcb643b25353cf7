//! Turns one version of one move into the simulation's table, filling in the defaults.

use std::cell::RefCell;

use hindsight_sim::data::{
    Armor, Attack, Blast, Class, FighterData, Guard, Hit, Immunity, Move, Projectile, Stance,
    Throw, Timed, Trigger, Weight, Window,
};
use hindsight_sim::{Fx, Rect, Vec2};

use super::body::or;
use super::command::Notation;
use super::format::{
    GuardFile, HitFile, ImmunityFile, MotionFile, MoveFile, ProjectileFile, ThrowFile, WeightFile,
};
use super::timing::{During, Timing};
use super::versions::Each;
use crate::number::{Int, Num, Row, vec2};

/// Damage, hitstun, blockstun, hitstop and pushback of a light, a medium and a heavy attack.
const USUAL: [(i32, u16, u16, u8, f64); 3] =
    [(300, 14, 9, 9, 24.0), (600, 20, 14, 11, 34.0), (800, 25, 19, 13, 44.0)];

/// A normal's limb can be hit from just before it is active until it has been drawn back.
const LIMB_OUT: During = During::around_active(1, 5);
const CANCEL_WINDOW: During = During::around_active(0, 3);

/// A key of the move, and what is wrong with it.
pub(super) type Fault = (&'static str, String);

pub(super) struct Builder<'a> {
    pub(super) file: &'a MoveFile,
    pub(super) fighter: &'a FighterData,
    /// The button of this version, if the move has versions.
    pub(super) version: Option<Trigger>,
    pub(super) faults: RefCell<Vec<Fault>>,
}

impl Builder<'_> {
    /// The move, without its cancels, which need the other moves.
    pub(super) fn build(&self, family: &str) -> Move {
        let file = self.file;
        let (timing, class, input) = (self.timing(), self.class(), self.input());
        let letter = self.version.map(|trigger| trigger.input().to_string().split_off(1));
        let name = file.name.clone().unwrap_or_else(|| family.to_owned());
        let is_super = class == Class::Super;
        let hits = self.hits();
        Move {
            id: letter.iter().fold(family.to_owned(), |id, l| format!("{id}_{}", l.to_lowercase())),
            family: family.to_owned(),
            name: crate::printable(&letter.iter().fold(name, |name, l| format!("{name} {l}"))),
            about: crate::printable(&file.about),
            input: input.to_string(),
            shortcut: self.shortcut().map(|shortcut| shortcut.to_string()),
            class,
            weight: self.weight(),
            stance: match (input.stance(), file.crouching) {
                (Stance::Air, _) | (_, None) => input.stance(),
                (_, Some(true)) => Stance::Crouch,
                (_, Some(false)) => Stance::Stand,
            },
            startup: timing.startup,
            active: timing.active,
            recovery: timing.recovery,
            landing: self.get(&file.landing).map_or(self.fighter.jump.landing, Int::u16),
            cost: file.cost.map_or(0, |cost| cost.0),
            freeze: file.freeze.map_or(if is_super { 40 } else { 0 }, Int::u16),
            min_scaling: file.min_scaling.map_or(if is_super { 40 } else { 0 }, Int::u16),
            limbs: self.limbs(&hits),
            hits,
            motion: file.motion.iter().filter_map(|motion| self.motion(motion)).collect(),
            immunity: self.immunity(),
            cancels: Vec::new(),
            passes: self.get(&file.passes).map(|during| during.window(timing)),
            armor: file.armor.as_ref().and_then(|armor| {
                let hits = self.get(&armor.hits).map_or(1, Int::u8);
                Some(Armor { window: self.window(&armor.during)?, hits })
            }),
            projectile: file.projectile.as_ref().and_then(|shot| self.projectile(shot)),
            throw: file.throw.as_ref().and_then(|throw| self.throw(throw)),
            blast: file.blast.as_ref().and_then(|blast| {
                Some(Blast {
                    range: self.pick(&blast.range)?.fx(),
                    push: self.pick(&blast.push)?.fx(),
                })
            }),
        }
    }

    pub(super) fn input(&self) -> Notation {
        self.version.map_or_else(|| self.file.input.clone(), |button| self.file.input.with(button))
    }

    /// One shortcut for a move with versions gives the middle one.
    pub(super) fn shortcut(&self) -> Option<Notation> {
        let triggers = &self.file.input.triggers;
        let is_middle = self.version.is_none_or(|button| button == triggers[triggers.len() / 2]);
        match self.file.shortcut.as_ref()? {
            Each::Same(shortcut) => is_middle.then(|| shortcut.clone()),
            each => self.pick(each),
        }
    }

    pub(super) fn cancel_window(&self) -> Window {
        self.get(&self.file.cancel_during).unwrap_or(CANCEL_WINDOW).window(self.timing())
    }

    fn fault(&self, key: &'static str, message: impl Into<String>) {
        self.faults.borrow_mut().push((key, message.into()));
    }

    /// This version's value, if it has one.
    fn pick<T: Clone>(&self, each: &Each<T>) -> Option<T> {
        match (each, self.version) {
            (Each::Same(value), _) => Some(value.clone()),
            (Each::PerVersion(values), Some(button)) => values[button as usize].clone(),
            (Each::PerVersion(values), None) => {
                let message = "a value is given for each of L, M and H, but this move has no \
                    versions; only a special with an input such as `236L/M/H` has them";
                self.fault("input", message);
                values.iter().flatten().next().cloned()
            }
        }
    }

    fn get<T: Clone>(&self, each: &Option<Each<T>>) -> Option<T> {
        self.pick(each.as_ref()?)
    }

    fn need<T: Clone>(&self, key: &'static str, each: &Each<T>) -> Option<T> {
        let value = self.pick(each);
        if value.is_none() {
            self.fault(key, format!("`{key}` needs a value for every version"));
        }
        value
    }

    fn window(&self, during: &Each<During>) -> Option<Window> {
        Some(self.pick(during)?.window(self.timing()))
    }

    fn timing(&self) -> Timing {
        Timing {
            startup: self.need("startup", &self.file.startup).map_or(1, Int::u16),
            active: self.get(&self.file.active).map_or(1, Int::u16),
            recovery: self.need("recovery", &self.file.recovery).map_or(0, Int::u16),
        }
    }

    fn class(&self) -> Class {
        if self.file.cost.is_some() { Class::Super } else { self.file.input.class() }
    }

    fn weight(&self) -> Weight {
        match (self.get(&self.file.weight), self.class(), self.input().triggers[0]) {
            (Some(WeightFile::Light), ..) => Weight::Light,
            (Some(WeightFile::Medium), ..) => Weight::Medium,
            (Some(WeightFile::Heavy), ..) | (_, Class::Super, _) => Weight::Heavy,
            (_, Class::Special, Trigger::Light) | (.., Trigger::Medium) => Weight::Medium,
            (.., Trigger::Light) => Weight::Light,
            _ => Weight::Heavy,
        }
    }

    fn attack(&self, hit: &HitFile) -> Attack {
        let file = self.file;
        let (damage, hitstun, blockstun, hitstop, pushback) = USUAL[self.weight() as usize];
        let jump_in = file.input.stance() == Stance::Air && !self.class().is_special();
        let launch = self.get(&hit.launch).or(self.get(&file.launch)).map(vec2);
        if launch.is_some_and(|speed| speed.y < 1) {
            self.fault("launch", "`launch` needs an upward speed of at least 1; it is [away, up]");
        }
        Attack {
            damage: self.get(&hit.damage).or(self.get(&file.damage)).map_or(damage, |n| n.0),
            hitstun: self.get(&hit.hitstun).or(self.get(&file.hitstun)).map_or(hitstun, Int::u16),
            blockstun: self
                .get(&hit.blockstun)
                .or(self.get(&file.blockstun))
                .map_or(blockstun, Int::u16),
            hitstop: self.get(&hit.hitstop).or(self.get(&file.hitstop)).map_or(hitstop, Int::u8),
            guard: match self.get(&hit.guard).or(self.get(&file.guard)) {
                Some(GuardFile::Low) => Guard::Low,
                Some(GuardFile::High) => Guard::High,
                None if jump_in => Guard::High,
                _ => Guard::Mid,
            },
            pushback: or(self.get(&hit.pushback).or(self.get(&file.pushback)), pushback),
            launch,
            juggle: self.get(&file.juggle).map_or(0, Int::u8),
        }
    }

    fn hits(&self) -> Vec<Hit> {
        let (file, timing) = (self.file, self.timing());
        let does_something_else = file.throw.is_some()
            || file.projectile.is_some()
            || file.blast.is_some()
            || file.passes.is_some();
        let single = [HitFile::default()];
        let hits = match &file.hits {
            Some(hits) => &hits[..],
            None if does_something_else && file.hitbox.is_none() => &[],
            None => &single,
        };
        let (count, active) = (hits.len(), usize::from(timing.active));
        if count > Move::MAX_HITS {
            self.fault("hits", format!("a move has at most {} hits", Move::MAX_HITS));
            return Vec::new();
        }
        if count > active {
            let message = format!("{count} hits do not fit in {active} active frames");
            self.fault("active", format!("{message}; give it at least {count}"));
        }
        let start_of = |number: usize| timing.startup + (number * active / count) as u16;
        let build = |(number, hit): (usize, &HitFile)| {
            let share = Window { first: start_of(number), last: start_of(number + 1) - 1 };
            let window = self.get(&hit.during).map_or(share, |during| during.window(timing));
            let area = self.get(&hit.hitbox).or(self.get(&file.hitbox));
            Hit { window, area: area.map_or(self.punch(), |area| area.0), attack: self.attack(hit) }
        };
        hits.iter().enumerate().map(build).collect()
    }

    /// A hit box that suits the stance, for a move that names none.
    fn punch(&self) -> Rect {
        let body = &self.fighter.body;
        let (half, height) = (body.half_width(), body.height());
        let bottom =
            if self.file.input.stance() == Stance::Stand { height * 11 / 20 } else { height / 4 };
        Rect { left: half, right: half + height * 2 / 5, bottom, top: bottom + height / 4 }
    }

    fn limbs(&self, hits: &[Hit]) -> Vec<Timed<Rect>> {
        let Some(limbs) = &self.file.limbs else {
            let normal = hits.first().filter(|_| !self.class().is_special());
            // The tip of the hit box stays ahead of the limb, so a well-spaced poke wins.
            let limb =
                |area: Rect| Rect { right: area.right - (area.right - area.left) / 8, ..area };
            let window = LIMB_OUT.window(self.timing());
            return normal.map(|hit| Timed { window, value: limb(hit.area) }).into_iter().collect();
        };
        if limbs.len() > Move::MAX_LIMBS {
            self.fault("limbs", format!("a move has at most {} limbs", Move::MAX_LIMBS));
        }
        let limbs = limbs.iter().filter_map(|limb| {
            Some(Timed { window: self.window(&limb.during)?, value: self.pick(&limb.area)?.0 })
        });
        limbs.collect()
    }

    fn motion(&self, motion: &MotionFile) -> Option<Timed<Vec2>> {
        let window = match (&motion.during, &motion.at) {
            (Some(during), None) => self.window(during)?,
            (None, Some(at)) => {
                self.window(at).map(|w| Window { first: w.first, last: w.first })?
            }
            _ => {
                self.fault("motion", "each `motion` needs either `during` or `at`");
                return None;
            }
        };
        Some(Timed { window, value: vec2(self.pick(&motion.speed)?) })
    }

    fn immunity(&self) -> Vec<Timed<Immunity>> {
        let add = |all: Immunity, kind: &ImmunityFile| match kind {
            ImmunityFile::Strike => all | Immunity::STRIKE,
            ImmunityFile::Throw => all | Immunity::THROW,
            ImmunityFile::Projectile => all | Immunity::PROJECTILE,
            ImmunityFile::Air => all | Immunity::AIR,
        };
        let each = self.file.invulnerable.iter().filter_map(|entry| {
            let value =
                entry.to.as_ref().map_or(Immunity::ALL, |to| to.iter().fold(Immunity::NONE, add));
            Some(Timed { window: self.window(&entry.during)?, value })
        });
        each.collect()
    }

    fn projectile(&self, shot: &ProjectileFile) -> Option<Projectile> {
        let size = vec2(self.get(&shot.size).unwrap_or(Row([Num(44.0), Num(36.0)])));
        Some(Projectile {
            from: vec2(self.need("projectile", &shot.from)?),
            speed: vec2(self.need("projectile", &shot.speed)?),
            spread: or(self.get(&shot.spread), 0.0),
            gravity: or(self.get(&shot.gravity), 0.0),
            area: Rect {
                left: -size.x / 2,
                right: size.x / 2,
                bottom: -size.y / 2,
                top: size.y / 2,
            },
            life: self.get(&shot.life).map_or(180, Int::u16),
            hits: self.get(&shot.hits).map_or(1, Int::u8),
            attack: self.attack(&HitFile { damage: shot.damage.clone(), ..HitFile::default() }),
        })
    }

    fn throw(&self, throw: &ThrowFile) -> Option<Throw> {
        if self.file.input.stance() == Stance::Air {
            self.fault("throw", "a throw is done on the floor; take `j.` off its input");
        }
        let body = &self.fighter.body;
        let right = body.half_width() + self.need("throw", &throw.range)?.fx();
        let release = self.get(&throw.release).map_or(32, Int::u16);
        let attack = self.attack(&HitFile::default());
        Some(Throw {
            area: Rect { left: Fx::ZERO, right, bottom: Fx::ZERO, top: body.height() * 3 / 4 },
            breakable: throw.breakable.unwrap_or(!self.class().is_special()),
            combos: throw.combos,
            release,
            length: release + self.get(&throw.recovery).map_or(22, Int::u16),
            lift: or(self.get(&throw.lift), 50.0),
            switches_sides: throw.switches_sides,
            attack,
        })
    }
}

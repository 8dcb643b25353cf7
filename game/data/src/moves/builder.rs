//! Builds the body of one version of a move: its timing, boxes and attacks, with the defaults.

use hindsight_sim::data::{
    Armor, Blast, Body, Class, FighterData, Hit, Immunity, Move, Projectile, Throw, Timed, Window,
};
use hindsight_sim::{Fx, Rect, Vec2};

use super::body::shoulder_height;
use super::command::letters;
use super::defaults;
use super::format::{
    ArmorFile, BlastFile, HitFile, ImmunityFile, InvulnerableFile, LimbFile, MotionFile,
    ProjectileFile, ThrowFile,
};
use super::version::MoveVersion;
use crate::number::{Int, Num, Row, fx_or, vec2};
use crate::printable;

impl MoveVersion<'_> {
    /// The move's body. It has no cancels yet, because they need the other moves.
    pub(super) fn build(&self, fighter: &FighterData) -> Move {
        let file = self.file;
        let frame_data = self.frame_data();
        let class = self.class();
        let hits = self.hits(&fighter.body);
        let mut name = file.name.clone().unwrap_or_else(|| self.key.to_owned());
        if let Some(button) = self.button {
            name = format!("{name} {}", letters(button));
        }
        // A later part of a super has no cost, and no freeze of its own.
        let starts_super = class == Class::Super && (file.input.is_some() || file.cost.is_some());
        let freeze = if starts_super { defaults::SUPER_FREEZE } else { 0 };
        let min_scaling = if class == Class::Super { defaults::SUPER_MIN_SCALING } else { 0 };
        Move {
            id: self.id(),
            family: self.family.to_owned(),
            name: printable(&name),
            about: printable(&file.about),
            input: self.input().map(|input| input.to_string()).unwrap_or_default(),
            shortcut: self.shortcut().map(|shortcut| shortcut.to_string()),
            class,
            weight: self.weight(),
            stance: self.stance(),
            startup: frame_data.startup,
            active: frame_data.active,
            recovery: frame_data.recovery,
            landing: self.optional(&file.landing).map_or(fighter.jump.landing, Int::u16),
            cost: file.cost.map_or(0, |cost| cost.0),
            freeze: file.freeze.map_or(freeze, Int::u16),
            min_scaling: file.min_scaling.map_or(min_scaling, Int::u16),
            limbs: self.limbs(&hits),
            hits,
            motion: file.motion.iter().filter_map(|motion| self.motion(motion)).collect(),
            immunity: file.invulnerable.iter().filter_map(|entry| self.immunity(entry)).collect(),
            cancels: Vec::new(),
            passes: file.passes.as_ref().and_then(|during| self.window(during)),
            armor: file.armor.as_ref().and_then(|armor| self.armor(armor)),
            projectile: file.projectile.as_ref().and_then(|projectile| self.projectile(projectile)),
            throw: file.throw.as_ref().and_then(|throw| self.throw(throw, &fighter.body)),
            blast: file.blast.as_ref().and_then(|blast| self.blast(blast)),
        }
    }

    fn hits(&self, body: &Body) -> Vec<Hit> {
        let file = self.file;
        let frame_data = self.frame_data();
        let has_other_effect = file.throw.is_some()
            || file.projectile.is_some()
            || file.blast.is_some()
            || file.passes.is_some()
            || file.parry.is_some()
            || file.input.as_ref().is_some_and(|input| !input.has_button());
        let single_hit = [HitFile::default()];
        let written = match &file.hits {
            Some(hits) => &hits[..],
            None if has_other_effect && file.hitbox.is_none() => &[],
            None => &single_hit,
        };
        let count = written.len();
        let active = usize::from(frame_data.active);
        if count > Move::MAX_HITS {
            self.error("hits", format!("a move has at most {} hits", Move::MAX_HITS));
            return Vec::new();
        }
        if count > active {
            let message = format!("{count} hits do not fit in {active} active frames");
            self.error("active", format!("{message}; give it at least {count}"));
        }

        // Unless a hit says when it is active, the hits divide the active frames evenly.
        let start_of = |index: usize| frame_data.startup + (index * active / count) as u16;
        let mut hits = Vec::new();
        for (index, hit) in written.iter().enumerate() {
            let window = match self.optional(&hit.during) {
                Some(during) => during.window(frame_data),
                None => Window { first: start_of(index), last: start_of(index + 1) - 1 },
            };
            let area = match self.inherited(&hit.hitbox, &file.hitbox) {
                Some(area) => area.0,
                None => defaults::hit_box(body, self.leading_input().stance()),
            };
            hits.push(Hit { window, area, attack: self.attack(hit) });
        }
        hits
    }

    fn limbs(&self, hits: &[Hit]) -> Vec<Timed<Rect>> {
        let Some(limbs) = &self.file.limbs else {
            return match hits.first() {
                Some(hit) if !self.class().is_special() => {
                    let window = defaults::LIMB_WINDOW.window(self.frame_data());
                    vec![Timed { window, value: defaults::limb(hit.area) }]
                }
                _ => Vec::new(),
            };
        };
        if limbs.len() > Move::MAX_LIMBS {
            self.error("limbs", format!("a move has at most {} limbs", Move::MAX_LIMBS));
        }
        limbs.iter().filter_map(|limb| self.timed_box(limb)).collect()
    }

    pub(super) fn timed_box(&self, written: &LimbFile) -> Option<Timed<Rect>> {
        Some(Timed { window: self.window(&written.during)?, value: self.value(&written.area)?.0 })
    }

    pub(super) fn motion(&self, motion: &MotionFile) -> Option<Timed<Vec2>> {
        let window = match (&motion.during, &motion.at) {
            (Some(during), None) => self.window(during)?,
            (None, Some(at)) => {
                let first = self.window(at)?.first;
                Window { first, last: first }
            }
            _ => {
                self.error("motion", "each `motion` needs either `during` or `at`");
                return None;
            }
        };
        Some(Timed { window, value: vec2(self.value(&motion.speed)?) })
    }

    fn immunity(&self, entry: &InvulnerableFile) -> Option<Timed<Immunity>> {
        let window = self.window(&entry.during)?;
        let Some(kinds) = &entry.to else { return Some(Timed { window, value: Immunity::ALL }) };
        let mut value = Immunity::NONE;
        for kind in kinds {
            value = match kind {
                ImmunityFile::Strike => value | Immunity::STRIKE,
                ImmunityFile::Throw => value | Immunity::THROW,
                ImmunityFile::Projectile => value | Immunity::PROJECTILE,
                ImmunityFile::Air => value | Immunity::AIR,
            };
        }
        Some(Timed { window, value })
    }

    fn armor(&self, armor: &ArmorFile) -> Option<Armor> {
        let hits = self.optional(&armor.hits).map_or(1, Int::u8);
        Some(Armor { window: self.window(&armor.during)?, hits })
    }

    fn blast(&self, blast: &BlastFile) -> Option<Blast> {
        Some(Blast { range: self.value(&blast.range)?.fx(), push: self.value(&blast.push)?.fx() })
    }

    fn projectile(&self, projectile: &ProjectileFile) -> Option<Projectile> {
        let default_size = Row([Num(defaults::PROJECTILE_WIDTH), Num(defaults::PROJECTILE_HEIGHT)]);
        let Vec2 { x: width, y: height } =
            vec2(self.optional(&projectile.size).unwrap_or(default_size));
        let hit = HitFile { damage: projectile.damage.clone(), ..HitFile::default() };
        Some(Projectile {
            from: vec2(self.required("projectile", &projectile.from)?),
            speed: vec2(self.required("projectile", &projectile.speed)?),
            spread: fx_or(self.optional(&projectile.spread), 0.0),
            gravity: fx_or(self.optional(&projectile.gravity), 0.0),
            area: Rect { left: -width / 2, right: width / 2, bottom: -height / 2, top: height / 2 },
            life: self.optional(&projectile.life).map_or(defaults::PROJECTILE_LIFE, Int::u16),
            hits: self.optional(&projectile.hits).map_or(1, Int::u8),
            attack: self.attack(&hit),
        })
    }

    fn throw(&self, throw: &ThrowFile, body: &Body) -> Option<Throw> {
        let right = body.half_width() + self.required("throw", &throw.range)?.fx();
        let release = self.optional(&throw.release).map_or(defaults::THROW_RELEASE, Int::u16);
        let attack = self.attack(&HitFile::default());
        let recovery = self.optional(&throw.recovery).map_or(defaults::THROW_RECOVERY, Int::u16);
        Some(Throw {
            area: Rect {
                left: Fx::ZERO,
                right,
                bottom: Fx::ZERO,
                top: self.optional(&throw.height).map_or(shoulder_height(body.height()), Num::fx),
            },
            breakable: throw.breakable.unwrap_or(!self.class().is_special()),
            combos: throw.combos,
            release,
            length: release + recovery,
            lift: fx_or(self.optional(&throw.lift), defaults::THROW_LIFT),
            switches_sides: throw.switches_sides,
            attack,
        })
    }
}

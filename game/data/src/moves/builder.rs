//! Turns one version of one move into the simulation's table, filling in the defaults.

use std::cell::RefCell;

use hindsight_sim::data::{
    Armor, Attack, Blast, Class, FighterData, Guard, Hit, Immunity, Move, Projectile, Stance,
    Throw, Timed, Trigger, Weight, Window,
};
use hindsight_sim::{Fx, Input, Rect, Vec2};

use super::body::shoulder_height;
use super::command::Notation;
use super::defaults;
use super::format::{
    ArmorFile, BlastFile, GuardFile, HitFile, ImmunityFile, InvulnerableFile, MotionFile, MoveFile,
    ProjectileFile, ThrowFile, WeightFile,
};
use super::timing::{During, FrameData};
use super::versions::Versioned;
use crate::number::{Int, Num, Row, fx_or, vec2};
use crate::printable;

/// What is wrong with one key of a move. What follows a semicolon in the message is the hint.
pub(super) struct KeyError {
    pub(super) key: &'static str,
    pub(super) message: String,
}

pub(super) struct MoveBuilder<'a> {
    /// The move's id in the file, which all its versions share.
    pub(super) family: &'a str,
    pub(super) file: &'a MoveFile,
    /// The fighter, without its moves.
    fighter: &'a FighterData,
    /// The button of this version, if the move has versions.
    version: Option<Trigger>,
    /// Building carries on after an error, so that every error is found.
    errors: RefCell<Vec<KeyError>>,
}

impl<'a> MoveBuilder<'a> {
    pub(super) fn new(
        family: &'a str,
        file: &'a MoveFile,
        fighter: &'a FighterData,
        version: Option<Trigger>,
    ) -> MoveBuilder<'a> {
        MoveBuilder { family, file, fighter, version, errors: RefCell::default() }
    }

    /// The move and what is wrong with it. It has no cancels yet, because they need the other moves.
    pub(super) fn build(&self) -> (Move, Vec<KeyError>) {
        let file = self.file;
        let frame_data = self.frame_data();
        let class = self.class();
        let hits = self.hits();
        let mut id = self.family.to_owned();
        let mut name = file.name.clone().unwrap_or_else(|| id.clone());
        if let Some(letter) = self.version_letter() {
            id = format!("{id}_{}", letter.to_ascii_lowercase());
            name = format!("{name} {letter}");
        }
        let if_super = |default: u16| if class == Class::Super { default } else { 0 };
        let built = Move {
            id,
            family: self.family.to_owned(),
            name: printable(&name),
            about: printable(&file.about),
            input: self.input().to_string(),
            shortcut: self.shortcut().map(|shortcut| shortcut.to_string()),
            class,
            weight: self.weight(),
            stance: self.stance(),
            startup: frame_data.startup,
            active: frame_data.active,
            recovery: frame_data.recovery,
            landing: self.optional(&file.landing).map_or(self.fighter.jump.landing, Int::u16),
            cost: file.cost.map_or(0, |cost| cost.0),
            freeze: file.freeze.map_or(if_super(defaults::SUPER_FREEZE), Int::u16),
            min_scaling: file.min_scaling.map_or(if_super(defaults::SUPER_MIN_SCALING), Int::u16),
            limbs: self.limbs(&hits),
            hits,
            motion: file.motion.iter().filter_map(|motion| self.motion(motion)).collect(),
            immunity: file.invulnerable.iter().filter_map(|entry| self.immunity(entry)).collect(),
            cancels: Vec::new(),
            passes: file.passes.as_ref().and_then(|during| self.window(during)),
            armor: file.armor.as_ref().and_then(|armor| self.armor(armor)),
            projectile: file.projectile.as_ref().and_then(|projectile| self.projectile(projectile)),
            throw: file.throw.as_ref().and_then(|throw| self.throw(throw)),
            blast: file.blast.as_ref().and_then(|blast| self.blast(blast)),
        };
        (built, self.errors.take())
    }

    /// The command of this version.
    pub(super) fn input(&self) -> Notation {
        match self.version {
            Some(button) => self.file.input.with_trigger(button),
            None => self.file.input.clone(),
        }
    }

    /// If a move with versions has a single shortcut, it belongs to the middle version.
    pub(super) fn shortcut(&self) -> Option<Notation> {
        let triggers = &self.file.input.triggers;
        let is_middle = self.version.is_none_or(|button| button == triggers[triggers.len() / 2]);
        match self.file.shortcut.as_ref()? {
            Versioned::Same(shortcut) => is_middle.then(|| shortcut.clone()),
            per_version => self.value(per_version),
        }
    }

    pub(super) fn cancel_window(&self) -> Window {
        let during = self.optional(&self.file.cancel_during).unwrap_or(defaults::CANCEL_WINDOW);
        during.window(self.frame_data())
    }

    fn error(&self, key: &'static str, message: impl Into<String>) {
        self.errors.borrow_mut().push(KeyError { key, message: message.into() });
    }

    /// This version's value, if it has one.
    fn value<T: Clone>(&self, versioned: &Versioned<T>) -> Option<T> {
        match (versioned, self.version) {
            (Versioned::Same(value), _) => Some(value.clone()),
            (Versioned::PerVersion(values), Some(button)) => values[button as usize].clone(),
            (Versioned::PerVersion(values), None) => {
                let message = "a value is given for each of L, M and H, but this move has no \
                    versions; only a special with an input such as `236L/M/H` has them";
                self.error("input", message);
                values.iter().flatten().next().cloned()
            }
        }
    }

    /// The same, for a key that may be left out.
    fn optional<T: Clone>(&self, versioned: &Option<Versioned<T>>) -> Option<T> {
        self.value(versioned.as_ref()?)
    }

    /// The same, for a key that every version must have.
    fn required<T: Clone>(&self, key: &'static str, versioned: &Versioned<T>) -> Option<T> {
        let value = self.value(versioned);
        if value.is_none() {
            self.error(key, format!("`{key}` needs a value for every version"));
        }
        value
    }

    /// A hit's own value, or else the move's. Both are read, so that an error in either is found.
    fn inherited<T: Clone>(
        &self,
        of_hit: &Option<Versioned<T>>,
        of_move: &Option<Versioned<T>>,
    ) -> Option<T> {
        self.optional(of_hit).or(self.optional(of_move))
    }

    fn window(&self, during: &Versioned<During>) -> Option<Window> {
        Some(self.value(during)?.window(self.frame_data()))
    }

    fn version_letter(&self) -> Option<char> {
        let pressed = self.version?.input();
        let (_, letter) = Input::BUTTONS.into_iter().find(|&(button, _)| button == pressed)?;
        Some(letter)
    }

    fn frame_data(&self) -> FrameData {
        FrameData {
            startup: self.required("startup", &self.file.startup).map_or(1, Int::u16),
            active: self.optional(&self.file.active).map_or(1, Int::u16),
            recovery: self.required("recovery", &self.file.recovery).map_or(0, Int::u16),
        }
    }

    fn class(&self) -> Class {
        if self.file.cost.is_some() { Class::Super } else { self.file.input.class() }
    }

    fn stance(&self) -> Stance {
        match (self.file.input.stance(), self.file.crouching) {
            (Stance::Air, _) => Stance::Air,
            (of_input, None) => of_input,
            (_, Some(true)) => Stance::Crouch,
            (_, Some(false)) => Stance::Stand,
        }
    }

    fn weight(&self) -> Weight {
        match self.optional(&self.file.weight) {
            Some(WeightFile::Light) => Weight::Light,
            Some(WeightFile::Medium) => Weight::Medium,
            Some(WeightFile::Heavy) => Weight::Heavy,
            None => defaults::weight(self.class(), self.input().triggers[0]),
        }
    }

    fn attack(&self, hit: &HitFile) -> Attack {
        let file = self.file;
        let default = defaults::attack(self.weight());
        let launch = self.inherited(&hit.launch, &file.launch).map(vec2);
        if launch.is_some_and(|speed| speed.y < 1) {
            self.error("launch", "`launch` needs an upward speed of at least 1; it is [away, up]");
        }
        let damage = self.inherited(&hit.damage, &file.damage);
        let hitstun = self.inherited(&hit.hitstun, &file.hitstun);
        let blockstun = self.inherited(&hit.blockstun, &file.blockstun);
        let hitstop = self.inherited(&hit.hitstop, &file.hitstop);
        let is_jump_in = file.input.is_airborne() && !self.class().is_special();
        Attack {
            damage: damage.map_or(default.damage, |damage| damage.0),
            hitstun: hitstun.map_or(default.hitstun, Int::u16),
            blockstun: blockstun.map_or(default.blockstun, Int::u16),
            hitstop: hitstop.map_or(default.hitstop, Int::u8),
            guard: match self.inherited(&hit.guard, &file.guard) {
                Some(GuardFile::Low) => Guard::Low,
                Some(GuardFile::High) => Guard::High,
                None if is_jump_in => Guard::High,
                Some(GuardFile::Mid) | None => Guard::Mid,
            },
            pushback: fx_or(self.inherited(&hit.pushback, &file.pushback), default.pushback),
            launch,
            juggle: self.optional(&file.juggle).map_or(0, Int::u8),
        }
    }

    fn hits(&self) -> Vec<Hit> {
        let file = self.file;
        let frame_data = self.frame_data();
        let has_other_effect = file.throw.is_some()
            || file.projectile.is_some()
            || file.blast.is_some()
            || file.passes.is_some();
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
                None => defaults::hit_box(&self.fighter.body, file.input.stance()),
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
        let limbs = limbs.iter().filter_map(|limb| {
            Some(Timed { window: self.window(&limb.during)?, value: self.value(&limb.area)?.0 })
        });
        limbs.collect()
    }

    fn motion(&self, motion: &MotionFile) -> Option<Timed<Vec2>> {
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

    fn throw(&self, throw: &ThrowFile) -> Option<Throw> {
        if self.file.input.is_airborne() {
            self.error("throw", "a throw is done on the floor; take `j.` off its input");
        }
        let body = &self.fighter.body;
        let right = body.half_width() + self.required("throw", &throw.range)?.fx();
        let release = self.optional(&throw.release).map_or(defaults::THROW_RELEASE, Int::u16);
        let attack = self.attack(&HitFile::default());
        let recovery = self.optional(&throw.recovery).map_or(defaults::THROW_RECOVERY, Int::u16);
        Some(Throw {
            area: Rect {
                left: Fx::ZERO,
                right,
                bottom: Fx::ZERO,
                top: shoulder_height(body.height()),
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

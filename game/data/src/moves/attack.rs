//! Builds what one hit does: its attack, and how each situation of the victim changes that.

use hindsight_sim::Vec2;
use hindsight_sim::data::{Attack, Bounce, Guard, HitResult, HitResults, Stance};

use super::defaults;
use super::format::{BounceFile, GuardFile, HitFile, KnockdownFile};
use super::version::MoveVersion;
use crate::number::{Int, Num, fx_or, vec2};

impl MoveVersion<'_> {
    pub(super) fn attack(&self, hit: &HitFile) -> Attack {
        let file = self.file;
        let default = defaults::attack(self.weight());
        let bounce = self.always(hit).bounce;
        let launch = self.inherited(&hit.launch, &file.launch).map(vec2);
        self.check_launch("launch", launch, bounce);
        let damage = self.inherited(&hit.damage, &file.damage);
        let hitstun = self.inherited(&hit.hitstun, &file.hitstun);
        let blockstun = self.inherited(&hit.blockstun, &file.blockstun);
        let hitstop = self.inherited(&hit.hitstop, &file.hitstop);
        let is_jump_in = self.stance() == Stance::Air && !self.class().is_special();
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
            launch: launch.or(bounce.map(defaults::launch_into)),
            juggle: self.inherited(&hit.juggle, &file.juggle).map_or(0, Int::u8),
        }
    }

    /// What `hit` does besides its attack, in each situation.
    pub(super) fn results(&self, hit: &HitFile) -> HitResults {
        let file = self.file;
        let launches = self.attack(hit).launch.is_some();
        let in_situation = |key, of_hit: &Option<Box<HitFile>>, of_move: &Option<Box<HitFile>>| {
            let mut result = self.changes(key, of_hit).or(self.changes(key, of_move));
            if key != "on_air" {
                self.check_launch(key, result.launch, result.bounce.or(self.always(hit).bounce));
            }
            if !launches {
                result.launch = result.launch.or(result.bounce.map(defaults::launch_into));
            }
            result
        };
        let mut results = HitResults::default();
        results.always = self.always(hit);
        results.on_air = in_situation("on_air", &hit.on_air, &file.on_air);
        results.on_counter = in_situation("on_counter", &hit.on_counter, &file.on_counter);
        results.on_punish = in_situation("on_punish", &hit.on_punish, &file.on_punish);
        results
    }

    /// The keys of a hit that an [`Attack`] has no field for.
    fn always(&self, hit: &HitFile) -> HitResult {
        let file = self.file;
        let mut result = HitResult::default();
        result.bounce = self.inherited(&hit.bounce, &file.bounce).map(bounce);
        result.hard_knockdown = self.inherited(&hit.knockdown, &file.knockdown).map(is_hard);
        result.crumple = self.inherited(&hit.crumple, &file.crumple);
        result.force_stand = self.inherited(&hit.force_stand, &file.force_stand);
        result
    }

    /// The keys in the table `key`, which is `on_air`, `on_counter` or `on_punish`.
    fn changes(&self, key: &'static str, written: &Option<Box<HitFile>>) -> HitResult {
        let mut result = HitResult::default();
        let Some(written) = written else { return result };
        result.damage = self.optional(&written.damage).map(|damage| damage.0);
        result.hitstun = self.optional(&written.hitstun).map(Int::u16);
        result.hitstop = self.optional(&written.hitstop).map(Int::u8);
        result.pushback = self.optional(&written.pushback).map(Num::fx);
        result.launch = self.optional(&written.launch).map(vec2);
        result.juggle = self.optional(&written.juggle).map(Int::u8);
        result.bounce = self.optional(&written.bounce).map(bounce);
        result.hard_knockdown = self.optional(&written.knockdown).map(is_hard);
        result.crumple = self.optional(&written.crumple);
        result.force_stand = self.optional(&written.force_stand);

        let already_hit = "the attack has hit by then";
        let no_nesting = "one situation cannot hold another";
        let dead_keys = [
            ("during", written.during.is_some(), already_hit),
            ("hitbox", written.hitbox.is_some(), already_hit),
            ("guard", written.guard.is_some(), already_hit),
            ("blockstun", written.blockstun.is_some(), already_hit),
            ("on_air", written.on_air.is_some(), no_nesting),
            ("on_counter", written.on_counter.is_some(), no_nesting),
            ("on_punish", written.on_punish.is_some(), no_nesting),
        ];
        for (dead_key, _, reason) in dead_keys.into_iter().filter(|(_, is_given, _)| *is_given) {
            self.warn(key, format!("`{dead_key}` does nothing in `{key}`; {reason}"));
        }
        result
    }

    /// A victim on the floor can be sent downward only into a bounce.
    fn check_launch(&self, key: &'static str, launch: Option<Vec2>, bounce: Option<Bounce>) {
        if launch.is_some_and(|speed| speed.y < 1) && bounce != Some(Bounce::Ground) {
            let hint = "it is [away, up], and only `on_air` or a ground `bounce` may send it down";
            self.error(key, format!("`launch` needs an upward speed of at least 1; {hint}"));
        }
    }
}

fn bounce(written: BounceFile) -> Bounce {
    match written {
        BounceFile::Ground => Bounce::Ground,
        BounceFile::Wall => Bounce::Wall,
    }
}

fn is_hard(knockdown: KnockdownFile) -> bool {
    knockdown == KnockdownFile::Hard
}

//! The keys of an attack that the kind of move has no use for.

use hindsight_sim::data::{Attack, HitResults};

use super::{Check, Footing};
use crate::moves::format::HitFile;

const SITUATIONS: [&str; 3] = ["on_air", "on_counter", "on_punish"];
/// These apply only to a victim who stays on the floor.
const GROUNDED_KEYS: [&str; 3] = ["hitstun", "crumple", "force_stand"];
const BLOW_KEYS: [&str; 3] = ["blockstun", "guard", "pushback"];
const OTHER_KEYS: [&str; 7] =
    ["damage", "hitstop", "launch", "juggle", "bounce", "knockdown", "min_scaling"];
const LAUNCHED: &str = "a victim who is launched is stunned until they land";

impl Check<'_> {
    pub(super) fn attack(&mut self) {
        let (built, rules) = (self.built, self.rules);
        let projectile = built.projectile.filter(|_| !rules.projectile.harmless);
        if built.hits.is_empty() {
            self.unused(&[], &["hitbox"], "`hits` is empty");
        }
        if rules.projectile.harmless {
            let keys = ["damage", "hits", "stun_includes_hitstop"];
            self.unused(&["projectile"], &keys, "the projectile is `harmless`");
        }
        if built.hits.is_empty() && projectile.is_none() {
            return self.without_blows();
        }
        self.overridden_keys();
        if let Some(Attack { hitstun, blockstun, hitstop, .. }) = projectile.map(|shot| shot.attack)
            && rules.projectile.stun_includes_hitstop
            && hitstun.min(blockstun) <= u16::from(hitstop)
        {
            let complaint =
                format!("leaves no stun; make `hitstun` and `blockstun` over {hitstop}");
            self.mistake(&["projectile", "stun_includes_hitstop"], &complaint);
        }

        let mut blows: Vec<(&Attack, &HitResults)> = Vec::new();
        for (index, hit) in (0..).zip(&built.hits) {
            blows.push((&hit.attack, rules.hit(index)));
            self.results(&["hits", &index.to_string()], &blows[usize::from(index)..]);
        }
        blows.extend(projectile.iter().map(|shot| (&shot.attack, &rules.projectile.results)));
        // A throw always knocks down, and a projectile launches only with its last hit.
        if built.throw.is_none() && projectile.is_none_or(|shot| shot.hits == 1) {
            self.results(&[], &blows);
        }
        let in_air = "a victim in the air flies off, and is stunned until they land";
        self.unused(&["on_air"], &["hitstun", "pushback", "crumple", "force_stand"], in_air);
    }

    /// A move with no hit and no projectile that can hit.
    fn without_blows(&mut self) {
        let Some(throw) = self.built.throw else {
            let reason = "the move has no hit, throw or projectile that can hurt";
            for keys in [&GROUNDED_KEYS[..], &BLOW_KEYS, &OTHER_KEYS, &SITUATIONS] {
                self.unused(&[], keys, reason);
            }
            return;
        };
        let reason = "a throw cannot be blocked, and always launches";
        for within in [&[][..], &["on_counter"], &["on_punish"]] {
            self.unused(within, &GROUNDED_KEYS, reason);
            self.unused(within, &["pushback"], reason);
        }
        self.unused(&[], &BLOW_KEYS, reason);
        self.unused(&[], &["on_air"], "a throw does the same wherever it catches");
        if !throw.combos {
            self.unused(&[], &["juggle"], "only a throw that `combos` catches a launched fighter");
        }
        if self.footing(self.id) == Footing::Air && !self.rules.throw.catches_airborne {
            let complaint = "never catches; from the air, only a fighter in the `air` is caught";
            self.mistake(&["throw", "catches"], complaint);
        }
    }

    /// The keys in the table at `within`, which apply to each of `blows`.
    fn results(&mut self, within: &[&str], blows: &[(&Attack, &HitResults)]) {
        if blows.iter().all(|(attack, _)| attack.launch.is_some()) {
            self.unused(within, &GROUNDED_KEYS, LAUNCHED);
        }
        let launches_on_counter = |(attack, results): &(&Attack, &HitResults)| {
            attack.launch.or(results.on_counter.launch).is_some()
        };
        let launches_on_punish = |(attack, results): &(&Attack, &HitResults)| {
            attack.launch.or(results.on_punish.launch).is_some()
        };
        for (situation, launches) in [
            ("on_counter", blows.iter().all(launches_on_counter)),
            ("on_punish", blows.iter().all(launches_on_punish)),
        ] {
            if launches {
                let keys = ["hitstun", "pushback", "crumple", "force_stand"];
                self.unused(&[within, &[situation]].concat(), &keys, LAUNCHED);
            }
        }
        let knocks_down = |(attack, results): &(&Attack, &HitResults)| {
            let all = [results.always, results.on_air, results.on_counter, results.on_punish];
            attack.launch.is_some()
                || all.iter().any(|result| result.launch.is_some() || result.crumple == Some(true))
        };
        if !blows.iter().any(knocks_down) {
            self.unused(within, &["knockdown"], "only a `launch` or a `crumple` knocks down");
        }
    }

    /// The move's keys for which each of its attacks has a value of its own.
    fn overridden_keys(&mut self) {
        let (file, version) = (self.file, self.version);
        let hits = file.hits.as_deref().unwrap_or_default();
        let all_have = |has: &dyn Fn(&HitFile) -> bool| {
            hits.len() == self.built.hits.len() && hits.iter().all(has)
        };
        let shot_has_damage = (file.projectile.as_ref())
            .is_none_or(|projectile| version.optional(&projectile.damage).is_some());
        let has_only_hits = file.projectile.is_none() && file.throw.is_none();
        macro_rules! each_has {
            ($($key:ident),*) => {
                [$((stringify!($key), all_have(&|hit| version.optional(&hit.$key).is_some()))),*]
            };
        }
        let keys = each_has!(
            hitbox,
            damage,
            hitstun,
            blockstun,
            hitstop,
            guard,
            pushback,
            launch,
            juggle,
            bounce,
            knockdown,
            crumple,
            force_stand
        );
        for (key, is_in_every_hit) in keys {
            let is_in_the_rest = match key {
                "hitbox" => true,
                "damage" => shot_has_damage && file.throw.is_none(),
                _ => has_only_hits,
            };
            if is_in_every_hit && is_in_the_rest {
                self.unused(&[], &[key], "each of the move's hits and projectiles gives its own");
            }
        }
    }
}

//! Ranges that hold no frame, and keys for something that never happens during the move.

use std::collections::BTreeSet;

use hindsight_sim::data::{ContactSet, Immunity, Stance, Window};

use super::{Check, Footing};
use crate::moves::format::{BranchOnFile, ContactFile, EffectFile, OriginFile};
use crate::moves::timing::During;
use crate::moves::versioned::Versioned;

impl Check<'_> {
    pub(super) fn timeline(&mut self) {
        self.empty_ranges();
        self.hits_outside_active_frames();
        self.motions();
        self.defences();
        for (index, effect) in self.file.effects.iter().enumerate() {
            self.effect(index, effect);
        }
        if self.footing(self.id) == Footing::Floor {
            let reason = "the move never leaves the floor";
            self.unused(&[], &["landing", "free_in_air"], reason);
            let branches = self.file.branch.iter().enumerate();
            for (index, _) in
                branches.filter(|(_, branch)| branch.on == Some(BranchOnFile::Landing))
            {
                self.unused_entry("branch", index, reason);
            }
            if self.rules.conditions.higher_than.is_some_and(|height| height > 0) {
                let complaint = "never holds; begin the `input` with `j.` for a move in the air";
                self.mistake(&["when", "higher_than"], complaint);
            }
        }
        if self.built.stance == Stance::Air {
            self.unused(&[], &["crouching"], "it is an air move");
        }
    }

    fn empty_ranges(&mut self) {
        let file = self.file;
        for (index, limb) in file.limbs.iter().flatten().enumerate() {
            self.range(&["limbs", &index.to_string()], Some(&limb.during));
        }
        for (index, area) in file.hurtbox.iter().enumerate() {
            self.range(&["hurtbox", &index.to_string()], Some(&area.during));
        }
        for (index, entry) in file.invulnerable.iter().enumerate() {
            self.range(&["invulnerable", &index.to_string()], Some(&entry.during));
            if entry.to.as_ref().is_some_and(Vec::is_empty) {
                self.unused_entry("invulnerable", index, "its `to` is empty");
            }
        }
        for (index, motion) in file.motion.iter().enumerate() {
            self.range(&["motion", &index.to_string()], motion.during.as_ref());
        }
        self.range(&["armor"], file.armor.as_ref().map(|armor| &armor.during));
        self.range(&["passes"], file.passes.as_ref());
        self.range(&["cancel_during"], file.cancel_during.as_ref());
    }

    fn range(&mut self, path: &[&str], during: Option<&Versioned<During>>) {
        let window = during.and_then(|during| self.version.window(during));
        if window.is_some_and(|window| window.first > window.last) {
            let (id, total) = (&self.built.id, self.built.total());
            let reason =
                format!("its range runs backward, or is outside the {total} frames of `{id}`");
            self.mistake(path, &format!("does nothing; {reason}"));
        }
    }

    /// Whoever reads `startup` and `active` takes them for the frames on which the move hits.
    fn hits_outside_active_frames(&mut self) {
        let built = self.built;
        let (startup, last_active) = (built.startup, built.startup + built.active - 1);
        let first_attack = built.first_attack_frame();
        for (index, hit) in built.hits.iter().enumerate() {
            let Window { first, last } = hit.window;
            let complaint = if first < startup || (first > startup && first == first_attack) {
                format!("hits from frame {first}, but `startup` is {startup}; make them agree")
            } else if last > last_active {
                format!(
                    "hits until frame {last}, but the active frames end at {last_active}; make them agree"
                )
            } else {
                continue;
            };
            self.mistake(&["hits", &index.to_string()], &complaint);
        }
    }

    fn motions(&mut self) {
        let mut taken = BTreeSet::new();
        for (index, motion) in self.file.motion.iter().enumerate() {
            let Some(window) = self.version.motion(motion).map(|timed| timed.window) else {
                continue;
            };
            let taken_before = taken.len();
            taken.extend(window.first..=window.last);
            if window.first > self.built.total() + self.rules.miss_recovery {
                self.unused_entry("motion", index, "the move has ended by then");
            } else if taken.len() == taken_before {
                self.unused_entry("motion", index, "earlier entries have all of its frames");
            }
        }
    }

    /// An attack that passes through is neither absorbed nor parried.
    fn defences(&mut self) {
        let immunity = &self.built.immunity;
        let is_immune = |window: Window, kind: Immunity| {
            (window.first..=window.last).all(|frame| {
                immunity
                    .iter()
                    .any(|timed| timed.window.contains(frame) && timed.value.covers(kind))
            })
        };
        let reason = "the move is `invulnerable` on all of those frames";
        let kinds = [Immunity::STRIKE, Immunity::PROJECTILE];
        if let Some(armor) = self.built.armor
            && kinds.iter().all(|&kind| is_immune(armor.window, kind))
        {
            self.unused(&[], &["armor"], reason);
        }
        let Some(parry) = self.rules.parry else { return };
        let mut parried = [Immunity::STRIKE, Immunity::PROJECTILE, Immunity::AIR].into_iter();
        if parried.all(|kind| !parry.against.covers(kind) || is_immune(parry.window, kind)) {
            self.unused(&[], &["parry"], reason);
        }
        if parry.reflects && !parry.against.covers(Immunity::PROJECTILE) {
            self.unused(&["parry"], &["reflects"], "`against` leaves out `projectile`");
        }
    }

    fn effect(&mut self, index: usize, effect: &EffectFile) {
        let within = ["effects", &index.to_string()];
        let on = self.version.contacts("effects", "on", &effect.on).unwrap_or(ContactSet::ANY);
        let catches = self.built.throw.is_some()
            && effect.on.iter().flatten().any(|&on| on == ContactFile::Hit);
        let window = effect.at.as_ref().and_then(|at| self.version.window(at));
        // An effect comes after its frame's contacts, so it need not wait for the next frame.
        if !catches && let Some(reason) = self.why_never(self.id, on, window.map(|at| at.last + 1))
        {
            self.unused_entry("effects", index, &reason);
        }
        match self.version.optional(&effect.teleport) {
            None => self.unused(&within, &["origin"], "the effect has no `teleport`"),
            Some(to)
                if to.iter().all(|part| part.0 == 0.0)
                    && effect.origin.is_none_or(|origin| origin == OriginFile::Fighter) =>
            {
                self.unused(
                    &within,
                    &["teleport"],
                    "the fighter is there already; give an `origin`",
                );
            }
            Some(_) => {}
        }
        if self.version.optional(&effect.meter).is_some_and(|amount| amount.0 == 0) {
            self.unused(&within, &["meter"], "it adds 0");
        }
        for (gauge, _) in effect.gain.iter().filter(|(_, amount)| amount.0 == 0) {
            self.unused(&[&within[..], &["gain"]].concat(), &[gauge], "it adds 0");
        }
        self.projectiles_named(&[&within[..], &["detonate"]].concat(), &effect.detonate);
    }
}

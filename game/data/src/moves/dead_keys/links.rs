//! Cancels, follow-ups and branches that can never be taken.

use hindsight_sim::ContactResult;
use hindsight_sim::data::{BranchOn, ContactSet, EffectKind, MoveId, Window};

use super::{Check, Footing};
use crate::moves::cancels::{self, Target};
use crate::moves::command::Chain;
use crate::moves::names::Names;
use crate::moves::version::MoveVersion;
use crate::moves::{MAX_LIST_LENGTH, defaults};

/// Whether the fighter's `chain` lets `version` cancel into anything.
pub(super) fn chains(version: &MoveVersion, chain: &Chain, names: &Names) -> bool {
    !cancels::chained(version, chain, names).is_empty()
}

impl Check<'_> {
    pub(super) fn links(&mut self) {
        self.cancels();
        self.follow_ups();
        self.branches();
        self.projectiles_named(&["when", "projectile"], &self.file.when.projectile);
        if self.is_only_fired() {
            let keys = [
                "miss_recovery",
                "landing",
                "hitbox",
                "limbs",
                "hurtbox",
                "cancel",
                "branch",
                "effects",
                "parry",
                "motion",
                "invulnerable",
                "armor",
                "passes",
                "throw",
                "blast",
                "freeze",
                "when",
                "spend",
            ];
            self.unused(&[], &keys, "the move never starts, and only lends its projectile");
        }
    }

    /// Why the move `id` cannot have gone in one of the ways `on` before its frame `last` begins.
    pub(super) fn why_never(
        &self,
        id: MoveId,
        on: ContactSet,
        last: Option<u16>,
    ) -> Option<String> {
        if on.contains(ContactResult::None) {
            return None;
        }
        let name = &self.loaded.names.moves[usize::from(id.0)].id;
        match (self.loaded.first_contact(id), last) {
            (None, _) => Some(format!("it needs contact, and `{name}` has no hit or projectile")),
            (Some(first), Some(last)) if last <= first => {
                Some(format!("it needs contact first, and `{name}` makes none until frame {first}"))
            }
            _ => None,
        }
    }

    /// Why the player cannot give the command of `to` during `from`.
    fn why_unreachable(&self, from: MoveId, to: MoveId) -> Option<String> {
        let names = self.loaded.names;
        let target = &names.versions[usize::from(to.0)];
        let [from_name, to_name] = [from, to].map(|id| names.versions[usize::from(id.0)].key);
        if target.input().is_none() {
            Some(format!("`{to_name}` has no `input`"))
        } else if target.needs_air() && self.footing(from) == Footing::Floor {
            Some(format!("`{to_name}` starts in the air, and `{from_name}` never leaves the floor"))
        } else if target.needs_floor() && self.footing(from) == Footing::Air {
            Some(format!("`{to_name}` starts on the floor, and `{from_name}` ends as it lands"))
        } else {
            None
        }
    }

    fn cancels(&mut self) {
        let (file, version, loaded) = (self.file, self.version, self.loaded);
        let is_chained =
            loaded.file.chain.as_ref().is_some_and(|chain| chains(version, chain, loaded.names));
        if !loaded.is_shared
            && (loaded.file.chain.is_none() || cancels::chain_button(version).is_none())
        {
            self.unused(
                &[],
                &["chains"],
                "only a standing or crouching normal of a fighter with a `chain` chains",
            );
        }
        if file.cancel.is_empty() {
            self.unused(&[], &["cancel_on"], "the move has no `cancel`");
            if !is_chained {
                return self.unused(&[], &["cancel_during"], "the move has no `cancel`");
            }
        }
        let during = version.optional(&file.cancel_during).unwrap_or(defaults::CANCEL_WINDOW);
        let window = during.window(version.frame_data());
        let on = version.contacts("cancel_on", "cancel_on", &file.cancel_on);
        let never = self.why_never(self.id, on.unwrap_or(ContactSet::CONTACT), Some(window.last));
        // An empty range has had its own warning.
        if let Some(reason) = never.filter(|_| window.first <= window.last) {
            let is_too_early =
                file.cancel_during.is_some() && loaded.first_contact(self.id).is_some();
            let key = if is_too_early { "cancel_during" } else { "cancel" };
            if is_too_early || !file.cancel.is_empty() {
                self.unused(&[], &[key], &format!("{reason}; `cancel_on` can allow a `miss`"));
            }
        }
        for (index, name) in file.cancel.iter().enumerate().take(MAX_LIST_LENGTH) {
            if let Some(reason) = self.why_no_cancel_into(name) {
                self.unused_entry("cancel", index, &reason);
            }
        }
    }

    fn why_no_cancel_into(&self, name: &str) -> Option<String> {
        let Check { loaded, id, .. } = *self;
        match cancels::target(name, loaded.names)? {
            Target::Moves(moves) if moves.is_empty() => {
                (!loaded.is_shared).then(|| format!("the fighter has no {name} to cancel into"))
            }
            Target::Moves(moves) => {
                let reasons: Option<Vec<_>> =
                    moves.iter().map(|&to| self.why_unreachable(id, to)).collect();
                reasons?.pop().filter(|_| !loaded.is_shared || moves.len() == 1)
            }
            movement => {
                let has_none = cancels::air_movement(&movement, loaded.names).is_empty();
                (has_none && self.footing(id) == Footing::Air && !loaded.is_shared)
                    .then(|| format!("it is an air move, and the fighter has no {name} in the air"))
            }
        }
    }

    fn follow_ups(&mut self) {
        let (file, names) = (self.file, self.loaded.names);
        let on = self
            .version
            .contacts("after_on", "after_on", &file.after_on)
            .unwrap_or(ContactSet::ANY);
        for (index, name) in file.after.iter().enumerate() {
            let why_not = |earlier: MoveId| {
                let frames = names.versions[usize::from(earlier.0)].frame_data();
                let last = file.after_during.map(|during| during.window(frames).last);
                self.why_never(earlier, on, last).or_else(|| self.why_unreachable(earlier, self.id))
            };
            let reasons: Option<Vec<_>> = names.find(name).into_iter().map(why_not).collect();
            if let Some(reason) = reasons.and_then(|mut reasons| reasons.pop()) {
                self.unused_entry("after", index, &reason);
            }
        }
    }

    fn branches(&mut self) {
        let loaded = self.loaded;
        // The earlier entries whose moves need nothing, and so are always taken when they apply.
        let mut certain: Vec<(BranchOn, Option<Window>)> = Vec::new();
        for (index, written) in self.file.branch.iter().enumerate() {
            let Some(branch) = self.version.branch(written, loaded.names) else { continue };
            let never = match branch.on {
                BranchOn::Contact(on) => {
                    self.why_never(self.id, on, branch.window.map(|window| window.last))
                }
                _ => None,
            };
            let is_taken_first = certain.iter().any(|&(on, window)| {
                let has_every_case = match (on, branch.on) {
                    (BranchOn::Contact(earlier), BranchOn::Contact(own)) => earlier & own == own,
                    (earlier, own) => earlier == own,
                };
                has_every_case && window == branch.window
            });
            if let Some(reason) = never {
                self.unused_entry("branch", index, &reason);
            } else if is_taken_first {
                self.unused_entry("branch", index, "an earlier entry is always taken first");
            } else if branch.on == BranchOn::Landing {
                self.unused(
                    &["branch", &index.to_string()],
                    &["during"],
                    "it branches whenever it lands",
                );
            }
            let to = usize::from(branch.to.0);
            let (target, needs) = (&loaded.names.moves[to], &loaded.rules[to].conditions);
            let mut unconditional = hindsight_sim::data::Conditions::default();
            unconditional.states = needs.states;
            if target.cost == 0 && target.projectile.is_none() && *needs == unconditional {
                certain.push((branch.on, branch.window));
            }
        }
    }

    /// Each of `listed`, which is the list at `path`, should be a move that has a projectile.
    pub(super) fn projectiles_named(&mut self, path: &[&str], listed: &Option<Vec<String>>) {
        let names = self.loaded.names;
        for (index, name) in listed.iter().flatten().enumerate().take(MAX_LIST_LENGTH) {
            if names.find(name).iter().all(|id| names.moves[usize::from(id.0)].projectile.is_none())
            {
                self.unused(path, &[&index.to_string()], &format!("`{name}` has no `projectile`"));
            }
        }
    }

    fn is_only_fired(&self) -> bool {
        let all = self.loaded.rules;
        let fires_it = all.iter().any(|rules| {
            rules.projectile.then == Some(self.id)
                || rules.effects.iter().any(|effect| effect.kind == EffectKind::Fire(self.id))
        });
        let mut branches = all.iter().flat_map(|rules| &rules.branches);
        fires_it && self.file.input.is_none() && branches.all(|branch| branch.to != self.id)
    }
}

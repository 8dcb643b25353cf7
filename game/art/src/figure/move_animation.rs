//! Finds a move's animation: by its id, by its mechanic, or else by what it does.

use hindsight_sim::data::{EffectKind, Hit, Mechanic, Move, MoveId, MoveRules, MoveTable, Stance};

use super::Figure;
use super::animation::Animation;
use crate::convert::{rect, vector};
use crate::effects::ProjectileShapes;

// A move with no animation gets a generic one by the height of its hitbox's centre, on a standard figure.
const JUMP_PUNCH_HEIGHT: f32 = 95.0;
const UPPERCUT_HEIGHT: f32 = 100.0;
const CROUCH_PUNCH_HEIGHT: f32 = 40.0;
const STAND_PUNCH_HEIGHT: f32 = 115.0;
const STAND_KICK_HEIGHT: f32 = 55.0;

/// A move, and all else that decides its animation.
#[derive(Clone, Copy)]
pub(crate) struct ShownMove<'a> {
    pub(crate) action: &'a Move,
    /// `None` where only the move's body is known.
    rules: Option<&'a MoveRules>,
    /// Whether the fighter is off the floor. A rewind is one move in both places.
    is_airborne: bool,
}

impl<'a> From<&'a Move> for ShownMove<'a> {
    fn from(action: &'a Move) -> Self {
        Self { action, rules: None, is_airborne: action.stance == Stance::Air }
    }
}

impl<'a> ShownMove<'a> {
    /// `action` is the move that `id` names in `table`.
    pub(crate) fn new(action: &'a Move, table: &'a MoveTable, id: MoveId) -> Self {
        Self { rules: Some(&table[id]), ..action.into() }
    }

    pub(crate) fn airborne(self, is_airborne: bool) -> Self {
        Self { is_airborne, ..self }
    }

    /// Whether a look's entry of this name would be used for it, if there were no better one.
    pub(crate) fn is_called(self, name: &str) -> bool {
        self.action.entry_names().contains(&name)
            || [false, true]
                .into_iter()
                .any(|in_air| self.airborne(in_air).mechanic_id() == Some(name))
    }

    pub(crate) fn mechanic(self) -> Option<Mechanic> {
        self.rules?.mechanic
    }

    /// Whether it shows as enhanced on `frame`, which it does until it starts to recover.
    pub(crate) fn is_enhanced_on(self, frame: u16) -> bool {
        let recovery = self.action.startup + self.action.active;
        self.mechanic() == Some(Mechanic::Enhanced) && frame < recovery
    }

    /// Whether it is parrying on `frame`.
    pub(crate) fn parries_on(self, frame: u16) -> bool {
        self.rules.and_then(|rules| rules.parry).is_some_and(|parry| parry.window.contains(frame))
    }

    /// The hurt boxes that replace the body's on `frame`.
    pub(crate) fn hurt_boxes(self, frame: u16) -> impl Iterator<Item = hindsight_sim::Rect> {
        let boxes = self.rules.into_iter().flat_map(|rules| &rules.hurt_boxes);
        boxes.filter(move |timed| timed.window.contains(frame)).map(|timed| timed.value)
    }

    /// Whether it turns into another move, or fires another's projectile.
    pub(super) fn goes_on(self) -> bool {
        self.rules.is_some_and(|rules| !rules.branches.is_empty())
            || self.has_effect(|kind| matches!(kind, EffectKind::Fire(_)))
    }

    fn has_effect(self, is_wanted: impl Fn(EffectKind) -> bool) -> bool {
        self.rules.is_some_and(|rules| rules.effects.iter().any(|effect| is_wanted(effect.kind)))
    }

    fn casts(self) -> bool {
        self.action.projectile.is_some()
            || self.has_effect(|kind| matches!(kind, EffectKind::Fire(_) | EffectKind::Detonate(_)))
    }

    /// The sum of its own speeds forward: below 0, it retreats.
    fn forward_speed(self) -> f32 {
        self.action.motion.iter().map(|motion| vector(motion.value).x).sum()
    }

    /// The id of its mechanic's animation.
    fn mechanic_id(self) -> Option<&'static str> {
        let attacks = !self.action.hits.is_empty() || self.action.throw.is_some() || self.casts();
        Some(match self.mechanic()? {
            // An enhanced special looks like the plain one, and an attack that also parries or fills
            // a gauge must still look like an attack.
            Mechanic::Enhanced => return None,
            Mechanic::Parry | Mechanic::PowerUp if attacks => return None,
            Mechanic::Parry if self.is_airborne => "air_parry",
            Mechanic::Parry if self.action.stance == Stance::Crouch => "low_parry",
            Mechanic::Rewind if self.is_airborne => "air_rewind",
            Mechanic::Roll if self.forward_speed() > 0.0 => "forward_roll",
            mechanic => mechanic.name(),
        })
    }

    /// The id of the generic animation that best suits what it does, on a figure of this `size`.
    fn fallback_id(self, size: f32) -> &'static str {
        let action = self.action;
        if let Some(hit) = action.hits.first() {
            return strike_fallback_id(hit, action.stance, size);
        }
        let is_in_air = action.stance == Stance::Air;
        let teleports = self.has_effect(|kind| matches!(kind, EffectKind::Teleport(..)));
        let leaps = action.motion.iter().any(|motion| motion.value.y > 0);
        match action.throw {
            Some(_) if is_in_air => "any_air_throw",
            Some(throw) if throw.switches_sides => "throw_back",
            Some(_) => "throw_forward",
            None if is_in_air && (self.casts() || action.blast.is_some()) => "any_air_cast",
            None if is_in_air && self.forward_speed() > 0.0 && !leaps => "any_air_dash",
            None if is_in_air => "any_air_step",
            None if action.blast.is_some() => "any_blast",
            None if self.casts() => "any_cast",
            None if teleports => "any_vanish",
            None if leaps => "any_leap",
            None if self.forward_speed() > 0.0 => "any_step",
            None if self.forward_speed() < 0.0 => "any_back_step",
            None if action.stance == Stance::Crouch => "any_crouch",
            None => "any_stance",
        }
    }
}

fn strike_fallback_id(hit: &Hit, stance: Stance, size: f32) -> &'static str {
    let area = rect(hit.area);
    let height = area.center().y / size;
    let is_uppercut = area.h > area.w && height > UPPERCUT_HEIGHT;
    match stance {
        Stance::Air if height > JUMP_PUNCH_HEIGHT => "jump_light",
        Stance::Air => "jump_medium",
        Stance::Crouch | Stance::Stand if is_uppercut => "any_rising",
        Stance::Crouch if height > CROUCH_PUNCH_HEIGHT => "crouch_light",
        Stance::Crouch => "crouch_medium",
        Stance::Stand if height > STAND_PUNCH_HEIGHT => "any_punch",
        Stance::Stand if height > STAND_KICK_HEIGHT => "stand_medium",
        Stance::Stand => "any_low_kick",
    }
}

impl Figure {
    /// The names in its own look's `moves` and `projectiles`.
    pub(crate) fn move_names(&self) -> impl Iterator<Item = &str> {
        self.own_moves.keys().chain(self.projectiles.keys()).map(String::as_str)
    }

    /// The shapes of a move's projectile, if it has its own.
    pub(crate) fn projectile_shapes(&self, action: &Move) -> Option<&ProjectileShapes> {
        action.entry_names().into_iter().find_map(|id| self.projectiles.get(id))
    }

    pub(super) fn best_animation(&self, shown: ShownMove) -> &Animation {
        self.move_animations(shown).next().unwrap_or(&self.still)
    }

    /// The animations that could show a move, best first.
    pub(super) fn move_animations(
        &self,
        shown: ShownMove,
    ) -> impl Iterator<Item = &Animation> + use<'_> {
        let found = self.animation_names(shown).map(|(name, is_generic)| {
            let moves = if is_generic { &self.generic_moves } else { &self.own_moves };
            moves.get(name?)
        });
        found.into_iter().flatten()
    }

    /// The names that those may have, each with whether it is looked up in the generic look.
    pub(super) fn animation_names<'a>(&self, shown: ShownMove<'a>) -> [(Option<&'a str>, bool); 7] {
        let [id, unversioned, family] = shown.action.entry_names().map(Some);
        let mechanic = shown.mechanic_id();
        let fallback = Some(shown.fallback_id(self.proportions.size));
        [
            (id, false),
            (unversioned, false),
            (family, false),
            (mechanic, false),
            (mechanic, true),
            (family, true),
            (fallback, true),
        ]
    }
}

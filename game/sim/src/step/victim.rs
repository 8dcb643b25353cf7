//! How a fighter takes an attack that reaches it: parried, blocked, absorbed, or as a hit.

use super::damage::DamageSource;
use crate::data::{
    Attack, Class, FighterData, GrabRules, Guard, HitResult, HitResults, Immunity, MoveTable,
    Phase, Tables, Throw,
};
use crate::{Action, CounterState, Fighter, Rect, Side, State, Vec2};

/// How the victim takes an attack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Response {
    Hit(CounterState),
    Block,
    Armor,
    Parry { reflects: bool },
}

/// An attack as it lands on one victim.
#[derive(Clone, Copy)]
pub(super) struct Landed {
    pub(super) response: Response,
    /// On a hit, with the changes that the victim's situation makes.
    pub(super) attack: Attack,
    pub(super) result: HitResult,
    /// Whether the rules' bonuses for a counter hit apply. A move's own numbers take their place.
    pub(super) has_bonus_damage: bool,
    pub(super) has_bonus_stun: bool,
}

/// The fighter whom an attack is tested against.
pub(super) struct Victim<'a> {
    pub(super) fighter: &'a Fighter,
    pub(super) data: &'a FighterData,
    table: &'a MoveTable,
    /// What a hit counts as while the fighter is not in a move: plain, except in training.
    idle_counter_state: CounterState,
}

impl<'a> Victim<'a> {
    pub(super) fn of(data: &Tables<'a>, state: &'a State, side: Side) -> Victim<'a> {
        let fighter = &state.fighters[side];
        let is_forced = data.options.practice && fighter.combo.hits == 0;
        let idle_counter_state =
            if is_forced { data.forced_counters[side] } else { CounterState::Plain };
        Victim {
            fighter,
            data: data.fighters[side],
            table: data.move_tables[side],
            idle_counter_state,
        }
    }

    /// The middle of where `hit_box` overlaps the first hurt box that it reaches.
    pub(super) fn contact_point(&self, hit_box: Rect) -> Option<Vec2> {
        let mut hurt_boxes = self.fighter.hurt_boxes(self.data, self.table);
        Some(hurt_boxes.find_map(|hurt_box| hurt_box.overlap(hit_box))?.centre())
    }

    /// What an attack of `kind` does, unless invulnerability or the juggle limit makes it miss.
    pub(super) fn take(
        &self,
        kind: Immunity,
        source: DamageSource,
        attack: &Attack,
        results: &HitResults,
    ) -> Option<Landed> {
        let counter_state = self.counter_state();
        let result = results.select(self.fighter.is_airborne(), counter_state);
        let on_hit = result.applied_to(attack);
        if self.is_over_juggle_limit(source, &on_hit)
            || self.fighter.immunity(self.data).covers(kind)
        {
            return None;
        }
        let response = if let Some(parry) = self.parry(kind, source, attack.guard) {
            parry
        } else if self.blocks(attack.guard) {
            Response::Block
        } else if self.absorbs(source, attack) {
            Response::Armor
        } else {
            Response::Hit(counter_state)
        };
        let is_counter_hit = response == Response::Hit(CounterState::Counter);
        Some(Landed {
            response,
            attack: if matches!(response, Response::Hit(_)) { on_hit } else { *attack },
            result,
            has_bonus_damage: is_counter_hit && results.on_counter.damage.is_none(),
            has_bonus_stun: is_counter_hit && results.on_counter.hitstun.is_none(),
        })
    }

    /// A move that has hit once may land the rest of its hits, whatever the juggle points.
    fn is_over_juggle_limit(&self, source: DamageSource, attack: &Attack) -> bool {
        let combo = &self.fighter.combo;
        matches!(self.fighter.action, Action::AirHit { .. })
            && combo.last_move_began != source.began
            && combo.juggle > attack.juggle
    }

    fn parry(&self, kind: Immunity, source: DamageSource, guard: Guard) -> Option<Response> {
        let fighter = self.fighter;
        let mut is_idle = fighter.action.is_free();
        if let Action::Move(id) = fighter.action
            && let Some(parry) = self.table[id].parry
        {
            if parry.window.contains(fighter.frame) && parry.covers(kind, guard) {
                return Some(Response::Parry { reflects: parry.reflects });
            }
            is_idle = fighter.move_state.has_parried;
        }
        // One parry answers all of a move's hits, for as long as the fighter does nothing else.
        (is_idle && fighter.parried == Some(source.began))
            .then_some(Response::Parry { reflects: false })
    }

    fn blocks(&self, guard: Guard) -> bool {
        let direction = self.fighter.direction();
        let is_guarding = match self.fighter.action {
            // A block string with no gap stays blocked, even if back is let go.
            Action::Blockstun { .. } => true,
            Action::Land { can_block } => can_block && direction.is_back(),
            action => action.is_free() && direction.is_back(),
        };
        let is_right_height = match guard {
            Guard::Mid => true,
            Guard::Low => direction.is_down(),
            Guard::High => !direction.is_down(),
        };
        is_guarding && is_right_height
    }

    /// Armour does not absorb a super, or a hit that would knock the fighter out.
    fn absorbs(&self, source: DamageSource, attack: &Attack) -> bool {
        self.fighter.has_armor(self.data)
            && source.performed.class != Class::Super
            && self.fighter.health > attack.damage
    }

    pub(super) fn counter_state(&self) -> CounterState {
        match self.fighter.phase(self.data) {
            Some(Phase::Startup | Phase::Active) => CounterState::Counter,
            Some(Phase::Recovery) => CounterState::Punish,
            None => match self.fighter.action {
                // These are the recovery of a move that was in the air.
                Action::Fall | Action::Land { can_block: false } => CounterState::Punish,
                _ => self.idle_counter_state,
            },
        }
    }

    pub(super) fn can_be_caught_by(
        &self,
        thrower: &Fighter,
        source: DamageSource,
        throw: &Throw,
        rules: &GrabRules,
    ) -> bool {
        let action_allows = match self.fighter.action {
            Action::Hitstun(_) => throw.combos,
            Action::AirHit { .. } => {
                throw.combos && !self.is_over_juggle_limit(source, &throw.attack)
            }
            Action::JumpSquat => false,
            action => !action.is_stunned(),
        };
        let height_allows = if self.fighter.is_airborne() {
            rules.catches_airborne
        } else {
            rules.catches_grounded && !thrower.is_airborne()
        };
        action_allows
            && height_allows
            && self.fighter.throw_immunity == 0
            && !self.fighter.immunity(self.data).covers(Immunity::THROW)
    }
}

//! What strikes and throws have in common: scaled damage, and the meter that it earns.

use crate::data::{Attack, Class, Move, Tables};
use crate::{Fighter, Frame, RoundPhase, Side, State};

/// One use of a move, as far as it affects damage.
#[derive(Clone, Copy)]
pub(super) struct DamageSource<'a> {
    pub(super) performed: &'a Move,
    /// The frame on which the move began, which tells it from other uses of the same move.
    pub(super) began: Frame,
    /// Whether it was done by its shortcut.
    pub(super) shortcut: bool,
}

impl<'a> DamageSource<'a> {
    /// The move that `attacker` is doing now, which is `performed`.
    pub(super) fn of(attacker: &Fighter, performed: &'a Move) -> DamageSource<'a> {
        let move_state = &attacker.move_state;
        DamageSource { performed, began: move_state.began, shortcut: move_state.shortcut }
    }

    /// The damage of `attack` before combo scaling. A shortcut does less than the full command.
    pub(super) fn base_damage(&self, data: &Tables, attack: &Attack) -> i32 {
        if self.shortcut {
            percent(attack.damage, data.rules.combo.shortcut)
        } else {
            attack.damage
        }
    }
}

/// Adds a hit to `attacker`'s combo, and deals its scaled damage. Returns the damage dealt.
pub(super) fn deal_combo_damage(
    data: &Tables,
    state: &mut State,
    attacker: Side,
    source: DamageSource,
    attack: &Attack,
    has_counter_bonus: bool,
) -> i32 {
    let rules = &data.rules.combo;
    let combo = &mut state.fighters[attacker.other()].combo;
    let is_new_move = combo.hits == 0 || combo.last_move_began != source.began;
    if is_new_move {
        combo.moves = combo.moves.saturating_add(1);
        combo.last_move_began = source.began;
        combo.last_move_juggled = false;
    }
    combo.hits = combo.hits.saturating_add(1);

    debug_assert!(combo.moves > 0, "a combo that has a hit has a move");
    debug_assert!(!rules.scaling.is_empty(), "the loader requires at least one scaling value");
    let scaling = rules.scaling[usize::from(combo.moves).min(rules.scaling.len()) - 1];
    let scaling = scaling.max(source.performed.min_scaling);
    let mut damage = percent(source.base_damage(data, attack), scaling);
    if has_counter_bonus {
        damage = percent(damage, rules.counter);
    }
    combo.damage = combo.damage.saturating_add(damage);

    award_meter(data, state, attacker, source, percent(damage, data.rules.meter.on_hit));
    deal_damage(data, state, attacker.other(), damage)
}

/// Takes health from `victim`, who gains some meter for it. Returns the damage dealt.
pub(super) fn deal_damage(data: &Tables, state: &mut State, victim: Side, damage: i32) -> i32 {
    debug_assert!(damage >= 0, "negative damage would raise health above full");
    // A throw that lands after the clock has run out cannot change the result.
    if state.round.phase != RoundPhase::Fight {
        return 0;
    }
    let fighter = &mut state.fighters[victim];
    let meter = &data.rules.meter;
    // In training nobody is knocked out.
    let min_health = if data.options.practice { 1 } else { 0 };
    fighter.health = (fighter.health - damage).max(min_health);
    fighter.gain_meter(percent(damage, meter.on_hurt), meter.max);
    damage
}

/// Gives `attacker` meter for a hit or a block. A move that costs meter earns none, and nor does a
/// throw that lands after the clock has run out.
pub(super) fn award_meter(
    data: &Tables,
    state: &mut State,
    attacker: Side,
    source: DamageSource,
    amount: i32,
) {
    let is_in_time = state.round.phase == RoundPhase::Fight || data.system.is_format_1;
    if source.performed.class != Class::Super && source.performed.cost == 0 && is_in_time {
        state.fighters[attacker].gain_meter(amount, data.rules.meter.max);
    }
}

/// That percentage of `amount`, rounded toward zero.
pub(super) fn percent(amount: i32, percentage: u16) -> i32 {
    amount * i32::from(percentage) / 100
}

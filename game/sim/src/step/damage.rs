//! What strikes and throws have in common: scaled damage, the meter that it earns, and the launch.

use crate::data::{Attack, Class, GameData, Move};
use crate::fighter::Slide;
use crate::{Action, CounterState, Facing, Fighter, Frame, RoundPhase, Side, State, Vec2};

/// The move behind some damage, and how it was done.
pub(super) struct Strength<'a> {
    pub(super) source: &'a Move,
    pub(super) began: Frame,
    pub(super) shortcut: bool,
}

impl Strength<'_> {
    pub(super) fn of(&self, data: &GameData, attack: &Attack) -> i32 {
        percent(attack.damage, if self.shortcut { data.rules.combo.shortcut } else { 100 })
    }
}

/// Adds a hit to the combo on `side`'s opponent, and takes its scaled damage. Returns that.
pub(super) fn wound(
    data: &GameData,
    state: &mut State,
    side: Side,
    strength: &Strength,
    attack: &Attack,
    timing: CounterState,
) -> i32 {
    let rules = &data.rules.combo;
    let combo = &mut state.fighters[side.other()].combo;
    if combo.hits == 0 || combo.latest != strength.began {
        combo.moves = combo.moves.saturating_add(1);
        (combo.latest, combo.latest_juggled) = (strength.began, false);
    }
    combo.hits = combo.hits.saturating_add(1);
    let scaling = rules.scaling[usize::from(combo.moves).min(rules.scaling.len()) - 1];
    let mut damage = percent(strength.of(data, attack), scaling.max(strength.source.min_scaling));
    if timing == CounterState::Counter {
        damage = percent(damage, rules.counter);
    }
    combo.damage = combo.damage.saturating_add(damage);
    earn(data, state, side, strength.source, percent(damage, data.rules.meter.on_hit));
    hurt(data, state, side.other(), damage)
}

/// Takes health, and gives the meter that being hurt earns. Returns `damage`.
pub(super) fn hurt(data: &GameData, state: &mut State, side: Side, damage: i32) -> i32 {
    // A throw that lands after the clock has run out cannot change the result.
    if state.round.phase != RoundPhase::Fight {
        return 0;
    }
    let (fighter, meter) = (&mut state.fighters[side], &data.rules.meter);
    fighter.health = (fighter.health - damage).max(i32::from(data.options.practice));
    fighter.gain_meter(percent(damage, meter.on_hurt), meter.max);
    damage
}

pub(super) fn earn(data: &GameData, state: &mut State, side: Side, source: &Move, meter: i32) {
    if source.class != Class::Super {
        state.fighters[side].gain_meter(meter, data.rules.meter.max);
    }
}

/// Sends a fighter through the air, at the cost of one juggle point for each move.
pub(super) fn launch(victim: &mut Fighter, speed: Vec2, away: Facing, knockdown: bool) {
    victim.begin(Action::AirHit { knockdown }, 0);
    victim.velocity = speed.facing(away);
    victim.slide = Slide::NONE;
    if !core::mem::replace(&mut victim.combo.latest_juggled, true) {
        victim.combo.juggle = victim.combo.juggle.saturating_add(1);
    }
}

pub(super) fn percent(amount: i32, share: u16) -> i32 {
    amount * i32::from(share) / 100
}

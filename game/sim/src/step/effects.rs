//! Runs the effects on each move's timeline: gauges, teleports, and projectiles fired or set off.
//!
//! They come after the frame's contacts, so an effect that waits for a hit is not lost to a cancel.

use super::physics::CEILING;
use super::{projectile, spacing};
use crate::data::{Anchor, EffectKind, MoveId, Tables};
use crate::{Action, Events, Fighter, Fx, Side, State, Vec2};

/// The move that each fighter who is `moving` is in, and its frame. It is noted before the frame's
/// contacts, so that a move which trades still has its effects.
pub(super) fn moves_under_way(state: &State, moving: [bool; 2]) -> [Option<(MoveId, u16)>; 2] {
    Side::BOTH.map(|side| match state.fighters[side].action {
        Action::Move(id) if moving[side] => Some((id, state.fighters[side].frame)),
        _ => None,
    })
}

pub(super) fn advance(
    data: &Tables,
    state: &mut State,
    under_way: [Option<(MoveId, u16)>; 2],
    events: &mut Events,
) {
    // Both sides aim at where the other was, so that it does not matter who goes first.
    let previous_x = state.fighters.each_ref().map(|fighter| fighter.position.x);
    let mut has_teleported = false;
    for side in Side::BOTH {
        let action = state.fighters[side].action;
        let is_holding = state.fighters[side.other()].action == Action::Thrown;
        let (id, frame) = match (action, under_way[side]) {
            (Action::Throwing(_), _) if is_holding => continue,
            // A throw that has caught leaves its timeline. What is left happens as it lets go.
            (Action::Throwing(id), _) => (id, None),
            (_, Some((id, frame))) => (id, Some(frame)),
            _ => continue,
        };
        let was_interrupted = !matches!(action, Action::Move(_) | Action::Throwing(_));
        for (index, effect) in data.move_tables[side][id].effects.iter().enumerate() {
            let move_state = &mut state.fighters[side].move_state;
            let bit = 1 << index;
            let moves_body = matches!(effect.kind, EffectKind::Teleport(..) | EffectKind::Turn);
            let is_due = frame.is_none_or(|frame| effect.window.contains(frame))
                && effect.on.contains(move_state.contact)
                && !(moves_body && was_interrupted);
            if is_due && move_state.used_effects & bit == 0 {
                move_state.used_effects |= bit;
                has_teleported |= matches!(effect.kind, EffectKind::Teleport(..));
                apply(data, state, side, effect.kind, previous_x[side.other()], events);
            }
        }
    }
    if has_teleported {
        spacing::after_teleport(data, state, previous_x);
    }
}

fn apply(
    data: &Tables,
    state: &mut State,
    side: Side,
    kind: EffectKind,
    opponent_x: Fx,
    events: &mut Events,
) {
    let fighter = &mut state.fighters[side];
    match kind {
        EffectKind::Gauge(index, amount) => {
            let index = usize::from(index);
            let gauge = &data.move_tables[side].gauges()[index];
            fighter.gauges[index] = gauge.add(fighter.gauges[index], amount);
        }
        EffectKind::Meter(amount) => fighter.gain_meter(amount, data.rules.meter.max),
        EffectKind::Turn => fighter.facing = fighter.toward,
        EffectKind::Teleport(anchor, offset) => teleport(data, fighter, anchor, offset, opponent_x),
        EffectKind::Fire(source) => projectile::fire(data, state, side, source, opponent_x, events),
        EffectKind::Detonate(sources) => projectile::detonate(data, state, side, sources, events),
    }
}

fn teleport(data: &Tables, fighter: &mut Fighter, anchor: Anchor, offset: Vec2, opponent_x: Fx) {
    let from = match anchor {
        Anchor::Fighter => fighter.position,
        Anchor::Opponent => Vec2 { x: opponent_x, y: Fx::ZERO },
        Anchor::MoveStart => {
            let interrupted = fighter.move_state.interrupted;
            let Some(origin) = interrupted.and_then(|situation| situation.origin) else { return };
            fighter.velocity = origin.velocity;
            origin.position
        }
    };
    let Vec2 { x, y } = from + offset.facing(fighter.toward);
    let limit = data.rules.stage.limit();
    fighter.position = Vec2 { x: x.clamp(-limit, limit), y: y.clamp(Fx::ZERO, CEILING) };
}

//! Throws: catching the opponent, the throw break, carrying the victim, and the slam.

use super::collision::Contacts;
use super::damage::{DamageSource, deal_combo_damage};
use super::reaction;
use super::victim::Victim;
use crate::data::{MoveId, Phase, Tables, Throw};
use crate::fighter::Pushback;
use crate::{Action, ContactResult, CounterState, Event, EventKind, Events, Fx, Side, State, Vec2};

/// Decides which of this frame's throws, if any, catches the opponent.
pub(super) fn resolve(data: &Tables, state: &mut State, contacts: &Contacts, events: &mut Events) {
    // Any strike or projectile beats a throw: either the thrower is hit, or the victim is in stun.
    if contacts.strikes.iter().chain(&contacts.projectiles).any(Option::is_some) {
        return;
    }
    match contacts.throws {
        [None, None] => {}
        [Some(p1), None] => catch(data, state, Side::P1, p1, events),
        [None, Some(p2)] => catch(data, state, Side::P2, p2, events),
        [Some(p1), Some(p2)] => match (p1.breakable, p2.breakable) {
            (true, true) => break_throw(data, state, None, events),
            // A command grab beats an ordinary throw.
            (false, true) => catch(data, state, Side::P1, p1, events),
            (true, false) => catch(data, state, Side::P2, p2, events),
            // Two command grabs both miss, and cannot catch on a later active frame.
            (false, false) => {
                for fighter in &mut state.fighters {
                    fighter.move_state.use_hit(0);
                }
            }
        },
    }
}

fn catch(data: &Tables, state: &mut State, side: Side, throw: &Throw, events: &mut Events) {
    let Action::Move(id) = state.fighters[side].action else {
        unreachable!("a throw is found only during a move, and nothing has interrupted it");
    };
    if throw.breakable && is_starting_throw(data, state, side.other()) {
        break_throw(data, state, Some(side.other()), events);
        return;
    }
    debug_assert!(throw.release <= throw.length, "the thrower must let go before it recovers");
    let at = grab_point(data, state);
    let frame = state.frame;
    let counter_state = Victim::of(data, state, side.other()).counter_state();
    let (thrower, victim) = state.pair_mut(side);
    thrower.move_state.caught = Some(counter_state);
    thrower.move_state.caught_parrying = match victim.action {
        Action::Move(id) => data.move_tables[side.other()][id].parry.is_some(),
        _ => false,
    };
    victim.combo.is_crumpling = false;
    victim.combo.bounce = None;
    thrower.begin(Action::Throwing(id), throw.length);
    victim.begin(Action::Thrown, throw.release);
    for fighter in [&mut *thrower, victim] {
        fighter.facing = fighter.toward;
        fighter.velocity = Vec2::ZERO;
        fighter.pushback = Pushback::NONE;
        fighter.hitstop = 0;
    }
    let event = thrower.move_event(EventKind::Throw, data.fighters[side], side, frame);
    events.push(Event { at, ..event });
}

/// Advances a throw that has caught its victim.
pub(super) fn advance(data: &Tables, state: &mut State, events: &mut Events) {
    let is_thrown = |side: &Side| state.fighters[*side].action == Action::Thrown;
    let Some(victim_side) = Side::BOTH.into_iter().find(is_thrown) else { return };
    let side = victim_side.other();
    let in_progress = throw_in_progress(data, state, side);
    debug_assert!(in_progress.is_some(), "{victim_side:?} is held, but nobody is throwing");
    let Some((id, throw)) = in_progress else { return };

    // The catch is frame 1, and the break window follows it.
    let can_break = throw.breakable && !state.fighters[side].move_state.caught_parrying;
    let break_window = if can_break { data.rules.throw.break_window } else { 0 };
    let last_break_frame = 1 + break_window;
    let throw_frame = state.fighters[side].frame;
    if throw_frame <= last_break_frame && state.fighters[victim_side].input_buffer.has_throw() {
        break_throw(data, state, Some(victim_side), events);
        return;
    }
    carry(data, state, side, id, throw, last_break_frame);
    if throw_frame >= throw.release {
        slam(data, state, side, id, throw, events);
    }
}

/// The move in which `side` has caught the opponent, and its throw.
fn throw_in_progress<'a>(
    data: &Tables<'a>,
    state: &State,
    side: Side,
) -> Option<(MoveId, &'a Throw)> {
    let Action::Throwing(id) = state.fighters[side].action else { return None };
    Some((id, data.fighters[side][id].throw.as_ref()?))
}

/// A fighter caught while starting their own throw has pressed the buttons that break one.
fn is_starting_throw(data: &Tables, state: &State, side: Side) -> bool {
    let fighter = &state.fighters[side];
    let Some(current) = fighter.current_move(data.fighters[side]) else { return false };
    current.throw.is_some_and(|throw| throw.breakable)
        && current.phase(fighter.frame) != Phase::Recovery
}

/// Draws the victim in, then lifts them along an arc that ends in front or behind.
fn carry(
    data: &Tables,
    state: &mut State,
    side: Side,
    id: MoveId,
    throw: &Throw,
    last_break_frame: u16,
) {
    debug_assert!(throw.release > 1, "the release comes after the catch, which is frame 1");
    let touching = data.touching_distance();
    let (thrower, victim) = state.pair_mut(side);

    // The arc does not start while the throw can still be broken.
    let arc_start = last_break_frame.min(throw.release - 1);
    let arc_frame = thrower.frame.saturating_sub(arc_start);
    let progress = Fx::from_num(arc_frame) / i32::from(throw.release - arc_start);
    // The parabola 4p(1 - p) is 0 at both ends, and 1 in the middle.
    let height = thrower.position.y + throw.lift * 4 * progress * (Fx::ONE - progress);
    if data.move_tables[side][id].throw.catches_airborne {
        // The victim may have been caught at another height, and is drawn to this one.
        victim.position.y += (height - victim.position.y) / 2;
    } else {
        victim.position.y = height;
    }

    let ahead = if throw.switches_sides && arc_frame > 0 {
        // From touching in front to touching behind.
        touching - touching * 2 * progress
    } else {
        // Half of the remaining gap closes on each frame.
        let distance = thrower.facing.apply(victim.position.x - thrower.position.x);
        touching + (distance - touching) / 2
    };
    // With a wall in the way, the thrower moves back instead.
    let limit = data.rules.stage.limit();
    victim.position.x = (thrower.position.x + thrower.facing.apply(ahead)).clamp(-limit, limit);
    thrower.position.x = victim.position.x - thrower.facing.apply(ahead);
}

/// Deals the throw's damage, and lets the victim go.
fn slam(
    data: &Tables,
    state: &mut State,
    side: Side,
    id: MoveId,
    throw: &Throw,
    events: &mut Events,
) {
    let source = DamageSource::of(&state.fighters[side], &data.fighters[side][id]);
    let caught = state.fighters[side].move_state.caught.unwrap_or(CounterState::Plain);
    let result = data.move_tables[side][id].throw.results.select(false, caught);
    let attack = result.applied_to(&throw.attack);
    let damage = deal_combo_damage(data, state, side, source, &attack, false);
    let frame = state.frame;
    let (thrower, victim) = state.pair_mut(side);
    let away = if throw.switches_sides { thrower.facing.flipped() } else { thrower.facing };
    thrower.toward = away;
    victim.toward = away.flipped();
    victim.facing = victim.toward;
    reaction::launch(victim, attack.launch.unwrap_or(data.rules.stun.air_hit), away, true);
    if victim.health > 0 {
        reaction::set_landing(victim, &result, true);
    }
    // A throw ends the combo unless it bounces: no attack can juggle a fighter with this many points.
    if victim.combo.bounce.is_none() {
        victim.combo.juggle = u8::MAX;
    }
    thrower.move_state.contact = ContactResult::Hit;
    thrower.hitstop = attack.hitstop;
    victim.hitstop = attack.hitstop;
    let event = thrower.move_event(EventKind::Slam { damage }, data.fighters[side], side, frame);
    events.push(Event { at: victim.position, facing: away, ..event });
}

/// Pushes the fighters apart. `by` is who broke the throw, or nobody when two throws met.
fn break_throw(data: &Tables, state: &mut State, by: Option<Side>, events: &mut Events) {
    let rules = &data.rules.throw;
    let at = grab_point(data, state);
    events.push(Event { by, at, ..Event::of_round(EventKind::ThrowBreak, state.frame) });
    for fighter in &mut state.fighters {
        fighter.begin(Action::ThrowBreak, rules.break_stun);
        fighter.input_buffer.clear();
        fighter.velocity = Vec2::ZERO;
        fighter.hitstop = 0;
        let direction = fighter.toward.flipped();
        fighter.pushback = Pushback { distance: rules.break_push, direction, rebounds: true };
    }
}

/// Where the fighters' hands meet: midway between them, at two thirds of their average height.
fn grab_point(data: &Tables, state: &State) -> Vec2 {
    Vec2 {
        x: (state.fighters[0].position.x + state.fighters[1].position.x) / 2,
        y: (data.fighters[0].body.height() + data.fighters[1].body.height()) / 3,
    }
}

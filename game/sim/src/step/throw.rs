//! Throws: the catch, the break, the carry and the slam.

use super::collision::Contacts;
use super::damage::{Strength, launch, wound};
use crate::data::{GameData, Move, Phase, Throw};
use crate::fighter::Slide;
use crate::{Action, CounterState, Event, EventKind, Events, Fx, Side, State, Vec2};

/// Settles this frame's grabs.
pub(super) fn catch(data: &GameData, state: &mut State, contacts: &Contacts, events: &mut Events) {
    // Any blow spoils a grab: either the thrower is hit, or the victim is in stun.
    if contacts.strikes.iter().chain(&contacts.shots).any(Option::is_some) {
        return;
    }
    let side = match contacts.grabs.map(|grab| grab.map(|throw| throw.breakable)) {
        [None, None] => return,
        [Some(true), Some(true)] => return break_apart(data, state, None, events),
        [Some(false), Some(false)] => {
            return state.fighters.iter_mut().for_each(|fighter| fighter.attempt.spent = 1);
        }
        [Some(_), None] | [Some(false), Some(true)] => Side::P1,
        [None, Some(_)] | [Some(true), Some(false)] => Side::P2,
    };
    let (Some(throw), Action::Move(id)) = (contacts.grabs[side], state.fighters[side].action)
    else {
        return;
    };
    if throw.breakable && is_starting_throw(data, state, side.other()) {
        return break_apart(data, state, Some(side.other()), events);
    }
    let (at, frame) = (grip(data, state), state.frame);
    let (thrower, victim) = state.pair_mut(side);
    thrower.begin(Action::Throwing(id), throw.length);
    thrower.facing = thrower.toward;
    victim.begin(Action::Thrown, throw.release);
    victim.facing = victim.toward;
    events.push(Event {
        at,
        ..thrower.move_event(EventKind::Throw, &data.fighters[side], side, frame)
    });
    for fighter in [thrower, victim] {
        (fighter.velocity, fighter.slide, fighter.hitstop) = (Vec2::ZERO, Slide::NONE, 0);
    }
}

/// Runs a throw that has caught.
pub(super) fn advance(data: &GameData, state: &mut State, events: &mut Events) {
    let Some(victim_side) =
        Side::BOTH.into_iter().find(|&side| state.fighters[side].action == Action::Thrown)
    else {
        return;
    };
    let side = victim_side.other();
    let (thrower, victim) = (&state.fighters[side], &state.fighters[victim_side]);
    let Action::Throwing(id) = thrower.action else { return };
    let source = &data.fighters[side][id];
    let Some(throw) = &source.throw else { return };

    let window = if throw.breakable { data.rules.throw.break_window } else { 0 };
    if thrower.frame <= 1 + window && victim.controls.has_throw() {
        return break_apart(data, state, Some(victim_side), events);
    }
    carry(data, state, side, throw, window);
    if state.fighters[side].frame >= throw.release {
        slam(data, state, side, source, throw, events);
    }
}

/// A fighter caught while starting their own throw has pressed the buttons that break one.
fn is_starting_throw(data: &GameData, state: &State, side: Side) -> bool {
    let fighter = &state.fighters[side];
    fighter.current_move(&data.fighters[side]).is_some_and(|current| {
        current.throw.is_some_and(|throw| throw.breakable)
            && current.phase(fighter.frame) != Phase::Recovery
    })
}

/// Draws the victim in, then lifts them along an arc that ends in front or behind.
fn carry(data: &GameData, state: &mut State, side: Side, throw: &Throw, window: u16) {
    let touching = data.fighters[0].body.half_width() + data.fighters[1].body.half_width();
    let (thrower, victim) = state.pair_mut(side);
    let ahead = thrower.facing.apply(victim.position.x - thrower.position.x);
    // Nothing is lifted while the throw can still be broken.
    let start = (1 + window).min(throw.release - 1);
    let (done, all) = (thrower.frame.saturating_sub(start), throw.release - start);
    let progress = Fx::from_num(done) / i32::from(all);
    let ahead = match (throw.switches_sides, done) {
        (true, 1..) => touching - touching * 2 * progress,
        _ => touching + (ahead - touching) / 2,
    };
    victim.position.y = throw.lift * 4 * progress * (Fx::ONE - progress);

    // With a wall in the way, the thrower gives ground instead.
    let limit = data.rules.stage.limit();
    victim.position.x = (thrower.position.x + thrower.facing.apply(ahead)).clamp(-limit, limit);
    thrower.position.x = victim.position.x - thrower.facing.apply(ahead);
}

fn slam(
    data: &GameData,
    state: &mut State,
    side: Side,
    source: &Move,
    throw: &Throw,
    events: &mut Events,
) {
    let attempt = state.fighters[side].attempt;
    let strength = Strength { source, began: attempt.began, shortcut: attempt.shortcut };
    let damage = wound(data, state, side, &strength, &throw.attack, CounterState::Plain);
    let frame = state.frame;
    let (thrower, victim) = state.pair_mut(side);
    let away = if throw.switches_sides { thrower.facing.flipped() } else { thrower.facing };
    (thrower.toward, victim.toward, victim.facing) = (away, away.flipped(), away.flipped());
    launch(victim, throw.attack.launch.unwrap_or(data.rules.stun.air_hit), away, true);
    // A throw is the whole of its combo.
    victim.combo.juggle = u8::MAX;
    (thrower.hitstop, victim.hitstop) = (throw.attack.hitstop, throw.attack.hitstop);
    let event = thrower.move_event(EventKind::Slam { damage }, &data.fighters[side], side, frame);
    events.push(Event { at: victim.position, facing: away, ..event });
}

fn break_apart(data: &GameData, state: &mut State, by: Option<Side>, events: &mut Events) {
    let rules = &data.rules.throw;
    let at = grip(data, state);
    events.push(Event { by, at, ..Event::of_round(EventKind::ThrowBreak, state.frame) });
    for fighter in &mut state.fighters {
        fighter.begin(Action::ThrowBreak, rules.break_stun);
        fighter.controls.consume();
        (fighter.velocity, fighter.position.y, fighter.hitstop) = (Vec2::ZERO, Fx::ZERO, 0);
        let direction = fighter.toward.flipped();
        fighter.slide = Slide { distance: rules.break_push, direction, rebounds: true };
    }
}

/// Between the fighters, at about the height of their hands.
fn grip(data: &GameData, state: &State) -> Vec2 {
    Vec2 {
        x: (state.fighters[0].position.x + state.fighters[1].position.x) / 2,
        y: (data.fighters[0].body.height() + data.fighters[1].body.height()) / 3,
    }
}

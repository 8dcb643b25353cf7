//! Applies a frame's contacts: damage, stun, pushback, meter and hitstop.

use super::collision::{self, Blow, Contacts, Reception};
use super::damage::{Strength, earn, hurt, launch, percent, wound};
use super::{projectile, spacing, throw};
use crate::data::{Attack, GameData, Stance};
use crate::fighter::Slide;
use crate::{
    Action, ContactResult, CounterState, Event, EventKind, Events, Facing, Fighter, Fx, Reaction,
    Side, State, Vec2,
};

/// A hit above this share of a standing fighter's height snaps the head back.
const CHEST: Fx = Fx::lit("0.62");

pub(super) fn resolve(
    data: &GameData,
    state: &mut State,
    contacts: &Contacts,
    events: &mut Events,
) {
    // Attackers are credited first: in a trade each is about to lose the move that earned it.
    for side in Side::BOTH {
        credit(state, side, contacts);
        announce_blast(data, state, side, contacts, events);
        wear_projectile(data, state, side, contacts, events);
    }
    for side in Side::BOTH {
        for (blow, from_body) in [(&contacts.shots[side], false), (&contacts.strikes[side], true)] {
            if let Some(blow) = blow {
                let kind = receive(data, state, side, blow, from_body);
                events.push(Event { kind, ..blow.event });
            }
        }
    }
    throw::catch(data, state, contacts, events);
    for side in Side::BOTH {
        shove(state, side, contacts);
    }
    // A body that was passing through may just have been made solid.
    if !events.is_empty() {
        spacing::enforce(data, state, state.fighters.each_ref().map(|fighter| fighter.position.x));
    }
}

/// Notes on the attacker that its move has connected, which opens its cancels.
fn credit(state: &mut State, side: Side, contacts: &Contacts) {
    let attacker = &mut state.fighters[side];
    for blow in [&contacts.shots[side], &contacts.strikes[side]].into_iter().flatten() {
        if blow.event.began == attacker.attempt.began {
            attacker.attempt.connection = match blow.reception {
                Reception::Hit(_) => ContactResult::Hit,
                Reception::Block | Reception::Armor => ContactResult::Blocked,
            };
        }
    }
    if let Some(blow) = &contacts.strikes[side] {
        attacker.attempt.spent |= 1 << blow.event.hit;
        attacker.hitstop = blow.attack.hitstop;
    }
}

fn announce_blast(
    data: &GameData,
    state: &State,
    side: Side,
    contacts: &Contacts,
    events: &mut Events,
) {
    if contacts.blasts[side].is_some() {
        let fighter = &state.fighters[side];
        events.push(fighter.move_event(EventKind::Blast, &data.fighters[side], side, state.frame));
    }
}

/// Takes a hit off `side`'s projectile for whatever it met; a blast takes them all.
fn wear_projectile(
    data: &GameData,
    state: &mut State,
    side: Side,
    contacts: &Contacts,
    events: &mut Events,
) {
    let (own, Some(shot)) = (&*data.fighters[side], state.shots[side]) else { return };
    if let Some(blow) = &contacts.shots[side] {
        projectile::spend(own, state, side, blow.attack.hitstop + 1);
    } else if contacts.blasted[side] || contacts.clash.is_some() {
        let at = contacts.clash.unwrap_or(shot.position);
        events.push(Event {
            kind: EventKind::Clash,
            at,
            ..projectile::event(own, state, side, &shot)
        });
        projectile::spend(own, state, side, 0);
        state.shots[side].take_if(|_| contacts.blasted[side]);
    }
}

/// Applies `side`'s blow to the opponent. Returns what to report.
fn receive(
    data: &GameData,
    state: &mut State,
    side: Side,
    blow: &Blow,
    from_body: bool,
) -> EventKind {
    let (rules, attack) = (&data.rules.combo, &blow.attack);
    let strength =
        Strength { source: blow.source, began: blow.event.began, shortcut: blow.shortcut };
    let victim = &mut state.fighters[side.other()];
    victim.hitstop = victim.hitstop.max(attack.hitstop);
    let push =
        Slide { distance: attack.pushback, direction: blow.event.facing, rebounds: from_body };

    let kind = match blow.reception {
        Reception::Hit(timing) => {
            let damage = wound(data, state, side, &strength, attack, timing);
            let victim = &mut state.fighters[side.other()];
            reel(data, victim, side.other(), blow, timing, push);
            EventKind::Hit { damage, timing }
        }
        Reception::Block => {
            // The other blow of this frame may have hit; a block does not undo that.
            if victim.combo.hits == 0 {
                let crouching = victim.direction().is_down();
                victim.begin(Action::Blockstun { crouching }, attack.blockstun);
                victim.facing = victim.toward;
                victim.slide = push;
            }
            let chip = if blow.source.class.is_special() { rules.chip } else { 0 };
            let damage = percent(strength.of(data, attack), chip);
            earn(data, state, side, blow.source, percent(attack.damage, data.rules.meter.on_block));
            EventKind::Block { damage: hurt(data, state, side.other(), damage) }
        }
        Reception::Armor => {
            victim.attempt.armor_used += 1;
            let damage = percent(strength.of(data, attack), rules.armor);
            EventKind::Armor { damage: hurt(data, state, side.other(), damage) }
        }
    };
    let victim = &mut state.fighters[side.other()];
    if victim.health == 0 {
        knock_out(data, victim, attack, blow.event.facing);
    }
    kind
}

/// Puts the victim of a hit into the reaction that fits.
fn reel(
    data: &GameData,
    victim: &mut Fighter,
    side: Side,
    blow: &Blow,
    timing: CounterState,
    push: Slide,
) {
    let (own, stun) = (&*data.fighters[side], &data.rules.stun);
    victim.facing = push.direction.flipped();
    if let Some(speed) = blow.attack.launch {
        launch(victim, speed, push.direction, true);
    } else if victim.is_airborne() {
        let falling = victim.action == Action::AirHit { knockdown: true };
        launch(victim, stun.air_hit, push.direction, falling);
    } else {
        let reaction = match victim.stance(own) {
            Stance::Crouch => Reaction::Crouch,
            _ if blow.event.at.y >= own.body.height() * CHEST => Reaction::High,
            _ => Reaction::Low,
        };
        let extra = if timing == CounterState::Counter { stun.counter } else { 0 };
        victim.begin(Action::Hitstun(reaction), blow.attack.hitstun + extra);
        victim.velocity = Vec2::ZERO;
        victim.slide = push;
    }
}

fn knock_out(data: &GameData, victim: &mut Fighter, attack: &Attack, away: Facing) {
    let least = data.rules.stun.ko_launch;
    let own = attack.launch.unwrap_or(least);
    launch(victim, Vec2 { x: own.x.max(least.x), y: own.y.max(least.y) }, away, true);
}

/// Pushes the opponent away from the blast of `side`, unless they are already sliding further.
fn shove(state: &mut State, side: Side, contacts: &Contacts) {
    let Some(blast) = contacts.blasts[side] else { return };
    let (source, victim) = state.pair_mut(side);
    let in_throw = matches!(victim.action, Action::Thrown | Action::Throwing(_));
    if !in_throw && collision::in_blast(source, blast, victim.position) {
        let direction = source.toward;
        let already =
            if victim.slide.direction == direction { victim.slide.distance } else { Fx::ZERO };
        victim.slide = Slide { distance: already.max(blast.push), direction, rebounds: false };
    }
}

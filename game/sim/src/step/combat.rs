//! Applies a frame's contacts: damage, stun, pushback, meter and hitstop.

use super::collision::{self, Contacts, Impact, Touch};
use super::damage::{award_meter, deal_combo_damage, deal_damage, percent};
use super::projectile::{self, Fate};
use super::victim::{Landed, Response};
use super::{reaction, throw};
use crate::data::Tables;
use crate::fighter::Pushback;
use crate::state::ProjectileState;
use crate::{Action, ContactResult, Event, EventDetail, EventKind, Events, Fx, Side, State};

pub(super) fn resolve(data: &Tables, state: &mut State, contacts: &Contacts, events: &mut Events) {
    // Attackers come first, because in a trade each one's move is about to be interrupted.
    for side in Side::BOTH {
        update_attacker(data, state, side, contacts);
        if contacts.blasts[side].is_some() {
            let fighter = &state.fighters[side];
            events.push(fighter.move_event(
                EventKind::Blast,
                data.fighters[side],
                side,
                state.frame,
            ));
        }
        events.extend(clash_event(data, state, side, contacts));
    }
    for side in Side::BOTH {
        if !state.projectiles[side].is_empty() {
            projectile::update(data, state, side, events, |index, projectile| {
                touch_projectile(data, side, projectile, contacts.touches[side][index], contacts)
            });
        }
    }
    for side in Side::BOTH {
        // Against the wall, a strike pushes the attacker back, and a projectile does not.
        if let Some(impact) = &contacts.projectiles[side] {
            let pushback = Pushback { rebounds: false, ..pushback_of(impact) };
            events.push(apply_impact(data, state, side, impact, pushback));
        }
        if let Some(impact) = &contacts.strikes[side] {
            events.push(apply_impact(data, state, side, impact, pushback_of(impact)));
        }
    }
    throw::resolve(data, state, contacts, events);
    for side in Side::BOTH {
        apply_blast(state, side, contacts);
    }
}

/// Records that the attacker's move has connected, which lets it be cancelled, and starts hitstop.
fn update_attacker(data: &Tables, state: &mut State, side: Side, contacts: &Contacts) {
    let attacker = &mut state.fighters[side];
    for impact in [&contacts.projectiles[side], &contacts.strikes[side]].into_iter().flatten() {
        // A projectile may come from an earlier move, or from the opponent's.
        if impact.source.began != attacker.move_state.began || impact.event.action.is_none() {
            continue;
        }
        attacker.move_state.contact = match impact.landed.response {
            Response::Hit(_) => ContactResult::Hit,
            Response::Block | Response::Armor => ContactResult::Blocked,
            Response::Parry { .. } => continue,
        };
        // It no longer has the recovery of a miss.
        if let Some(current) = attacker.current_move(data.fighters[side]) {
            attacker.length = current.total();
        }
    }
    if let Some(impact) = &contacts.strikes[side] {
        attacker.move_state.use_hit(impact.event.hit);
        attacker.hitstop = hitstop_of(data, &impact.landed);
        if matches!(impact.landed.response, Response::Parry { .. }) {
            attacker.hitstop += data.system.parry_stun;
        }
    }
}

fn hitstop_of(data: &Tables, landed: &Landed) -> u8 {
    match landed.response {
        Response::Parry { .. } => data.system.parry_hitstop,
        _ => landed.attack.hitstop,
    }
}

/// The event of the first of `attacker`'s projectiles that has met another, or a blast.
fn clash_event(data: &Tables, state: &State, attacker: Side, contacts: &Contacts) -> Option<Event> {
    collision::projectiles_of(state, attacker).find_map(|(owner, index, projectile)| {
        let (Touch::Projectile(at) | Touch::Blast(at)) = contacts.touches[owner][index] else {
            return None;
        };
        let owner_data = data.fighters[owner];
        let event = projectile::event(EventKind::Clash, owner_data, owner, state.frame, projectile);
        Some(Event { at, ..event })
    })
}

/// A projectile loses a hit to a fighter or to another projectile. A blast removes it.
fn touch_projectile(
    data: &Tables,
    owner: Side,
    projectile: &mut ProjectileState,
    touch: Touch,
    contacts: &Contacts,
) -> Fate {
    let owner_data = data.fighters[owner];
    match (touch, &contacts.projectiles[projectile.attacker(owner)]) {
        (Touch::Blast(_), _) => Fate::Lost,
        (Touch::Projectile(_), _) if !projectile::use_hit(owner_data, projectile, 0) => Fate::Lost,
        (Touch::Fighter, Some(impact)) => {
            // The extra frame puts its next hit on the first frame after its victim's hitstop.
            let hitstop = hitstop_of(data, &impact.landed) + 1;
            if impact.landed.response == (Response::Parry { reflects: true }) {
                projectile.reflect(hitstop);
            } else if !projectile::use_hit(owner_data, projectile, hitstop) {
                return Fate::Ends;
            }
            Fate::Flies
        }
        _ => Fate::Flies,
    }
}

fn pushback_of(impact: &Impact) -> Pushback {
    let distance = impact.landed.attack.pushback;
    let away = impact.event.facing;
    if distance < 0 {
        Pushback { distance: -distance, direction: away.flipped(), rebounds: false }
    } else {
        Pushback { distance, direction: away, rebounds: true }
    }
}

/// Applies `attacker`'s strike or projectile to the opponent. Returns the event to emit.
fn apply_impact(
    data: &Tables,
    state: &mut State,
    attacker: Side,
    impact: &Impact,
    pushback: Pushback,
) -> Event {
    let rules = &data.rules;
    let source = impact.source;
    let Landed { response, ref attack, has_bonus_damage, .. } = impact.landed;
    let victim_side = attacker.other();
    let victim = &mut state.fighters[victim_side];
    victim.hitstop = victim.hitstop.max(hitstop_of(data, &impact.landed));
    // A hit that breaks through a block starts a new stun.
    let stun_goes_on = match response {
        Response::Hit(_) => victim.combo.hits > 0,
        _ => victim.action.is_stunned(),
    };
    if !stun_goes_on {
        victim.stunned_since = state.frame;
    }

    let kind = match response {
        Response::Hit(timing) => {
            let damage = deal_combo_damage(data, state, attacker, source, attack, has_bonus_damage);
            reaction::start(data, state, victim_side, impact, pushback);
            EventKind::Hit { damage, timing }
        }
        Response::Block => {
            // A projectile may have hit on this same frame. Blocking the strike does not undo that.
            if victim.combo.hits == 0 {
                let crouching = victim.direction().is_down();
                victim.begin(Action::Blockstun { crouching }, attack.blockstun);
                victim.facing = victim.toward;
                victim.pushback = pushback;
            }
            let meter = percent(attack.damage, rules.meter.on_block);
            award_meter(data, state, attacker, source, meter);
            let chip = if source.performed.class.is_special() { rules.combo.chip } else { 0 };
            let damage = percent(source.base_damage(data, attack), chip);
            EventKind::Block { damage: deal_damage(data, state, victim_side, damage) }
        }
        Response::Armor => {
            victim.move_state.armor_used += 1;
            let damage = percent(source.base_damage(data, attack), rules.combo.armor);
            EventKind::Armor { damage: deal_damage(data, state, victim_side, damage) }
        }
        Response::Parry { .. } => {
            victim.move_state.has_parried = true;
            victim.parried = Some(source.began);
            let event = victim.event(EventKind::Clash, victim_side, state.frame);
            let event = Event { at: impact.event.at, weight: impact.event.weight, ..event };
            return event.with_detail(EventDetail::Parried);
        }
    };
    let victim = &mut state.fighters[victim_side];
    if victim.health == 0 {
        reaction::knock_out(data, victim, attack, impact.event.facing);
    }
    Event { kind, ..impact.event }
}

/// Pushes the opponent away from the blast of `side`, unless they are already sliding further.
fn apply_blast(state: &mut State, side: Side, contacts: &Contacts) {
    let Some(blast) = contacts.blasts[side] else { return };
    let (source, victim) = state.pair_mut(side);
    let in_throw = matches!(victim.action, Action::Thrown | Action::Throwing(_));
    if in_throw || !collision::in_blast(source, blast, victim.position) {
        return;
    }
    let direction = source.toward;
    let remaining =
        if victim.pushback.direction == direction { victim.pushback.distance } else { Fx::ZERO };
    victim.pushback = Pushback { distance: remaining.max(blast.push), direction, rebounds: false };
}

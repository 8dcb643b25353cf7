//! Applies a frame's contacts: damage, stun, pushback, meter and hitstop.

use super::collision::{self, Contacts, Impact, Response};
use super::damage::{award_meter, deal_combo_damage, deal_damage, launch, percent};
use super::{projectile, spacing, throw};
use crate::data::{Attack, GameData, Stance};
use crate::fighter::Pushback;
use crate::{
    Action, ContactResult, CounterState, Event, EventKind, Events, Facing, Fighter, Fx, Reaction,
    Side, State, Vec2,
};

/// A hit above this fraction of a standing fighter's height is in the chest or the head.
const HIGH_REACTION_HEIGHT: Fx = Fx::lit("0.62");

pub(super) fn resolve(
    data: &GameData,
    state: &mut State,
    contacts: &Contacts,
    events: &mut Events,
) {
    // Attackers come first, because in a trade each one's move is about to be interrupted.
    for side in Side::BOTH {
        update_attacker(&mut state.fighters[side], side, contacts);
        if contacts.blasts[side].is_some() {
            let fighter = &state.fighters[side];
            let fighter_data = &data.fighters[side];
            events.push(fighter.move_event(EventKind::Blast, fighter_data, side, state.frame));
        }
        update_projectile(data, state, side, contacts, events);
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
    // A hit may have ended a move that was passing through the opponent, and left them overlapping.
    // Every contact emits an event, so a frame with none can skip this.
    if !events.is_empty() {
        let current_x = state.fighters.each_ref().map(|fighter| fighter.position.x);
        spacing::enforce(data, state, current_x);
    }
}

/// Records that the attacker's move has connected, which lets it be cancelled, and starts hitstop.
fn update_attacker(attacker: &mut Fighter, side: Side, contacts: &Contacts) {
    for impact in [&contacts.projectiles[side], &contacts.strikes[side]].into_iter().flatten() {
        // A projectile may come from an earlier move.
        if impact.source.began == attacker.move_state.began {
            attacker.move_state.contact = match impact.response {
                Response::Hit(_) => ContactResult::Hit,
                Response::Block | Response::Armor => ContactResult::Blocked,
            };
        }
    }
    if let Some(impact) = &contacts.strikes[side] {
        attacker.move_state.use_hit(impact.event.hit);
        attacker.hitstop = impact.attack.hitstop;
    }
}

/// `side`'s projectile loses a hit to the opponent or to another projectile. A blast removes it.
fn update_projectile(
    data: &GameData,
    state: &mut State,
    side: Side,
    contacts: &Contacts,
    events: &mut Events,
) {
    let Some(projectile) = state.projectiles[side] else { return };
    let owner = &*data.fighters[side];
    let in_blast = contacts.projectile_in_blast[side];
    if let Some(impact) = &contacts.projectiles[side] {
        // The extra frame puts its next hit on the first frame after its victim's hitstop.
        state.projectiles[side] = projectile::use_hit(owner, projectile, impact.attack.hitstop + 1);
    } else if in_blast || contacts.clash.is_some() {
        let event = projectile::event(EventKind::Clash, owner, side, state.frame, &projectile);
        events.push(Event { at: contacts.clash.unwrap_or(projectile.position), ..event });
        state.projectiles[side] =
            if in_blast { None } else { projectile::use_hit(owner, projectile, 0) };
    }
}

fn pushback_of(impact: &Impact) -> Pushback {
    Pushback { distance: impact.attack.pushback, direction: impact.event.facing, rebounds: true }
}

/// Applies `attacker`'s strike or projectile to the opponent. Returns the event to emit.
fn apply_impact(
    data: &GameData,
    state: &mut State,
    attacker: Side,
    impact: &Impact,
    pushback: Pushback,
) -> Event {
    let rules = &data.rules;
    let Impact { source, ref attack, .. } = *impact;
    let victim_side = attacker.other();
    let victim = &mut state.fighters[victim_side];
    victim.hitstop = victim.hitstop.max(attack.hitstop);

    let kind = match impact.response {
        Response::Hit(timing) => {
            let damage = deal_combo_damage(data, state, attacker, source, attack, timing);
            start_hit_reaction(data, state, victim_side, impact, pushback);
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
            award_meter(
                data,
                state,
                attacker,
                source,
                percent(attack.damage, rules.meter.on_block),
            );
            let chip = if source.performed.class.is_special() { rules.combo.chip } else { 0 };
            let damage = percent(source.base_damage(data, attack), chip);
            EventKind::Block { damage: deal_damage(data, state, victim_side, damage) }
        }
        Response::Armor => {
            victim.move_state.armor_used += 1;
            let damage = percent(source.base_damage(data, attack), rules.combo.armor);
            EventKind::Armor { damage: deal_damage(data, state, victim_side, damage) }
        }
    };
    let victim = &mut state.fighters[victim_side];
    if victim.health == 0 {
        knock_out(data, victim, attack, impact.event.facing);
    }
    Event { kind, ..impact.event }
}

/// Launches the victim of a hit, or puts them in hitstun on the floor.
fn start_hit_reaction(
    data: &GameData,
    state: &mut State,
    victim_side: Side,
    impact: &Impact,
    pushback: Pushback,
) {
    let victim = &mut state.fighters[victim_side];
    let victim_data = &*data.fighters[victim_side];
    let stun = &data.rules.stun;
    let away = pushback.direction;
    victim.facing = away.flipped();
    if let Some(speed) = impact.attack.launch {
        launch(victim, speed, away, true);
    } else if victim.is_airborne() {
        // A further hit does not save a fighter from a knockdown.
        let knockdown = victim.action == Action::AirHit { knockdown: true };
        launch(victim, stun.air_hit, away, knockdown);
    } else {
        let reaction = if victim.stance(victim_data) == Stance::Crouch {
            Reaction::Crouch
        } else if impact.event.at.y >= victim_data.body.height() * HIGH_REACTION_HEIGHT {
            Reaction::High
        } else {
            Reaction::Low
        };
        let is_counter_hit = impact.response == Response::Hit(CounterState::Counter);
        let extra_stun = if is_counter_hit { stun.counter } else { 0 };
        victim.begin(Action::Hitstun(reaction), impact.attack.hitstun + extra_stun);
        victim.velocity = Vec2::ZERO;
        victim.pushback = pushback;
    }
}

/// A K.O. always launches, at least as hard as the rules' `ko_launch`.
fn knock_out(data: &GameData, victim: &mut Fighter, attack: &Attack, away: Facing) {
    let min_speed = data.rules.stun.ko_launch;
    let speed = attack.launch.unwrap_or(min_speed);
    launch(victim, Vec2 { x: speed.x.max(min_speed.x), y: speed.y.max(min_speed.y) }, away, true);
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

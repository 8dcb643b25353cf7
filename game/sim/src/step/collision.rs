//! Hit detection: finds what touches what.
//!
//! It changes nothing, so every contact of a frame is found from the same state.

use super::damage::DamageSource;
use super::projectile;
use super::victim::{Landed, Victim};
use crate::data::{Blast, HitResults, Immunity, Phase, ProjectileRules, Tables, Throw};
use crate::state::ProjectileState;
use crate::{Action, Event, EventKind, Fighter, Fx, Side, State, Vec2};

/// A strike or projectile that has reached its victim.
pub(super) struct Impact<'a> {
    pub(super) source: DamageSource<'a>,
    pub(super) landed: Landed,
    /// Its identity, place and direction. The kind is replaced once the damage is known.
    pub(super) event: Event,
}

/// What one projectile has run into.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Touch {
    #[default]
    Nothing,
    /// The fighter whom it was aimed at. The [`Impact`] says what it does.
    Fighter,
    /// A projectile of the other side's, at this point.
    Projectile(Vec2),
    /// A blast, at this point.
    Blast(Vec2),
}

/// What each side does to the other on this frame. The arrays are indexed by the attacking side.
#[derive(Default)]
pub(super) struct Contacts<'a> {
    pub(super) strikes: [Option<Impact<'a>>; 2],
    /// Only one of a side's projectiles hits on a frame. Another waits for the next.
    pub(super) projectiles: [Option<Impact<'a>>; 2],
    pub(super) throws: [Option<&'a Throw>; 2],
    pub(super) blasts: [Option<Blast>; 2],
    /// For each projectile, by who fired it and its index.
    pub(super) touches: [[Touch; ProjectileRules::MAX_OUT]; 2],
}

/// Whether there is any attack to test. On most frames there is none, and [`find`] can be skipped.
pub(super) fn is_anything_active(data: &Tables, state: &State, moving: [bool; 2]) -> bool {
    Side::BOTH.into_iter().any(|side| {
        let fighter = &state.fighters[side];
        let is_attacking = || {
            fighter.phase(data.fighters[side]) == Some(Phase::Active)
                || fighter.active_hits(data.fighters[side]).next().is_some()
        };
        !state.projectiles[side].is_empty() || (moving[side] && is_attacking())
    })
}

/// Only a fighter who is `moving` attacks. One in hitstop was checked when it reached this frame of
/// its move.
pub(super) fn find<'a>(data: &Tables<'a>, state: &State, moving: [bool; 2]) -> Contacts<'a> {
    let mut contacts = Contacts::default();
    for side in Side::BOTH {
        if moving[side] && matches!(state.fighters[side].action, Action::Move(_)) {
            contacts.strikes[side] = find_strike(data, state, side);
            contacts.throws[side] = find_throw(data, state, side);
            contacts.blasts[side] = find_blast(data, state, side);
        }
    }
    for side in Side::BOTH {
        find_projectile_touches(data, state, side, &mut contacts);
    }
    contacts
}

/// Whether `point` is within the square that a blast by `source` covers.
pub(super) fn in_blast(source: &Fighter, blast: Blast, point: Vec2) -> bool {
    (point.x - source.position.x).abs() <= blast.range
        && (point.y - source.position.y).abs() <= blast.range
}

/// The projectiles that would hurt `attacker`'s opponent, each with who fired it and its index:
/// `attacker`'s own, and then any that it has reflected.
pub(super) fn projectiles_of(
    state: &State,
    attacker: Side,
) -> impl Iterator<Item = (Side, usize, &ProjectileState)> {
    let of = move |owner: Side| {
        let all = state.projectiles[owner].iter().enumerate();
        all.map(move |(index, projectile)| (owner, index, projectile))
    };
    let all = of(attacker).chain(of(attacker.other()));
    all.filter(move |(owner, _, projectile)| projectile.attacker(*owner) == attacker)
}

/// The first of `side`'s active hits that reaches the opponent and has not connected before.
fn find_strike<'a>(data: &Tables<'a>, state: &State, side: Side) -> Option<Impact<'a>> {
    let attacker = &state.fighters[side];
    let attacker_data = data.fighters[side];
    let Action::Move(id) = attacker.action else { return None };
    let victim = Victim::of(data, state, side.other());
    let source = DamageSource::of(attacker, &attacker_data[id]);
    let kind =
        if attacker.is_airborne() { Immunity::STRIKE | Immunity::AIR } else { Immunity::STRIKE };
    for (index, hit) in attacker.active_hits(attacker_data) {
        if attacker.move_state.has_used_hit(index) {
            continue;
        }
        let Some(at) = victim.contact_point(attacker.to_world(hit.area)) else { continue };
        let results = data.move_tables[side][id].hit(index);
        let Some(landed) = victim.take(kind, source, &hit.attack, results) else { continue };
        let event = Event {
            hit: index,
            at,
            // Away from the attacker, which on a cross-up is not the way that they face.
            facing: attacker.toward,
            ..attacker.move_event(EventKind::Swing, attacker_data, side, state.frame)
        };
        return Some(Impact { source, landed, event });
    }
    None
}

fn find_projectile_touches<'a>(
    data: &Tables<'a>,
    state: &State,
    attacker: Side,
    contacts: &mut Contacts<'a>,
) {
    for (owner, index, projectile) in projectiles_of(state, attacker) {
        let opponent = &state.fighters[attacker.other()];
        let blast = contacts.blasts[attacker.other()];
        let is_live = projectile::is_live(data, owner, projectile);
        let clash = if is_live { find_clash(data, state, owner, projectile) } else { None };

        let touch = &mut contacts.touches[owner][index];
        if blast.is_some_and(|blast| in_blast(opponent, blast, projectile.position)) {
            *touch = Touch::Blast(clash.unwrap_or(projectile.position));
        } else if let Some(at) = clash {
            *touch = Touch::Projectile(at);
        } else if is_live
            && contacts.projectiles[attacker].is_none()
            && let Some(impact) = find_projectile_hit(data, state, owner, projectile)
        {
            *touch = Touch::Fighter;
            contacts.projectiles[attacker] = Some(impact);
        }
    }
}

/// Where `projectile` meets one of the other side's.
fn find_clash(
    data: &Tables,
    state: &State,
    owner: Side,
    projectile: &ProjectileState,
) -> Option<Vec2> {
    let mut others = projectiles_of(state, projectile.attacker(owner).other())
        .filter(|(other_owner, _, other)| projectile::is_live(data, *other_owner, other));
    others.find_map(|(other_owner, _, other)| {
        let own_box = projectile::hit_box(data.fighters[owner], projectile);
        Some(projectile::hit_box(data.fighters[other_owner], other).overlap(own_box)?.centre())
    })
}

fn find_projectile_hit<'a>(
    data: &Tables<'a>,
    state: &State,
    owner: Side,
    projectile: &ProjectileState,
) -> Option<Impact<'a>> {
    if projectile.hitstop > 0 {
        return None;
    }
    let owner_data = data.fighters[owner];
    let victim = Victim::of(data, state, projectile.attacker(owner).other());
    let at = victim.contact_point(projectile::hit_box(owner_data, projectile))?;

    let definition = projectile::definition(owner_data, projectile);
    let mut attack = definition.attack;
    let mut results = &data.move_tables[owner][projectile.source].projectile.results;
    let is_last_hit = projectile.hits_used + 1 >= definition.hits;
    if !is_last_hit {
        // The victim has to stay in reach of the hits to come.
        attack.launch = None;
        attack.pushback = Fx::ZERO;
        results = &HitResults::PLAIN;
    }
    let source = DamageSource {
        performed: &owner_data[projectile.source],
        began: projectile.began,
        shortcut: projectile.shortcut,
    };
    let mut landed = victim.take(Immunity::PROJECTILE, source, &attack, results)?;
    if data.move_tables[owner][projectile.source].projectile.stun_includes_hitstop {
        let attack = &mut landed.attack;
        for stun in [&mut attack.hitstun, &mut attack.blockstun] {
            // A stun with a length of 0 would never end.
            *stun = stun.saturating_sub(attack.hitstop.into()).max(1);
        }
    }
    let event =
        projectile::event(EventKind::Projectile, owner_data, owner, state.frame, projectile);
    Some(Impact { source, landed, event: Event { at, ..event } })
}

fn find_throw<'a>(data: &Tables<'a>, state: &State, side: Side) -> Option<&'a Throw> {
    let thrower = &state.fighters[side];
    let throw = thrower.active_throw(data.fighters[side])?;
    let Action::Move(id) = thrower.action else { return None };
    let victim = Victim::of(data, state, side.other());
    let source = DamageSource::of(thrower, &data.fighters[side][id]);
    let push_box = victim.fighter.push_box(victim.data);
    let catches = thrower.move_state.used_hits == 0
        && thrower.to_world(throw.area).overlap(push_box).is_some()
        && victim.can_be_caught_by(thrower, source, throw, &data.move_tables[side][id].throw);
    catches.then_some(throw)
}

fn find_blast(data: &Tables, state: &State, side: Side) -> Option<Blast> {
    let fighter = &state.fighters[side];
    let current = fighter.current_move(data.fighters[side])?;
    if fighter.frame == current.startup { current.blast } else { None }
}

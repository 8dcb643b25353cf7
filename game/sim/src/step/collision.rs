//! Finds what touches what, and how it is received. It changes nothing, so every contact of a frame
//! is judged from the same picture of the world.

use super::projectile;
use crate::data::{Attack, Blast, Class, GameData, Guard, Immunity, Move, Phase, Throw};
use crate::{Action, CounterState, Event, EventKind, Fighter, Fx, Rect, Side, State, Vec2};

/// How a blow is received.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reception {
    Hit(CounterState),
    Block,
    Armor,
}

/// A strike or projectile that has reached its victim.
pub(super) struct Blow<'a> {
    pub(super) source: &'a Move,
    pub(super) attack: Attack,
    pub(super) shortcut: bool,
    pub(super) reception: Reception,
    /// Its identity, place and direction; the kind is filled in when it is applied.
    pub(super) event: Event,
}

/// What each side does to the other on this frame.
#[derive(Default)]
pub(super) struct Contacts<'a> {
    pub(super) strikes: [Option<Blow<'a>>; 2],
    pub(super) shots: [Option<Blow<'a>>; 2],
    pub(super) grabs: [Option<&'a Throw>; 2],
    pub(super) blasts: [Option<Blast>; 2],
    /// Whose projectile is inside the other's blast.
    pub(super) blasted: [bool; 2],
    /// Where the two projectiles meet.
    pub(super) clash: Option<Vec2>,
}

/// Only a fighter who is `moving` attacks: one in hitstop has already had this frame's chance.
pub(super) fn find<'a>(data: &'a GameData, state: &State, moving: [bool; 2]) -> Contacts<'a> {
    let mut contacts = Contacts { clash: clash(data, state), ..Contacts::default() };
    for side in Side::BOTH {
        if moving[side] && matches!(state.fighters[side].action, Action::Move(_)) {
            contacts.strikes[side] = strike(data, state, side);
            contacts.grabs[side] = grab(data, state, side);
            contacts.blasts[side] = blast(data, state, side);
        }
    }
    for side in Side::BOTH {
        let Some(position) = state.projectile(side) else { continue };
        let opponent = &state.fighters[side.other()];
        let blast = contacts.blasts[side.other()];
        contacts.blasted[side] = blast.is_some_and(|blast| in_blast(opponent, blast, position));
        if !contacts.blasted[side] && contacts.clash.is_none() {
            contacts.shots[side] = shot(data, state, side);
        }
    }
    contacts
}

pub(super) fn in_blast(source: &Fighter, blast: Blast, point: Vec2) -> bool {
    (point.x - source.position.x).abs() <= blast.range
        && (point.y - source.position.y).abs() <= blast.range
}

fn strike<'a>(data: &'a GameData, state: &State, side: Side) -> Option<Blow<'a>> {
    let (attacker, own) = (&state.fighters[side], &*data.fighters[side]);
    let source = attacker.current_move(own)?;
    let kind =
        if attacker.is_airborne() { Immunity::STRIKE | Immunity::AIR } else { Immunity::STRIKE };
    let mut unspent =
        attacker.active_hits(own).filter(|(n, _)| attacker.attempt.spent >> n & 1 == 0);
    unspent.find_map(|(number, hit)| {
        let event = Event {
            hit: number,
            // Away from the attacker, which on a cross-up is not the way that they face.
            facing: attacker.toward,
            ..attacker.move_event(EventKind::Swing, own, side, state.frame)
        };
        let shortcut = attacker.attempt.shortcut;
        let blow =
            Blow { source, attack: hit.attack, shortcut, reception: Reception::Block, event };
        land(data, state, side.other(), blow, attacker.place(hit.area), kind)
    })
}

fn shot<'a>(data: &'a GameData, state: &State, side: Side) -> Option<Blow<'a>> {
    let own = &*data.fighters[side];
    let shot = state.shots[side].filter(|shot| shot.pause == 0)?;
    let design = projectile::design(own, &shot);
    let mut attack = design.attack;
    if shot.hits_used + 1 < design.hits {
        // The victim has to stay in reach of the hits to come.
        (attack.launch, attack.pushback) = (None, Fx::ZERO);
    }
    let blow = Blow {
        source: &own[shot.source],
        attack,
        shortcut: shot.shortcut,
        reception: Reception::Block,
        event: projectile::event(own, state, side, &shot),
    };
    land(data, state, side.other(), blow, projectile::area(own, &shot), Immunity::PROJECTILE)
}

/// Completes `blow` with where it lands and how it is received, if it lands at all.
fn land<'a>(
    data: &GameData,
    state: &State,
    victim_side: Side,
    mut blow: Blow<'a>,
    area: Rect,
    kind: Immunity,
) -> Option<Blow<'a>> {
    let (victim, own) = (&state.fighters[victim_side], &*data.fighters[victim_side]);
    blow.event.at = victim.hurt_boxes(own).find_map(|hurt| hurt.overlap(area))?.centre();
    let out_of_juggle = matches!(victim.action, Action::AirHit { .. })
        && victim.combo.latest != blow.event.began
        && victim.combo.juggle > blow.attack.juggle;
    if out_of_juggle || victim.immunity(own).covers(kind) {
        return None;
    }
    let armor_holds = victim.has_armor(own)
        && blow.source.class != Class::Super
        && victim.health > blow.attack.damage;
    blow.reception = match victim.phase(own) {
        _ if blocks(victim, blow.attack.guard) => Reception::Block,
        _ if armor_holds => Reception::Armor,
        Some(Phase::Startup | Phase::Active) => Reception::Hit(CounterState::Counter),
        Some(Phase::Recovery) => Reception::Hit(CounterState::Punish),
        None => Reception::Hit(match victim.action {
            Action::Fall | Action::Land { can_block: false } => CounterState::Punish,
            _ => CounterState::Plain,
        }),
    };
    Some(blow)
}

fn blocks(victim: &Fighter, guard: Guard) -> bool {
    let direction = victim.direction();
    let guarding = match victim.action {
        // A string with no gap stays blocked, wherever the stick points.
        Action::Blockstun { .. } => true,
        Action::Land { can_block } => can_block && direction.is_back(),
        action => action.is_free() && direction.is_back(),
    };
    guarding
        && match guard {
            Guard::Mid => true,
            Guard::Low => direction.is_down(),
            Guard::High => !direction.is_down(),
        }
}

fn grab<'a>(data: &'a GameData, state: &State, side: Side) -> Option<&'a Throw> {
    let (thrower, victim) = (&state.fighters[side], &state.fighters[side.other()]);
    let theirs = &*data.fighters[side.other()];
    let throw = thrower.active_throw(&data.fighters[side])?;
    let throwable = !victim.is_airborne()
        && (!victim.action.is_stunned()
            || throw.combos && matches!(victim.action, Action::Hitstun(_)))
        && victim.action != Action::JumpSquat
        && victim.throw_immunity == 0
        && !victim.immunity(theirs).covers(Immunity::THROW);
    let ready = thrower.attempt.spent == 0 && !thrower.is_airborne();
    let in_reach = thrower.place(throw.area).overlap(victim.push_box(theirs)).is_some();
    (ready && throwable && in_reach).then_some(throw)
}

fn blast(data: &GameData, state: &State, side: Side) -> Option<Blast> {
    let fighter = &state.fighters[side];
    let current = fighter.current_move(&data.fighters[side])?;
    current.blast.filter(|_| fighter.frame == current.startup)
}

fn clash(data: &GameData, state: &State) -> Option<Vec2> {
    let area = |side: Side| {
        let shot = state.shots[side].as_ref()?;
        Some(projectile::area(&data.fighters[side], shot))
    };
    Some(area(Side::P1)?.overlap(area(Side::P2)?)?.centre())
}

//! Hit detection: finds what touches what, and whether it is blocked.
//!
//! It changes nothing, so every contact of a frame is found from the same state.

use super::damage::DamageSource;
use super::projectile;
use crate::data::{Attack, Blast, Class, FighterData, GameData, Guard, Immunity, Phase, Throw};
use crate::{Action, CounterState, Event, EventKind, Fighter, Fx, Rect, Side, State, Vec2};

/// How the victim takes an attack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Response {
    Hit(CounterState),
    Block,
    Armor,
}

/// A strike or projectile that has reached its victim.
pub(super) struct Impact<'a> {
    pub(super) source: DamageSource<'a>,
    pub(super) attack: Attack,
    pub(super) response: Response,
    /// Its identity, place and direction. The kind is replaced once the damage is known.
    pub(super) event: Event,
}

/// What each side does to the other on this frame. Every array is indexed by the attacking side.
#[derive(Default)]
pub(super) struct Contacts<'a> {
    pub(super) strikes: [Option<Impact<'a>>; 2],
    pub(super) projectiles: [Option<Impact<'a>>; 2],
    pub(super) throws: [Option<&'a Throw>; 2],
    pub(super) blasts: [Option<Blast>; 2],
    /// Whether this side's projectile is inside the opponent's blast.
    pub(super) projectile_in_blast: [bool; 2],
    /// Where the two projectiles meet.
    pub(super) clash: Option<Vec2>,
}

/// Only a fighter who is `moving` attacks. One in hitstop was checked when it reached this frame of
/// its move.
pub(super) fn find<'a>(data: &'a GameData, state: &State, moving: [bool; 2]) -> Contacts<'a> {
    let mut contacts = Contacts { clash: find_clash(data, state), ..Contacts::default() };
    for side in Side::BOTH {
        if moving[side] && matches!(state.fighters[side].action, Action::Move(_)) {
            contacts.strikes[side] = find_strike(data, state, side);
            contacts.throws[side] = find_throw(data, state, side);
            contacts.blasts[side] = find_blast(data, state, side);
        }
    }
    for side in Side::BOTH {
        let Some(position) = state.projectile(side) else { continue };
        if let Some(blast) = contacts.blasts[side.other()] {
            let opponent = &state.fighters[side.other()];
            contacts.projectile_in_blast[side] = in_blast(opponent, blast, position);
        }
        if !contacts.projectile_in_blast[side] && contacts.clash.is_none() {
            contacts.projectiles[side] = find_projectile_hit(data, state, side);
        }
    }
    contacts
}

/// Whether `point` is within the square that a blast by `source` covers.
pub(super) fn in_blast(source: &Fighter, blast: Blast, point: Vec2) -> bool {
    (point.x - source.position.x).abs() <= blast.range
        && (point.y - source.position.y).abs() <= blast.range
}

/// The first of `side`'s active hits that reaches the opponent and has not connected before.
fn find_strike<'a>(data: &'a GameData, state: &State, side: Side) -> Option<Impact<'a>> {
    let attacker = &state.fighters[side];
    let attacker_data = &*data.fighters[side];
    let victim = Victim::of(data, state, side.other());
    let source = DamageSource::of(attacker, attacker.current_move(attacker_data)?);
    let kind =
        if attacker.is_airborne() { Immunity::STRIKE | Immunity::AIR } else { Immunity::STRIKE };
    for (index, hit) in attacker.active_hits(attacker_data) {
        if attacker.move_state.has_used_hit(index) || !victim.is_open_to(kind, source, &hit.attack)
        {
            continue;
        }
        let Some(at) = victim.contact_point(attacker.to_world(hit.area)) else { continue };
        let event = Event {
            hit: index,
            at,
            // Away from the attacker, which on a cross-up is not the way that they face.
            facing: attacker.toward,
            ..attacker.move_event(EventKind::Swing, attacker_data, side, state.frame)
        };
        let response = victim.response(source, &hit.attack);
        return Some(Impact { source, attack: hit.attack, response, event });
    }
    None
}

fn find_projectile_hit<'a>(data: &'a GameData, state: &State, side: Side) -> Option<Impact<'a>> {
    let projectile = state.projectiles[side].as_ref()?;
    if projectile.hitstop > 0 {
        return None;
    }
    let owner = &*data.fighters[side];
    let victim = Victim::of(data, state, side.other());
    let at = victim.contact_point(projectile::hit_box(owner, projectile))?;

    let definition = projectile::definition(owner, projectile);
    let mut attack = definition.attack;
    let is_last_hit = projectile.hits_used + 1 >= definition.hits;
    if !is_last_hit {
        // The victim has to stay in reach of the hits to come.
        attack.launch = None;
        attack.pushback = Fx::ZERO;
    }
    let source = DamageSource {
        performed: &owner[projectile.source],
        began: projectile.began,
        shortcut: projectile.shortcut,
    };
    if !victim.is_open_to(Immunity::PROJECTILE, source, &attack) {
        return None;
    }
    let event = projectile::event(EventKind::Projectile, owner, side, state.frame, projectile);
    let response = victim.response(source, &attack);
    Some(Impact { source, attack, response, event: Event { at, ..event } })
}

fn find_throw<'a>(data: &'a GameData, state: &State, side: Side) -> Option<&'a Throw> {
    let thrower = &state.fighters[side];
    let throw = thrower.active_throw(&data.fighters[side])?;
    let victim = Victim::of(data, state, side.other());
    let can_throw = thrower.move_state.used_hits == 0 && !thrower.is_airborne();
    let push_box = victim.fighter.push_box(victim.data);
    let in_reach = thrower.to_world(throw.area).overlap(push_box).is_some();
    (can_throw && in_reach && victim.can_be_caught_by(throw)).then_some(throw)
}

fn find_blast(data: &GameData, state: &State, side: Side) -> Option<Blast> {
    let fighter = &state.fighters[side];
    let current = fighter.current_move(&data.fighters[side])?;
    if fighter.frame == current.startup { current.blast } else { None }
}

fn find_clash(data: &GameData, state: &State) -> Option<Vec2> {
    let [Some(p1), Some(p2)] = &state.projectiles else { return None };
    let p1_box = projectile::hit_box(&data.fighters[Side::P1], p1);
    let p2_box = projectile::hit_box(&data.fighters[Side::P2], p2);
    Some(p1_box.overlap(p2_box)?.centre())
}

/// The fighter whom an attack is tested against.
struct Victim<'a> {
    fighter: &'a Fighter,
    data: &'a FighterData,
}

impl<'a> Victim<'a> {
    fn of(data: &'a GameData, state: &'a State, side: Side) -> Victim<'a> {
        Victim { fighter: &state.fighters[side], data: &data.fighters[side] }
    }

    /// The middle of where `hit_box` overlaps the first hurt box that it reaches.
    fn contact_point(&self, hit_box: Rect) -> Option<Vec2> {
        let mut hurt_boxes = self.fighter.hurt_boxes(self.data);
        Some(hurt_boxes.find_map(|hurt_box| hurt_box.overlap(hit_box))?.centre())
    }

    /// Whether neither invulnerability nor the juggle limit protects it from an attack of `kind`.
    fn is_open_to(&self, kind: Immunity, source: DamageSource, attack: &Attack) -> bool {
        let combo = &self.fighter.combo;
        // A move that has hit once may land the rest of its hits, whatever the juggle points.
        let over_juggle_limit = matches!(self.fighter.action, Action::AirHit { .. })
            && combo.last_move_began != source.began
            && combo.juggle > attack.juggle;
        !over_juggle_limit && !self.fighter.immunity(self.data).covers(kind)
    }

    fn response(&self, source: DamageSource, attack: &Attack) -> Response {
        if self.blocks(attack.guard) {
            Response::Block
        } else if self.absorbs(source, attack) {
            Response::Armor
        } else {
            Response::Hit(self.counter_state())
        }
    }

    fn blocks(&self, guard: Guard) -> bool {
        let direction = self.fighter.direction();
        let is_guarding = match self.fighter.action {
            // A block string with no gap stays blocked, even if back is let go.
            Action::Blockstun { .. } => true,
            Action::Land { can_block } => can_block && direction.is_back(),
            action => action.is_free() && direction.is_back(),
        };
        let is_right_height = match guard {
            Guard::Mid => true,
            Guard::Low => direction.is_down(),
            Guard::High => !direction.is_down(),
        };
        is_guarding && is_right_height
    }

    /// Armour does not absorb a super, or a hit that would knock the fighter out.
    fn absorbs(&self, source: DamageSource, attack: &Attack) -> bool {
        self.fighter.has_armor(self.data)
            && source.performed.class != Class::Super
            && self.fighter.health > attack.damage
    }

    fn counter_state(&self) -> CounterState {
        match self.fighter.phase(self.data) {
            Some(Phase::Startup | Phase::Active) => CounterState::Counter,
            Some(Phase::Recovery) => CounterState::Punish,
            None => match self.fighter.action {
                // These are the recovery of a move that was in the air.
                Action::Fall | Action::Land { can_block: false } => CounterState::Punish,
                _ => CounterState::Plain,
            },
        }
    }

    fn can_be_caught_by(&self, throw: &Throw) -> bool {
        let action_allows = match self.fighter.action {
            Action::Hitstun(_) => throw.combos,
            Action::JumpSquat => false,
            action => !action.is_stunned(),
        };
        action_allows
            && !self.fighter.is_airborne()
            && self.fighter.throw_immunity == 0
            && !self.fighter.immunity(self.data).covers(Immunity::THROW)
    }
}
